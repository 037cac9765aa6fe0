/* The sounds of the player's own feet: steps, landings and splashes. */
#ifndef SCUFF_GAME_FOOTSTEPS_H
#define SCUFF_GAME_FOOTSTEPS_H

#include "engine/api/game.h"
#include "game/player_move.h"

/* After a move of `distance` units. */
void footsteps_tick(Game *game, const MoveWish *wish, float distance, WaterLevel water_before);

#endif
