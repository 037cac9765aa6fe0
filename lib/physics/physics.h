/* Rigid bodies in a map, stepped a tick at a time. This is the library's only public header.
 *
 * Bodies and joints are made from definitions and named by handles. A step returns arrays of plain reports.
 * Lengths are in units (inches), masses in kg, and Z is up. docs/physics.md says how a step works. */
#ifndef SCUFF_PHYSICS_PHYSICS_H
#define SCUFF_PHYSICS_PHYSICS_H

#include "lib/core/contact_report.h"
#include "lib/core/map_geometry.h"
#include "lib/core/mesh.h"
#include "lib/core/tick.h"

#define WORLD_LIMIT 1e6F     /* units from the origin; positions are held to it */
#define SMALLEST_EXTENT 0.1F /* units */
#define LARGEST_EXTENT 16384.0F

/* Bodies in each other's way cost the square of their number, so past these limits they pass through each
 * other. */
enum {
    PAIR_LIMIT = 1 << 20,   /* pairs of bodies that are near each other */
    CONTACT_LIMIT = 1 << 18 /* points in one tick, besides those with the world */
};
enum { BODY_JOINT_LIMIT = 1024 }; /* A body's joints are a list. */

typedef struct Physics Physics;

/* A handle of {0} names nothing. Using one whose body or joint is gone fails an assertion. */
typedef struct BodyId {
    uint32_t index, generation;
} BodyId;

typedef struct JointId {
    uint32_t index, generation;
} JointId;

#define NO_BODY ((BodyId){0})
#define NO_JOINT ((JointId){0})

static inline bool body_is_set(BodyId id) {
    return id.generation != 0;
}
static inline bool body_is_same(BodyId a, BodyId b) {
    return a.index == b.index && a.generation == b.generation;
}
static inline bool joint_is_set(JointId id) {
    return id.generation != 0;
}

typedef struct Pose {
    Vec3 origin;
    Quat rotation;
} Pose;

typedef struct Motion {
    Vec3 linear;  /* units/s, of the centre of mass */
    Vec3 angular; /* radians/s */
} Motion;

/* The world */

/* The map that the bodies are in. All that it points to must outlast the Physics. Model 0 is the world.
 * The functions take points in the model's own space. */
typedef struct PhysicsMap {
    const MapModel *models;
    size_t model_count;
    const MapPolygon *polygons;
    const Vec3 *vertices;
    const MapSolid *solids;
    const Plane *planes;

    const void *context;
    /* Sweeps an upright box by its centre through the solids in `mask`. A `half` of zero is a ray. */
    Trace (*trace)(const void *context, uint32_t model, Vec3 start, Vec3 end, Vec3 half, uint32_t mask);
    /* Sweeps the character by its feet. Only physics_sweep_character needs it. */
    Trace (*trace_character)(const void *context, uint32_t model, Vec3 start, Vec3 end, bool ducked);
    uint32_t (*contents)(const void *context, uint32_t model, Vec3 point);
    MapLiquid (*liquid)(const void *context, uint32_t model, Vec3 point, uint32_t mask);
    /* Whether the bounds of any solid in `mask` overlap the box. */
    bool (*is_near)(const void *context, uint32_t model, Bounds box, uint32_t mask);
    /* Lists the polygons whose bounds overlap the box. Returns how many do, even if above `capacity`. */
    size_t (*find_polygons)(const void *context, uint32_t model, Bounds box, uint32_t *found,
                            size_t capacity);
} PhysicsMap;

/* The values that a surface has by itself. */
typedef struct PhysicsSurface {
    float density, liquid_density; /* kg/m3 */
    float thickness;               /* units; 0 is solid */
    float dampening;               /* 1/s */
} PhysicsSurface;

/* The values that two surfaces have where they touch. */
typedef struct PairValues {
    float friction, restitution;
    float rolling_friction; /* share of gravity */
} PairValues;

/* The arrays are copied. */
typedef struct PhysicsSurfaces {
    const PhysicsSurface *values; /* by SurfaceId */
    size_t count;
    const SurfaceId *of_textures; /* A texture past its end is of DEFAULT_SURFACE. */
    size_t texture_count;
    SurfaceId water, slime, lava; /* for a liquid whose own surface is DEFAULT_SURFACE */

    void *context;
    /* Called during a step, for each two surfaces that touch. It must not call the physics. */
    PairValues (*pair)(void *context, SurfaceId a, SurfaceId b);

    /* It may be NULL. It gives the surface to report for a body's own surface on a face with that texture,
     * which must have the same values. Any thread may call it. */
    SurfaceId (*on_texture)(const void *context, SurfaceId surface, uint32_t texture);
    const void *texture_context;
} PhysicsSurfaces;

/* Lends threads. `run` calls `task` once with each index under `count`, on any threads, and returns when all
 * have returned. The map's functions may then be called from those threads. The results do not depend on
 * them. */
typedef struct PhysicsTasks {
    void *context;
    void (*run)(void *context, void (*task)(void *user, int index), void *user,
                int count); /* It may be NULL. */
} PhysicsTasks;

typedef struct PhysicsSettings {
    float gravity;   /* units/s^2, downwards */
    float max_speed; /* units/s */
    bool may_sleep;
    bool may_use_avx2; /* The results are the same without it. */
    bool validates;    /* Each step ends with physics_validate, and a fault ends the program. */
    PhysicsTasks tasks;
} PhysicsSettings;

typedef struct PhysicsDef {
    PhysicsMap map;
    PhysicsSurfaces surfaces;
    PhysicsSettings settings;
    uint64_t seed;
} PhysicsDef;

/* The arrays last until the next step. */
typedef struct StepReport {
    StepContacts contacts;
    const OwnerId *lost; /* the owners of the bodies that fell out of an open map */
    size_t lost_count;
    bool is_overloaded; /* PAIR_LIMIT or CONTACT_LIMIT was reached. */
} StepReport;

Physics *physics_create(const PhysicsDef *def);
/* Destroys its bodies and joints too. NULL is allowed. */
void physics_destroy(Physics *physics);
/* Takes a map that has the same models, and more after them. One may be filled in until it is first used. */
void physics_extend_map(Physics *physics, const PhysicsMap *map);
void physics_set_world_owner(Physics *physics, OwnerId owner);
/* Wakes every body if gravity changed. */
void physics_configure(Physics *physics, const PhysicsSettings *settings);
/* The old IDs mean nothing afterwards, so give each body its parts or its surface again before the next step.
 */
void physics_set_surfaces(Physics *physics, const PhysicsSurfaces *surfaces);
/* Sets the surfaces, and keeps the bodies as they are. `new_ids` has the new ID for each old one; NO_SURFACE
 * there gives DEFAULT_SURFACE. The old `pair` is called first. Only a sleeper whose grip or buoyancy differs
 * wakes. Masses stay until physics_set_parts. */
void physics_replace_surfaces(Physics *physics, const PhysicsSurfaces *surfaces, const SurfaceId *new_ids);
StepReport physics_step(Physics *physics);
/* Checks that the library's lists, links and numbers agree. Returns the first fault in words, or NULL. */
const char *physics_validate(const Physics *physics);

/* Bodies */

/* A map model may be the triangles of a mesh, which are solid from both sides. */
typedef struct ModelMesh {
    const Mesh *mesh; /* It must outlast the Physics. */
    float scale;
    const SurfaceId *surfaces; /* one for each material; they are copied */
} ModelMesh;

typedef struct BodyDef {
    /* BODY_DYNAMIC and BODY_FIXED are alike here: each has no shape, and stays put, until it has parts. */
    BodyKind kind;
    OwnerId owner;
    Pose pose;      /* A character takes its place from physics_set_character_box instead. */
    uint32_t model; /* for BODY_MODEL and BODY_LIQUID */
    ModelMesh mesh; /* If it has a mesh, a BODY_MODEL is that instead. */
} BodyDef;

/* One shape of a body, in the body's own space. */
typedef struct PartDef {
    Shape shape;
    Vec3 size;      /* whole extents, as from physics_shape_size */
    uint32_t model; /* for SHAPE_BRUSH */
    Pose pose;
    SurfaceId surface; /* With NO_SURFACE, the faces of a brush keep their own. */
    float mass_scale;
    OwnerId owner;
    /* These are for SHAPE_MESH, whose own origin is at `pose`. The mesh must outlast the Physics. */
    const Mesh *mesh;
    float scale;
    const SurfaceId *mesh_surfaces; /* one for each material, if `surface` is NO_SURFACE; they are copied */
} PartDef;

typedef struct PartsDef {
    const PartDef *parts;
    size_t count;
    SurfaceId main_surface; /* It stands for the body where no one face is meant, as in a splash. */
    bool never_moves;
} PartsDef;

/* Each passes through more than the one before. */
typedef enum Collision {
    COLLIDES,
    COLLIDES_AS_DEBRIS = 1, /* It passes through characters and other debris. */
    COLLIDES_NEVER = 3      /* It passes through the map too, and no sweep meets it. */
} Collision;

/* Where a body departs from what its shape and surfaces would have it do. */
typedef struct BodyTraits {
    bool never_turns; /* Only physics_place changes its rotation. */
    bool has_own_lift;
    float lift;          /* times its weight, when it is wholly under any liquid */
    float inertia_scale; /* 0 is 1. */
    Collision collision;
    float damping, spin_damping; /* 1/s at which its travel and its spin die away, wherever it is */
    float volume;                /* the cubic units that it displaces; with 0, those of its parts */
} BodyTraits;

/* What the place that a body is in does to it. {0} does nothing. */
typedef struct Surroundings {
    /* Units/s. It pushes a body of 100 kg up to this speed in a second, and a lighter one sooner. One with
     * its own lift goes with it at once. */
    Vec3 wind;
    float grip_change, gravity_change; /* shares of the usual, so that -1 takes all away */
} Surroundings;

/* A copy of what there is to know of a body. */
typedef struct BodyState {
    OwnerId owner;
    BodyKind kind;
    bool awake, has_joints;
    Vec3 position, previous_position; /* of the centre of mass: now, and before the last step */
    Quat rotation, previous_rotation;
    Vec3 centre; /* of mass, in the body's own space */
    Vec3 anchor; /* a point that is inside the body, as its centre of mass may not be */
    Motion motion;
    float mass;      /* kg */
    float radius;    /* as in BodySummary */
    float submerged; /* the share of its volume that is in a liquid */
    int collider_count;
    Bounds bounds;
    Bounds swept; /* It holds the body all through a step. */
} BodyState;

/* Where the body's own space has its origin. */
static inline Vec3 body_state_origin(const BodyState *state) {
    return v3_sub(state->position, quat_rotate(state->rotation, state->centre));
}

/* The nearest extents that the shape can have: within the limits, and round where it must be. */
Vec3 physics_shape_size(Shape shape, Vec3 asked);
/* The nearest scale that keeps the mesh's longest extent within those limits. */
float physics_mesh_scale(const Mesh *mesh, float asked);

BodyId physics_create_body(Physics *physics, const BodyDef *def);
/* Its joints must be gone. What rested on it wakes. */
void physics_destroy_body(Physics *physics, BodyId body);
bool physics_has_body(const Physics *physics, BodyId body);
/* Replaces its shape, and works out its mass, centre and inertia from the parts' surfaces. Returns false,
 * and wakes nothing, if they all come out as they were. */
bool physics_set_parts(Physics *physics, BodyId id, const PartsDef *def);
/* The kg that the part would add to a body. */
float physics_part_mass(Physics *physics, const PartDef *part);

/* So much of a part as is of one surface. */
typedef struct MassShare {
    SurfaceId surface;
    float mass;  /* kg */
    Vec3 centre; /* in the body's own space */
} MassShare;

typedef struct MassShares {
    const MassShare *items;
    size_t count;
} MassShares;

/* There is one for a shape, for each brush, or for each material of a mesh. They last until the next call. */
MassShares physics_part_shares(Physics *physics, const PartDef *part);
/* They take effect with the next physics_set_parts. */
void physics_set_traits(Physics *physics, BodyId id, BodyTraits traits);
/* They hold until they are set again. A change wakes the body, but a wind does not keep it awake. */
void physics_set_surroundings(Physics *physics, BodyId id, Surroundings surroundings);
/* Makes a liquid model hold that, such as CONTENTS_LAVA, whatever its brushes do. */
void physics_set_liquid_contents(Physics *physics, BodyId id, uint32_t contents);
/* For a map model. With NO_SURFACE each face keeps its own; `belt` is the units/s of a conveyor's faces. */
void physics_set_model_surface(Physics *physics, BodyId id, SurfaceId surface, Vec3 belt);
/* These two are for a map model that was made with a mesh. The second asks whether it would cut the box. */
void physics_set_model_mesh(Physics *physics, BodyId id, const ModelMesh *mesh);
bool physics_model_mesh_meets(const Physics *physics, BodyId id, Pose pose, Bounds box);
void physics_set_character_box(Physics *physics, BodyId id, Bounds box, SurfaceId surface);
void physics_set_ignores_character(Physics *physics, BodyId body, bool ignores);
/* A dynamic box through which a character's mass bears on what it stands on. It stays level, grips and never
 * bounces. It passes through characters, and is in no query or report. */
BodyId physics_create_sole(Physics *physics, OwnerId owner, Bounds box, float mass);

typedef struct CharacterMotion {
    float mass;       /* kg */
    Vec3 velocity;    /* units/s */
    bool stands;      /* The ground takes whatever presses from above. */
    float held_speed; /* units/s: one who stands is not moved by a push that gives less */
    Vec3 way_clear;   /* units by which the box must move before the step, for what hit it to come on */
} CharacterMotion;

/* Call it before a step. Each body that would hit the box in it trades momentum with the character, as with a
 * free body of that mass. The step reports these impacts with its own. */
void physics_strike_character(Physics *physics, BodyId id, CharacterMotion *motion);

/* Puts it somewhere at once. */
void physics_place(Physics *physics, BodyId body, Pose pose);
/* Has a map model travel there during the next step, carrying and pushing what it meets. */
void physics_move_model(Physics *physics, BodyId id, Pose pose);
/* These three wake the body. They do nothing to one that is not dynamic. */
void physics_set_motion(Physics *physics, BodyId id, Motion motion);
void physics_push(Physics *physics, BodyId id, Vec3 impulse, Vec3 point); /* kg units/s */
void physics_wake(Physics *physics, BodyId body);
/* Adds so many kg units/s^2 to a dynamic body, for the next step alone. The body wakes when the sum of its
 * forces changes or ends, and may sleep under one that stays the same. */
void physics_add_force(Physics *physics, BodyId id, Vec3 force, Vec3 point);
/* Gives a dynamic body that level velocity within the next step, as a force would. So one that is held
 * against a wall presses on it, where physics_set_motion would have it strike and rebound in every step. */
void physics_haul(Physics *physics, BodyId id, Vec3 velocity);
void physics_sleep(Physics *physics, BodyId id);

BodyState physics_body_state(const Physics *physics, BodyId id);
BodySummary physics_body_summary(const Physics *physics, BodyId body);
/* Whether a moving map model squeezed a body in the last step. */
bool physics_is_jammed(const Physics *physics, BodyId model);
size_t physics_collider_count(const Physics *physics); /* of all bodies that are made of parts */

/* Joints */

/* The first four hold their bodies in place, and those do not collide with each other. */
typedef enum JointKind {
    JOINT_BALL,
    JOINT_HINGE,
    JOINT_SLIDER,
    JOINT_FIXED,
    JOINT_ROPE, /* It keeps its ends within its range; a range of one length makes a rod. */
    JOINT_SPRING,
    JOINT_PULLEY, /* A rope from each end to its sheave. Together they are no longer than `range.most`. */
    JOINT_MOTOR,  /* It turns the first body about the axis while it is driven, and holds nothing. */
    JOINT_UPRIGHT /* It turns the first body's own Z towards the second's. */
} JointKind;

typedef struct JointRange {
    float least, most;
} JointRange;

/* Points and directions are in the world, as the bodies now are. A hinge's angle and a slider's travel are
 * those of the first body against the second, along the axis, and start at 0. */
typedef struct JointDef {
    JointKind kind;
    BodyId bodies[2]; /* Two different ones, made of parts or map models. NO_BODY is the world. */
    Vec3 anchor;
    Vec3 axis; /* of unit length */
    OwnerId owner;
    bool starts_off;
    bool has_stops;   /* A hinge or a slider stays within its range. */
    JointRange range; /* radians for a hinge, else units */
    float friction;   /* kg units^2/s^2 for a hinge; kg units/s^2 for a slider */
    Vec3 far_anchor;  /* the end on the second body of a rope, a spring or a pulley */
    struct {
        float length, stiffness, damping; /* units at rest, kg/s^2, kg/s */
        bool only_pulls;                  /* It is slack when shorter than at rest. */
    } spring;
    struct {
        Vec3 sheaves[2];
        float ratio; /* The second side's length counts this many times. It is above 0. */
    } pulley;
    float righting_speed;         /* radians/s at most, for JOINT_UPRIGHT */
    float most_load, most_torque; /* It gives way above either, in JointState's units. 0 is no limit. */
} JointDef;

typedef struct JointState {
    OwnerId owner;
    bool is_on;
    bool has_given;          /* way to its load, in the step that overloaded it. It is then off for good. */
    Vec3 anchor, far_anchor; /* on the first body, and on the second */
    Vec3 previous_anchor, previous_far_anchor; /* before the last step */
    float load;                                /* kg units/s^2 that it carried when last awake */
    float torque;                              /* kg units^2/s^2 about its anchor, likewise */
    float strain;                              /* the larger of those two, as a share of its limit */
} JointState;

/* NO_JOINT if either body has its limit. */
JointId physics_create_joint(Physics *physics, const JointDef *def);
/* One that is off does nothing. One that holds its bodies in place takes them as they are when it goes on. */
void physics_switch_joint(Physics *physics, JointId id, bool is_on);
/* Drives a hinge or a motor at so many radians/s, or a slider at so many units/s, until it is left to coast.
 */
void physics_drive_joint(Physics *physics, JointId id, float speed);
void physics_coast_joint(Physics *physics, JointId id);
void physics_destroy_joint(Physics *physics, JointId id);
JointState physics_joint_state(const Physics *physics, JointId id);
/* The body's newest joint, or NO_JOINT. */
JointId physics_first_joint(const Physics *physics, BodyId body);

/* Overlays */

typedef struct OverlayId {
    uint32_t index, generation;
} OverlayId;

/* A volume in which the faces of the world and of other map models have another surface, for contacts and for
 * queries. Where several overlap the smallest counts, and of equals the one whose owner has the highest
 * generation. */
typedef struct OverlayDef {
    OwnerId owner;
    uint32_t model;
    Pose pose;
    SurfaceId surface;
    OwnerId carrier; /* If it is set, only its map model is covered, and the pose is in that one's space. */
} OverlayDef;

/* Each of these wakes what lies in the overlay, if it changes anything. */
OverlayId physics_create_overlay(Physics *physics, const OverlayDef *def);
void physics_set_overlay_surface(Physics *physics, OverlayId id, SurfaceId surface);
void physics_destroy_overlay(Physics *physics, OverlayId id);

/* Sensors */

typedef struct SensorId {
    uint32_t index, generation;
} SensorId;

/* A volume that stays put: all of a map model's solids, whatever their contents. It senses the bodies that
 * are made of parts. */
typedef struct SensorDef {
    OwnerId owner;
    uint32_t model;
    Pose pose;
    bool is_blind; /* It senses nothing, and is only there for physics_sensors_in to find. */
} SensorDef;

typedef struct OwnerList {
    const OwnerId *items;
    size_t count;
} OwnerList;

/* A body entered or left. Being destroyed is leaving, and falling asleep is not. One that passes right
 * through in a step is inside until the next. One that is placed, or given other parts, is reported inside
 * again. */
typedef struct SensorReport {
    SensorId sensor;
    OwnerId owner, visitor; /* of the sensor, and of the body */
    bool is_inside;
} SensorReport;

/* What is in it already enters in the next step. */
SensorId physics_create_sensor(Physics *physics, const SensorDef *def);
/* Nothing more is reported of it. */
void physics_destroy_sensor(Physics *physics, SensorId id);
/* The owners of those whose bounds overlap the box, by generation. The list lasts until the next call. */
OwnerList physics_sensors_in(Physics *physics, Bounds box);
/* Takes the oldest report. False if none is left. The physics may be changed between calls. */
bool physics_next_sensor_report(Physics *physics, SensorReport *next);
/* A step begins with this. It reports on the bodies and sensors that were made or placed since the last. */
void physics_sense_placed(Physics *physics);
/* Has the next step report the body inside again, wherever it is inside. */
void physics_sense_again(Physics *physics, BodyId body);

/* Queries */

#define NO_MATERIAL UINT32_MAX

/* What a query met. */
typedef struct QueryHit {
    BodyId body;       /* NO_BODY if it met nothing */
    OwnerId part;      /* the owner of the part, or of the model */
    SurfaceId surface; /* NO_SURFACE for a clip hull, which has no faces */
    OwnerId overlay;   /* the owner of the overlay that gave the surface, or {0} */
    uint32_t material; /* of the part's mesh, or NO_MATERIAL */
    uint32_t collider; /* as in a ContactSide */
} QueryHit;

typedef struct SweepResult {
    Trace trace;
    QueryHit hit;
} SweepResult;

typedef struct Liquid {
    uint32_t contents;
    SurfaceId surface;
    float level; /* the height of its surface */
} Liquid;

typedef struct BodyList {
    const BodyId *items;
    size_t count;
} BodyList;

/* One point that the last step solved. */
typedef struct SolvedPoint {
    Vec3 point, normal;
    float slip; /* units/s, before the solver */
} SolvedPoint;

/* Sweeps a ray, or an upright box by its centre. Characters are never in the way, and nor is `ignored`. */
SweepResult physics_sweep(Physics *physics, Vec3 start, Vec3 end, Vec3 half, uint32_t mask, BodyId ignored);
/* Sweeps a ray that only map models stop. */
SweepResult physics_sweep_models(Physics *physics, Vec3 start, Vec3 end);
/* Sweeps a character's box by its feet. Map models are met where they will be after the next step. */
SweepResult physics_sweep_character(Physics *physics, Vec3 start, Vec3 end, Vec3 half, bool ducked,
                                    BodyId ignored);
/* The shortest move that takes a box out of the part that is deepest in it; zero if none is. */
Vec3 physics_way_out_of_parts(Physics *physics, Bounds box, BodyId ignored);
/* Finds a short move that takes a point out of the world's solids. False if it is buried too deep. */
bool physics_way_into_the_open(const Physics *physics, Vec3 point, Vec3 *way);
bool physics_liquid_at(Physics *physics, Vec3 point, Liquid *liquid);
/* The bodies whose bounds overlap the box. The list lasts until the next call. */
BodyList physics_bodies_in(Physics *physics, Bounds box);
/* A body that is in contact with another. */
typedef struct Neighbour {
    OwnerId owner;
    float mass; /* kg */
    bool is_on_top;
} Neighbour;

/* Goes through the dynamic bodies that touch this one, sleepers too. `*cursor` starts at 0. */
bool physics_next_neighbour(const Physics *physics, BodyId id, size_t *cursor, Neighbour *next);
/* Finds the contact that a body rests on: its own side, then the other. False if it rests on nothing. */
bool physics_find_support(Physics *physics, BodyId id, ContactSide sides[2]);

/* A point at which a body may meet another. */
typedef struct Obstacle {
    Vec3 point, normal; /* The point is on the body, and the normal pushes that. */
    Vec3 velocity;      /* of the other one there */
    float gap;          /* units */
    BodyKind kind;
    OwnerId owner;
} Obstacle;

/* Finds what a dynamic body would come within `margin` units of in a step at that motion, characters aside.
 * Returns how many points it gave, which are the nearest. It wakes the body. */
size_t physics_look_ahead(Physics *physics, BodyId id, Motion motion, float margin, Obstacle *found,
                          size_t capacity);

/* A push on one collider of a body, in the world. */
typedef struct PartPush {
    uint32_t collider;
    Vec3 point, direction;
    bool is_before_step; /* It is from a report, so the body has moved since. */
} PartPush;

/* The same push in the own space of the part, or of the map model, that it is on. A mesh's space is scaled.
 */
typedef struct TouchedPart {
    Shape shape;
    Vec3 size; /* whole extents; zero for a brush or a mesh */
    Vec3 point, direction;
    BodySummary body;
} TouchedPart;

TouchedPart physics_touched_part(const Physics *physics, BodyId id, const PartPush *push);

/* Tells what held a body after the last step. It is cheap, and a sleeper keeps what it had. */
void physics_holds(const Physics *physics, BodyId id, BodyHolds *holds);

/* Forces are in kg units/s^2, downwards. */
typedef struct BorneLoad {
    float force;
    OwnerId greatest; /* of the body that presses hardest, or {0} */
    float greatest_force;
} BorneLoad;

/* What bore on a map model or a character in the last step, sleepers included and blows left out. A body that
 * touches it, but was put to sleep before it bore on it, is woken, and counts from the next step. */
BorneLoad physics_weigh(Physics *physics, BodyId id);

typedef struct BlastSource {
    Vec3 origin;
    float inner_radius; /* units within which no wall shields anything */
} BlastSource;

typedef struct Exposure {
    float area;  /* square units of its outline that no map model shields */
    float share; /* of the whole outline */
    Vec3 centre; /* of that area */
} Exposure;

/* For a character, or a body that is made of parts. Parts do not shield each other. */
Exposure physics_exposure(Physics *physics, BodyId id, const BlastSource *source);
/* For drawing the contacts. False past the last. */
bool physics_solved_point(const Physics *physics, size_t index, SolvedPoint *point);

#endif
