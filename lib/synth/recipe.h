/* What the synthesiser is asked to make: plain data, with no pointers and nothing to free. */
#ifndef SCUFF_SYNTH_RECIPE_H
#define SCUFF_SYNTH_RECIPE_H

#include <stdbool.h>
#include <stdint.h>

enum { RECIPE_MAX_LAYERS = 20, RECIPE_NAME_SIZE = 32 };

/* A layer at this level, in dB, is left out. */
#define LAYER_OFF (-99.0f)

/* A range. A single number in a recipe has low == high. */
typedef struct SynthRange {
    float low, high;
} SynthRange;

/* The first three kinds are forces, which make no sound of their own. The rest respond to their sum. */
typedef enum LayerKind {
    LAYER_HIT,
    LAYER_RUB,
    LAYER_CREAK,
    LAYER_MODES,
    LAYER_NOISE,
    LAYER_GRAINS,
    LAYER_BUBBLES,
    LAYER_KIND_COUNT
} LayerKind;

/* Each kind uses some of the fields; the table in recipe_keys.c says which, with defaults and limits. */
typedef struct SynthLayer {
    LayerKind kind;
    char label[RECIPE_NAME_SIZE];
    SynthRange level;   /* dB against the other forces, or against the other responses */
    SynthRange at;      /* ms from the start; for noise, grains and bubbles, ms after the force */
    SynthRange length;  /* ms; a rub or creak in a loop lasts throughout */
    SynthRange contact; /* ms that the striker's own softness spreads a touch over */
    SynthRange crush;   /* ms of micro-contacts that follow a hit */
    SynthRange count;   /* touches of a hit or of a grain; number of modes */
    SynthRange gap;     /* ms between those touches */
    SynthRange bounce;  /* each touch's strength as a share of the one before */
    SynthRange rate;    /* asperities, slips, grains or bubbles a second */
    SynthRange spread;  /* dB, standard deviation of their strengths */
    SynthRange jitter;  /* irregularity of a creak's period, as a share of it */
    SynthRange flutter; /* dB, standard deviation of a slow random swell */
    SynthRange pace;    /* Hz of that swell */
    SynthRange turns;   /* revolutions of a rolling body in one loop */
    SynthRange band;    /* Hz, lowest and highest */
    SynthRange peak;    /* Hz at which the modes are strongest */
    SynthRange rise;    /* dB an octave up to the peak */
    SynthRange fall;    /* dB an octave down from it */
    SynthRange loss;    /* the loss factor: a mode decays at pi * frequency * loss a second */
    SynthRange damping; /* further decay a second at any frequency, from what the body rests on */
    SynthRange attack;  /* ms, time constants with which noise, grains and bubbles follow the force */
    SynthRange release;
    SynthRange sweep;     /* how far noise dulls as it fades, or a bubble's pitch rises */
    SynthRange partials;  /* modes in each grain */
    SynthRange viscosity; /* a bubble's decay against one in water */
} SynthLayer;

typedef struct SynthRecipe {
    uint64_t body_seed; /* fixes the modes, so that all sounds of a material come from one object */
    SynthRange rate;    /* samples a second */
    SynthRange variants;
    SynthRange length;   /* ms: the length of a loop, and the most for any other sound */
    SynthRange loop;     /* 1 for a seamless loop */
    SynthRange loudness; /* dB, as measure_loudness gives it */
    SynthRange contact;  /* ms that the material's softness spreads a touch over */
    SynthRange yield;    /* share of that which counts: a bullet gives nothing time to yield */
    SynthRange damping;  /* added to every mode's, as by a foot or a sliding load */
    SynthRange detune;   /* each variant's modes are scaled by a factor from this range */
    SynthRange texture;  /* dB added to noise, grains and bubbles */
    SynthRange volume;   /* these three go into the soundDef */
    SynthRange pitch;
    SynthRange soundlevel;
    SynthLayer layers[RECIPE_MAX_LAYERS];
    int layer_count;
} SynthRecipe;

static inline bool layer_is_force(const SynthLayer *layer) {
    return layer->kind < LAYER_MODES;
}

#endif
