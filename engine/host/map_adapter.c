#include "engine/host/map_adapter.h"

#include <stdalign.h>
#include <string.h>

struct MapAdapter {
    const Map *original;
    Adapter arrays;
    alignas(max_align_t) uint8_t copy[]; /* This is the module's Map. */
};

/* A module asks its questions of the copy, but only the original can answer them. */
static const Map *original_of(const Map *copy) {
    return ((const MapAdapter *)((const uint8_t *)copy - offsetof(MapAdapter, copy)))->original;
}

static Trace trace(const Map *copy, uint32_t model, Vec3 start, Vec3 end, Vec3 half, uint32_t mask) {
    const Map *map = original_of(copy);
    return map->trace(map, model, start, end, half, mask);
}

static Trace trace_player(const Map *copy, uint32_t model, Vec3 start, Vec3 end, bool ducked) {
    const Map *map = original_of(copy);
    return map->trace_player(map, model, start, end, ducked);
}

static uint32_t contents(const Map *copy, uint32_t model, Vec3 point) {
    const Map *map = original_of(copy);
    return map->contents(map, model, point);
}

static MapLiquid liquid(const Map *copy, uint32_t model, Vec3 point, uint32_t mask) {
    const Map *map = original_of(copy);
    return map->liquid(map, model, point, mask);
}

static bool is_near(const Map *copy, uint32_t model, Bounds box, uint32_t mask) {
    const Map *map = original_of(copy);
    return map->is_near(map, model, box, mask);
}

static size_t find_polygons(const Map *copy, uint32_t model, Bounds box, uint32_t *found, size_t capacity) {
    const Map *map = original_of(copy);
    return map->find_polygons(map, model, box, found, capacity);
}

_Static_assert(
    offsetof(Map, find_polygons) + sizeof(void (*)(void)) == sizeof(Map),
    "Map has grown: pass each new function on, convert each new array, and name its last field here");

static void convert_arrays(Adapter *adapter, Map *map) {
    size_t polygon_count = 0, solid_count = 0;
    for (size_t i = 0; i < map->model_count; i++) {
        const MapModel *model = &map->models[i];
        if (model->first_polygon + model->polygon_count > polygon_count)
            polygon_count = model->first_polygon + model->polygon_count;
        if (model->first_solid + model->solid_count > solid_count)
            solid_count = model->first_solid + model->solid_count;
    }
    map->textures = adapter_send(adapter, RECORD_MAP_TEXTURE, map->textures, map->texture_count);
    map->models = adapter_send(adapter, RECORD_MAP_MODEL, map->models, map->model_count);
    map->polygons = adapter_send(adapter, RECORD_MAP_POLYGON, map->polygons, polygon_count);
    map->solids = adapter_send(adapter, RECORD_MAP_SOLID, map->solids, solid_count);
}

const Map *map_adapt(const Map *map, const ModuleLayout *layout, MapAdapter **made) {
    const bool *is_native = layout->is_native;
    *made = NULL;
    if (is_native[RECORD_MAP] && is_native[RECORD_MAP_TEXTURE] && is_native[RECORD_MAP_MODEL] &&
        is_native[RECORD_MAP_POLYGON] && is_native[RECORD_MAP_SOLID])
        return map;
    size_t size = layout->records[RECORD_MAP].size;
    MapAdapter *adapter = *made = memory_new(1, sizeof *adapter + size);
    adapter->original = map;
    adapter->arrays.layout = layout;
    Map copy = *map;
    convert_arrays(&adapter->arrays, &copy);
    copy.trace = trace;
    copy.trace_player = trace_player;
    copy.contents = contents;
    copy.liquid = liquid;
    copy.is_near = is_near;
    copy.find_polygons = find_polygons;
    memcpy(adapter->copy, adapter_send(&adapter->arrays, RECORD_MAP, &copy, 1), size);
    return (const Map *)adapter->copy;
}

void map_adapter_free(MapAdapter *adapter) {
    if (adapter)
        adapter_free(&adapter->arrays);
    free(adapter);
}
