/* The lumps, trees and models of Quake and GoldSrc maps. */
#include "engine/world/quake.h"

#include "engine/world/families.h"

enum { LUMP_COUNT = 15, BSPX_NAME_SIZE = 24, BSPX_ENTRY_SIZE = 32, GOLDSRC_VERSION = 30 };
/* Xash's extra header follows the usual one: "XASH", a version, and the places of more lumps. */
enum { EXTRA_HEADER = 4 + 8 * LUMP_COUNT, EXTRA_LUMPS = EXTRA_HEADER + 8, EXTRA_LUMP_COUNT = 12 };
enum { EXTRA_VERSION = 4, CLIP_NODE_SIZE = 8, WIDE_CLIP_NODE_SIZE = 12 };

uint8_t quake_contents(int32_t contents) {
    switch (contents) {
    case -1:
        return 0;
    case -2:
        return CONTENTS_SOLID;
    case -3:
        return CONTENTS_WATER;
    case -4:
        return CONTENTS_SLIME;
    case -5:
        return CONTENTS_LAVA;
    case -6:
        return CONTENTS_SKY;
    case -8:
        return CONTENTS_PLAYER_CLIP;
    default: /* The values -9 to -14 are currents. */
        return contents <= -9 && contents >= -14 ? CONTENTS_WATER : CONTENTS_OTHER;
    }
}

static bool has_extra_header(const ContentFile *file) {
    return range_fits(EXTRA_LUMPS, 8 * (uint64_t)EXTRA_LUMP_COUNT, file->size) &&
           memcmp(file->bytes + EXTRA_HEADER, "XASH", 4) == 0;
}

/* Like Xash, Scuff passes over the lumps of the header's older versions. */
static bool has_extra_lumps(const QuakeMap *map) {
    return map->is_extended && read_u32(map->loader->file->bytes + EXTRA_HEADER + 4) == EXTRA_VERSION;
}

/* Returns the later of `end` and the ends of the lumps in a directory. */
static uint64_t end_of_lumps(const uint8_t *directory, size_t count, uint64_t end) {
    for (size_t i = 0; i < count; i++) {
        uint64_t own = (uint64_t)read_u32(directory + 8 * i) + read_u32(directory + 8 * i + 4);
        end = own > end ? own : end;
    }
    return end;
}

/* BSPX is a directory of further lumps, just after the last of the others. */
static Lump find_bspx_lump(const QuakeMap *map, const char *name, const char *record, size_t record_size) {
    MapLoader *loader = map->loader;
    const ContentFile *file = loader->file;
    Lump none = {record, file->bytes, 0, record_size, 0};
    if (loader->failed)
        return none;
    uint64_t at = end_of_lumps(file->bytes + 4, LUMP_COUNT, 0);
    if (has_extra_lumps(map))
        at = end_of_lumps(file->bytes + EXTRA_LUMPS, EXTRA_LUMP_COUNT, at);
    at = (at + 3) / 4 * 4;
    if (!range_fits(at, 8, file->size) || memcmp(file->bytes + at, "BSPX", 4) != 0)
        return none;
    uint64_t count = read_u32(file->bytes + at + 4);
    if (!range_fits(at + 8, count * BSPX_ENTRY_SIZE, file->size))
        loader_fail(loader, "bad-map", "the file is cut short: it ends within its BSPX directory");
    for (at += 8; count && !loader->failed; count--, at += BSPX_ENTRY_SIZE)
        if (memcmp(file->bytes + at, name, strlen(name) + 1) == 0)
            return loader_lump(loader, at + BSPX_NAME_SIZE, record, record_size);
    return none;
}

static bool holds_entities(Lump lump) {
    for (Str rest = {(const char *)lump.bytes, lump.size}; rest.length; rest = str_after(rest, 1))
        if (rest.text[0] == '"' && str_starts_with(rest, "\"classname\""))
            return true;
    return false;
}

/* Blue Shift's maps have their first two lumps the other way round. */
static bool has_planes_first(MapLoader *loader) {
    return !holds_entities(loader_lump(loader, 4, "entity", 1)) &&
           holds_entities(loader_lump(loader, 12, "plane", 1));
}

/* Nothing in an extended map says whether its clip nodes are wide. Where the lump's size allows both, the
 * word after the first wide node tells: it is a plane's number, or else two children, whose second is not the
 * root and so makes the word larger than that. */
static size_t clip_node_size(const QuakeMap *map) {
    if (!map->is_extended)
        return map->is_wide ? WIDE_CLIP_NODE_SIZE : CLIP_NODE_SIZE;
    Lump lump = loader_lump(map->loader, 76, "clip node", 1);
    bool is_wide = lump.size % CLIP_NODE_SIZE ||
                   (lump.size && lump.size % WIDE_CLIP_NODE_SIZE == 0 &&
                    read_u32(lump.bytes + WIDE_CLIP_NODE_SIZE) < map->loader->planes.count);
    return is_wide ? WIDE_CLIP_NODE_SIZE : CLIP_NODE_SIZE;
}

static void find_lumps(QuakeMap *map) {
    MapLoader *loader = map->loader;
    bool wide = map->is_wide, swapped = has_planes_first(loader);
    map->entities = loader_lump(loader, swapped ? 12 : 4, "entity", 1);
    loader->planes = loader_lump(loader, swapped ? 4 : 12, "plane", 20);
    map->textures = loader_lump(loader, 20, "texture", 1);
    map->vertices = loader_lump(loader, 28, "vertex", 12);
    map->visibility = loader_lump(loader, 36, "visibility", 1);
    map->nodes = loader_lump(loader, 44, "node", wide ? 44 : 24);
    map->texinfos = loader_lump(loader, 52, "texinfo", 40);
    map->faces = loader_lump(loader, 60, "face", wide ? 28 : 20);
    map->lighting = loader_lump(loader, 68, "lighting", 1);
    map->clip_nodes = loader_lump(loader, 76, "clip node", clip_node_size(map));
    map->leaves = loader_lump(loader, 84, "leaf", wide ? 44 : 28);
    map->leaf_faces = loader_lump(loader, 92, "leaf face", wide ? 4 : 2);
    map->edges = loader_lump(loader, 100, "edge", wide ? 8 : 4);
    map->face_edges = loader_lump(loader, 108, "face edge", 4);
    map->models = loader_lump(loader, 116, "model", 64);
    map->brushes = find_bspx_lump(map, "BRUSHLIST", "brush list", 1);
    map->rgb_lighting = find_bspx_lump(map, "RGBLIGHTING", "RGB lighting", 3);
    map->light_maps = find_bspx_lump(map, "DECOUPLED_LM", "decoupled lightmap", 40);
    if (has_extra_lumps(map))
        map->face_infos = loader_lump(loader, EXTRA_LUMPS + 8, "face info", 22);
}

/* A map has one tree for drawing and for rays, and one of clip hulls for the player. */
typedef enum TreeKind { TREE_DRAWING, TREE_CLIP } TreeKind;

static const Lump *tree_lump(const QuakeMap *map, TreeKind kind) {
    return kind == TREE_CLIP ? &map->clip_nodes : &map->nodes;
}

/* Checks a child, and gives a clip hull's leaves as HULL_EMPTY or HULL_SOLID. */
static int32_t checked_child(const QuakeMap *map, const Record *record, TreeKind kind, int32_t child) {
    if (child >= 0)
        return record_refers(record, tree_lump(map, kind), (uint32_t)child, 1) ? child : -1;
    if (kind == TREE_CLIP)
        return quake_contents(child) & MASK_PLAYER ? HULL_SOLID : HULL_EMPTY;
    return record_refers(record, &map->leaves, ~(uint32_t)child, 1) ? child : -1;
}

static const TreeNode *read_tree(const QuakeMap *map, TreeKind kind) {
    const Lump *lump = tree_lump(map, kind);
    bool is_wide = kind == TREE_CLIP ? lump->record_size == WIDE_CLIP_NODE_SIZE : map->is_wide;
    TreeNode *nodes = ARENA_NEW(&map->loader->index->arena, TreeNode, lump->count);
    for (size_t i = 0; i < lump->count && !map->loader->failed; i++) {
        Record record = record_at(map->loader, lump, i);
        nodes[i].plane = take_plane(&record, true);
        for (int side = 0; side < 2; side++) {
            /* Large maps use 16-bit children as unsigned, as far as there are nodes. */
            uint32_t child = take_number(&record, is_wide);
            if (!is_wide && child >= lump->count &&
                (kind == TREE_DRAWING ? child > 0x7FFF || map->leaves.count > 0x8000 : child >= 0xFFF0))
                child -= 0x10000;
            nodes[i].children[side] = checked_child(map, &record, kind, (int32_t)child);
        }
    }
    loader_check_tree(map->loader, nodes, lump->count, lump->name);
    return nodes;
}

static Vec3 take_leaf_corner(const QuakeMap *map, Record *record) {
    float at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = map->is_wide ? take_shading(record) : (float)read_i16(take_bytes(record, 2));
    return v3(at[0], at[1], at[2]);
}

static void read_leaves(const QuakeMap *map) {
    MapLoader *loader = map->loader;
    WorldIndex *index = loader->index;
    WorldLeaf *leaves = ARENA_NEW(&index->arena, WorldLeaf, map->leaves.count);
    uint8_t *contents = ARENA_NEW(&index->arena, uint8_t, map->leaves.count);
    for (size_t i = 0; i < map->leaves.count; i++) {
        Record record = record_at(loader, &map->leaves, i);
        contents[i] = quake_contents((int32_t)take_u32(&record));
        uint32_t row = take_u32(&record);
        leaves[i].cluster = i && row < map->visibility.size ? (int32_t)row : -1;
        leaves[i].bounds.min = take_leaf_corner(map, &record);
        leaves[i].bounds.max = take_leaf_corner(map, &record);
        uint32_t first = take_number(&record, map->is_wide), count = take_number(&record, map->is_wide);
        if (!record_refers(&record, &map->leaf_faces, first, count))
            return;
        loader_list_leaf_faces(loader, &leaves[i], &map->leaf_faces, first, count);
    }
    loader->world->leaves = leaves;
    loader->world->leaf_count = map->leaves.count;
    index->leaf_contents = contents;
    index->visibility = arena_copy(&index->arena, map->visibility.bytes, map->visibility.size, 1);
    index->visibility_size = map->visibility.size;
}

static void read_models(const QuakeMap *map, int32_t *roots, Bounds *bounds) {
    MapLoader *loader = map->loader;
    for (size_t i = 0; i < map->models.count; i++) {
        Record record = record_at(loader, &map->models, i);
        /* A model with no brushes has its bounds inside out, and far away. */
        if (read_f32(record.at) > read_f32(record.at + 12) + 2) {
            take_bytes(&record, 24);
            bounds[i] = BOUNDS_EMPTY;
        } else {
            bounds[i].min = take_point(&record);
            bounds[i].max = take_point(&record);
        }
        const uint8_t *heads = take_bytes(&record, 12 + 16) + 12;
        roots[i] = checked_child(map, &record, TREE_DRAWING, read_i32(heads));
        for (int ducked = 0; ducked < 2 && map->clip_nodes.count; ducked++) {
            int32_t head = read_i32(heads + (ducked && map->is_goldsrc ? 12 : 4));
            /* Compilers give an empty hull the number of the node that would have come next. In a brush
             * entity, that may lie further past the end. */
            bool is_empty = head >= 0 && (i ? (size_t)head >= map->clip_nodes.count
                                            : (size_t)head == map->clip_nodes.count);
            is_empty |= map->is_extended && i && ducked && head == 0; /* This is Xash's mark of none. */
            loader->index->models[i].hulls[ducked] =
                is_empty ? HULL_EMPTY : checked_child(map, &record, TREE_CLIP, head);
        }
        uint32_t visible_leaves = take_u32(&record);
        loader_take_model_faces(&record, &map->faces);
        loader->index->row_bits = i ? loader->index->row_bits : visible_leaves;
    }
}

static void set_player_size(const QuakeMap *map) {
    Map *result = &map->loader->world->map;
    map_set_family(result, map->is_goldsrc ? MAP_GOLDSRC : MAP_QUAKE);
    map->loader->index->hull_heights[0] = result->player.origin_height;
    map->loader->index->hull_heights[1] = map->is_goldsrc ? 18 : result->player.origin_height;
}

void quake_load(MapLoader *loader) {
    QuakeMap map = {loader, .is_wide = memcmp(loader->file->bytes, "BSP2", 4) == 0,
                    .is_goldsrc = read_u32(loader->file->bytes) == GOLDSRC_VERSION};
    map.is_extended = map.is_goldsrc && has_extra_header(loader->file);
    find_lumps(&map);
    if (!loader_make_models_and_faces(loader, map.models.count, map.faces.count))
        return;
    set_player_size(&map);
    loader_read_entities(loader, map.entities);
    int32_t *roots = ARENA_NEW(&loader->scratch, int32_t, map.models.count);
    Bounds *bounds = ARENA_NEW(&loader->scratch, Bounds, map.models.count);
    read_models(&map, roots, bounds);
    read_leaves(&map);
    loader->index->root = roots[0];
    loader->index->nodes = read_tree(&map, TREE_DRAWING);
    loader->index->hull_nodes = map.clip_nodes.count ? read_tree(&map, TREE_CLIP) : NULL;
    if (!loader->failed && quake_read_faces(&map))
        quake_build_models(&map, roots, bounds);
}
