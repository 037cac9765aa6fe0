#include "lib/physics/joints/stepper.h"

#include "lib/core/random.h"
#include "lib/physics/joints/contact_joints.h"
#include "lib/physics/joints/flex.h"
#include "lib/physics/joints/strands.h"

enum {
    LEAST_SUBSTEPS = 2,
    LEAST_ITERATED_SUBSTEPS = 4,
    MOST_SUBSTEPS = 64,
    SINGLE_BREAKS = 4, /* in one island and tick; after these, all that are overloaded go at once */
    MOST_ATTEMPTS = 8, /* The tick is not done again more often than this for them. */
    ITERATIONS = 20,
    MOST_EXACT_ROWS = 256, /* The exact stepper's cost is cubic. A contact's rows count double. */
    ROW_BUDGET = 24000     /* rows times sub-steps, in one island and tick */
};
/* Radians of the fastest quiver in one sub-step: what is aimed at, and what has the tick done again. From 2
 * it would grow without end. */
#define AIMED_PHASE 1.0F
#define WORST_PHASE 1.6F
#define AIMED_TURN 0.2F     /* radians that a jointed body turns in one sub-step */
#define SUBSTEPS_KEPT 0.97F /* share, each tick: a swing's tension comes back */
#define SAME_STRAIN 0.99F   /* share: joints that are loaded alike go together */
#define EXACT_ERROR_SHARE 0.5F
#define ITERATED_ERROR_SHARE 0.2F /* With more, what the iterations leave undone keeps a bridge heaving. */
#define PULLED_APART 2.0F /* units: a wider gap comes of a body being put somewhere, and not of its load */
/* Units that a joint gives under its island's weight. Without that, a taut bridge's tension and the forces in
 * joints that repeat each other would have no bound. */
#define JOINT_GIVE 0.002
#define STANDARD_GRAVITY 800.0 /* units/s^2 */
#define LEAST_BORNE_MASS 20.0  /* kg: a light island may be leant on */
#define CONTACT_SOFTNESS_SHARE 1e-3
/* Of the largest term in ODE's matrix. With less softness, factoring it could divide by 0. */
#define LEAST_PIVOT_SHARE 1e-11
/* 1/kg. The exact stepper drops a row by turning its term into 1, which costs twice the term's digits. With
 * none left, ODE ends the program. */
#define MOST_EXACT_MOBILITY 1e7

struct Stepper {
    dWorldID world;
    dJointGroupID tick_joints, substep_joints;
    Bodies run;
    /* The rest is of the island in hand. */
    Body *const *bodies;
    size_t body_count;
    ARRAY(Joint *) joints;
    ARRAY(Rig) rigs;
    ARRAY(ContactJoint) contact_joints;
    Strands strands;
    int joint_rows, contact_rows;
    double mass;     /* kg */
    double mobility; /* 1/kg: a bound on the terms of ODE's matrix */
    float widest_gap;
};

/* What came of one try at a tick. */
typedef struct Outcome {
    bool is_unsolved; /* The exact stepper gave up on a contact. */
    bool is_too_coarse;
    float substeps; /* that it should have had */
} Outcome;

/* ODE prints when the exact stepper gives up. That is found from its result instead, and mended. */
static void ignore_message(int number, const char *format, va_list arguments) {
    (void)number, (void)format, (void)arguments;
}

Stepper *stepper_create(void) {
    dSetMessageHandler(ignore_message);
    Stepper *stepper = NEW(Stepper);
    stepper->world = dWorldCreate();
    dWorldSetQuickStepNumIterations(stepper->world, ITERATIONS);
    dWorldSetQuickStepW(stepper->world, 1); /* Over-relaxed, a heap jitters. */
    stepper->tick_joints = dJointGroupCreate(0);
    stepper->substep_joints = dJointGroupCreate(0);
    return stepper;
}

void stepper_destroy(Stepper *stepper) {
    dJointGroupDestroy(stepper->tick_joints);
    dJointGroupDestroy(stepper->substep_joints);
    dWorldDestroy(stepper->world);
    dSetMessageHandler(NULL); /* ODE may stay loaded when this module goes. */
    ARRAY_FREE(stepper->run);
    ARRAY_FREE(stepper->joints);
    ARRAY_FREE(stepper->rigs);
    ARRAY_FREE(stepper->contact_joints);
    ARRAY_FREE(stepper->strands);
    free(stepper);
}

static void list_joint(Stepper *stepper, Joint *joint) {
    ARRAY_PUSH(stepper->joints, joint);
    stepper->joint_rows += rig_rows(joint);
    Vec3 gap = v3_sub(joint_end(joint, 0), joint_end(joint, 1));
    if (joint->def.kind == JOINT_SLIDER)
        gap = v3_reject(gap, joint->bodies[0] ? quat_rotate(joint->bodies[0]->rotation, joint->axis)
                                              : joint->axis);
    if (joint_holds_in_place(joint))
        stepper->widest_gap = maxf(stepper->widest_gap, v3_length(gap));
}

static void list_body(Stepper *stepper, const Body *body) {
    float reach = maxf(body->outer_radius, (float)ODE_LENGTH);
    for (Joint *joint = body->joints; joint; joint = joint_next(joint, body)) {
        if (!joint->is_on)
            continue;
        stepper->mobility =
            fmax(stepper->mobility, ropes_carriage_lightness(joint) / solver_mass(body->mass));
        reach = maxf(reach, v3_length(joint_arm(joint, joint->bodies[0] != body)));
        if (joint_is_listed_by(joint, body))
            list_joint(stepper, joint);
    }
    const Axes *ease = &body->inverse_inertia;
    stepper->mass += solver_mass(body->mass);
    stepper->mobility =
        fmax(stepper->mobility,
             (1 + (double)reach * reach * (ease->x.x + ease->y.y + ease->z.z)) / solver_mass(body->mass));
}

static void list_island(const Physics *physics, const Island *island) {
    Stepper *stepper = physics->stepper;
    ContactManifold *const *manifolds = island->manifolds;
    stepper->bodies = island->bodies;
    stepper->body_count = island->body_count;
    stepper->joints.count = stepper->contact_joints.count = 0;
    stepper->joint_rows = stepper->contact_rows = 0;
    stepper->mass = stepper->mobility = stepper->widest_gap = 0;
    for (size_t i = 0; i < stepper->body_count; i++)
        list_body(stepper, stepper->bodies[i]);
    for (size_t i = 0; i < island->manifold_count; i++) {
        ContactPoint *first = physics->contacts.items + manifolds[i]->first;
        for (ContactPoint *contact = first; contact < first + manifolds[i]->count; contact++) {
            ARRAY_PUSH(
                stepper->contact_joints,
                (ContactJoint){.manifold = manifolds[i], .contact = contact, .swept_load = contact->load});
            stepper->contact_rows += 1 + 2 * (contact->friction > 0) + 3 * contact_resists_rolling(contact);
        }
    }
    ARRAY_RESERVE(stepper->rigs, stepper->joints.count);
}

static Substep plan_substep(const Stepper *stepper, int count, bool is_exact) {
    float seconds = TICK_SECONDS / (float)count;
    float error_share = is_exact ? EXACT_ERROR_SHARE : ITERATED_ERROR_SHARE;
    double give = JOINT_GIVE / (fmax(stepper->mass, LEAST_BORNE_MASS) * STANDARD_GRAVITY);
    double softness = give * error_share / seconds, least = LEAST_PIVOT_SHARE * stepper->mobility * seconds;
    bool is_apart = stepper->widest_gap > PULLED_APART;
    return (Substep){.world = stepper->world,
                     .joints = stepper->substep_joints,
                     .seconds = seconds,
                     .error_share = is_apart
                                        ? minf(FASTEST_MENDING * seconds / stepper->widest_gap, error_share)
                                        : error_share,
                     .joint_softness = fmax(softness, least),
                     .contact_softness = fmax(softness * CONTACT_SOFTNESS_SHARE, least),
                     .is_exact = is_exact};
}

static void open_island(Stepper *stepper, const Substep *step) {
    dWorldSetERP(stepper->world, step->error_share);
    dWorldSetCFM(stepper->world, step->joint_softness);
    for (size_t i = 0; i < stepper->body_count; i++)
        stepper->bodies[i]->jointed.stand_in = stand_in_dynamic(stepper->world, stepper->bodies[i]);
    for (size_t i = 0; i < stepper->joints.count; i++)
        rig_open(&stepper->rigs.items[i], stepper->joints.items[i], step, stepper->tick_joints);
    if (!step->is_exact)
        strands_find(&stepper->strands, stepper->rigs.items, stepper->joints.count);
    for (size_t i = 0; i < stepper->contact_joints.count; i++)
        stepper->contact_joints.items[i].contact->load = stepper->contact_joints.items[i].swept_load;
}

static void close_island(Stepper *stepper) {
    dJointGroupEmpty(stepper->tick_joints);
    for (size_t i = 0; i < stepper->joints.count; i++)
        rig_close(&stepper->rigs.items[i]);
    for (size_t i = 0; i < stepper->body_count; i++) {
        dBodyDestroy(stepper->bodies[i]->jointed.stand_in);
        stepper->bodies[i]->jointed.stand_in = NULL;
    }
}

/* Gives a body one sub-step's share of the tick's gravity, buoyancy and drag. */
static void accelerate(Body *body, float share) {
    Motion motion = stand_in_motion(body->jointed.stand_in);
    motion.linear = v3_along(motion.linear, body->jointed.gain.linear, share);
    motion.angular = v3_along(motion.angular, body->jointed.gain.angular, share);
    stand_in_set_motion(body->jointed.stand_in, motion);
    body->jointed.stiffness = 0;
}

/* Returns the radians/s that the sub-steps must keep up with. No speed is left to grow until it overflows. */
static float check_body(const Physics *physics, const Body *body) {
    Motion motion = stand_in_motion(body->jointed.stand_in);
    if (!motion_is_sane(&motion))
        motion = (Motion){0};
    motion = (Motion){v3_limit(motion.linear, physics->settings.max_speed),
                      v3_limit(motion.angular, FASTEST_JOINTED_SPIN)};
    stand_in_set_motion(body->jointed.stand_in, motion);
    return body->joints
               ? maxf(sqrtf(body->jointed.stiffness), v3_length(motion.angular) * (AIMED_PHASE / AIMED_TURN))
               : 0;
}

static void take_substep(const Physics *physics, const Substep *step, Outcome *outcome) {
    Stepper *stepper = physics->stepper;
    for (size_t i = 0; i < stepper->body_count; i++)
        accelerate(stepper->bodies[i], step->seconds * TICKS_PER_SECOND);
    if (!step->is_exact)
        strands_pull(&stepper->strands, step);
    for (size_t i = 0; i < stepper->joints.count; i++)
        rig_begin_substep(&stepper->rigs.items[i], step);
    for (size_t i = 0; i < stepper->contact_joints.count; i++)
        contact_joint_begin_substep(&stepper->contact_joints.items[i], step);
    if (step->is_exact)
        dWorldStep(stepper->world, step->seconds);
    else
        dWorldQuickStep(stepper->world, step->seconds);
    dJointGroupEmpty(stepper->substep_joints);
    for (size_t i = 0; i < stepper->contact_joints.count; i++)
        outcome->is_unsolved |=
            !contact_joint_end_substep(&stepper->contact_joints.items[i], step) && step->is_exact;
    for (size_t i = 0; i < stepper->joints.count; i++)
        rig_end_substep(&stepper->rigs.items[i], step);
    float fastest = 0;
    for (size_t i = 0; i < stepper->body_count; i++)
        fastest = maxf(fastest, check_body(physics, stepper->bodies[i]));
    outcome->substeps = maxf(outcome->substeps, minf(fastest * TICK_SECONDS / AIMED_PHASE, MOST_SUBSTEPS));
    outcome->is_too_coarse |= fastest * step->seconds > WORST_PHASE;
}

static void commit(const Physics *physics, float substeps) {
    const Stepper *stepper = physics->stepper;
    for (size_t i = 0; i < stepper->joints.count; i++)
        rig_commit(&stepper->rigs.items[i]);
    for (size_t i = 0; i < stepper->body_count; i++) {
        Body *body = stepper->bodies[i];
        JointedBody *jointed = &body->jointed;
        Motion solved = stand_in_motion(jointed->stand_in);
        body->was_solved |= v3_length_squared(v3_sub(solved.linear, body->motion.linear)) > 1e-6F;
        body->motion = solved;
        jointed->travel = v3_limit(v3_sub(stand_in_position(jointed->stand_in), body->position),
                                   physics->settings.max_speed * TICK_SECONDS);
        jointed->rotation = stand_in_rotation(jointed->stand_in);
        jointed->substeps = substeps;
        /* A loose body among swept ones moves as they do. */
        if (v3_is_finite(jointed->travel) && (!jointed->is_swept || joints_are_on(body)))
            jointed->stepped_tick = physics->tick;
    }
}

/* Takes off the joint that is most overloaded, or all that are. False if none is. */
static bool give_way(const Stepper *stepper, bool only_worst) {
    const Rig *rigs = stepper->rigs.items;
    float worst = 1;
    for (size_t i = 0; i < stepper->joints.count; i++)
        worst = maxf(worst, rig_strain(&rigs[i]));
    if (worst == 1)
        return false;
    for (size_t i = 0; i < stepper->joints.count; i++) {
        float strain = rig_strain(&rigs[i]);
        if (!(strain > 1) || (only_worst && strain < SAME_STRAIN * worst))
            continue;
        rigs[i].joint->is_on = false;
        rigs[i].joint->has_given = true;
    }
    return true;
}

static int substeps_for(const Stepper *stepper, float wanted, bool is_exact) {
    int affordable = ROW_BUDGET / (stepper->joint_rows + stepper->contact_rows + 1);
    float count = minf(ceilf(wanted), minf((float)affordable, MOST_SUBSTEPS));
    return (int)maxf(count, is_exact ? LEAST_SUBSTEPS : LEAST_ITERATED_SUBSTEPS);
}

void stepper_damp(Stepper *stepper, const Island *island) {
    flex_damp(island->bodies, island->body_count, &stepper->run);
}

bool stepper_can_be_exact(Physics *physics, const Island *island) {
    list_island(physics, island);
    const Stepper *stepper = physics->stepper;
    return stepper->joint_rows + 2 * stepper->contact_rows <= MOST_EXACT_ROWS &&
           stepper->mobility <= MOST_EXACT_MOBILITY;
}

bool stepper_run(Physics *physics, const Island *island, int attempt) {
    Stepper *stepper = physics->stepper;
    bool is_exact = stepper_can_be_exact(physics, island);
    float wanted = 0;
    for (size_t i = 0; i < island->body_count; i++)
        wanted = maxf(wanted, island->bodies[i]->jointed.substeps * SUBSTEPS_KEPT);
    dRandSetSeed((unsigned long)(random_next(&(Random){physics->tick}) >> 32));
    for (;;) {
        int count = substeps_for(stepper, wanted, is_exact);
        bool can_refine = count < substeps_for(stepper, MOST_SUBSTEPS, is_exact), is_done = true;
        Substep step = plan_substep(stepper, count, is_exact);
        Outcome outcome = {0};
        open_island(stepper, &step);
        for (int i = 0; i < count && is_done; i++) {
            take_substep(physics, &step, &outcome);
            is_done = !outcome.is_unsolved && !(outcome.is_too_coarse && can_refine);
        }
        wanted = maxf(wanted, outcome.substeps);
        is_exact &= !outcome.is_unsolved;
        bool is_redone = is_done && give_way(stepper, attempt < SINGLE_BREAKS) && attempt + 1 < MOST_ATTEMPTS;
        if (is_done && !is_redone)
            commit(physics, wanted);
        close_island(stepper);
        if (is_done)
            return !is_redone;
    }
}
