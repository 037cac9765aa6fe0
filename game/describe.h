/* The game as the client sees it: the snapshot, and the inspector's rows in it. */
#ifndef SCUFF_GAME_DESCRIBE_H
#define SCUFF_GAME_DESCRIBE_H

#include "engine/api/game.h"

void describe_game(Game *game, uint32_t wants, Snapshot *snapshot);
/* Fills Game.inspection with what there is to say about the thing under the crosshair. */
void inspect_aim(Game *game);

#endif
