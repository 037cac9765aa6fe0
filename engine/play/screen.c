#include "engine/play/screen.h"

#include "engine/model/store.h"
#include "engine/platform/os.h"
#include "engine/play/demo_path.h"
#include "lib/core/report.h"

#include <errno.h>
#include <stdio.h>

#define PROGRESS_INTERVAL 0.1 /* seconds */
enum { DEMO_FRAMES = 720, DEMO_FRAME_LIMIT = 1000000, SCREENSHOT_LIMIT = 100000 };

bool screen_open(Screen *screen, DiagnosticSink diagnostics) {
    screen->window = window_open(diagnostics);
    screen->renderer = screen->window ? renderer_create(diagnostics) : NULL;
    return screen->renderer;
}

bool screen_reset(Screen *screen, DiagnosticSink diagnostics) {
    renderer_destroy(screen->renderer);
    *screen = (Screen){.window = screen->window, .renderer = renderer_create(diagnostics)};
    return screen->renderer;
}

void screen_close(Screen *screen) {
    if (screen->renderer)
        renderer_destroy(screen->renderer);
    window_close(screen->window);
}

Canvas screen_canvas(const Screen *screen) {
    WindowSize size = window_pixels(screen->window);
    const DrawImport *draw = renderer_draw_import(screen->renderer);
    return canvas_begin(CANVAS_TARGET(draw), (float)size.width, (float)size.height);
}

static Canvas begin_frame(Screen *screen, bool may_wait) {
    const Settings *settings = &screen->interface->settings;
    WindowSize size = {(int)setting_value(settings, SETTING_WIDTH),
                       (int)setting_value(settings, SETTING_HEIGHT)};
    window_set_mode(screen->window, (WindowMode){size, setting_is_on(settings, SETTING_FULLSCREEN),
                                                 may_wait && setting_is_on(settings, SETTING_VSYNC)});
    size = window_pixels(screen->window);
    renderer_begin_frame(screen->renderer, size.width, size.height);
    return screen_canvas(screen);
}

static void show_frame(Screen *screen) {
    renderer_end_frame(screen->renderer);
    window_swap(screen->window);
}

/* The lines count up from the bottom right corner, from 1. */
static void draw_corner_label(const Canvas *canvas, int line, const char *text) {
    canvas_label(canvas, canvas->width - canvas->gap,
                 canvas->height - (float)line * (canvas->gap + canvas_label_height(canvas)), 1, COLOUR_TEXT,
                 str_of(text));
}

static void draw_game(Screen *screen, float blend) {
    Canvas canvas = begin_frame(screen, true);
    interface_draw(screen->interface, &canvas, blend);
    char text[32];
    bool shows_rate = setting_is_on(&screen->interface->settings, SETTING_SHOW_FPS);
    if (shows_rate) {
        snprintf(text, sizeof text, "%.0f fps", screen->frame_rate);
        draw_corner_label(&canvas, 1, text);
    }
    float lit = renderer_light_progress(screen->renderer);
    if (lit < 1) {
        snprintf(text, sizeof text, "Lighting %2.0f%%", 100 * lit);
        draw_corner_label(&canvas, 1 + shows_rate, text);
    }
}

void screen_show_game(Screen *screen, float blend) {
    draw_game(screen, blend);
    show_frame(screen);
    screen->counted_frames++;
    double now = os_seconds();
    if (now - screen->counted_since >= 0.5) {
        screen->frame_rate = screen->counted_frames / (now - screen->counted_since);
        screen->counted_since = now;
        screen->counted_frames = 0;
    }
}

void screen_show_progress(Screen *screen, const char *doing, float share) {
    if (os_seconds() < screen->next_progress)
        return;
    input_wants_out();
    Canvas canvas = begin_frame(screen, true), large = canvas_scaled(&canvas, 3);
    float width = minf(40 * canvas.character, canvas.width * 0.8F), x = (canvas.width - width) / 2,
          y = canvas.height / 2;
    canvas_fill(&canvas, (Rect){0, 0, canvas.width, canvas.height}, COLOUR_PANEL);
    canvas_text(&large, x, y - large.line - canvas.gap, width, COLOUR_TEXT, str_of("Scuff"));
    canvas_bar(&canvas, (Rect){x, y, width, canvas.line / 3}, share, COLOUR_ACCENT);
    canvas_text(&canvas, x, y + canvas.line, width, COLOUR_DIM, str_of(doing));
    show_frame(screen);
    screen->next_progress = os_seconds() + PROGRESS_INTERVAL;
}

static DiagnosticSink diagnostics_of(const Screen *screen) {
    return files_content(session_files(screen->interface->session))->diagnostics;
}

static void print(const Screen *screen, const char *line) {
    const ConsoleImport *console = console_import(session_console(screen->interface->session));
    console->print(console->context, line);
}

static bool has_map(const Screen *screen, const CommandCall *call) {
    if (!session_map(screen->interface->session))
        report_error(diagnostics_of(screen), "no-map", call->place, "%s needs a map to be running",
                     call->words[0]);
    return session_map(screen->interface->session);
}

/* Creates an empty file under an unused name, so that not even a second Scuff can take the same name. */
static const char *claim_screenshot(const Screen *screen, Arena *arena, Place place) {
    const char *folder =
        screen->user_folder ? arena_format(arena, "%s/screenshots", screen->user_folder) : ".";
    bool may_work = os_make_folders(folder);
    for (int number = 1; may_work && number < SCREENSHOT_LIMIT; number++) {
        const char *path = arena_format(arena, "%s/scuff-%04d.png", folder, number);
        if (os_write_new_file(path, "", 0))
            return path;
        may_work = errno == EEXIST;
    }
    report_error(diagnostics_of(screen), "cannot-write", place, "cannot save a screenshot in %s: %s", folder,
                 os_error());
    return NULL;
}

static bool wants_out(void) {
    return input_wants_out() || os_interrupted();
}

/* It draws a frame of its own, so that a script gets the very moment of the command. A named picture waits
 * for a source's finished light, so that it can be repeated. */
static void run_screenshot(void *user, const CommandCall *call) {
    Screen *screen = user;
    if (!has_map(screen, call))
        return;
    Arena arena = {0};
    bool is_named = call->count > 1;
    const char *path = is_named ? call->words[1] : claim_screenshot(screen, &arena, call->place);
    if (is_named)
        renderer_finish_light(screen->renderer, wants_out);
    if (path) {
        transcript_dismiss(screen->interface->transcript);
        draw_game(screen, 1);
        renderer_end_frame(screen->renderer);
        bool saved = renderer_save_screenshot(screen->renderer, path);
        if (!is_named && saved)
            print(screen, arena_format(&arena, "Saved %s", path));
        else if (!is_named)
            os_remove(path);
    }
    arena_free(&arena);
}

static void show_demo_frame(Screen *screen, Scene scene) {
    begin_frame(screen, false);
    const DrawImport *draw = renderer_draw_import(screen->renderer);
    scene.snapshot = session_snapshot(screen->interface->session);
    draw->scene(draw->context, &scene);
    show_frame(screen);
}

static void run_timedemo(void *user, const CommandCall *call) {
    Screen *screen = user;
    double wanted = DEMO_FRAMES;
    if (call->count > 1 &&
        (!str_to_double(str_of(call->words[1]), &wanted) || wanted < 1 || wanted > DEMO_FRAME_LIMIT)) {
        report_error(diagnostics_of(screen), "bad-number", call->place,
                     "timedemo needs from 1 to %d frames, not '%s'", DEMO_FRAME_LIMIT, call->words[1]);
        return;
    }
    if (!has_map(screen, call))
        return;
    renderer_finish_light(screen->renderer, wants_out);
    DemoPath path = demo_path_of(session_map(screen->interface->session));
    int frames = 0, frame_count = (int)wanted;
    show_demo_frame(screen,
                    /* This frame is not timed, since a driver compiles shaders at first use. */
                    demo_path_scene(&path, 0, frame_count));
    double start = os_seconds();
    for (; frames < frame_count && !wants_out(); frames++)
        show_demo_frame(screen, demo_path_scene(&path, frames, frame_count));
    double seconds = os_seconds() - start;
    WindowSize size = window_pixels(screen->window);
    char line[256];
    snprintf(line, sizeof line, "timedemo: %d frames at %dx%d in %.2f s, %.1f frames a second%s", frames,
             size.width, size.height, seconds, frames / seconds, frames < frame_count ? " (cut short)" : "");
    print(screen, line);
}

static const Model *find_model(void *store, MeshId id) {
    return model_store_find(store, id);
}

void screen_attach(Screen *screen, Interface *interface, const char *user_folder) {
    static const CommandDef commands[] = {
        {"screenshot", "[FILE]", "Saves the view as a PNG; with no FILE, under a new name in your folder", 0,
         1, run_screenshot},
        {"timedemo", "[FRAMES]",
         "Draws a fixed path through the map as fast as it can, and prints the frame rate", 0, 1,
         run_timedemo}};
    screen->interface = interface;
    screen->user_folder = user_folder;
    const ConsoleImport *console = console_import(session_console(interface->session));
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        console->add_command(console->context, &commands[i], screen);
    renderer_set_content(screen->renderer, files_content(session_files(interface->session)),
                         session_names(interface->session));
    renderer_set_models(screen->renderer, (ModelSource){session_models(interface->session), find_model});
}
