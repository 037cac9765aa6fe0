#include "tests/entities/stage.h"

#include "engine/audio/audio.h"
#include "game/game.h"
#include "tests/world/maps.h"

static void hear(void *context, const Session *session, const Event *event) {
    Stage *stage = context;
    const char *text = event->kind == EVENT_MESSAGE ? level_name(stage->level, event->text)
                       : event->sound != NO_SOUND && event->phase != PHASE_STOP
                           ? audio_sound_name(session_audio(session), event->sound)
                           : NULL;
    if (event->kind == EVENT_OUTPUT)
        ARRAY_PUSH(stage->outputs, *event);
    if (text)
        ARRAY_PUSH(stage->heard, arena_string(&stage->scratch->arena, str_of(text)));
}

/* Quake's lab is GoldSrc's under another header, with a * in its water's name. */
static void write_map(Scratch *scratch, MapFamily family, const char *name) {
    if (family == MAP_QUAKE3) {
        Bytes map = make_arena(false, "");
        scratch_write_bytes(scratch, arena_format(&scratch->arena, "maps/%s.bsp", name), map.items,
                            map.count);
        ARRAY_FREE(map);
        return;
    }
    ContentFile file;
    assert_true(files_read_path("tests/data/lab.map", diagnostic_printer(stderr), &file));
    char *text = arena_format(&scratch->arena, "// Game: %s\n%s", family == MAP_QUAKE ? "Quake" : "Half-Life",
                              (const char *)file.bytes);
    files_release(&file);
    for (char *water = text; family == MAP_QUAKE && (water = strstr(water, "!water"));)
        *water = '*';
    scratch_write(scratch, arena_format(&scratch->arena, "maps/%s.map", name), text);
}

void stage_open(Stage *stage, MapFamily family, const char *entities) {
    stage_close(stage);
    Scratch *scratch = stage->scratch = scratch_create();
    write_map(scratch, family, "stage");
    write_map(scratch, family, "next");
    scratch_write(
        scratch, "maps/stage.ent",
        arena_format(&scratch->arena,
                     "{ classname worldspawn } { classname info_player_start origin \"0 -400 40\" } %s",
                     entities));
    stage->options = (Options){0};
    ARRAY_PUSH(stage->options.games, scratch->folder);
    stage->session =
        session_open(&(SessionDef){&stage->options, .all_diagnostics = diagnostic_log_sink(&scratch->log),
                                   .hooks = {stage, .event = hear}});
    require(stage->session, "the game did not start");
    stage->level = &session_game(stage->session)->game->level;
    session_command(stage->session, "phys_validate 1");
    assert_true(session_load_map(stage->session, "stage"));
    assert_int_equal(scratch->log.errors, 0);
}

void stage_close(Stage *stage) {
    if (!stage->session)
        return;
    session_close(stage->session);
    scratch_destroy(stage->scratch);
    ARRAY_FREE(stage->options.games);
    ARRAY_FREE(stage->heard);
    ARRAY_FREE(stage->outputs);
    *stage = (Stage){0};
}

void play(Stage *stage, const char *script) {
    session_queue(stage->session, script, strlen(script), "test", 1);
    while (session_run_queue(stage->session))
        session_tick(stage->session);
}

Entity *named(const Stage *stage, const char *targetname) {
    Entity *entity = entity_find(stage->level, targetname, NULL);
    require(entity, "there is no '%s'", targetname);
    return entity;
}

Vec3 moved(const Stage *stage, const char *targetname) {
    const Entity *entity = named(stage, targetname);
    return v3_sub(entity->origin, entity_vector(stage->level, entity, "origin", v3(0, 0, 0)));
}

Vec3 feet(const Stage *stage) {
    return level_player(stage->level)->move.feet;
}

int count_of(const Stage *stage, const char *sound_or_message) {
    int count = 0;
    for (size_t i = 0; i < stage->heard.count; i++)
        count += text_equal(stage->heard.items[i], sound_or_message);
    return count;
}
