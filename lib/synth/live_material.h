/* What a recipe's `live { }` block says of a material: plain data, and the table of its keys. */
#ifndef SCUFF_SYNTH_LIVE_MATERIAL_H
#define SCUFF_SYNTH_LIVE_MATERIAL_H

#include "lib/core/touch.h"

#include <stddef.h>

/* The block's `kind` key names one of these. */
typedef enum LiveKind { LIVE_SOLID, LIVE_LOOSE, LIVE_LIQUID, LIVE_KIND_COUNT } LiveKind;

typedef struct ScuffMaterial {
    LiveKind kind;
    float density;   /* kg/m3 */
    float stiffness; /* GPa */
    float loss_factor;
    float thickness; /* It is in units, and 0 is solid. */
    float noise;     /* This many dB are added to the noise that the loss factor gives. */
    float grit;      /* This many dB are added to the sharp crack of a blow's asperities. */
    float thump;     /* This share of a blow on a solid is the thud of the whole body flexing. */

    float grains, bubbles;         /* These shares of the sound's energy are theirs, and not the body's. */
    float grain_low, grain_high;   /* Hz */
    float bubble_low, bubble_high; /* Hz */
    float grain_rate, bubble_rate; /* a second, at the height of a blow */
    float viscosity;               /* Bubbles decay this many times as fast as in water. */
    float sweep;  /* Their pitch rises by this share as they fall by 1/e. At 0 they jingle. */
    float settle; /* ms: the time constant with which both die down after a blow */
    float crunch; /* From 0 to 1, it says how far they come in clumps. */
    float thud;   /* Hz. It stands in for modes, or on a solid is the shoe's. */
    float rattle; /* For this many ms after a blow, the body strikes itself. */
    float squeal; /* This share of a scrape is stick and slip. */
    float air;    /* The air in a hollow ball rings with this share of a blow. */
} LiveMaterial;

/* Every key but `kind` takes one number. */
typedef struct LiveKey {
    const char *name;
    size_t offset; /* This locates its float in a LiveMaterial. */
    float preset, low, high;
} LiveKey;

/* Returns key number `index`, or NULL after the last. */
const LiveKey *live_key(int index);
float *live_key_value(const LiveKey *key, LiveMaterial *material);
const char *live_kind_name(LiveKind kind);

/* Returns a solid in which every key has its preset. */
LiveMaterial live_material_default(void);

/* Returns the stuff with the material's values where it has none, all within the keys' limits. */
Stuff live_material_fill(const LiveMaterial *material, Stuff stuff);

#endif
