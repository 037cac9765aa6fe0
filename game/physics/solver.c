/* Hands the contacts to ODE, one contact joint each, and takes the new velocities back.
 *
 * Bodies that touch form islands. QuickStep has no warm start, so an island needs more iterations the taller
 * it stands and the more its masses differ. Islands are sorted into a few tiers, each solved by one
 * QuickStep. */
#include "engine/base/random.h"
#include "game/physics/internal.h"

#include <ode/ode.h>

static const int tier_iterations[] = {4, 8, 16, 40, 120, 400};
enum {
    TIER_COUNT = COUNT_OF(tier_iterations),
    NO_TIER = -1,
    FEW_BODIES = 8,
    CREEPING_MOVES = 3,
    LONERS_IN_A_BATCH = 16
};
#define ISLAND_BUDGET 30000.0F /* contacts times iterations */
#define AGITATED_SPEED 150.0F  /* units/s: in an island that is flying apart, nobody sees a small error */
#define LIGHTEST 1e-6F         /* kg, as the solver sees it */
#define HEAVIEST 1e9F
#define MOST_HALVINGS 40.0F

typedef struct Island {
    uint32_t parent;
    int bodies, contacts, tier;
    bool is_urgent, has_joints, creeps;
    float lightest, heaviest, lowest, highest, thickness, fastest_squared;
    float restitution;       /* summed over the contacts */
    float halvings_per_unit; /* of mass, with height */
} Island;

typedef struct Tier {
    Bodies bodies;
    ARRAY(const Touch *) touches;
} Tier;

struct Solver {
    Tier tiers[TIER_COUNT];
    dWorldID world;
    dJointGroupID contact_joints;
    Random random;
    ARRAY(Island) islands; /* one for each awake body; those that are their own parent are real */
};

Solver *solver_create(uint64_t seed) {
    dInitODE2(0);
    dAllocateODEDataForThread((unsigned)dAllocateFlagBasicData);
    Solver *solver = NEW(Solver);
    solver->world = dWorldCreate();
    solver->contact_joints = dJointGroupCreate(0);
    solver->random.state = seed;
    dWorldSetCFM(solver->world, 1e-14);
    dWorldSetERP(solver->world, 0.4);
    return solver;
}

void solver_destroy(Solver *solver) {
    dJointGroupDestroy(solver->contact_joints);
    dWorldDestroy(solver->world);
    dCloseODE();
    ARRAY_FREE(solver->islands);
    for (Tier *tier = solver->tiers; tier < solver->tiers + TIER_COUNT; tier++) {
        ARRAY_FREE(tier->bodies);
        ARRAY_FREE(tier->touches);
    }
    free(solver);
}

struct dxWorld *solver_world(const Solver *solver) {
    return solver->world;
}

static void set_proxy_mass(Body *body, int lightening) {
    body->lightening = lightening;
    dReal kilograms = ldexp(clampf(body->mass, LIGHTEST, HEAVIEST), -lightening);
    const Axes *inertia = &body->inertia;
    dMass mass;
    dMassSetParameters(&mass, kilograms, 0, 0, 0, kilograms * inertia->x.x, kilograms * inertia->y.y,
                       kilograms * inertia->z.z, kilograms * inertia->x.y, kilograms * inertia->x.z,
                       kilograms * inertia->y.z);
    dBodySetMass(body->proxy, &mass);
}

struct dxBody *solver_proxy(Solver *solver, Body *body) {
    if (!body->proxy) {
        body->proxy = dBodyCreate(solver->world);
        set_proxy_mass(body, 0);
        dBodySetGyroscopicMode(body->proxy, 0);
        dBodyDisable(body->proxy);
    }
    Quat rotation = body->rotation;
    dBodySetPosition(body->proxy, body->position.x, body->position.y, body->position.z);
    dBodySetQuaternion(body->proxy, (dQuaternion){rotation.w, rotation.x, rotation.y, rotation.z});
    return body->proxy;
}

void solver_drop_proxy(Body *body) {
    if (body->proxy)
        dBodyDestroy(body->proxy);
    body->proxy = NULL;
}

static Island *island_at(Solver *solver, uint32_t at) {
    Island *islands = solver->islands.items;
    while (islands[at].parent != at)
        at = islands[at].parent = islands[islands[at].parent].parent;
    return &islands[at];
}

static Island *island_of(Solver *solver, const Body *body) {
    return island_at(solver, body->awake_index);
}

static void join(Solver *solver, const Body *a, const Body *b) {
    if (b && body_is_active(b))
        island_of(solver, b)->parent = island_of(solver, a)->parent;
}

static void add_body(Island *island, const Body *body) {
    island->bodies++;
    island->has_joints |= body->joints != NULL;
    island->creeps |= body->slow_moves >= CREEPING_MOVES;
    island->lightest = minf(island->lightest, body->mass);
    island->heaviest = maxf(island->heaviest, body->mass);
    island->lowest = minf(island->lowest, body->bounds.min.z);
    island->highest = maxf(island->highest, body->bounds.max.z);
    island->thickness += body->bounds.max.z - body->bounds.min.z;
    island->fastest_squared = maxf(island->fastest_squared, v3_length_squared(body->at_start.linear));
}

/* A heap too big for its iterations would sink into itself. Shown to the solver as lighter the higher up they
 * are, its bodies are held up in a few passes. That would pump energy into a heap of bouncy things, though.
 */
static float halvings_per_layer(const Island *island) {
    float restitution = island->restitution / (float)(island->contacts + 1);
    return 2 * clampf((0.7F - restitution) / 0.4F, 0, 1);
}

static int choose_tier(Island *island) {
    if (!island->is_urgent && !island->has_joints)
        return NO_TIER;
    bool needs_care = island->creeps && island->bodies <= FEW_BODIES && island->contacts > 1;
    if (island->bodies == 1 && !island->has_joints && !needs_care)
        return island->contacts > 1;
    /* An error spreads through a stack as heat does, so the work goes with the square of its height. */
    float height = (island->highest - island->lowest) / island->thickness * (float)island->bodies;
    float wanted = 4 * height * height * maxf(island->heaviest / island->lightest / 2, 1);
    if (island->has_joints || needs_care)
        wanted = maxf(wanted, 40 * (float)island->bodies);
    else if (island->fastest_squared > AGITATED_SPEED * AGITATED_SPEED && island->bodies > FEW_BODIES)
        wanted = minf(wanted, 16);
    int tier = 1;
    while (tier + 1 < TIER_COUNT && (float)tier_iterations[tier] < wanted &&
           (float)tier_iterations[tier + 1] * (float)(island->contacts + island->bodies) <= ISLAND_BUDGET)
        tier++;
    if (height > 2 && (float)tier_iterations[tier] < 2 * height * height && !island->has_joints)
        island->halvings_per_unit = halvings_per_layer(island) * (float)island->bodies / island->thickness;
    return tier;
}

static void find_islands(Physics *physics) {
    Solver *solver = physics->solver;
    const Bodies *awake = &physics->awake;
    ARRAY_RESERVE(solver->islands, awake->count);
    for (uint32_t i = 0; i < awake->count; i++)
        solver->islands.items[i] =
            (Island){.parent = i, .lightest = INFINITY, .lowest = INFINITY, .highest = -INFINITY};
    for (size_t i = 0; i < physics->touches.count; i++)
        join(solver, physics->touches.items[i].a, physics->touches.items[i].b);
    for (size_t i = 0; i < awake->count; i++)
        for (const Joint *joint = awake->items[i]->joints; joint; joint = joint_next(joint, awake->items[i]))
            join(solver, awake->items[i], joint_other(joint, awake->items[i]));
    for (size_t i = 0; i < awake->count; i++)
        add_body(island_of(solver, awake->items[i]), awake->items[i]);
    for (size_t i = 0; i < physics->touches.count; i++) {
        const Touch *touch = &physics->touches.items[i];
        Island *island = island_at(solver, touch->a_index);
        island->contacts += (int)touch->count;
        island->restitution += touch->restitution * (float)touch->count;
        island->is_urgent |= touch->is_urgent;
    }
    for (uint32_t i = 0; i < awake->count; i++)
        if (solver->islands.items[i].parent == i)
            solver->islands.items[i].tier = choose_tier(&solver->islands.items[i]);
}

/* Lists each tier's bodies and touches, so that a tier's passes do not drag the others' through the cache. */
static void fill_tiers(Physics *physics) {
    Solver *solver = physics->solver;
    for (Tier *tier = solver->tiers; tier < solver->tiers + TIER_COUNT; tier++)
        tier->bodies.count = tier->touches.count = 0;
    for (uint32_t i = 0; i < physics->awake.count; i++) {
        int tier = island_at(solver, i)->tier;
        if (tier != NO_TIER)
            ARRAY_PUSH(solver->tiers[tier].bodies, physics->awake.items[i]);
    }
    for (size_t i = 0; i < physics->touches.count; i++) {
        int tier = island_at(solver, physics->touches.items[i].a_index)->tier;
        if (tier != NO_TIER)
            ARRAY_PUSH(solver->tiers[tier].touches, &physics->touches.items[i]);
    }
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
 * direction. Whatever ODE does not move, it sees as the world, with its velocity in the joint's motion terms.
 */
static void add_contact_joint(Solver *solver, const Touch *touch, const Contact *contact, dContact *joint) {
    bool both_move = body_is_active(touch->b);
    Vec3 along =
        v3_length_squared(contact->slip) > 1e-6F ? v3_unit(contact->slip) : v3_perpendicular(contact->normal);
    Vec3 ground = both_move ? v3(0, 0, 0) : body_velocity_at(touch->b, contact->point);
    joint->surface.mu = contact->friction;
    joint->surface.mu2 = contact->slides_on && !both_move ? 0 : contact->friction;
    joint->surface.motionN = contact->least_speed + v3_dot(ground, contact->normal);
    joint->surface.motion1 = v3_dot(ground, along);
    joint->surface.motion2 = v3_dot(ground, v3_cross(contact->normal, along));
    to_ode(joint->geom.pos, contact->point);
    to_ode(joint->geom.normal, contact->normal);
    to_ode(joint->fdir1, along);
    dJointAttach(dJointCreateContact(solver->world, solver->contact_joints, joint), touch->a->proxy,
                 both_move ? touch->b->proxy : NULL);
}

static void enter(Solver *solver, Body *body) {
    dBodyID proxy = solver_proxy(solver, body);
    const Island *island = island_of(solver, body);
    float lightening = minf((body->position.z - island->lowest) * island->halvings_per_unit, MOST_HALVINGS);
    if (fabsf(lightening - (float)body->lightening) > 0.75F)
        set_proxy_mass(body, (int)(lightening + 0.5F));
    const Motion *motion = &body->motion;
    dBodySetLinearVel(proxy, motion->linear.x, motion->linear.y, motion->linear.z);
    dBodySetAngularVel(proxy, motion->angular.x, motion->angular.y, motion->angular.z);
    dBodyEnable(proxy);
}

/* ODE spends more on starting an island than on a lone body's few rows, so null joints tie those in batches.
 */
static void enter_all(Solver *solver, const Bodies *bodies) {
    dBodyID last_loner = NULL;
    for (size_t i = 0, loners = 0; i < bodies->count; i++) {
        Body *body = bodies->items[i];
        enter(solver, body);
        if (island_of(solver, body)->bodies > 1)
            continue;
        if (loners++ % LONERS_IN_A_BATCH)
            dJointAttach(dJointCreateNull(solver->world, solver->contact_joints), last_loner, body->proxy);
        last_loner = body->proxy;
    }
}

static void leave(Body *body) {
    Motion solved = {from_ode(dBodyGetLinearVel(body->proxy)), from_ode(dBodyGetAngularVel(body->proxy))};
    body->was_solved = v3_length_squared(v3_sub(solved.linear, body->motion.linear)) > 1e-6F;
    body->motion = solved;
    dBodyDisable(body->proxy);
    if (body->joints)
        joints_measure(body);
}

static void solve_tier(Physics *physics, int tier) {
    Solver *solver = physics->solver;
    const Bodies *bodies = &solver->tiers[tier].bodies;
    enter_all(solver, bodies);
    dContact joint = {.surface.mode = dContactApprox1_1 | dContactApprox1_2 | dContactMu2 | dContactFDir1 |
                                      dContactMotionN | dContactMotion1 | dContactMotion2};
    for (size_t i = 0; i < solver->tiers[tier].touches.count; i++) {
        const Touch *touch = solver->tiers[tier].touches.items[i];
        for (uint32_t point = 0; point < touch->count; point++)
            add_contact_joint(solver, touch, &physics->contacts.items[touch->first + point], &joint);
    }
    dWorldSetQuickStepNumIterations(solver->world, tier_iterations[tier]);
    /* Over-relaxing speeds up long runs, but a short one would end on an overshoot. */
    dWorldSetQuickStepW(solver->world, tier_iterations[tier] > 16 ? 1.3 : 1);
    dRandSetSeed((unsigned long)(random_next(&solver->random) >> 32));
    dWorldQuickStep(solver->world, TICK_SECONDS);
    dJointGroupEmpty(solver->contact_joints);
    for (size_t i = 0; i < bodies->count; i++)
        leave(bodies->items[i]);
}

void solver_run(Physics *physics) {
    find_islands(physics);
    fill_tiers(physics);
    for (int tier = 0; tier < TIER_COUNT; tier++)
        if (physics->solver->tiers[tier].bodies.count)
            solve_tier(physics, tier);
}
