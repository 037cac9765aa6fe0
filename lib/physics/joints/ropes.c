/* The joints that have a length: ropes, rods, springs and pulleys. ODE has no joint that only pulls, but a
 * contact without friction is one, if its normal lies along the rope. */
#include "lib/physics/joints/rig.h"

/* A spring that turns through more than the root of this many radians in a sub-step is damped to stay stable.
 */
#define LIVELY_SPRING 0.25
#define LEAST_IMPLICIT_SHARE 1e-6
/* A pulley's carriages weigh this share of its lighter body. Iterating cannot pass a force through less. */
#define EXACT_CARRIAGE_SHARE 1e-3F
#define ITERATED_CARRIAGE_SHARE 0.05F

/* The least speed along the pull: it may take up its slack, or must mend its stretch. */
static float least_speed(const Substep *step, float slack) {
    return slack > 0 ? -slack / step->seconds
                     : minf(-slack * step->error_share / step->seconds, FASTEST_MENDING);
}

/* Pushes the first along the direction, and the second back. */
static dJointID add_pull(const Substep *step, dBodyID first, dBodyID second, Vec3 point, Vec3 direction,
                         float speed) {
    dContact contact = {.surface = {.mode = dContactMotionN | dContactSoftCFM,
                                    .motionN = speed / ODE_LENGTH,
                                    .soft_cfm = step->joint_softness},
                        .geom = {.pos = {ODE_LENGTHS(point)}, .normal = {ODE_XYZ(direction)}}};
    dJointID pull = dJointCreateContact(step->world, step->joints, &contact);
    dJointAttach(pull, first, second);
    return pull;
}

static void add_distance(Rig *rig, const Substep *step, float length, double error_share, double softness) {
    Vec3 from = rig_anchor(rig, 0), to = rig_anchor(rig, 1);
    dJointID link = dJointCreateDBall(step->world, step->joints);
    dJointAttach(link, rig->ends[0], rig->ends[1]);
    dJointSetDBallAnchor1(link, ODE_LENGTHS(from));
    dJointSetDBallAnchor2(link, ODE_LENGTHS(to));
    dJointSetDBallDistance(link, length / ODE_LENGTH);
    dJointSetDBallParam(link, dParamERP, error_share);
    dJointSetDBallParam(link, dParamCFM, softness);
    dJointSetFeedback(link, &rig->gauges[0]);
}

void ropes_add_rope(Rig *rig, const Substep *step) {
    JointRange range = rig->joint->def.range;
    Vec3 from = rig_anchor(rig, 0), span = v3_sub(rig_anchor(rig, 1), from);
    Vec3 along = v3_unit_or(span, v3(0, 0, 1));
    float length = v3_length(span);
    if (range.least == range.most) {
        float most_share = FASTEST_MENDING * step->seconds / maxf(fabsf(length - range.most), 1e-6F);
        add_distance(rig, step, range.most, minf(step->error_share, most_share), step->joint_softness);
        return;
    }
    dJointSetFeedback(
        add_pull(step, rig->ends[0], rig->ends[1], from, along, least_speed(step, range.most - length)),
        &rig->gauges[0]);
    if (range.least > 0)
        dJointSetFeedback(add_pull(step, rig->ends[0], rig->ends[1], from, v3_neg(along),
                                   least_speed(step, length - range.least)),
                          &rig->gauges[1]);
}

/* An upper bound on how a force at the anchors accelerates them, in 1/kg. */
static double mobility(const Rig *rig) {
    double sum = 0;
    for (int side = 0; side < 2; side++) {
        if (!rig->moves[side])
            continue;
        const Body *body = rig->joint->bodies[side];
        const Axes *ease = &body->inverse_inertia;
        sum += (1 + v3_length_squared(rig->arms[side]) * (ease->x.x + ease->y.y + ease->z.z)) /
               solver_mass(body->mass);
    }
    return sum;
}

/* ODE's soft joint pulls by its error at the start of the sub-step, and damps by its speed at the end. That
 * keeps a spring's energy, so it gets only the damping that it asks for or that its stiffness forces on it.
 */
void ropes_add_spring(Rig *rig, const Substep *step) {
    const JointDef *def = &rig->joint->def;
    if (def->spring.only_pulls && v3_distance(rig_anchor(rig, 0), rig_anchor(rig, 1)) < def->spring.length)
        return;
    double pull = (double)def->spring.stiffness * step->seconds;
    double implicit =
        fmin(fmax(pull * step->seconds * mobility(rig) - LIVELY_SPRING, LEAST_IMPLICIT_SHARE), 1);
    double damping = fmax(def->spring.damping, pull * implicit);
    if (damping > 0)
        add_distance(rig, step, def->spring.length, pull / damping,
                     fmax(1 / damping, step->contact_softness));
}

double ropes_carriage_lightness(const Joint *joint) {
    double slant = fmaxf(joint->def.pulley.ratio, 1);
    return joint->def.kind == JOINT_PULLEY ? (1 + slant * slant) / EXACT_CARRIAGE_SHARE : 0;
}

/* A light body on a rail, which reels in `speed` units/s of its rope. */
static void run_carriage(Rig *rig, const Substep *step, int side, Vec3 rail, float speed) {
    float lighter = INFINITY;
    for (int end = 0; end < 2; end++)
        if (rig->moves[end])
            lighter = minf(lighter, solver_mass(rig->joint->bodies[end]->mass));
    if (!rig->carriages[side])
        rig->carriages[side] = dBodyCreate(step->world);
    dBodyID carriage = rig->carriages[side];
    dMass mass;
    dMassSetSphereTotal(&mass,
                        lighter * (step->is_exact ? EXACT_CARRIAGE_SHARE : ITERATED_CARRIAGE_SHARE) /
                            v3_length_squared(rail),
                        1);
    dBodySetMass(carriage, &mass);
    Vec3 at = rig_anchor(rig, side);
    dBodySetPosition(carriage, ODE_LENGTHS(at));
    stand_in_set_motion(carriage, (Motion){.linear = v3_scale(rail, speed)});
    dJointID slider = dJointCreateSlider(step->world, step->joints);
    dJointAttach(slider, carriage, NULL);
    dJointSetSliderAxis(slider, ODE_XYZ(rail));
}

/* No joint of ODE's pulls two bodies in two directions. So each rope ends on a carriage, whose rail is
 * slanted across both ropes. The carriages press on each other there as wedges do, and their slants give the
 * ratio. */
void ropes_add_pulley(Rig *rig, const Substep *step) {
    const JointDef *def = &rig->joint->def;
    Vec3 ends[2], along[2];
    float slack = def->range.most, slants[2] = {1, -def->pulley.ratio};
    for (int side = 0; side < 2; side++) {
        ends[side] = rig_anchor(rig, side);
        Vec3 span = v3_sub(def->pulley.sheaves[side], ends[side]);
        along[side] = v3_unit_or(span, v3(0, 0, 1));
        slack -= v3_length(span) * fabsf(slants[side]);
    }
    rig->outside_force = v3_scale(along[0], rig->joint->swept_pull);
    Vec3 across = v3_cross(along[0], along[1]);
    across = v3_length_squared(across) > 1e-8F ? v3_unit(across) : v3_perpendicular(along[0]);
    for (int side = 0; side < 2; side++) {
        run_carriage(rig, step, side, v3_along(along[side], across, slants[side]),
                     v3_dot(stand_in_motion(rig->ends[side]).linear, along[side]));
        dJointID pull = add_pull(step, rig->ends[side], rig->carriages[side], ends[side], along[side], 0);
        if (side == 0)
            dJointSetFeedback(pull, &rig->gauges[0]);
    }
    add_pull(step, rig->carriages[0], rig->carriages[1], ends[0], across, least_speed(step, slack));
}
