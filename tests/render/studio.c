#include "tests/render/studio.h"

#include "engine/platform/window.h"

#define INSIDE "SCUFF_STUDIO" /* set in the environment once the program runs with a display */
#define FOV_FOR_RIGHT_ANGLES 106.26F

enum { TEXTURE_LUMP = 2, LIGHT_LUMP = 8, LAB_TEXTURE_SIDE = 64 };

/* LeakSanitizer's, if it is linked in. */
__attribute__((weak)) void __lsan_do_leak_check(void); // NOLINT(bugprone-reserved-identifier)

/* Opening the window loads D-Bus, which leaks. */
const char *__lsan_default_suppressions(void); // NOLINT(bugprone-reserved-identifier)
__attribute__((visibility("default"))) const char *
__lsan_default_suppressions(void) { // NOLINT(bugprone-reserved-identifier)
    return "leak:libdbus\n";
}

static const char *name_text(void *context, NameId name) {
    (void)context;
    return name ? "skin" : "";
}

static int open_studio(void **state) {
    Studio *studio = *state = NEW(Studio);
    studio->scratch = scratch_create();
    studio->names.text = name_text;
    studio->renderer = renderer_create(diagnostic_log_sink(&studio->scratch->log));
    require(studio->renderer, "there is no renderer");
    studio->draw = renderer_draw_import(studio->renderer);
    for (size_t i = 0; i < LIGHT_STYLE_COUNT; i++)
        studio->styles[i] = 1;
    studio->visual = (Visual){
        .rotation = QUAT_IDENTITY, .previous_rotation = QUAT_IDENTITY, .surface = NO_SURFACE, .alpha = 1};
    studio->snapshot = (Snapshot){.visuals = &studio->visual, .light_styles = studio->styles};
    studio->scene = (Scene){.fov = FOV_FOR_RIGHT_ANGLES, .blend = 1, .snapshot = &studio->snapshot};
    return 0;
}

static int close_studio(void **state) {
    Studio *studio = *state;
    renderer_destroy(studio->renderer);
    world_free(studio->world);
    ARRAY_FREE(studio->map);
    image_free(&studio->shot);
    scratch_destroy(studio->scratch);
    free(studio);
    return 0;
}

int studio_run(const char *program, struct CMUnitTest *tests, size_t count) {
    if (!getenv(INSIDE)) {
        char command[1024];
        snprintf(command, sizeof command,
                 INSIDE "=1 SDL_VIDEODRIVER=%s LIBGL_ALWAYS_SOFTWARE=1 " WITH_DISPLAY BUILT_PROGRAM "'%s'",
                 OS_IS_WINDOWS ? "windows" : "x11", program);
        return system_shell(command) != 0;
    }
    Window *window = window_open(diagnostic_printer(stderr));
    if (!window)
        return 1;
    window_set_mode(window, (WindowMode){.size = {640, 480}});
    for (size_t i = 0; i < count; i++) {
        tests[i].setup_func = open_studio;
        tests[i].teardown_func = close_studio;
    }
    int failures = _cmocka_run_group_tests(program, tests, count, NULL, NULL);
    if (__lsan_do_leak_check) /* now and not at exit, when the unloaded driver's own memory would count */
        __lsan_do_leak_check();
    window_close(window);
    return failures;
}

static uint8_t *lump_of(const Studio *studio, size_t lump, size_t *size) {
    *size = read_u32(studio->map.items + 8 + 8 * lump);
    return studio->map.items + read_u32(studio->map.items + 4 + 8 * lump);
}

void studio_use_lab(Studio *studio, const char *name, uint8_t light, const char *keys) {
    ARRAY_FREE(studio->map);
    studio->map = read_test_map(name);
    size_t size;
    uint8_t *samples = lump_of(studio, LIGHT_LUMP, &size);
    memset(samples, light, size);
    scratch_write(studio->scratch, "maps/test.ent",
                  arena_format(&studio->scratch->arena, "{ \"classname\" \"worldspawn\" %s }", keys));
}

uint8_t *studio_retexture(Studio *studio, const char *name, const char *new_name, uint8_t left,
                          uint8_t right) {
    size_t size;
    uint8_t *lump = lump_of(studio, TEXTURE_LUMP, &size);
    for (size_t i = 0; i < read_u32(lump); i++) {
        uint32_t offset = read_u32(lump + 4 + 4 * i);
        if (offset >= size || strcmp((const char *)lump + offset, name) != 0)
            continue;
        uint8_t *header = lump + offset, *pixels = header + read_u32(header + 24);
        snprintf((char *)header, 16, "%s", new_name);
        for (int at = 0; at < LAB_TEXTURE_SIDE * LAB_TEXTURE_SIDE; at++)
            pixels[at] = at % LAB_TEXTURE_SIDE < LAB_TEXTURE_SIDE / 2 ? left : right;
        return header;
    }
    require(false, "the lab has no texture %s", name);
    return NULL;
}

void studio_load(Studio *studio) {
    renderer_set_world(studio->renderer, NULL, (RenderProgress){0});
    world_free(studio->world);
    studio->world = load_map_bytes(studio->scratch, &studio->map);
    require(studio->world, "the map did not load");
    renderer_set_content(studio->renderer, files_content(studio->scratch->files), &studio->names);
    renderer_set_world(studio->renderer, studio->world, (RenderProgress){0});
}

void studio_look_down(Studio *studio, float x, float y) {
    studio->scene.eye = v3(x, y, 100);
    studio->scene.angles = v3(90, 0, 0);
}

Pixel studio_finish(Studio *studio) {
    const char *path = scratch_path(studio->scratch, "shot.png");
    renderer_end_frame(studio->renderer);
    ContentFile file;
    require(renderer_save_screenshot(studio->renderer, path) &&
                files_read_path(path, (DiagnosticSink){0}, &file),
            "no screenshot was written");
    image_free(&studio->shot);
    studio->shot = image_decode(&file, (DiagnosticSink){0});
    files_release(&file);
    require(!scratch_find(studio->scratch, "bad-shader"), "%s",
            scratch_expect(studio->scratch, "bad-shader")->message);
    return studio_pixel(studio, STUDIO_CENTRE, STUDIO_CENTRE);
}

Pixel studio_shoot(Studio *studio) {
    studio->snapshot.visual_count = studio->visual.id != 0;
    renderer_begin_frame(studio->renderer, STUDIO_SIDE, STUDIO_SIDE);
    studio->draw->scene(studio->draw->context, &studio->scene);
    return studio_finish(studio);
}

Pixel studio_pixel(const Studio *studio, int x, int y) {
    require(studio->shot.width == STUDIO_SIDE && studio->shot.height == STUDIO_SIDE,
            "the screenshot's size is wrong");
    return studio->shot.pixels[y * STUDIO_SIDE + x];
}

int studio_count(const Studio *studio, Pixel colour, int tolerance) {
    int count = 0;
    for (int i = 0; i < STUDIO_SIDE * STUDIO_SIDE; i++)
        count += pixels_match(studio_pixel(studio, i % STUDIO_SIDE, i / STUDIO_SIDE), colour, tolerance);
    return count;
}
