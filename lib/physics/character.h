/* What the library's other files need to know of soles and blows. */
#ifndef SCUFF_PHYSICS_CHARACTER_H
#define SCUFF_PHYSICS_CHARACTER_H

#include "lib/physics/internal.h"

/* Soles have a surface of their own, which comes after the caller's. */
static inline SurfaceId sole_surface(const Physics *physics) {
    return (SurfaceId)physics->surfaces.count - 1;
}
static inline bool body_is_sole(const Physics *physics, const Body *body) {
    return body->surface == sole_surface(physics);
}

/* Appends that surface to the table just set. Its array must have room for one more. */
void character_add_sole_surface(Physics *physics, PhysicsSurface *values);
/* Takes out those of the points from `first` at which a character's box would hold a body down. Only the sole
 * does that, which has the character's mass and can be thrown. */
void character_drop_points_below(NarrowPhase *narrow, size_t first);
/* Takes the soles out of a step's reports, and puts in the blows that came before the step. */
StepReport character_amend_report(Physics *physics, StepReport report);

#endif
