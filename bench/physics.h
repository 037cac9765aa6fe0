/* Runs a scene in one engine, timing it and measuring how well it went. */
#ifndef SCUFF_BENCH_PHYSICS_H
#define SCUFF_BENCH_PHYSICS_H

#include "bench/scenes.h"

/* The quality is worked out from the poses alone, in the same way for every engine. */
typedef struct PhysicsRun {
    double milliseconds; /* of processor time, a tick */
    double jitter;       /* units/s: the mean change of a prop's velocity over the last tick */
    double mean_depth,
        deepest; /* units: how far a box or a sphere is in another or in the world, at the end */
    int lost;    /* props whose middle is inside a wall or outside the map */
} PhysicsRun;

PhysicsRun physics_run(const Simulator *simulator, const BenchScene *scene, const Map *map);

#endif
