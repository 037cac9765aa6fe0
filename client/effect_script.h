/* Particle scripts in FTE's r_part format: every particles/FILE.cfg, read into layers named FILE.NAME. */
#ifndef SCUFF_CLIENT_EFFECT_SCRIPT_H
#define SCUFF_CLIENT_EFFECT_SCRIPT_H

#include "engine/api/draw.h"
#include "lib/core/arena.h"
#include "lib/core/content.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"

enum {
    EFFECT_LAYER_LIMIT = 64,     /* One effect may have this many layers. */
    LIBRARY_LAYER_LIMIT = 65536, /* All files together may have this many. */
    LAYER_PARTICLE_LIMIT = 1024, /* A layer spawns at most this many at once. */
    NAMESPACE_LIMIT = 255,       /* Each effect holds a copy of its namespace, of up to this many bytes. */
    PARTICLE_SECONDS_LIMIT = 600,
    EFFECT_NUMBER_LIMIT = 1000000 /* No value may be further than this from zero. */
};

typedef struct Range {
    float low, high;
} Range;

typedef enum LayerType { LAYER_SPRITE, LAYER_LINE, LAYER_STREAK, LAYER_DECAL, LAYER_BEAM } LayerType;
typedef enum SpawnMode { SPAWN_BOX, SPAWN_BALL, SPAWN_SHELL, SPAWN_RING } SpawnMode;

/* A layer is one r_part block. Rates are per second, colours 0 to 1, and angles in degrees. */
typedef struct EffectLayer {
    LayerType type;
    Blend blend;
    SpawnMode spawn_mode;
    const char *texture; /* NULL draws a soft dot. */
    Range count, life, scale, alpha, angle, spin;
    float scale_rate, alpha_rate;
    /* At 1 it shrinks with distance as anything does; at 0 it keeps its size on screen. */
    float scale_factor;
    float stretch; /* Half a streak is this many seconds of travel long, or if negative, this many units. */
    Vec3 colour, colour_spread, colour_shared_spread, colour_rate;
    /* These have Z along the effect's direction. */
    Vec3 origin_spread, velocity_spread;
    Range origin_along, velocity_along;
    /* These are in the world's axes. */
    Vec3 origin_bias, velocity_bias, origin_jitter, velocity_jitter, friction;
    float gravity;
    float bounce;      /* It is kept as written. With NAN, particles pass through walls. */
    uint32_t previous; /* This is the effect's layer before this one, or NOT_FOUND. */
    uint32_t depth;    /* This many layers come before it. */
} EffectLayer;

typedef struct EffectLibrary {
    ARRAY(EffectLayer) layers;
    NameMap last_layers; /* This maps FILE.NAME to the effect's last layer. */
    Arena arena;
} EffectLibrary;

/* The bundled particles/impact.cfg is read first, so its effects are there even if a mod hides the file. */
EffectLibrary effect_library_load(const Content *content);
void effect_library_free(EffectLibrary *library);

#endif
