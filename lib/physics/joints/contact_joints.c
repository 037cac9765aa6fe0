#include "lib/physics/joints/contact_joints.h"

#define UNMET_SPEED 2.0F /* units/s */

/* The point keeps its place on the smaller body without turning with it, so that a ball rolls true. */
static Vec3 point_now(const ContactJoint *joint) {
    const Body *a = joint->manifold->a, *b = joint->manifold->b;
    const Body *carrier = b->jointed.stand_in && b->outer_radius < a->outer_radius ? b : a;
    return v3_add(joint->contact->point,
                  v3_sub(stand_in_position(carrier->jointed.stand_in), carrier->position));
}

/* What ODE does not move, it sees as the world, with its velocity in the joint's motion terms. */
static Vec3 ground_velocity(const ContactJoint *joint) {
    const Body *b = joint->manifold->b;
    return b->jointed.stand_in ? v3(0, 0, 0) : body_velocity_at(b, joint->contact->point);
}

static Vec3 relative_velocity(const ContactJoint *joint) {
    dBodyID a = joint->manifold->a->jointed.stand_in, b = joint->manifold->b->jointed.stand_in;
    Motion of_a = stand_in_motion(a),
           of_b = b ? stand_in_motion(b) : (Motion){.linear = ground_velocity(joint)};
    return v3_sub(motion_at(&of_a, joint->arms[0]), motion_at(&of_b, joint->arms[1]));
}

/* ODE's friction is a box, not a cone. It is right in every direction if one side of the box lies along the
 * slip, or along the roll where that is the faster. */
static Vec3 friction_axis(const ContactJoint *joint, Vec3 normal) {
    const ContactPoint *contact = joint->contact;
    Vec3 spin = v3_sub(joint->manifold->a->at_start.angular, joint->manifold->b->at_start.angular);
    Vec3 slip = v3_reject(contact->slip, normal),
         roll = v3_scale(v3_cross(spin, normal), contact->roll_lever);
    Vec3 faster = v3_length_squared(roll) > v3_length_squared(slip) ? roll : slip;
    return v3_length_squared(faster) > 1e-6F ? v3_unit(faster) : v3_perpendicular(normal);
}

static void resist_rolling(dSurfaceParameters *surface, const ContactPoint *contact) {
    surface->mode |= dContactRolling | dContactAxisDep | dContactApprox1_N;
    surface->mu2 = surface->mu;
    surface->rho = surface->rho2 = contact->rolling_friction * contact->roll_lever / ODE_LENGTH;
    surface->rhoN = contact->rolling_friction * contact->spin_lever / ODE_LENGTH;
}

void contact_joint_begin_substep(ContactJoint *joint, const Substep *step) {
    const ContactPoint *contact = joint->contact;
    dBodyID a = joint->manifold->a->jointed.stand_in, b = joint->manifold->b->jointed.stand_in;
    Vec3 point = point_now(joint), normal = v3_unit(contact->normal), ground = ground_velocity(joint);
    joint->arms[0] = v3_sub(point, stand_in_position(a));
    joint->arms[1] = b ? v3_sub(point, stand_in_position(b)) : v3(0, 0, 0);
    Vec3 along = friction_axis(joint, normal);
    dContact def = {.surface = {.mode = dContactApprox1_1 | dContactApprox1_2 | dContactFDir1 |
                                        dContactMotionN | dContactMotion1 | dContactMotion2 |
                                        dContactSoftCFM | dContactSlip1 | dContactSlip2,
                                .mu = contact->friction,
                                .soft_cfm = step->contact_softness,
                                .slip1 = step->contact_softness,
                                .slip2 = step->contact_softness,
                                .motionN = (contact->least_speed + v3_dot(ground, normal)) / ODE_LENGTH,
                                .motion1 = v3_dot(ground, along) / ODE_LENGTH,
                                .motion2 = v3_dot(ground, v3_cross(normal, along)) / ODE_LENGTH},
                    .geom = {.pos = {ODE_LENGTHS(point)}, .normal = {ODE_XYZ(normal)}},
                    .fdir1 = {ODE_XYZ(along)}};
    if (contact_resists_rolling(contact))
        resist_rolling(&def.surface, contact);
    dJointID id = dJointCreateContact(step->world, step->joints, &def);
    dJointAttach(id, a, b);
    dJointSetFeedback(id, &joint->gauge);
}

bool contact_joint_end_substep(const ContactJoint *joint, const Substep *step) {
    ContactPoint *contact = joint->contact;
    float force = maxf(v3_dot(from_ode_length(joint->gauge.f1), contact->normal), 0);
    contact->load += force * step->seconds * TICKS_PER_SECOND;
    float given = (float)(force * step->contact_softness);
    return v3_dot(relative_velocity(joint), contact->normal) + given > contact->least_speed - UNMET_SPEED;
}
