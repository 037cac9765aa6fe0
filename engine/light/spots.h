/* Finds where in the world each sample of a chart is taken. A sample is the mean of a few spots around it,
 * which lie just off the face, and never inside a wall or beyond one. */
#ifndef SCUFF_LIGHT_SPOTS_H
#define SCUFF_LIGHT_SPOTS_H

#include "engine/light/casters.h"
#include "engine/light/charts.h"

#include <stdatomic.h>

enum { SPOTS = 4, TILE_SIDE = 4 };

/* This is the triangle of a face that is nearest to a spot. */
typedef struct NearestTriangle {
    float distance_squared; /* The unit is a sample. */
    uint32_t first_index;
} NearestTriangle;

/* This starts as {0} but for the first four members, and serves one face after another. */
typedef struct SpotFinder {
    const Survey *survey;
    const Casters *casters;
    const WorldVertex *vertices; /* They have the charts' coordinates. */
    const atomic_bool *is_cancelled;

    const Chart *chart;
    Vec3 origin, middle;
    int stride, spot_count;
    ARRAY(NearestTriangle) nearest;
    CasterList near;
} SpotFinder;

/* A tile is up to 4 x 4 samples, with a bundle for each of their spots. */
typedef struct SampleTile {
    int count;
    uint32_t samples[BUNDLE]; /* These are their places in the chart. */
    Bundle spots[SPOTS];
    Vec3 normals[BUNDLE];
    Bounds bounds;
} SampleTile;

/* A rough pass takes every second sample each way, and one spot for each. */
void spots_begin_face(SpotFinder *finder, uint32_t face, const Chart *chart, bool is_rough);
/* Fills in the tile that starts at a sample. Those that are far from the face, or buried, are left out. */
void spots_of_tile(SpotFinder *finder, int left, int top, SampleTile *tile);
void spots_free(SpotFinder *finder);

#endif
