/* The functions by which a module asks what is where. */
#include "game/mods/call.h"
#include "game/mods/import.h"
#include "game/player/player.h"
#include "game/player/weight.h"
#include "game/props/prop.h"

static bool start_count(const ModCall *call, const char *function, size_t *count) {
    if (count)
        *count = 0;
    else
        mod_call_fault(call, function, "with NULL for the count");
    return count && !level_is_ending(call->level);
}

static const ModEntity *find(ModSelf *self, const char *name, size_t *count) {
    ModCall *call = mod_call_of(self);
    if (!start_count(call, "find", count) || !mod_call_has_text(call, "find", name))
        return NULL;
    Target target = target_resolve(call->level, str_of(name), true);
    EntityRefs refs = {0};
    target_collect(call->level, &target, call->entity, NULL, &refs);
    ModEntity *found = ARENA_NEW(&call->arena, ModEntity, refs.count);
    for (size_t i = 0; i < refs.count; i++)
        found[(*count)++] = mod_handle(call->level, entity_at(call->level, refs.items[i]));
    ARRAY_FREE(refs);
    return found;
}

/* A handle's low half is its generation. */
static int oldest_first(const void *a, const void *b) {
    uint32_t first = (uint32_t)(*(const ModEntity *)a), second = (uint32_t)(*(const ModEntity *)b);
    return (first > second) - (first < second);
}

static const ModEntity *find_within(ModSelf *self, Vec3 centre, float radius, size_t *count) {
    ModCall *call = mod_call_of(self);
    Level *level = call->level;
    if (!start_count(call, "find_within", count) || !mod_call_is_finite(call, "find_within", centre) ||
        !mod_call_is_finite(call, "find_within", v3_splat(radius)) || radius < 0)
        return NULL;
    centre = v3_held(centre, WORLD_LIMIT);
    BodyList bodies =
        physics_bodies_in(level->physics, bounds_around(centre, v3_splat(minf(radius, 2 * WORLD_LIMIT))));
    ModEntity *found = ARENA_NEW(&call->arena, ModEntity, bodies.count);
    for (size_t i = 0; i < bodies.count; i++) {
        const Entity *entity = entity_of_body(level, bodies.items[i]);
        Bounds bounds = entity_bounds(level, entity);
        if (entity != level->world && !entity->is_removed && entity->solidity != SOLID_LIQUID &&
            !body_is_same(bodies.items[i], entity_whole_body(call->entity)) &&
            v3_distance(v3_min(v3_max(centre, bounds.min), bounds.max), centre) <= radius)
            found[(*count)++] = mod_handle(level, entity);
    }
    qsort(found, *count, sizeof *found, oldest_first);
    return found;
}

static const char *surface_name(const Level *level, SurfaceId surface) {
    return level_name(level, level_surface_name(level, surface == NO_SURFACE ? DEFAULT_SURFACE : surface));
}

static const ModBody *body(ModSelf *self, ModEntity handle) {
    ModCall *call = mod_call_of(self);
    const Level *level = call->level;
    const Entity *entity = mod_entity(call, handle);
    if (!entity)
        return NULL;
    const Player *player = player_of(entity);
    ModBody told = {.rotation = entity->rotation,
                    .bounds = player ? player_bounds(player) : entity_bounds(level, entity),
                    .surface = surface_name(level, entity_main_surface(level, entity)),
                    .is_player = player};
    told.position = bounds_centre(told.bounds);
    if (entity->is_removed) {
        told.position = mod_position(level, entity);
        told.bounds = (Bounds){told.position, told.position};
    } else if (player) {
        told.rotation = quat_from_angles(player->angles);
        told.velocity = player->move.velocity;
        told.mass = player->noclip ? 0 : PLAYER_MASS;
    } else if (body_is_set(prop_body(entity))) {
        BodyState state = prop_body_state(level, entity);
        told.position = state.position;
        told.rotation = prop_pose(level, entity).rotation;
        told.velocity = state.motion.linear;
        told.angular_velocity = v3_scale(state.motion.angular, 1 / RADIANS_PER_DEGREE);
        told.bounds = state.bounds;
        told.mass = state.kind == BODY_DYNAMIC ? state.mass : 0;
        told.is_asleep = !state.awake;
    } else if (entity_has_moved(level, entity)) {
        told.velocity = v3_scale(v3_sub(entity->origin, entity->previous_origin), TICKS_PER_SECOND);
        told.angular_velocity = entity_spin(entity);
    }
    return mod_call_give(call, RECORD_MOD_BODY, &told, 1);
}

static const ModPart *parts(ModSelf *self, ModEntity handle, size_t *count) {
    ModCall *call = mod_call_of(self);
    const Level *level = call->level;
    Entity *entity = mod_entity(call, handle);
    if (!start_count(call, "parts", count) || !entity || !body_is_set(prop_body(entity)))
        return NULL;
    BodyState state = prop_body_state(level, entity);
    ARRAY(ModPart) list = {0};
    for (const Entity *member = prop_root(entity); member; member = prop_of(member)->next_child) {
        MassShares shares = prop_mass_shares(level, member);
        for (size_t i = 0; i < shares.count; i++) {
            const MassShare *share = &shares.items[i];
            Vec3 arm = quat_rotate(state.rotation, v3_sub(share->centre, state.centre));
            if (share->mass > 0)
                ARRAY_PUSH(list, (ModPart){surface_name(level, share->surface), share->mass,
                                           v3_add(state.position, arm)});
        }
    }
    *count = list.count;
    const ModPart *given = mod_call_give(call, RECORD_MOD_PART, list.items, list.count);
    ARRAY_FREE(list);
    return given;
}

static const ModHit *trace(ModSelf *self, Vec3 from, Vec3 to) {
    ModCall *call = mod_call_of(self);
    Level *level = call->level;
    if (!mod_call_is_finite(call, "trace", from) || !mod_call_is_finite(call, "trace", to) ||
        level_is_ending(level))
        return NULL;
    SweepResult sweep = physics_sweep(level->physics, v3_held(from, WORLD_LIMIT), v3_held(to, WORLD_LIMIT),
                                      v3(0, 0, 0), MASK_SOLID, entity_whole_body(call->entity));
    if (!body_is_set(sweep.hit.body))
        return NULL;
    ModHit hit = {mod_handle(level, entity_at(level, sweep.hit.part)), sweep.trace.end, sweep.trace.normal,
                  surface_name(level, sweep.hit.surface), 0};
    return mod_call_give(call, RECORD_MOD_HIT, &hit, 1);
}

/* Weighing may wake a prop, so it is not for `status`. */
static float load(ModSelf *self) {
    const ModCall *call = mod_call_of(self);
    Level *level = call->level;
    const Entity *entity = call->entity;
    if (!mod_call_may_act(call, "load") || entity->solidity != SOLID_WALL || !body_is_set(entity->body) ||
        level_gravity(level) == 0)
        return 0;
    float force = physics_weigh(level->physics, entity->body).force;
    return maxf((force + weight_on_model(level_player(level), entity)) / level_gravity(level), 0);
}

static double time_now(ModSelf *self) {
    return mod_call_of(self)->level->time;
}

static float gravity(ModSelf *self) {
    return level_gravity(mod_call_of(self)->level);
}

void mod_import_add_queries(ModImport *import) {
    import->find = find;
    import->find_within = find_within;
    import->body = body;
    import->parts = parts;
    import->trace = trace;
    import->load = load;
    import->time = time_now;
    import->gravity = gravity;
}
