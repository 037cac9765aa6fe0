/* Particle scripts in FTE's r_part format: every particles/FILE.cfg, read into layers named FILE.NAME. */
#ifndef SCUFF_CLIENT_EFFECT_SCRIPT_H
#define SCUFF_CLIENT_EFFECT_SCRIPT_H

#include "engine/api/draw.h"
#include "lib/core/arena.h"
#include "lib/core/content.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"

enum {
    EFFECT_LAYER_LIMIT = 64,     /* in one effect */
    LIBRARY_LAYER_LIMIT = 65536, /* in all files */
    LAYER_PARTICLE_LIMIT = 1024, /* at one go */
    NAMESPACE_LIMIT = 255,       /* bytes: each effect under it holds a copy */
    PARTICLE_SECONDS_LIMIT = 600,
    EFFECT_NUMBER_LIMIT = 1000000 /* either way, for any value */
};

typedef struct Range {
    float low, high;
} Range;

typedef enum LayerType { LAYER_SPRITE, LAYER_LINE, LAYER_STREAK, LAYER_DECAL, LAYER_BEAM } LayerType;
typedef enum SpawnMode { SPAWN_BOX, SPAWN_BALL, SPAWN_SHELL, SPAWN_RING } SpawnMode;

/* One r_part block. Rates are per second, colours 0 to 1, and angles in degrees. */
typedef struct EffectLayer {
    LayerType type;
    Blend blend;
    SpawnMode spawn_mode;
    const char *texture; /* NULL: a soft dot */
    Range count, life, scale, alpha, angle, spin;
    float scale_rate, alpha_rate;
    float scale_factor; /* 1 shrinks with distance as anything does; 0 keeps its size on screen */
    float stretch;      /* a streak's half length in seconds of travel; below 0, in units */
    Vec3 colour, colour_spread, colour_shared_spread, colour_rate;
    /* With Z along the effect's direction: */
    Vec3 origin_spread, velocity_spread;
    Range origin_along, velocity_along;
    /* In the world's axes: */
    Vec3 origin_bias, velocity_bias, origin_jitter, velocity_jitter, friction;
    float gravity;
    float bounce;      /* as written; NAN passes through walls */
    uint32_t previous; /* the effect's layer before this one, or NOT_FOUND */
    uint32_t depth;    /* how many there are before it */
} EffectLayer;

typedef struct EffectLibrary {
    ARRAY(EffectLayer) layers;
    NameMap last_layers; /* of each effect, by FILE.NAME */
    Arena arena;
} EffectLibrary;

/* The bundled particles/impact.cfg is read first, so its effects are there even if a mod hides the file. */
EffectLibrary effect_library_load(const Content *content);
void effect_library_free(EffectLibrary *library);

#endif
