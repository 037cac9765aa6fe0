/* The game's console commands. */
#ifndef SCUFF_GAME_COMMANDS_H
#define SCUFF_GAME_COMMANDS_H

#include "game/core/level.h"

void commands_register(Game *game);
/* Takes a command's `user`, the Game. Returns NULL unless a map is running. What earlier commands removed is
 * freed first. */
Level *running_level(void *user, const CommandCall *call);

#endif
