/* An island falls asleep when all of its bodies are still, and wakes whole: a body that is awake wakes every
 * sleeper that it has a contact or a joint with, and those do the same within the tick. So no body ever meets
 * a sleeper as it would a wall, and sleep only saves time. */
#include "lib/physics/internal.h"
#include "lib/physics/joints/joint.h"

enum { TICKS_TO_SLEEP = 30, TICKS_TO_STOP_ROCKING = 150 };
/* Units in TICKS_TO_SLEEP. A slide half a degree past the slope limit covers more. */
#define RESTING_DRIFT 0.25F
#define ROCKING_DRIFT 1.25F /* units in TICKS_TO_STOP_ROCKING: nothing damps a rocking but this */

void sleep_add_awake(Physics *physics, Body *body) {
    if (body->awake)
        return;
    body->awake = true;
    body->awake_index = (uint32_t)physics->awake.count;
    ARRAY_PUSH(physics->awake, body);
}

void sleep_remove_awake(Physics *physics, Body *body) {
    if (!body->awake)
        return;
    body->awake = false;
    ARRAY_LAST(physics->awake)->awake_index = body->awake_index;
    ARRAY_SWAP_REMOVE(physics->awake, body->awake_index);
}

void body_wake(Physics *physics, Body *body) {
    if (body->kind != BODY_DYNAMIC)
        return;
    sleep_add_awake(physics, body);
    body->rest = body->long_rest = (Rest){body->position, body->rotation, 0};
}

static void body_sleep(Physics *physics, Body *body) {
    sleep_remove_awake(physics, body);
    body->motion = body->at_start = body->at_last_start = (Motion){0};
    body->previous_position = body->position;
    body->previous_rotation = body->rotation;
    body->margin_speed = body->next_margin_speed = 0;
    body->speculative_margin = LEAST_MARGIN;
    pairs_refit(physics, body, v3(0, 0, 0));
}

void physics_wake(Physics *physics, BodyId body) {
    body_wake(physics, body_of(physics, body));
}

void physics_sleep(Physics *physics, BodyId id) {
    Body *body = body_of(physics, id);
    assert(body_takes_parts(body));
    if (!load_is_news_to_sleeper(physics, body))
        body_sleep(physics, body);
}

void sleep_wake_neighbours(Physics *physics, const Body *body) {
    Bounds near = bounds_grown(body->bounds, 1);
    FOR_EACH_PAIR (pair, body)
        if (bounds_overlap(near, pair->other->bounds))
            body_wake(physics, pair->other);
}

void sleep_wake_if_asleep(Physics *physics, Body *body) {
    if (body && !body->awake)
        body_wake(physics, body);
}

void sleep_wake_linked(Physics *physics, const Body *body) {
    for (const Joint *joint = body->joints; joint; joint = joint_next(joint, body))
        sleep_wake_if_asleep(physics, joint_other(joint, body));
    if (body->kind == BODY_DYNAMIC)
        return;
    FOR_EACH_PAIR (pair, body)
        if (bounds_overlap(body->swept, pair->other->swept))
            sleep_wake_if_asleep(physics, pair->other);
}

/* Counts one more tick, or starts again from here if it has drifted further than allowed. */
static void count_rest(const Body *body, Rest *rest, float allowed) {
    Quat turn = quat_mul(body->rotation, quat_inverse(rest->rotation));
    float drift = v3_distance(body->position, rest->position) +
                  v3_length(v3(turn.x, turn.y, turn.z)) * body->outer_radius;
    if (drift > allowed)
        *rest = (Rest){body->position, body->rotation, 0};
    else
        rest->ticks += rest->ticks < TICKS_TO_STOP_ROCKING;
}

static bool is_still(const Physics *physics, Body *body) {
    count_rest(body, &body->rest, minf(RESTING_DRIFT, body->outer_radius / 4));
    count_rest(body, &body->long_rest, ROCKING_DRIFT);
    if (joints_drive(body))
        body->rest.ticks = body->long_rest.ticks = 0;
    bool is_held = body->touch_count || body->submerged > 0 || body->joints || physics->settings.gravity == 0;
    return is_held && (body->rest.ticks >= TICKS_TO_SLEEP || body->long_rest.ticks >= TICKS_TO_STOP_ROCKING);
}

void sleep_settle(Physics *physics) {
    for (size_t i = 0; physics->settings.may_sleep && i < physics->islands.list.count; i++) {
        const Island *island = &physics->islands.list.items[i];
        bool all_still = true;
        for (uint32_t j = 0; j < island->body_count; j++)
            all_still &= is_still(physics, island->bodies[j]);
        for (uint32_t j = 0; all_still && j < island->body_count; j++)
            body_sleep(physics, island->bodies[j]);
    }
    for (size_t i = physics->awake.count; i-- > 0;) {
        Body *body = physics->awake.items[i];
        if (body->kind != BODY_DYNAMIC && !body->has_moved)
            body_sleep(physics, body);
    }
}
