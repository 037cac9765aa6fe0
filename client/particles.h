/* Live particles. They move at the game's tick, and are drawn between ticks as everything else is. */
#ifndef SCUFF_CLIENT_PARTICLES_H
#define SCUFF_CLIENT_PARTICLES_H

#include "client/camera.h"
#include "client/effect_script.h"
#include "lib/core/random.h"

enum { PARTICLE_LIMIT = 8192 }; /* Past this many alive at once, new ones take the places of old ones. */

typedef ARRAY(Sprite) Sprites;

typedef struct Particle {
    const EffectLayer *layer;
    ImageId image;
    Vec3 origin, previous_origin, velocity;
    Vec3 facing; /* A decal faces this way. */
    /* These are the values at an age of 0. */
    Vec3 colour;
    float scale, alpha, angle;
    float spin;
    float age, life; /* seconds */
    bool at_rest;
} Particle;

/* It starts as {0}. */
typedef struct Particles {
    ARRAY(Particle) alive;
    size_t next_replaced;
    /* This counts those since the last tick. More than PARTICLE_LIMIT would only replace each other. */
    size_t newborn;
} Particles;

/* A burst says where an effect happens. */
typedef struct Burst {
    Vec3 origin;
    Vec3 direction; /* It is of unit length. */
    float size;     /* It multiplies distances and scales, and its square root multiplies speeds. */
} Burst;

/* The layer must outlast its particles. */
void particles_spawn(Particles *particles, const EffectLayer *layer, ImageId image, Burst burst,
                     Random *random);
void particles_tick(Particles *particles, const Map *map);
void particles_add_sprites(const Particles *particles, const Camera *camera, float blend, Sprites *sprites);
void particles_free(Particles *particles);

#endif
