/* Our values as ODE takes and gives them, for both the solver and the joints. */
#ifndef SCUFF_PHYSICS_ODE_VALUES_H
#define SCUFF_PHYSICS_ODE_VALUES_H

#include "lib/physics/internal.h"

#include <ode/ode.h>

static inline Vec3 from_ode(const dReal *v) {
    return v3((float)v[0], (float)v[1], (float)v[2]);
}
/* The three arguments that ODE takes for a vector. */
#define ODE_XYZ(v) (v).x, (v).y, (v).z

#endif
