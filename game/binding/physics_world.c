#include "game/binding/physics_world.h"

static Trace trace(const void *context, uint32_t model, Vec3 start, Vec3 end, Vec3 half, uint32_t mask) {
    const Map *map = context;
    return map->trace(map, model, start, end, half, mask);
}

static Trace trace_character(const void *context, uint32_t model, Vec3 start, Vec3 end, bool ducked) {
    const Map *map = context;
    return map->trace_player(map, model, start, end, ducked);
}

static uint32_t contents(const void *context, uint32_t model, Vec3 point) {
    const Map *map = context;
    return map->contents(map, model, point);
}

static MapLiquid liquid(const void *context, uint32_t model, Vec3 point, uint32_t mask) {
    const Map *map = context;
    return map->liquid(map, model, point, mask);
}

static bool is_near(const void *context, uint32_t model, Bounds box, uint32_t mask) {
    const Map *map = context;
    return map->is_near(map, model, box, mask);
}

static size_t find_polygons(const void *context, uint32_t model, Bounds box, uint32_t *found,
                            size_t capacity) {
    const Map *map = context;
    return map->find_polygons(map, model, box, found, capacity);
}

PhysicsMap physics_map_of(const Map *map) {
    return (PhysicsMap){.models = map->models,
                        .model_count = map->model_count,
                        .polygons = map->polygons,
                        .vertices = map->vertices,
                        .solids = map->solids,
                        .planes = map->planes,
                        .context = map,
                        .trace = trace,
                        .trace_character = trace_character,
                        .contents = contents,
                        .liquid = liquid,
                        .is_near = is_near,
                        .find_polygons = find_polygons};
}

static PairValues pair_values(void *context, SurfaceId a, SurfaceId b) {
    const PairRule *rule = context;
    SCUFF_INIT(ScuffPair, pair);
    scuff_surfaces_pair(rule->table, a, b, rule->product_restitution ? SCUFF_PAIR_PRODUCT_RESTITUTION : 0,
                        &pair);
    return (PairValues){pair.friction, pair.restitution, pair.rolling_friction};
}

static SurfaceId on_texture(const void *letters, SurfaceId surface, uint32_t texture) {
    return surface_on_texture(letters, surface, texture);
}

PhysicsSurfaces physics_surfaces_of(Arena *arena, const SurfaceSet *set, PairRule *rule) {
    const SurfaceTable *table = set->table;
    PhysicsSurface *values = ARENA_NEW(arena, PhysicsSurface, surface_count(table));
    for (SurfaceId id = 0; id < surface_count(table); id++) {
        const Surface *surface = surface_at(table, id);
        values[id] = (PhysicsSurface){surface->density, surface->liquid_density, surface->thickness,
                                      surface->dampening};
    }
    return (PhysicsSurfaces){.values = values,
                             .count = surface_count(table),
                             .of_textures = set->texture_surfaces,
                             .texture_count = set->texture_count,
                             .water = surface_for_liquid(table, CONTENTS_WATER),
                             .slime = surface_for_liquid(table, CONTENTS_SLIME),
                             .lava = surface_for_liquid(table, CONTENTS_LAVA),
                             .context = rule,
                             .pair = pair_values,
                             .on_texture = set->face_letters.on_texture ? on_texture : NULL,
                             .texture_context = &set->face_letters};
}
