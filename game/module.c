/* The game module's entry point: a map's life, a tick's order, and reloading the scripts. */
#include "engine/api/layout.h"
#include "game/binding/entity_surface.h"
#include "game/brush.h"
#include "game/classes.h"
#include "game/commands.h"
#include "game/debris.h"
#include "game/describe.h"
#include "game/feedback.h"
#include "game/level.h"
#include "game/map_classes.h"
#include "game/state.h"

static Settings register_settings(const ConsoleImport *console) {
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
        {"phys_sleep", "Whether props at rest fall asleep", 1, 0, 1, NULL, false}};
    const Cvar *cvars[COUNT_OF(defs)];
    for (size_t i = 0; i < COUNT_OF(defs); i++)
        cvars[i] = console->cvar(console->context, &defs[i]);
    return (Settings){cvars[0], cvars[1], cvars[2], cvars[3], cvars[4], cvars[5], cvars[6]};
}

static Game *create(const GameImport *import) {
    Game *game = NEW(Game);
    game->import = import;
    game->diagnostics = import->content->diagnostics;
    game->settings = register_settings(import->console);
    commands_register(game);
    return game;
}

static void end_map(Game *game) {
    loops_stop_all(game);
}

static void free_map(Game *game) {
    entities_clear(game);
    physics_destroy(game->physics);
    surface_set_free(game->surfaces);
    targets_clear(&game->targets);
    arena_free(&game->map_arena);
    game->debris.count = game->watched.count = game->emitter.events.count = 0;
}

static void destroy(Game *game) {
    free_map(game);
    emitter_free(&game->emitter);
    ARRAY_FREE(game->surface_names.infos);
    ARRAY_FREE(game->surface_names.skins);
    ARRAY_FREE(game->debris);
    ARRAY_FREE(game->watched);
    ARRAY_FREE(game->visuals);
    ARRAY_FREE(game->contacts);
    ARRAY_FREE(game->inspection);
    free(game);
}

static SurfaceSet *load_surfaces(const Game *game) {
    return surface_set_load(game->import->content, game->map, game->import->sounds,
                            game->settings.rules_by_prefix->value != 0);
}

static void use_surfaces(Game *game, SurfaceSet *surfaces) {
    SurfaceNames *names = &game->surface_names;
    game->surfaces = surfaces;
    game->room.is_measured = false;
    names->infos.count = names->skins.count = 0;
    names->serial++;
    for (SurfaceId id = 0; id < surface_count(surfaces->table); id++) {
        const Surface *surface = game_surface(game, id);
        ARRAY_PUSH(names->infos, (SurfaceInfo){game_intern(game, surface->name), surface->letter});
        ARRAY_PUSH(names->skins, game_intern(game, surface->skin));
    }
}

static void start_map(Game *game, const Map *map, uint64_t seed) {
    free_map(game);
    game->map = map;
    game->random.state = seed;
    game->tick = 0;
    game->time = 0;
    for (int i = 0; i < LIGHT_STYLE_COUNT; i++)
        game->light_styles[i] = 1;
    use_surfaces(game, load_surfaces(game));
    PhysicsSettings settings = game_physics_settings(game);
    game->physics = physics_create(map, &settings, seed);
    game->map_entities =
        entity_text_parse(&game->map_arena, map->entity_text, map->entity_file, SIZE_MAX, game->diagnostics);
    level_populate(game);
    acoustics_tick(game);
}

static void place_player(Game *game, Vec3 feet, Vec3 angles) {
    player_look(game, angles);
    player_teleport(game, feet, v3(0, 0, 0));
}

/* Taking away a surface that an entity names is an error too, to be found before anything changes. */
static void stage_scripts(Game *game) {
    game->staged_surfaces = load_surfaces(game);
    for (const Entity *entity = NULL; (entity = entity_next(game, entity));)
        if (entity->source || (entity->surface != NO_SURFACE && entity->type != &debris_class))
            entity_surface(game->staged_surfaces->table, &entity->keys, entity->type->material,
                           game->diagnostics, NULL);
}

/* Every surface ID that anything holds is of the old table, so all of them are worked out again. */
static void adopt_surfaces(Game *game, SurfaceSet *surfaces) {
    feedback_stop_rubs(game);
    Entities dormant = {0};
    for (Entity *entity = NULL; (entity = entity_next(game, entity));) {
        if (entity->type == &debris_class)
            entity_remove(game, entity);
        else if (prop_is_dormant(entity))
            ARRAY_PUSH(dormant, entity);
    }
    surface_set_free(game->surfaces);
    use_surfaces(game, surfaces);
    game_apply_settings(game);
    for (Entity *entity = NULL; (entity = entity_next(game, entity));) {
        entity_find_surface(game, entity);
        if (entity_is_prop(entity) && entity->surface == NO_SURFACE && entity->model == NO_MODEL)
            entity->surface = DEFAULT_SURFACE;
    }
    for (Entity *entity = NULL; (entity = entity_next(game, entity));) {
        if (entity->solidity != SOLID_NOT)
            entity_set_belt(game, entity, entity->belt);
        if (entity->type->changed && entity != game->player.entity)
            entity->type->changed(game, entity, NULL);
    }
    player_survey(game);
    for (size_t i = 0; i < dormant.count; i++)
        prop_finish(game, dormant.items[i]);
    ARRAY_FREE(dormant);
}

static void settle_scripts(Game *game, bool keep) {
    if (keep)
        adopt_surfaces(game, game->staged_surfaces);
    else
        surface_set_free(game->staged_surfaces);
    game->staged_surfaces = NULL;
}

static void tick(Game *game, const UserCommand *command) {
    game->time = (double)++game->tick / TICKS_PER_SECOND;
    game->player.previous_eye = game->player.eye;
    game->respawn_looks = 0;
    game_apply_settings(game);
    targets_tick(game);
    entities_think(game);
    lights_tick(game);
    player_tick(game, command);
    feedback_tick(game, physics_step(game->physics));
    player_follow_props(game);
    acoustics_tick(game);
    loops_tick(game);
    commands_report_watched(game);
    entities_collect(game);
}

static Event *take_events(Game *game, size_t *count) {
    return emit_take(&game->emitter, count);
}

static const ClassInfo *entity_class(size_t index) {
    return class_at(index) ? &class_at(index)->info : NULL;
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
                                       .entity_class = entity_class};
    return engine_version == GAME_API_VERSION ? &exports : NULL;
}
