/* Plays for one simulated hour with 200 reloads, then changes map 120 times, and fails if the heap or the
 * number of voices has grown. Both parts are made of equal rounds, and each round ends in quiet. */
#include "engine/audio/audio.h"
#include "engine/host/session.h"
#include "lib/core/diagnostic_log.h"

#include <malloc.h>
#include <string.h>

/* The heap's minimum may rise by this many bytes between a part's second quarter and its last. Minimums are
 * compared because the samples that happen to be decoded make single rounds differ by more. Over the hour,
 * this is about a byte a tick. */
#define GROWTH_ALLOWED (128.0 * 1024)

typedef struct Soak {
    Session *session;
    size_t events, errors, reloads, maps, most_voices;
    size_t live_sounds, broken_models, broken_joints;
} Soak;

typedef struct Part {
    const char *name;
    int rounds;
    void (*play_round)(Soak *soak);
} Part;

static void count_error(void *soak, const Diagnostic *diagnostic) {
    DiagnosticSink printer = diagnostic_printer(stderr);
    if (diagnostic->severity != SEVERITY_ERROR)
        return;
    ((Soak *)soak)->errors++;
    printer.report(printer.context, diagnostic);
}

static void count_event(void *context, const Session *session, const Event *event) {
    Soak *soak = context;
    soak->events++;
    soak->live_sounds += event->sound != NO_SOUND && event->phase != PHASE_STOP &&
                         audio_is_live(session_audio(session), event->sound, event->pick, &event->voice,
                                       event->phase != PHASE_NONE);
    const NameImport *names = session_names(session);
    const char *name = names->text(names->context, event->entity);
    soak->broken_models += event->kind == EVENT_BREAK && strcmp(name, "soak_model") == 0;
    soak->broken_joints += event->kind == EVENT_SOUND && strcmp(name, "soak_joint") == 0;
}

static void count_reload(void *soak, bool kept) {
    ((Soak *)soak)->reloads += kept;
}

static void count_map(void *soak, const World *world) {
    (void)world;
    ((Soak *)soak)->maps++;
}

static void play(Soak *soak, const char *commands, int seconds) {
    session_command(soak->session, commands);
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        float frames[2 * FRAMES_PER_TICK];
        audio_mix(session_audio(soak->session), frames, FRAMES_PER_TICK);
        session_tick(soak->session);
        size_t voices = audio_voice_count(session_audio(soak->session));
        soak->most_voices = voices > soak->most_voices ? voices : soak->most_voices;
    }
}

static void spawn_at(Soak *soak, Vec3 origin, const char *keys) {
    char line[256];
    snprintf(line, sizeof line, "spawn %s origin \"%g %g %g\"", keys, origin.x, origin.y, origin.z);
    session_command(soak->session, line);
}

/* Props fall, slide, roll and break. */
static void throw_props(Soak *soak, Vec3 feet) {
    static const char *const props[] = {"soak surfdata wood_crate shape box size 14",
                                        "soak surfdata metal_barrel shape cylinder size 14",
                                        "soak surfdata rubber shape sphere size 14",
                                        "soak surfdata glass shape box size 14 health 1",
                                        "soak_model model models/props/bottle.glb health 1",
                                        "soak_model model models/props/bucket.glb"};
    for (int i = 0; i < 12; i++) {
        char keys[160];
        snprintf(keys, sizeof keys, "prop_physics targetname %s velocity \"%d 250 -200\"",
                 props[i % COUNT_OF(props)], i * 20 - 110);
        spawn_at(soak, v3_add(feet, v3((float)(i % 4 * 20 - 30), 40, (float)(10 + i * 6))), keys);
    }
}

/* A bell swings on a short chain, a motor turns a chair, and a weld snaps under a block. */
static void build_contraptions(Soak *soak, Vec3 feet) {
    static const struct {
        Vec3 place;
        const char *keys;
    } parts[] = {
        {{-70, 60, 110}, "prop_physics targetname soak_link model models/props/bar_steel.glb"},
        {{-70, 60, 80}, "prop_physics targetname soak_bell model models/props/bell.glb velocity \"200 0 0\""},
        {{-70, 60, 120}, "phys_ballsocket attach1 soak_link"},
        {{-70, 60, 98}, "phys_ballsocket attach1 soak_link attach2 soak_bell"},
        {{70, 60, 90}, "prop_physics targetname soak_chair model models/props/chair.glb"},
        {{70, 60, 90}, "phys_motor attach1 soak_chair axis \"0 0 4096\" spawnflags 5"},
        {{0, 90, 110}, "prop_physics targetname soak_block model models/props/steel_block.glb"},
        {{0, 90, 120},
         "phys_constraint targetname soak_joint attach1 soak_block forcelimit 1 surfdata metal"}};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        spawn_at(soak, v3_add(feet, parts[i].place), parts[i].keys);
}

/* The player runs and shoots among it all. */
static void make_a_racket(Soak *soak, int seconds) {
    Vec3 feet = session_snapshot(soak->session)->view.feet;
    throw_props(soak, feet);
    build_contraptions(soak, feet);
    play(soak, "+forward; +attack", seconds);
}

static void play_with_a_reload(Soak *soak) {
    make_a_racket(soak, 1);
    play(soak, "reload; ent_set soak velocity 0 100 300", 5);
    play(soak, "-forward; -attack", 6);
    play(soak, "ent_remove soak*; kill", 6);
}

/* The map changes in the middle of the noise. The last of each six is the one measured. */
static void play_six_maps(Soak *soak) {
    static const char *const commands[] = {"map tests/fuzz/seeds/quake/room29.bsp",
                                           "map tests/fuzz/seeds/quake3/arena_lit.bsp",
                                           "map tests/fuzz/seeds/quake/room2.bsp",
                                           "map tests/fuzz/room.map",
                                           "map foundry",
                                           "map showcase"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        make_a_racket(soak, 1);
        session_command(soak->session, commands[i]);
    }
    play(soak, "-forward; -attack", 6);
}

static double heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

static bool run_part(Soak *soak, const Part *part) {
    /* This is the heap's minimum in each quarter. */
    double least[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    size_t voices[2] = {0}; /* This is the most voices left after a round, in each half. */
    printf("%s\n%8s %9s %10s %7s\n", part->name, "round", "game s", "heap KiB", "voices");
    for (int round = 1; round <= part->rounds; round++) {
        part->play_round(soak);
        size_t left = audio_voice_count(session_audio(soak->session));
        size_t *most = &voices[round > part->rounds / 2];
        *most = left > *most ? left : *most;
        int quarter = 4 * (round - 1) / part->rounds;
        least[quarter] = fmin(least[quarter], heap_bytes());
        if (round == 1 || round % (part->rounds / 5) == 0)
            printf("%8d %9.0f %10.0f %7zu\n", round, session_time(soak->session), heap_bytes() / 1024, left);
        fflush(stdout);
    }
    double growth = least[3] - least[1];
    printf("The heap grew by %.0f KiB; %zu voices were left in the second half, %zu in the first.\n\n",
           growth / 1024, voices[1], voices[0]);
    return growth <= GROWTH_ALLOWED && voices[1] <= voices[0];
}

int main(void) {
    static const Part parts[] = {{"An hour in the showcase, with a reload a round", 200, play_with_a_reload},
                                 {"Six map changes a round", 20, play_six_maps}};
    Soak soak = {0};
    Options options = {.seed = 1};
    soak.session = session_open(&(SessionDef){
        .options = &options,
        .diagnostics = {&soak, count_error},
        .hooks = {
            .context = &soak, .event = count_event, .reloaded = count_reload, .map_started = count_map}});
    if (!soak.session || !session_load_map(soak.session, "showcase"))
        return STATUS_FAILED;
    /* As in the window. Otherwise a rare sample that is first played late would look like a leak. */
    audio_decode_ahead(session_audio(soak.session));
    /* The solver's buffers keep the size of the largest heap so far, so a larger one than any round's comes
     * first. */
    for (int i = 0; i < 8; i++)
        throw_props(&soak, v3_add(session_snapshot(soak.session)->view.feet, v3(0, 0, (float)i * 20)));
    play_with_a_reload(&soak);
    bool passed = true;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        passed &= run_part(&soak, &parts[i]);
    session_close(soak.session);
    passed &= soak.errors == 0 && soak.live_sounds > 0 && soak.broken_models > 0 && soak.broken_joints > 0;
    printf("%zu live sounds, %zu broken models, %zu broken joints\n", soak.live_sounds, soak.broken_models,
           soak.broken_joints);
    printf("%zu reloads, %zu map changes, %zu events, %zu voices at most, %zu errors: %s\n", soak.reloads,
           soak.maps - 1, soak.events, soak.most_voices, soak.errors, passed ? "passed" : "FAILED");
    return passed ? STATUS_DONE : STATUS_FAILED;
}
