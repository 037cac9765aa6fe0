/* Taking up new surface scripts while a map runs. It happens whole or not at all, in two halves. */
#ifndef SCUFF_GAME_RELOAD_H
#define SCUFF_GAME_RELOAD_H

#include "game/core/level.h"

/* Reads the scripts, and reports what would go wrong with them. Nothing changes yet. */
SurfaceSet *reload_stage(const Level *level);
/* Takes the set over, and gives every entity its surface again. What uses no changed value is left alone. */
void reload_adopt(Level *level, SurfaceSet *surfaces);

#endif
