#include "game/player/lowering.h"

#include "game/player/clearance.h"
#include "game/player/weight.h"
#include "game/props/prop.h"

#define REACH_BELOW_FEET 40.0F /* units */
#define LOWERING_SPEED 190.0F  /* units/s: too slow to rattle or to break anything */
#define DIPPING_SPEED 20.0F    /* units/s, into a liquid */
#define SLOWEST_ASIDE 20.0F    /* units/s */
#define ANKLE_HEIGHT 6.0F      /* units */
#define LOOK_DOWN 8.0F         /* units */
#define LANDED_GAP 0.1F        /* units */
#define ELBOW_ROOM 1.0F        /* units between it and the player's box */
#define SETTLED_SPEED 0.5F     /* units/s of its outline */
#define KNOCKED_SPEED 100.0F   /* units/s that it gains in a tick only if something else moves it */
enum { SETTLED_TICKS = 10, MOST_TICKS = 3 * TICKS_PER_SECOND };

static bool is_liquid_below(Level *level, const BodyState *body, float reach) {
    Liquid liquid;
    Vec3 below = v3(body->position.x, body->position.y, body->bounds.min.z - reach);
    return physics_liquid_at(level->physics, below, &liquid);
}

bool lowering_begin(Player *player, const Entity *prop) {
    Level *level = player->level;
    BodyState body = physics_body_state(level->physics, prop->body);
    if (body.kind != BODY_DYNAMIC || body.has_joints || body.submerged > 0 || level_gravity(level) <= 0 ||
        !(player->move.on_ground || player->noclip || player->move.climbed || player->water != WATER_NONE))
        return false;
    float reach = clampf(body.bounds.min.z - player->move.feet.z, 0, 128) + REACH_BELOW_FEET;
    Obstacle below = {0};
    if (!clearance_find_below(level, prop->body, reach, &below) && !is_liquid_below(level, &body, reach))
        return false;
    player->hands.lowering = (Lowering){.prop = prop->ref,
                                        .ground_velocity = below.velocity,
                                        .lowest = body.bounds.min.z - reach,
                                        .last_velocity = body.motion.linear};
    return true;
}

/* The level move that takes it out of the player's box, by the nearest side. */
static Vec3 way_off_the_feet(const Player *player, const BodyState *body) {
    Bounds room = bounds_grown(player_bounds(player), ELBOW_ROOM);
    Vec3 up = v3_sub(room.max, body->bounds.min), down = v3_sub(room.min, body->bounds.max);
    if (player->noclip || minf(up.x, up.y) <= 0 || maxf(down.x, down.y) >= 0)
        return v3(0, 0, 0);
    float x = up.x < -down.x ? up.x : down.x, y = up.y < -down.y ? up.y : down.y;
    return fabsf(x) < fabsf(y) ? v3(x, 0, 0) : v3(0, y, 0);
}

/* It is kept off the feet of a player who stands still; one who walks on would sweep it along. False if there
 * is no need, or no room. */
static bool step_aside(const Player *player, const Entity *prop, const BodyState *body, Motion down,
                       Motion *motion) {
    Vec3 way = way_off_the_feet(player, body);
    if (v3_length(way) < ELBOW_ROOM / 2 || v3_length(player->move.velocity) > SLOWEST_ASIDE)
        return false;
    Motion wanted = {.linear =
                         v3_add(down.linear, v3_limit(v3_scale(way, TICKS_PER_SECOND), LOWERING_SPEED))};
    *motion = clearance_steer(player->level, prop->body, wanted, &(HandSwing){.is_gentle = true}).motion;
    return v3_dot(v3_sub(motion->linear, down.linear), v3_unit(way)) > SLOWEST_ASIDE;
}

/* Returns false once the hands have nothing more to do. */
static bool descend(Player *player, Entity *prop, const BodyState *body) {
    Level *level = player->level;
    Lowering *lowering = &player->hands.lowering;
    Obstacle below;
    bool is_near = clearance_find_below(level, prop->body, LOOK_DOWN, &below);
    if (is_near)
        lowering->ground_velocity = below.velocity;
    float speed =
        is_liquid_below(level, body, 2 * LOWERING_SPEED * TICK_SECONDS) ? DIPPING_SPEED : LOWERING_SPEED;
    Motion down = {.linear = v3_sub(lowering->ground_velocity, v3(0, 0, speed))}, motion;
    if (step_aside(player, prop, body, down, &motion)) {
        weight_move_load(player, prop, motion);
    } else if (is_near && below.gap < LANDED_GAP) {
        lowering->has_landed = true;
        physics_set_motion(level->physics, prop->body, (Motion){.linear = lowering->ground_velocity});
    } else {
        weight_move_load(player, prop, clearance_land(level, prop->body, down).motion);
    }
    lowering->lowest += lowering->ground_velocity.z * TICK_SECONDS;
    return body->submerged == 0 && body->bounds.min.z > lowering->lowest - LOOK_DOWN;
}

/* It finds its own way to lie, and the hands only break its fall. */
static bool settle(Player *player, const Entity *prop, const BodyState *body) {
    Level *level = player->level;
    Lowering *lowering = &player->hands.lowering;
    float speed = v3_distance(body->motion.linear, lowering->ground_velocity) +
                  v3_length(body->motion.angular) * body->radius;
    lowering->ticks_still = speed < SETTLED_SPEED ? lowering->ticks_still + 1 : 0;
    Obstacle below;
    if (lowering->ticks_still >= SETTLED_TICKS || !clearance_find_below(level, prop->body, LOOK_DOWN, &below))
        return false;
    lowering->ground_velocity = below.velocity;
    physics_set_motion(level->physics, prop->body,
                       clearance_ease(level, prop->body, body->motion, lowering->ground_velocity));
    return true;
}

static bool goes_on(Player *player, Entity *prop) {
    Physics *physics = player->level->physics;
    Lowering *lowering = &player->hands.lowering;
    if (!prop || !body_is_set(prop->body) || ++lowering->ticks > MOST_TICKS)
        return false;
    BodyState body = physics_body_state(physics, prop->body);
    bool is_disturbed =
        lowering->has_landed && v3_distance(body.motion.linear, lowering->last_velocity) > KNOCKED_SPEED;
    if (body.kind != BODY_DYNAMIC || body.has_joints || is_disturbed ||
        body_is_same(prop_body(player_ground(player)), prop->body))
        return false;
    bool is_busy = lowering->has_landed ? settle(player, prop, &body) : descend(player, prop, &body);
    lowering->last_velocity = physics_body_state(physics, prop->body).motion.linear;
    return is_busy;
}

/* A plank under the feet is not in the way: the player steps up on to it. */
static bool is_in_the_way(const Player *player, const Entity *prop) {
    Physics *physics = player->level->physics;
    if (!prop || !body_is_set(prop->body) ||
        !bounds_overlap(physics_body_state(physics, prop->body).bounds, player_bounds(player)))
        return false;
    Vec3 way_out = physics_way_out_of_parts(physics, player_bounds(player), NO_BODY);
    float depth = v3_length(way_out);
    return depth > 0 && (depth > ANKLE_HEIGHT || way_out.z < STEEPEST_FLOOR * depth);
}

void lowering_tick(Player *player) {
    Hands *hands = &player->hands;
    if (!goes_on(player, entity_get(player->level, hands->lowering.prop)))
        hands->lowering = (Lowering){0};
    bool descends = owner_is_same(hands->lowering.prop, hands->released) && !hands->lowering.has_landed;
    if (!descends && !is_in_the_way(player, entity_get(player->level, hands->released)))
        hands->released = (EntityRef){0};
}
