/* What the player stands on, holds on to and is in. Each of these fills in its part of the Player. */
#ifndef SCUFF_GAME_PLAYER_FOOTING_H
#define SCUFF_GAME_PLAYER_FOOTING_H

#include "game/player/state.h"

void footing_find_ground(Player *player);
void footing_find_liquid(Player *player);
/* Returns the normal of a ladder or climbable face in reach, or zero; and MoveWish.ladder_goes_on. */
Vec3 footing_find_ladder(Player *player, const UserCommand *command, bool *goes_on);

#endif
