/* The game's console commands. */
#ifndef SCUFF_GAME_COMMANDS_H
#define SCUFF_GAME_COMMANDS_H

#include "engine/api/game.h"

void commands_register(Game *game);

#endif
