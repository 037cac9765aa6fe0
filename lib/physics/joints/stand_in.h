/* The bodies that stand in for ours in ODE, and the units there. */
#ifndef SCUFF_JOINTS_STAND_IN_H
#define SCUFF_JOINTS_STAND_IN_H

#include "lib/physics/ode_values.h"

/* ODE's unit of length, in ours. It has one softness for a joint's rows, so a long unit makes a joint that
 * gives a little along its length and next to nothing in angle. */
#define ODE_LENGTH 128.0

/* One sub-step, and how soft things are in it. A softness is ODE's CFM: speed per force. */
typedef struct Substep {
    dWorldID world;
    dJointGroupID joints; /* They last for this sub-step. */
    float seconds;
    float error_share; /* ODE's ERP: the share of a joint's error that one sub-step mends */
    double joint_softness, contact_softness;
    bool is_exact;
} Substep;

/* For points, velocities and forces. Directions and spins need no scaling. */
static inline Vec3 from_ode_length(const dReal *v) {
    return v3_scale(from_ode(v), (float)ODE_LENGTH);
}
/* The three arguments that ODE takes for a point or a velocity. */
#define ODE_LENGTHS(v) (v).x / ODE_LENGTH, (v).y / ODE_LENGTH, (v).z / ODE_LENGTH

dBodyID stand_in_dynamic(dWorldID world, const Body *body);
/* One that keeps its motion whatever pulls on it. */
dBodyID stand_in_kinematic(dWorldID world, Pose pose, Motion motion);
Vec3 stand_in_position(dBodyID stand_in);
Quat stand_in_rotation(dBodyID stand_in);
Motion stand_in_motion(dBodyID stand_in);
void stand_in_set_motion(dBodyID stand_in, Motion motion);

#endif
