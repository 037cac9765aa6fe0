/* The game module's entry point: its classes, a map's life, and a tick's order. */
#include "engine/api/layout.h"
#include "game/commands.h"
#include "game/core/cues.h"
#include "game/describe.h"
#include "game/entities/classes.h"
#include "game/entities/exits.h"
#include "game/entities/lights.h"
#include "game/entities/locks.h"
#include "game/entities/populate.h"
#include "game/entities/unread_keys.h"
#include "game/entities/volume.h"
#include "game/game.h"
#include "game/mods/class_set.h"
#include "game/mods/dispatch.h"
#include "game/paint.h"
#include "game/player/player.h"
#include "game/props/impacts.h"
#include "game/props/joint_classes.h"
#include "game/props/prop.h"
#include "game/props/prop_classes.h"
#include "game/reload.h"
#include "game/resume.h"
#include "lib/core/report.h"

/* Every class that a map or the console can name. */
static const EntityClass *const class_lists[] = {level_classes,        prop_classes,
                                                 breakable_classes,    joint_classes,
                                                 fixture_classes,      door_classes,
                                                 button_classes,       wheel_classes,
                                                 exit_classes,         spinner_classes,
                                                 plat_classes,         train_classes,
                                                 trigger_classes,      transport_classes,
                                                 relay_classes,        ambient_classes,
                                                 speaker_classes,      room_classes,
                                                 light_classes,        track_classes,
                                                 track_train_classes,  pendulum_classes,
                                                 turning_lift_classes, plate_classes,
                                                 microphone_classes,   overlay_classes,
                                                 explosion_classes,    logic_classes,
                                                 counter_classes,      template_classes,
                                                 multisource_classes,  filter_classes,
                                                 static_model_classes, NULL};

static GameCvars register_cvars(const ConsoleImport *console) {
    static const CvarDef defs[] = {
        {"sv_gravity", "Units a second squared", 800, -10000, 10000, NULL, false},
        {"sv_maxspeed", "The player's running speed, in units a second", 320, 0, 10000, NULL, false},
        {"sv_maxvelocity", "The speed that nothing exceeds, in units a second", 3500, 1, 20000, NULL, false},
        {"sv_materials_prefix",
         "Whether a texture rule covers the names that start with it; read at a reload", 1, 0, 1, NULL,
         false},
        {"phys_restitution", "How two elasticities combine: the larger, or as in Source their product", 0, 0,
         1, "max product", false},
        {"snd_sizepitch", "Whether bigger bodies sound lower", 1, 0, 1, NULL, false},
        {"phys_sleep", "Whether props at rest fall asleep", 1, 0, 1, NULL, false},
        {"phys_validate",
         "Whether the physics checks itself after each tick, and ends the game at a fault; it is slow", 0, 0,
         1, NULL, false},
        {"phys_threads", "Threads that look for contacts; the results are the same with either", 2, 1, 2,
         NULL, false},
        {"phys_avx2", "Whether the physics uses AVX2 where it can; the results are the same without", 1, 0, 1,
         NULL, false},
        {"sv_materials_guess",
         "Whether the bundled name patterns cover what a game's own materials.txt leaves out", 0, 0, 1, NULL,
         true}};
    const Cvar *cvars[COUNT_OF(defs)];
    for (size_t i = 0; i < COUNT_OF(defs); i++)
        cvars[i] = console->cvar(console->context, &defs[i]);
    return (GameCvars){cvars[0], cvars[1], cvars[2], cvars[3], cvars[4], cvars[5],
                       cvars[6], cvars[7], cvars[8], cvars[9], cvars[10]};
}

static Game *create(const GameImport *import) {
    Game *game = NEW(Game);
    game->level = (Level){.import = import,
                          .diagnostics = import->content->diagnostics,
                          .cvars = register_cvars(import->console),
                          .classes = class_lists};
    commands_register(game);
    paint_register(game);
    return game;
}

static Game *create_with_set(const ClassSet *set, const GameImport *import) {
    Game *game = create(import);
    game->level.classes = set->lists;
    return game;
}

static void destroy(Game *game) {
    level_free(&game->level);
    ARRAY_FREE(game->watched);
    ARRAY_FREE(game->visuals);
    ARRAY_FREE(game->contacts);
    ARRAY_FREE(game->inspection);
    ARRAY_FREE(game->palette.choices);
    link_graph_free(&game->graph);
    free(game);
}

static void start_map(Game *game, const Map *map, uint64_t seed) {
    Level *level = &game->level;
    const Player *before = player_of(level->player);
    bool noclip = before && before->noclip;
    game->was_ducked = before && before->move.ducked;
    game->watched.count = 0;
    game->room.is_measured = false;
    game->palette.choices.count = game->floors_passed = 0;
    game->read_with_guesses = level_rule_settings(level).guesses;
    level_start(level, map, seed);
    player_spawn(level, noclip);
    level_populate(level);
    report_unread_keys(level);
    exits_arrive(level);
    acoustics_tick(level, &game->room);
}

static void end_map(Game *game) {
    loops_stop_all(&game->level);
}

static void place_player(Game *game, Vec3 feet, Vec3 angles) {
    resume_player(&game->level, feet, angles, game->was_ducked);
}

static bool wants_reload(const Game *game) {
    return game->read_with_guesses != level_rule_settings(&game->level).guesses;
}

static void stage_scripts(Game *game) {
    game->read_with_guesses = level_rule_settings(&game->level).guesses;
    game->staged_surfaces = reload_stage(&game->level);
}

static void settle_scripts(Game *game, bool keep) {
    if (keep)
        reload_adopt(&game->level, game->staged_surfaces);
    else
        surface_set_free(game->staged_surfaces);
    game->staged_surfaces = NULL;
}

/* The sounds come before the damage, so that a prop is heard to hit before it breaks. */
static ContactReports step_physics(Level *level) {
    StepReport report = physics_step(level->physics);
    if (report.is_overloaded)
        report_warning(
            level->diagnostics, "limit", place_in(level->map->entity_file),
            "props pass through each other: they are past the limit of %d contacts or %d neighbours",
            CONTACT_LIMIT, PAIR_LIMIT);
    level->taps.count = 0;
    ContactReports all = report.contacts.all;
    cues_emit(level, scuff_contact_audio_step(level->contact_audio, all.items, all.count, sizeof *all.items,
                                              level->time));
    for (size_t i = 0; i < report.lost_count; i++) {
        Entity *lost = entity_at(level, report.lost[i]);
        output_fire(level, lost, &prop_outputs[ON_OUT_OF_WORLD], lost);
        entity_remove(level, lost);
    }
    mods_feel_impacts(level, report.contacts.impacts);
    impacts_apply(level, report.contacts.impacts);
    return report.contacts.impacts;
}

static void tick(Game *game, const UserCommand *command) {
    Level *level = &game->level;
    Player *player = level_player(level);
    level->time = (double)++level->tick / TICKS_PER_SECOND;
    player->previous_eye = player->eye;
    level_apply_cvars(level);
    messages_begin_tick(&level->messages);
    multisources_refresh(level);
    messages_deliver(level);
    entities_think(level);
    mods_think(level);
    lights_tick(level);
    player_tick(player, command);
    level->ears.facing = player_view_direction(player);
    volumes_begin_step(level);
    player_follow_props(player, step_physics(level));
    volumes_tick(level);
    messages_deliver(level);
    acoustics_tick(level, &game->room);
    loops_tick(level);
    ringing_tick(level, player->hands.carried, level_gravity(level));
    watch_tick(level, &game->watched);
    entities_collect(level);
}

static Event *take_events(Game *game, size_t *count) {
    return events_take(&game->level.events, count);
}

static const ClassInfo *describe_class(const EntityClass *type) {
    return type ? &type->info : NULL;
}

static bool describe_input(const EntityClass *type, size_t index, PortInfo *port) {
    const InputDef *input = type ? class_input_at(type, index) : NULL;
    if (input)
        *port = (PortInfo){input->name, input->parameter, input->help};
    return input;
}

static bool describe_output(const EntityClass *type, size_t index, PortInfo *port) {
    const OutputDef *output = type ? class_output_at(type, index) : NULL;
    if (output)
        *port = (PortInfo){output->name, output->value, output->help};
    return output;
}

static const ClassInfo *entity_class(size_t index) {
    return describe_class(class_at(class_lists, index));
}

static bool class_input(size_t class_index, size_t index, PortInfo *port) {
    return describe_input(class_at(class_lists, class_index), index, port);
}

static bool class_output(size_t class_index, size_t index, PortInfo *port) {
    return describe_output(class_at(class_lists, class_index), index, port);
}

static ClassSet *open_set(const HandedClass *classes, size_t count, DiagnosticSink diagnostics) {
    return class_set_open(class_lists, classes, count, diagnostics);
}

static const ClassInfo *class_of_set(const ClassSet *set, size_t index) {
    return describe_class(class_set_at(set, index));
}

static bool input_of_set(const ClassSet *set, size_t class_index, size_t index, PortInfo *port) {
    return describe_input(class_set_at(set, class_index), index, port);
}

static bool output_of_set(const ClassSet *set, size_t class_index, size_t index, PortInfo *port) {
    return describe_output(class_set_at(set, class_index), index, port);
}

const ClassHost *scuff_class_host(void) {
    static const ClassHost host = {open_set,     class_set_close, create_with_set,
                                   class_of_set, input_of_set,    output_of_set};
    return &host;
}

const GameExport *scuff_game_module(uint32_t engine_version) {
    static const GameExport exports = {.version = GAME_API_VERSION,
                                       .layout = &api_layout,
                                       .create = create,
                                       .destroy = destroy,
                                       .start_map = start_map,
                                       .end_map = end_map,
                                       .place_player = place_player,
                                       .stage_scripts = stage_scripts,
                                       .settle_scripts = settle_scripts,
                                       .tick = tick,
                                       .take_events = take_events,
                                       .describe = describe_game,
                                       .entity_class = entity_class,
                                       .class_input = class_input,
                                       .class_output = class_output,
                                       .wants_reload = wants_reload};
    return engine_version == GAME_API_VERSION ? &exports : NULL;
}
