/* Filling a map with its entities; and the classes that belong to the map as a whole. */
#ifndef SCUFF_GAME_LEVEL_H
#define SCUFF_GAME_LEVEL_H

#include "game/entity.h"

extern const EntityClass level_classes[];

/* Spawns the world, the player and the map's entities. */
void level_populate(Game *game);

#endif
