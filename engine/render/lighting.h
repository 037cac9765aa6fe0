/* These functions say how bright each family draws its light, and light things that move. Nothing here uses
 * OpenGL. */
#ifndef SCUFF_RENDER_LIGHTING_H
#define SCUFF_RENDER_LIGHTING_H

#include "engine/world/world.h"

enum { LIGHT_CACHE_SIZE = 4096 };

typedef struct CachedLight {
    uint32_t visual;
    double time; /* The light was last worked out then. */
    Vec3 place;
    WorldLight light;
} CachedLight;

/* This starts as {0} but for the world, which may be NULL. */
typedef struct Lighting {
    const World *world;
    const float *styles; /* These are this frame's light styles, or NULL. */
    double time;
    CachedLight cache[LIGHT_CACHE_SIZE];
} Lighting;

/* Returns what a lightmap's brightest sample multiplies a texture by. */
float light_scale(const World *world);
/* Quake 3 doubles its samples as it loads them, and keeps the hue of those that then overflow. */
Vec3 light_doubled(Vec3 sample);
/* Returns how bright a face is drawn in a source with no lights, where this alone shows its shape. */
float light_by_facing(const World *world, Vec3 normal);
/* Dims a light, if need be, so that its two parts add up to no more than that. */
WorldLight light_held_to(WorldLight light, float brightest);

/* Returns the colour for a stand-in sky. It is white if the ground under the sky is bright, and dim at
 * night. */
Vec3 light_under_sky(const World *world);

/* Returns the light at a point, as factors of a texture's colour. */
WorldLight lighting_at(const Lighting *lighting, Vec3 point);
/* Does the same for a visual, easing from what it had, so that crossing an edge does not make it blink. */
WorldLight lighting_of(Lighting *lighting, uint32_t visual, Vec3 point);
/* Does the same with the mean light of the open parts of a box. */
WorldLight lighting_of_box(Lighting *lighting, uint32_t visual, Bounds box);

#endif
