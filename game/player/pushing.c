#include "game/player/pushing.h"

#include "game/props/pushable.h"

#define PUSH_POWER 3.5e6F /* kg units^2/s^3, about 2.3 kW: heavier things go slower */
#define REACH 64.0F       /* units from the player's middle, as in GoldSrc */
#define KEPT_REACH 96.0F  /* units beyond which a hold is lost */
#define LEAST_FACING 0.7F /* cosine between the player's yaw and the way to it */

static Vec3 level_part(Vec3 v) {
    return v3(v.x, v.y, 0);
}

/* There is nothing to push against in the air, or on top of the thing itself. */
static bool can_move(const Player *player, const Entity *entity) {
    if (pushable_top_speed(entity) == 0 || !body_is_set(entity->body) || player->noclip ||
        body_is_same(prop_body(player_ground(player)), entity->body))
        return false;
    return physics_body_summary(player->level->physics, entity->body).kind == BODY_DYNAMIC;
}

static bool has_footing(const Player *player) {
    return player->move.on_ground || player->water != WATER_NONE;
}

/* It takes the player's velocity, whatever it weighs. */
static Vec3 take_along(Player *player, const Entity *entity, Vec3 velocity) {
    const Entity *ground = player_ground(player);
    Vec3 level = v3_limit(level_part(velocity), pushable_top_speed(entity));
    if (ground && entity_has_moved(player->level, ground))
        level =
            v3_along(level, level_part(v3_sub(ground->origin, ground->previous_origin)), TICKS_PER_SECOND);
    physics_haul(player->level->physics, entity->body, level);
    return level;
}

/* The push is level and through the centre of mass, so that a crate slides rather than topples. */
static void push_by_force(Physics *physics, BodyId id, const BodyState *body, Vec3 direction, Vec3 velocity) {
    float own_speed = v3_dot(body->motion.linear, direction),
          closing = v3_dot(velocity, direction) - own_speed;
    float force = minf(HAND_FORCE, PUSH_POWER / maxf(own_speed, 1));
    if (closing > 0)
        physics_push(physics, id, v3_scale(direction, minf(closing * body->mass, force * TICK_SECONDS)),
                     body->position);
}

Vec3 pushing_bump(Player *player, const SweepResult *sweep, Vec3 velocity) {
    Physics *physics = player->level->physics;
    BodyState body = physics_body_state(physics, sweep->hit.body);
    if (body.kind != BODY_DYNAMIC || sweep->trace.normal.z >= STEEPEST_FLOOR)
        return v3(0, 0, 0);
    const Entity *entity = entity_at(player->level, body.owner);
    Vec3 direction = v3_unit(level_part(v3_neg(sweep->trace.normal)));
    if (pushable_top_speed(entity) == 0) {
        if (!owner_is_same(body.owner, player->ground))
            push_by_force(physics, sweep->hit.body, &body, direction, velocity);
    } else if (can_move(player, entity) && has_footing(player) && v3_dot(velocity, direction) > 0) {
        player->hands.pushed = entity->ref;
        player->hands.pushed_tick = player->level->tick;
        return take_along(player, entity, velocity);
    }
    return physics_body_state(physics, sweep->hit.body).motion.linear;
}

/* From the player's middle to the nearest point of its bounds. */
static Vec3 way_to(const Player *player, const Entity *entity) {
    Bounds bounds = entity_bounds(player->level, entity);
    Vec3 middle = bounds_centre(player_bounds(player));
    return v3_sub(v3_min(v3_max(middle, bounds.min), bounds.max), middle);
}

/* Only the yaw counts, so that a low crate can be pulled without looking down at it. */
Entity *pushing_find_handle(Player *player) {
    Level *level = player->level;
    Vec3 middle = bounds_centre(player_bounds(player)), ahead = angles_axes(v3(0, player->angles.y, 0)).x;
    BodyList near = physics_bodies_in(level->physics, bounds_around(middle, v3_splat(REACH)));
    Entity *best = NULL;
    float best_facing = LEAST_FACING;
    for (size_t i = 0; i < near.count; i++) {
        Entity *entity = entity_of_body(level, near.items[i]);
        if (!can_move(player, entity))
            continue;
        Vec3 way = way_to(player, entity);
        float facing = v3_dot(v3_unit_or(level_part(way), ahead), ahead);
        if (facing > best_facing && v3_length(way) <= REACH) {
            best = entity;
            best_facing = facing;
        }
    }
    if (!best)
        return NULL;
    Vec3 way = way_to(player, best), short_of_it = v3_add(middle, v3_limit(way, maxf(v3_length(way) - 1, 0)));
    return physics_sweep_models(level->physics, middle, short_of_it).trace.fraction == 1 ? best : NULL;
}

void pushing_tick(Player *player, bool holds) {
    const Entity *held = entity_get(player->level, player->hands.pulled);
    if (!holds || !can_move(player, held) || v3_length(way_to(player, held)) > KEPT_REACH)
        held = holds ? pushing_find_handle(player) : NULL;
    player->hands.pulled = entity_ref(held);
    if (held && has_footing(player) && v3_length_squared(level_part(player->move.velocity)) > 0)
        take_along(player, held, player->move.velocity);
}

float pushing_top_speed(const Player *player) {
    const Hands *hands = &player->hands;
    bool pushes = hands->pushed_tick + 1 == player->level->tick;
    float speed = pushable_top_speed(entity_get(player->level, pushes ? hands->pushed : hands->pulled));
    return speed > 0 ? speed : INFINITY;
}
