/* Quake 3's IBSP46, and FBSP, which has larger lightmaps and four light styles, of which the
 * first is used. */
#include "engine/world/families.h"
#include "engine/world/patch.h"

enum { SURFACE_PLANAR = 1, SURFACE_PATCH, SURFACE_MESH };
enum { SHADER_NAME_SIZE = 64, GRID_SIDE_LIMIT = 1 << 16 };

typedef struct Quake3Map {
    MapLoader *loader;
    size_t styles; /* A record has this many of each lightmap field. */
    Lump entities, shaders, nodes, leaves, leaf_faces, models, brushes, sides, vertices, indices, fogs,
        surfaces, pages, grid, visibility, grid_indices;
    Patch *patches; /* There is one for each surface. Those that are not patches have no controls. */
} Quake3Map;

static void find_lumps(Quake3Map *map) {
    MapLoader *loader = map->loader;
    bool is_fbsp = map->styles > 1;
    size_t page_side = loader->world->page_side = is_fbsp ? 512 : 128;
    map->entities = loader_lump(loader, 8, "entity", 1);
    map->shaders = loader_lump(loader, 16, "shader", 72);
    loader->planes = loader_lump(loader, 24, "plane", 16);
    map->nodes = loader_lump(loader, 32, "node", 36);
    map->leaves = loader_lump(loader, 40, "leaf", 48);
    map->leaf_faces = loader_lump(loader, 48, "leaf surface", 4);
    map->models = loader_lump(loader, 64, "model", 40);
    map->brushes = loader_lump(loader, 72, "brush", 12);
    map->sides = loader_lump(loader, 80, "brush side", is_fbsp ? 12 : 8);
    map->vertices = loader_lump(loader, 88, "vertex", is_fbsp ? 80 : 44);
    map->indices = loader_lump(loader, 96, "index", 4);
    map->fogs = loader_lump(loader, 104, "fog", 72);
    map->surfaces = loader_lump(loader, 112, "surface", is_fbsp ? 148 : 104);
    map->pages = loader_lump(loader, 120, "lightmap", 3 * page_side * page_side);
    map->grid = loader_lump(loader, 128, "light grid", is_fbsp ? 30 : GRID_POINT_SIZE);
    map->visibility = loader_lump(loader, 136, "visibility", 1);
    if (is_fbsp)
        map->grid_indices = loader_lump(loader, 144, "light grid index", 2);
}

static uint32_t our_contents(uint32_t contents) {
    return contents & 0x1       ? CONTENTS_SOLID
           : contents & 0x8     ? CONTENTS_LAVA
           : contents & 0x10    ? CONTENTS_SLIME
           : contents & 0x20    ? CONTENTS_WATER
           : contents & 0x10000 ? CONTENTS_PLAYER_CLIP
                                : CONTENTS_OTHER;
}

static uint32_t stored_contents(const Quake3Map *map, uint32_t shader) {
    return read_u32(record_at(map->loader, &map->shaders, shader).at + SHADER_NAME_SIZE + 4);
}

/* Returns the contents that a shader gives a brush or a patch. Sky belongs to single sides, so here it counts
 * as solid. */
static uint32_t shader_contents(const Quake3Map *map, uint32_t shader) {
    return our_contents(stored_contents(map, shader));
}

/* Nuclide's `surfaceparm climb` makes a brush a ladder volume, by this bit of its contents. */
static bool is_climb(const Quake3Map *map, uint32_t shader) {
    return stored_contents(map, shader) & 0x4000;
}

static void read_shaders(const Quake3Map *map) {
    for (uint32_t i = 0; i < map->shaders.count; i++) {
        Record record = record_at(map->loader, &map->shaders, i);
        const char *name = loader_name(map->loader, take_bytes(&record, SHADER_NAME_SIZE), SHADER_NAME_SIZE);
        uint32_t flags = take_u32(&record) | (is_climb(map, i) ? FLAG_LADDER : 0);
        map->loader->textures[i] =
            (MapTexture){name, flags, flags & FLAG_SKY ? CONTENTS_SKY : shader_contents(map, i),
                         .hidden = flags & FLAG_NO_DRAW};
    }
}

static WorldVertex read_vertex(const Quake3Map *map, uint32_t number) {
    Record record = record_at(map->loader, &map->vertices, number);
    WorldVertex vertex = {.position = take_point(&record)};
    for (int i = 0; i < 2; i++)
        vertex.texture[i] = take_shading(&record);
    for (int i = 0; i < 2; i++)
        vertex.light[i] = take_shading(&record);
    take_bytes(&record, 8 * (map->styles - 1));
    float x = take_shading(&record), y = take_shading(&record);
    vertex.normal = v3_unit_or(v3(x, y, take_shading(&record)), v3(0, 0, 1));
    memcpy(vertex.colour, record.at, sizeof vertex.colour);
    return vertex;
}

static void read_patch(const Quake3Map *map, const Record *surface, uint32_t first, uint32_t count) {
    const uint8_t *size =
        record_at(map->loader, &map->surfaces, surface->number).at + map->surfaces.record_size - 8;
    uint32_t width = read_u32(size), height = read_u32(size + 4);
    if (width < 3 || height < 3 || width > PATCH_SIDE_LIMIT || height > PATCH_SIDE_LIMIT ||
        !(width & height & 1) || width * height > count) {
        loader_fail(map->loader, "bad-map",
                    "surface %zu is a patch of %u by %u with %u points; each side must be odd, from 3 to %d",
                    surface->number, width, height, count, PATCH_SIDE_LIMIT);
        return;
    }
    WorldVertex *controls = ARENA_NEW(&map->loader->scratch, WorldVertex, width * height);
    map->loader->temporary_bytes += sizeof *controls * width * height;
    for (uint32_t i = 0; i < width * height; i++)
        controls[i] = read_vertex(map, first + i);
    map->patches[surface->number] = (Patch){controls, .size = {width, height}};
    patch_draw(map->loader, &map->patches[surface->number]);
}

static void read_triangles(const Quake3Map *map, const WorldFace *face, uint32_t first, uint32_t count) {
    Lump own = {"its surface's vertex", .count = map->loader->index->vertices.count - face->first_vertex};
    for (uint32_t i = first; i + 3 <= first + count; i += 3) {
        Record record = record_at(map->loader, &map->indices, i);
        uint32_t corners[3];
        for (int corner = 0; corner < 3; corner++)
            if (!record_refers(&record, &own, corners[corner] = take_u32(&record), 1))
                return;
        uint32_t base = face->first_vertex; /* The file stores the corners clockwise. */
        loader_add_triangle(map->loader, base + corners[0], base + corners[2], base + corners[1]);
    }
}

static void read_surface(const Quake3Map *map, size_t number) {
    MapLoader *loader = map->loader;
    Record record = record_at(loader, &map->surfaces, number);
    uint32_t shader = take_u32(&record), kind = read_u32(take_bytes(&record, 8) + 4);
    uint32_t first_vertex = take_u32(&record), vertex_count = take_u32(&record);
    uint32_t first_index = take_u32(&record), index_count = take_u32(&record);
    take_bytes(&record, map->styles > 1 ? 8 : 0);
    int32_t page = (int32_t)take_u32(&record);
    if (!record_refers(&record, &map->shaders, shader, 1) ||
        !record_refers(&record, &map->vertices, first_vertex, vertex_count))
        return;
    WorldFace *face = loader_begin_face(loader, number, shader);
    face->page = page < 0 ? NO_PAGE : (uint32_t)page;
    if (kind == SURFACE_PATCH) {
        read_patch(map, &record, first_vertex, vertex_count);
    } else if ((kind == SURFACE_PLANAR || kind == SURFACE_MESH) &&
               record_refers(&record, &map->indices, first_index, index_count)) {
        for (uint32_t i = 0; i < vertex_count; i++)
            ARRAY_PUSH(loader->index->vertices, read_vertex(map, first_vertex + i));
        read_triangles(map, face, first_index, index_count);
    }
    loader_end_face(loader, face);
    loader->world->is_lit |= page >= 0;
}

/* Returns how many clusters have a row. */
static size_t read_visibility(const Quake3Map *map) {
    if (map->visibility.size < 8)
        return 0;
    uint64_t clusters = read_u32(map->visibility.bytes), row = read_u32(map->visibility.bytes + 4);
    if (clusters > 8 * row || !range_fits(8, clusters * row, map->visibility.size)) {
        loader_fail(map->loader, "bad-map", "the visibility lump is too short for its %zu clusters",
                    (size_t)clusters);
        return 0;
    }
    WorldIndex *index = map->loader->index;
    index->visibility = arena_copy(&index->arena, map->visibility.bytes + 8, clusters, row);
    index->row_bits = 8 * row;
    return clusters;
}

static Vec3 take_whole_point(Record *record) {
    const uint8_t *at = take_bytes(record, 12);
    return v3((float)read_i32(at), (float)read_i32(at + 4), (float)read_i32(at + 8));
}

static void read_leaves(const Quake3Map *map) {
    MapLoader *loader = map->loader;
    size_t clusters = read_visibility(map);
    WorldLeaf *leaves = ARENA_NEW(&loader->index->arena, WorldLeaf, map->leaves.count);
    uint8_t *contents = ARENA_NEW(&loader->index->arena, uint8_t, map->leaves.count);
    for (size_t i = 0; i < map->leaves.count; i++) {
        Record record = record_at(loader, &map->leaves, i);
        int32_t cluster = read_i32(take_bytes(&record, 8));
        contents[i] = (uint8_t)(cluster < 0 ? CONTENTS_SOLID : 0);
        leaves[i].cluster = (size_t)cluster < clusters ? cluster : -1;
        leaves[i].bounds.min = take_whole_point(&record);
        leaves[i].bounds.max = take_whole_point(&record);
        uint32_t first = take_u32(&record), count = take_u32(&record);
        if (!record_refers(&record, &map->leaf_faces, first, count))
            return;
        loader_list_leaf_faces(loader, &leaves[i], &map->leaf_faces, first, count);
    }
    loader->world->leaves = leaves;
    loader->world->leaf_count = map->leaves.count;
    loader->index->leaf_contents = contents;
}

static void read_tree(const Quake3Map *map) {
    MapLoader *loader = map->loader;
    TreeNode *nodes = ARENA_NEW(&loader->index->arena, TreeNode, map->nodes.count);
    for (size_t i = 0; i < map->nodes.count && !loader->failed; i++) {
        Record record = record_at(loader, &map->nodes, i);
        nodes[i].plane = take_plane(&record, true);
        for (int side = 0; side < 2; side++) {
            int32_t child = nodes[i].children[side] = (int32_t)take_u32(&record);
            record_refers(&record, child < 0 ? &map->leaves : &map->nodes,
                          (uint32_t)(child < 0 ? ~child : child), 1);
        }
    }
    if (!map->leaves.count)
        loader_fail(loader, "unfinished-map", "the map has no leaves: its compile did not finish");
    loader_check_tree(loader, nodes, map->nodes.count, "node");
    loader->index->nodes = nodes;
    loader->index->root = map->nodes.count ? 0 : -1;
}

/* Lays the grid over the world's bounds. Returns its number of points, or 0. */
static size_t place_grid(const Quake3Map *map, LightGrid *grid) {
    Record world = record_at(map->loader, &map->models, 0);
    Vec3 low = take_point(&world), high = take_point(&world);
    if (!str_to_vec3(str_of(entity_keys_text(&map->loader->world->worldspawn, "gridsize")), &grid->spacing))
        grid->spacing = v3(64, 64, 128);
    float origin[3];
    size_t total = 1;
    for (int axis = 0; axis < 3; axis++) {
        float spacing = v3_at(grid->spacing, axis), first = ceilf(v3_at(low, axis) / spacing);
        float count = floorf(v3_at(high, axis) / spacing) - first + 1;
        if (!(spacing >= 1 && count >= 1 && count <= GRID_SIDE_LIMIT))
            return 0;
        origin[axis] = first * spacing;
        total *= grid->counts[axis] = (size_t)count;
    }
    grid->origin = v3(origin[0], origin[1], origin[2]);
    return total;
}

/* A grid that does not match the world is left out, as Quake 3 leaves it. */
static void read_light(const Quake3Map *map) {
    MapLoader *loader = map->loader;
    Arena *arena = &loader->index->arena;
    loader->world->pages = arena_copy(arena, map->pages.bytes, map->pages.size, 1);
    loader->world->page_count = map->pages.count;
    loader->world->is_lit |= map->grid.count > 0;
    size_t count = place_grid(map, &loader->index->grid);
    if (!count || count != (map->styles > 1 ? map->grid_indices.count : map->grid.count))
        return;
    uint8_t *points = ARENA_NEW(arena, uint8_t, count * GRID_POINT_SIZE);
    for (size_t i = 0; i < count; i++) {
        size_t number = map->styles > 1 ? read_u16(map->grid_indices.bytes + 2 * i) : i;
        if (number >= map->grid.count)
            continue;
        const uint8_t *stored = record_at(loader, &map->grid, number).at;
        memcpy(points + i * GRID_POINT_SIZE, stored, 3);
        memcpy(points + i * GRID_POINT_SIZE + 3, stored + 3 * map->styles, 3);
        memcpy(points + i * GRID_POINT_SIZE + 6, stored + map->grid.record_size - 2, 2);
    }
    loader->index->grid.points = points;
}

/* A brush's first six sides are those of its box: -x, +x, -y, +y, -z, +z. */
static Bounds brush_bounds(const Quake3Map *map, uint32_t number) {
    Record record = record_at(map->loader, &map->brushes, number);
    uint32_t first = take_u32(&record);
    float at[6] = {0};
    for (uint32_t i = 0; i < COUNT_OF(at) && record_refers(&record, &map->sides, first, COUNT_OF(at)); i++) {
        Record side = record_at(map->loader, &map->sides, first + i);
        at[i] = take_plane(&side, true).distance;
    }
    return (Bounds){{-at[0], -at[2], -at[4]}, {at[1], at[3], at[5]}};
}

/* A fog with no brush fills the map. Quake 3's compiler writes no more than FOG_LIMIT. */
static void read_fogs(const Quake3Map *map) {
    MapLoader *loader = map->loader;
    if (map->fogs.count > FOG_LIMIT) {
        loader_fail(loader, "bad-map", "the map has %zu fogs; the limit is %d", map->fogs.count, FOG_LIMIT);
        return;
    }
    WorldFog *fogs = ARENA_NEW(&loader->index->arena, WorldFog, map->fogs.count);
    for (size_t i = 0; i < map->fogs.count; i++) {
        Record record = record_at(loader, &map->fogs, i);
        fogs[i].material = loader_name(loader, take_bytes(&record, SHADER_NAME_SIZE), SHADER_NAME_SIZE);
        uint32_t brush = take_u32(&record);
        if (brush == UINT32_MAX)
            fogs[i].bounds = bounds_around(v3(0, 0, 0), v3_splat(COORDINATE_LIMIT));
        else if (record_refers(&record, &map->brushes, brush, 1))
            fogs[i].bounds = brush_bounds(map, brush);
    }
    loader->world->fogs = fogs;
    loader->world->fog_count = map->fogs.count;
}

static void add_brush(const Quake3Map *map, Builder *builder, uint32_t number) {
    Record record = record_at(map->loader, &map->brushes, number);
    uint32_t first = take_u32(&record), count = take_u32(&record), shader = take_u32(&record);
    if (!record_refers(&record, &map->sides, first, count) ||
        !record_refers(&record, &map->shaders, shader, 1))
        return;
    uint32_t contents = shader_contents(map, shader);
    if (contents == CONTENTS_OTHER && builder->model == 0 && !is_climb(map, shader))
        return;
    ConvexCell cell =
        cell_box(&builder->cells, bounds_around(v3(0, 0, 0), v3_splat(COORDINATE_LIMIT)), SIDE_UNSEEN);
    for (uint32_t i = first; i < first + count && cell.side_count; i++) {
        Record side = record_at(map->loader, &map->sides, i);
        Plane plane = take_plane(&side, true);
        uint32_t texture = take_u32(&side);
        cell = builder_clip(builder, cell, plane, texture < map->shaders.count ? texture : shader);
    }
    builder_add_solid(builder, cell, contents, NO_TEXTURE);
}

static void build_model(const Quake3Map *map, Builder *builder, uint32_t model) {
    MapLoader *loader = map->loader;
    Record record = record_at(loader, &map->models, model);
    take_bytes(&record, 32);
    uint32_t first = take_u32(&record), count = take_u32(&record);
    if (!record_refers(&record, &map->brushes, first, count))
        return;
    builder_begin_model(builder, model);
    for (uint32_t i = first; i < first + count && loader_spend(loader, 16); i++)
        add_brush(map, builder, i);
    WorldModel faces = loader->model_faces[model];
    for (uint32_t i = faces.first_face; i < faces.first_face + faces.face_count && loader_spend(loader, 1);
         i++) {
        uint32_t shader = loader->faces[i].texture, contents = shader_contents(map, shader);
        if (contents == CONTENTS_SOLID && loader->textures[shader].surface_flags & FLAG_NOT_SOLID)
            continue;
        if (map->patches[i].controls && contents & MASK_PLAYER)
            patch_collide(builder, &map->patches[i], shader, contents);
    }
    builder_end_model(builder);
}

void quake3_load(MapLoader *loader) {
    Quake3Map map = {loader, .styles = loader->file->bytes[0] == 'F' ? FACE_STYLES : 1};
    find_lumps(&map);
    if (!loader_make_models_and_faces(loader, map.models.count, map.surfaces.count) ||
        !loader_make_textures(loader, map.shaders.count))
        return;
    map_set_family(&loader->world->map, MAP_QUAKE3);
    loader_read_entities(loader, map.entities);
    read_shaders(&map);
    for (size_t i = 0; i < map.models.count; i++) {
        Record record = record_at(loader, &map.models, i);
        take_bytes(&record, 24);
        loader_take_model_faces(&record, &map.surfaces);
    }
    read_leaves(&map);
    read_tree(&map);
    read_light(&map);
    read_fogs(&map);
    map.patches = ARENA_NEW(&loader->scratch, Patch, map.surfaces.count);
    for (size_t i = 0; i < map.surfaces.count && !loader->failed; i++)
        read_surface(&map, i);
    Builder builder = {.loader = loader};
    for (uint32_t i = 0; i < map.models.count && !loader->failed; i++)
        build_model(&map, &builder, i);
    builder_free(&builder);
}
