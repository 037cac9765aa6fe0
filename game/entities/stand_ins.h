/* What stands in for the parts of a game that Scuff lacks: skill levels, monsters and pickups. */
#ifndef SCUFF_GAME_ENTITIES_STAND_INS_H
#define SCUFF_GAME_ENTITIES_STAND_INS_H

#include "game/core/entity.h"

/* Whether the map keeps this entity for another skill level or kind of game than Scuff plays. */
bool map_leaves_out(const Level *level, const EntityKeys *keys);
/* For a monster or a pickup that triggers something, a class that does so in its place; else NULL. */
const EntityClass *stand_in_for(const EntityKeys *keys);

#endif
