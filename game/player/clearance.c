#include "game/player/clearance.h"

#include "game/core/keys.h"

#define LOOK_MARGIN (2 * CLEARANCE)
#define TOUCHING 0.1F          /* units */
#define SOFT_SPEED 15.0F       /* units/s: with a tick of gravity, it is still too slow for an impact */
#define KNOCK_SPEED 40.0F      /* units/s from which a contact is an impact */
#define BRISK_SWING 150.0F     /* units/s */
#define HARMLESS_KNOCK 180.0F  /* units/s, at which the map breaks nothing */
#define HARDEST_KNOCK 550.0F   /* units/s */
#define FIRMEST_PRESS 100.0F   /* units/s: faster, and two props that touch would bounce */
#define BACKING_OFF_RATE 30.0F /* 1/s at which it regains its clearance */
/* A wall turns a held prop as if its mass were this many units beyond its outline, so hardly at all. */
#define WRIST 48.0F
#define LEAST_FOOTING 0.3F /* the height of a normal on which a prop can be set down */
enum { OBSTACLES_PER_LOOK = 24, LOOKS = 3, SWEEPS = 24 };

/* One point of the prop, which must part from what it meets at `least` units/s or more. */
typedef struct Limit {
    Vec3 normal, moment;
    float least;
    float given; /* units/s by which it has changed the prop's travel so far */
} Limit;

typedef struct Steering {
    Level *level;
    BodyState body;
    const HandSwing *swing; /* NULL while it is set down */
} Steering;

static float closing_speed(const BodyState *body, Motion motion, const Obstacle *obstacle) {
    Vec3 velocity = v3_add(motion.linear, v3_cross(motion.angular, v3_sub(obstacle->point, body->position)));
    return v3_dot(v3_sub(obstacle->velocity, velocity), obstacle->normal);
}

static float soft_approach(float gap) {
    return maxf((gap - CLEARANCE) * TICKS_PER_SECOND / 2, SOFT_SPEED);
}

/* Any motion strikes a prop from the side. Walls, and the tops of props, take a swing; floors take nothing.
 */
static bool may_knock(const Steering *steering, const Obstacle *obstacle) {
    const HandSwing *swing = steering->swing;
    if (swing->is_gentle || owner_is_same(swing->struck[0], obstacle->owner) ||
        owner_is_same(swing->struck[1], obstacle->owner))
        return false;
    bool is_swung = -v3_dot(swing->velocity, obstacle->normal) > BRISK_SWING;
    bool is_floor = obstacle->normal.z >= STEEPEST_FLOOR;
    bool has_run_up = obstacle->gap > LOOK_MARGIN ||
                      closing_speed(&steering->body, steering->body.motion, obstacle) > KNOCK_SPEED;
    return has_run_up && (obstacle->kind == BODY_MODEL ? is_swung && !is_floor : is_swung || !is_floor);
}

/* The most units/s at which the prop may close on it. */
static float allowed_speed(const Steering *steering, const Obstacle *obstacle) {
    if (!steering->swing)
        return soft_approach(obstacle->gap);
    const Entity *other = entity_at(steering->level, obstacle->owner);
    float to_clearance =
        (obstacle->gap - CLEARANCE) * (obstacle->gap > CLEARANCE ? TICKS_PER_SECOND : BACKING_OFF_RATE);
    if (obstacle->kind == BODY_DYNAMIC && obstacle->gap < TOUCHING)
        return minf(HAND_FORCE * TICK_SECONDS / steering->body.mass, FIRMEST_PRESS);
    if (may_knock(steering, obstacle))
        return maxf(to_clearance, other == steering->level->world ? HARMLESS_KNOCK : HARDEST_KNOCK);
    /* A button that props may press has to be touched. */
    return obstacle->kind == BODY_DYNAMIC || *entity_text(other, "touchedby") ? soft_approach(obstacle->gap)
                                                                              : to_clearance;
}

/* Projected Gauss-Seidel, with no friction: the prop slides along what stops it. */
static void obey(Limit *limits, size_t count, float radius, Steered *steered) {
    float turning = 1 / ((radius + WRIST) * (radius + WRIST));
    Motion *motion = &steered->motion;
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (Limit *limit = limits; limit < limits + count; limit++) {
            float parting = v3_dot(motion->linear, limit->normal) + v3_dot(motion->angular, limit->moment);
            float change = maxf((limit->least - parting) / (1 + turning * v3_length_squared(limit->moment)),
                                -limit->given);
            limit->given += change;
            motion->linear = v3_along(motion->linear, limit->normal, change);
            motion->angular = v3_along(motion->angular, limit->moment, turning * change);
            steered->is_hindered |= change > 0;
        }
    }
}

/* What turns it aside may send it towards something else, so it looks again. */
static Steered steer(const Steering *steering, BodyId id, Motion wanted) {
    Steered steered = {wanted, false};
    Limit limits[LOOKS * OBSTACLES_PER_LOOK];
    size_t count = 0;
    for (int look = 0; look < LOOKS && (look == 0 || steered.is_hindered); look++) {
        Obstacle found[OBSTACLES_PER_LOOK];
        size_t found_count = physics_look_ahead(steering->level->physics, id, steered.motion, LOOK_MARGIN,
                                                found, COUNT_OF(found));
        for (const Obstacle *obstacle = found; obstacle < found + found_count; obstacle++)
            limits[count++] = (Limit){
                .normal = obstacle->normal,
                .moment = v3_cross(v3_sub(obstacle->point, steering->body.position), obstacle->normal),
                .least = v3_dot(obstacle->velocity, obstacle->normal) - allowed_speed(steering, obstacle)};
        obey(limits, count, steering->body.radius, &steered);
    }
    return steered;
}

Steered clearance_steer(Level *level, BodyId id, Motion wanted, const HandSwing *swing) {
    return steer(&(Steering){level, physics_body_state(level->physics, id), swing}, id, wanted);
}

Steered clearance_land(Level *level, BodyId id, Motion wanted) {
    return steer(&(Steering){level, physics_body_state(level->physics, id), NULL}, id, wanted);
}

Motion clearance_ease(Level *level, BodyId id, Motion motion, Vec3 ground_velocity) {
    BodyState body = physics_body_state(level->physics, id);
    Obstacle found[OBSTACLES_PER_LOOK];
    Motion ahead = {motion.linear, v3_scale(motion.angular, 2)};
    size_t count = physics_look_ahead(level->physics, id, ahead, 2 * LOOK_MARGIN, found, COUNT_OF(found));
    float share = 1;
    for (const Obstacle *obstacle = found; obstacle < found + count; obstacle++) {
        float closing = closing_speed(&body, motion, obstacle), allowed = soft_approach(obstacle->gap);
        share = closing > allowed ? minf(share, allowed / closing) : share;
    }
    return (Motion){v3_lerp(ground_velocity, motion.linear, share), v3_scale(motion.angular, share)};
}

bool clearance_find_below(Level *level, BodyId id, float reach, Obstacle *below) {
    Obstacle found[OBSTACLES_PER_LOOK];
    Motion down = {.linear = {0, 0, -reach * TICKS_PER_SECOND}};
    size_t count = physics_look_ahead(level->physics, id, down, LOOK_MARGIN, found, COUNT_OF(found));
    below->gap = INFINITY;
    for (const Obstacle *obstacle = found; obstacle < found + count; obstacle++)
        if (obstacle->normal.z > LEAST_FOOTING && obstacle->gap < below->gap)
            *below = *obstacle;
    return below->gap < INFINITY;
}
