/* These random distributions make each variant differ. */
#ifndef SCUFF_SYNTH_DISTRIBUTIONS_H
#define SCUFF_SYNTH_DISTRIBUTIONS_H

#include "lib/core/random.h"
#include "lib/synth/recipe.h"
#include "lib/synth/signal.h"

/* Derives an independent seed for the part called `name`. */
uint64_t random_seed_for(uint64_t seed, const char *name);

/* Returns a value that is uniform over the range. */
float random_in_range(Random *random, SynthRange range);

/* Returns a whole number in the range, ends included. */
int random_int_in_range(Random *random, SynthRange range);

/* Returns a roughly normal value, with mean 0 and standard deviation 1, and never beyond 3. */
float random_normal(Random *random);

/* Returns a frequency in the band, likelier in its middle octaves than at its edges. */
float random_frequency(Random *random, SynthRange band);

/* Returns a gain near 1 or -1, whose level has a standard deviation of `decibels`. */
float random_gain(Random *random, float decibels);

/* Smooth noise is a random curve through evenly spaced knots, with a standard deviation of about 1. It wraps
 * round at the signal's length. */
enum { SMOOTH_NOISE_MAX_KNOTS = 1024 };
typedef struct SmoothNoise {
    float knots[SMOOTH_NOISE_MAX_KNOTS];
    int knot_count;
    int sample_count;
} SmoothNoise;

void smooth_noise_start(SmoothNoise *noise, Random *random, Signal over, float hertz);
float smooth_noise_at(const SmoothNoise *noise, int sample);

#endif
