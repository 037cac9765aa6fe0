#include "lib/physics/joints/joint.h"

#include "lib/physics/internal.h"
#include "lib/physics/joints/record.h"

#define AT_STOP 1e-3F /* radians or units */

Joint *joint_next(const Joint *joint, const Body *body) {
    return joint->next[joint->bodies[1] == body];
}

Body *joint_other(const Joint *joint, const Body *body) {
    return joint->bodies[joint->bodies[0] == body];
}

static bool is_running(const Joint *joint) {
    const JointDef *def = &joint->def;
    float room = joint->speed > 0 ? def->range.most - joint->position : joint->position - def->range.least;
    return joint->is_driven && joint->speed != 0 && (!def->has_stops || room > AT_STOP);
}

bool joints_drive(const Body *body) {
    for (const Joint *joint = body->joints; joint; joint = joint_next(joint, body)) {
        const Body *other = joint_other(joint, body);
        if (joint->is_on && (is_running(joint) || (other && body_is_model(other) && other->has_moved)))
            return true;
    }
    return false;
}

bool joints_hang_on_pulley(const Body *body) {
    for (const Joint *joint = body->joints; joint; joint = joint_next(joint, body))
        if (joint->is_on && joint->def.kind == JOINT_PULLEY)
            return true;
    return false;
}

bool joints_are_on(const Body *body) {
    const Joint *joint = body->joints;
    while (joint && !joint->is_on)
        joint = joint_next(joint, body);
    return joint != NULL;
}

bool joints_link(const Body *a, const Body *b) {
    for (const Joint *joint = a->joints; joint; joint = joint_next(joint, a))
        if (joint_other(joint, a) == b && joint->is_on && joint_holds_in_place(joint))
            return true;
    return false;
}

static Quat rotation_of(const Body *body) {
    return body ? body->rotation : QUAT_IDENTITY;
}

static Vec3 in_own_space(const Body *body, Vec3 point) {
    if (!body)
        return v3_limit(point, 2 * WORLD_LIMIT);
    return v3_add(body->centre,
                  quat_unrotate(body->rotation, v3_limit(v3_sub(point, body->position), WORLD_LIMIT)));
}

Vec3 joint_end(const Joint *joint, int side) {
    const Body *body = joint->bodies[side];
    return body ? v3_add(body->position, quat_rotate(body->rotation, joint_arm(joint, side)))
                : joint->anchors[side];
}

static Vec3 previous_end(const Joint *joint, int side) {
    const Body *body = joint->bodies[side];
    if (!body || (body_is_model(body) && !body->has_moved))
        return joint_end(joint, side);
    return v3_add(body->previous_position, quat_rotate(body->previous_rotation, joint_arm(joint, side)));
}

/* Makes the way that the bodies now lie the joint's rest pose. */
static void take_rest_pose(Joint *joint, Vec3 far_anchor) {
    joint->anchors[1] = in_own_space(joint->bodies[1], far_anchor);
    joint->rest = quat_mul(quat_inverse(rotation_of(joint->bodies[0])), rotation_of(joint->bodies[1]));
    joint->position = 0;
}

static void wake_bodies(Physics *physics, const Joint *joint) {
    for (int side = 0; side < 2; side++)
        if (joint->bodies[side])
            body_wake(physics, joint->bodies[side]);
}

void joints_wake(Physics *physics, const Body *body) {
    for (const Joint *joint = body->joints; joint; joint = joint_next(joint, body))
        wake_bodies(physics, joint);
}

static bool is_full(const Body *body) {
    int count = 0;
    for (const Joint *joint = body ? body->joints : NULL; joint; joint = joint_next(joint, body))
        count++;
    return count >= BODY_JOINT_LIMIT;
}

static Joint *joint_of(const Physics *physics, JointId id) {
    Joint *joint = handles_find(&physics->joint_handles, id.index, id.generation);
    assert(joint && "the handle names no joint");
    return joint;
}

static bool can_be_joined(const Physics *physics, const Body *body) {
    return !body || (body != physics->world && body->kind != BODY_CHARACTER);
}

JointId physics_create_joint(Physics *physics, const JointDef *def) {
    Body *bodies[2] = {body_or_null(physics, def->bodies[0]), body_or_null(physics, def->bodies[1])};
    assert(bodies[0] != bodies[1] && can_be_joined(physics, bodies[0]) && can_be_joined(physics, bodies[1]));
    assert(v3_is_finite(def->anchor) && v3_is_finite(def->far_anchor) && v3_is_finite(def->axis));
    assert(def->range.least <= def->range.most && (def->kind != JOINT_PULLEY || def->pulley.ratio > 0));
    if (is_full(bodies[0]) || is_full(bodies[1]))
        return NO_JOINT;
    Joint *joint = NEW(Joint);
    uint32_t index = handles_add(&physics->joint_handles, joint);
    *joint = (Joint){.id = {index, physics->joint_handles.slots.items[index].generation},
                     .def = *def,
                     .bodies = {bodies[0], bodies[1]},
                     .anchors = {in_own_space(bodies[0], def->anchor)},
                     .axis = quat_unrotate(rotation_of(bodies[0]), v3_unit_or(def->axis, v3(0, 0, 1))),
                     .is_on = !def->starts_off};
    take_rest_pose(joint, joint_has_length(joint) ? def->far_anchor : def->anchor);
    for (int side = 0; side < 2; side++) {
        if (!bodies[side])
            continue;
        joint->next[side] = bodies[side]->joints;
        bodies[side]->joints = joint;
    }
    /* The others leave a sleeper where it is. */
    if (joint->is_on && (def->kind == JOINT_SPRING || def->kind == JOINT_UPRIGHT))
        wake_bodies(physics, joint);
    return joint->id;
}

void physics_destroy_joint(Physics *physics, JointId id) {
    Joint *joint = joint_of(physics, id);
    handles_remove(&physics->joint_handles, id.index);
    wake_bodies(physics, joint);
    for (int side = 0; side < 2; side++) {
        Body *body = joint->bodies[side];
        if (!body)
            continue;
        Joint **link = &body->joints;
        while (*link != joint)
            link = &(*link)->next[(*link)->bodies[1] == body];
        *link = joint->next[side];
    }
    free(joint);
}

void physics_switch_joint(Physics *physics, JointId id, bool is_on) {
    Joint *joint = joint_of(physics, id);
    if (joint->is_on == is_on || joint->has_given)
        return;
    joint->is_on = is_on;
    joint->load = joint->torque = 0;
    if (is_on && joint_holds_in_place(joint))
        take_rest_pose(joint, joint_end(joint, 0));
    wake_bodies(physics, joint);
}

void physics_drive_joint(Physics *physics, JointId id, float speed) {
    Joint *joint = joint_of(physics, id);
    JointKind kind = joint->def.kind;
    assert(isfinite(speed) && (kind == JOINT_HINGE || kind == JOINT_SLIDER || kind == JOINT_MOTOR));
    float fastest = kind == JOINT_SLIDER ? physics->settings.max_speed : FASTEST_JOINTED_SPIN;
    joint->is_driven = true;
    joint->speed = clampf(speed, -fastest, fastest);
    wake_bodies(physics, joint);
}

void physics_coast_joint(Physics *physics, JointId id) {
    Joint *joint = joint_of(physics, id);
    joint->is_driven = false;
    wake_bodies(physics, joint);
}

void joints_destroy_all(Physics *physics) {
    for (size_t i = 0; i < physics->joint_handles.slots.count; i++) {
        const Joint *joint = physics->joint_handles.slots.items[i].object;
        if (joint)
            physics_destroy_joint(physics, joint->id);
    }
}

JointState physics_joint_state(const Physics *physics, JointId id) {
    const Joint *joint = joint_of(physics, id);
    return (JointState){.owner = joint->def.owner,
                        .is_on = joint->is_on,
                        .has_given = joint->has_given,
                        .anchor = joint_end(joint, 0),
                        .far_anchor = joint_end(joint, 1),
                        .previous_anchor = previous_end(joint, 0),
                        .previous_far_anchor = previous_end(joint, 1),
                        .load = joint->load,
                        .torque = joint->torque,
                        .strain = joint_strain(joint, joint->load, joint->torque)};
}

JointId physics_first_joint(const Physics *physics, BodyId body) {
    const Joint *joint = body_of(physics, body)->joints;
    return joint ? joint->id : NO_JOINT;
}

static bool is_in_list_of(const Joint *joint, const Body *body) {
    const Joint *listed = body->joints;
    while (listed && listed != joint)
        listed = joint_next(listed, body);
    return listed != NULL;
}

const char *joints_validate(const Physics *physics) {
    for (size_t i = 0; i < physics->joint_handles.slots.count; i++) {
        const Joint *joint = physics->joint_handles.slots.items[i].object;
        if (!joint)
            continue;
        if (!joint->bodies[0] && !joint->bodies[1])
            return "a joint has no body";
        for (int side = 0; side < 2; side++) {
            const Body *body = joint->bodies[side];
            if (body && (!physics_has_body(physics, body->id) || !is_in_list_of(joint, body)))
                return "a joint is missing from its body's list";
        }
        if (!isfinite(joint->load + joint->torque))
            return "a joint's load is not finite";
    }
    return NULL;
}
