/* Finds the manifolds of every awake body, and wakes what they are with.
 *
 * The pairs that may touch are listed in batches. A large batch is cut in two, for two threads, and the
 * halves are joined in the list's order. It is cut even if there is one thread, so the result never depends
 * on that. */
#include "lib/physics/character.h"
#include "lib/physics/collision/compound.h"
#include "lib/physics/collision/narrow_phase.h"
#include "lib/physics/collision/sift.h"
#include "lib/physics/collision/steady.h"
#include "lib/physics/joints/joint.h"
#include "lib/physics/prefetch.h"

#include <string.h>

/* A thin mesh in a heap is always being knocked further than it is thick. It looks again only from this share
 * of its radius. */
#define HEAP_KNOCK 0.25F
#define ON_TOP 0.7F /* the least height of the normal under a body that rests on another */

enum {
    MOST_KNOCKS = 8,   /* bodies in a row that one blow is followed through in a tick */
    LEAST_TO_CUT = 256 /* candidates: fewer take less time than waking a thread does */
};

typedef struct Halves {
    Physics *physics;
    size_t ends[2]; /* of each half, in Physics.candidates */
    size_t room;    /* for points between two bodies; those with the world are never left out */
} Halves;

static void collide(NarrowPhase *narrow, Candidate *candidate, size_t room) {
    Body *a = candidate->a, *b = candidate->b;
    const ContactCache *cache = candidate->cache;
    size_t before = narrow->points.count;
    candidate->is_steady = steady_points_hold(narrow->physics, cache, a, b);
    if (candidate->is_steady)
        narrow_phase_steady(narrow, a, b, cache);
    else if (!candidate->pair)
        narrow_phase_world(narrow, a);
    else if (!candidate->is_apart)
        narrow_phase_pair(narrow, a, b, room);
    if (b->kind == BODY_CHARACTER)
        character_drop_points_below(narrow, before);
    candidate->point_count = (uint32_t)(narrow->points.count - before);
}

PREFETCHER void prefetch_candidate(const Candidate *candidate) {
    PREFETCH_FIELDS(candidate->a, swept, steadiness);
    PREFETCH_FIELDS(candidate->b, swept, steadiness);
    if (candidate->cache)
        __builtin_prefetch(candidate->cache);
    if (!candidate->pair)
        PREFETCH_FIELDS(candidate->a, nearby_bounds, nearby);
}

static void collide_half(void *context, int half) {
    const Halves *halves = context;
    NarrowPhase narrow = halves->physics->narrow[half]; /* A copy shares no cache line with the other half. */
    narrow.physics = halves->physics;
    narrow.points.count = 0;
    Candidate *all = halves->physics->candidates.items;
    for (size_t i = half ? halves->ends[0] : 0, sifted = i; i < halves->ends[half]; i++) {
        if (i == sifted) {
            sifted = i + SIFTED_AT_ONCE < halves->ends[half] ? i + SIFTED_AT_ONCE : halves->ends[half];
            sift_candidates(narrow.physics, all + i, sifted - i);
        }
        if (i + SIFTED_AT_ONCE < halves->ends[half])
            prefetch_candidate(&all[i + SIFTED_AT_ONCE]);
        collide(&narrow, &all[i], halves->room);
    }
    halves->physics->narrow[half] = narrow;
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
    ContactCache *cache = candidate->cache ? candidate->cache : pair_make_cache(physics, pair);
    ContactManifold manifold = {.a = candidate->a,
                                .b = candidate->b,
                                .cache = cache,
                                .is_flipped = pair && candidate->a->index > candidate->b->index,
                                .first = (uint32_t)physics->contacts.count,
                                .count = candidate->point_count};
    ARRAY_RESERVE(physics->contacts, physics->contacts.count + manifold.count);
    memcpy(physics->contacts.items + manifold.first, points, manifold.count * sizeof *points);
    physics->contacts.count += manifold.count;
    if (!candidate->is_steady)
        steady_keep(physics, &manifold, points);
    if (pair) {
        sleep_wake_if_asleep(physics, manifold.b);
        widen_margins(physics, &manifold, knock_speed);
    }
    manifold.awake_indices[0] = manifold.a->awake_index;
    manifold.awake_indices[1] = body_active_index(manifold.b);
    ARRAY_PUSH(physics->manifolds, manifold);
}

/* Turns the candidates into manifolds, and empties their list. */
static void collide_candidates(Physics *physics, float knock_speed) {
    size_t count = physics->candidates.count, used = physics->contacts.count;
    Halves halves = {physics,
                     {count < LEAST_TO_CUT ? count : count / 2, count},
                     used < CONTACT_LIMIT ? CONTACT_LIMIT - used : 0};
    const PhysicsTasks *tasks = &physics->settings.tasks;
    if (count >= LEAST_TO_CUT && tasks->run) {
        tasks->run(tasks->context, collide_half, &halves, 2);
    } else {
        collide_half(&halves, 0);
        collide_half(&halves, 1);
    }
    size_t taken = 0;
    for (size_t i = 0; i < count; i++) {
        const Candidate *candidate = &physics->candidates.items[i];
        if (i + TURNS_AHEAD < count && candidate[TURNS_AHEAD].point_count)
            PREFETCH_FIELDS(candidate[TURNS_AHEAD].b, swept, next_margin_speed);
        taken = i == halves.ends[0] ? 0 : taken;
        bool is_left_out = candidate->pair && physics->contacts.count >= CONTACT_LIMIT;
        physics->reports.is_overloaded |= is_left_out;
        if (candidate->point_count && !is_left_out)
            add_manifold(physics, candidate, physics->narrow[i >= halves.ends[0]].points.items + taken,
                         knock_speed);
        else if (candidate->pair && candidate->cache)
            pair_drop_cache(physics, candidate->pair);
        else if (!candidate->pair)
            contact_cache_clear(&candidate->a->with_world);
        else if (!is_left_out)
            steady_note_apart(physics, candidate->a, candidate->pair);
        taken += candidate->point_count;
    }
    physics->candidates.count = 0;
}

static bool pass_through(const Body *a, const Body *b) {
    int either = a->collision | b->collision;
    return either && (either == COLLIDES_NEVER || a->collision == b->collision);
}

bool contacts_are_possible(const Body *a, const Body *b) {
    return bounds_overlap(a->swept, b->swept) && b->kind != BODY_LIQUID && !pass_through(a, b) &&
           !(b->kind == BODY_CHARACTER && a->ignores_character) && !(a->joints && joints_link(a, b));
}

static void consider_pair(Physics *physics, Body *body, Pair *pair) {
    if (pair->apart_tick && !pair->cache && steady_is_apart(physics, body, pair))
        return;
    if (contacts_are_possible(body, pair->other))
        ARRAY_PUSH(physics->candidates,
                   (Candidate){.a = body, .b = pair->other, .pair = pair, .cache = pair->cache});
    else if (pair->cache)
        pair_drop_cache(physics, pair);
}

/* A blow may carry a body further in this tick than it is thick. It then looks again for neighbours, that far
 * in every direction, and passes the warning on to them. Returns whether it did. */
static bool prepare_for_knock(Physics *physics, Body *body) {
    float speed = body->margin_speed, reach = speed * TICK_SECONDS;
    if (body->kind != BODY_DYNAMIC || reach < body->inner_radius + body->speculative_margin)
        return false;
    if (compound_is_in_heap(body) && reach < HEAP_KNOCK * body->outer_radius + body->speculative_margin)
        return false;
    body->margin_speed = 0;
    body->swept = bounds_grown(body->swept, reach);
    body->speculative_margin += reach;
    if (body->pieces)
        compound_plan(body);
    if (!bounds_contain(body->item.bounds, body->swept))
        pairs_refit(physics, body, v3(0, 0, 0));
    FOR_EACH_PAIR (pair, body) {
        if (pair->cache)
            pair->other->margin_speed = maxf(pair->other->margin_speed, speed);
        else
            consider_pair(physics, body, pair);
    }
    collide_candidates(physics, speed);
    return true;
}

PREFETCHER void prefetch_neighbours(const Physics *physics, size_t index) {
    Body *const *bodies = physics->awake.items + index;
    if (index + 3 >= physics->awake.count)
        return;
    __builtin_prefetch(&bodies[3]->pairs);
    prefetch(bodies[2]->pairs.items, 0, bodies[2]->pairs.count * sizeof(Pair));
    FOR_EACH_PAIR (pair, bodies[1])
        __builtin_prefetch(pair->other);
}

/* A pair is listed by whichever of its bodies comes first. One that had no manifold in an earlier listing is
 * tried again, since its sleeper has begun to move. */
static void consider_neighbours(Physics *physics, size_t first) {
    uint32_t listing = ++physics->listings;
    for (size_t i = first; i < physics->awake.count; i++) {
        Body *body = physics->awake.items[i];
        prefetch_neighbours(physics, i);
        if (body->kind != BODY_DYNAMIC)
            continue;
        body->listing = listing;
        FOR_EACH_PAIR (pair, body) {
            const Body *other = pair->other;
            bool is_done = first && pair->cache && body_is_active(other) && other->awake_index < first;
            if (other->listing != listing && !is_done)
                consider_pair(physics, body, pair);
        }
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
        if (physics->awake.items[i]->kind == BODY_DYNAMIC &&
            physics->awake.items[i]->collision != COLLIDES_NEVER)
            ARRAY_PUSH(physics->candidates, (Candidate){.a = physics->awake.items[i],
                                                        .b = physics->world,
                                                        .cache = &physics->awake.items[i]->with_world});
    collide_candidates(physics, 0);
}

bool physics_next_neighbour(const Physics *physics, BodyId id, size_t *cursor, Neighbour *next) {
    const Body *body = body_of(physics, id);
    while (*cursor < body->pairs.count) {
        const Pair *pair = &body->pairs.items[(*cursor)++];
        const Body *other = pair->other;
        if (!pair->cache || !pair->cache->normal_count || other->kind != BODY_DYNAMIC ||
            body_is_sole(physics, other) || !bounds_overlap(bounds_grown(body->bounds, 1), other->bounds))
            continue;
        *next = (Neighbour){other->owner, other->mass, false};
        /* A cache's normals push the body with the lower index. */
        for (int i = 0; i < pair->cache->normal_count; i++)
            next->is_on_top |=
                pair->cache->normals[i].z * (other->index < body->index ? 1.0F : -1.0F) > ON_TOP;
        return true;
    }
    return false;
}
