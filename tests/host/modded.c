#include "tests/host/modded.h"

#include "engine/platform/module.h"
#include "tests/support/test.h"

int modded_make_scratch(void **state) {
    Scratch *scratch = *state = scratch_create();
    scratch_copy(scratch, "lab/maps/lab.bsp", "tests/data/lab30.bsp");
    scratch_write(scratch, "lab/scripts/surfaceproperties/lab.txt", "plate_a { } plate_b { }");
    return 0;
}

int modded_remove_scratch(void **state) {
    scratch_destroy(*state);
    return 0;
}

void modded_build(Scratch *scratch, const char *folder, const char *source, const char *flags) {
    Ran ran = scratch_run(scratch,
                          "mkdir -p \"$GAME/%s\" && " MODULE_CC
                          " -std=c11 -Wall -Wextra -Werror -shared -fPIC -fvisibility=hidden %s -I. "
                          "-o \"$GAME/%s/game" MODULE_EXTENSION "\" %s -lm",
                          folder, flags, folder, source);
    require(ran.status == 0, "%s does not build: %s", source, ran.err);
}

static void note_event(void *modded, const Session *session, const Event *event) {
    (void)session;
    ARRAY_PUSH(((Modded *)modded)->events, *event);
}

Modded *modded_open(Scratch *scratch, const char *folders, const char *map, uint64_t seed) {
    Modded *modded = NEW(Modded);
    *modded = (Modded){.scratch = scratch, .options = {.seed = seed, .allow_native = true}};
    modded_take_log(scratch);
    for (Str rest = str_of(folders), folder; str_split(&rest, " ", &folder);)
        ARRAY_PUSH(modded->options.games, scratch_path(scratch, arena_string(&scratch->arena, folder)));
    modded->session = session_open(&(SessionDef){.options = &modded->options,
                                                 .all_diagnostics = diagnostic_log_sink(&scratch->log),
                                                 .hooks = {modded, .event = note_event}});
    if (modded->session && map) {
        require(session_load_map(modded->session, map), "%s", modded_take_log(scratch));
        session_command(modded->session, "phys_validate 1");
    }
    return modded;
}

void modded_close(Modded *modded) {
    session_close(modded->session);
    ARRAY_FREE(modded->options.games);
    ARRAY_FREE(modded->events);
    free(modded);
}

const char *modded_run(Modded *modded, const char *script) {
    modded->events.count = 0;
    session_queue(modded->session, script, strlen(script), "script", 1);
    while (session_run_queue(modded->session))
        session_tick(modded->session);
    const NameImport *names = session_names(modded->session);
    const char *messages = "";
    for (size_t i = 0; i < modded->events.count; i++)
        if (modded->events.items[i].kind == EVENT_MESSAGE)
            messages = arena_format(&modded->scratch->arena, "%s%s|", messages,
                                    names->text(names->context, modded->events.items[i].text));
    return messages;
}

Event modded_state(Modded *modded, const char *name) {
    modded_run(modded, arena_format(&modded->scratch->arena, "dump %s", name));
    require(modded->events.count, "nothing is named %s", name);
    return ARRAY_LAST(modded->events);
}

size_t modded_count(const Modded *modded, EventKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < modded->events.count; i++)
        count += modded->events.items[i].kind == kind;
    return count;
}

LinkNode modded_node(Modded *modded, const char *name) {
    Snapshot snapshot;
    game_module_describe(session_game(modded->session), WANT_LINKS, &snapshot);
    size_t i = 0;
    while (i < snapshot.node_count && strcmp(snapshot.nodes[i].name, name) != 0)
        i++;
    require(i < snapshot.node_count, "the link view lacks %s", name);
    return snapshot.nodes[i];
}

const char *modded_take_log(Scratch *scratch) {
    const char *text = "";
    for (size_t i = 0; i < scratch->log.entries.count; i++)
        text = arena_format(&scratch->arena, "%s%s\n", text, scratch->log.entries.items[i].message);
    diagnostic_log_free(&scratch->log);
    return text;
}
