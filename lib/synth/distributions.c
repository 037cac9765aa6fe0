#include "lib/synth/distributions.h"

#include <math.h>

uint64_t random_seed_for(uint64_t seed, const char *name) {
    for (; *name; name++)
        seed = random_next(&(Random){seed}) ^ (unsigned char)*name;
    return random_next(&(Random){seed});
}

float random_in_range(Random *random, SynthRange range) {
    return random_between(random, range.low, range.high);
}

int random_int_in_range(Random *random, SynthRange range) {
    return (int)fminf(random_in_range(random, (SynthRange){range.low, range.high + 1}), range.high);
}

/* Returns the mean of several draws from 0 to 1. */
static float mean_of(Random *random, int draws) {
    float sum = 0;
    for (int i = 0; i < draws; i++)
        sum += random_between(random, 0, 1);
    return sum / (float)draws;
}

float random_normal(Random *random) {
    return 6 * mean_of(random, 3) - 3;
}

float random_frequency(Random *random, SynthRange band) {
    return band.low * powf(band.high / band.low, mean_of(random, 2));
}

float random_gain(Random *random, float decibels) {
    float gain = gain_from_decibels(decibels * fminf(random_normal(random), 1.8f));
    return random_between(random, 0, 1) < 0.5f ? gain : -gain;
}

void smooth_noise_start(SmoothNoise *noise, Random *random, Signal over, float hertz) {
    noise->sample_count = over.count;
    noise->knot_count = (int)fminf(fmaxf(hertz * (float)over.count / over.rate, 2), SMOOTH_NOISE_MAX_KNOTS);
    /* No knot stands out, since the ear would learn it and hear the loop come round. */
    for (int i = 0; i < noise->knot_count; i++)
        noise->knots[i] = random_in_range(random, (SynthRange){-1.7f, 1.7f});
}

float smooth_noise_at(const SmoothNoise *noise, int sample) {
    double position = (double)sample * noise->knot_count / noise->sample_count;
    int knot = (int)position;
    float t = (float)(position - knot);
    float from = noise->knots[knot % noise->knot_count];
    float to = noise->knots[(knot + 1) % noise->knot_count];
    return from + (to - from) * t * t * (3 - 2 * t);
}
