/* Reads the keys that a light compiler reads. As in ericw-tools, a key counts with or without a leading _. */
#ifndef SCUFF_LIGHT_KEYS_H
#define SCUFF_LIGHT_KEYS_H

#include "lib/formats/entity_text.h"

#define LIGHT_NUMBER_LIMIT 1e7F /* No number of a light may be larger. */

typedef struct LightKeys {
    const EntityKeys *entity;
    DiagnosticSink diagnostics; /* A bad value is reported here, and then counts as missing. */
} LightKeys;

/* Reads up to `most` numbers from the front of the text. Returns how many, or 0 if any of them is bad. */
int light_read_numbers(Str text, float *numbers, int most);

/* `names` are a key's other spellings too, with spaces between and no leading _. */
const EntityKey *light_key(LightKeys keys, const char *names);
/* Returns how many numbers the key has, up to `most`. */
int light_numbers(LightKeys keys, const char *names, float *numbers, int most);
float light_number(LightKeys keys, const char *names, float otherwise);
/* Compilers take a 0 for the default in many keys. */
float light_number_above_0(LightKeys keys, const char *names, float otherwise);
/* Numbers that are left out are 0. */
Vec3 light_vector(LightKeys keys, const char *names, Vec3 otherwise);
/* A colour is written from 0 to 1 or from 0 to 255, and is returned from 0 to 1. It is white if missing. */
Vec3 light_colour(LightKeys keys, const char *names);

static inline float brightest_of(Vec3 colour) {
    return maxf(colour.x, maxf(colour.y, colour.z));
}

/* Returns the colour at its brightest. Black becomes white. */
static inline Vec3 hue_of(Vec3 colour) {
    float brightest = brightest_of(colour);
    return brightest > 1e-6F ? v3_scale(v3_max(colour, v3_splat(0)), 1 / brightest) : v3_splat(1);
}

/* The angles are in degrees, and a positive pitch points up. */
static inline Vec3 direction_of(float yaw, float pitch) {
    yaw *= RADIANS_PER_DEGREE;
    pitch *= RADIANS_PER_DEGREE;
    return v3(cosf(yaw) * cosf(pitch), sinf(yaw) * cosf(pitch), sinf(pitch));
}

#endif
