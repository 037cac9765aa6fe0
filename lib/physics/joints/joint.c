#include "lib/physics/joints/joint.h"

#include "lib/physics/joints/stepper.h"

#include <ode/ode.h>

#define LOAD_SMOOTHING 0.5F /* share of each tick's force: a blow of one tick counts for half */

struct Joint {
    JointId id;
    JointKind kind;
    Body *bodies[2];
    Joint *next[2];
    Vec3 anchor, axis; /* in the first body's own space */
    float load;
    OwnerId owner;
    dJointID solved; /* NULL while neither body can move */
    dJointFeedback feedback;
};

Joint *joint_next(const Joint *joint, const Body *body) {
    return joint->next[joint->bodies[1] == body];
}

Body *joint_other(const Joint *joint, const Body *body) {
    return joint->bodies[joint->bodies[0] == body];
}

bool joints_drive(const Body *body) {
    for (const Joint *joint = body->joints; joint; joint = joint_next(joint, body)) {
        const Body *other = joint_other(joint, body);
        if (other && body_is_model(other) && other->has_moved)
            return true;
    }
    return false;
}

bool joints_link(const Body *a, const Body *b) {
    for (const Joint *joint = a->joints; joint; joint = joint_next(joint, a))
        if (joint_other(joint, a) == b)
            return true;
    return false;
}

static Vec3 joint_anchor(const Joint *joint) {
    return v3_add(body_origin(joint->bodies[0]), quat_rotate(joint->bodies[0]->rotation, joint->anchor));
}

/* The body that ODE has first: it reports the force on that one. */
static Body *leading_body(const Joint *joint) {
    return joint->bodies[joint->bodies[0]->kind != BODY_DYNAMIC];
}

static void build(Physics *physics, Joint *joint) {
    static dJointID (*const create[])(dWorldID, dJointGroupID) = {[JOINT_BALL] = dJointCreateBall,
                                                                  [JOINT_HINGE] = dJointCreateHinge,
                                                                  [JOINT_SLIDER] = dJointCreateSlider,
                                                                  [JOINT_FIXED] = dJointCreateFixed};
    Body *first = leading_body(joint);
    if (joint->solved || !first || first->kind != BODY_DYNAMIC)
        return;
    Body *second = joint_other(joint, first);
    dJointID solved = joint->solved = create[joint->kind](stepper_world(physics->stepper), NULL);
    dJointAttach(solved, stepper_proxy(physics->stepper, first),
                 second && second->kind == BODY_DYNAMIC ? stepper_proxy(physics->stepper, second) : NULL);
    dJointSetFeedback(solved, &joint->feedback);
    Vec3 anchor = joint_anchor(joint), axis = quat_rotate(joint->bodies[0]->rotation, joint->axis);
    switch (joint->kind) {
    case JOINT_BALL:
        dJointSetBallAnchor(solved, anchor.x, anchor.y, anchor.z);
        break;
    case JOINT_HINGE:
        dJointSetHingeAnchor(solved, anchor.x, anchor.y, anchor.z);
        dJointSetHingeAxis(solved, axis.x, axis.y, axis.z);
        break;
    case JOINT_SLIDER:
        dJointSetSliderAxis(solved, axis.x, axis.y, axis.z);
        break;
    case JOINT_FIXED:
        dJointSetFixed(solved);
        break;
    }
}

static void release(Joint *joint) {
    if (joint->solved)
        dJointDestroy(joint->solved);
    joint->solved = NULL;
}

void joints_release(Body *body) {
    for (Joint *joint = body->joints; joint; joint = joint_next(joint, body))
        release(joint);
    stepper_drop_proxy(body);
}

void joints_restore(Physics *physics, Body *body) {
    for (Joint *joint = body->joints; joint; joint = joint_next(joint, body))
        build(physics, joint);
}

void joints_measure(Body *body) {
    for (Joint *joint = body->joints; joint; joint = joint_next(joint, body)) {
        const dReal *force = joint->feedback.f1;
        if (leading_body(joint) == body)
            joint->load = lerpf(joint->load, (float)fmin(dCalcVectorLength3(force), 1e30), LOAD_SMOOTHING);
    }
}

static bool is_full(const Body *body) {
    int count = 0;
    for (const Joint *joint = body->joints; joint; joint = joint_next(joint, body))
        count++;
    return count >= BODY_JOINT_LIMIT;
}

static Joint *joint_of(const Physics *physics, JointId id) {
    Joint *joint = handles_find(&physics->joint_handles, id.index, id.generation);
    assert(joint && "the handle names no joint");
    return joint;
}

JointId physics_create_joint(Physics *physics, const JointDef *def) {
    Body *bodies[2] = {body_of(physics, def->bodies[0]), body_or_null(physics, def->bodies[1])};
    assert(bodies[0] != bodies[1] && body_takes_parts(bodies[0]) &&
           (!bodies[1] || body_takes_parts(bodies[1])));
    if (is_full(bodies[0]) || (bodies[1] && is_full(bodies[1])))
        return NO_JOINT;
    Joint *joint = NEW(Joint);
    const Body *first = bodies[0];
    uint32_t index = handles_add(&physics->joint_handles, joint);
    joint->id = (JointId){index, physics->joint_handles.slots.items[index].generation};
    joint->kind = def->kind;
    joint->owner = def->owner;
    joint->anchor =
        quat_unrotate(first->rotation, v3_limit(v3_sub(def->anchor, body_origin(first)), WORLD_LIMIT));
    joint->axis = quat_unrotate(first->rotation, def->axis);
    for (int side = 0; side < 2 && bodies[side]; side++) {
        Body *body = joint->bodies[side] = bodies[side];
        joint->next[side] = body->joints;
        body->joints = joint;
    }
    build(physics, joint);
    return joint->id;
}

void physics_destroy_joint(Physics *physics, JointId id) {
    Joint *joint = joint_of(physics, id);
    handles_remove(&physics->joint_handles, id.index);
    release(joint);
    for (int side = 0; side < 2 && joint->bodies[side]; side++) {
        Body *body = joint->bodies[side];
        Joint **link = &body->joints;
        while (*link != joint)
            link = &(*link)->next[(*link)->bodies[1] == body];
        *link = joint->next[side];
        body_wake(physics, body);
        if (!body->joints)
            stepper_drop_proxy(body);
    }
    free(joint);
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
    return (JointState){joint->owner, joint_anchor(joint), joint->load};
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
        if (!joint->bodies[0])
            return "a joint has no body";
        for (int side = 0; side < 2 && joint->bodies[side]; side++)
            if (!physics_has_body(physics, joint->bodies[side]->id) ||
                !is_in_list_of(joint, joint->bodies[side]))
                return "a joint is missing from its body's list";
        const Body *leader = leading_body(joint);
        if ((leader && leader->kind == BODY_DYNAMIC) != (joint->solved != NULL))
            return "a joint is in the solver without a dynamic body, or the other way round";
        if (!isfinite(joint->load))
            return "a joint's load is not finite";
    }
    return NULL;
}
