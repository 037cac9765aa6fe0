/* What the files of this folder share. A step runs through them in this order: forces, pairs, contacts,
 * response, solver, response again, motion, sleep. */
#ifndef SCUFF_PHYSICS_INTERNAL_H
#define SCUFF_PHYSICS_INTERNAL_H

#include "game/physics/physics.h"

#define TOUCH_GAP 0.1F   /* units: nearer than this is touching */
#define BASE_SLACK 0.15F /* units that any body may stray */
#define CUBIC_METRES_PER_UNIT 1.6387064e-5F

/* Two bodies whose loose bounds overlap. It is in a list of each. */
struct Pair {
    Body *bodies[2];
    Pair *next[2], *previous[2];
    uint64_t visited_tick;
    PairMemory memory;
};

/* One point, which becomes one ODE contact joint. */
typedef struct Contact {
    Vec3 point;  /* on the first body */
    Vec3 normal; /* pushes the first body */
    float gap;
    const Collider *colliders[2]; /* the second is NULL for a map model */
    SurfaceId surfaces[2];
    float least_speed; /* units/s at which they must part; negative lets them close a gap */
    float friction, rolling_friction;
    float hit_speed; /* units/s, if they newly meet here */
    Vec3 slip;       /* before the solver */
    bool bounces;
    bool slides_on; /* too fast to stop in this tick, so friction needs only one direction */
} Contact;

/* The contacts between two bodies. The first is awake and dynamic. */
typedef struct Touch {
    Body *a, *b;
    PairMemory *memory;
    bool is_flipped; /* `a` is the second of its pair */
    bool is_urgent;  /* left alone, they would break some contact's least speed */
    uint32_t first, count;
    uint32_t a_index; /* in the list of awake bodies */
    float restitution;
} Touch;

typedef struct Solver Solver;

typedef struct ModelPieces {
    bool built;
    const Hull **hulls;
    size_t count;
    float area, volume;
} ModelPieces;

struct Physics {
    const Map *map;
    PhysicsSettings settings;
    uint64_t tick;
    Body world;
    Grid grid;
    Bodies awake, free_bodies;
    Bodies walls, liquids; /* BODY_MODEL and BODY_LIQUID */
    Bodies found;          /* by the last query */
    Pair *free_pairs;
    size_t pair_count, collider_count;
    ARRAY(Contact) contacts;
    ARRAY(Touch) touches;
    ARRAY(uint32_t) polygons; /* scratch */
    StepResults results;
    Solver *solver;
    ModelPieces *pieces; /* by model */
    const Hull *unit_box, *unit_prism;
    Arena arena;
};

static inline bool body_is_active(const Body *body) {
    return body->kind == BODY_DYNAMIC && body->awake;
}
static inline int pair_side(const Pair *pair, const Body *body) {
    return pair->bodies[1] == body;
}
static inline Pair *pair_next(const Pair *pair, const Body *body) {
    return pair->next[pair_side(pair, body)];
}
static inline Body *pair_other(const Pair *pair, const Body *body) {
    return pair->bodies[!pair_side(pair, body)];
}
static inline const Surface *physics_surface(const Physics *physics, SurfaceId id) {
    return surface_at(physics->settings.surfaces->table, id);
}

/* body.c: puts the colliders and bounds where the body now is. */
void body_update_shape(const Physics *physics, Body *body);
Vec3 body_spin_from(const Body *body, Vec3 moment_per_mass);

/* parts.c */
SurfaceId collider_surface(const Physics *physics, const Collider *collider, Vec3 outward);
SurfaceId model_surface(const Physics *physics, const Body *body, uint32_t texture);

/* pairs.c */
void pairs_refit(Physics *physics, Body *body, Vec3 lead);
void pairs_drop(Physics *physics, Body *body);

/* motion.c */
void motion_begin_tick(Physics *physics, Body *body);
void motion_advance(Physics *physics, Body *body);

/* liquid.c */
void liquid_make_unit_shapes(Physics *physics);
void liquid_apply(Physics *physics, Body *body);

/* contacts.c */
void contacts_find(Physics *physics);
/* Both add a Touch, if there is any contact. */
void contacts_with_world(Physics *physics, Body *body);
void contacts_of_pair(Physics *physics, Body *a, Pair *pair);

/* response.c */
void response_prepare(Physics *physics);
void response_conclude(Physics *physics);

/* sleep.c */
void sleep_add_awake(Physics *physics, Body *body);
void sleep_remove_awake(Physics *physics, Body *body);
void sleep_wake_neighbours(Physics *physics, const Body *body);
void sleep_wake_linked(Physics *physics, const Body *body);
void sleep_wake_if_disturbed(Physics *physics, const Touch *touch);
void sleep_settle(Physics *physics);

/* solver.c */
Solver *solver_create(uint64_t seed);
void solver_destroy(Solver *solver);
void solver_run(Physics *physics);
/* The body's stand-in in ODE, made if need be, and put where the body is. */
struct dxBody *solver_proxy(Solver *solver, Body *body);
struct dxWorld *solver_world(const Solver *solver);
void solver_drop_proxy(Body *body);

/* joint.c */
Joint *joint_next(const Joint *joint, const Body *body);
Body *joint_other(const Joint *joint, const Body *body); /* NULL for the world */
bool joints_link(const Body *a, const Body *b);
void joints_measure(Body *body);
/* Around a change of the body's mass or kind, which its ODE joints would not survive. */
void joints_release(Body *body);
void joints_restore(Physics *physics, Body *body);

#endif
