#include "engine/play/play.h"

#include "engine/audio/audio.h"
#include "engine/host/event_json.h"
#include "engine/platform/audio_device.h"
#include "engine/platform/input_keys.h"
#include "engine/platform/os.h"
#include "engine/play/config.h"
#include "engine/play/drop.h"
#include "engine/play/frame_clock.h"
#include "engine/play/live_reload.h"
#include "engine/play/screen.h"
#include "engine/world/world.h"
#include "lib/core/diagnostic_log.h"
#include "lib/core/map_path.h"
#include "lib/core/report.h"

#define DEFAULT_MAP "showcase"
/* Settings are saved this many seconds after the last change, since a slider makes many. */
#define SAVE_DELAY 1.0
/* A saved map loads behind the old picture for this many seconds before progress shows. */
#define QUIET_MAP_RELOAD 0.4
#define FEW_MISTAKES 2
#define MINIMISED_FRAME_RATE 30
#define LEAST_FRAME_RATE 5 /* Under this rate, LONGEST_FRAME would slow the game. */

typedef struct Play {
    Transcript transcript;
    Screen screen;
    Input *input;
    const Options *options; /* The session was opened with these. */
    Drop *drop;             /* It holds the options, unless they are the command line's. */
    Drop *next_drop;        /* This needs other game folders, and so a new session after this frame. */
    Session *session;
    AudioDevice *speaker;
    Interface interface;
    Config config;
    FrameClock clock;
    LiveReload live_reload;
    double save_at;  /* This is 0 if there is nothing to save. */
    bool is_loading; /* A map has begun to load since the last call of finish_load. */
} Play;

/* ---- What the session tells the window ---- */

static void report(void *context, const Diagnostic *diagnostic) {
    DiagnosticSink printer = diagnostic_printer(stderr);
    printer.report(printer.context, diagnostic);
    transcript_report(&((Play *)context)->transcript, diagnostic);
}

static void print(void *context, const char *line) {
    printf("%s\n", line);
    fflush(stdout);
    transcript_add(&((Play *)context)->transcript, COLOUR_TEXT, line);
}

/* Shows the answer to `dump` or `watch`: as JSON on standard output, and in words on screen. */
static void show_state(void *context, const Session *session, const Event *event) {
    if (event->kind != EVENT_STATE)
        return;
    event_write_json(stdout, session, event);
    fflush(stdout);
    const NameImport *names = session_names(session);
    char line[512];
    snprintf(line, sizeof line,
             "%s: at %.1f %.1f %.1f, angles %.0f %.0f %.0f, speed %.0f, %.4g kg, surface %s%s",
             names->text(names->context, event->entity), event->origin.x, event->origin.y, event->origin.z,
             event->angles.x, event->angles.y, event->angles.z, v3_length(event->velocity), event->mass,
             event->surface ? names->text(names->context, event->surface) : "none",
             event->asleep ? ", asleep" : "");
    transcript_add(&((Play *)context)->transcript, COLOUR_TEXT, line);
}

static void forget_recent(Play *play) {
    play->transcript.recent.count = play->transcript.recent_warnings = 0;
}

static void show_progress(void *context, const char *doing, float share) {
    Play *play = context;
    play->is_loading = true;
    screen_show_progress(&play->screen, doing, share);
}

static void show_renderer_progress(void *context, const char *doing, float share) {
    show_progress(context, doing, lerpf(0.3F, 0.9F, share));
}

static void start_map(void *context, const World *world) {
    Play *play = context;
    char title[256];
    snprintf(title, sizeof title, "%s - Scuff", world->map.name);
    window_set_title(play->screen.window, title);
    play->transcript.scripts.count = play->transcript.map.count = 0;
    play->transcript.is_quiet = true;
    transcript_dismiss(&play->transcript);
    renderer_set_world(play->screen.renderer, world, (RenderProgress){play, show_renderer_progress});
}

static void note_reload(void *context, bool kept) {
    Play *play = context;
    play->transcript.scripts = kept ? (Problems){0} : play->transcript.recent;
    if (kept) {
        renderer_reload(play->screen.renderer);
        print(play, "Reloaded the scripts");
    } else {
        transcript_dismiss(&play->transcript);
    }
}

static void show_note(void *context, const char *text) {
    Transcript *transcript = &((Play *)context)->transcript;
    transcript_add(transcript, COLOUR_WARNING, text);
    transcript_reveal(transcript, 1);
}

/* ---- The frame ---- */

/* Writes a hint such as "F1 shows the controls". If no key has the command, the hint names the menu. */
static void hint_key(const Play *play, const char *command, const char *does, char *hint, size_t size) {
    const char *key = binds_key_for(&play->interface.binds, command, false);
    char label[32] = "The menu";
    if (key)
        input_key_label(key, label, sizeof label);
    snprintf(hint, size, "%s %s", label, does);
}

/* Restarts the frame clock, so that the game does not catch up on the load, and sums up the load's messages
 * in one. */
static void finish_load(Play *play) {
    Transcript *transcript = &play->transcript;
    size_t errors = transcript->recent.count, warnings = transcript->recent_warnings;
    bool was_quiet = transcript->is_quiet;
    play->is_loading = transcript->is_quiet = false;
    play->clock = frame_clock_start(os_seconds());
    if (!was_quiet || errors + warnings == 0)
        return;
    char hint[96], line[256];
    hint_key(play, "toggleconsole", "opens the console", hint, sizeof hint);
    snprintf(line, sizeof line, "Loaded with %zu error%s and %zu warning%s.\n%s", errors,
             errors == 1 ? "" : "s", warnings, warnings == 1 ? "" : "s", hint);
    transcript_add(transcript, errors ? COLOUR_ERROR : COLOUR_WARNING, line);
}

static const char *map_of(const Options *options) {
    return options->arguments.count ? options->arguments.items[0] : DEFAULT_MAP;
}

/* Whatever cannot be played leaves the game as it is. */
static void take_drop(Play *play, const char *path) {
    DiagnosticSink diagnostics = {play, report};
    if (!path)
        report_error(diagnostics, "cannot-play", place_in(NULL), "drop one map or one folder at a time");
    Drop *drop = path ? drop_open(path, diagnostics) : NULL;
    if (drop && drop_is_within(drop, play->options)) {
        if (session_load_map(play->session, map_of(&drop->options)))
            play->interface.menu.is_open = play->interface.console_is_open = false;
    } else if (drop && drop_map_loads(drop, diagnostics)) {
        drop_close(play->next_drop);
        play->next_drop = drop;
        return;
    }
    drop_close(drop);
}

static void read_input(Play *play, double seconds) {
    Interface *interface = &play->interface;
    Canvas canvas = screen_canvas(&play->screen);
    for (InputEvent event; input_poll(play->input, &event);) {
        interface_handle(interface, &canvas, &event);
        if (event.kind == INPUT_DROP)
            take_drop(play, event.path);
    }
    input_set_mode(play->input, interface_is_playing(interface), interface_is_typing(interface));
    Stick left, right;
    input_sticks(play->input, &left, &right);
    interface_steer(interface, left, right, (float)seconds);

    double now = os_seconds();
    if (config_notice_changes(&play->config, true))
        play->save_at = now + SAVE_DELAY;
    if (play->save_at > 0 && now > play->save_at) {
        play->save_at = 0;
        config_save(&play->config);
    }
}

/* They are most likely of the change just saved, so they are shown whole and not summed up. */
static void reveal_few_mistakes(Transcript *transcript) {
    size_t count = transcript->recent.count + transcript->recent_warnings;
    if (count > FEW_MISTAKES)
        return;
    transcript_reveal(transcript, count);
    transcript->is_quiet = false;
}

static void reload_saved_files(Play *play) {
    if (!setting_is_on(&play->interface.settings, SETTING_LIVE_RELOAD))
        return;
    ReloadNeed need = live_reload_poll(&play->live_reload, play->session, os_seconds());
    if (need != RELOAD_NOTHING)
        forget_recent(play);
    if (need == RELOAD_MAP) {
        play->screen.next_progress = os_seconds() + QUIET_MAP_RELOAD;
        if (session_reload_map(play->session)) {
            reveal_few_mistakes(&play->transcript);
            finish_load(play);
            bool is_source = str_ends_with(str_of(session_map(play->session)->file), MAP_SOURCE);
            print(play, is_source ? "Reloaded the map from its source" : "Reloaded the map");
            return;
        }
        play->transcript.map = play->transcript.recent;
        transcript_dismiss(&play->transcript);
        forget_recent(play);
    }
    if (need != RELOAD_NOTHING)
        session_reload(play->session);
}

/* Scripts run between ticks just as in `scuff sim`, so that the frame rate cannot change what they do. */
static void run_ticks(Play *play) {
    session_run_queue(play->session);
    while (!session_wants_quit(play->session) && !play->is_loading &&
           frame_clock_take_tick(&play->clock, os_seconds())) {
        session_tick(play->session);
        session_run_queue(play->session);
    }
    config_notice_changes(&play->config, false);
}

static void run_frame(Play *play) {
    double seconds = frame_clock_begin_frame(&play->clock, os_seconds());
    forget_recent(play);
    read_input(play, seconds);
    reload_saved_files(play);
    run_ticks(play);
    if (play->is_loading)
        finish_load(play);
    audio_device_poll(play->speaker);
    float rate = setting_value(&play->interface.settings, SETTING_FPS_MAX);
    if (window_is_minimised(play->screen.window))
        rate = MINIMISED_FRAME_RATE;
    else
        screen_show_game(&play->screen, frame_clock_blend(&play->clock));
    os_sleep(frame_clock_rest(&play->clock, os_seconds(), rate > 0 ? maxf(rate, LEAST_FRAME_RATE) : 0));
}

/* ---- Starting and ending ---- */

static void mix(void *audio, float *stereo, size_t frames) {
    audio_mix(audio, stereo, frames);
}

static bool starts_typing(void *interface, const char *key) {
    return interface_key_starts_typing(interface, key);
}

static void run_config(Play *play) {
    const char *path = play->config.path;
    if (path && os_status(path).kind != OS_MISSING && session_queue_file(play->session, path))
        session_run_queue(play->session);
    config_notice_changes(&play->config, false);
    console_unset_defaults(session_console(play->session));
}

static bool start_session(Play *play) {
    DiagnosticSink diagnostics = {play, report};
    const Options *options = play->options;
    play->session = session_open(
        &(SessionDef){.options = options,
                      .diagnostics = diagnostics,
                      .hooks = {play, print, show_state, show_progress, start_map, note_reload, show_note},
                      .draw = renderer_draw_import(play->screen.renderer)});
    if (!play->session)
        return false;
    interface_init(&play->interface, play->session, &play->transcript);
    config_init(&play->config, os_config_folder(), session_console(play->session), &play->interface.binds,
                diagnostics);
    screen_attach(&play->screen, &play->interface, play->config.folder);
    run_config(play);
    if (!session_load_map(play->session, map_of(options)) ||
        (options->exec && !session_queue_file(play->session, options->exec)))
        return false;
    finish_load(play);

    Audio *audio = session_audio(play->session);
    audio_decode_ahead(audio);
    play->speaker = audio_device_open(&(AudioDeviceDef){AUDIO_RATE, mix, audio, diagnostics});
    play->input = play->input ? play->input : input_create();
    input_start_typing_on(play->input, starts_typing, &play->interface);
    if (play->drop && play->drop->note) {
        diagnostic_print_note(play->drop->note);
        show_note(play, play->drop->note);
    }
    if (!options->exec) {
        char hint[96];
        hint_key(play, "toggle show_controls", "shows the controls, and Esc opens the menu", hint,
                 sizeof hint);
        transcript_add(&play->transcript, COLOUR_ACCENT, hint);
    }
    play->clock = frame_clock_start(os_seconds());
    return true;
}

static void stop_session(Play *play) {
    audio_device_close(play->speaker);
    if (play->session) {
        config_save(&play->config);
        config_free(&play->config);
        interface_free(&play->interface);
        renderer_set_world(play->screen.renderer, NULL, (RenderProgress){0});
    }
    session_close(play->session);
    drop_close(play->drop);
    play->speaker = NULL;
    play->session = NULL;
    play->drop = NULL;
    play->live_reload = (LiveReload){0};
    play->save_at = 0;
}

static bool change_session(Play *play) {
    input_start_typing_on(play->input, NULL, NULL);
    stop_session(play);
    play->drop = play->next_drop;
    play->next_drop = NULL;
    play->options = &play->drop->options;
    forget_recent(play);
    return screen_reset(&play->screen, (DiagnosticSink){play, report}) && start_session(play);
}

/* It takes over the drop, which may be NULL. */
static int run(const Options *options, Drop *drop) {
    os_catch_interrupts();
    Play *play = NEW(Play);
    play->options = options;
    play->drop = drop;
    bool runs = screen_open(&play->screen, (DiagnosticSink){play, report}) && start_session(play);
    while (runs && !session_wants_quit(play->session) && !os_interrupted()) {
        if (play->next_drop)
            runs = change_session(play);
        else
            run_frame(play);
    }
    input_destroy(play->input);
    stop_session(play);
    drop_close(play->next_drop);
    screen_close(&play->screen);
    transcript_clear(&play->transcript);
    free(play);
    return runs ? STATUS_DONE : STATUS_FAILED;
}

int play_main(const Options *options) {
    return run(options, NULL);
}

int play_dropped(const char *path) {
    Drop *drop = drop_open(path, diagnostic_printer(stderr));
    return drop ? run(&drop->options, drop) : STATUS_FAILED;
}
