/* Bounding volume hierarchies, laid out depth first so that a search needs no stack. */
#ifndef SCUFF_WORLD_BVH_H
#define SCUFF_WORLD_BVH_H

#include "lib/core/memory.h"
#include "lib/core/vec.h"

#include <stdint.h>

typedef struct BvhNode {
    Bounds bounds;
    uint32_t size; /* nodes in its subtree, with itself: 1 for a leaf */
    uint32_t item; /* of a leaf */
} BvhNode;

typedef ARRAY(BvhNode) BvhNodes;

/* One hierarchy among the nodes of several. */
typedef struct Bvh {
    uint32_t first, count;
} Bvh;

/* Appends a hierarchy over the bounds and items of `leaves`, and empties that. */
Bvh bvh_build(BvhNodes *nodes, BvhNodes *leaves);

typedef struct BvhSearch {
    const BvhNode *at, *end;
    Bounds box;
} BvhSearch;

static inline BvhSearch bvh_search(const BvhNodes *nodes, Bvh bvh, Bounds box) {
    return (BvhSearch){nodes->items + bvh.first, nodes->items + bvh.first + bvh.count, box};
}

/* The next item whose bounds overlap the box; false when there is none. */
static inline bool bvh_next(BvhSearch *search, uint32_t *item) {
    const BvhNode *node = search->at;
    Bounds box = search->box;
    while (node < search->end) {
        /* One branch, where bounds_overlap has six that cannot be foreseen. */
        Vec3 apart = v3_max(v3_sub(node->bounds.min, box.max), v3_sub(box.min, node->bounds.max));
        if (!(maxf(maxf(apart.x, apart.y), apart.z) <= 0)) {
            node += node->size;
        } else if (node->size > 1) {
            node++;
        } else {
            *item = node->item;
            search->at = node + 1;
            return true;
        }
    }
    return false;
}

#endif
