/* How bright each family draws its light, and the map's light on things that move. No OpenGL here. */
#ifndef SCUFF_RENDER_LIGHTING_H
#define SCUFF_RENDER_LIGHTING_H

#include "engine/world/world.h"

enum { REMEMBERED_LIGHTS = 4096 };

typedef struct RememberedLight {
    uint32_t visual;
    double time; /* when it was last worked out */
    Vec3 place;
    WorldLight light;
} RememberedLight;

/* Starts as {0} but for the world, which may be NULL. */
typedef struct Lighting {
    const World *world;
    const float *styles; /* of this frame, or NULL */
    double time;
    RememberedLight remembered[REMEMBERED_LIGHTS];
} Lighting;

/* What a lightmap's brightest sample multiplies a texture by. */
float light_scale(const World *world);
/* Quake 3 doubles its samples as it loads them, and keeps the hue of those that then overflow. */
Vec3 light_doubled(Vec3 sample);

/* The colour for a stand-in sky: white if the ground under the sky is bright, dim if it is night there. */
Vec3 light_under_sky(const World *world);

/* As factors of a texture's colour. */
WorldLight lighting_at(const Lighting *lighting, Vec3 point);
/* The same for a visual, easing from what it had, so that crossing an edge does not make it blink. */
WorldLight lighting_of(Lighting *lighting, uint32_t visual, Vec3 point);

#endif
