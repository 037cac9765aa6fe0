/* What `scuff check` looks for in particle effects, which the game misses only when a shot needs one. */
#ifndef SCUFF_TOOLS_CHECK_EFFECTS_H
#define SCUFF_TOOLS_CHECK_EFFECTS_H

#include "engine/api/content.h"
#include "game/surface/surface.h"

/* Warns of each effect that an entry names and that no particle file has. */
void check_effects(const Content *content, const SurfaceTable *table);

#endif
