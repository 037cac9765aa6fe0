/* Hands the contacts to ODE, one contact joint each, and takes the new velocities back.
 *
 * ODE walks every body of a world in each step, and spends more on starting an island than on a few rows. So
 * small islands take turns in a small world, whose bodies and joints stay in the cache, and are tied into one
 * island by null joints. Large islands take spare bodies in the main world. */
#include "lib/core/random.h"
#include "lib/physics/joints/stepper.h"
#include "lib/physics/solver/islands.h"

#include <ode/ode.h>

enum { SEAT_COUNT = 24 };
#define LIGHTEST 1e-6F /* kg, as the solver sees it */
#define HEAVIEST 1e9F
#define MOST_HALVINGS 40.0F

/* Where ODE writes the force that it found for one contact point. */
typedef struct Gauge {
    dJointFeedback feedback;
    ContactPoint *contact;
    float scale; /* It undoes the halving of the first body's mass. */
} Gauge;

struct Solver {
    dWorldID world, small_world;
    dBodyID seats[SEAT_COUNT]; /* the small world's bodies */
    dJointGroupID contact_joints;
    dContact contact; /* It is filled in anew for each joint. */
    Random random;
    Islands islands;
    ARRAY(dBodyID) stand_ins; /* for each awake body, while it is being solved */
    ARRAY(dBodyID) spares;    /* the main world's bodies */
    Bodies entered;
    ARRAY(ContactManifold *) jointed_manifolds;
    ARRAY(Gauge) gauges; /* of the islands that are entered; it must not grow meanwhile */
};

static dWorldID create_world(void) {
    dWorldID world = dWorldCreate();
    dWorldSetCFM(world, 1e-14);
    dWorldSetERP(world, 0.4);
    return world;
}

/* Without gyroscopic forces a body keeps its spin and its energy exactly, but does not precess. */
static dBodyID create_body(dWorldID world) {
    dBodyID body = dBodyCreate(world);
    dBodySetGyroscopicMode(body, 0);
    return body;
}

/* Out of memory, ODE would crash or skip the step without a word. This ends the program with a message. */
static void *allocate(size_t size) {
    return memory_resize(NULL, size, 1);
}

Solver *solver_create(uint64_t seed) {
    dSetAllocHandler(allocate);
    dInitODE2(0);
    dAllocateODEDataForThread((unsigned)dAllocateFlagBasicData);
    Solver *solver = NEW(Solver);
    solver->world = create_world();
    solver->small_world = create_world();
    solver->contact_joints = dJointGroupCreate(0);
    solver->contact.surface.mode = dContactApprox1_1 | dContactApprox1_2 | dContactMu2 | dContactFDir1 |
                                   dContactMotionN | dContactMotion1 | dContactMotion2;
    solver->random.state = seed;
    for (int i = 0; i < SEAT_COUNT; i++) {
        solver->seats[i] = create_body(solver->small_world);
        if (i > 0)
            dJointAttach(dJointCreateNull(solver->small_world, NULL), solver->seats[i - 1], solver->seats[i]);
    }
    return solver;
}

void solver_destroy(Solver *solver) {
    dJointGroupDestroy(solver->contact_joints);
    dWorldDestroy(solver->small_world);
    dWorldDestroy(solver->world);
    dCloseODE();
    dSetAllocHandler(NULL); /* ODE may stay loaded when this module goes */
    islands_free(&solver->islands);
    ARRAY_FREE(solver->stand_ins);
    ARRAY_FREE(solver->spares);
    ARRAY_FREE(solver->entered);
    ARRAY_FREE(solver->jointed_manifolds);
    ARRAY_FREE(solver->gauges);
    free(solver);
}

static void set_mass(dBodyID stand_in, const Body *body, int halvings) {
    dReal kilograms = (dReal)clampf(body->mass, LIGHTEST, HEAVIEST) / (dReal)(UINT64_C(1) << halvings);
    const Axes *inertia = &body->inertia;
    dMass mass;
    dMassSetParameters(&mass, kilograms, 0, 0, 0, kilograms * inertia->x.x, kilograms * inertia->y.y,
                       kilograms * inertia->z.z, kilograms * inertia->x.y, kilograms * inertia->x.z,
                       kilograms * inertia->y.z);
    dBodySetMass(stand_in, &mass);
}

static void set_pose(dBodyID stand_in, const Body *body) {
    Quat rotation = body->rotation;
    dBodySetPosition(stand_in, body->position.x, body->position.y, body->position.z);
    dBodySetQuaternion(stand_in, (dQuaternion){rotation.w, rotation.x, rotation.y, rotation.z});
}

static void to_ode(dReal *out, Vec3 v) {
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

static Vec3 from_ode(const dReal *v) {
    return v3((float)v[0], (float)v[1], (float)v[2]);
}

/* ODE's friction is a box, not a cone. With one side of the box along the slip it is right in every
 * direction. What ODE does not move, it sees as the world, with its velocity in the joint's motion terms. */
static dJointID add_contact_joint(Solver *solver, dWorldID world, const ContactManifold *manifold,
                                  const ContactPoint *contact) {
    dContact *joint = &solver->contact;
    bool both_move = body_is_active(manifold->b);
    /* ODE takes it on trust that fdir1 is across the normal, and rounding can leave a slip along it. */
    Vec3 slip = v3_reject(contact->slip, contact->normal);
    Vec3 along = v3_length_squared(slip) > 1e-6F ? v3_unit(slip) : v3_perpendicular(contact->normal);
    Vec3 ground = both_move ? v3(0, 0, 0) : body_velocity_at(manifold->b, contact->point);
    joint->surface.mu = contact->friction;
    joint->surface.mu2 = contact->slides_on && !both_move ? 0 : contact->friction;
    joint->surface.motionN = contact->least_speed + v3_dot(ground, contact->normal);
    joint->surface.motion1 = v3_dot(ground, along);
    joint->surface.motion2 = v3_dot(ground, v3_cross(contact->normal, along));
    to_ode(joint->geom.pos, contact->point);
    to_ode(joint->geom.normal, contact->normal);
    to_ode(joint->fdir1, along);
    dJointID created = dJointCreateContact(world, solver->contact_joints, joint);
    dJointAttach(created, solver->stand_ins.items[manifold->a_index],
                 both_move ? solver->stand_ins.items[manifold->b->awake_index] : NULL);
    return created;
}

static void add_gauge(Solver *solver, dJointID joint, ContactPoint *contact, float scale) {
    Gauge *gauge = &solver->gauges.items[solver->gauges.count++];
    gauge->contact = contact;
    gauge->scale = scale;
    dJointSetFeedback(joint, &gauge->feedback);
}

static void read_gauges(Solver *solver) {
    for (const Gauge *gauge = solver->gauges.items; gauge < solver->gauges.items + solver->gauges.count;
         gauge++)
        gauge->contact->load =
            maxf(v3_dot(from_ode(gauge->feedback.f1), gauge->contact->normal), 0) * gauge->scale;
    solver->gauges.count = 0;
}

static dBodyID take_seat(const Solver *solver, const Body *body) {
    dBodyID seat = solver->seats[solver->entered.count];
    set_mass(seat, body, 0);
    set_pose(seat, body);
    return seat;
}

static dBodyID enable_spare(Solver *solver, const Island *island, Body *body) {
    if (solver->spares.count == solver->entered.count)
        ARRAY_PUSH(solver->spares, create_body(solver->world));
    dBodyID spare = solver->spares.items[solver->entered.count];
    float halvings =
        clampf((body->position.z - island->lowest) * island->halvings_per_unit, 0, MOST_HALVINGS);
    if (fabsf(halvings - (float)body->lightening) > 0.75F)
        body->lightening = (int)lroundf(halvings);
    set_mass(spare, body, body->lightening);
    set_pose(spare, body);
    dBodyEnable(spare);
    return spare;
}

static void enter_island(Physics *physics, dWorldID world, const Island *island) {
    Solver *solver = physics->solver;
    for (uint32_t i = island->first_body; i != END_OF_ISLAND; i = solver->islands.next_body.items[i]) {
        Body *body = physics->awake.items[i];
        dBodyID stand_in =
            world == solver->world ? enable_spare(solver, island, body) : take_seat(solver, body);
        const Motion *motion = &body->motion;
        dBodySetLinearVel(stand_in, motion->linear.x, motion->linear.y, motion->linear.z);
        dBodySetAngularVel(stand_in, motion->angular.x, motion->angular.y, motion->angular.z);
        solver->stand_ins.items[i] = stand_in;
        ARRAY_PUSH(solver->entered, body);
    }
    for (uint32_t i = island->first_manifold; i != END_OF_ISLAND;
         i = solver->islands.next_manifold.items[i]) {
        const ContactManifold *manifold = &physics->manifolds.items[i];
        ContactPoint *first = physics->contacts.items + manifold->first;
        float scale = world == solver->world ? (float)(UINT64_C(1) << manifold->a->lightening) : 1;
        for (ContactPoint *contact = first; contact < first + manifold->count; contact++) {
            dJointID joint = add_contact_joint(solver, world, manifold, contact);
            if (physics->settings.measures_loads)
                add_gauge(solver, joint, contact, scale);
        }
    }
}

static void solve_entered(Solver *solver, dWorldID world, int iterations) {
    if (!solver->entered.count)
        return;
    dWorldSetQuickStepNumIterations(world, iterations);
    /* Over-relaxing speeds up long runs, but a short one would end on an overshoot. */
    dWorldSetQuickStepW(world, iterations > 16 ? 1.3 : 1);
    dRandSetSeed((unsigned long)(random_next(&solver->random) >> 32));
    dWorldQuickStep(world, TICK_SECONDS);
    read_gauges(solver);
    dJointGroupEmpty(solver->contact_joints);
    for (size_t i = 0; i < solver->entered.count; i++) {
        Body *body = solver->entered.items[i];
        dBodyID stand_in = solver->stand_ins.items[body->awake_index];
        Motion solved = {from_ode(dBodyGetLinearVel(stand_in)), from_ode(dBodyGetAngularVel(stand_in))};
        body->was_solved = v3_length_squared(v3_sub(solved.linear, body->motion.linear)) > 1e-6F;
        body->motion = solved;
        if (world == solver->world) {
            dBodyDisable(stand_in);
        } else { /* A seat that stays empty is still stepped, so it must not keep a wild velocity. */
            dBodySetLinearVel(stand_in, 0, 0, 0);
            dBodySetAngularVel(stand_in, 0, 0, 0);
        }
    }
    solver->entered.count = 0;
}

static void solve_tier(Physics *physics, int tier, bool small_ones) {
    Solver *solver = physics->solver;
    dWorldID world = small_ones ? solver->small_world : solver->world;
    for (size_t i = 0; i < solver->islands.by_tier[tier].count; i++) {
        const Island *island = solver->islands.by_tier[tier].items[i];
        if (island->has_joints || small_ones != (island->bodies <= FEW_BODIES))
            continue;
        if (small_ones && (int)solver->entered.count + island->bodies > SEAT_COUNT)
            solve_entered(solver, world, tier_iterations[tier]);
        enter_island(physics, world, island);
    }
    solve_entered(solver, world, tier_iterations[tier]);
}

static void solve_jointed(Physics *physics, const Island *island) {
    Solver *solver = physics->solver;
    for (uint32_t i = island->first_body; i != END_OF_ISLAND; i = solver->islands.next_body.items[i])
        ARRAY_PUSH(solver->entered, physics->awake.items[i]);
    for (uint32_t i = island->first_manifold; i != END_OF_ISLAND; i = solver->islands.next_manifold.items[i])
        ARRAY_PUSH(solver->jointed_manifolds, &physics->manifolds.items[i]);
    jointed_solve(physics, solver->entered.items, solver->entered.count, solver->jointed_manifolds.items,
                  solver->jointed_manifolds.count);
    solver->entered.count = solver->jointed_manifolds.count = 0;
}

void solver_run(Physics *physics) {
    islands_find(&physics->solver->islands, physics);
    ARRAY_RESERVE(physics->solver->stand_ins, physics->awake.count);
    ARRAY_RESERVE(physics->solver->gauges, physics->settings.measures_loads ? physics->contacts.count : 0);
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        solve_tier(physics, tier, true);
        solve_tier(physics, tier, false);
        for (size_t i = 0; i < physics->solver->islands.by_tier[tier].count; i++)
            if (physics->solver->islands.by_tier[tier].items[i]->has_joints)
                solve_jointed(physics, physics->solver->islands.by_tier[tier].items[i]);
    }
}
