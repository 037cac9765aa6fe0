/* Setting a prop down: the hands take it to what is below, and stay with it until it has settled. */
#ifndef SCUFF_GAME_PLAYER_LOWERING_H
#define SCUFF_GAME_PLAYER_LOWERING_H

#include "game/player/state.h"

/* False if there is nothing in reach to set it on, or the player is in no position to. */
bool lowering_begin(Player *player, const Entity *prop);
void lowering_tick(Player *player);

#endif
