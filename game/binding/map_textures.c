#include "game/binding/map_textures.h"

bool texture_is_in_play(const MapTexture *texture) {
    return !texture->hidden && !(texture->contents & CONTENTS_SKY) && texture->area > 0;
}

bool texture_lacks_rule(const Map *map, const SurfaceSet *set, uint32_t texture) {
    return texture_is_in_play(&map->textures[texture]) && set->bindings[texture].kind == BOUND_BY_DEFAULT;
}

static int compare_textures(const void *first, const void *second) {
    const MapTexture *a = *(const MapTexture *const *)first, *b = *(const MapTexture *const *)second;
    if (a->floor_area != b->floor_area)
        return a->floor_area > b->floor_area ? -1 : 1;
    if (a->area != b->area)
        return a->area > b->area ? -1 : 1;
    int order = str_compare(str_of(a->name), str_of(b->name));
    return order ? order : (a > b) - (a < b);
}

uint32_t *textures_by_floor_area(const Map *map) {
    const MapTexture **sorted = NEW_ARRAY(const MapTexture *, map->texture_count);
    for (size_t i = 0; i < map->texture_count; i++)
        sorted[i] = &map->textures[i];
    qsort(sorted, map->texture_count, sizeof *sorted, compare_textures);
    uint32_t *indices = NEW_ARRAY(uint32_t, map->texture_count);
    for (size_t i = 0; i < map->texture_count; i++)
        indices[i] = (uint32_t)(sorted[i] - map->textures);
    free(sorted);
    return indices;
}
