/* Trims the impulses that an island's contacts had in the last tick to what they need in this one, by
 * Gauss-Seidel sweeps, and parts the bodies that overlap. */
#ifndef SCUFF_SOLVER_SWEEPS_H
#define SCUFF_SOLVER_SWEEPS_H

#include "lib/physics/internal.h"

/* It starts as {0}. */
typedef struct Sweeps {
    ARRAY(struct SweptBody) bodies; /* The first stands for all that cannot move. */
    ARRAY(struct SweptPoint) points;
    ARRAY(uint32_t) numbers; /* It gives an index into `bodies` for each Body.awake_index. */
} Sweeps;

/* Sets each body's motion, shift and twist, and each point's load and traction. */
void sweeps_run(Sweeps *sweeps, Physics *physics, const Island *island);
void sweeps_free(Sweeps *sweeps);

#endif
