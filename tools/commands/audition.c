/* `scuff audition`: puts a surface through its paces in the real game, by console commands, and measures. */
#include "engine/audio/audio.h"
#include "engine/host/session.h"
#include "engine/platform/os.h"
#include "lib/core/report.h"
#include "lib/formats/json.h"
#include "tools/commands/output.h"
#include "tools/commands/playback.h"
#include "tools/commands/stage.h"
#include "tools/commands/tools.h"
#include "tools/commands/workspace.h"

enum {
    SIDE = 16,       /* The box and the ball are this many units across. */
    DROP = 64,       /* They fall this many units. */
    PUSH = 200,      /* They set off at this many units/s. */
    MOST_FIGURES = 2 /* An act gives at most this many figures. */
};
#define LONGEST_MOTION 4.0F                      /* seconds */
#define TAIL 0.4F                                /* An act's last sound has this many seconds to die away. */
#define AT_REST 1.0F                             /* units/s */
#define SLAB v3(2 * SIDE, 2 * SIDE, SIDE / 2.0F) /* A slab is too flat to tip over. */

typedef struct Audition {
    Session *session;
    Playback *playback;
    const char *thing, *ground;
    Event state;  /* This came from the last `dump`. */
    Words sounds; /* These sounds played in this act; each is listed once. */
    bool broke, failed;
    ARRAY(float) frames;
    Arena arena;
} Audition;

typedef struct Figure {
    const char *key; /* This is its JSON key. NULL ends the list. */
    float value;
} Figure;

typedef struct Outcome {
    const char *words;
    Figure figures[MOST_FIGURES];
} Outcome;

static void note_event(void *context, const Session *session, const Event *event) {
    Audition *audition = context;
    if (event->kind == EVENT_STATE)
        audition->state = *event;
    audition->broke |= event->kind == EVENT_BREAK;
    if (event->sound == NO_SOUND || event->kind == EVENT_SOUND)
        return;
    const char *name = audio_sound_name(session_audio(session), event->sound);
    for (size_t i = 0; i < audition->sounds.count; i++)
        if (text_equal(audition->sounds.items[i], name))
            return;
    ARRAY_PUSH(audition->sounds, arena_string(&audition->arena, str_of(name)));
}

/* The command is passed as words, so that a surface's name stays one word whatever is in it. */
static void run_words(const Audition *audition, size_t count, const char *const *words) {
    const ConsoleImport *console = console_import(session_console(audition->session));
    console->run(console->context, &(CommandCall){.count = (int)count, .words = words});
}
#define RUN(audition, ...)                                                                                   \
    run_words(audition, COUNT_OF(((const char *[]){__VA_ARGS__})), (const char *[]){__VA_ARGS__})

static void tick(Audition *audition) {
    ARRAY_RESERVE(audition->frames, audition->frames.count + 2 * FRAMES_PER_TICK);
    audio_mix(session_audio(audition->session), audition->frames.items + audition->frames.count,
              FRAMES_PER_TICK);
    audition->frames.count += 2 * FRAMES_PER_TICK;
    session_tick(audition->session);
}

static int ticks_in(float seconds) {
    return (int)lroundf(seconds * TICKS_PER_SECOND);
}

static void pass(Audition *audition, float seconds) {
    for (int i = 0; i < ticks_in(seconds); i++)
        tick(audition);
}

/* Returns the entity's state after one more tick. */
static Event follow(Audition *audition, const char *name) {
    tick(audition);
    session_command(audition->session, arena_format(&audition->arena, "dump %s", name));
    return audition->state;
}

static void spawn(Audition *audition, const char *shape, Vec3 size, Vec3 origin, const char *flags) {
    RUN(audition, "spawn", "prop_physics", "targetname", "thing", "surfdata", audition->thing, "shape", shape,
        "size", arena_format(&audition->arena, "%g %g %g", size.x, size.y, size.z), "origin",
        arena_format(&audition->arena, "%g %g %g", origin.x, origin.y, origin.z), "spawnflags", flags);
}

/* Returns the height at which a body in this state stops rising. */
static float apex(const Audition *audition, const Event *state) {
    float gravity = console_find_cvar(session_console(audition->session), "sv_gravity")->value;
    return state->origin.z + state->velocity.z * state->velocity.z / (2 * gravity);
}

static Outcome walk(Audition *audition) {
    session_command(audition->session, "setpos 0 0 0; setang 0 0; +forward");
    float speed = 0, height = 0;
    for (int i = 0; i < ticks_in(2); i++)
        speed = maxf(speed, v3_length(follow(audition, "player").velocity));
    session_command(audition->session, "-forward; +jump");
    for (int i = 0; i < ticks_in(LONGEST_MOTION); i++) {
        Event state = follow(audition, "player");
        session_command(audition->session, "-jump");
        height = maxf(height, state.origin.z);
        if (i > 1 && state.surface != NO_NAME)
            break;
    }
    return (Outcome){
        arena_format(&audition->arena, "runs at %.0f units/s and jumps %.0f units", speed, height),
        {{"run_speed", speed}, {"jump_height", height}}};
}

static Outcome drop(Audition *audition) {
    spawn(audition, "box", v3_splat(SIDE), v3(0, 0, DROP + SIDE / 2.0F), "0");
    pass(audition, 1);
    float mass = follow(audition, "thing").mass;
    return (Outcome){arena_format(&audition->arena, "a %d-unit cube has a mass of %.4g kg", SIDE, mass),
                     {{"mass", mass}}};
}

static Outcome bounce(Audition *audition) {
    spawn(audition, "sphere", v3_splat(SIDE), v3(0, 0, DROP + SIDE / 2.0F), "0");
    float height = 0;
    bool has_peaked = false;
    for (int i = 0; i < ticks_in(2); i++) {
        Event state = follow(audition, "thing");
        if (state.velocity.z > 0 && !has_peaked)
            height = maxf(apex(audition, &state) - SIDE / 2.0F, 0);
        has_peaked |= height > 0 && state.velocity.z <= 0;
    }
    return (Outcome){
        arena_format(&audition->arena, "a ball dropped %d units bounces to a height of %.1f", DROP, height),
        {{"bounce_height", height}}};
}

/* Pushes the thing along the floor, and says how far it gets. */
static Outcome push(Audition *audition, const char *what, const char *distance_key, const char *speed_key) {
    RUN(audition, "ent_set", "thing", "velocity", arena_format(&audition->arena, "%d 0 0", PUSH));
    Event state = follow(audition, "thing");
    for (int i = 1; i < ticks_in(LONGEST_MOTION) && fabsf(state.velocity.x) > AT_REST; i++)
        state = follow(audition, "thing");
    float speed = state.velocity.x > AT_REST ? state.velocity.x : 0;
    const char *rest = speed > 0 ? arena_format(&audition->arena, " in %g s, and is still at %.0f units/s",
                                                LONGEST_MOTION, speed)
                                 : "";
    return (Outcome){
        arena_format(&audition->arena, "from %d units/s, %s %.1f units%s", PUSH, what, state.origin.x, rest),
        {{distance_key, state.origin.x}, {speed_key, speed}}};
}

static Outcome slide(Audition *audition) {
    spawn(audition, "box", SLAB, v3(0, 0, SLAB.z / 2), "0");
    pass(audition, TAIL);
    return push(audition, "a slab slides", "slide_distance", "slide_end_speed");
}

static Outcome roll(Audition *audition) {
    spawn(audition, "sphere", v3_splat(SIDE), v3(0, 0, SIDE / 2.0F), "0");
    pass(audition, TAIL);
    return push(audition, "a ball rolls", "roll_distance", "roll_end_speed");
}

static Outcome shoot(Audition *audition) {
    /* Spawnflag 8 makes it immovable. */
    spawn(audition, "box", v3(2 * SIDE, SIDE, 6 * SIDE), v3(0, 0, 3 * SIDE), "8");
    for (int shot = 0; shot < 3; shot++) {
        if (shot == 2)
            session_command(audition->session, "ent_set thing health 1");
        session_command(audition->session, "+attack");
        tick(audition);
        session_command(audition->session, "-attack");
        pass(audition, 0.5F);
    }
    pass(audition, 1);
    return (Outcome){.words = audition->broke ? "three shots, and the last breaks it" : "three shots"};
}

static Outcome float_in_water(Audition *audition) {
    session_command(audition->session, "setpos -128 224 0");
    spawn(audition, "box", SLAB, v3(-128, 384, DROP / 2.0F), "0");
    pass(audition, LONGEST_MOTION - 1);
    float depth = 0; /* This is the depth of its centre, averaged over what bobbing is left. */
    for (int i = 0; i < TICKS_PER_SECOND; i++)
        depth -= follow(audition, "thing").origin.z / TICKS_PER_SECOND;
    float share = clampf(0.5F + depth / SLAB.z, 0, 1);
    return (Outcome){share < 1
                         ? arena_format(&audition->arena, "a slab floats in water, %.0f%% under", 100 * share)
                         : "a slab sinks in water",
                     {{"submerged", share}}};
}

typedef struct Act {
    const char *name;
    Outcome (*perform)(Audition *audition);
    bool spawns_prop;
} Act;

static void print_act(const Audition *audition, const Act *act, const Outcome *outcome) {
    printf("  %-7s%s\n%9s", act->name, outcome->words, "");
    for (size_t i = 0; i < audition->sounds.count; i++) {
        fputs(i ? ", " : "", stdout);
        print_plain(stdout, str_of(audition->sounds.items[i]));
    }
    puts(audition->sounds.count ? "" : "(silence)");
}

static void print_json_act(const Audition *audition, const Act *act, const Outcome *outcome) {
    for (int i = 0; i < MOST_FIGURES && outcome->figures[i].key; i++) {
        json_next_key(stdout, outcome->figures[i].key);
        json_number(stdout, outcome->figures[i].value);
    }
    printf(",\n  \"%s_sounds\": [", act->name);
    for (size_t i = 0; i < audition->sounds.count; i++) {
        fputs(i ? ", " : "", stdout);
        json_string(stdout, audition->sounds.items[i]);
    }
    putchar(']');
}

static void print_title(const Audition *audition, bool json) {
    if (json) {
        fputs("{\"surface\": ", stdout);
        json_string(stdout, audition->thing);
        json_next_key(stdout, "ground");
        json_string(stdout, audition->ground);
        return;
    }
    Columns title = {0};
    COLUMNS_ROW(&title, arena_format(&title.arena, "%s on %s", audition->thing, audition->ground));
    columns_finish(&title);
}

/* Debris may still be clattering at the end. */
static void fade_out(Audition *audition) {
    /* This counts stereo samples, so it covers half of the tail. */
    size_t length = (size_t)(TAIL * AUDIO_RATE);
    for (size_t i = 0; i < length; i++)
        audition->frames.items[audition->frames.count - 1 - i] *= (float)i / (float)length;
}

/* Each act is run at full speed and printed, and then heard. Shooting is last, since it leaves debris. */
static void perform(Audition *audition, bool json) {
    static const Act acts[] = {{"walk", walk, false},  {"drop", drop, true}, {"bounce", bounce, true},
                               {"slide", slide, true}, {"roll", roll, true}, {"float", float_in_water, true},
                               {"shoot", shoot, true}};
    print_title(audition, json);
    RUN(audition, "ent_set", "floor", "surfdata", audition->ground);
    for (size_t i = 0; i < COUNT_OF(acts) && !audition->failed; i++) {
        audition->sounds.count = audition->frames.count = 0;
        session_command(audition->session, "setpos 0 -96 0; setang 0 90");
        Outcome outcome = acts[i].perform(audition);
        if (acts[i].spawns_prop && !audition->broke)
            session_command(audition->session, "ent_remove thing");
        pass(audition, TAIL);
        if (i + 1 == COUNT_OF(acts))
            fade_out(audition);
        (json ? print_json_act : print_act)(audition, &acts[i], &outcome);
        fflush(stdout);
        audition->failed =
            !playback_add(audition->playback, audition->frames.items, audition->frames.count / 2) ||
            os_interrupted();
    }
    fputs(json ? "}\n" : "", stdout);
}

static bool find_surfaces(Audition *audition, const Options *options) {
    Content quiet = *files_content(session_files(audition->session));
    quiet.diagnostics = (DiagnosticSink){0}; /* The game reports the scripts' mistakes. */
    SurfaceSet *set = surface_set_load(&quiet, NULL, NULL, true);
    const char **names[] = {&audition->thing, &audition->ground};
    bool found = true;
    for (size_t i = 0; i < options->arguments.count && i < COUNT_OF(names); i++) {
        SurfaceId id = surface_find_or_report(set->table, options->arguments.items[i], place_in(NULL),
                                              diagnostic_printer(stderr));
        found &= id != NO_SURFACE;
        if (found)
            *names[i] = arena_string(&audition->arena, str_of(surface_at(set->table, id)->name));
    }
    if (options->arguments.count == 1)
        audition->ground = audition->thing;
    surface_set_free(set);
    return found;
}

/* A mod may bring its own game module or its own stage, and the figures would then be made up. */
static bool can_measure(Audition *audition) {
    audition->state.kind = EVENT_MESSAGE;
    if (console_find_cvar(session_console(audition->session), "sv_gravity"))
        session_command(audition->session, "dump floor");
    bool can = audition->state.kind == EVENT_STATE;
    if (!can)
        report_error(
            diagnostic_printer(stderr), "no-stage", place_in(NULL),
            "an audition needs a game with `sv_gravity` and `dump`, and the entity `floor` in maps/" STAGE_MAP
            ".bsp; a game folder has replaced one of them");
    return can;
}

int tool_audition(const Options *options) {
    DiagnosticSink printer = diagnostic_printer(stderr);
    Audition audition = {0};
    os_catch_interrupts();
    audition.session = session_open(&(SessionDef){
        .options = options, .diagnostics = printer, .hooks = {.context = &audition, .event = note_event}});
    if (audition.session && session_load_map(audition.session, STAGE_MAP) &&
        find_surfaces(&audition, options) && can_measure(&audition))
        audition.playback = playback_open(options->wav, printer);
    if (audition.playback)
        perform(&audition, options->json);
    bool done = audition.playback && playback_close(audition.playback) && !audition.failed;
    session_close(audition.session);
    ARRAY_FREE(audition.sounds);
    ARRAY_FREE(audition.frames);
    arena_free(&audition.arena);
    return done ? STATUS_DONE : STATUS_FAILED;
}
