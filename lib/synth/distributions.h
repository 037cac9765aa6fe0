/* The random quantities that make each variant differ. */
#ifndef SCUFF_SYNTH_DISTRIBUTIONS_H
#define SCUFF_SYNTH_DISTRIBUTIONS_H

#include "lib/core/random.h"
#include "lib/synth/recipe.h"
#include "lib/synth/signal.h"

/* A seed of its own for the part called `name`. */
uint64_t random_seed_for(uint64_t seed, const char *name);

/* A value anywhere in the span. */
float random_in_range(Random *random, SynthRange range);

/* A whole number in the span, ends included. */
int random_int_in_range(Random *random, SynthRange range);

/* Bell-shaped, with mean 0 and deviation 1, and never beyond 3. */
float random_normal(Random *random);

/* A frequency in the band, likelier in its middle octaves than at its edges. */
float random_frequency(Random *random, SynthRange band);

/* A gain about 1 whose level deviates by `decibels`, with either sign. */
float random_gain(Random *random, float decibels);

/* A smooth random curve with a deviation of about 1, which closes on itself over a signal's length. */
enum { SMOOTH_NOISE_MAX_KNOTS = 1024 };
typedef struct SmoothNoise {
    float knots[SMOOTH_NOISE_MAX_KNOTS];
    int knot_count;
    int sample_count;
} SmoothNoise;

void smooth_noise_start(SmoothNoise *noise, Random *random, Signal over, float hertz);
float smooth_noise_at(const SmoothNoise *noise, int sample);

#endif
