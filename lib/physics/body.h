/* A rigid body, as the library's own files see it. */
#ifndef SCUFF_PHYSICS_BODY_H
#define SCUFF_PHYSICS_BODY_H

#include "lib/core/prefetch.h"
#include "lib/physics/collision/contact_cache.h"
#include "lib/physics/collision/convex.h"
#include "lib/physics/collision/grid.h"
#include "lib/physics/joints/jointed_body.h"
#include "lib/physics/physics.h"
#include "lib/physics/wide/rows.h"

typedef struct Body Body;
typedef struct Joint Joint;
typedef struct MeshPart MeshPart;

/* A convex piece of a part. */
typedef struct Collider {
    Convex shape; /* where it is now */
    SurfaceId surface;
    OwnerId owner;
    float spin_share; /* the body's inertia about its Z, over its mass times the radius squared; at most 1 */
    float volume;     /* cubic units */
    Vec3 offset;      /* from the centre of mass, in the body's space */
    Axes axes;        /* in the body's space */
    uint16_t piece;   /* of its mesh */
    bool is_whole;    /* It is the body's only one, and has the body's centre and axes. */
    bool is_mixed; /* Its surface differs from place to place. That of a compound's box says that some piece's
                      does. */
    const MeshPart *mesh_part; /* It is NULL unless it is a piece of a mesh. */
} Collider;

/* Where one collider of a compound may go in this tick. */
typedef struct SweptPiece {
    Quad low, high; /* the bounds of all that it may touch */
    Vec3 travel;    /* of its centre */
    float margin;   /* units by which any point of it may stray from that */
    const Collider *collider;
    Bounds bounds;
} SweptPiece;

#define UPRIGHT_CYLINDER 0.999F /* cosine between the axis and the normal, from which it is on its end */
#define SPIN_RESISTANCE 4.0F    /* times the rolling resistance, for a ball that turns on the spot */

static inline bool collider_can_roll(const Collider *collider, Vec3 outward) {
    ConvexKind kind = collider->shape.kind;
    if (kind == CONVEX_LATHE)
        return convex_lathe_side(&collider->shape, outward) == LATHE_CURVED;
    return kind == CONVEX_SPHERE || kind == CONVEX_CAPSULE ||
           (kind == CONVEX_CYLINDER && fabsf(v3_dot(collider->shape.axes.z, outward)) < UPRIGHT_CYLINDER);
}

enum { NEARBY_POLYGON_CAPACITY = 24, FEW_SENSORS = 4 };

/* Two bodies whose loose bounds overlap. Each has a copy in its list. */
typedef struct Pair {
    Body *other;
    ContactCache *cache; /* It is NULL unless they have a manifold. */
    uint32_t twin;       /* the index of the other body's copy */
    uint32_t apart_tick; /* See steady_is_apart. */
} Pair;

/* A sensor that a body's loose bounds overlap. It has what most ticks need to know of the sensor. */
typedef struct SensorPair {
    Bounds bounds;
    bool is_inside, is_box;
    uint32_t index; /* as in its id */
} SensorPair;

/* The spin that leaves a body's outline where it is. */
typedef struct Wheel {
    float trueness; /* the share of that spin which does so; 0 for a body that is no wheel */
    bool is_ball;
    Vec3 axle; /* in the body's space */
} Wheel;

/* Where a body has stayed, and for how long. */
typedef struct Rest {
    Vec3 position;
    Quat rotation;
    int ticks;
} Rest;

/* What physics_add_force gives a body, in units/s^2 and radians/s^2. */
typedef struct Forces {
    Motion next, now; /* for the coming step, and in the present one */
    Motion felt;      /* as they were when they last disturbed its rest */
    bool is_listed;   /* It is in Physics.forced. */
} Forces;

#define NO_TICK UINT64_MAX

/* How little a body has moved lately. See collision/steady.h. */
typedef struct Steadiness {
    uint64_t since; /* the tick in which it had this pose, or NO_TICK if it is too fast */
    uint64_t tick;  /* the last in which `drift` was set */
    Motion drift;   /* units and radians from this pose */
    Vec3 position;
    Quat rotation;
} Steadiness;

/* In a heap a step mostly waits for memory. So what it reads of a body's neighbours comes first, in groups of
 * one cache line. */
struct Body {
    Bounds swept; /* of all that it may touch in this tick */
    BodyKind kind;
    bool awake;
    bool ignores_character;
    uint8_t collision; /* a Collision; characters and soles count as debris */
    bool has_surroundings;
    uint32_t awake_index;
    int collider_count;
    uint32_t listing; /* the last Physics.listings in which its pairs were gone through */
    uint32_t index;   /* as in its id */
    Collider *colliders;
    Joint *joints;

    Vec3 position; /* of the centre of mass */
    Motion motion;
    Vec3 belt;  /* units/s of a conveyor's faces */
    float mass; /* kg */
    float outer_radius;
    /* Contacts are made before bodies touch. The margin is how many units it may stray in this tick from
     * its planned, straight travel. */
    float speculative_margin;
    /* A collision may give it so many units/s, in this tick and in the next. They widen its margin. */
    float margin_speed;

    float next_margin_speed;
    Motion at_start;                   /* before this tick's gravity and contacts */
    int touch_count, last_touch_count; /* bodies, the world included: in this step, and in the one before */
    Vec3 footing;                      /* the normal of its contacts, if `footings` is 1 */
    int footings;
    float drag;             /* 1/s, from what it touches */
    uint32_t first_sliding; /* The head of a list in Reports.sliding_contacts; 0 ends it. */
    float inner_radius;

    /* Most bodies have one, which is kept here. A compound has the box around its pieces here. */
    Collider only_collider;

    Steadiness steadiness;
    GridItem item; /* Its bounds are loose, so that they last some ticks. */
    BodyId id;
    OwnerId owner;
    Shape shape; /* This and `size` are of the first part. */
    Vec3 size;
    /* For parts, it is PartsDef.main_surface. For a model, NO_SURFACE lets each face keep its own. */
    SurfaceId surface;
    BodyTraits traits;
    Quat rotation;
    Vec3 centre;                   /* of mass, in the body's own space */
    Axes inertia, inverse_inertia; /* in the body's space, for a mass of 1 */
    Vec3 previous_position;
    Quat previous_rotation;
    float submerged; /* share of its volume */
    bool is_hauled;  /* in the next step, at `haul` units/s */
    Vec3 haul;

    /* These are for BODY_MODEL and BODY_LIQUID. */
    uint32_t model, model_index;
    uint32_t contents;  /* With 0, a liquid has its brushes' own. */
    Vec3 next_position; /* where it will be at the end of this tick */
    Quat next_rotation;
    uint64_t jammed_tick; /* the last in which it squeezed a body */

    /* The rest is the step's own. */
    Bounds bounds;
    SweptPiece *pieces; /* for each collider, if it is a compound */
    Motion at_last_start;
    Vec3 planned_travel;
    Vec3 shift;       /* units by which it is moved out of overlaps in this tick */
    Vec3 twist;       /* radians/s by which it is turned out of them, without spinning */
    int liquid_pairs; /* with liquid models */
    int wall_pairs;   /* with solid ones */
    bool was_solved;  /* A contact changed its velocity. */
    bool is_deep_in_world, is_near_liquid;
    bool is_dry;    /* It has been clear of liquid since it was placed or last splashed. */
    bool has_moved; /* It is a map model, and moved in the last tick. */
    Rest rest,
        long_rest; /* The first is close and short; the second is loose and long, for one that rocks. */
    uint64_t prepared_tick;
    ARRAY(Pair) pairs;
    ARRAY(SensorPair) sensors; /* They are in `few_sensors` until those are too few. */
    JointedBody jointed;
    Bounds nearby_bounds;
    size_t nearby_count;
    uint32_t nearby[NEARBY_POLYGON_CAPACITY];
    ContactCache with_world;
    SensorPair few_sensors[FEW_SENSORS] __attribute__((aligned(CACHE_LINE)));
    Surroundings surroundings;
    Wheel wheel;
    MeshPart *mesh_parts;
    Vec3 lift_offset; /* from the centre of its colliders' volume to that of its true one, in its own space */
    bool awaits_sensors; /* It is in Sensors.placed. */
    Forces forces;
} __attribute__((aligned(CACHE_LINE)));

typedef ARRAY(Body *) Bodies;

#define FOR_EACH_PAIR(pair, body)                                                                            \
    for (Pair * (pair) = (body)->pairs.items, *end = (pair) ? (pair) + (body)->pairs.count : NULL;           \
         (pair) != end; (pair)++)

/* Every item of the physics' grid is a body's. */
static inline Body *body_of_item(GridItem *item) {
    return (Body *)((char *)item - offsetof(Body, item));
}
static inline bool body_is_active(const Body *body) {
    return body->kind == BODY_DYNAMIC && body->awake;
}
static inline bool body_is_model(const Body *body) {
    return body->kind == BODY_MODEL || body->kind == BODY_LIQUID;
}
static inline bool body_takes_parts(const Body *body) {
    return body->kind == BODY_DYNAMIC || body->kind == BODY_FIXED;
}
/* It has several colliders, and a mesh among its parts. */
static inline bool body_is_compound(const Body *body) {
    return body->collider_count > 1 && body->only_collider.mesh_part;
}
static inline Vec3 body_origin(const Body *body) {
    return v3_sub(body->position, quat_rotate(body->rotation, body->centre));
}
/* False for a NaN, or for speeds so large that sums of them would overflow. */
static inline bool motion_is_sane(const Motion *motion) {
    return v3_length_squared(motion->linear) + v3_length_squared(motion->angular) < 1e30F;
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
static inline BodySummary body_summary(const Body *body) {
    return (BodySummary){body->owner,
                         body->kind,
                         body->surface,
                         body->shape,
                         body->size,
                         body->outer_radius,
                         body->kind == BODY_DYNAMIC ? body->mass : 0};
}

#endif
