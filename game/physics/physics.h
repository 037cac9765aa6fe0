/* The props of one map, stepped a tick at a time. Collision, sleep, liquids and integration are done here;
 * ODE solves the contact joints. docs/physics.md says how and why. */
#ifndef SCUFF_PHYSICS_PHYSICS_H
#define SCUFF_PHYSICS_PHYSICS_H

#include "game/binding/surface_set.h"
#include "game/physics/body.h"

/* Bodies in each other's way cost the square of their number, so past these, props pass
 * through each other. */
enum {
    PAIR_LIMIT = 1 << 20,   /* bodies that are near each other */
    CONTACT_LIMIT = 1 << 18 /* points in one tick, besides those with the world */
};

typedef struct PhysicsSettings {
    const SurfaceSet *surfaces;
    float gravity;   /* units/s^2, downwards */
    float max_speed; /* units/s */
    bool product_restitution;
    bool may_sleep;
} PhysicsSettings;

/* One side of a contact. */
typedef struct Side {
    Body *body;
    void *owner; /* of the collider */
    SurfaceId surface;
} Side;

/* Two bodies met: the hardest of the points at which they did. The first side is a prop. */
typedef struct Hit {
    Side sides[2];
    Vec3 point, normal;
    float speed;     /* units/s of approach */
    float masses[2]; /* kg; 0 for what cannot move */
} Hit;

typedef struct Splash {
    Body *body;
    SurfaceId liquid;
    Vec3 point;
    float speed;
} Splash;

typedef ARRAY(Body *) Bodies;

/* What the last step brought. Destroying a body does not take it out of these lists. */
typedef struct StepResults {
    ARRAY(Hit) hits;
    ARRAY(Splash) splashes;
    Bodies rubbing;     /* those with a scrape or a roll */
    Bodies lost;        /* those that fell out of an open map */
    bool is_overloaded; /* PAIR_LIMIT or CONTACT_LIMIT was reached */
} StepResults;

Physics *physics_create(const Map *map, const PhysicsSettings *settings, uint64_t seed);
void physics_destroy(Physics *physics);
void physics_set_world_owner(Physics *physics, void *owner);
/* Wakes every prop if gravity changed. After a change of surfaces, give each body its parts again. */
void physics_configure(Physics *physics, const PhysicsSettings *settings);
const StepResults *physics_step(Physics *physics);

size_t physics_collider_count(const Physics *physics); /* of all props */
/* Whether a moving model squeezed a prop in the last step. */
bool physics_is_jammed(const Physics *physics, const Body *model);
/* The last step's contact joints; false past the last. */
bool physics_contact(const Physics *physics, size_t index, ContactInfo *contact);
/* The sides of the contact that a body rests on. False if it rests on nothing. */
bool physics_find_support(Physics *physics, Body *body, Side sides[2]);

#endif
