/* The sounds of the player's own feet: steps, landings and splashes. */
#ifndef SCUFF_GAME_PLAYER_FOOTSTEPS_H
#define SCUFF_GAME_PLAYER_FOOTSTEPS_H

#include "game/player/state.h"

/* After a move of `distance` units. */
void footsteps_tick(Player *player, const MoveWish *wish, float distance, WaterLevel water_before);

#endif
