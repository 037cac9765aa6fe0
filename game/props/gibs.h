/* What a thing breaks into: gib models if it has any that load, else shards of its own model, else chips. */
#ifndef SCUFF_GAME_PROPS_GIBS_H
#define SCUFF_GAME_PROPS_GIBS_H

#include "game/props/debris.h"

/* Loads its gib models or has its shards cut, so that breaking need not wait for either. A prop with no
 * health will hardly ever break, so its shards wait until it does. */
void gibs_prepare(Level *level, const Entity *entity);
/* Takes its measure, which must be done before it is removed. The pieces are to fly off at about that
 * velocity. */
Wreck gibs_measure(const Level *level, const Entity *entity, Vec3 velocity);
void gibs_scatter(Level *level, const Entity *entity, const Wreck *wreck);

#endif
