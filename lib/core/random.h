/* Seeded random numbers (SplitMix64): the same on every machine. Any state is a good seed. */
#ifndef SCUFF_CORE_RANDOM_H
#define SCUFF_CORE_RANDOM_H

#include "lib/core/vec.h"

#include <stdint.h>

typedef struct Random {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* Returns a number from 0 to count - 1. */
static inline uint32_t random_below(Random *random, uint32_t count) {
    return (uint32_t)((random_next(random) >> 32) * count >> 32);
}

static inline float random_between(Random *random, float low, float high) {
    return lerpf(low, high, (float)(random_next(random) >> 40) * 0x1p-24F);
}

/* Returns a point that is uniformly distributed in the ball of radius 1. */
static inline Vec3 random_in_ball(Random *random) {
    Vec3 point;
    do {
        point.x = random_between(random, -1, 1);
        point.y = random_between(random, -1, 1);
        point.z = random_between(random, -1, 1);
    } while (v3_length_squared(point) > 1);
    return point;
}

#endif
