#include "game/core/level.h"

#include "lib/core/heap.h"
#include "lib/core/report.h"

#define UNCAPPED_SPEED 1e6F /* units/s; it only keeps the numbers finite */

static void free_map(Level *level) {
    touches_end_map(level);
    ringing_clear(&level->ringing);
    entities_clear(level);
    physics_destroy(level->physics);
    scuff_contact_audio_destroy(level->contact_audio);
    mesh_table_free(&level->meshes);
    surface_set_free(level->surfaces);
    messages_clear(&level->messages);
    arena_free(&level->arena);
    level->shared.count = level->events.list.count = level->taps.count = 0;
}

void level_free(Level *level) {
    free_map(level);
    loops_free(&level->loops);
    ARRAY_FREE(level->events.list);
    ARRAY_FREE(level->shared);
    ARRAY_FREE(level->surface_names.infos);
    ARRAY_FREE(level->surface_names.skins);
}

RuleSettings level_rule_settings(const Level *level) {
    return (RuleSettings){level->cvars.rules_by_prefix->value != 0, level->cvars.guesses->value != 0};
}

SurfaceSet *level_load_surfaces(const Level *level) {
    return surface_set_load_with(level->import->content, level->map, level->import->sounds,
                                 level_rule_settings(level));
}

static void use_surfaces(Level *level, SurfaceSet *surfaces) {
    SurfaceNames *names = &level->surface_names;
    level->surfaces = surfaces;
    level->pair_rule = ARENA_NEW(&surfaces->arena, PairRule, 1);
    level->pair_rule->table = surfaces->table;
    names->infos.count = names->skins.count = 0;
    names->serial++;
    for (SurfaceId id = 0; id < surface_count(surfaces->table); id++) {
        const Surface *surface = level_surface(level, id);
        ARRAY_PUSH(names->infos, (SurfaceInfo){level_intern(level, surface->name), surface->letter});
        ARRAY_PUSH(names->skins, level_intern(level, surface->skin));
    }
}

static bool is_set_by_user(const Level *level, const Cvar *cvar) {
    const ConsoleImport *console = level->import->console;
    return console->is_set ? console->is_set(console->context, cvar) : cvar->value != cvar->def.initial;
}

float level_gravity(const Level *level) {
    return is_set_by_user(level, level->cvars.gravity) ? level->cvars.gravity->value : level->map_gravity;
}

float level_player_speed_cap(const Level *level) {
    const Cvar *cap = level->cvars.max_velocity;
    return level->map->family != MAP_QUAKE3 || is_set_by_user(level, cap) ? cap->value : UNCAPPED_SPEED;
}

/* Quake 3 reads the key, and so does Quoth in Quake maps, where 0 is not set. GoldSrc does not. */
static float read_map_gravity(const Level *level) {
    const CvarDef *usual = &level->cvars.gravity->def;
    const EntityKey *key = level->map_entities.count && level->map->family != MAP_GOLDSRC
                               ? entity_keys_find(&level->map_entities.entities[0], "gravity")
                               : NULL;
    float gravity = usual->initial;
    if (key && *key->value && !str_to_float(str_trim(str_of(key->value)), &gravity)) {
        report_warning(level->diagnostics, "bad-number", key->place,
                       "gravity needs a number, not '%s', so it is %g", key->value, usual->initial);
        return usual->initial;
    }
    return gravity == 0 && level->map->family == MAP_QUAKE ? usual->initial
                                                           : clampf(gravity, usual->min, usual->max);
}

static PhysicsSettings physics_settings(const Level *level) {
    const GameCvars *cvars = &level->cvars;
    return (PhysicsSettings){
        .gravity = level_gravity(level),
        .max_speed = cvars->max_velocity->value,
        .may_sleep = cvars->may_sleep->value != 0,
        .may_use_avx2 = cvars->avx2->value != 0,
        .validates = cvars->validates->value != 0,
        .tasks = {level->import->threads, cvars->threads->value >= 2 ? level->import->run_tasks : NULL}};
}

static ScuffContactSettings contact_audio_settings(const Level *level) {
    return (ScuffContactSettings){.size = sizeof(ScuffContactSettings),
                                  .steps_per_second = TICKS_PER_SECOND,
                                  .surfaces = level->surfaces->table,
                                  .ignores_size = level->cvars.size_pitch->value == 0};
}

void level_apply_cvars(Level *level) {
    PhysicsSettings physics = physics_settings(level);
    ScuffContactSettings audio = contact_audio_settings(level);
    level->pair_rule->product_restitution = level->cvars.restitution_rule->value != 0;
    physics_configure(level->physics, &physics);
    require_ok(scuff_contact_audio_configure(level->contact_audio, &audio));
}

void level_start(Level *level, const Map *map, uint64_t seed) {
    static const EntityClass world_class = {.info.name = "world"};
    free_map(level);
    level->maps_started++;
    level->map = map;
    level->random.state = seed;
    level->tick = 0;
    level->time = 0;
    level->chosen_room = (Acoustics){0};
    for (int i = 0; i < LIGHT_STYLE_COUNT; i++)
        level->light_styles[i] = 1;
    use_surfaces(level, level_load_surfaces(level));
    level->map_entities =
        entity_text_parse(&level->arena, map->entity_text, map->entity_file, SIZE_MAX, level->diagnostics);
    level->map_gravity = read_map_gravity(level);

    Arena scratch = {0};
    level->physics = physics_create(
        &(PhysicsDef){physics_map_of(map), physics_surfaces_of(&scratch, level->surfaces, level->pair_rule),
                      physics_settings(level), seed});
    arena_free(&scratch);
    ScuffContactSettings audio = contact_audio_settings(level);
    require_ok(scuff_contact_audio_create(&(ScuffEnvironment){.size = sizeof(ScuffEnvironment)}, &audio,
                                          &level->contact_audio));
    level_apply_cvars(level);

    level->world = entity_spawn(level, &world_class, &(EntityKeys){0});
    physics_set_world_owner(level->physics, level->world->ref);
}

void level_replace_surfaces(Level *level, SurfaceSet *surfaces, const SurfaceId *new_ids) {
    SurfaceSet *old = level->surfaces;
    use_surfaces(level, surfaces);
    Arena scratch = {0};
    PhysicsSurfaces values = physics_surfaces_of(&scratch, surfaces, level->pair_rule);
    physics_replace_surfaces(level->physics, &values, new_ids);
    arena_free(&scratch);
    contact_audio_renumber(level->contact_audio, new_ids);
    level_apply_cvars(level);
    surface_set_free(old);
}
