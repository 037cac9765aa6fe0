/* What the library's files share. A step runs through them in this order: motion (forces), pairs, contacts,
 * response, solver, contact results, motion (the move), sleep, reports. */
#ifndef SCUFF_PHYSICS_INTERNAL_H
#define SCUFF_PHYSICS_INTERNAL_H

#include "lib/mesh/weight.h"
#include "lib/physics/body.h"
#include "lib/physics/collision/mesh_shape.h"
#include "lib/physics/collision/sensors.h"
#include "lib/physics/handles.h"
#include "lib/physics/overlays.h"
#include "lib/physics/solver/islands.h"

#include <assert.h>

#define TOUCH_GAP 0.1F       /* units: nearer than this is touching */
#define LEAST_MARGIN 0.15F   /* units of speculative margin that every body has */
#define SAME_DIRECTION 0.95F /* cosine between normals that count as the same contact */
#define NOT_ACTIVE UINT32_MAX

/* One point of a manifold, which becomes one ODE contact joint. */
typedef struct ContactPoint {
    Vec3 point;  /* on the first body */
    Vec3 normal; /* It pushes the first body. */
    float gap;
    float load;                   /* kg units/s^2 along the normal */
    Vec3 traction;                /* kg units/s^2 of friction on the first body */
    Vec3 couple;                  /* kg units^2/s^2 of resistance to its rolling and spinning */
    const Collider *colliders[2]; /* The second is NULL for a map model. */
    SurfaceId surfaces[2];
    uint32_t texture;  /* of a map model's polygon */
    float least_speed; /* units/s at which they must part; a negative one lets them close a gap */
    float friction, rolling_friction;
    float roll_lever, spin_lever; /* units: times the rolling friction and the load, they limit the couple */
    float hit_speed;              /* units/s, if they newly meet here */
    Vec3 slip;                    /* before the solver */
    bool is_new;                  /* It was not there in the last tick. */
    bool bounces;
    bool can_roll[2];
} ContactPoint;

/* All the contact points between two bodies. The first body is awake and dynamic. */
struct ContactManifold {
    Body *a, *b;
    ContactCache *cache;
    bool is_flipped;           /* Its cache sees them the other way round. */
    bool is_urgent;            /* Left alone, they would break some point's least speed. */
    uint32_t first, count;     /* in Physics.contacts */
    uint32_t awake_indices[2]; /* The second is NOT_ACTIVE if that body is not awake and dynamic. */
    float restitution;
    bool bounces, met_last_tick; /* Some point bounces; and it was the last tick that closed their gap. */
};

/* Two bodies that are near enough to be looked at closely. */
typedef struct Candidate {
    Body *a, *b;
    Pair *pair;          /* NULL if the second is the world */
    ContactCache *cache; /* NULL if they had no manifold */
    uint32_t point_count;
    bool is_apart;  /* The sieve has shown that they will not touch. */
    bool is_steady; /* Its points were not found afresh. */
} Candidate;

/* One thread's share of the narrow phase. */
typedef struct NarrowPhase {
    const Physics *physics;
    ARRAY(ContactPoint) points;
    ARRAY(uint32_t) polygons; /* These are scratch space. */
    ARRAY(const SweptPiece *) pieces;
    ARRAY(SweptPiece) made_pieces;
} NarrowPhase;

/* The fastest point at which one body slides, or rolls, on one surface. */
typedef struct SlidingContact {
    ContactKind kind;
    SurfaceId other_surface;
    bool is_on_character;
    uint8_t side; /* of the manifold, which that body is */
    const ContactManifold *manifold;
    const ContactPoint *contact;
    float speed, load;
    uint32_t next; /* of the same body */
} SlidingContact;

typedef ARRAY(ContactReport) ReportArray;

typedef struct Reports {
    ReportArray impacts, splashes, sliding;
    ARRAY(SlidingContact) sliding_contacts; /* The first is not used. */
    Bodies sliding_bodies;
    ARRAY(OwnerId) lost;
    bool is_overloaded;
} Reports;

typedef struct Solver Solver;
typedef struct Stepper Stepper;

/* The convex pieces of a map model, which are made when a part first needs them. */
typedef struct ModelPieces {
    bool built;
    const Hull **hulls;
    size_t count;
    float area, volume;
    const Convex *volumes; /* of all its solids, once a sensor has needed them */
} ModelPieces;

struct Physics {
    PhysicsMap map;
    PhysicsSurfaces surfaces; /* Its arrays are in `surface_arena`. */
    PhysicsSettings settings;
    uint64_t tick;
    Body *world;
    HandleTable body_handles, joint_handles;
    Grid grid;
    Bodies awake, free_bodies;
    Bodies walls, liquids;   /* BODY_MODEL and BODY_LIQUID */
    Bodies found;            /* by the last query */
    ARRAY(BodyId) found_ids; /* by the last physics_bodies_in */
    ARRAY(ContactCache *) free_caches;
    uint32_t listings; /* of the awake bodies' pairs, so far */
    size_t pair_count, collider_count;
    ARRAY(ContactPoint) contacts;
    ARRAY(ContactManifold) manifolds;
    ARRAY(Candidate) candidates;
    NarrowPhase narrow[2]; /* for each half of a batch of candidates */
    Islands islands;
    Overlays overlays;
    Sensors sensors;
    size_t surrounded_count; /* of the bodies that have surroundings */
    ARRAY(BodyId) forced;    /* the bodies that have forces; one may be gone */
    ARRAY(MassShare) shares; /* from the last physics_part_shares */
    Reports reports;
    ReportArray blows; /* to characters, since the last step */
    Solver *solver;
    Stepper *stepper;
    ModelPieces *pieces; /* by model */
    MeshShapes mesh_shapes;
    const Hull *unit_box, *unit_prism;
    Arena arena, surface_arena;
};

/* The first address from there that begins a cache line. */
static inline void *on_cache_line(char *memory) {
    return memory + (-(uintptr_t)memory & (CACHE_LINE - 1));
}

static inline void *new_on_cache_line(Arena *arena, size_t size) {
    return on_cache_line(ARENA_NEW(arena, char, size + CACHE_LINE));
}

static inline Body *body_of(const Physics *physics, BodyId id) {
    Body *body = handles_find(&physics->body_handles, id.index, id.generation);
    assert(body && "the handle names no body");
    return body;
}
/* NULL is allowed. */
static inline uint32_t body_active_index(const Body *body) {
    return body && body_is_active(body) ? body->awake_index : NOT_ACTIVE;
}
/* NULL for NO_BODY. */
static inline Body *body_or_null(const Physics *physics, BodyId id) {
    return body_is_set(id) ? body_of(physics, id) : NULL;
}
static inline const PhysicsSurface *physics_surface(const Physics *physics, SurfaceId id) {
    assert(id < physics->surfaces.count);
    return &physics->surfaces.values[id];
}
static inline SurfaceId texture_surface(const Physics *physics, uint32_t texture) {
    const PhysicsSurfaces *surfaces = &physics->surfaces;
    return texture < surfaces->texture_count ? surfaces->of_textures[texture] : DEFAULT_SURFACE;
}
/* Holds a mass to a range within which ratios stay finite. */
static inline float solver_mass(float kilograms) {
    return clampf(kilograms, 1e-6F, 1e9F);
}
/* The speed at which a point must part, leaving out what only undoes an overlap. */
static inline float contact_parting_speed(const ContactPoint *contact) {
    return contact->bounces ? contact->least_speed : minf(contact->least_speed, 0);
}
static inline bool contact_resists_rolling(const ContactPoint *contact) {
    return contact->roll_lever > 0 && contact->rolling_friction > 0;
}
static inline ContactSide contact_side(const ContactManifold *manifold, const ContactPoint *contact,
                                       int side) {
    const Body *body = side ? manifold->b : manifold->a;
    const Collider *collider = contact->colliders[side];
    return (ContactSide){body_summary(body), collider ? collider->owner : body->owner,
                         contact->surfaces[side], collider ? (uint32_t)(collider - body->colliders) : 0};
}

/* body.c */
void body_make_world(Physics *physics);
void body_destroy(Physics *physics, Body *body);
void body_place(Physics *physics, Body *body, Vec3 origin, Quat rotation);
/* Puts the colliders and bounds where the body now is. */
void body_update_shape(const Physics *physics, Body *body);
Vec3 body_spin_from(const Body *body, Vec3 moment_per_mass);

/* The units/s along the normal that an impulse of 1 gives to that point of the body. */
static inline float body_inverse_mass_at(const Body *body, Vec3 point, Vec3 normal) {
    if (!body_is_active(body))
        return 0;
    Vec3 moment = v3_cross(v3_sub(point, body->position), normal);
    return (1 + v3_dot(moment, body_spin_from(body, moment))) / body->mass;
}

/* mass.c */
SurfaceId collider_surface(const Physics *physics, const Collider *collider, Vec3 outward);
SurfaceId model_surface(const Physics *physics, const Body *body, uint32_t texture);

/* load.c: whether a body that has never been stepped touches one that has fallen asleep, whose forces would
 * leave it out. */
bool load_is_news_to_sleeper(Physics *physics, const Body *body);
/* Drops the kept forces of all that touches the body, and of all that touches those. Once it is fixed, its
 * old weight would otherwise go on clamping what it rested on. */
void load_forget_around(Physics *physics, Body *body);

/* motion.c */
/* The part of its spin that moves the body's outline: a wheel that turns on its axle stays in its place. */
Vec3 body_tumble(const Body *body);
void motion_begin_tick(Physics *physics, Body *body);
void motion_advance(Physics *physics, Body *body);

/* forces.c */
void forces_begin_step(Physics *physics);
void forces_apply(Body *body);

/* surroundings.c */
void surroundings_apply(const Physics *physics, Body *body);
void surroundings_scale_friction(Physics *physics);

/* liquid.c */
void liquid_make_unit_shapes(Physics *physics);
void liquid_apply(Physics *physics, Body *body);
const Body *liquid_find(const Physics *physics, const Body *body, Liquid *liquid);

/* query.c: returns the model that holds the liquid, or NULL if there is none at the point. */
const Body *query_liquid(const Physics *physics, Vec3 point, Liquid *liquid);

/* sleep.c */
void body_wake(Physics *physics, Body *body);
void sleep_add_awake(Physics *physics, Body *body);
void sleep_remove_awake(Physics *physics, Body *body);
void sleep_wake_neighbours(Physics *physics, const Body *body);
void sleep_wake_linked(Physics *physics, const Body *body);
void sleep_wake_if_asleep(Physics *physics, Body *body); /* NULL is allowed. */
void sleep_settle(Physics *physics);

/* reports.c */
void reports_begin(Reports *reports);
void reports_free(Reports *reports);
/* Each is called before the bodies move. */
void reports_add_impact(Physics *physics, const ContactManifold *manifold, const ContactPoint *hardest);
void reports_add_splash(Physics *physics, const Body *body, const Body *pool, const Liquid *liquid,
                        Vec3 centre);
StepReport reports_finish(Physics *physics);

/* collision/pairs.c */
void pairs_refit(Physics *physics, Body *body, Vec3 lead);
void pairs_drop(Physics *physics, Body *body);
ContactCache *pair_make_cache(Physics *physics, Pair *pair);
void pair_drop_cache(Physics *physics, Pair *pair);

/* collision/contacts.c */
void contacts_find(Physics *physics);
/* Whether the first body, which is dynamic, is near the second and collides with it at all. */
bool contacts_are_possible(const Body *a, const Body *b);

/* contact_results.c */
void contact_results_note(Physics *physics);

/* solver/solver.c */
Solver *solver_create(uint64_t seed);
void solver_destroy(Solver *solver);
void solver_run(Physics *physics);

#endif
