#include "engine/world/loader.h"
#include "lib/core/map_path.h"

static bool starts_with(const ContentFile *file, const char *magic) {
    return memcmp(file->bytes, magic, 4) == 0;
}

static const char *describe_unknown_file(MapLoader *loader) {
    static const char *const kinds[][2] = {{"VBSP", "a Source map"},
                                           {"QBSP", "a Quake 2 map"},
                                           {"RBSP", "a map of Raven's, as in Jedi Academy"},
                                           {"2PSB", "a map in 2PSB, the draft of BSP2"}};
    const ContentFile *file = loader->file;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (starts_with(file, kinds[i][0]))
            return kinds[i][1];
    uint32_t first = read_u32(file->bytes), second = read_u32(file->bytes + 4);
    if (starts_with(file, "IBSP"))
        return second == 38 ? "a Quake 2 map"
                            : arena_format(&loader->scratch, "an IBSP map of version %u", second);
    if (first < 256)
        return arena_format(&loader->scratch, "a map of version %u", first);
    return file->bytes[0] == '{' || file->bytes[0] == '/' ? "a map's source, not yet compiled"
                                                          : "no map of a known kind";
}

static void load_by_format(MapLoader *loader) {
    const ContentFile *file = loader->file;
    if (str_ends_with(str_of(file->shown), MAP_SOURCE)) {
        source_load(loader);
        return;
    }
    if (file->size < 8) {
        loader_fail(loader, "bad-map",
                    file->size ? "the file is too short to be a map" : "the file is empty");
        return;
    }
    uint32_t first = read_u32(file->bytes), second = read_u32(file->bytes + 4);
    if (first == 29 || first == 30 || starts_with(file, "BSP2"))
        quake_load(loader);
    else if ((starts_with(file, "IBSP") && second == 46) || (starts_with(file, "FBSP") && second == 1))
        quake3_load(loader);
    else
        loader_fail(loader, "unknown-map-format",
                    "this is %s; Scuff reads BSP29, BSP2, BSP30, IBSP46 and FBSP",
                    describe_unknown_file(loader));
}

/* Points the public fields at the growable arrays, which will not move again. */
static void publish(World *world) {
    const WorldIndex *index = world->index;
    world->map.polygons = index->polygons.items;
    world->map.vertices = index->corners.items;
    world->map.solids = index->solids.items;
    world->map.planes = index->planes.items;
    world->side_textures = index->side_textures.items;
    world->solid_owners = index->solid_owners.items;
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
    MapLoader loader = {
        .content = content, .file = file, .world = world, .index = world->index, .byte_weight = 1};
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
    ARRAY_FREE(index->solid_owners);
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
