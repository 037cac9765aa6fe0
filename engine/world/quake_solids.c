/* The solids of Quake and GoldSrc maps: the leaves of each model's drawing tree, and BSPX clip brushes. */
#include "engine/world/builder.h"
#include "engine/world/quake.h"

#define VOID_DEPTH 64.0F /* This many units of the solid around a world are kept. */

enum { LIST_HEADER_SIZE = 16, BRUSH_HEADER_SIZE = 28, BRUSH_SIDE_SIZE = 16 };

/* Adds the leaves below a child. Returns whether one reaches the box that the cell was cut from. */
static bool add_leaves(Builder *builder, int32_t at, ConvexCell cell) {
    const WorldIndex *index = builder->loader->index;
    bool reaches_box = false;
    if (at < 0) {
        builder_add_solid(builder, cell, index->leaf_contents[~at], NO_TEXTURE);
        for (size_t i = 0; i < cell.side_count; i++)
            reaches_box |= builder->cells.sides.items[cell.first_side + i].tag == SIDE_UNSEEN;
        return reaches_box;
    }
    const TreeNode *node = &index->nodes[at];
    for (int side = 0; side < 2 && cell.side_count; side++) {
        int32_t child = node->children[side];
        if (child >= 0 || index->leaf_contents[~child])
            reaches_box |= add_leaves(
                builder, child,
                builder_clip(builder, cell, side ? node->plane : plane_flipped(node->plane), NO_TEXTURE));
    }
    return reaches_box;
}

static bool add_tree(Builder *builder, int32_t root, Bounds box, uint32_t tag) {
    return (root >= 0 || builder->loader->index->leaf_contents[~root]) &&
           add_leaves(builder, root, cell_box(&builder->cells, box, tag));
}

/* Takes one brush off a list, and adds it if it is a clip brush: the tree has all the others. */
static bool take_brush(Builder *builder, Record *record, bool wanted) {
    size_t left = (size_t)(record->lump->bytes + record->lump->size - record->at);
    if (left < BRUSH_HEADER_SIZE ||
        left - BRUSH_HEADER_SIZE < read_u16(record->at + 26) * (size_t)BRUSH_SIDE_SIZE)
        return loader_fail(builder->loader, "bad-map", "the BSPX brush list is cut short");
    Vec3 low = take_point(record), high = take_point(record);
    wanted &= quake_contents((int16_t)take_number(record, false)) == CONTENTS_PLAYER_CLIP;
    ConvexCell cell = wanted ? cell_box(&builder->cells, (Bounds){low, high}, NO_TEXTURE) : (ConvexCell){0};
    for (uint32_t sides = take_number(record, false); sides; sides--)
        cell = builder_clip(builder, cell, take_plane_itself(record), NO_TEXTURE);
    builder_add_solid(builder, cell, CONTENTS_PLAYER_CLIP, NO_TEXTURE);
    return !builder->loader->failed;
}

/* Takes one model's list, which starts with a version, the model, and counts of brushes and of sides. */
static void take_brush_list(Builder *builder, Record *record, bool wanted) {
    uint32_t count = read_u32(take_bytes(record, LIST_HEADER_SIZE) + 8);
    while (count && take_brush(builder, record, wanted))
        count--;
}

/* Returns where each model's list starts, with NULL for a model that has none. */
static const uint8_t **find_brush_lists(const QuakeMap *map, Builder *builder) {
    const uint8_t **lists = ARENA_NEW(&map->loader->scratch, const uint8_t *, map->models.count);
    Record record = record_at(map->loader, &map->brushes, 0);
    while (range_fits((size_t)(record.at - map->brushes.bytes), LIST_HEADER_SIZE, map->brushes.size) &&
           read_u32(record.at) == 1 && record_refers(&record, &map->models, read_u32(record.at + 4), 1)) {
        lists[read_u32(record.at + 4)] = record.at;
        take_brush_list(builder, &record, false);
        record.number++;
    }
    return lists;
}

/* Quake's compilers store bounds that are a unit too small each way; GoldSrc's mostly do not. */
static Bounds true_bounds(const QuakeMap *map, uint32_t model, Bounds stored) {
    Bounds bounds = bounds_grown(stored, map->is_goldsrc ? 0 : 1);
    WorldModel faces = map->loader->model_faces[model];
    for (uint32_t i = faces.first_face; i < faces.first_face + faces.face_count; i++)
        if (map->loader->faces[i].vertex_count)
            bounds = bounds_union(bounds, map->loader->faces[i].bounds);
    return bounds;
}

void quake_build_models(const QuakeMap *map, const int32_t *roots, const Bounds *bounds) {
    MapLoader *loader = map->loader;
    Builder builder = {.loader = loader};
    const uint8_t **brush_lists = find_brush_lists(map, &builder);
    for (uint32_t model = 0; model < map->models.count && !loader->failed; model++) {
        Bounds box = true_bounds(map, model, bounds[model]);
        builder_begin_model(&builder, model);
        /* Some compilers leave out of a brush entity's tree the sides that are not drawn. */
        if (add_tree(&builder, roots[model], bounds_grown(box, VOID_DEPTH), SIDE_UNSEEN) && model) {
            builder_restart_model(&builder);
            add_tree(&builder, roots[model], box, NO_TEXTURE);
        }
        if (brush_lists[model])
            take_brush_list(&builder, &(Record){loader, &map->brushes, model, brush_lists[model]}, true);
        if (model && !loader->models[model].solid_count)
            builder_add_solid(&builder, cell_box(&builder.cells, box, NO_TEXTURE), CONTENTS_OTHER,
                              NO_TEXTURE);
        builder_end_model(&builder);
    }
    builder_free(&builder);
}
