#include "lib/physics/solver/islands.h"

#include "lib/physics/joints/joint.h"

enum { CREEPING_MOVES = 3 };
#define ISLAND_BUDGET 30000.0F /* contacts times iterations */
#define AGITATED_SPEED 150.0F  /* units/s: in an island that is flying apart, nobody sees a small error */

const int tier_iterations[TIER_COUNT] = {4, 8, 16, 40, 120, 400};

static Island *island_at(Islands *islands, uint32_t at) {
    Island *all = islands->all.items;
    while (all[at].parent != at)
        at = all[at].parent = all[all[at].parent].parent;
    return &all[at];
}

static Island *island_of(Islands *islands, const Body *body) {
    return island_at(islands, body->awake_index);
}

static void join(Islands *islands, const Body *a, const Body *b) {
    if (b && body_is_active(a) && body_is_active(b))
        island_of(islands, b)->parent = island_of(islands, a)->parent;
}

static void add_body(Island *island, const Body *body) {
    island->bodies++;
    island->has_joints |= body->joints && body_is_active(body);
    island->creeps |= body->slow_moves >= CREEPING_MOVES;
    island->lightest = minf(island->lightest, body->mass);
    island->heaviest = maxf(island->heaviest, body->mass);
    island->lowest = minf(island->lowest, body->bounds.min.z);
    island->highest = maxf(island->highest, body->bounds.max.z);
    island->thickness += body->bounds.max.z - body->bounds.min.z;
    island->fastest_squared = maxf(island->fastest_squared, v3_length_squared(body->at_start.linear));
}

/* A heap too big for its iterations would sink into itself. Shown to the solver as lighter the higher up they
 * are, its bodies are held up in a few passes. That would pump energy into a heap of
 * bouncy things, though. */
static float halvings_per_layer(const Island *island) {
    float restitution = island->restitution / (float)(island->contacts + 1);
    return 2 * clampf((0.7F - restitution) / 0.4F, 0, 1);
}

static int choose_tier(Island *island) {
    if (!island->is_urgent && !island->has_joints)
        return NO_TIER;
    bool needs_care = island->creeps && island->bodies <= FEW_BODIES && island->contacts > 1;
    if (island->bodies == 1 && !island->has_joints && !needs_care)
        return island->contacts > 1;
    /* An error spreads through a stack as heat does, so the work goes with the square of its height. */
    float height = (island->highest - island->lowest) / island->thickness * (float)island->bodies;
    float wanted = 4 * height * height * maxf(island->heaviest / island->lightest / 2, 1);
    if (island->has_joints || needs_care)
        wanted = maxf(wanted, 40 * (float)island->bodies);
    else if (island->fastest_squared > AGITATED_SPEED * AGITATED_SPEED && island->bodies > FEW_BODIES)
        wanted = minf(wanted, 16);
    int tier = 1;
    while (tier + 1 < TIER_COUNT && (float)tier_iterations[tier] < wanted &&
           (float)tier_iterations[tier + 1] * (float)(island->contacts + island->bodies) <= ISLAND_BUDGET)
        tier++;
    if (height > 2 && (float)tier_iterations[tier] < 2 * height * height && !island->has_joints)
        island->halvings_per_unit = halvings_per_layer(island) * (float)island->bodies / island->thickness;
    return tier;
}

static void join_all(Islands *islands, const Physics *physics) {
    const Bodies *awake = &physics->awake;
    ARRAY_RESERVE(islands->all, awake->count);
    for (uint32_t i = 0; i < awake->count; i++)
        islands->all.items[i] = (Island){.parent = i,
                                         .first_body = END_OF_ISLAND,
                                         .first_manifold = END_OF_ISLAND,
                                         .lightest = INFINITY,
                                         .lowest = INFINITY,
                                         .highest = -INFINITY};
    for (size_t i = 0; i < physics->manifolds.count; i++)
        join(islands, physics->manifolds.items[i].a, physics->manifolds.items[i].b);
    for (size_t i = 0; i < awake->count; i++)
        for (const Joint *joint = awake->items[i]->joints; joint; joint = joint_next(joint, awake->items[i]))
            join(islands, awake->items[i], joint_other(joint, awake->items[i]));
}

void islands_find(Islands *islands, const Physics *physics) {
    join_all(islands, physics);
    ARRAY_RESERVE(islands->next_body, physics->awake.count);
    ARRAY_RESERVE(islands->next_manifold, physics->manifolds.count);
    for (uint32_t i = (uint32_t)physics->awake.count; i-- > 0;) {
        Island *island = island_at(islands, i);
        add_body(island, physics->awake.items[i]);
        islands->next_body.items[i] = island->first_body;
        island->first_body = i;
    }
    for (uint32_t i = (uint32_t)physics->manifolds.count; i-- > 0;) {
        const ContactManifold *manifold = &physics->manifolds.items[i];
        Island *island = island_at(islands, manifold->a_index);
        island->contacts += (int)manifold->count;
        island->restitution += manifold->restitution * (float)manifold->count;
        island->is_urgent |= manifold->is_urgent;
        islands->next_manifold.items[i] = island->first_manifold;
        island->first_manifold = i;
    }
    for (int tier = 0; tier < TIER_COUNT; tier++)
        islands->by_tier[tier].count = 0;
    for (uint32_t i = 0; i < physics->awake.count; i++) {
        Island *island = &islands->all.items[i];
        island->tier = island->parent == i ? choose_tier(island) : NO_TIER;
        if (island->tier != NO_TIER)
            ARRAY_PUSH(islands->by_tier[island->tier], island);
    }
}

void islands_free(Islands *islands) {
    ARRAY_FREE(islands->all);
    ARRAY_FREE(islands->next_body);
    ARRAY_FREE(islands->next_manifold);
    for (int tier = 0; tier < TIER_COUNT; tier++)
        ARRAY_FREE(islands->by_tier[tier]);
}
