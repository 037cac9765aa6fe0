/* Rigid bodies. The game may read their fields, but changes them only through these functions. */
#ifndef SCUFF_PHYSICS_BODY_H
#define SCUFF_PHYSICS_BODY_H

#include "engine/api/snapshot.h"
#include "game/physics/convex.h"
#include "game/physics/grid.h"
#include "lib/surface/surface.h"

#define WORLD_LIMIT 1e6F     /* units from the origin; positions are held to it */
#define SMALLEST_EXTENT 0.1F /* units */
#define LARGEST_EXTENT 16384.0F

typedef struct Physics Physics;
typedef struct Body Body;
typedef struct Pair Pair;
typedef struct Joint Joint;

typedef enum BodyKind {
    BODY_DYNAMIC,
    BODY_FIXED,  /* convex parts that never move: by choice, or for want of mass */
    BODY_MODEL,  /* a map model, which moves only where it is told to */
    BODY_LIQUID, /* a map model that things float in */
    BODY_PLAYER  /* a box that props bounce off */
} BodyKind;

/* One shape of a body, in the body's own space. */
typedef struct PartDef {
    Shape shape;
    Vec3 size;      /* whole extents, as from shape_size */
    uint32_t model; /* SHAPE_BRUSH */
    Vec3 origin;
    Quat rotation;
    SurfaceId surface; /* NO_SURFACE: the faces of a brush keep their own */
    float mass_scale;
    void *owner;
} PartDef;

/* A convex piece of a part. */
typedef struct Collider {
    Convex shape; /* where it is now */
    Vec3 offset;  /* from the centre of mass, in the body's space */
    Axes axes;    /* in the body's space */
    SurfaceId surface;
    float volume; /* cubic units */
    void *owner;
} Collider;

/* The strongest slipping or rolling contact of a body in the last tick. */
typedef struct Rub {
    float speed; /* units/s; 0 if there is none */
    float friction;
    SurfaceId own, other;
    Vec3 point;
} Rub;

enum { REMEMBERED_NORMALS = 3, NEARBY_POLYGON_CAPACITY = 24 };

/* What two bodies remember of each other. */
typedef struct PairMemory {
    int normal_count; /* 0: they did not touch */
    Vec3 normals[REMEMBERED_NORMALS];
    bool bounce_due;  /* they met in the last tick, and part in this one */
    float fall_bonus; /* (units/s)^2 that gravity added over the last gap */
} PairMemory;

/* The contact that slows a round body most. */
typedef struct Rolling {
    float share_of_gravity; /* 0 if there is none */
    Vec3 normal;
    Vec3 lever; /* from the contact to the centre of mass */
    Vec3 ground_spin;
} Rolling;

typedef struct Motion {
    Vec3 linear;  /* units/s, of the centre of mass */
    Vec3 angular; /* radians/s */
} Motion;

/* Where a body has stayed, and for how long. */
typedef struct Rest {
    Vec3 position;
    Quat rotation;
    int ticks;
} Rest;

struct Body {
    GridItem item; /* first, so that an item is its body. Its bounds are loose, to last some ticks */
    BodyKind kind;
    bool awake;
    bool never_moves; /* the game may set this before it gives the parts */
    void *owner;
    Vec3 position; /* of the centre of mass */
    Quat rotation;
    Motion motion;
    float mass; /* kg */

    Collider *colliders;
    int collider_count;
    Collider only_collider; /* most bodies have one, which is kept here for the cache's sake */
    float outer_radius, inner_radius;
    Vec3 centre;                   /* of mass, in the body's own space */
    Axes inertia, inverse_inertia; /* in the body's space, for a mass of 1 */
    Vec3 previous_position;
    Quat previous_rotation;

    /* BODY_MODEL and BODY_LIQUID */
    uint32_t model;
    SurfaceId surface;  /* NO_SURFACE: each face's own */
    Vec3 next_position; /* where it will be at the end of this tick */
    Quat next_rotation;
    Vec3 belt;            /* units/s of a conveyor's faces */
    uint64_t jammed_tick; /* the last in which it squeezed a prop */

    /* Results of the last step */
    Rub scrape, roll;
    float submerged; /* share of its volume */
    int touch_count; /* bodies, the world included */

    /* The step's own */
    Bounds bounds, swept;
    Motion at_start, at_last_start; /* before gravity and contacts: of this tick, and of the one before */
    float slack;                    /* units that it may stray from its straight path in this tick */
    Vec3 planned_travel;            /* that straight path */
    float kick, next_kick;          /* units/s that a collision may give it: in this tick, and in the next */
    Rolling rolling;
    SurfaceId last_scraped;
    float drag;   /* 1/s, from what it touches */
    Vec3 shift;   /* out of the world, where the solver left it too deep */
    Vec3 footing; /* the normal of its contacts, if `footings` is 1 */
    int footings;
    int liquid_pairs; /* with liquid models */
    bool was_solved;  /* a contact changed its velocity */
    bool is_held;     /* it touched something in the last tick */
    bool is_deep_in_world, is_near_liquid;
    bool is_dry; /* it has been clear of liquid since it was placed or last splashed */
    bool has_moved, wakes_others;
    int slow_moves;       /* in a row; each so slow that the solver's error may be why */
    bool ignores_player;  /* the game may set this one */
    Rest rest, long_rest; /* closely for a short while; loosely, as one that rocks, for a long one */
    uint32_t awake_index, model_index;
    int lightening; /* times that the solver has halved its mass */
    uint64_t prepared_tick, paired_search;
    Pair *pairs;
    Joint *joints;
    PairMemory with_world;
    Bounds nearby_bounds;
    size_t nearby_count;
    uint32_t nearby[NEARBY_POLYGON_CAPACITY];
    struct dxBody
        *proxy; /* its own body in ODE: while it is jointed, or awake since it was in a large island */
};

/* Extents that the shape can have: within the limits, and round where it must be. */
Vec3 shape_size(Shape shape, Vec3 asked);

/* A prop. It has no shape, and stays put, until it is given parts. */
Body *body_create(Physics *physics, void *owner, Vec3 origin, Quat rotation);
/* Replaces its shape, and works out mass, centre and inertia from the parts' surfaces. */
void body_set_parts(Physics *physics, Body *body, const PartDef *parts, size_t count);
Body *body_create_model(Physics *physics, BodyKind kind, void *owner, uint32_t model, Vec3 origin,
                        Quat rotation);
Body *body_create_player(Physics *physics, void *owner);
/* Its joints must be gone. What rested on it wakes. */
void body_destroy(Physics *physics, Body *body);

/* Puts it somewhere at once. */
void body_place(Physics *physics, Body *body, Vec3 origin, Quat rotation);
/* Has a model travel there during the next step, carrying and pushing props. */
void body_move_to(Physics *physics, Body *body, Vec3 origin, Quat rotation);
void body_set_model_surface(Physics *physics, Body *body, SurfaceId surface, Vec3 belt);
void body_set_player_box(Physics *physics, Body *body, Bounds box, SurfaceId surface);
/* These wake it. They do nothing to a body that cannot move. */
void body_set_motion(Physics *physics, Body *body, Motion motion);
void body_push(Physics *physics, Body *body, Vec3 impulse, Vec3 point); /* kg units/s */
void body_wake(Physics *physics, Body *body);
void body_sleep(Physics *physics, Body *body);

static inline Vec3 body_origin(const Body *body) {
    return v3_sub(body->position, quat_rotate(body->rotation, body->centre));
}
static inline Vec3 motion_at(const Motion *motion, Vec3 arm) {
    return v3_add(motion->linear, v3_cross(motion->angular, arm));
}
static inline Vec3 body_velocity_at(const Body *body, Vec3 point) {
    return v3_add(motion_at(&body->motion, v3_sub(point, body->position)), body->belt);
}
/* A point that is inside the body, as its centre of mass may not be. */
static inline Vec3 body_anchor(const Body *body) {
    return body->collider_count ? body->colliders[0].shape.centre : body->position;
}

#endif
