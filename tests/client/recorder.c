#include "tests/client/recorder.h"

#include "tests/support/test.h"

static ImageId note_image(void *context, const char *path) {
    Recorder *recorder = context;
    recorder->last_image = arena_string(&recorder->arena, str_of(path));
    return IMAGE_WHITE + 1;
}

static void note_scene(void *context, const Scene *scene) {
    Recorder *recorder = context;
    recorder->scene = *scene;
    recorder->texts.count = 0;
}

static void check_rectangle(void *context, float x, float y, float width, float height, Colour colour) {
    (void)context;
    assert_true(isfinite(x + y + width + height + colour.a));
}

static float character_width(void *context, float line_height) {
    (void)context;
    return line_height / 2;
}

static void note_text(void *context, float x, float y, float line_height, Colour colour, const char *text) {
    (void)colour;
    Recorder *recorder = context;
    ARRAY_PUSH(recorder->texts, (DrawnText){arena_string(&recorder->arena, str_of(text)), x + line_height / 4,
                                            y + line_height / 2});
}

void recorder_init(Recorder *recorder) {
    *recorder =
        (Recorder){.import = {recorder, note_image, note_scene, check_rectangle, note_text, character_width}};
}

void recorder_free(Recorder *recorder) {
    ARRAY_FREE(recorder->texts);
    arena_free(&recorder->arena);
}

const DrawnText *recorder_find(const Recorder *recorder, const char *part) {
    for (size_t i = 0; i < recorder->texts.count; i++)
        if (strstr(recorder->texts.items[i].text, part))
            return &recorder->texts.items[i];
    return NULL;
}

const DrawnText *recorder_expect(const Recorder *recorder, const char *part) {
    const DrawnText *found = recorder_find(recorder, part);
    for (size_t i = 0; !found && i < recorder->texts.count; i++)
        print_error("drawn: %s\n", recorder->texts.items[i].text);
    require(found, "\"%s\" was not drawn", part);
    return found;
}
