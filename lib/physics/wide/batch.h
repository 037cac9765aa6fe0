/* Contact points in the form in which the sweeps work on them. */
#ifndef SCUFF_WIDE_BATCH_H
#define SCUFF_WIDE_BATCH_H

#include "lib/core/prefetch.h"
#include "lib/physics/wide/rows.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The first of a list stands for all that cannot move. */
typedef struct SweptMotion {
    Quad linear, angular;
} SweptMotion;

/* One of the two bodies of each point. */
typedef struct BatchSide {
    uint32_t bodies[LANES]; /* indices of their motions */
    Row inverse_mass;
    Row3 arm;
    Row3 diagonal, mixed; /* Its inverse inertia in the world's axes: xx, yy, zz; and yz, zx, xy. */
} BatchSide;

/* Resistance to rolling and spinning. The couple's limits are the arms times the impulse along the normal. */
typedef struct BatchCouple {
    Row roll_arm, spin_arm;
    Row3 ground_spin, impulse;
    Row ease; /* the most spin that a couple of 1 gives */
    Row3 change, trend;
} BatchCouple;

/* Eight points of which no two share a body that moves. An empty lane is all zeros. */
typedef struct Batch {
    BatchSide sides[2];
    Row3 normal;
    Row3 target;   /* the velocity that the first body should have there, less the second's */
    Row impulse;   /* along the normal, so far */
    Row3 traction; /* the impulse of friction, so far */
    Row friction;
    struct ContactPoint *contacts[LANES];
    bool has_couples; /* Without it, `couple` is not set. */

    /* The kernels set these. */
    _Alignas(sizeof(Row)) Row3 change,
        trend;        /* of the whole impulse: in the last sweep, and its search direction */
    Row3 side_effect; /* the slip that an impulse of 1 along the normal gives */
    Row normal_mass, slip_mass;

    Row push_speed; /* units/s at which a push parts the bodies there */
    BatchCouple couple;
} Batch;

/* A large island's batches do not fit the processor's cache, so each loop asks for those of a later turn. */
#define PREFETCH_ROWS(batch, end, first, last)                                                               \
    do {                                                                                                     \
        if ((end) - (batch) > 2)                                                                             \
            prefetch((batch) + 2, offsetof(Batch, first), offsetof(Batch, last) + sizeof((batch)->last));    \
    } while (0)

#endif
