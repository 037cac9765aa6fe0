#include "tests/game/lab.h"

#include "engine/audio/audio.h"
#include "lib/surface/keys.h"

#include <stdio.h>

enum { LONGEST_SCRIPT = 16384 };

static Vec3 turned(Vec3 point, float degrees) {
    return degrees == 0 ? point : quat_rotate(quat_from_angles(v3(0, degrees, 0)), point);
}

static void keep_event(void *context, const Session *session, const Event *event) {
    Lab *lab = context;
    const NameImport *names = session_names(session);
    Heard heard = {*event,
                   names->text(names->context, event->entity),
                   names->text(names->context, event->surface),
                   names->text(names->context, event->other),
                   event->sound == NO_SOUND ? "" : audio_sound_name(session_audio(session), event->sound),
                   names->text(names->context, event->effect)};
    heard.event.origin = turned(event->origin, -lab->yaw);
    heard.event.velocity = turned(event->velocity, -lab->yaw);
    ARRAY_PUSH(lab->heard, heard);
}

/* The sound keys go in entries of their own before the test's, which amend them. */
void lab_write_surfaces(Lab *lab, const char *surfaces) {
    Arena *arena = &lab->scratch->arena;
    const char *script = "default {}\nplate_a {}\nplate_b {}\n", *rules = "";
    Lexer lexer = lexer_begin(text_decode(arena, surfaces, strlen(surfaces), ""), 0, (DiagnosticSink){0});
    for (Token token; (token = lexer_take(&lexer)).kind != TOKEN_END;) {
        const char *name = arena_string(arena, token.text), *entry = "";
        lexer_accept(&lexer, TOKEN_OPEN);
        lexer_skip_block(&lexer);
        for (SoundSlot slot = 0; slot < SLOT_COUNT; slot++) {
            const SurfaceKeyInfo *key = surface_key_info(surface_sound_key(slot));
            if (!key->general)
                entry = arena_format(arena, "%s %s %s.%s", entry, key->name, name, key->name);
        }
        script = arena_format(arena, "%s%s {%s }\n", script, name, entry);
        rules = arena_format(arena, "%s%s lab_%s\n", rules, name, name);
    }
    scratch_write(lab->scratch, "scripts/surfaceproperties.txt",
                  arena_format(arena, "%s%s\n", script, surfaces));
    scratch_write(lab->scratch, "sound/materials.txt", rules);
}

static void start_game(Lab *lab, const char *map, const DrawImport *draw) {
    lab->session = session_open(&(SessionDef){.options = &lab->options,
                                              .draw = draw,
                                              .all_diagnostics = diagnostic_log_sink(&lab->scratch->log),
                                              .hooks = {.context = lab, .event = keep_event}});
    require(lab->session && session_load_map(lab->session, map), "the game did not start");
}

Lab *lab_open(Room room, const char *surfaces, ...) {
    static const char *const maps[] = {"lab", "lab_turned", "course"};
    char text[LONGEST_SCRIPT];
    va_list arguments;
    va_start(arguments, surfaces);
    vsnprintf(text, sizeof text, surfaces, arguments);
    va_end(arguments);
    Lab *lab = NEW(Lab);
    lab->scratch = scratch_create();
    recorder_init(&lab->recorder);
    const DrawImport *draw = room & ROOM_ON_SCREEN ? &lab->recorder.import : NULL;
    const char *form = room & ROOM_COMPILED ? "bsp" : "map";
    room &= ~(ROOM_ON_SCREEN | ROOM_COMPILED);
    lab->yaw = room == ROOM_TURNED ? 33 : 0;
    lab_write_surfaces(lab, text);
    scratch_copy(lab->scratch, arena_format(&lab->scratch->arena, "maps/lab.%s", form),
                 arena_format(&lab->scratch->arena, "tests/data/%s.%s", maps[room], form));
    ARRAY_PUSH(lab->options.games, lab->scratch->folder);
    start_game(lab, "lab", draw);
    session_command(lab->session, "phys_validate 1");
    return lab;
}

Lab *lab_open_bundled(const char *map, uint64_t seed) {
    Lab *lab = NEW(Lab);
    lab->scratch = scratch_create();
    lab->options.seed = seed;
    recorder_init(&lab->recorder);
    start_game(lab, map, NULL);
    return lab;
}

void lab_close(Lab *lab) {
    session_close(lab->session);
    recorder_free(&lab->recorder);
    scratch_destroy(lab->scratch);
    ARRAY_FREE(lab->options.games);
    ARRAY_FREE(lab->heard);
    ARRAY_FREE(lab->left);
    ARRAY_FREE(lab->right);
    free(lab);
}

void lab_run(Lab *lab, const char *script, ...) {
    char text[LONGEST_SCRIPT];
    va_list arguments;
    va_start(arguments, script);
    vsnprintf(text, sizeof text, script, arguments);
    va_end(arguments);
    session_queue(lab->session, text, strlen(text), "test", 1);
    while (session_run_queue(lab->session)) {
        float frames[2 * FRAMES_PER_TICK];
        audio_mix(session_audio(lab->session), frames, FRAMES_PER_TICK);
        for (size_t i = 0; lab->listens && i < COUNT_OF(frames); i++)
            lab->energy += frames[i] * frames[i];
        for (size_t i = 0; lab->listens && i < COUNT_OF(frames); i += 2) {
            ARRAY_PUSH(lab->left, frames[i]);
            ARRAY_PUSH(lab->right, frames[i + 1]);
        }
        session_tick(lab->session);
    }
}

const char *lab_at(Lab *lab, float x, float y, float z) {
    Vec3 point = turned(v3(x, y, z), lab->yaw);
    return arena_format(&lab->scratch->arena, "\"%.4f %.4f %.4f\"", point.x, point.y, point.z);
}

void lab_prop(Lab *lab, const char *name, const char *surface, Vec3 origin, const char *keys) {
    lab_run(lab, "spawn prop_physics targetname %s surfdata %s origin %s angles \"0 %g 0\" %s", name, surface,
            lab_at(lab, origin.x, origin.y, origin.z), lab->yaw, keys);
}

void lab_throw(Lab *lab, const char *name, Vec3 velocity) {
    lab_run(lab, "ent_set %s velocity %s", name, lab_at(lab, velocity.x, velocity.y, velocity.z));
}

void lab_stand(Lab *lab, Vec3 feet, float pitch, float yaw) {
    Vec3 at = turned(feet, lab->yaw);
    lab_run(lab, "setpos %f %f %f; setang %f %f; sleep 0.5", at.x, at.y, at.z, pitch, yaw + lab->yaw);
}

Heard lab_state(Lab *lab, const char *name) {
    size_t before = lab->heard.count;
    lab_run(lab, "dump %s", name);
    require(lab->heard.count > before, "there is no %s", name);
    lab->heard.count = before;
    return lab->heard.items[before];
}

const Heard *lab_next(const Lab *lab, EventKind kind, const char *entity, const Heard *after) {
    for (size_t i = after ? (size_t)(after - lab->heard.items) + 1 : 0; i < lab->heard.count; i++) {
        const Heard *heard = &lab->heard.items[i];
        if (heard->event.kind == kind && (!entity || strcmp(heard->entity, entity) == 0))
            return heard;
    }
    return NULL;
}

const Heard *lab_first(const Lab *lab, EventKind kind, const char *entity) {
    const Heard *first = lab_next(lab, kind, entity, NULL);
    require(first, "there was no %s from %s", event_kind_name(kind), entity ? entity : "anything");
    return first;
}

size_t lab_count(const Lab *lab, EventKind kind, const char *entity) {
    size_t count = 0;
    FOR_EACH_HEARD (heard, lab, kind, entity)
        count++;
    return count;
}

void lab_forget(Lab *lab) {
    lab->heard.count = lab->left.count = lab->right.count = 0;
    lab->energy = 0;
}

float lab_highest(const Lab *lab, const char *entity) {
    float highest = lab_first(lab, EVENT_STATE, entity)->event.origin.z;
    FOR_EACH_HEARD (state, lab, EVENT_STATE, entity)
        highest = maxf(highest, state->event.origin.z);
    return highest;
}
