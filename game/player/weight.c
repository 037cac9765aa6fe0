#include "game/player/weight.h"

#include "game/props/prop.h"
#include "game/props/pushable.h"

/* Units by which the feet may be off the sole before it is moved. Moving it wakes what it stands on. */
#define LEVEL_SLACK 0.05F
#define HEIGHT_SLACK 1.0F
#define SOLE_INSET 0.25F /* units on each side, so that it does not rub on what the player stands beside */
#define FOOT_CLEARANCE 0.03F  /* units that a sweep leaves under the feet */
#define HELD_SPEED 7.0F       /* units/s that the ground's friction takes off in a tick */
#define HARMLESS_JOLT 200.0F  /* units/s: a blow's impulse over the player's mass */
#define DAMAGE_PER_JOLT 0.1F  /* for each unit/s above that */
#define BEARABLE_MASS 340.0F  /* kg on the head, at the default gravity */
#define DAMAGE_PER_MASS 0.05F /* a second, for each kg above that */
#define USUAL_GRAVITY 800.0F  /* units/s^2 */
#define OVERHEAD 0.5F         /* units above the head in which a load is looked for */
#define FOOT_REACH 0.25F      /* units below the feet in which ground bears them */
enum { FOOT_ROWS = 4 };       /* each way, of the points at which that ground is felt for */

static Vec3 sole_position(const Player *player) {
    return v3_add(player->move.feet, v3(0, 0, SOLE_HEIGHT / 2 - FOOT_CLEARANCE));
}

static BodyState sole_state(const Player *player) {
    return physics_body_state(player->level->physics, player->sole.body);
}

Vec3 weight_lift(Player *player) {
    if (!body_is_set(player->sole.body))
        return v3(0, 0, 0);
    Vec3 velocity = sole_state(player).motion.linear;
    physics_destroy_body(player->level->physics, player->sole.body);
    player->sole = (Sole){0};
    return velocity;
}

/* From now on, the player's own velocity is relative to the sole's. */
static void make_sole(Player *player, BodyId under) {
    Physics *physics = player->level->physics;
    float half_width = player->level->map->player.half_width - SOLE_INSET;
    BodyState ground = physics_body_state(physics, under);
    Vec3 velocity = v3_add(ground.motion.linear,
                           v3_cross(ground.motion.angular, v3_sub(player->move.feet, ground.position)));
    /* It takes up no more of the ground's motion than the player brought; friction does the rest. */
    Vec3 heading = v3_unit_or(v3(velocity.x, velocity.y, 0), v3(0, 0, 0));
    velocity =
        v3_scale(heading, clampf(v3_dot(player->move.velocity, heading), 0, v3_dot(velocity, heading)));
    player->move.velocity = v3_sub(player->move.velocity, velocity);
    velocity.z = -player->move.landing_speed;
    Bounds box = bounds_around(sole_position(player), v3(half_width, half_width, SOLE_HEIGHT / 2));
    player->sole.body = physics_create_sole(physics, player->entity->ref, box, PLAYER_MASS);
    physics_set_motion(physics, player->sole.body, (Motion){.linear = velocity});
}

/* The legs drive the sole down as fast as the player leaves it. Firm ground stops it dead. */
static void push_off(Player *player) {
    Vec3 velocity = sole_state(player).motion.linear;
    velocity.z -= player->move.jump_speed;
    physics_set_motion(player->level->physics, player->sole.body, (Motion){.linear = velocity});
    player->sole.pushes_off = true;
}

void weight_set_down(Player *player) {
    Physics *physics = player->level->physics;
    BodyId under = prop_body(player_ground(player));
    player->burden = 0;
    if (player->move.jumped && body_is_set(player->sole.body)) {
        push_off(player);
    } else if (!body_is_set(under) || physics_body_summary(physics, under).kind != BODY_DYNAMIC) {
        player->move.velocity = v3_add(player->move.velocity, weight_lift(player));
        return;
    } else if (!body_is_set(player->sole.body)) {
        make_sole(player, under);
    } else {
        Vec3 off = v3_abs(v3_sub(sole_position(player), sole_state(player).position));
        if (off.x + off.y > LEVEL_SLACK || off.z > HEIGHT_SLACK)
            physics_place(physics, player->sole.body, (Pose){sole_position(player), QUAT_IDENTITY});
    }
    player->sole.before_step = sole_state(player).position;
}

static void press(Player *player, float impulse) {
    player->burden += impulse * TICKS_PER_SECOND;
    if (body_is_set(player->sole.body) && impulse > 0)
        physics_push(player->level->physics, player->sole.body, v3(0, 0, -impulse),
                     sole_state(player).position);
}

Vec3 weight_ride(const Player *player) {
    bool rides = body_is_set(player->sole.body) && !player->sole.pushes_off;
    return rides ? sole_state(player).motion.linear : v3(0, 0, 0);
}

/* In the air, nothing holds the player up, so what lifts a prop pulls the player down. Lowering it gives back
 * no more than that, or pressing it on the floor would be a way to hover. */
static void bear_load(Player *player, float lifting_impulse) {
    Hands *hands = &player->hands;
    float speed = lifting_impulse / PLAYER_MASS;
    if (player->move.on_ground || player->move.jumped) {
        press(player, lifting_impulse);
    } else if (!player->noclip && !player->move.climbed && player->water < WATER_WAIST) {
        speed = maxf(speed, -hands->lent_speed);
        hands->lent_speed += speed;
        player->move.velocity.z -= speed;
    }
}

/* A free body moves by the mean of its speeds before and after gravity, so it is given half of that. */
void weight_move_load(Player *player, const Entity *load, Motion motion) {
    Level *level = player->level;
    BodyState body = physics_body_state(level->physics, load->body);
    motion.linear.z += level_gravity(level) * TICK_SECONDS * (body.has_joints ? 1 : 0.5F);
    /* A jump lifts the player and the load together. */
    bear_load(player, (motion.linear.z - body.motion.linear.z - player->move.jump_speed) * body.mass);
    prop_drive(level, load, motion);
}

/* Of the ground under the feet, the share that is this model's. A plate that is flush with the floor may lie
 * inside it, so the model is asked itself. */
static float share_on(const Player *player, const Entity *model) {
    const Level *level = player->level;
    float width = 2 * level->map->player.half_width;
    int held = 0, on_model = 0;
    for (int row = 0; row < FOOT_ROWS; row++) {
        for (int column = 0; column < FOOT_ROWS; column++) {
            Vec3 cell =
                v3(((float)column + 0.5F) / FOOT_ROWS - 0.5F, ((float)row + 0.5F) / FOOT_ROWS - 0.5F, 0);
            Vec3 from = v3_along(player->move.feet, cell, width), to = v3_sub(from, v3(0, 0, FOOT_REACH));
            SweepResult under = physics_sweep(level->physics, v3_add(from, v3(0, 0, FOOT_REACH)), to,
                                              v3(0, 0, 0), MASK_SOLID, player_carried_body(player));
            held += body_is_set(under.hit.body);
            on_model += body_is_set(under.hit.body) && entity_overlaps(level, model, (Bounds){to, from});
        }
    }
    return held ? (float)on_model / (float)held : (float)(player_ground(player) == model);
}

float weight_on_model(Player *player, const Entity *model) {
    Level *level = player->level;
    if (!player->move.on_ground || player->noclip || body_is_set(player->sole.body) ||
        !bounds_overlap(entity_bounds(level, model), bounds_grown(player_bounds(player), FOOT_REACH)))
        return 0;
    float own = PLAYER_MASS * level_gravity(level) * player->gravity_scale;
    return share_on(player, model) *
           (own + player->burden + physics_weigh(level->physics, player->entity->body).force);
}

Vec3 weight_follow(Player *player) {
    if (!body_is_set(player->sole.body))
        return v3(0, 0, 0);
    Vec3 travel = v3_sub(sole_state(player).position, player->sole.before_step);
    if (player->sole.pushes_off)
        player->move.velocity = v3_add(player->move.velocity, weight_lift(player));
    return travel;
}

Vec3 weight_take_blows(Player *player) {
    Level *level = player->level;
    Vec3 before = v3_add(player->move.velocity, weight_ride(player));
    CharacterMotion motion = {
        .mass = PLAYER_MASS, .velocity = before, .stands = player->move.on_ground, .held_speed = HELD_SPEED};
    physics_strike_character(level->physics, player->entity->body, &motion);
    player->move.velocity = v3_add(player->move.velocity, v3_sub(motion.velocity, before));
    return motion.way_clear;
}

/* GoldSrc's pushables weigh tonnes here, and nothing there. */
static bool can_hurt(const Player *player, const BodySummary *body) {
    return pushable_top_speed(entity_at(player->level, body->owner)) == 0;
}

/* kg */
static float mass_on_head(Player *player) {
    Physics *physics = player->level->physics;
    Bounds above = player_bounds(player);
    above.min.z = above.max.z;
    above.max.z += OVERHEAD;
    BodyList bodies = physics_bodies_in(physics, above);
    float mass = 0;
    for (size_t i = 0; i < bodies.count; i++) {
        BodySummary body = physics_body_summary(physics, bodies.items[i]);
        ContactSide sides[2];
        if (body.mass > BEARABLE_MASS && physics_find_support(physics, bodies.items[i], sides) &&
            sides[1].body.kind == BODY_CHARACTER && can_hurt(player, &body))
            mass += body.mass;
    }
    return mass;
}

float weight_damage(Player *player, ContactReports impacts) {
    float load = mass_on_head(player) * level_gravity(player->level) / USUAL_GRAVITY;
    float damage = maxf(load - BEARABLE_MASS, 0) * DAMAGE_PER_MASS * TICK_SECONDS;
    for (size_t i = 0; i < impacts.count; i++)
        if (impacts.items[i].sides[1].body.kind == BODY_CHARACTER &&
            can_hurt(player, &impacts.items[i].sides[0].body))
            damage += maxf(impacts.items[i].impulse / PLAYER_MASS - HARMLESS_JOLT, 0) * DAMAGE_PER_JOLT;
    return damage;
}
