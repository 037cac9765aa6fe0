/* The solids that cast shadows, and the tracing of rays through them. Rays go in bundles that start close
 * together, so that a bundle walks the hierarchy once. */
#ifndef SCUFF_LIGHT_CASTERS_H
#define SCUFF_LIGHT_CASTERS_H

#include "engine/light/survey.h"
#include "lib/core/bvh.h"

enum { BUNDLE = 16 };

#define NO_CASTER UINT32_MAX

typedef struct Caster {
    Bounds bounds;
    uint32_t first_plane, plane_count;
} Caster;

typedef struct Casters {
    ARRAY(Caster) solids;
    ARRAY(Plane) planes;
    BvhNodes nodes;
    Bvh opaque, sky;
    float span; /* No two points of the map are more units apart. */
} Casters;

void casters_build(Casters *casters, const Survey *survey);
void casters_free(Casters *casters);

typedef ARRAY(uint32_t) CasterList;

/* Lists the casters, skies included, that reach into the box. */
void casters_near(const Casters *casters, Bounds box, CasterList *list);
/* Returns whether any part of the segment, which may be a point, is inside one of those listed. */
bool casters_touch(const Casters *casters, const CasterList *list, Vec3 from, Vec3 to);
/* Returns the normal of a caster's side on which the point lies. */
Vec3 caster_normal(const Casters *casters, uint32_t caster, Vec3 point);

/* These are the starts of the rays. All must be set, if only to copies of others. */
typedef struct Bundle {
    float x[BUNDLE], y[BUNDLE], z[BUNDLE];
    Bounds bounds;
    /* What stopped the last rays is tried first, since it will often stop the next. It starts as NO_CASTER.
     */
    uint32_t last_blocker;
} Bundle;

static inline Vec3 bundle_point(const Bundle *bundle, int ray) {
    return v3(bundle->x[ray], bundle->y[ray], bundle->z[ray]);
}

/* Each of the bundles, which lie close together, has a bit in `rays` for each ray that matters. Clears those
 * of the rays that do not get through. */
void bundles_see_point(const Casters *casters, Bundle *bundles, uint32_t *rays, int count, Vec3 point);
/* Returns those of the rays that meet a sky first, or nothing at all. */
uint32_t bundle_sees_sky(const Casters *casters, Bundle *bundle, uint32_t rays, Vec3 direction);

typedef struct Hits {
    float distances[BUNDLE];
    uint32_t casters[BUNDLE]; /* These are NO_CASTER for rays that went the whole way. */
} Hits;

/* Makes a smaller hierarchy, of the opaque casters that reach into the box. */
void casters_within(const Casters *casters, Bounds box, BvhNodes *within);
/* Finds the first opaque caster on each ray, within so many units. `among` is from the above, or NULL for
 * all. */
void bundle_first_hits(const Casters *casters, const BvhNodes *among, const Bundle *bundle, Vec3 direction,
                       float reach, Hits *hits);

#endif
