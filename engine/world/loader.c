#include "engine/world/loader.h"

#include "lib/core/report.h"

#include <stdarg.h>
#include <stdio.h>

#define FLOOR_NORMAL_Z 0.7F

bool loader_fail(MapLoader *loader, const char *code, const char *format, ...) {
    if (loader->failed)
        return false;
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report_error(loader->content->diagnostics, code, place_in(loader->file->shown), "%s", message);
    loader->failed = true;
    return false;
}

bool loader_spend(MapLoader *loader, size_t steps) {
    const WorldIndex *index = loader->index;
    size_t weight = loader->file->size * loader->byte_weight + loader->extra_bytes;
    size_t allowance = weight > SMALLEST_ALLOWANCE ? weight : SMALLEST_ALLOWANCE;
    size_t geometry = index->vertices.count * sizeof(WorldVertex) + index->planes.count * 4 * sizeof(Plane) +
                      (index->indices.count + index->leaf_faces.count) * sizeof(uint32_t) +
                      loader->temporary_bytes;
    loader->work += steps;
    if (loader->work > allowance * WORK_PER_BYTE_LIMIT)
        return loader_fail(loader, "map-limit",
                           "the map is too tangled: it passes the limit of %zu steps of "
                           "loading for each byte of the file",
                           WORK_PER_BYTE_LIMIT * loader->byte_weight);
    if (geometry > allowance * GEOMETRY_PER_BYTE_LIMIT || geometry > GEOMETRY_LIMIT)
        return loader_fail(loader, "map-limit",
                           "the map's geometry passes the limit of %zu times the file's "
                           "size, or %d MiB",
                           GEOMETRY_PER_BYTE_LIMIT * loader->byte_weight, GEOMETRY_LIMIT >> 20);
    return !loader->failed;
}

Lump loader_lump(MapLoader *loader, size_t entry, const char *name, size_t record_size) {
    const ContentFile *file = loader->file;
    Lump empty = {name, file->bytes, 0, record_size, 0};
    if (!range_fits(entry, 8, file->size)) {
        loader_fail(loader, "bad-map", "the file is cut short: it ends within its header");
        return empty;
    }
    uint32_t offset = read_u32(file->bytes + entry), size = read_u32(file->bytes + entry + 4);
    if (size && !range_fits(offset, size, file->size))
        loader_fail(loader, "bad-map",
                    "the file is cut short or damaged: its %s lump ends at byte %llu of %zu", name,
                    (unsigned long long)offset + size, file->size);
    else if (size % record_size)
        loader_fail(loader, "bad-map", "the %s lump has %u bytes, which is no multiple of %zu", name, size,
                    record_size);
    return loader->failed || !size
               ? empty
               : (Lump){name, file->bytes + offset, size, record_size, size / record_size};
}

static Text decode_until_nul(MapLoader *loader, const uint8_t *bytes, size_t size) {
    const uint8_t *nul = memchr(bytes, 0, size);
    return text_decode(&loader->index->arena, bytes, nul ? (size_t)(nul - bytes) : size,
                       loader->world->map.file);
}

const char *loader_name(MapLoader *loader, const uint8_t *bytes, size_t size) {
    return decode_until_nul(loader, bytes, size).characters;
}

void loader_read_entities(MapLoader *loader, Lump lump) {
    Map *map = &loader->world->map;
    Arena *arena = &loader->index->arena;
    Text text;
    if (!text_load(arena, loader->content, arena_format(&loader->scratch, "maps/%s.ent", map->name),
                   CONTENT_ALL, &text))
        text = decode_until_nul(loader, lump.bytes, lump.size);
    map->entity_text = text.characters;
    map->entity_file = text.file;
    /* The game reads the same text, and reports its mistakes. */
    EntityList list = entity_text_parse(arena, text.characters, text.file, 1, (DiagnosticSink){0});
    if (list.count)
        loader->world->worldspawn = list.entities[0];
}

bool loader_make_textures(MapLoader *loader, size_t count) {
    if (count > TEXTURE_LIMIT)
        return loader_fail(loader, "map-limit", "the map has %zu textures; the limit is %d", count,
                           TEXTURE_LIMIT);
    World *world = loader->world;
    world->map.textures = loader->textures = ARENA_NEW(&loader->index->arena, MapTexture, count);
    world->images = loader->images = ARENA_NEW(&loader->index->arena, WorldImage, count);
    world->map.texture_count = count;
    return !loader->failed;
}

bool loader_make_models_and_faces(MapLoader *loader, size_t model_count, size_t face_count) {
    if (!face_count || !model_count)
        return loader_fail(loader, "unfinished-map", "the map has no %s: its compile did not finish",
                           face_count ? "models" : "faces");
    if (model_count > MODEL_LIMIT)
        return loader_fail(loader, "map-limit", "the map has %zu models; the limit is %d", model_count,
                           MODEL_LIMIT);
    World *world = loader->world;
    Arena *arena = &loader->index->arena;
    world->map.models = loader->models = ARENA_NEW(arena, MapModel, model_count);
    world->models = loader->model_faces = ARENA_NEW(arena, WorldModel, model_count);
    loader->index->models = ARENA_NEW(arena, ModelIndex, model_count);
    world->map.model_count = model_count;
    world->faces = loader->faces = ARENA_NEW(arena, WorldFace, face_count);
    world->face_count = face_count;
    return !loader->failed;
}

WorldFace *loader_begin_face(MapLoader *loader, size_t face, uint32_t texture) {
    loader->faces[face] = (WorldFace){.texture = texture,
                                      .first_vertex = (uint32_t)loader->index->vertices.count,
                                      .first_index = (uint32_t)loader->index->indices.count,
                                      .page = NO_PAGE};
    return &loader->faces[face];
}

void loader_add_triangle(MapLoader *loader, uint32_t a, uint32_t b, uint32_t c) {
    ARRAY_PUSH(loader->index->indices, a);
    ARRAY_PUSH(loader->index->indices, b);
    ARRAY_PUSH(loader->index->indices, c);
}

void loader_end_face(MapLoader *loader, WorldFace *face) {
    const WorldIndex *index = loader->index;
    const WorldVertex *vertices = index->vertices.items;
    face->vertex_count = (uint32_t)index->vertices.count - face->first_vertex;
    face->index_count = (uint32_t)index->indices.count - face->first_index;
    face->bounds = face->vertex_count ? BOUNDS_EMPTY : (Bounds){0};
    for (size_t i = face->first_vertex; i < index->vertices.count; i++)
        face->bounds = bounds_with(face->bounds, vertices[i].position);
    MapTexture *texture = &loader->textures[face->texture];
    for (size_t i = face->first_index; i < index->indices.count; i += 3) {
        const uint32_t *corners = &index->indices.items[i];
        Vec3 a = vertices[corners[0]].position;
        Vec3 twice =
            v3_cross(v3_sub(vertices[corners[1]].position, a), v3_sub(vertices[corners[2]].position, a));
        float area = v3_length(twice) / 2;
        texture->area += area;
        texture->floor_area += twice.z >= 2 * area * FLOOR_NORMAL_Z ? area : 0;
    }
    loader_spend(loader, face->index_count);
}

void loader_list_leaf_faces(MapLoader *loader, WorldLeaf *leaf, const Lump *list, uint32_t first,
                            uint32_t count) {
    WorldIndex *index = loader->index;
    leaf->first_face = (uint32_t)index->leaf_faces.count;
    for (uint32_t i = first; i < first + count; i++) {
        Record record = record_at(loader, list, i);
        uint32_t face = take_number(&record, list->record_size == 4);
        /* Some released GoldSrc maps list negative faces, and their engine does not mind. */
        if (list->record_size == 2 && face > INT16_MAX && face >= loader->world->face_count)
            continue;
        if (!record_refers(&record, &(Lump){"face", .count = loader->world->face_count}, face, 1))
            return;
        if (face - loader->model_faces[0].first_face < loader->model_faces[0].face_count)
            ARRAY_PUSH(index->leaf_faces, face);
    }
    leaf->face_count = (uint32_t)index->leaf_faces.count - leaf->first_face;
    loader_spend(loader, count);
}

/* Returns the height of the tree below a child, using `heights` as a cache. A cycle gives a height past the
 * limit. */
static int tree_height(const TreeNode *nodes, uint16_t *heights, int32_t at, int depth) {
    if (at < 0)
        return 0;
    if (heights[at] || depth > TREE_DEPTH_LIMIT)
        return heights[at] ? heights[at] : depth;
    heights[at] = TREE_DEPTH_LIMIT + 1;
    int front = tree_height(nodes, heights, nodes[at].children[0], depth + 1);
    int back = tree_height(nodes, heights, nodes[at].children[1], depth + 1);
    return heights[at] = (uint16_t)(1 + (front > back ? front : back));
}

bool loader_check_tree(MapLoader *loader, const TreeNode *nodes, size_t count, const char *name) {
    uint16_t *heights = ARENA_NEW(&loader->scratch, uint16_t, count);
    for (size_t i = 0; i < count && !loader->failed; i++)
        if (tree_height(nodes, heights, (int32_t)i, 0) > TREE_DEPTH_LIMIT)
            loader_fail(loader, "bad-map",
                        "the tree below %s %zu has a cycle, or passes the limit of %d levels", name, i,
                        TREE_DEPTH_LIMIT);
    return !loader->failed;
}

static float take_float(Record *record) {
    return read_f32(take_bytes(record, 4));
}

float take_shading(Record *record) {
    float number = take_float(record);
    return fabsf(number) < 1e9F ? number : 0;
}

static float take_coordinate(Record *record) {
    float number = take_float(record);
    if (fabsf(number) <= COORDINATE_LIMIT)
        return number;
    loader_fail(record->loader, "bad-map",
                "%s %zu has the coordinate %g; the limit is %d units from the origin", record->lump->name,
                record->number, number, COORDINATE_LIMIT);
    return 0;
}

Vec3 take_point(Record *record) {
    float x = take_coordinate(record), y = take_coordinate(record);
    return v3(x, y, take_coordinate(record));
}

Plane take_plane_itself(Record *record) {
    Vec3 normal = take_point(record);
    if (fabsf(v3_length_squared(normal) - 1) > 0.01F)
        loader_fail(record->loader, "bad-map", "%s %zu has a normal of length %g, not 1", record->lump->name,
                    record->number, v3_length(normal));
    return (Plane){normal, take_coordinate(record)};
}

Plane take_plane(Record *record, bool is_wide) {
    uint32_t number = take_number(record, is_wide);
    if (!record_refers(record, &record->loader->planes, number, 1))
        return (Plane){0};
    Record plane = record_at(record->loader, &record->loader->planes, number);
    return take_plane_itself(&plane);
}

bool record_refers(const Record *record, const Lump *lump, uint32_t first, uint32_t count) {
    if (count && !range_fits(first, count, lump->count))
        return loader_fail(record->loader, "bad-map", "%s %zu refers to %s %llu, but there are only %zu",
                           record->lump->name, record->number, lump->name,
                           (unsigned long long)first + count - 1, lump->count);
    return !record->loader->failed;
}

void loader_take_model_faces(Record *record, const Lump *faces) {
    uint32_t first = take_u32(record), count = take_u32(record);
    if (record_refers(record, faces, first, count) && count)
        record->loader->model_faces[record->number] = (WorldModel){first, count};
}
