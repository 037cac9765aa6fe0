/* Questions about points and boxes. */
#include "engine/world/index.h"

/* The search for a liquid's surface rises through at most this many stacked solids. */
enum { LIQUID_LAYER_LIMIT = 256 };

#define TOUCH_DISTANCE 0.125F

static bool solid_holds(const Map *map, const MapSolid *solid, Vec3 point) {
    const Plane *sides = map->planes + solid->first_plane;
    for (uint32_t i = 0; i < solid->plane_count; i++)
        if (is_outside(sides[i], plane_height(sides[i], point)))
            return false;
    return true;
}

static BvhSearch search_solids(const Map *map, uint32_t model, Bounds box, uint32_t mask) {
    return bvh_search(&map_index(map)->bvh, solids_in(&map_index(map)->models[model], mask), box);
}

static BvhSearch search_polygons(const Map *map, uint32_t model, Bounds box) {
    return bvh_search(&map_index(map)->bvh, map_index(map)->models[model].polygons, box);
}

static const MapSolid *next_solid_at(const Map *map, BvhSearch *search, uint32_t mask) {
    for (uint32_t i; bvh_next(search, &i);)
        if (map->solids[i].contents & mask && solid_holds(map, &map->solids[i], search->box.min))
            return &map->solids[i];
    return NULL;
}

static uint32_t contents_at(const Map *map, uint32_t model, Vec3 point) {
    uint32_t contents = 0;
    BvhSearch search = search_solids(map, model, (Bounds){point, point}, MASK_ANY);
    for (const MapSolid *solid; (solid = next_solid_at(map, &search, ~contents));)
        contents |= solid->contents;
    if (model == 0 && !contents)
        contents = map_index(map)->leaf_contents[world_find_leaf((const World *)map, point)] & MASK_SOLID;
    return contents;
}

/* Raises the liquid to the solid's top above the point. Under a ceiling, the top has no face of its own. */
static void rise_through(const Map *map, const MapSolid *solid, Vec3 point, MapLiquid *liquid) {
    const uint32_t *textures = map_index(map)->side_textures.items;
    uint32_t top_texture = NO_TEXTURE;
    liquid->level = INFINITY;
    for (uint32_t i = solid->first_plane; i < solid->first_plane + solid->plane_count; i++) {
        Plane side = map->planes[i];
        uint32_t texture =
            textures[i] == NO_TEXTURE || map->textures[textures[i]].hidden ? NO_TEXTURE : textures[i];
        if (liquid->texture == NO_TEXTURE)
            liquid->texture = texture;
        if (side.normal.z <= 0)
            continue;
        float level = -plane_height(side, v3(point.x, point.y, 0)) / side.normal.z;
        if (level < liquid->level) {
            liquid->level = level;
            top_texture = texture;
        }
    }
    liquid->level = minf(liquid->level, solid->bounds.max.z);
    liquid->texture = top_texture == NO_TEXTURE ? liquid->texture : top_texture;
}

static MapLiquid liquid_at(const Map *map, uint32_t model, Vec3 point, uint32_t mask) {
    MapLiquid liquid = {0, NO_TEXTURE, 0};
    for (int layer = 0; layer < LIQUID_LAYER_LIMIT; layer++) {
        BvhSearch search = search_solids(map, model, (Bounds){point, point}, mask);
        const MapSolid *solid = next_solid_at(map, &search, mask);
        if (!solid)
            break;
        liquid.contents = layer ? liquid.contents : solid->contents;
        rise_through(map, solid, point, &liquid);
        point.z = liquid.level + TOUCH_DISTANCE;
    }
    return liquid;
}

static bool is_near(const Map *map, uint32_t model, Bounds box, uint32_t mask) {
    BvhSearch search = search_solids(map, model, box, mask);
    for (uint32_t i; bvh_next(&search, &i);)
        if (map->solids[i].contents & mask)
            return true;
    return false;
}

static size_t find_polygons(const Map *map, uint32_t model, Bounds box, uint32_t *found, size_t capacity) {
    size_t count = 0;
    BvhSearch search = search_polygons(map, model, box);
    for (uint32_t i; bvh_next(&search, &i); count++)
        if (count < capacity)
            found[count] = i;
    return count;
}

/* Returns how far the point lies beyond the polygon's edges, seen from the front, or 0 if it is over it. */
static float distance_beside(const Map *map, const MapPolygon *polygon, Vec3 point) {
    const Vec3 *corners = map->vertices + polygon->first_vertex;
    float distance = 0;
    for (uint32_t i = 0, last = polygon->vertex_count - 1; i < polygon->vertex_count; last = i++)
        distance =
            maxf(distance, plane_height(edge_plane(corners[last], corners[i], polygon->plane.normal), point));
    return distance;
}

uint32_t texture_touched(const Map *map, uint32_t model, Vec3 centre, Vec3 half, Vec3 normal) {
    uint32_t texture = NO_TEXTURE;
    float best = INFINITY, reach = v3_length(half) + TOUCH_DISTANCE;
    BvhSearch search = search_polygons(map, model, bounds_grown(bounds_around(centre, half), TOUCH_DISTANCE));
    for (uint32_t i; bvh_next(&search, &i);) {
        const MapPolygon *polygon = &map->polygons[i];
        float facing = v3_dot(polygon->plane.normal, normal);
        float gap = plane_height(polygon->plane, centre) - v3_dot(v3_abs(polygon->plane.normal), half);
        if (facing < 0.1F || gap > TOUCH_DISTANCE || gap < -2 * reach || polygon->texture == NO_TEXTURE)
            continue;
        float beside = distance_beside(map, polygon, centre);
        /* Where a patch lies on caulk, the patch counts. */
        float score =
            beside + fabsf(gap) + 100 * (1 - facing) + (map->textures[polygon->texture].hidden ? 0.5F : 0);
        if (beside <= reach && score < best) {
            best = score;
            texture = polygon->texture;
        }
    }
    return texture;
}

void map_set_queries(Map *map) {
    map->trace = trace_solids;
    map->trace_player = trace_player;
    map->contents = contents_at;
    map->liquid = liquid_at;
    map->is_near = is_near;
    map->find_polygons = find_polygons;
}
