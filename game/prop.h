/* Physics props: prop_physics, func_physbox and func_pushable. */
#ifndef SCUFF_GAME_PROP_H
#define SCUFF_GAME_PROP_H

#include "game/entity.h"

enum { PROP_STARTS_ASLEEP = 1, PROP_NEVER_MOVES = 8 };
/* A prop_physics is one collider, and a brush prop one for each of its convex pieces. */
enum { BODY_COLLIDER_LIMIT = 1024, COLLIDER_LIMIT = 100000 };

typedef struct Pose {
    Vec3 origin;
    Quat rotation;
} Pose;

/* Counts the times that something other than a collision turns a prop's velocity round. */
typedef struct Shaking {
    Vec3 stroke; /* the velocity of the last fast stroke */
    double stroke_time;
    double reversal_times[2];
    double last_sound_time;
} Shaking;

/* The state of every prop. */
typedef struct Prop {
    Shape shape;
    Vec3 size;
    Vec3 model_centre;  /* a brush prop's origin: the middle of its model, in the model's space */
    Entity *parent;     /* whose body it is a collider of; NULL if it has a body of its own */
    Entity *next_child; /* a list that starts in the parent */
    Pose in_parent;
    float mass_scale;
    Vec3 dormant_position;
    Shaking shaking;
} Prop;

extern const EntityClass prop_classes[];

/* For classes that are props too: their state begins with a Prop. */
bool prop_spawn(Game *game, Entity *self);
void prop_changed(Game *game, Entity *self, const char *key);
void prop_remove(Game *game, Entity *self);

bool entity_is_prop(const Entity *entity);
/* Its own body or its parent's. NULL if it is no prop. */
Body *prop_body(const Entity *entity);
Pose prop_pose(const Entity *entity);
/* The prop as it is drawn: its shape, size and place. */
void prop_describe(const Entity *entity, Visual *visual);
/* Whether it asked to start asleep, and has slept ever since. */
bool prop_is_dormant(const Entity *entity);
/* Once it and its parts are linked: gets it out of walls, and puts it to sleep if its spawnflags ask for
 * that. Does nothing to other entities. */
void prop_finish(Game *game, Entity *entity);
/* Sets its motion by hand, as `ent_set` and carrying do. Shaking it this way makes it sound. */
void prop_drive(Game *game, Entity *entity, Motion motion);
/* A prop_physics made by the game itself; the surface is given by name. NULL at the entity limit. */
Entity *prop_make(Game *game, const EntityClass *type, const char *surface, const char *shape, Vec3 size,
                  Place place);

#endif
