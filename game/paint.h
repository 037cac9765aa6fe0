/* The commands that give a texture or a model's material a surface by saving a rule, and that go through the
 * floors which have none. */
#ifndef SCUFF_GAME_PAINT_H
#define SCUFF_GAME_PAINT_H

#include "engine/api/game.h"

void paint_register(Game *game);

#endif
