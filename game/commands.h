/* The game's console commands. */
#ifndef SCUFF_GAME_COMMANDS_H
#define SCUFF_GAME_COMMANDS_H

#include "engine/api/game.h"

void commands_register(Game *game);
/* Emits a state event for each entity that is watched. */
void commands_report_watched(Game *game);

#endif
