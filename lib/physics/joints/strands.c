/* The system is block tridiagonal, and is solved by elimination. All is in ODE's units. */
#include "lib/physics/joints/strands.h"

#include <string.h>

struct Pin {
    Rig *rig;
    int onward;        /* the side whose body the next pin is in too */
    bool is_first;     /* of its strand */
    dVector3 arms[2];  /* in the world's axes */
    dMatrix3 coupling; /* the speed at the pin before, for an impulse at this one */
    dMatrix3 inverse;  /* of its own block, with the pins before it eliminated */
    dVector3 impulse;  /* on the first end; until it is solved, the speed that is wanted of it */
};

static JointedBody *moving_end(const Rig *rig, int side) {
    return rig->moves[side] ? &rig->joint->bodies[side]->jointed : NULL;
}

static int same_side(const Rig *twin, const Rig *rig, int side) {
    return twin->joint->bodies[1] == rig->joint->bodies[side];
}

/* Two pins between the same bodies, as at the corners of a plank, count as one between them. */
static bool pair_up(Rig *rig) {
    int side = !rig->moves[0];
    for (int i = 0; i < 2; i++) {
        Rig *pin = moving_end(rig, side)->pins[i];
        if (pin && !pin->twin &&
            joint_other(pin->joint, rig->joint->bodies[side]) == rig->joint->bodies[!side]) {
            pin->twin = rig;
            return true;
        }
    }
    return false;
}

/* A body takes the first two pins that come. */
static bool enlist(Rig *rig) {
    JointedBody *ends[2] = {moving_end(rig, 0), moving_end(rig, 1)};
    JointKind kind = rig->joint->def.kind;
    if ((kind != JOINT_BALL && kind != JOINT_HINGE) || pair_up(rig) || (ends[0] && ends[0]->pins[1]) ||
        (ends[1] && ends[1]->pins[1]))
        return false;
    for (int side = 0; side < 2; side++)
        if (ends[side])
            ends[side]->pins[ends[side]->pins[0] != NULL] = rig;
    return true;
}

static Rig *next_pin(const Rig *rig, int side) {
    const JointedBody *end = moving_end(rig, side);
    return end ? end->pins[end->pins[0] == rig] : NULL;
}

static void follow(Strands *strands, Rig *rig, int onward) {
    for (bool is_first = true; rig; is_first = false) {
        rig->is_in_strand = true;
        if (rig->twin)
            rig->twin->is_in_strand = true;
        ARRAY_PUSH(*strands, (Pin){.rig = rig, .onward = onward, .is_first = is_first});
        dBodyID shared = rig->ends[onward];
        rig = next_pin(rig, onward);
        onward = rig && rig->ends[0] == shared;
    }
}

void strands_find(Strands *strands, Rig *rigs, size_t rig_count) {
    strands->count = 0;
    for (Rig *rig = rigs; rig < rigs + rig_count; rig++)
        for (int side = 0; side < 2; side++)
            if (rig->moves[side])
                moving_end(rig, side)->pins[0] = moving_end(rig, side)->pins[1] = NULL;
    for (Rig *rig = rigs; rig < rigs + rig_count; rig++)
        rig->is_pin = enlist(rig);
    for (Rig *rig = rigs; rig < rigs + rig_count; rig++)
        if (rig->is_pin && !rig->is_in_strand && (!next_pin(rig, 0) || !next_pin(rig, 1)))
            follow(strands, rig, !next_pin(rig, 0));
}

static double sign_of(int side) {
    return side ? -1 : 1;
}

/* What an impulse at the pin does to the velocity and the spin of the body on that side. */
static void respond(const Pin *pin, int side, const dReal *impulse, dReal *linear, dReal *angular) {
    const Body *body = pin->rig->joint->bodies[side];
    const Axes *ease = &body->inverse_inertia;
    const dReal *rotation = dBodyGetRotation(pin->rig->ends[side]);
    const dMatrix3 inverse_inertia = {ODE_XYZ(ease->x), 0, ODE_XYZ(ease->y), 0, ODE_XYZ(ease->z), 0};
    dVector3 moment, own;
    dCopyScaledVector3(linear, impulse, sign_of(side) / solver_mass(body->mass));
    dCalcVectorCross3(moment, pin->arms[side], linear);
    dMultiply1_331(own, rotation, moment);
    dMultiply0_331(moment, inverse_inertia, own);
    dMultiply0_331(angular, rotation, moment);
    dScaleVector3(angular, ODE_LENGTH * ODE_LENGTH);
}

/* Adds to `block` the speed at one pin for an impulse at another, by way of a body that both are in. */
static void add_coupling(dReal *block, const Pin *at, int at_side, const Pin *from, int from_side) {
    for (int column = 0; column < 3; column++) {
        dVector3 impulse = {0}, linear, angular, swing;
        impulse[column] = sign_of(at_side);
        respond(from, from_side, impulse, linear, angular);
        dCalcVectorCross3(swing, angular, at->arms[at_side]);
        for (int row = 0; row < 3; row++)
            block[4 * row + column] += linear[row] + swing[row];
    }
}

static void find_arm(const Rig *rig, int side, dReal *arm) {
    dBodyVectorToWorld(rig->ends[side], ODE_LENGTHS(rig->arms[side]), arm);
    if (!rig->twin)
        return;
    int twin_side = same_side(rig->twin, rig, side);
    dVector3 other;
    dBodyGetRelPointPos(rig->twin->ends[twin_side], ODE_LENGTHS(rig->twin->arms[twin_side]), other);
    for (int i = 0; i < 3; i++)
        arm[i] = (arm[i] + other[i] - dBodyGetPosition(rig->ends[side])[i]) / 2;
}

/* Sets its arms, and the change of speed that it asks for. */
static void measure(Pin *pin, const Substep *step) {
    dZeroVector3(pin->impulse);
    for (int side = 0; side < 2; side++) {
        dBodyID end = pin->rig->ends[side];
        const dReal *position = dBodyGetPosition(end), *velocity = dBodyGetLinearVel(end);
        dVector3 swing;
        find_arm(pin->rig, side, pin->arms[side]);
        dCalcVectorCross3(swing, dBodyGetAngularVel(end), pin->arms[side]);
        for (int i = 0; i < 3; i++)
            pin->impulse[i] -=
                sign_of(side) * (velocity[i] + swing[i] +
                                 (position[i] + pin->arms[side][i]) * step->error_share / step->seconds);
    }
}

static void eliminate(Pin *pin, const Substep *step) {
    double give = step->joint_softness / step->seconds;
    dMatrix3 block = {give, 0, 0, 0, 0, give, 0, 0, 0, 0, give, 0};
    for (int side = 0; side < 2; side++)
        if (pin->rig->moves[side])
            add_coupling(block, pin, side, pin, side);
    if (!pin->is_first) {
        const Pin *before = pin - 1;
        dMatrix3 factor = {0}, taken = {0};
        dVector3 passed;
        memset(pin->coupling, 0, sizeof pin->coupling);
        add_coupling(pin->coupling, before, before->onward, pin, !pin->onward);
        dMultiply1_333(factor, pin->coupling, before->inverse);
        dMultiply0_333(taken, factor, pin->coupling);
        dMultiply0_331(passed, factor, before->impulse);
        dSubtractVectors3(pin->impulse, pin->impulse, passed);
        for (size_t i = 0; i < COUNT_OF(block); i++)
            block[i] -= taken[i];
    }
    if (!(dInvertMatrix3(pin->inverse, block) > 0))
        memset(pin->inverse, 0, sizeof pin->inverse);
}

/* `next` is NULL at the end of the strand. */
static void substitute(Pin *pin, const Pin *next) {
    dVector3 wanted, passed = {0};
    if (next)
        dMultiply0_331(passed, next->coupling, next->impulse);
    dSubtractVectors3(wanted, pin->impulse, passed);
    dMultiply0_331(pin->impulse, pin->inverse, wanted);
    if (!v3_is_finite(from_ode_length(pin->impulse)))
        dZeroVector3(pin->impulse);
}

static void apply(const Pin *pin, const Substep *step) {
    for (int side = 0; side < 2; side++) {
        dBodyID end = pin->rig->ends[side];
        dVector3 linear, angular;
        if (!pin->rig->moves[side])
            continue;
        respond(pin, side, pin->impulse, linear, angular);
        dAddVectors3(linear, linear, dBodyGetLinearVel(end));
        dAddVectors3(angular, angular, dBodyGetAngularVel(end));
        dBodySetLinearVel(end, linear[0], linear[1], linear[2]);
        dBodySetAngularVel(end, angular[0], angular[1], angular[2]);
    }
    Rig *rig = pin->rig;
    rig->outside_force = v3_scale(from_ode_length(pin->impulse), (rig->twin ? 0.5F : 1) / step->seconds);
    if (rig->twin)
        rig->twin->outside_force =
            same_side(rig->twin, rig, 0) ? v3_neg(rig->outside_force) : rig->outside_force;
}

void strands_pull(const Strands *strands, const Substep *step) {
    Pin *pins = strands->items;
    for (size_t i = 0; i < strands->count; i++) {
        measure(&pins[i], step);
        eliminate(&pins[i], step);
    }
    for (size_t i = strands->count; i-- > 0;) {
        substitute(&pins[i], i + 1 < strands->count && !pins[i + 1].is_first ? &pins[i + 1] : NULL);
        apply(&pins[i], step);
    }
}
