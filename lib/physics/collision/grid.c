#include "lib/physics/collision/grid.h"

#include <string.h>

enum { BUCKET_COUNT = 1 << 15, MOST_CELLS = 64 };
#define CELL_SIZE 96.0F /* units: a few crates wide */
#define FARTHEST_CELL 1e6F

typedef struct Cells {
    int min[3], max[3];
} Cells;

/* A quarter of a cell is added, or all that rests on a floor at height 0 would be in two layers. */
static int cell_of(float coordinate) {
    return (int)(clampf(coordinate / CELL_SIZE, -FARTHEST_CELL, FARTHEST_CELL) + (FARTHEST_CELL + 0.25F));
}

static Cells cells_of(Bounds box) {
    return (Cells){{cell_of(box.min.x), cell_of(box.min.y), cell_of(box.min.z)},
                   {cell_of(box.max.x), cell_of(box.max.y), cell_of(box.max.z)}};
}

/* Lists the buckets that the box touches. Returns -1 if they are too many. */
static int buckets_of(Bounds box, uint32_t buckets[MOST_CELLS]) {
    Cells cells = cells_of(box);
    int count = 0;
    for (int z = cells.min[2]; z <= cells.max[2]; z++) {
        for (int y = cells.min[1]; y <= cells.max[1]; y++) {
            for (int x = cells.min[0]; x <= cells.max[0]; x++) {
                if (count == MOST_CELLS)
                    return -1;
                buckets[count++] = ((uint32_t)x + (uint32_t)y * 181U + (uint32_t)z * 12289U) % BUCKET_COUNT;
            }
        }
    }
    return count;
}

void grid_free(Grid *grid) {
    free(grid->buckets);
    ARRAY_FREE(grid->links);
    ARRAY_FREE(grid->all);
    ARRAY_FREE(grid->large);
    ARRAY_FREE(grid->found);
}

static void link_item(Grid *grid, GridItem *item) {
    uint32_t buckets[MOST_CELLS];
    int count = buckets_of(item->bounds, buckets);
    if (count < 0) {
        item->large_index = (uint32_t)grid->large.count;
        ARRAY_PUSH(grid->large, item);
    }
    for (int i = 0; i < count; i++) {
        if (!grid->free_link) {
            grid->free_link = (uint32_t)grid->links.count;
            ARRAY_PUSH(grid->links, (GridLink){0});
        }
        uint32_t link = grid->free_link;
        grid->free_link = grid->links.items[link].next;
        grid->links.items[link] = (GridLink){item, grid->buckets[buckets[i]]};
        grid->buckets[buckets[i]] = link;
    }
}

static void unlink_item(Grid *grid, const GridItem *item) {
    uint32_t buckets[MOST_CELLS];
    int count = buckets_of(item->bounds, buckets);
    if (count < 0) {
        ARRAY_LAST(grid->large)->large_index = item->large_index;
        ARRAY_SWAP_REMOVE(grid->large, item->large_index);
    }
    for (int i = 0; i < count; i++) {
        uint32_t *from = &grid->buckets[buckets[i]];
        while (grid->links.items[*from].item != item)
            from = &grid->links.items[*from].next;
        uint32_t link = *from;
        *from = grid->links.items[link].next;
        grid->links.items[link].next = grid->free_link;
        grid->free_link = link;
    }
}

void grid_add(Grid *grid, GridItem *item) {
    if (!grid->buckets) {
        grid->buckets = NEW_ARRAY(uint32_t, BUCKET_COUNT);
        ARRAY_PUSH(grid->links, (GridLink){0});
    }
    item->index = (uint32_t)grid->all.count;
    ARRAY_PUSH(grid->all, item);
    link_item(grid, item);
}

void grid_remove(Grid *grid, GridItem *item) {
    unlink_item(grid, item);
    ARRAY_LAST(grid->all)->index = item->index;
    ARRAY_SWAP_REMOVE(grid->all, item->index);
}

void grid_move(Grid *grid, GridItem *item, Bounds bounds) {
    Cells before = cells_of(item->bounds), after = cells_of(bounds);
    bool same_cells = memcmp(&before, &after, sizeof before) == 0;
    if (!same_cells)
        unlink_item(grid, item);
    item->bounds = bounds;
    if (!same_cells)
        link_item(grid, item);
}

static inline void consider(Grid *grid, GridItem *item, Bounds box) {
    if (bounds_overlap(item->bounds, box) && item->last_search != grid->searches) {
        item->last_search = grid->searches;
        ARRAY_PUSH(grid->found, item);
    }
}

const GridItems *grid_search(Grid *grid, Bounds box) {
    grid->searches++;
    grid->found.count = 0;
    uint32_t buckets[MOST_CELLS];
    int count = grid->buckets ? buckets_of(box, buckets) : -1;
    const GridItems *unindexed = count < 0 ? &grid->all : &grid->large;
    for (size_t i = 0; i < unindexed->count; i++)
        consider(grid, unindexed->items[i], box);
    for (int i = 0; i < count; i++)
        for (uint32_t link = grid->buckets[buckets[i]]; link; link = grid->links.items[link].next)
            consider(grid, grid->links.items[link].item, box);
    return &grid->found;
}
