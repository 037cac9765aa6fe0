#include "lib/synth/chance.h"

#include <math.h>

uint64_t chance_seed(uint64_t seed, const char *name) {
    for (; *name; name++)
        seed = random_next(&(Random){seed}) ^ (unsigned char)*name;
    return random_next(&(Random){seed});
}

float chance_in(Random *random, Span span) {
    return random_between(random, span.low, span.high);
}

int chance_whole(Random *random, Span span) {
    return (int)fminf(chance_in(random, (Span){span.low, span.high + 1}), span.high);
}

/* The mean of several draws from 0 to 1. */
static float mean_of(Random *random, int draws) {
    float sum = 0;
    for (int i = 0; i < draws; i++)
        sum += random_between(random, 0, 1);
    return sum / (float)draws;
}

float chance_bell(Random *random) {
    return 6 * mean_of(random, 3) - 3;
}

float chance_pitch(Random *random, Span band) {
    return band.low * powf(band.high / band.low, mean_of(random, 2));
}

float chance_strength(Random *random, float decibels) {
    float gain = gain_from_decibels(decibels * fminf(chance_bell(random), 1.8f));
    return random_between(random, 0, 1) < 0.5f ? gain : -gain;
}

void wander_start(Wander *wander, Random *random, Signal over, float hertz) {
    wander->sample_count = over.count;
    wander->knot_count = (int)fminf(fmaxf(hertz * (float)over.count / over.rate, 2), WANDER_MAX_KNOTS);
    /* No knot stands out, since the ear would learn it and hear the loop come round. */
    for (int i = 0; i < wander->knot_count; i++)
        wander->knots[i] = chance_in(random, (Span){-1.7f, 1.7f});
}

float wander_at(const Wander *wander, int sample) {
    double position = (double)sample * wander->knot_count / wander->sample_count;
    int knot = (int)position;
    float t = (float)(position - knot);
    float from = wander->knots[knot % wander->knot_count];
    float to = wander->knots[(knot + 1) % wander->knot_count];
    return from + (to - from) * t * t * (3 - 2 * t);
}
