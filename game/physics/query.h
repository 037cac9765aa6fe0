/* Questions about the world, its brush entities and the props together. */
#ifndef SCUFF_PHYSICS_QUERY_H
#define SCUFF_PHYSICS_QUERY_H

#include "game/physics/physics.h"

typedef struct Sweep {
    Trace trace;
    Side hit; /* no body if nothing was hit; NO_SURFACE for a clip hull, which has no faces */
} Sweep;

/* A ray, or an upright box moved by its centre. The player is never in the way, and nor is `ignored`. */
Sweep physics_sweep(Physics *physics, Vec3 start, Vec3 end, Vec3 half, uint32_t mask, const Body *ignored);
/* A ray that props do not stop. */
Sweep physics_sweep_models(Physics *physics, Vec3 start, Vec3 end);
/* The player, moved by the feet. Models are met where they will be at the end of the tick. */
Sweep physics_sweep_player(Physics *physics, Vec3 start, Vec3 end, bool ducked, const Body *ignored);
/* The shortest move that takes a box out of the prop that is deepest in it; zero if none is. */
Vec3 physics_way_out_of_props(Physics *physics, Bounds box, const Body *ignored);

/* A short move that takes a point out of the world's solids. False if it is buried too deep. */
bool physics_way_into_the_open(const Physics *physics, Vec3 point, Vec3 *way);

typedef struct Liquid {
    uint32_t contents;
    SurfaceId surface;
    float level;
} Liquid;

bool physics_liquid_at(Physics *physics, Vec3 point, Liquid *liquid);
/* The bodies whose bounds overlap the box. The list lasts until the next call of any function here. */
const Bodies *physics_bodies_in(Physics *physics, Bounds box);

#endif
