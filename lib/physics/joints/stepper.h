/* Solves the islands that have joints, in an ODE world of their own. */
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
/* The body's stand-in in ODE, made if need be, and put where the body is. */
struct dxBody *stepper_proxy(Stepper *stepper, Body *body);
struct dxWorld *stepper_world(const Stepper *stepper);
void stepper_drop_proxy(Body *body);

#endif
