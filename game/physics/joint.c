#include "game/physics/joint.h"

#include "game/physics/internal.h"

#include <ode/ode.h>

#define LOAD_SMOOTHING 0.5F /* share of each tick's force: a blow of one tick counts for half */

struct Joint {
    JointKind kind;
    Body *bodies[2];
    Joint *next[2];
    Vec3 anchor, axis; /* in the first body's own space */
    float load;
    void *owner;
    dJointID solved; /* NULL while neither body can move */
    dJointFeedback feedback;
};

Joint *joint_next(const Joint *joint, const Body *body) {
    return joint->next[joint->bodies[1] == body];
}

Body *joint_other(const Joint *joint, const Body *body) {
    return joint->bodies[joint->bodies[0] == body];
}

bool joints_link(const Body *a, const Body *b) {
    for (const Joint *joint = a->joints; joint; joint = joint_next(joint, a))
        if (joint_other(joint, a) == b)
            return true;
    return false;
}

float joint_load(const Joint *joint) {
    return joint->load;
}

void *joint_owner(const Joint *joint) {
    return joint->owner;
}

Vec3 joint_anchor(const Joint *joint) {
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
    dJointID solved = joint->solved = create[joint->kind](solver_world(physics->solver), NULL);
    dJointAttach(solved, solver_proxy(physics->solver, first),
                 second && second->kind == BODY_DYNAMIC ? solver_proxy(physics->solver, second) : NULL);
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

Joint *joint_create(Physics *physics, const JointDef *def) {
    if (is_full(def->bodies[0]) || (def->bodies[1] && is_full(def->bodies[1])))
        return NULL;
    Joint *joint = NEW(Joint);
    const Body *first = def->bodies[0];
    joint->kind = def->kind;
    joint->owner = def->owner;
    joint->anchor =
        quat_unrotate(first->rotation, v3_limit(v3_sub(def->anchor, body_origin(first)), WORLD_LIMIT));
    joint->axis = quat_unrotate(first->rotation, def->axis);
    for (int side = 0; side < 2 && def->bodies[side]; side++) {
        Body *body = joint->bodies[side] = def->bodies[side];
        joint->next[side] = body->joints;
        body->joints = joint;
    }
    build(physics, joint);
    return joint;
}

void joint_destroy(Physics *physics, Joint *joint) {
    release(joint);
    for (int side = 0; side < 2 && joint->bodies[side]; side++) {
        Body *body = joint->bodies[side];
        Joint **link = &body->joints;
        while (*link != joint)
            link = &(*link)->next[(*link)->bodies[1] == body];
        *link = joint->next[side];
        body_wake(physics, body);
    }
    free(joint);
}
