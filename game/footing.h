/* What the player stands on, holds on to and is in. Each of these fills in its part of the Player. */
#ifndef SCUFF_GAME_FOOTING_H
#define SCUFF_GAME_FOOTING_H

#include "engine/api/game.h"

void footing_find_ground(Game *game);
void footing_find_liquid(Game *game);
/* Returns the normal of a ladder or climbable face in reach, or zero; and MoveWish.ladder_goes_on. */
Vec3 footing_find_ladder(Game *game, const UserCommand *command, bool *goes_on);

#endif
