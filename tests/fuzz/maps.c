/* Targets for maps, their entities and the console: what loads is played for a few ticks. */
#include "tests/fuzz/small_host.h"

enum { MAP_TICKS = 6, CONSOLE_TICKS = 24 };

static const char visit[] =
    "spawn prop_physics surfdata wood size \"16 16 16\" origin \"40 40 9\" velocity \"300 0 -100\"\n"
    "spawn prop_physics surfdata metal shape sphere size \"12 12 12\" origin \"-40 0 7\" velocity \"0 300 "
    "-90\"\n"
    "setang 30 0; +forward; +attack; +use; sleep 0.03\n"
    "ent_fire *; +jump; sleep 0.03\n"
    "dump *; +duck; sleep 0.03\n";

/* Follows every index that the renderer follows. */
static void check_face(const World *world, const WorldFace *face) {
    PROMISE(face->texture < world->map.texture_count);
    PROMISE((size_t)face->first_vertex + face->vertex_count <= world->vertex_count);
    PROMISE((size_t)face->first_index + face->index_count <= world->index_count);
    for (uint32_t i = 0; i < face->index_count; i++)
        PROMISE(world->indices[face->first_index + i] - face->first_vertex < face->vertex_count);
    for (uint32_t i = 0; i < face->vertex_count; i++)
        PROMISE(v3_is_finite(world->vertices[face->first_vertex + i].position));
    size_t sample_size = (size_t)face->light_width * face->light_height * face->style_count * 3;
    if (face->samples && sample_size)
        (void)*(const volatile uint8_t *)&face->samples[sample_size - 1];
}

static void check_drawing(const Content *content, const World *world) {
    const Map *map = &world->map;
    for (size_t i = 0; i < world->face_count; i++)
        check_face(world, &world->faces[i]);
    for (size_t i = 0; i < map->model_count; i++)
        PROMISE((size_t)world->models[i].first_face + world->models[i].face_count <= world->face_count);
    for (size_t i = 0; i < world->leaf_count; i++)
        for (uint32_t k = 0; k < world->leaves[i].face_count; k++)
            PROMISE(world->leaf_faces[world->leaves[i].first_face + k] < world->face_count);
    for (size_t i = 0; i < map->texture_count; i++)
        if (world->images[i].miptex)
            decode_miptex(content, &(Miptex){map->textures[i].name, world->images[i].miptex,
                                             world->images[i].size, map->family == MAP_GOLDSRC, map->file});
    Vec3 eye = {1, 2, 40};
    bool *visible = NEW_ARRAY(bool, world->leaf_count);
    world_visible_leaves(world, world_find_leaf(world, eye), visible);
    free(visible);
    PROMISE(v3_is_finite(world_light_at(world, eye, NULL).ambient));
}

void fuzz_map(const Trial *trial) {
    const Content *content = trial->content;
    ContentFile file;
    PROMISE(content->read(content->context, trial->path, CONTENT_ALL, &file));
    World *world = world_load(content, "room", &file);
    content->release(&file);
    if (!world)
        return;
    check_drawing(content, world);
    small_host_play(content, &world->map, str_of(visit), MAP_TICKS);
    world_free(world);
}

/* The room's geometry is not loaded again for each input. */
void fuzz_entities(const Trial *trial) {
    Arena arena = {0};
    Text text;
    PROMISE(text_load(&arena, trial->content, trial->path, CONTENT_ALL, &text));
    World world = *trial->room;
    world.map.entity_text = text.characters;
    small_host_play(trial->content, &world.map, str_of(visit), MAP_TICKS);
    arena_free(&arena);
}

void fuzz_console(const Trial *trial) {
    small_host_play(trial->content, &trial->room->map, trial->input, CONSOLE_TICKS);
}
