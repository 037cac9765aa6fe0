/* Puts the player back where they stood before the map was loaded again. */
#ifndef SCUFF_GAME_RESUME_H
#define SCUFF_GAME_RESUME_H

#include "game/core/level.h"

/* If something solid is there now, the player goes to the nearest free place over a floor. If there is none,
 * they stay at the map's start. */
void resume_player(Level *level, Vec3 feet, Vec3 angles, bool ducked);

#endif
