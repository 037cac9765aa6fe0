/* The random quantities that make each variant differ. */
#ifndef SCUFF_SYNTH_CHANCE_H
#define SCUFF_SYNTH_CHANCE_H

#include "lib/core/random.h"
#include "lib/synth/recipe.h"
#include "lib/synth/signal.h"

/* A seed of its own for the part called `name`. */
uint64_t chance_seed(uint64_t seed, const char *name);

/* A value anywhere in the span. */
float chance_in(Random *random, Span span);

/* A whole number in the span, ends included. */
int chance_whole(Random *random, Span span);

/* Bell-shaped, with mean 0 and deviation 1, and never beyond 3. */
float chance_bell(Random *random);

/* A frequency in the band, likelier in its middle octaves than at its edges. */
float chance_pitch(Random *random, Span band);

/* A gain about 1 whose level deviates by `decibels`, with either sign. */
float chance_strength(Random *random, float decibels);

/* A smooth random curve with a deviation of about 1, which closes on itself over a signal's length. */
enum { WANDER_MAX_KNOTS = 1024 };
typedef struct Wander {
    float knots[WANDER_MAX_KNOTS];
    int knot_count;
    int sample_count;
} Wander;

void wander_start(Wander *wander, Random *random, Signal over, float hertz);
float wander_at(const Wander *wander, int sample);

#endif
