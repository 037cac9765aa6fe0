#include "lib/physics/joints/joint_rows.h"

#include "lib/physics/internal.h"
#include "lib/physics/joints/record.h"

/* One joint's rows so far. A row keeps its number from tick to tick, and so its impulse. */
typedef struct Listing {
    JointRows *rows;
    Joint *joint;
    int count;
    Vec3 ends[2];
} Listing;

typedef struct Demand {
    float speed, least, most; /* as in JointRow */
} Demand;

static const Demand rigid = {0, -INFINITY, INFINITY};

/* It may use up its room within the tick. */
static Demand stop_after(float room) {
    return (Demand){-maxf(room, 0) * TICKS_PER_SECOND, 0, INFINITY};
}

static void add_row(Listing *listing, Motion on_first, Motion on_second, Demand demand) {
    JointRow row = {.joint = listing->joint,
                    .speed = demand.speed,
                    .least = demand.least,
                    .most = demand.most,
                    .impulse = &listing->joint->row_impulses[listing->count++]};
    for (int side = 0; side < 2; side++) {
        Body *body = listing->joint->bodies[side];
        if (!body)
            continue;
        Motion jacobian = side ? on_second : on_first;
        jacobian.angular =
            v3_add(jacobian.angular, v3_cross(v3_sub(listing->ends[side], body->position), jacobian.linear));
        float per_mass = 1 / solver_mass(body->mass);
        if (body_is_active(body))
            row.sides[side] = (RowSide){body,
                                        jacobian,
                                        {v3_scale(jacobian.linear, per_mass),
                                         body_spin_from(body, v3_scale(jacobian.angular, per_mass))}};
        else
            row.speed -= motion_dot(jacobian, body->motion);
    }
    ARRAY_PUSH(*listing->rows, row);
}

static void add_linear(Listing *listing, Vec3 direction, Demand demand) {
    add_row(listing, (Motion){.linear = direction}, (Motion){.linear = v3_neg(direction)}, demand);
}

/* The demand is in radians/s and kg units^2/s. */
static void add_angular(Listing *listing, Vec3 axis, Demand demand) {
    add_row(listing, (Motion){.angular = axis}, (Motion){.angular = v3_neg(axis)}, demand);
}

/* Along or about the axes' Z, or against it. */
static void add_axial(Listing *listing, const Axes *axes, float sign, Demand demand) {
    if (listing->joint->def.kind == JOINT_SLIDER)
        add_linear(listing, v3_scale(axes->z, sign), demand);
    else
        add_angular(listing, v3_scale(axes->z, sign), demand);
}

static void add_drive_and_stops(Listing *listing, const Axes *axes) {
    const Joint *joint = listing->joint;
    if (joint->def.has_stops) {
        add_axial(listing, axes, 1, stop_after(joint->position - joint->def.range.least));
        add_axial(listing, axes, -1, stop_after(joint->def.range.most - joint->position));
    }
    float most = (joint->is_driven ? joint_drive_strength(joint) : joint->def.friction) * TICK_SECONDS;
    if (most > 0)
        add_axial(listing, axes, 1, (Demand){joint->is_driven ? joint->speed : 0, -most, most});
}

static void add_holder(Listing *listing, const Axes *axes) {
    JointKind kind = listing->joint->def.kind;
    add_linear(listing, axes->x, rigid);
    add_linear(listing, axes->y, rigid);
    if (kind != JOINT_SLIDER)
        add_linear(listing, axes->z, rigid);
    if (kind == JOINT_BALL)
        return;
    add_angular(listing, axes->x, rigid);
    add_angular(listing, axes->y, rigid);
    if (kind != JOINT_HINGE)
        add_angular(listing, axes->z, rigid);
}

static void add_pulley(Listing *listing) {
    const JointDef *def = &listing->joint->def;
    Vec3 first = v3_sub(def->pulley.sheaves[0], listing->ends[0]),
         second = v3_sub(def->pulley.sheaves[1], listing->ends[1]), up = v3(0, 0, 1);
    add_row(listing, (Motion){.linear = v3_unit_or(first, up)},
            (Motion){.linear = v3_scale(v3_unit_or(second, up), def->pulley.ratio)},
            stop_after(def->range.most - v3_length(first) - def->pulley.ratio * v3_length(second)));
}

/* A spring is taken to pull as hard as it did in the last tick. */
static void add_pulls(Listing *listing) {
    const JointDef *def = &listing->joint->def;
    Vec3 span = v3_sub(listing->ends[1], listing->ends[0]), along = v3_unit_or(span, v3(0, 0, 1));
    float length = v3_length(span);
    if (def->kind == JOINT_ROPE) {
        add_linear(listing, along, stop_after(def->range.most - length));
        if (def->range.least > 0)
            add_linear(listing, v3_neg(along), stop_after(length - def->range.least));
    } else {
        float pull = copysignf(listing->joint->load, length - def->spring.length) * TICK_SECONDS;
        add_linear(listing, along, (Demand){0, pull, pull});
    }
}

static Axes axes_of(const Joint *joint) {
    const Body *first = joint->bodies[0];
    Vec3 z = v3_unit_or(joint->axis, v3(0, 0, 1)), x = v3_perpendicular(z);
    Quat rotation = first ? first->rotation : QUAT_IDENTITY;
    return (Axes){quat_rotate(rotation, x), quat_rotate(rotation, v3_cross(z, x)), quat_rotate(rotation, z)};
}

static void list_joint(JointRows *rows, Joint *joint) {
    Listing listing = {rows, joint, 0, {joint_end(joint, 0), joint_end(joint, 1)}};
    JointKind kind = joint->def.kind;
    const Body *lighter = NULL;
    for (int side = 0; side < 2; side++) {
        const Body *body = joint->bodies[side];
        if (body && body_is_active(body) && (!lighter || body->mass < lighter->mass))
            lighter = body;
    }
    if (!lighter || kind == JOINT_UPRIGHT) /* That one is left to ODE. */
        return;
    Axes axes = kind == JOINT_FIXED ? quat_axes(lighter->rotation) : axes_of(joint);
    /* These act alike at every point. At a centre of mass their rows do not disturb each other. */
    if (kind == JOINT_FIXED || kind == JOINT_SLIDER || kind == JOINT_MOTOR)
        listing.ends[0] = listing.ends[1] = lighter->position;
    if (joint_holds_in_place(joint))
        add_holder(&listing, &axes);
    if (kind == JOINT_HINGE || kind == JOINT_SLIDER || kind == JOINT_MOTOR)
        add_drive_and_stops(&listing, &axes);
    if (kind == JOINT_PULLEY)
        add_pulley(&listing);
    else if (joint_has_length(joint))
        add_pulls(&listing);
}

void joint_rows_list(JointRows *rows, Body *const *bodies, size_t count) {
    rows->count = 0;
    for (size_t i = 0; i < count; i++)
        for (Joint *joint = bodies[i]->joints; joint; joint = joint_next(joint, bodies[i]))
            if (joint->is_on && joint_is_listed_by(joint, bodies[i]))
                list_joint(rows, joint);
}

/* A pulley's is left, since ODE's iterations can pass only a little force through its carriages. */
void joint_row_hand_over(const JointRow *row) {
    if (row->joint->def.kind == JOINT_PULLEY) {
        row->joint->swept_pull = *row->impulse * TICKS_PER_SECOND;
        return;
    }
    for (const RowSide *side = row->sides; side < row->sides + 2; side++) {
        if (!side->body || !side->body->jointed.is_swept)
            continue;
        Motion gain = motion_along(side->body->jointed.gain, side->response, -*row->impulse);
        side->body->jointed.gain = motion_is_sane(&gain) ? gain : (Motion){0}; /* A NaN would abort ODE. */
    }
}
