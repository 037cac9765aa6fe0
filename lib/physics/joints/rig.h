/* What one of our joints is made of in ODE, for one tick. */
#ifndef SCUFF_JOINTS_RIG_H
#define SCUFF_JOINTS_RIG_H

#include "lib/physics/joints/record.h"
#include "lib/physics/joints/stand_in.h"

#define FASTEST_MENDING 240.0F /* units/s at which a joint that has been pulled apart closes */

typedef struct Rig {
    Joint *joint;
    dBodyID ends[2];
    Vec3 arms[2];    /* from each end's centre to its anchor, in its own space */
    bool moves[2];   /* That end is a body of the island. Otherwise it is kinematic, and the rig's own. */
    dJointID holder; /* for the kinds that hold in place */
    dBodyID carriages[2]; /* of a pulley */
    dJointFeedback gauges[2];
    bool is_pin, is_in_strand; /* See strands.h. */
    struct Rig *twin;          /* another pin between the same two bodies */
    Vec3 outside_force;        /* on the first end's anchor in this sub-step, besides ODE's */
    float position;            /* as in Joint */
    Vec3 force, torque;        /* on the first end: the mean over the tick */
} Rig;

/* How many rows it gives ODE to solve, at most. */
int rig_rows(const Joint *joint);
/* The island's bodies have their stand-ins. `lasting` is emptied after the tick, before rig_close. */
void rig_open(Rig *rig, Joint *joint, const Substep *step, dJointGroupID lasting);
void rig_begin_substep(Rig *rig, const Substep *step);
/* Reads the forces, and adds to the stiffness of its bodies. */
void rig_end_substep(Rig *rig, const Substep *step);
/* What the joint's strain would be after rig_commit. */
float rig_strain(const Rig *rig);
/* Gives the joint what came of the tick. */
void rig_commit(const Rig *rig);
void rig_close(Rig *rig);

static inline Vec3 rig_anchor(const Rig *rig, int side) {
    dVector3 anchor;
    dBodyGetRelPointPos(rig->ends[side], ODE_LENGTHS(rig->arms[side]), anchor);
    return from_ode_length(anchor);
}

/* Each adds its joints for one sub-step. These are in motors.c. */
void motors_add_axial(Rig *rig, const Substep *step);
void motors_add_upright(Rig *rig, const Substep *step);
/* These are in ropes.c. */
void ropes_add_rope(Rig *rig, const Substep *step);
void ropes_add_spring(Rig *rig, const Substep *step);
void ropes_add_pulley(Rig *rig, const Substep *step);
/* How many times lighter than a pulley's bodies its carriages can be; 0 for other joints. */
double ropes_carriage_lightness(const Joint *joint);

#endif
