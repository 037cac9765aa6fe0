/* Props fall asleep one by one, and a sleeper is as a wall to the others until something disturbs it. That
 * lets a pile set from the bottom up, where waiting for a whole pile to be still would keep it awake for
 * ever. */
#include "lib/physics/internal.h"
#include "lib/physics/joints/joint.h"

enum { TICKS_TO_SLEEP = 30, TICKS_TO_STOP_ROCKING = 150, TICKS_ON_TRIAL = 10, CREEP_TICKS = 5, CROWD = 3 };
/* Units in TICKS_TO_SLEEP. A slide half a degree past the slope limit covers more. */
#define RESTING_DRIFT 0.25F
#define CROWDED_DRIFT 0.6F  /* the solver leaves a body in a pile less still */
#define ROCKING_DRIFT 1.25F /* units in TICKS_TO_STOP_ROCKING: nothing damps a rocking but this */
#define WAKING_SPEED 6.0F   /* units/s that a contact would give a sleeper */
#define HOLDS_UP 0.3F       /* the normal's height, from which a contact bears weight */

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

static void start_resting(Body *body, int ticks) {
    body->rest = (Rest){body->position, body->rotation, ticks};
    body->long_rest = (Rest){body->position, body->rotation, 0};
}

/* One that is woken only in case it should move goes back to sleep sooner if it does not. */
static void wake_on_trial(Physics *physics, Body *body, bool with_what_rests_on_it) {
    if (body->kind != BODY_DYNAMIC || body->awake)
        return;
    sleep_add_awake(physics, body);
    start_resting(body, TICKS_TO_SLEEP - TICKS_ON_TRIAL);
    body->wakes_others = with_what_rests_on_it;
}

void body_wake(Physics *physics, Body *body) {
    if (body->kind != BODY_DYNAMIC)
        return;
    sleep_add_awake(physics, body);
    start_resting(body, 0);
    body->wakes_others = true;
}

static void body_sleep(Physics *physics, Body *body) {
    sleep_remove_awake(physics, body);
    body->motion = body->at_start = body->at_last_start = (Motion){0};
    body->previous_position = body->position;
    body->previous_rotation = body->rotation;
    body->margin_speed = body->next_margin_speed = 0;
    body->speculative_margin = LEAST_MARGIN;
    body->has_moved = false;
    body->slow_moves = 0;
    pairs_refit(physics, body, v3(0, 0, 0));
}

void physics_wake(Physics *physics, BodyId body) {
    body_wake(physics, body_of(physics, body));
}

void physics_sleep(Physics *physics, BodyId id) {
    Body *body = body_of(physics, id);
    assert(body_takes_parts(body));
    body_sleep(physics, body);
}

void sleep_wake_neighbours(Physics *physics, const Body *body) {
    Bounds near = bounds_grown(body->bounds, 1);
    for (const Pair *pair = body->pairs; pair; pair = pair_next(pair, body))
        if (bounds_overlap(near, pair_other(pair, body)->bounds))
            body_wake(physics, pair_other(pair, body));
}

void sleep_wake_linked(Physics *physics, const Body *body) {
    for (const Joint *joint = body->joints; joint; joint = joint_next(joint, body))
        if (joint_other(joint, body))
            wake_on_trial(physics, joint_other(joint, body), true);
    if (body->kind == BODY_DYNAMIC)
        return;
    for (const Pair *pair = body->pairs; pair; pair = pair_next(pair, body))
        if (bounds_overlap(body->swept, pair_other(pair, body)->swept))
            wake_on_trial(physics, pair_other(pair, body), true);
}

void sleep_wake_if_disturbed(Physics *physics, const ContactManifold *manifold) {
    const Body *a = manifold->a;
    Body *sleeper = manifold->b;
    if (sleeper->kind != BODY_DYNAMIC || sleeper->awake)
        return;
    float share = a->mass / (a->mass + sleeper->mass);
    bool arrives = manifold->cache->normal_count == 0 && a->rest.ticks < CREEP_TICKS;
    /* What hangs, floats or stands alone may tip under a shifting load; what is wedged in will not. */
    bool feels_load =
        sleeper->joints || sleeper->submerged > 0 || (share > 0.2F && sleeper->touch_count <= CROWD);
    for (uint32_t i = 0; i < manifold->count; i++) {
        const ContactPoint *contact = &physics->contacts.items[manifold->first + i];
        Vec3 arm = v3_sub(contact->point, a->position);
        float approach = maxf(-v3_dot(motion_at(&a->at_start, arm), contact->normal), 0);
        float closing = maxf(-v3_dot(motion_at(&a->motion, arm), contact->normal), 0);
        if (contact->gap - closing * TICK_SECONDS > 2 * TOUCH_GAP)
            continue;
        float lift = -contact->normal.z, given_speed = (approach + a->margin_speed / 2) * share;
        if (given_speed > WAKING_SPEED)
            sleeper->margin_speed = maxf(sleeper->margin_speed, given_speed);
        if (given_speed > WAKING_SPEED || (a->wakes_others && lift > HOLDS_UP) ||
            (a->has_moved && lift > -HOLDS_UP))
            wake_on_trial(physics, sleeper, true);
        else if ((a->has_moved || arrives) && feels_load)
            wake_on_trial(physics, sleeper, sleeper->touch_count <= CROWD);
    }
}

/* Counts one more tick, or starts again from here if it has drifted further than allowed. True if it has. */
static bool count_rest(const Body *body, Rest *rest, float allowed) {
    Quat turn = quat_mul(body->rotation, quat_inverse(rest->rotation));
    float drift = v3_distance(body->position, rest->position) +
                  v3_length(v3(turn.x, turn.y, turn.z)) * body->outer_radius;
    *rest = drift > allowed ? (Rest){body->position, body->rotation, 0}
                            : (Rest){rest->position, rest->rotation, rest->ticks + 1};
    return drift > allowed;
}

static void note_drift(Body *body) {
    int rested = body->rest.ticks;
    float allowed = body->touch_count >= CROWD ? CROWDED_DRIFT : minf(RESTING_DRIFT, body->outer_radius / 4);
    body->has_moved = count_rest(body, &body->rest, allowed);
    body->wakes_others = false;
    if (body->has_moved || rested > TICKS_TO_SLEEP)
        body->slow_moves = body->has_moved && rested >= CREEP_TICKS ? body->slow_moves + 1 : 0;
    count_rest(body, &body->long_rest, ROCKING_DRIFT);
    if (body->long_rest.ticks >= TICKS_TO_STOP_ROCKING && body->rest.ticks < TICKS_TO_SLEEP)
        body->rest.ticks = TICKS_TO_SLEEP;
    if (joints_drive(body))
        start_resting(body, 0);
}

static bool may_sleep(const Physics *physics, const Body *body) {
    bool is_held = body->touch_count || body->submerged > 0 || body->joints || physics->settings.gravity == 0;
    return body->kind == BODY_DYNAMIC
               ? physics->settings.may_sleep && is_held && body->rest.ticks >= TICKS_TO_SLEEP
               : !body->has_moved;
}

/* Jointed bodies sleep together: the least rested holds back its neighbours, and so the whole chain. */
static void hold_back_linked(const Body *body) {
    for (const Joint *joint = body->joints; joint; joint = joint_next(joint, body)) {
        Body *other = joint_other(joint, body);
        if (other && other->rest.ticks > body->rest.ticks)
            other->rest.ticks = body->rest.ticks;
    }
}

void sleep_settle(Physics *physics) {
    Bodies *awake = &physics->awake;
    for (size_t i = 0; i < awake->count; i++)
        if (awake->items[i]->kind == BODY_DYNAMIC)
            note_drift(awake->items[i]);
    for (size_t i = 0; i < awake->count; i++)
        hold_back_linked(awake->items[i]);
    for (size_t i = awake->count; i-- > 0;)
        if (may_sleep(physics, awake->items[i]))
            body_sleep(physics, awake->items[i]);
}
