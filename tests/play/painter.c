#include "tests/play/painter.h"

#include "engine/platform/os.h"

static void print(void *context, const char *line) {
    Painter *p = context;
    p->said = arena_format(&p->scratch->arena, "%s%s\n", p->said, line);
    transcript_add(&p->transcript, COLOUR_TEXT, line);
}

static void hear(void *context, const Session *session, const Event *event) {
    Painter *p = context;
    const NameImport *names = session_names(session);
    if (event->kind == EVENT_SOUND && event->sound != NO_SOUND)
        p->heard =
            arena_format(&p->scratch->arena, "%s%s ", p->heard, names->text(names->context, event->surface));
}

int painter_setup(void **state) {
    Painter *p = *state = NEW(Painter);
    *p = (Painter){scratch_create(), .said = "", .heard = ""};
    scratch_copy(p->scratch, "base/maps/lab.map", "tests/data/lab.map");
    scratch_write(p->scratch, "base/scripts/surfaceproperties/lab.txt", "plate_a { } plate_b { }");
    assert_true(os_make_folders(scratch_path(p->scratch, "mod")));
    ARRAY_PUSH(p->options.games, scratch_path(p->scratch, "base"));
    ARRAY_PUSH(p->options.games, scratch_path(p->scratch, "mod"));
    recorder_init(&p->recorder);
    p->canvas = canvas_begin(CANVAS_TARGET(&p->recorder.import), 1280, 720);
    return 0;
}

int painter_teardown(void **state) {
    Painter *p = *state;
    interface_free(&p->interface);
    session_close(p->session);
    transcript_clear(&p->transcript);
    recorder_free(&p->recorder);
    ARRAY_FREE(p->options.games);
    scratch_run(p->scratch, "chmod -R u+w \"$GAME\"");
    scratch_destroy(p->scratch);
    free(p);
    return 0;
}

void painter_start(Painter *p) {
    p->session =
        session_open(&(SessionDef){&p->options, diagnostic_log_sink(&p->scratch->log),
                                   .hooks = {p, .print = print, .event = hear}, .draw = &p->recorder.import});
    require(p->session && session_load_map(p->session, scratch_path(p->scratch, "base/maps/lab.map")),
            "the game does not start");
    interface_init(&p->interface, p->session, &p->transcript);
    painter_run(p, "setpos 0 -1000 1; setang 60 0");
}

const char *painter_run(Painter *p, const char *commands) {
    p->said = "";
    session_queue(p->session, commands, strlen(commands), "test", 1);
    while (session_run_queue(p->session))
        session_tick(p->session);
    return p->said;
}

const char *painter_inspect(Painter *p, const char *label) {
    session_command(p->session, "inspector 1");
    const Snapshot *snapshot = session_snapshot(p->session);
    for (size_t i = 0; i < snapshot->inspection_count; i++)
        if (strcmp(snapshot->inspection[i].label, label) == 0)
            return arena_string(&p->scratch->arena, str_of(snapshot->inspection[i].text));
    return "";
}

const char *painter_file(Painter *p, const char *path) {
    size_t size;
    char *bytes = (char *)os_read_file(scratch_path(p->scratch, path), SIZE_MAX, &size);
    const char *text = arena_string(&p->scratch->arena, str_of(bytes ? bytes : "(none)"));
    free(bytes);
    return text;
}
