/* Carries each contact point's forces over to the next tick, where they are the solver's first guess. */
#ifndef SCUFF_SOLVER_WARM_START_H
#define SCUFF_SOLVER_WARM_START_H

#include "lib/physics/internal.h"

/* Sets the forces and `is_new` of the manifold's points, from its cache. */
void warm_start_recall(const ContactManifold *manifold, ContactPoint *points);
void warm_start_keep(const ContactManifold *manifold, const ContactPoint *points);

#endif
