/* What the synthesiser is asked to make: plain data, with no pointers and nothing to free. */
#ifndef SCUFF_SYNTH_RECIPE_H
#define SCUFF_SYNTH_RECIPE_H

#include <stdbool.h>
#include <stdint.h>

enum { RECIPE_MAX_LAYERS = 20, RECIPE_NAME_SIZE = 32 };

/* A layer at this level, in dB, is left out. */
#define LAYER_OFF (-99.0f)

/* A range. A single number in a recipe has low == high. */
typedef struct Span {
    float low, high;
} Span;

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
typedef struct Layer {
    LayerKind kind;
    char label[RECIPE_NAME_SIZE];
    Span level;   /* dB against the other forces, or against the other responses */
    Span at;      /* ms from the start; for noise, grains and bubbles, ms after the force */
    Span length;  /* ms; a rub or creak in a loop lasts throughout */
    Span contact; /* ms that the striker's own softness spreads a touch over */
    Span crush;   /* ms of micro-contacts that follow a hit */
    Span count;   /* touches of a hit or of a grain; number of modes */
    Span gap;     /* ms between those touches */
    Span bounce;  /* each touch's strength as a share of the one before */
    Span rate;    /* asperities, slips, grains or bubbles a second */
    Span spread;  /* dB, standard deviation of their strengths */
    Span jitter;  /* irregularity of a creak's period, as a share of it */
    Span flutter; /* dB, standard deviation of a slow random swell */
    Span pace;    /* Hz of that swell */
    Span turns;   /* revolutions of a rolling body in one loop */
    Span band;    /* Hz, lowest and highest */
    Span peak;    /* Hz at which the modes are strongest */
    Span rise;    /* dB an octave up to the peak */
    Span fall;    /* dB an octave down from it */
    Span loss;    /* the loss factor: a mode decays at pi * frequency * loss a second */
    Span damping; /* further decay a second at any frequency, from what the body rests on */
    Span attack;  /* ms, time constants with which noise, grains and bubbles follow the force */
    Span release;
    Span sweep;     /* how far noise dulls as it fades, or a bubble's pitch rises */
    Span partials;  /* modes in each grain */
    Span viscosity; /* a bubble's decay against one in water */
} Layer;

typedef struct Recipe {
    uint64_t body_seed; /* fixes the modes, so that all sounds of a material come from one object */
    Span rate;          /* samples a second */
    Span variants;
    Span length;   /* ms: the length of a loop, and the most for any other sound */
    Span loop;     /* 1 for a seamless loop */
    Span loudness; /* dB, as measure_loudness gives it */
    Span contact;  /* ms that the material's softness spreads a touch over */
    Span yield;    /* share of that which counts: a bullet gives nothing time to yield */
    Span damping;  /* added to every mode's, as by a foot or a sliding load */
    Span detune;   /* each variant's modes are scaled by a factor from this range */
    Span texture;  /* dB added to noise, grains and bubbles */
    Span volume;   /* these three go into the soundDef */
    Span pitch;
    Span soundlevel;
    Layer layers[RECIPE_MAX_LAYERS];
    int layer_count;
} Recipe;

static inline bool layer_is_force(const Layer *layer) {
    return layer->kind < LAYER_MODES;
}

#endif
