/* Cuts the world's space into convex leaves, and finds which of them are outside a sealed map.
 *
 * Crowded space is halved along an axis, so the tree stays shallow. The rest is cut by the planes of the
 * brushes that seal. Open leaves that touch are joined into regions, and as in a compiler, a map is sealed if
 * no entity stands in the region around it. Every region without an entity is then void. */
#include "engine/world/source/leaves.h"

enum {
    FEW_WALLS = 4,    /* Space with more sealing brushes is halved, if that parts them. */
    FEW_DETAILS = 24, /* So is space with more of anything, to keep each leaf's list of faces short. */
    FEW_PLANES = 12,  /* A brush with more cuts by its planes in order, without comparing them. */
    DEPTH_LIMIT = 256,
    BORDER = 0 /* This tags the sides of the box around the map. */
};

#define MARGIN 64.0F /* The box reaches this many units beyond the brushes. */

/* This is a brush or a patch in the space that is being cut. */
typedef struct Item {
    Bounds bounds;
    const MapSolid *wall;  /* This is NULL if it does not seal. */
    uint32_t spent_planes; /* The space is known to be behind this many of its first planes. */
} Item;

typedef struct TreeBuilder {
    Source *source;
    CellStack cells;
    ARRAY(Item) items; /* Each level's list follows that of the level above. */
    ARRAY(float) marks;
    ARRAY(TreeNode) nodes;
    ARRAY(WorldLeaf) leaves;
    ARRAY(uint32_t) regions; /* Each leaf leads to another of its region. The outside is VOID_LEAF's. */
} TreeBuilder;

/* ---- Regions ---- */

static uint32_t region_of(TreeBuilder *tree, uint32_t leaf) {
    uint32_t *regions = tree->regions.items;
    while (regions[leaf] != leaf)
        leaf = regions[leaf] = regions[regions[leaf]];
    return leaf;
}

static void join_regions(TreeBuilder *tree, uint32_t a, uint32_t b) {
    a = region_of(tree, a);
    b = region_of(tree, b);
    tree->regions.items[a < b ? b : a] = a < b ? a : b;
}

/* This is the opening between a node's two children. */
typedef struct Portal {
    TreeBuilder *tree;
    int32_t back;
    uint32_t front_leaf;
} Portal;

static bool join_behind(const Walk *walk, uint32_t leaf, const Winding *part) {
    const Portal *portal = walk->context;
    (void)part;
    join_regions(portal->tree, portal->front_leaf, leaf);
    return false;
}

static bool look_behind(const Walk *walk, uint32_t leaf, const Winding *part) {
    Portal *portal = walk->context;
    portal->front_leaf = leaf;
    return leaves_walk(&(Walk){walk->loader, walk->nodes, v3_neg(walk->facing), join_behind, portal},
                       portal->back, part);
}

/* ---- Cutting ---- */

static int32_t add_open_leaf(TreeBuilder *tree, ConvexCell cell) {
    uint32_t leaf = (uint32_t)tree->leaves.count;
    ARRAY_PUSH(tree->leaves, (WorldLeaf){cell_bounds(&tree->cells, cell), .cluster = -1});
    ARRAY_PUSH(tree->regions, leaf);
    tree->source->loader->temporary_bytes += sizeof(WorldLeaf) + sizeof(TreeNode);
    for (size_t i = cell.first_side; i < cell.first_side + cell.side_count; i++)
        if (tree->cells.sides.items[i].tag == BORDER)
            join_regions(tree, leaf, VOID_LEAF);
    return ~(int32_t)leaf;
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* Returns the size of the larger half if the items from `first` on are parted at the median of their ends. */
static size_t try_axis(TreeBuilder *tree, size_t first, Bounds space, int axis, Plane *plane) {
    const Item *items = tree->items.items;
    size_t count = tree->items.count - first, in_front = 0, behind = 0;
    tree->marks.count = 0;
    for (size_t i = first; i < first + count; i += count / 16 + 1) {
        for (int end = 0; end < 2; end++) {
            float at = v3_at(end ? items[i].bounds.max : items[i].bounds.min, axis);
            if (at > v3_at(space.min, axis) + 1 && at < v3_at(space.max, axis) - 1)
                ARRAY_PUSH(tree->marks, at);
        }
    }
    if (!tree->marks.count)
        return count;
    ARRAY_SORT(tree->marks, compare_floats);
    *plane = (Plane){v3(axis == 0, axis == 1, axis == 2), tree->marks.items[tree->marks.count / 2]};
    for (size_t i = first; i < first + count; i++) {
        in_front += v3_at(items[i].bounds.max, axis) > plane->distance;
        behind += v3_at(items[i].bounds.min, axis) < plane->distance;
    }
    return in_front > behind ? in_front : behind;
}

static bool find_halving(TreeBuilder *tree, size_t first, Bounds space, Plane *best) {
    size_t count = tree->items.count - first, least = count - count / 8;
    bool is_found = false;
    for (int axis = 0; axis < 3; axis++) {
        Plane plane;
        size_t larger = try_axis(tree, first, space, axis, &plane);
        if (larger < least) {
            least = larger;
            *best = plane;
            is_found = true;
        }
    }
    return is_found;
}

typedef enum Meeting { MEETING_NONE, MEETING_CUTS, MEETING_FILLS } Meeting;

/* If the brush cuts the cell, this gives the plane of it that takes the most away. */
static Meeting meet(TreeBuilder *tree, ConvexCell cell, Item *item, Plane *cut, double *depth) {
    const Plane *planes = tree->source->planes.items + item->wall->first_plane;
    uint32_t count = item->wall->plane_count;
    *depth = 0;
    for (uint32_t i = item->spent_planes; i < count && (*depth == 0 || count <= FEW_PLANES); i++) {
        HeightRange range = cell_heights(&tree->cells, cell, planes[i]);
        tree->source->loader->work += cell.side_count;
        if (range.high <= THINNEST_CUT) {
            item->spent_planes += i == item->spent_planes;
        } else if (range.low >= -THINNEST_CUT) {
            return MEETING_NONE;
        } else if (range.high > *depth) {
            *depth = range.high;
            *cut = planes[i];
        }
    }
    return *depth > 0 ? MEETING_CUTS : MEETING_FILLS;
}

/* Drops the sealing brushes that miss the cell. Gives a plane of the one that is nearest to filling it. */
static Meeting find_wall(TreeBuilder *tree, size_t first, ConvexCell cell, Plane *best) {
    double least = INFINITY;
    for (size_t i = first; i < tree->items.count;) {
        const MapSolid *wall = tree->items.items[i].wall;
        Plane cut;
        double depth = INFINITY;
        Meeting meeting = wall ? meet(tree, cell, &tree->items.items[i], &cut, &depth) : MEETING_CUTS;
        if (meeting == MEETING_FILLS)
            return meeting;
        if (meeting == MEETING_NONE) {
            ARRAY_SWAP_REMOVE(tree->items, i);
            continue;
        }
        if (wall && depth < least) {
            least = depth;
            *best = cut;
        }
        i++;
    }
    return least < INFINITY ? MEETING_CUTS : MEETING_NONE;
}

/* Lists, after the items from `first` on, those of them that reach into the space. Returns how many seal. */
static size_t narrow(TreeBuilder *tree, size_t first, Bounds space) {
    Bounds inner = bounds_grown(space, -(float)TOUCHING);
    size_t walls = 0;
    for (size_t i = first, end = tree->items.count; i < end; i++) {
        Item item = tree->items.items[i];
        if (bounds_overlap(item.bounds, inner)) {
            ARRAY_PUSH(tree->items, item);
            walls += item.wall != NULL;
        }
    }
    return walls;
}

static int32_t build(TreeBuilder *tree, ConvexCell cell, size_t first, int depth);

static int32_t split(TreeBuilder *tree, ConvexCell cell, size_t first, int depth, Plane plane) {
    TreeNode node = {.plane = plane};
    Winding opening = {.count = 0};
    for (int side = 0; side < 2; side++) {
        ConvexCell half = cell_clip(&tree->cells, cell, side ? plane : plane_flipped(plane), !BORDER);
        if (half.side_count)
            cell_side_winding(&tree->cells, &tree->cells.sides.items[half.first_side + half.side_count - 1],
                              &opening);
        node.children[side] = half.side_count ? build(tree, half, first, depth + 1) : ~WALL_LEAF;
    }
    if (node.children[0] == ~WALL_LEAF && node.children[1] == ~WALL_LEAF)
        return ~WALL_LEAF;
    ARRAY_PUSH(tree->nodes, node);
    Portal portal = {tree, .back = node.children[1]};
    if (opening.count && node.children[1] != ~WALL_LEAF)
        leaves_walk(&(Walk){tree->source->loader, tree->nodes.items, plane.normal, look_behind, &portal},
                    node.children[0], &opening);
    return (int32_t)tree->nodes.count - 1;
}

/* Returns the tree of a cell. The items from `first` on are those of the cell that it was cut from. Past the
 * limit of depth, space counts as open, so that at worst the map is taken to leak. */
static int32_t build(TreeBuilder *tree, ConvexCell cell, size_t first, int depth) {
    size_t own = tree->items.count;
    if (!loader_spend(tree->source->loader, 4 * (own - first) + 16 * cell.side_count))
        return ~WALL_LEAF;
    Bounds space = cell_bounds(&tree->cells, cell);
    size_t walls = narrow(tree, first, space);
    Plane plane = {0};
    bool is_crowded = walls > FEW_WALLS || tree->items.count - own > FEW_DETAILS;
    Meeting meeting = depth == DEPTH_LIMIT ? MEETING_NONE
                      : is_crowded && find_halving(tree, own, space, &plane)
                          ? MEETING_CUTS
                          : find_wall(tree, own, cell, &plane);
    int32_t result = meeting == MEETING_FILLS  ? ~WALL_LEAF
                     : meeting == MEETING_NONE ? add_open_leaf(tree, cell)
                                               : split(tree, cell, own, depth, plane);
    tree->items.count = own;
    return result;
}

/* Lists the world's brushes and patches, and returns their bounds. */
static Bounds list_items(TreeBuilder *tree) {
    const Source *source = tree->source;
    for (size_t i = 0; i < source->brushes.count && source->brushes.items[i].model == 0; i++) {
        const MapSolid *solid = &source->solids.items[i];
        ARRAY_PUSH(tree->items,
                   (Item){solid->bounds, .wall = source->brushes.items[i].fill <= FILL_SKY ? solid : NULL});
    }
    for (size_t i = 0; i < source->patches.count && source->patches.items[i].model == 0; i++) {
        const SourcePatch *patch = &source->patches.items[i];
        Item item = {.bounds = BOUNDS_EMPTY};
        for (uint32_t k = 0; k < patch->size[0] * patch->size[1]; k++)
            item.bounds = bounds_with(item.bounds, patch->controls[k].position);
        ARRAY_PUSH(tree->items, item);
    }
    Bounds all = tree->items.count ? BOUNDS_EMPTY : (Bounds){0};
    for (size_t i = 0; i < tree->items.count; i++)
        all = bounds_union(all, tree->items.items[i].bounds);
    return all;
}

/* ---- The void ---- */

static uint32_t leaf_at(const TreeBuilder *tree, int32_t root, Vec3 point) {
    return (uint32_t)~tree_descend(tree->nodes.items, root, point);
}

/* Marks the region that a point entity stands in. One that touches a wall from outside makes no leak. */
static bool occupy(TreeBuilder *tree, int32_t root, const EntityKeys *keys, bool *is_occupied) {
    bool is_start = str_starts_with(str_of(entity_keys_text(keys, "classname")), "info_player");
    Vec3 at = {0};
    str_to_vec3(str_of(entity_keys_text(keys, "origin")), &at);
    if (entity_keys_text(keys, "model")[0] == '*' || (v3_length_squared(at) == 0 && !is_start))
        return false;
    uint32_t low = leaf_at(tree, root, v3_sub(at, v3_splat(SAME_PLANE)));
    uint32_t high = leaf_at(tree, root, v3_add(at, v3_splat(SAME_PLANE)));
    uint32_t region = region_of(tree, high == WALL_LEAF ? low : high);
    if (region == WALL_LEAF || (region == VOID_LEAF && (low == WALL_LEAF || high == WALL_LEAF)))
        return false;
    is_occupied[region] = true;
    return true;
}

/* Returns whether the map is sealed. The entities of a .ent file count as well as the map's own. */
static bool find_occupied(TreeBuilder *tree, int32_t root, bool *is_occupied) {
    const Source *source = tree->source;
    const Map *map = &source->loader->world->map;
    bool has_occupant = false;
    for (size_t i = 1; i < source->entities.count; i++) {
        const SourceEntity *entity = &source->entities.items[i];
        if (!entity->has_geometry && !entity->is_merged && !entity->is_omitted)
            has_occupant |= occupy(tree, root, &entity->keys, is_occupied);
    }
    size_t most = strcmp(map->entity_file, map->file) == 0 ? 0 : ENTITY_LIMIT;
    EntityList others = entity_text_parse(&source->loader->scratch, map->entity_text, map->entity_file, most,
                                          (DiagnosticSink){0});
    for (size_t i = 1; i < others.count; i++)
        has_occupant |= occupy(tree, root, &others.entities[i], is_occupied);
    return has_occupant && !is_occupied[VOID_LEAF];
}

static void fill_void(TreeBuilder *tree, int32_t root) {
    bool *is_occupied = ARENA_NEW(&tree->source->loader->scratch, bool, tree->leaves.count);
    if (!find_occupied(tree, root, is_occupied))
        return;
    for (size_t i = 0; i < 2 * tree->nodes.count; i++) {
        int32_t *child = &tree->nodes.items[i / 2].children[i % 2];
        if (*child <= ~FIRST_OPEN_LEAF && !is_occupied[region_of(tree, (uint32_t) ~*child)])
            *child = ~VOID_LEAF;
    }
}

void source_build_tree(Source *source) {
    WorldIndex *index = source->loader->index;
    TreeBuilder tree = {.source = source};
    for (uint32_t leaf = 0; leaf < FIRST_OPEN_LEAF; leaf++) {
        ARRAY_PUSH(tree.leaves, (WorldLeaf){.cluster = -1});
        ARRAY_PUSH(tree.regions, leaf);
    }
    Bounds box = bounds_grown(list_items(&tree), MARGIN);
    index->root = build(&tree, cell_box(&tree.cells, box, BORDER), 0, 0);
    fill_void(&tree, index->root);
    index->nodes = arena_copy(&index->arena, tree.nodes.items, tree.nodes.count, sizeof(TreeNode));
    source->loader->world->leaves = source->leaves =
        arena_copy(&index->arena, tree.leaves.items, tree.leaves.count, sizeof(WorldLeaf));
    source->loader->world->leaf_count = tree.leaves.count;
    uint8_t *contents = ARENA_NEW(&index->arena, uint8_t, tree.leaves.count);
    contents[VOID_LEAF] = CONTENTS_SOLID;
    index->leaf_contents = contents;
    cell_stack_free(&tree.cells);
    ARRAY_FREE(tree.items);
    ARRAY_FREE(tree.marks);
    ARRAY_FREE(tree.nodes);
    ARRAY_FREE(tree.leaves);
    ARRAY_FREE(tree.regions);
}
