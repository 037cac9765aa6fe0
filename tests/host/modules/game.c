/* A small game that uses every import, and hands the engine at least two of each record, so that a wrong
 * stride shows. +attack knocks and starts two loops; `recite` shows the file words.txt. */
#include "variant.h"

enum { MOST_EVENTS = 8, PAIR = 2 };

struct Game {
    const GameImport *import;
    const Map *map;
    const Cvar *gain;
    SoundId knock;
    double time;
    Event events[MOST_EVENTS];
    size_t event_count;
    LoopState loops[PAIR];
    size_t loop_count;
    SurfaceInfo surfaces[PAIR];
    Visual visuals[PAIR];
    ContactInfo contacts[PAIR];
    float light_styles[LIGHT_STYLE_COUNT];
};

static NameId intern(const Game *game, const char *text) {
    const NameImport *names = TABLE(game->import, names);
    return names->intern(names->context, text);
}

static Event *emit(Game *game, EventKind kind) {
    Event *event = &game->events[game->event_count++];
    *event = (Event){.time = game->time, .kind = kind, .entity = intern(game, "tester")};
    SET_ADDED(*event), SET_ADDED(event->voice);
    return event;
}

static Event *emit_knock(Game *game, EventKind kind, float pitch) {
    Event *event = emit(game, kind);
    event->sound = game->knock;
    event->voice.origin = event->origin = v3(40, -980, 64);
    event->voice.gain = game->gain->value;
    event->voice.pitch = pitch;
    return event;
}

static void recite(void *user, const CommandCall *call) {
    (void)call;
    Game *game = user;
    const Content *content = TABLE(game->import, content);
    ContentFile file;
    if (!content->read(content->context, "words.txt", CONTENT_ALL, &file))
        return;
    emit(game, EVENT_MESSAGE)->text = intern(game, (const char *)file.bytes);
    content->release(&file);
}

static void travel(void *user, const CommandCall *call) {
    const GameImport *import = ((Game *)user)->import;
    import->change_map(import->host, call->words[1]);
}

#ifdef LONGER
static void innovate(void *user, const CommandCall *call) {
    (void)call;
    Game *game = user;
    emit(game, EVENT_ADDED);
    emit_knock(game, EVENT_ADDED, 3);
    game->visuals[1].shape = (Shape)SHAPE_ADDED;
}
#endif

static void make_visual(Visual *visual, uint32_t id) {
    *visual = (Visual){.id = id,
                       .shape = SHAPE_SPHERE,
                       .size = v3_splat(16),
                       .origin = v3(100 * (float)id, -1000, 64),
                       .rotation = QUAT_IDENTITY,
                       .previous_rotation = QUAT_IDENTITY,
                       .alpha = 1};
    SET_ADDED(*visual);
#ifdef API1
    /* Padding may hold anything, and version 2 has a field there. */
    size_t end = offsetof(Visual, is_prop) + sizeof visual->is_prop;
    memset((char *)visual + end, 1, sizeof *visual - end);
#elif !defined(SHORTER)
    visual->is_asleep = true;
#endif
}

static Game *create(const GameImport *import) {
    static const CvarDef gain = {"knock_gain", "", 1, 0, 1, NULL, false};
    const ConsoleImport *console = TABLE(import, console);
    EXPECT_ZERO(*import), EXPECT_ZERO(*console), EXPECT_ZERO(*TABLE(import, content));
    EXPECT_ZERO(*TABLE(import, names)), EXPECT_ZERO(*TABLE(import, sounds));
    Game *game = calloc(1, sizeof *game);
    if (!game || import->version != GAME_API_VERSION)
        abort();
    game->import = import;
    game->gain = console->cvar(console->context, &gain);
    console->add_command(console->context, &(CommandDef){"recite", "", "", 0, 0, recite}, game);
    console->add_command(console->context, &(CommandDef){"travel", "MAP", "", 1, 1, travel}, game);
#ifdef LONGER
    console->add_command(console->context, &(CommandDef){"innovate", "", "", 0, 0, innovate}, game);
#endif
    for (uint32_t i = 0; i < PAIR; i++) {
        game->surfaces[i] = (SurfaceInfo){.name = intern(game, i ? "cork" : "default"), .letter = 'C'};
        game->contacts[i] =
            (ContactInfo){.origin = v3(50, -1000, (float)i), .normal = v3(0, 0, 1), .slip = 9};
        SET_ADDED(game->surfaces[i]), SET_ADDED(game->contacts[i]);
        make_visual(&game->visuals[i], i + 1);
    }
    return game;
}

static void destroy(Game *game) {
    free(game);
}

static void stage_scripts(Game *game) {
    const SoundImport *sounds = TABLE(game->import, sounds);
    game->knock = sounds->resolve(sounds->context, &(SoundRequest){.name = "Button.Press"});
}

static void settle_scripts(Game *game, bool keep) {
    emit(game, EVENT_MESSAGE)->text = intern(game, keep ? "kept" : "dropped");
}

static void start_map(Game *game, const Map *map, uint64_t seed) {
    (void)seed;
    char text[256];
    if (game->map) {
        snprintf(text, sizeof text, "leaving %s", game->map->name);
        emit(game, EVENT_MESSAGE)->text = intern(game, text);
    }
    game->map = map;
    stage_scripts(game);
    summarise_map(map, text, sizeof text);
    emit(game, EVENT_MESSAGE)->text = intern(game, text);
}

static void end_map(Game *game) {
    game->loop_count = 0;
}

static void place_player(Game *game, Vec3 feet, Vec3 angles) {
    (void)game, (void)feet, (void)angles;
}

static void tick(Game *game, const UserCommand *command) {
    EXPECT_ZERO(*command);
    game->time += TICK_SECONDS;
    if (!(command->buttons & BUTTON_ATTACK) || game->loop_count)
        return;
    emit_knock(game, EVENT_STEP, 1)->foot = FOOT_RIGHT;
    for (uint32_t i = 0; i < PAIR; i++) {
        Event *event = emit_knock(game, EVENT_SCRAPE, 1.5F + (float)i);
        event->phase = PHASE_START;
        event->loop = i + 1;
        game->loops[game->loop_count++] = (LoopState){event->loop, event->voice};
    }
}

static Event *take_events(Game *game, size_t *count) {
    *count = game->event_count;
    game->event_count = 0;
    return game->events;
}

static void describe(Game *game, uint32_t wants, Snapshot *snapshot) {
    Vec3 eye = v3(0, -1000, 64);
    *snapshot = (Snapshot){.time = game->time,
                           .view = {.eye = eye, .previous_eye = eye, .health = 73},
                           .loops = game->loops,
                           .loop_count = game->loop_count,
                           .surfaces = game->surfaces,
                           .surface_count = PAIR,
                           .visuals = game->visuals,
                           .visual_count = wants & WANT_VISUALS ? PAIR : 0,
                           .light_styles = game->light_styles,
                           .contacts = game->contacts,
                           .contact_count = wants & WANT_CONTACTS ? PAIR : 0};
    SET_ADDED(*snapshot), SET_ADDED(snapshot->view);
}

#ifndef SHORTER
static const ClassInfo *entity_class(size_t index) {
    static const KeyInfo keys[] = {{.name = "depth", .type = KEY_NUMBER, .initial = "3", .help = "Fathoms"},
                                   {.name = "rope", .type = KEY_TARGET, .initial = "", .help = "Its rope"},
                                   {0}};
    static const ClassInfo well = {.name = "func_well", .help = "A well", .is_brush = true, .keys = {keys}};
    return index == 0 ? &well : NULL;
}
#endif

const GameExport *scuff_game_module(uint32_t engine_version) {
    static const GameExport table = {.version = GAME_API_VERSION,
                                     .create = create,
                                     .destroy = destroy,
                                     .start_map = start_map,
                                     .end_map = end_map,
                                     .place_player = place_player,
                                     .stage_scripts = stage_scripts,
                                     .settle_scripts = settle_scripts,
                                     .tick = tick,
                                     .take_events = take_events,
                                     .describe = describe,
#ifndef SHORTER
                                     .entity_class = entity_class,
#endif
                                     LAYOUT};
    return engine_version == GAME_API_VERSION ? &table : NULL;
}
