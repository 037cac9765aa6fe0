/* Finds the manifolds of every awake body, and wakes what they are with.
 *
 * The pairs that may touch are listed in batches. A large batch is cut in two, for two threads, and the
 * halves are joined in the list's order. It is cut even if there is one thread, so the result never depends
 * on that. */
#include "lib/physics/collision/narrow_phase.h"
#include "lib/physics/joints/joint.h"

#include <string.h>

enum {
    LISTS_AT_ONCE = 16,
    MOST_KNOCKS = 8,   /* bodies in a row that one blow is followed through in a tick */
    LEAST_TO_CUT = 256 /* candidates: fewer take less time than waking a thread does */
};

typedef struct Batch {
    Physics *physics;
    size_t ends[2]; /* of each half, in Physics.candidates */
    size_t room;    /* for points between two bodies; those with the world are never left out */
} Batch;

static void collide_half(void *context, int half) {
    const Batch *batch = context;
    NarrowPhase narrow = batch->physics->narrow[half]; /* A copy shares no cache line with the other half. */
    narrow.physics = batch->physics;
    narrow.points.count = 0;
    for (size_t i = half ? batch->ends[0] : 0; i < batch->ends[half]; i++) {
        Candidate *candidate = &batch->physics->candidates.items[i];
        size_t before = narrow.points.count;
        if (candidate->pair)
            narrow_phase_pair(&narrow, candidate->a, candidate->b, batch->room);
        else
            narrow_phase_world(&narrow, candidate->a);
        candidate->point_count = (uint32_t)(narrow.points.count - before);
    }
    batch->physics->narrow[half] = narrow;
}

/* A body that is about to be struck must look further ahead than its own speed suggests. */
static void widen_margins(const Physics *physics, const ContactManifold *manifold, float knock_speed) {
    Body *a = manifold->a, *b = manifold->b;
    const ContactPoint *contact = &physics->contacts.items[manifold->first];
    float closing = v3_dot(v3_sub(b->motion.linear, a->motion.linear), contact->normal);
    if (knock_speed * TICK_SECONDS > contact->gap)
        b->margin_speed = maxf(b->margin_speed, knock_speed - maxf(contact->gap, 0) * TICKS_PER_SECOND);
    if (closing * TICK_SECONDS < maxf(contact->gap, 1))
        return;
    float share_of_a = b->kind == BODY_DYNAMIC ? b->mass / (a->mass + b->mass) : 1;
    a->margin_speed = maxf(a->margin_speed, closing * share_of_a);
    b->margin_speed = maxf(b->margin_speed, closing * (1 - share_of_a));
}

static void add_manifold(Physics *physics, const Candidate *candidate, const ContactPoint *points,
                         float knock_speed) {
    Pair *pair = candidate->pair;
    if (pair && !pair->cache)
        pair->cache = NEW(ContactCache);
    ContactManifold manifold = {.a = candidate->a,
                                .b = candidate->b,
                                .cache = pair ? pair->cache : &candidate->a->with_world,
                                .is_flipped = pair && pair_side(pair, candidate->a),
                                .first = (uint32_t)physics->contacts.count,
                                .count = candidate->point_count,
                                .a_index = candidate->a->awake_index};
    ARRAY_RESERVE(physics->contacts, physics->contacts.count + manifold.count);
    memcpy(physics->contacts.items + manifold.first, points, manifold.count * sizeof *points);
    physics->contacts.count += manifold.count;
    ARRAY_PUSH(physics->manifolds, manifold);
    if (pair) {
        sleep_wake_if_asleep(physics, manifold.b);
        widen_margins(physics, &manifold, knock_speed);
    }
}

/* Turns the candidates into manifolds, and empties their list. */
static void collide_candidates(Physics *physics, float knock_speed) {
    size_t count = physics->candidates.count, used = physics->contacts.count;
    Batch batch = {physics,
                   {count < LEAST_TO_CUT ? count : count / 2, count},
                   used < CONTACT_LIMIT ? CONTACT_LIMIT - used : 0};
    const PhysicsTasks *tasks = &physics->settings.tasks;
    if (count >= LEAST_TO_CUT && tasks->run) {
        tasks->run(tasks->context, collide_half, &batch, 2);
    } else {
        collide_half(&batch, 0);
        collide_half(&batch, 1);
    }
    size_t taken = 0;
    for (size_t i = 0; i < count; i++) {
        const Candidate *candidate = &physics->candidates.items[i];
        taken = i == batch.ends[0] ? 0 : taken;
        bool is_left_out = candidate->pair && physics->contacts.count >= CONTACT_LIMIT;
        physics->reports.is_overloaded |= is_left_out;
        if (candidate->point_count && !is_left_out)
            add_manifold(physics, candidate, physics->narrow[i >= batch.ends[0]].points.items + taken,
                         knock_speed);
        else if (candidate->pair)
            pair_drop_cache(candidate->pair);
        else
            contact_cache_clear(&candidate->a->with_world);
        taken += candidate->point_count;
    }
    physics->candidates.count = 0;
}

bool contacts_are_possible(const Body *a, const Body *b) {
    return bounds_overlap(a->swept, b->swept) && b->kind != BODY_LIQUID &&
           !(b->kind == BODY_CHARACTER && a->ignores_character) && !(a->joints && joints_link(a, b));
}

static void consider_pair(Physics *physics, Body *body, Pair *pair) {
    pair->visited_tick = physics->tick;
    if (contacts_are_possible(body, pair_other(pair, body)))
        ARRAY_PUSH(physics->candidates, (Candidate){body, pair_other(pair, body), pair, 0});
    else
        pair_drop_cache(pair);
}

/* A blow may carry a body further in this tick than it is thick. It then looks again for neighbours, that far
 * in every direction, and passes the warning on to them. Returns whether it did. */
static bool prepare_for_knock(Physics *physics, Body *body) {
    float speed = body->margin_speed, reach = speed * TICK_SECONDS;
    if (body->kind != BODY_DYNAMIC || reach < body->inner_radius + body->speculative_margin)
        return false;
    body->margin_speed = 0;
    body->swept = bounds_grown(body->swept, reach);
    body->speculative_margin += reach;
    if (!bounds_contain(body->item.bounds, body->swept))
        pairs_refit(physics, body, v3(0, 0, 0));
    for (Pair *pair = body->pairs; pair; pair = pair_next(pair, body)) {
        Body *other = pair_other(pair, body);
        if (pair->visited_tick == physics->tick && pair->cache)
            other->margin_speed = maxf(other->margin_speed, speed);
        else
            consider_pair(physics, body, pair);
    }
    collide_candidates(physics, speed);
    return true;
}

/* In a heap, a walk along one body's pairs mostly waits for memory. Walking several lists side by side first
 * has their waits overlap. */
static void fetch_pairs(Body *const *bodies, size_t count) {
    const Pair *pairs[LISTS_AT_ONCE];
    for (size_t i = 0; i < count; i++)
        pairs[i] = bodies[i]->pairs;
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        for (size_t i = 0; i < count; i++) {
            if (!pairs[i])
                continue;
            __builtin_prefetch(&pair_other(pairs[i], bodies[i])->swept);
            pairs[i] = pair_next(pairs[i], bodies[i]);
            __builtin_prefetch(pairs[i]);
            goes_on = true;
        }
    }
}

static void consider_neighbours(Physics *physics, size_t first) {
    Body *const *bodies = physics->awake.items;
    for (size_t i = first, count = physics->awake.count; i < count; i++) {
        if ((i - first) % LISTS_AT_ONCE == 0)
            fetch_pairs(bodies + i, count - i < LISTS_AT_ONCE ? count - i : LISTS_AT_ONCE);
        Body *body = bodies[i];
        for (Pair *pair = body->pairs; pair && body->kind == BODY_DYNAMIC; pair = pair_next(pair, body))
            if (pair->visited_tick != physics->tick)
                consider_pair(physics, body, pair);
    }
}

/* The list of awake bodies grows as they wake others, and those are seen to in the same tick. */
static size_t collide_awake_from(Physics *physics, size_t first) {
    while (first < physics->awake.count) {
        /* Beginning a tick may drop a pair, so all begin before any pair is listed. */
        for (size_t i = first; i < physics->awake.count; i++) {
            Body *body = physics->awake.items[i];
            if (body->prepared_tick != physics->tick)
                motion_begin_tick(physics, body);
            sleep_wake_linked(physics, body);
        }
        consider_neighbours(physics, first);
        first = physics->awake.count;
        collide_candidates(physics, 0);
    }
    return first;
}

void contacts_find(Physics *physics) {
    physics->contacts.count = physics->manifolds.count = 0;
    size_t done = collide_awake_from(physics, 0);
    bool is_knocked = true;
    for (int round = 0; is_knocked && round < MOST_KNOCKS; round++) {
        is_knocked = false;
        for (size_t i = 0; i < done; i++)
            is_knocked |= prepare_for_knock(physics, physics->awake.items[i]);
        done = collide_awake_from(physics, done);
    }
    for (size_t i = 0; i < physics->awake.count; i++)
        if (physics->awake.items[i]->kind == BODY_DYNAMIC)
            ARRAY_PUSH(physics->candidates, (Candidate){physics->awake.items[i], &physics->world, NULL, 0});
    collide_candidates(physics, 0);
}
