#include "engine/render/lighting.h"

#define EASING_SECONDS 0.08F
#define STILL_SECONDS 0.05F /* between looks at the light on something that has not moved */
#define JUMP_DISTANCE 128.0F
#define DARKEST 0.08F /* so that a prop can be made out anywhere */
#define BRIGHTEST 1.6F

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

WorldLight lighting_at(const Lighting *lighting, Vec3 point) {
    const World *world = lighting->world;
    if (!world || !world->is_lit)
        return (WorldLight){v3_splat(0.6F), v3_splat(0.5F), {0.36F, 0.48F, 0.8F}};
    WorldLight light = world_light_at(world, point, lighting->styles);
    float scale = light_scale(world) * (world->map.family == MAP_QUAKE3 ? 2.0F : 1);
    scale /= maxf(scale * largest(v3_add(light.ambient, light.directed)) / BRIGHTEST, 1);
    light.ambient = v3_max(v3_scale(light.ambient, scale), v3_splat(DARKEST));
    light.directed = v3_scale(light.directed, scale);
    return light;
}

WorldLight lighting_of(Lighting *lighting, uint32_t visual, Vec3 point) {
    RememberedLight *last = &lighting->remembered[visual % REMEMBERED_LIGHTS];
    float age = (float)(lighting->time - last->time), moved = v3_distance(point, last->place);
    bool is_known = last->visual == visual && age >= 0 && moved < JUMP_DISTANCE;
    if (is_known && moved < 1 && age < STILL_SECONDS)
        return last->light;
    WorldLight light = lighting_at(lighting, point);
    if (is_known) {
        float share = 1 - expf(-age / EASING_SECONDS);
        light =
            (WorldLight){v3_lerp(last->light.ambient, light.ambient, share),
                         v3_lerp(last->light.directed, light.directed, share),
                         v3_unit_or(v3_lerp(last->light.direction, light.direction, share), light.direction)};
    }
    *last = (RememberedLight){visual, lighting->time, point, light};
    return light;
}
