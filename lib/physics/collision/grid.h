/* The broad phase's index: a hashed grid of boxes. What does not move costs nothing. A grid starts as {0}. */
#ifndef SCUFF_COLLISION_GRID_H
#define SCUFF_COLLISION_GRID_H

#include "lib/core/memory.h"
#include "lib/core/vec.h"

#include <stdint.h>

/* Lives in what it stands for. The bounds must not change while it is in a grid. */
typedef struct GridItem {
    Bounds bounds;
    uint32_t index, large_index;
    uint64_t last_search;
} GridItem;

typedef struct GridLink {
    GridItem *item;
    uint32_t next; /* 0 ends a list */
} GridLink;

typedef ARRAY(GridItem *) GridItems;

typedef struct Grid {
    uint32_t *buckets;
    ARRAY(GridLink) links;
    uint32_t free_link;
    GridItems all;
    GridItems large; /* These span too many cells, so every search tries them. */
    GridItems found;
    uint64_t searches;
} Grid;

void grid_free(Grid *grid);
void grid_add(Grid *grid, GridItem *item);
void grid_remove(Grid *grid, GridItem *item);
void grid_move(Grid *grid, GridItem *item, Bounds bounds);
/* The items that overlap the box, each once. The list lasts until the next search. */
const GridItems *grid_search(Grid *grid, Bounds box);

#endif
