/* Takes from a side of a solid the parts that other solids bury. */
#ifndef SCUFF_WORLD_CARVE_H
#define SCUFF_WORLD_CARVE_H

#include "engine/world/loader.h"
#include "lib/core/winding.h"

enum { SOLID_SIDE_LIMIT = 1024 };

#define SAME_PLANE 0.03F /* units */
#define CUT_TOLERANCE 0.001

/* This is one side's work. */
typedef struct Carving {
    MapLoader *loader;
    const MapSolid *solids;
    const Plane *planes;
    Vec3 normal;
    void *context;
    /* Says whether the side is buried by another solid's side that lies in its plane and faces its way. */
    bool (*gives_way)(void *context, uint32_t plane);
    /* Is given each convex part that is left. */
    void (*keep)(void *context, const Winding *winding);
} Carving;

/* This is a run of Carver.covers. */
typedef struct CoverList {
    size_t first, end;
} CoverList;

/* This is a part of a side, with the solids that may yet bury it. */
typedef struct Remnant {
    CoverList covers;
    Winding winding;
} Remnant;

/* A carver starts as {0}, and is reused from side to side. */
typedef struct Carver {
    ARRAY(uint32_t) covers; /* The caller lists here the solids that may bury the side. */
    ARRAY(Remnant) remnants;
} Carver;

/* Uses up the winding, and empties `covers`. */
void carve(Carver *carver, const Carving *carving, Winding *winding);
void carver_free(Carver *carver);

typedef struct Heights {
    float low, high;
} Heights;

Heights winding_heights(const Winding *winding, Plane plane);
/* The bounds are grown by SAME_PLANE. */
Bounds winding_bounds(const Winding *winding);
void winding_copy(Winding *to, const Winding *from);

#endif
