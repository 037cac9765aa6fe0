#include "tools/texgen/summer_sky.h"

#include "tools/texgen/pattern.h"

#include <math.h>

typedef struct Side {
    const char *suffix;
    Vec3 forward, right, up;
} Side;

static const Side sides[SKY_SIDES] = {
    {"rt", {1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {"lf", {-1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {"bk", {0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {"ft", {0, -1, 0}, {-1, 0, 0}, {0, 0, 1}},
    {"up", {0, 0, 1}, {0, -1, 0}, {-1, 0, 0}}, {"dn", {0, 0, -1}, {0, -1, 0}, {1, 0, 0}},
};

/* This is opposite to the map's `_sunlight_mangle`, so that the shadows agree with the sky. */
static const Vec3 toward_sun = {-0.370F, -0.641F, 0.672F};

const char *summer_sky_suffix(int side) {
    return sides[side].suffix;
}

static float cloud_depth(float u, float v) {
    return mottle(u, v, 7, 7, 80) + 0.14F * mottle(u, v, 70, 70, 81);
}

static Color sky_color(Vec3 ray) {
    float height = fmaxf(ray.z, 0), sun = v3_dot(ray, toward_sun);
    Color color = color_mix(color_hex(0xD9E6EE), color_hex(0x3C78C8), powf(height, 0.55F));
    color =
        color_mix(color, color_hex(0xFFF6DC), 0.7F * powf(fmaxf(sun, 0), 24) + ramp(0.9975F, 0.9992F, sun));

    /* The clouds lie on a shallow dome, and are bright on the side that thins toward the sun. */
    float spread = 0.2F / (height + 0.22F), u = ray.x * spread, v = ray.y * spread;
    float depth = cloud_depth(u, v),
          sunward = cloud_depth(u + 0.012F * toward_sun.x, v + 0.012F * toward_sun.y);
    Color cloud =
        color_mix(color_hex(0xFFFDF6), color_hex(0xB4C0D4), 0.7F * depth + 0.9F * (sunward - depth) - 0.1F);
    return color_mix(color, cloud, 0.95F * ramp(0.1F, 0.45F, depth) * ramp(0.02F, 0.2F, height));
}

Picture summer_sky_paint(int side, int size) {
    const Side *axes = &sides[side];
    Picture picture = picture_create(size, size, (Color){0});
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++) {
            /* The outermost pixels lie on the cube's edges, so that neighbouring sides match there. */
            float across = 2 * (float)x / (float)(size - 1) - 1, up = 1 - 2 * (float)y / (float)(size - 1);
            Vec3 ray = v3_along(v3_along(axes->forward, axes->right, across), axes->up, up);
            picture_at(&picture, x, y)->color = sky_color(v3_unit(ray));
        }
    return picture;
}
