/* Lights a map's source as a compiler would, on a thread of its own. This is the folder's only public header,
 * and all of its functions are for one thread. */
#ifndef SCUFF_LIGHT_BAKE_H
#define SCUFF_LIGHT_BAKE_H

#include "engine/world/world.h"

enum {
    LIGHT_SPACING = 16,           /* Samples are this many units apart, or a power of two times that. */
    LIGHT_SAMPLE_LIMIT = 2 << 20, /* The spacing doubles until a map has no more samples than this. */
    CHART_SIDE_LIMIT = 512,       /* It doubles for one face until that has no more each way. */
    LAMP_LIMIT = 16384,           /* This counts the pieces of shining faces too. */
    PATTERN_LIMIT = 256,          /* This counts the lights that have `_surface`. */
    SUN_LIMIT = 1024              /* This counts each direction of a sky's light. */
};

/* These give the mean colours of a map's textures, and of other images. They are called only while the bake
 * is being created. If they are NULL, all is mid grey. */
typedef struct LightColours {
    void *context;
    Vec3 (*of_texture)(void *context, uint32_t texture);
    Vec3 (*of_image)(void *context, const char *name);
} LightColours;

typedef struct LightBake LightBake;

typedef struct LightBakeDef {
    const World *world; /* It must last until the bake is stopped. */
    const Content *content;
    LightColours colours;
    /* This is NULL, or a stopped bake. If that was of the same map, faces that have not moved show its light
     * until their own is finished. */
    const LightBake *earlier;
} LightBakeDef;

/* Reads the lights and lays out the samples, which is quick. Returns NULL if the map has no light at all. */
LightBake *light_bake_create(const LightBakeDef *def);
/* Ends the thread at once. After this the bake can only be another's `earlier`, or be destroyed. */
void light_bake_stop(LightBake *bake);
void light_bake_destroy(LightBake *bake); /* It takes NULL. */

/* Returns the world with light on its faces. That changes only in the next two calls, and a face whose light
 * has changed has other `samples`. */
const World *light_bake_world(const LightBake *bake);
/* Takes in the faces that are ready, and says which to do next. The first call starts the thread. */
void light_bake_update(LightBake *bake, Vec3 eye, Vec3 forward);
/* Waits for the finished light, which is the same whatever came before. It gives up if `wants_out`, which may
 * be NULL, returns true. */
void light_bake_finish(LightBake *bake, bool (*wants_out)(void));
/* Returns the share of the work that has been taken in. It is 1 only when all has. */
float light_bake_progress(const LightBake *bake);

#endif
