#include "engine/world/loader.h"

static void load_by_format(Loader *loader) {
    const ContentFile *file = loader->file;
    if (file->size < 8) {
        loader_fail(loader, "bad-map",
                    file->size ? "the file is too short to be a map" : "the file is empty");
        return;
    }
    uint32_t first = read_u32(file->bytes), second = read_u32(file->bytes + 4);
    bool is_ibsp = memcmp(file->bytes, "IBSP", 4) == 0;
    if (first == 29 || first == 30 || memcmp(file->bytes, "BSP2", 4) == 0) {
        quake_load(loader);
    } else if ((is_ibsp && second == 46) || (memcmp(file->bytes, "FBSP", 4) == 0 && second == 1)) {
        quake3_load(loader);
    } else {
        const char *what = memcmp(file->bytes, "VBSP", 4) == 0 ? "a Source map"
                           : is_ibsp && second == 38           ? "a Quake 2 map"
                           : is_ibsp     ? arena_format(&loader->scratch, "an IBSP map of version %u", second)
                           : first < 256 ? arena_format(&loader->scratch, "a map of version %u", first)
                           : file->bytes[0] == '{' || file->bytes[0] == '/'
                               ? "a map's source, not yet compiled"
                               : "no map of a known kind";
        loader_fail(loader, "unknown-map-format",
                    "this is %s; Scuff reads BSP29, BSP2, BSP30, IBSP46 and FBSP", what);
    }
}

/* The growable arrays have stopped moving. */
static void publish(World *world) {
    const WorldIndex *index = world->index;
    world->map.polygons = index->polygons.items;
    world->map.vertices = index->corners.items;
    world->map.solids = index->solids.items;
    world->map.planes = index->planes.items;
    map_set_queries(&world->map);
    world->vertices = index->vertices.items;
    world->vertex_count = index->vertices.count;
    world->indices = index->indices.items;
    world->index_count = index->indices.count;
    world->leaf_faces = index->leaf_faces.items;
}

World *world_load(const Content *content, const char *name, const ContentFile *file) {
    World *world = NEW(World);
    world->index = NEW(WorldIndex);
    world->map.name = arena_string(&world->index->arena, str_of(name));
    world->map.file = arena_string(&world->index->arena, str_of(file->shown));
    Loader loader = {.content = content, .file = file, .world = world, .index = world->index};
    load_by_format(&loader);
    arena_free(&loader.scratch);
    if (loader.failed) {
        world_free(world);
        return NULL;
    }
    publish(world);
    return world;
}

void world_free(World *world) {
    if (!world)
        return;
    WorldIndex *index = world->index;
    ARRAY_FREE(index->solids);
    ARRAY_FREE(index->bevel_counts);
    ARRAY_FREE(index->planes);
    ARRAY_FREE(index->side_textures);
    ARRAY_FREE(index->polygons);
    ARRAY_FREE(index->corners);
    ARRAY_FREE(index->bvh);
    ARRAY_FREE(index->vertices);
    ARRAY_FREE(index->indices);
    ARRAY_FREE(index->leaf_faces);
    arena_free(&index->arena);
    free(index);
    free(world);
}

const Map *world_map(const World *world) {
    return &world->map;
}
