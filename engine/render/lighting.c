#include "engine/render/lighting.h"

#define EASING_SECONDS 0.08F
#define STILL_SECONDS 0.05F /* The light on something that has not moved is sampled this often. */
#define JUMP_DISTANCE 128.0F
#define LARGE_SIZE 96.0F  /* A box that is wider than this many units is lit from several points. */
#define BURIED_REACH 8.0F /* Light for a box that is sunk in a solid is sought this many units around it. */
#define DARKEST 0.08F     /* This lets a prop be made out anywhere. */
#define BRIGHTEST 1.6F
#define SLANTED_LIGHT v3(-0.24F, -0.57F, 0.786F)
#define GOLDSRC_SKIN_GAIN 1.15F /* This is about what its gamma does to the walls around a prop. */
#define NIGHT_LIGHT 0.3F        /* Open ground is this bright by night, and as bright as the next by day. */
#define DAY_LIGHT 0.8F
#define NIGHT_SKY 0.2F
#define FACING_CONTRAST 0.25F

enum { SKY_PROBES = 2048 };

/* The normal light style is 264/256. Quake doubles the product; GoldSrc doubles it and takes 128/192 of that,
 * and at its default gamma and brightness leaves the samples themselves as they are. */
float light_scale(const World *world) {
    static const float scales[] = {
        [MAP_QUAKE] = 2 * 264.0F / 256, [MAP_GOLDSRC] = 4.0F / 3 * 264 / 256, [MAP_QUAKE3] = 2};
    return scales[world->map.family];
}

static float largest(Vec3 v) {
    return maxf(v.x, maxf(v.y, v.z));
}

Vec3 light_doubled(Vec3 sample) {
    return v3_scale(sample, 1 / maxf(largest(sample), 0.5F));
}

/* A floor keeps its texture's colours. Quake 3's textures are made to be brightened. */
float light_by_facing(const World *world, Vec3 normal) {
    float turn = v3_dot(v3_sub(normal, v3(0, 0, 1)), SLANTED_LIGHT);
    return (1 + FACING_CONTRAST * turn) * (world->map.family == MAP_QUAKE3 ? 1.6F : 1);
}

WorldLight light_held_to(WorldLight light, float brightest) {
    float scale = 1 / maxf(largest(v3_add(light.ambient, light.directed)) / brightest, 1);
    return (WorldLight){v3_scale(light.ambient, scale), v3_scale(light.directed, scale), light.direction};
}

static WorldLight light_at(const World *world, Vec3 point, const float *styles) {
    if (!world || !world->is_lit)
        return (WorldLight){v3_splat(0.6F), v3_splat(0.5F), SLANTED_LIGHT};
    WorldLight light = world_light_at(world, point, styles);
    static const float gains[] = {[MAP_QUAKE] = 1, [MAP_GOLDSRC] = GOLDSRC_SKIN_GAIN, [MAP_QUAKE3] = 2};
    float scale = light_scale(world) * gains[world->map.family];
    scale /= maxf(scale * largest(v3_add(light.ambient, light.directed)) / BRIGHTEST, 1);
    light.ambient = v3_max(v3_scale(light.ambient, scale), v3_splat(DARKEST));
    light.directed = v3_scale(light.directed, scale);
    /* The map gives no direction, and from above all sides of a box look alike. */
    if (light.direction.z == 1)
        light.direction = SLANTED_LIGHT;
    return light;
}

Vec3 light_under_sky(const World *world) {
    const Map *map = &world->map;
    const MapModel *model = &map->models[0];
    Vec3 sum = {0};
    float weight = 0;
    for (uint32_t i = 0; i < model->polygon_count; i += model->polygon_count / SKY_PROBES + 1) {
        const MapPolygon *floor = &map->polygons[model->first_polygon + i];
        Vec3 from = bounds_centre(floor->bounds), size = bounds_size(floor->bounds);
        from.z = floor->bounds.max.z + 8;
        if (floor->plane.normal.z < 0.7F)
            continue;
        Trace up =
            map->trace(map, 0, from, v3(from.x, from.y, model->bounds.max.z + 1), v3_splat(0), MASK_SOLID);
        if (up.start_solid || !(up.contents & CONTENTS_SKY))
            continue;
        WorldLight light = light_at(world, from, NULL);
        sum = v3_along(sum, v3_add(light.ambient, light.directed), size.x * size.y);
        weight += size.x * size.y;
    }
    if (!(weight > 0))
        return v3_splat(1);
    Vec3 hue = v3_scale(sum, 1 / largest(sum));
    float day = clampf((largest(sum) / weight - NIGHT_LIGHT) / (DAY_LIGHT - NIGHT_LIGHT), 0, 1);
    return v3_lerp(v3_scale(hue, NIGHT_SKY), v3_splat(1), day * day);
}

WorldLight lighting_at(const Lighting *lighting, Vec3 point) {
    return light_at(lighting->world, point, lighting->styles);
}

/* Averages the light at those points of a level grid in the box that are not inside the map's solids. Returns
 * false if there are none. */
static bool light_at_height(const Lighting *lighting, Bounds box, float height, int side, WorldLight *light) {
    const Map *map = &lighting->world->map;
    WorldLight sum = {0};
    float count = 0;
    for (int i = 0; i < side * side; i++) {
        int column = i % side, row = i / side;
        Vec3 point = v3(lerpf(box.min.x, box.max.x, ((float)column + 0.5F) / (float)side),
                        lerpf(box.min.y, box.max.y, ((float)row + 0.5F) / (float)side), height);
        if (map->contents(map, 0, point) & MASK_SOLID)
            continue;
        WorldLight here = lighting_at(lighting, point);
        sum = (WorldLight){v3_add(sum.ambient, here.ambient), v3_add(sum.directed, here.directed),
                           v3_add(sum.direction, here.direction)};
        count++;
    }
    if (count > 0)
        *light = (WorldLight){v3_scale(sum.ambient, 1 / count), v3_scale(sum.directed, 1 / count),
                              v3_unit_or(sum.direction, SLANTED_LIGHT)};
    return count > 0;
}

/* What stays put may be large, or sunk into a floor or a wall, so its middle alone will not do. */
static WorldLight light_in(const Lighting *lighting, Bounds box) {
    Vec3 middle = bounds_centre(box), size = bounds_size(box);
    WorldLight light;
    if (lighting->world && v3_length_squared(size) > 0) {
        Bounds around = bounds_grown(box, BURIED_REACH);
        if (light_at_height(lighting, box, middle.z, maxf(size.x, size.y) > LARGE_SIZE ? 3 : 1, &light) ||
            light_at_height(lighting, around, middle.z, 3, &light) ||
            light_at_height(lighting, around, around.max.z, 3, &light))
            return light;
    }
    return lighting_at(lighting, middle);
}

WorldLight lighting_of(Lighting *lighting, uint32_t visual, Vec3 point) {
    return lighting_of_box(lighting, visual, (Bounds){point, point});
}

WorldLight lighting_of_box(Lighting *lighting, uint32_t visual, Bounds box) {
    Vec3 point = bounds_centre(box);
    CachedLight *last = &lighting->cache[visual % LIGHT_CACHE_SIZE];
    float age = (float)(lighting->time - last->time), moved = v3_distance(point, last->place);
    bool is_known = last->visual == visual && age >= 0 && moved < JUMP_DISTANCE;
    if (is_known && moved < 1 && age < STILL_SECONDS)
        return last->light;
    WorldLight light = light_in(lighting, box);
    if (is_known) {
        float share = 1 - expf(-age / EASING_SECONDS);
        light =
            (WorldLight){v3_lerp(last->light.ambient, light.ambient, share),
                         v3_lerp(last->light.directed, light.directed, share),
                         v3_unit_or(v3_lerp(last->light.direction, light.direction, share), light.direction)};
    }
    *last = (CachedLight){visual, lighting->time, point, light};
    return light;
}
