/* Keeps a Pair for every two bodies whose loose bounds overlap. Only a body that leaves its bounds costs
 * time. */
#include "lib/physics/internal.h"

#define LOOSENESS 2.0F /* units */

static void link_side(Pair *pair, int side) {
    Body *body = pair->bodies[side];
    body->liquid_pairs += pair->bodies[!side]->kind == BODY_LIQUID;
    pair->next[side] = body->pairs;
    if (body->pairs)
        body->pairs->previous[pair_side(body->pairs, body)] = pair;
    body->pairs = pair;
}

static void unlink_side(const Pair *pair, int side) {
    Body *body = pair->bodies[side];
    Pair *next = pair->next[side], *previous = pair->previous[side];
    body->liquid_pairs -= pair->bodies[!side]->kind == BODY_LIQUID;
    if (next)
        next->previous[pair_side(next, body)] = previous;
    if (previous)
        previous->next[pair_side(previous, body)] = next;
    else
        body->pairs = next;
}

static void add_pair(Physics *physics, Body *a, Body *b) {
    if (physics->pair_count >= PAIR_LIMIT)
        return;
    physics->pair_count++;
    Pair *pair = physics->free_pairs ? physics->free_pairs : ARENA_NEW(&physics->arena, Pair, 1);
    physics->free_pairs = pair->next[0];
    *pair = (Pair){.bodies = {a, b}};
    link_side(pair, 0);
    link_side(pair, 1);
}

static void remove_pair(Physics *physics, Pair *pair) {
    physics->pair_count--;
    pair_drop_cache(pair);
    unlink_side(pair, 0);
    unlink_side(pair, 1);
    pair->next[0] = physics->free_pairs;
    physics->free_pairs = pair;
}

/* `lead` is how far ahead the new bounds reach. */
void pairs_refit(Physics *physics, Body *body, Vec3 lead) {
    Bounds loose = bounds_grown(bounds_union(body->swept, bounds_moved(body->swept, lead)), LOOSENESS);
    grid_move(&physics->grid, &body->item, loose);
    body->nearby_bounds = BOUNDS_EMPTY;
    const GridItems *found = grid_search(&physics->grid, loose);
    uint64_t search = physics->grid.searches;
    for (Pair *pair = body->pairs, *next; pair; pair = next) {
        next = pair_next(pair, body);
        Body *other = pair_other(pair, body);
        if (other->item.last_search == search)
            other->paired_search = search;
        else
            remove_pair(physics, pair);
    }
    for (size_t i = 0; i < found->count; i++) {
        Body *other = body_of_item(found->items[i]);
        bool either_can_move = body->kind == BODY_DYNAMIC || other->kind == BODY_DYNAMIC;
        if (other != body && other->paired_search != search && either_can_move)
            add_pair(physics, body, other);
    }
    if (body->kind == BODY_DYNAMIC)
        body->is_near_liquid = physics->map.is_near(physics->map.context, 0, loose, MASK_LIQUID);
}

void pairs_drop(Physics *physics, Body *body) {
    for (Pair *pair = body->pairs, *next; pair; pair = next) {
        next = pair_next(pair, body);
        remove_pair(physics, pair);
    }
}
