#include "lib/physics/joints/rig.h"

#include <string.h>

#define LOAD_SMOOTHING 0.5F /* share of each tick's force: a blow of one tick counts for half */
#define MOST_LOAD 1e18F     /* Its square is still a float. */
#define SHORTEST_ROPE 1.0F  /* units, in working out how fast its end can swing */
/* Iterating leaves a joint as soft as a spring. Counting its force over this length, in units, into the
 * stiffness brings enough sub-steps to keep the gap to some hundredths of a unit. */
#define ITERATED_LEVER 0.4F

int rig_rows(const Joint *joint) {
    static const int rows[] = {
        [JOINT_BALL] = 3,   [JOINT_HINGE] = 5,   [JOINT_SLIDER] = 5, [JOINT_FIXED] = 6,  [JOINT_ROPE] = 1,
        [JOINT_SPRING] = 1, [JOINT_PULLEY] = 13, [JOINT_MOTOR] = 1,  [JOINT_UPRIGHT] = 2};
    return rows[joint->def.kind] + joint->def.has_stops + (joint->def.friction > 0 || joint->is_driven);
}

/* It stands at the anchor, and goes straight to where a moving map model will have that after the tick. */
static dBodyID kinematic_end(const Joint *joint, int side, dWorldID world) {
    const Body *body = joint->bodies[side];
    Pose pose = {joint_end(joint, side), body ? body->rotation : QUAT_IDENTITY};
    Motion motion = {0};
    if (body && body_is_model(body) && body->awake) {
        Vec3 next = v3_add(body->next_position, quat_rotate(body->next_rotation, joint_arm(joint, side)));
        motion = (Motion){v3_scale(v3_sub(next, pose.origin), TICKS_PER_SECOND), body->motion.angular};
    }
    return stand_in_kinematic(world, pose, motion);
}

static dJointID create_holder(const Rig *rig, dWorldID world, dJointGroupID group, const dReal *anchor) {
    static dJointID (*const create[])(dWorldID, dJointGroupID) = {[JOINT_BALL] = dJointCreateBall,
                                                                  [JOINT_HINGE] = dJointCreateHinge,
                                                                  [JOINT_SLIDER] = dJointCreateSlider,
                                                                  [JOINT_FIXED] = dJointCreateFixed};
    JointKind kind = rig->joint->def.kind;
    dJointID holder = create[kind](world, group);
    dJointAttach(holder, rig->ends[0], rig->ends[1]);
    dVector3 axis;
    dBodyVectorToWorld(rig->ends[0], ODE_XYZ(rig->joint->axis), axis);
    if (kind == JOINT_BALL) {
        dJointSetBallAnchor(holder, anchor[0], anchor[1], anchor[2]);
    } else if (kind == JOINT_HINGE) {
        dJointSetHingeAnchor(holder, anchor[0], anchor[1], anchor[2]);
        dJointSetHingeAxis(holder, axis[0], axis[1], axis[2]);
    } else if (kind == JOINT_SLIDER) {
        dJointSetSliderAxis(holder, axis[0], axis[1], axis[2]);
    } else {
        dJointSetFixed(holder);
    }
    return holder;
}

/* ODE takes the pose in which a joint is made as its rest pose, so the second end is put there meanwhile. */
static void hold_at_rest_pose(Rig *rig, dWorldID world, dJointGroupID group) {
    dBodyID second = rig->ends[1];
    Quat rest = rig->joint->rest;
    dVector3 position, anchor, arm;
    dQuaternion rotation, at_rest;
    dBodyCopyPosition(second, position);
    dBodyCopyQuaternion(second, rotation);
    dQMultiply0(at_rest, dBodyGetQuaternion(rig->ends[0]), (dQuaternion){rest.w, rest.x, rest.y, rest.z});
    dBodySetQuaternion(second, at_rest);
    dBodyGetRelPointPos(rig->ends[0], ODE_LENGTHS(rig->arms[0]), anchor);
    dBodyVectorToWorld(second, ODE_LENGTHS(rig->arms[1]), arm);
    dBodySetPosition(second, anchor[0] - arm[0], anchor[1] - arm[1], anchor[2] - arm[2]);
    rig->holder = create_holder(rig, world, group, anchor);
    dJointSetFeedback(rig->holder, &rig->gauges[0]);
    dBodySetPosition(second, position[0], position[1], position[2]);
    dBodySetQuaternion(second, rotation);
}

static void read_position(Rig *rig) {
    if (rig->joint->def.kind == JOINT_SLIDER)
        rig->position = (float)(dJointGetSliderPosition(rig->holder) * ODE_LENGTH);
    else if (rig->joint->def.kind == JOINT_HINGE && rig->joint->def.has_stops)
        rig->position += remainderf((float)dJointGetHingeAngle(rig->holder) - rig->position, 2 * PI);
}

void rig_open(Rig *rig, Joint *joint, const Substep *step, dJointGroupID lasting) {
    *rig = (Rig){.joint = joint, .position = joint->position};
    for (int side = 0; side < 2; side++) {
        const Body *body = joint->bodies[side];
        bool moves = rig->moves[side] = body && body->jointed.stand_in;
        rig->ends[side] = moves ? body->jointed.stand_in : kinematic_end(joint, side, step->world);
        rig->arms[side] = moves ? joint_arm(joint, side) : v3(0, 0, 0);
    }
    if (joint_holds_in_place(joint))
        hold_at_rest_pose(rig, step->world, lasting);
    read_position(rig);
}

void rig_begin_substep(Rig *rig, const Substep *step) {
    memset(rig->gauges, 0, sizeof rig->gauges);
    switch (rig->joint->def.kind) {
    case JOINT_HINGE:
    case JOINT_SLIDER:
    case JOINT_MOTOR:
        motors_add_axial(rig, step);
        break;
    case JOINT_UPRIGHT:
        motors_add_upright(rig, step);
        break;
    case JOINT_ROPE:
        ropes_add_rope(rig, step);
        break;
    case JOINT_SPRING:
        ropes_add_spring(rig, step);
        break;
    case JOINT_PULLEY:
        ropes_add_pulley(rig, step);
        break;
    case JOINT_BALL:
    case JOINT_FIXED:
        break;
    }
}

static float ease_of_turning(const Body *body, Vec3 about, Vec3 with) {
    return v3_dot(with, axes_rotate(&body->inverse_inertia, about));
}

/* The greatest inverse inertia, for a mass of 1, about the axes on which the joint lets that end swing. */
static float ease_of_swinging(const Rig *rig, int side) {
    const Joint *joint = rig->joint;
    const Body *body = joint->bodies[side];
    if (joint->def.kind == JOINT_FIXED || joint->def.kind == JOINT_SLIDER)
        return 0;
    if (joint->def.kind == JOINT_HINGE) {
        Vec3 axis = side ? quat_unrotate(joint->rest, joint->axis) : joint->axis;
        return ease_of_turning(body, axis, axis);
    }
    Vec3 along = v3_unit_or(rig->arms[side], v3(0, 0, 1));
    Vec3 u = v3_perpendicular(along), v = v3_cross(along, u);
    float uu = ease_of_turning(body, u, u), vv = ease_of_turning(body, v, v),
          uv = ease_of_turning(body, u, v);
    return (uu + vv) / 2 + sqrtf((uu - vv) * (uu - vv) / 4 + uv * uv);
}

/* A force on an arm turns a body back into line as a spring would, and ODE steps that spring explicitly. */
static void add_stiffness(const Rig *rig, const Substep *step, float force) {
    float per_unit = step->is_exact || rig->is_in_strand ? 0 : 1 / ITERATED_LEVER;
    if (rig->joint->def.kind == JOINT_ROPE)
        per_unit += 2 / maxf(v3_distance(rig_anchor(rig, 0), rig_anchor(rig, 1)), SHORTEST_ROPE);
    for (int side = 0; side < 2; side++) {
        Body *body = rig->joint->bodies[side];
        if (rig->moves[side])
            body->jointed.stiffness += force / solver_mass(body->mass) *
                                       (per_unit + v3_length(rig->arms[side]) * ease_of_swinging(rig, side));
    }
}

static Vec3 within_most_load(Vec3 load) {
    return v3_min(v3_max(load, v3_splat(-MOST_LOAD)), v3_splat(MOST_LOAD));
}

void rig_end_substep(Rig *rig, const Substep *step) {
    const dJointFeedback *gauges = rig->gauges;
    Vec3 force = within_most_load(v3_add(from_ode_length(gauges[0].f1), from_ode_length(gauges[1].f1)));
    float share = step->seconds * TICKS_PER_SECOND;
    if (rig->joint->def.kind != JOINT_BALL && !joint_has_length(rig->joint)) {
        Vec3 about_centre = v3_scale(v3_add(from_ode(gauges[0].t1), from_ode(gauges[1].t1)),
                                     (float)(ODE_LENGTH * ODE_LENGTH));
        Vec3 arm = quat_rotate(stand_in_rotation(rig->ends[0]), rig->arms[0]);
        rig->torque =
            v3_along(rig->torque, within_most_load(v3_sub(about_centre, v3_cross(arm, force))), share);
    }
    force = within_most_load(v3_add(force, rig->outside_force));
    rig->force = v3_along(rig->force, force, share);
    add_stiffness(rig, step, v3_length(force));
    read_position(rig);
}

static float smoothed(float before, Vec3 now) {
    return lerpf(before, v3_length(now), LOAD_SMOOTHING);
}

float rig_strain(const Rig *rig) {
    const Joint *joint = rig->joint;
    return joint_strain(joint, smoothed(joint->load, rig->force), smoothed(joint->torque, rig->torque));
}

void rig_commit(const Rig *rig) {
    Joint *joint = rig->joint;
    joint->position = rig->position;
    joint->swept_pull = 0;
    joint->load = smoothed(joint->load, rig->force);
    joint->torque = smoothed(joint->torque, rig->torque);
}

void rig_close(Rig *rig) {
    for (int side = 0; side < 2; side++) {
        if (!rig->moves[side])
            dBodyDestroy(rig->ends[side]);
        if (rig->carriages[side])
            dBodyDestroy(rig->carriages[side]);
    }
}
