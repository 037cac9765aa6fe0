#include "game/binding/face_letters.h"

#include "lib/core/name_map.h"

/* Each letter needs a list as long as the table, so this many are lent. */
enum { LETTER_LIMIT = 32 };

static const SurfaceId *variants_for(Arena *arena, SurfaceTable *table, const char *letter, size_t last_id) {
    SurfaceId *variants = ARENA_NEW(arena, SurfaceId, table->listed_count);
    for (SurfaceId id = 0; id < table->listed_count; id++)
        require_ok(
            scuff_surfaces_variant(table, id, table->count < last_id ? letter : NULL, false, &variants[id]));
    return variants;
}

FaceLetters face_letters_make(Arena *arena, SurfaceTable *table, const Map *map, const char *const *letters) {
    FaceLetters made = {map->texture_count, table->listed_count, NULL};
    const SurfaceId *lists[LETTER_LIMIT];
    NameMap indices = {0};
    size_t last_id = table->count + LETTER_VARIANT_LIMIT;
    for (size_t i = 1; i < map->model_count; i++) {
        const MapModel *model = &map->models[i];
        for (uint32_t j = 0; j < model->polygon_count; j++) {
            uint32_t texture = map->polygons[model->first_polygon + j].texture;
            if (texture == NO_TEXTURE || !letters[texture] || (made.on_texture && made.on_texture[texture]))
                continue;
            uint32_t index = name_map_get(&indices, str_of(letters[texture]));
            if (index == NOT_FOUND && indices.count == LETTER_LIMIT)
                continue;
            if (index == NOT_FOUND) {
                index = (uint32_t)indices.count;
                name_map_set(&indices, str_of(letters[texture]), index);
                lists[index] = variants_for(arena, table, letters[texture], last_id);
            }
            if (!made.on_texture)
                made.on_texture = ARENA_NEW(arena, const SurfaceId *, map->texture_count);
            made.on_texture[texture] = lists[index];
        }
    }
    name_map_free(&indices);
    return made;
}
