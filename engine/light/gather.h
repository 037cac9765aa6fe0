/* Adds up the light that reaches the samples of one tile. */
#ifndef SCUFF_LIGHT_GATHER_H
#define SCUFF_LIGHT_GATHER_H

#include "engine/light/bounce.h"
#include "engine/light/rig.h"
#include "engine/light/spots.h"

enum { LAYER_LIMIT = 16 }; /* A face gathers this many styles, and keeps the brightest. */

/* A layer is the light of one style. */
typedef struct TileLayer {
    bool is_used;
    Vec3 sums[EFFECT_COUNT][BUNDLE];
} TileLayer;

/* This starts as {0} but for the first four members, and serves one face after another. */
typedef struct Gatherer {
    const Rig *rig;
    const Casters *casters;
    const Bounce *bounce;
    const atomic_bool *is_cancelled;

    int spot_count;
    ARRAY(const Lamp *) lamps; /* These may reach the face. */
    BvhNodes nearby;
    uint8_t styles[LAYER_LIMIT];
    int layer_count; /* The first is always of style 0. */

    TileLayer layers[LAYER_LIMIT];
    float cleanness[BUNDLE]; /* Dirt leaves this share of a dirty light. */
} Gatherer;

/* `bounds` hold the face, in the world's space. */
void gather_begin_face(Gatherer *gatherer, const Chart *chart, Bounds bounds, int spot_count);
/* Fills in the layers and the cleanness. */
void gather_tile(Gatherer *gatherer, SampleTile *tile, const FaceRules *rules);
void gather_free(Gatherer *gatherer);

#endif
