/* Solves the islands that have joints, in sub-steps. An island is built in ODE afresh for each tick, from the
 * bodies and joints alone, so ODE keeps nothing that a change to either could spoil. */
#ifndef SCUFF_JOINTS_STEPPER_H
#define SCUFF_JOINTS_STEPPER_H

#include "lib/physics/internal.h"

/* ODE must be open for as long as the stepper lives. */
Stepper *stepper_create(void);
void stepper_destroy(Stepper *stepper);
/* Takes one island's awake dynamic bodies, whose motion has the tick's forces in it, and its prepared
 * manifolds. Sets each body's motion, was_solved and jointed pose, and each contact point's load. */
void jointed_solve(Physics *physics, Body *const *bodies, size_t body_count,
                   ContactManifold *const *manifolds, size_t manifold_count);

#endif
