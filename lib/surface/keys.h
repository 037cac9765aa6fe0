/* The keys of a surface script. This one table drives parsing, defaults, inheritance, listings and hints. */
#ifndef SCUFF_SURFACE_KEYS_H
#define SCUFF_SURFACE_KEYS_H

#include "lib/surface/surface.h"

typedef enum SurfaceKey {
    SURFACE_GAMEMATERIAL,
    SURFACE_DENSITY,
    SURFACE_THICKNESS,
    SURFACE_FRICTION,
    SURFACE_ELASTICITY,
    SURFACE_FRICTION_IMPORTANCE,
    SURFACE_RESTITUTION_IMPORTANCE,
    SURFACE_ROLLING_FRICTION,
    SURFACE_DAMPENING,
    SURFACE_JUMP_FACTOR,
    SURFACE_MAX_SPEED_FACTOR,
    SURFACE_CLIMBABLE,
    SURFACE_FIRST_SOUND, /* one for each SoundSlot, in that order */
    SURFACE_EFFECT = SURFACE_FIRST_SOUND + SLOT_COUNT,
    SURFACE_HARDNESS,
    SURFACE_ROUGHNESS,
    SURFACE_HARD_THRESHOLD,
    SURFACE_ROUGH_THRESHOLD,
    SURFACE_HARD_MIN_SPEED,
    SURFACE_REFLECTIVITY,
    SURFACE_KEY_COUNT
} SurfaceKey;

typedef enum ValueKind { VALUE_NUMBER, VALUE_LETTER, VALUE_SOUND, VALUE_EFFECT } ValueKind;

typedef struct SurfaceKeyInfo {
    const char *name;  /* lower case */
    const char *alias; /* or NULL. Two keys may share one, which then sets both */
    const char *unit;  /* or NULL */
    size_t offset;     /* VALUE_NUMBER: of its float in a Surface */
    ValueKind kind;
    float built_in;
    SurfaceKey partner; /* VALUE_SOUND: the other of its pair, which stands in for it; 0 if it has none */
    bool may_be_negative;
    bool in_against; /* an `against` block may set it */
} SurfaceKeyInfo;

extern const SurfaceKeyInfo surface_keys[SURFACE_KEY_COUNT];

static inline const SurfaceKeyInfo *surface_key_info(SurfaceKey key) {
    return &surface_keys[key];
}

static inline SurfaceKey surface_sound_key(SoundSlot slot) {
    return (SurfaceKey)(SURFACE_FIRST_SOUND + (int)slot);
}

#endif
