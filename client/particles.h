/* Live particles. They move at the game's tick, and are drawn between ticks as everything else is. */
#ifndef SCUFF_CLIENT_PARTICLES_H
#define SCUFF_CLIENT_PARTICLES_H

#include "client/camera.h"
#include "client/effect_script.h"
#include "lib/core/random.h"

enum { PARTICLE_LIMIT = 8192 }; /* alive at once; past it, new ones take the places of old ones */

typedef ARRAY(Sprite) Sprites;

typedef struct Particle {
    const EffectLayer *layer;
    ImageId image;
    Vec3 origin, previous_origin, velocity;
    Vec3 facing; /* of a decal */
    /* At an age of 0: */
    Vec3 colour;
    float scale, alpha, angle;
    float spin;
    float age, life; /* seconds */
    bool at_rest;
} Particle;

/* Starts as {0}. */
typedef struct Particles {
    ARRAY(Particle) alive;
    size_t next_replaced;
    size_t newborn; /* since the last tick; more than PARTICLE_LIMIT would only replace each other */
} Particles;

/* Where an effect happens. */
typedef struct Burst {
    Vec3 origin;
    Vec3 direction; /* of unit length */
    float size;     /* multiplies distances and scales, and its root speeds; 1 is as written */
} Burst;

/* The layer must outlast its particles. */
void particles_spawn(Particles *particles, const EffectLayer *layer, ImageId image, Burst burst,
                     Random *random);
void particles_tick(Particles *particles, const Map *map);
void particles_add_sprites(const Particles *particles, const Camera *camera, float blend, Sprites *sprites);
void particles_free(Particles *particles);

#endif
