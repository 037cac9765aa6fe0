/* A held prop is steered by its velocity, so it still meets walls and other props as any prop does. */
#include "game/player/carrying.h"

#include "game/player/clearance.h"
#include "game/player/lowering.h"
#include "game/player/weight.h"
#include "game/props/prop.h"
#include "lib/core/eye_lag.h"

#define ARM 2.2F                     /* times the player's half width, from the eye to the prop's outline */
#define DROOP 0.4F                   /* times its radius, by which it is held below the line of sight */
#define CATCH_UP_RATE 15.0F          /* 1/s at which it makes up for being out of place */
#define FASTEST_CATCH_UP 400.0F      /* units/s */
#define FASTEST_SWING 900.0F         /* units/s */
#define FASTEST_SPIN 20.0F           /* radians/s */
#define SWING_MEMORY 0.85F           /* the share of a swing that still counts a tick later */
#define JOINTED_ACCELERATION 9000.0F /* units/s^2 */
#define FIRMNESS_STEP 0.25F          /* a tick */
#define SQUEEZE_SLACK 4.0F           /* units that a wall may push it back before it is held lower */
#define SIGHT_ROOM 8.0F              /* units between the eye's height and its top, once it is */
#define SNAG_DISTANCE 40.0F          /* units out of place */
#define LOST_DISTANCE 256.0F
#define TELEPORT_DISTANCE 64.0F /* units that the eye moves in a tick */
#define THROW_MASS 12.0F        /* kg: heavier things leave with the energy that this does */
#define TAP_TURN 3.0F           /* degrees */
enum { SNAG_TICKS = 30, TAP_TICKS = 18, RECOIL_TICKS = 8 };

static Quat facing(const Player *player) {
    return quat_from_angles(v3(0, player->angles.y, 0));
}

/* The radians about each axis of the shortest turn from one rotation to the other. */
static Vec3 turn_between(Quat from, Quat to) {
    Quat turn = quat_mul(to, quat_inverse(from));
    Vec3 axis = v3_scale(v3(turn.x, turn.y, turn.z), copysignf(1, turn.w));
    return v3_scale(v3_unit_or(axis, v3(0, 0, 0)), 2 * atan2f(v3_length(axis), fabsf(turn.w)));
}

/* From the eye to where the prop's centre of mass belongs. */
static Vec3 arm_of(const Player *player, const BodyState *body) {
    return v3_along(v3(0, 0, body->has_joints ? 0 : -DROOP * body->radius), player_view_direction(player),
                    player->hands.hold.distance);
}

/* What moved the player or the view before now is no motion of the hands. */
static void take_bearings(Player *player, const BodyState *body) {
    Hold *hold = &player->hands.hold;
    hold->eye = player->eye;
    hold->was_on_ground = player->move.on_ground;
    hold->arm = arm_of(player, body);
    hold->rotation = quat_mul(facing(player), hold->grip);
    hold->swing = (HandSwing){0};
    hold->lag = hold->firmness = 0;
}

void carrying_begin(Player *player, const Entity *prop) {
    BodyState body = physics_body_state(player->level->physics, prop->body);
    player->hands.carried = prop->ref;
    player->hands.hold = (Hold){.grip = quat_mul(quat_inverse(facing(player)), body.rotation),
                                .distance = ARM * player->level->map->player.half_width + body.radius};
    /* One that is tied to something is held where it was taken hold of, and not wrenched to the hands. */
    if (body.has_joints)
        player->hands.hold.distance = v3_distance(player->eye, body.position);
    take_bearings(player, &body);
    if (owner_is_same(player->hands.lowering.prop, prop->ref))
        player->hands.lowering = (Lowering){0};
}

/* Its own Z goes up by the shortest way, and then its nearest side faces the player. */
static Quat upright(Quat grip) {
    Vec3 own_up = quat_rotate(grip, v3(0, 0, 1));
    Vec3 axis = v3_unit_or(v3_cross(own_up, v3(0, 0, 1)), v3(0, 1, 0));
    Quat level = quat_mul(quat_about(axis, acosf(clampf(own_up.z, -1, 1))), grip);
    return quat_from_angles(v3(0, 90 * roundf(quat_angles(level).y / 90), 0));
}

/* Its near side follows the mouse, as a globe does under a finger. */
Vec3 carrying_turn(Player *player, const UserCommand *command) {
    Hold *hold = &player->hands.hold;
    Vec3 turn = v3(command->pitch, command->yaw, 0);
    if (!v3_is_finite(turn))
        turn = v3(0, 0, 0);
    if (!entity_get(player->level, player->hands.carried))
        return turn;
    if (command->buttons & BUTTON_ROTATE) {
        hold->grip = quat_unit(quat_mul(quat_from_angles(v3_neg(turn)), hold->grip));
        hold->turned += v3_length(turn);
        hold->ticks_turning++;
        return v3(0, 0, 0);
    }
    if (hold->ticks_turning > 0 && hold->ticks_turning <= TAP_TICKS && hold->turned < TAP_TURN) {
        hold->grip = upright(hold->grip);
        hold->rotation =
            quat_mul(facing(player), hold->grip); /* It eases round, as it does when picked up. */
    }
    hold->ticks_turning = 0;
    hold->turned = 0;
    return turn;
}

/* Brings the hold up to where the view will be after this tick. Returns the units/s at which that moves. */
static Vec3 follow_eye(Player *player) {
    Hold *hold = &player->hands.hold;
    Vec3 eye = v3_along(player->eye, weight_ride(player), TICK_SECONDS), moved = v3_sub(eye, hold->eye);
    bool glides = player->move.on_ground && hold->was_on_ground;
    float lag = eye_lag_after(hold->lag, glides ? moved.z : 0);
    moved.z += lag - hold->lag;
    hold->eye = eye;
    hold->lag = lag;
    hold->was_on_ground = player->move.on_ground;
    return v3_length(moved) < TELEPORT_DISTANCE ? v3_scale(moved, TICKS_PER_SECOND) : player->move.velocity;
}

/* A prop that a wall pushes back towards the face is held lower, so that the player sees over it. */
static void duck_under_sight(Player *player, const BodyState *body, Vec3 place) {
    Hold *hold = &player->hands.hold;
    float squeeze = v3_dot(v3_sub(place, body->position), angles_axes(v3(0, player->angles.y, 0)).x);
    float too_high = place.z + body->bounds.max.z - body->position.z - (player->eye.z - SIGHT_ROOM);
    bool is_squeezed = hold->firmness == 0 && !body->has_joints && hold->ticks_free == 0;
    float wanted = is_squeezed ? clampf(squeeze - SQUEEZE_SLACK, 0, maxf(too_high, 0)) : 0;
    hold->sink = lerpf(hold->sink, wanted, CATCH_UP_RATE * TICK_SECONDS);
}

/* A prop that is held over the sole is kept off it, or the player could be pushed along by their own hands.
 */
static Vec3 clear_of_sole(const Player *player, const BodyState *body, Vec3 place) {
    Bounds held = bounds_moved(body->bounds, v3_sub(place, body->position)), column = player_bounds(player);
    column.min.z = -INFINITY;
    if (body_is_set(player->sole.body) && bounds_overlap(held, column))
        place.z += maxf(player->move.feet.z + 2 * SOLE_HEIGHT - held.min.z, 0);
    return place;
}

/* It moves as its place does, so it neither lags nor overshoots, and closes on that place besides. */
static Motion follow_view(Player *player, const BodyState *body, Vec3 error) {
    Hold *hold = &player->hands.hold;
    Vec3 arm = arm_of(player, body), stroke = v3_sub(arm, hold->arm);
    Vec3 swing = v3_limit(v3_scale(stroke, TICKS_PER_SECOND), FASTEST_SWING);
    Vec3 catching_up = v3_limit(v3_scale(error, CATCH_UP_RATE), FASTEST_CATCH_UP);
    Quat rotation = quat_mul(facing(player), hold->grip);
    Vec3 spin = v3_along(v3_scale(turn_between(hold->rotation, rotation), TICKS_PER_SECOND),
                         turn_between(body->rotation, hold->rotation), CATCH_UP_RATE);
    Vec3 remembered = v3_scale(hold->swing.velocity, SWING_MEMORY);
    hold->swing.velocity = v3_length(swing) > v3_length(remembered) ? swing : remembered;
    hold->arm = arm;
    hold->rotation = rotation;
    return (Motion){v3_add(follow_eye(player), v3_add(swing, catching_up)), v3_limit(spin, FASTEST_SPIN)};
}

/* Hands that hold one part of a contraption can only pull so hard on the rest. */
static Vec3 within_strength(const BodyState *body, Vec3 wanted) {
    float most = minf(JOINTED_ACCELERATION, HAND_FORCE / body->mass) * TICK_SECONDS;
    return v3_add(body->motion.linear, v3_limit(v3_sub(wanted, body->motion.linear), most));
}

static void let_go(Player *player, Entity *prop) {
    output_fire(player->level, prop, &prop_outputs[ON_PHYSGUN_DROP], player->entity);
    player->hands.carried = (EntityRef){0};
    player->hands.released = prop->ref;
}

/* It keeps the player's motion, and none of the hands'. */
static void drop(Player *player, const Entity *prop) {
    Vec3 velocity = v3_add(player->move.velocity, weight_ride(player));
    physics_set_motion(player->level->physics, prop->body, (Motion){.linear = velocity});
}

/* Being pushed back towards the player is no snag, as long as no wall has come between them. */
static bool is_left_behind(Player *player, const BodyState *body, Vec3 error) {
    Hold *hold = &player->hands.hold;
    Vec3 way = v3_sub(body->anchor, player->eye);
    bool is_in_hand =
        !body->has_joints && v3_length(way) < hold->distance + SNAG_DISTANCE &&
        v3_dot(v3_sub(body->position, player->eye), hold->arm) > 0 &&
        physics_sweep_models(player->level->physics, player->eye, body->anchor).trace.fraction == 1;
    hold->ticks_snagged = v3_length(error) > SNAG_DISTANCE && !is_in_hand ? hold->ticks_snagged + 1 : 0;
    return hold->ticks_snagged > SNAG_TICKS || v3_length(error) > LOST_DISTANCE ||
           v3_distance(player->eye, hold->eye) > LOST_DISTANCE;
}

void carrying_tick(Player *player, Entity *prop) {
    Level *level = player->level;
    Hold *hold = &player->hands.hold;
    BodyState body = physics_body_state(level->physics, prop->body);
    Vec3 place = v3_add(v3_add(hold->eye, hold->arm), v3(0, 0, hold->lag));
    duck_under_sight(player, &body, place);
    place.z -= hold->sink;
    Vec3 error = v3_sub(clear_of_sole(player, &body, place), body.position);
    if (is_left_behind(player, &body, error)) {
        let_go(player, prop);
        if (!lowering_begin(player, prop))
            physics_set_motion(level->physics, prop->body, (Motion){0});
        return;
    }
    Motion wanted = follow_view(player, &body, error);
    Steered steered = clearance_steer(level, prop->body, wanted, &hold->swing);
    if (body.has_joints)
        steered.motion.linear = within_strength(&body, steered.motion.linear);
    hold->ticks_free = steered.is_hindered ? 0 : hold->ticks_free + (hold->ticks_free < RECOIL_TICKS);
    if (hold->ticks_free == RECOIL_TICKS)
        hold->swing.struck[0] = hold->swing.struck[1] = (OwnerId){0};
    hold->firmness = clampf(
        hold->firmness + (steered.is_hindered || body.has_joints ? -FIRMNESS_STEP : FIRMNESS_STEP), 0, 1);
    weight_move_load(player, prop, steered.motion);
}

void carrying_feel(Player *player, ContactReports impacts) {
    Hold *hold = &player->hands.hold;
    for (size_t i = 0; entity_get(player->level, player->hands.carried) && i < impacts.count; i++) {
        for (int side = 0; side < 2; side++) {
            const ContactSide *sides = impacts.items[i].sides;
            if (!owner_is_same(sides[side].body.owner, player->hands.carried))
                continue;
            hold->swing.struck[1] = hold->swing.struck[0];
            hold->swing.struck[0] = sides[!side].body.owner;
            hold->ticks_free = 0;
        }
    }
}

void carrying_put_down(Player *player, Entity *prop) {
    let_go(player, prop);
    if (!lowering_begin(player, prop))
        drop(player, prop);
}

void carrying_throw(Player *player, Entity *prop) {
    BodyState body = physics_body_state(player->level->physics, prop->body);
    let_go(player, prop);
    Vec3 velocity = v3_along(player->move.velocity, player_view_direction(player),
                             THROW_SPEED * sqrtf(minf(THROW_MASS / body.mass, 1)));
    physics_set_motion(player->level->physics, prop->body, (Motion){velocity, body.motion.angular});
}

void carrying_bring_along(Player *player) {
    Level *level = player->level;
    Entity *carried = entity_get(level, player->hands.carried);
    if (!carried || !body_is_set(carried->body))
        return;
    BodyState body = physics_body_state(level->physics, carried->body);
    if (body.has_joints)
        return;
    take_bearings(player, &body);
    Vec3 place = v3_add(player->eye, player->hands.hold.arm);
    place = physics_sweep_models(level->physics, player->eye, place).trace.end;
    prop_shift(level, carried, v3_sub(place, body.position));
    physics_set_motion(level->physics, carried->body, (Motion){.linear = player->move.velocity});
}
