/* The game as the client sees it, which is the snapshot. */
#ifndef SCUFF_GAME_DESCRIBE_H
#define SCUFF_GAME_DESCRIBE_H

#include "engine/api/game.h"

void describe_game(Game *game, uint32_t wants, Snapshot *snapshot);

#endif
