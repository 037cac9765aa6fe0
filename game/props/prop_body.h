/* The body that a prop and its parts make together. */
#ifndef SCUFF_GAME_PROPS_PROP_BODY_H
#define SCUFF_GAME_PROPS_PROP_BODY_H

#include "game/props/prop_state.h"

/* Its own body or its parent's. NO_BODY if it is no prop, or NULL. */
BodyId prop_body(const Entity *entity);
/* The same for a prop, and any other entity's own. */
static inline BodyId entity_whole_body(const Entity *entity) {
    return entity_is_prop(entity) ? prop_body(entity) : entity->body;
}
BodyState prop_body_state(const Level *level, const Entity *entity);
/* Where its `origin` is: the middle of a shape or of brushes, and a model's own origin. */
Pose prop_pose(const Level *level, const Entity *entity);
/* The middle of the box that prop_size gives. */
Pose prop_middle(const Level *level, const Entity *entity);
Vec3 prop_size(const Entity *entity);
/* Fills in the prop as it is drawn: its shape, size and place. */
void prop_describe(const Level *level, const Entity *entity, Visual *visual);

/* Whether its body and the map have room for its colliders, in place of the `held` that it has now. If not,
 * that is reported, with what becomes of it. */
bool prop_has_colliders_left(Level *level, const Entity *self, size_t held, const char *outcome);
/* What multiplies the mass that its surfaces give it. */
float prop_mass_factor(const Level *level, const Entity *entity);

/* What its own part of the body is made of. They last until the next call. */
MassShares prop_mass_shares(const Level *level, const Entity *entity);

/* These are for prop.c. */
void prop_make_body(Level *level, Entity *self, Pose pose);
/* Gives the body of a prop that has one all of its parts again. */
void prop_rebuild(Level *level, Entity *root);
void prop_join(Level *level, Entity *self, Entity *root);
/* It is left with no body. */
void prop_leave_parent(Level *level, Entity *self);
/* Moves one that has a parent within that. */
void prop_place_part(Level *level, Entity *self, Pose pose);

#endif
