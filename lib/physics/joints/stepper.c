#include "lib/physics/joints/stepper.h"

#include "lib/physics/joints/joint.h"

#include <ode/ode.h>

enum { ITERATIONS_PER_BODY = 40, MOST_ITERATIONS = 400 };
#define LIGHTEST 1e-6F /* kg, as ODE sees it */
#define HEAVIEST 1e9F

struct Stepper {
    dWorldID world;
    dJointGroupID contact_joints;
    ARRAY(dJointFeedback) gauges; /* by contact point */
};

Stepper *stepper_create(void) {
    Stepper *stepper = NEW(Stepper);
    stepper->world = dWorldCreate();
    dWorldSetCFM(stepper->world, 1e-14);
    dWorldSetERP(stepper->world, 0.4);
    dWorldSetQuickStepW(stepper->world, 1.3);
    stepper->contact_joints = dJointGroupCreate(0);
    return stepper;
}

void stepper_destroy(Stepper *stepper) {
    dJointGroupDestroy(stepper->contact_joints);
    dWorldDestroy(stepper->world);
    ARRAY_FREE(stepper->gauges);
    free(stepper);
}

struct dxWorld *stepper_world(const Stepper *stepper) {
    return stepper->world;
}

struct dxBody *stepper_proxy(Stepper *stepper, Body *body) {
    dBodyID proxy = body->jointed.proxy;
    if (!proxy) {
        proxy = body->jointed.proxy = dBodyCreate(stepper->world);
        dReal kg = clampf(body->mass, LIGHTEST, HEAVIEST);
        const Axes *inertia = &body->inertia;
        dMass mass;
        dMassSetParameters(&mass, kg, 0, 0, 0, kg * inertia->x.x, kg * inertia->y.y, kg * inertia->z.z,
                           kg * inertia->x.y, kg * inertia->x.z, kg * inertia->y.z);
        dBodySetMass(proxy, &mass);
        dBodySetGyroscopicMode(proxy, 0);
        dBodyDisable(proxy);
    }
    Quat rotation = body->rotation;
    dBodySetPosition(proxy, body->position.x, body->position.y, body->position.z);
    dBodySetQuaternion(proxy, (dQuaternion){rotation.w, rotation.x, rotation.y, rotation.z});
    return proxy;
}

void stepper_drop_proxy(Body *body) {
    if (body->jointed.proxy)
        dBodyDestroy(body->jointed.proxy);
    body->jointed.proxy = NULL;
}

static Vec3 from_ode(const dReal *v) {
    return v3((float)v[0], (float)v[1], (float)v[2]);
}

static void add_contact(Stepper *stepper, const ContactManifold *manifold, const ContactPoint *contact,
                        dJointFeedback *gauge) {
    bool both_move = body_is_active(manifold->b);
    Vec3 point = contact->point, normal = contact->normal, slip = v3_reject(contact->slip, normal);
    Vec3 along = v3_length_squared(slip) > 1e-6F ? v3_unit(slip) : v3_perpendicular(normal);
    Vec3 ground = both_move ? v3(0, 0, 0) : body_velocity_at(manifold->b, point);
    dContact def = {.surface = {.mode = dContactApprox1_1 | dContactApprox1_2 | dContactFDir1 |
                                        dContactMotionN | dContactMotion1 | dContactMotion2,
                                .mu = contact->friction,
                                .motionN = contact->least_speed + v3_dot(ground, normal),
                                .motion1 = v3_dot(ground, along),
                                .motion2 = v3_dot(ground, v3_cross(normal, along))},
                    .geom = {.pos = {point.x, point.y, point.z}, .normal = {normal.x, normal.y, normal.z}},
                    .fdir1 = {along.x, along.y, along.z}};
    dJointID joint = dJointCreateContact(stepper->world, stepper->contact_joints, &def);
    dJointAttach(joint, manifold->a->jointed.proxy, both_move ? manifold->b->jointed.proxy : NULL);
    dJointSetFeedback(joint, gauge);
}

static void leave(const Physics *physics, Body *body) {
    JointedBody *jointed = &body->jointed;
    Motion solved = {from_ode(dBodyGetLinearVel(jointed->proxy)),
                     from_ode(dBodyGetAngularVel(jointed->proxy))};
    const dReal *rotation = dBodyGetQuaternion(jointed->proxy);
    body->was_solved = v3_length_squared(v3_sub(solved.linear, body->motion.linear)) > 1e-6F;
    body->motion = solved;
    jointed->travel = v3_scale(solved.linear, TICK_SECONDS);
    jointed->rotation =
        (Quat){(float)rotation[1], (float)rotation[2], (float)rotation[3], (float)rotation[0]};
    if (v3_length(solved.linear) <= physics->settings.max_speed && isfinite(jointed->rotation.w))
        jointed->stepped_tick = physics->tick;
    dBodyDisable(jointed->proxy);
    joints_measure(body);
    if (!body->joints)
        stepper_drop_proxy(body);
}

void jointed_solve(Physics *physics, Body *const *bodies, size_t body_count,
                   ContactManifold *const *manifolds, size_t manifold_count) {
    Stepper *stepper = physics->stepper;
    ContactPoint *contacts = physics->contacts.items;
    for (size_t i = 0; i < body_count; i++) {
        dBodyID proxy = stepper_proxy(stepper, bodies[i]);
        const Motion *motion = &bodies[i]->motion;
        dBodySetLinearVel(proxy, motion->linear.x, motion->linear.y, motion->linear.z);
        dBodySetAngularVel(proxy, motion->angular.x, motion->angular.y, motion->angular.z);
        dBodyEnable(proxy);
    }
    ARRAY_RESERVE(stepper->gauges, physics->contacts.count);
    for (size_t i = 0; i < manifold_count; i++)
        for (uint32_t at = manifolds[i]->first; at < manifolds[i]->first + manifolds[i]->count; at++)
            add_contact(stepper, manifolds[i], &contacts[at], &stepper->gauges.items[at]);
    int iterations = ITERATIONS_PER_BODY * (int)body_count;
    dWorldSetQuickStepNumIterations(stepper->world,
                                    iterations < MOST_ITERATIONS ? iterations : MOST_ITERATIONS);
    dRandSetSeed((unsigned long)physics->tick);
    dWorldQuickStep(stepper->world, TICK_SECONDS);
    for (size_t i = 0; i < manifold_count; i++)
        for (uint32_t at = manifolds[i]->first; at < manifolds[i]->first + manifolds[i]->count; at++)
            contacts[at].load = maxf(v3_dot(from_ode(stepper->gauges.items[at].f1), contacts[at].normal), 0);
    dJointGroupEmpty(stepper->contact_joints);
    for (size_t i = 0; i < body_count; i++)
        leave(physics, bodies[i]);
}
