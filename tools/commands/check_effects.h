/* What `scuff check` looks for in particle effects, which the game misses only when a shot needs one. */
#ifndef SCUFF_COMMANDS_CHECK_EFFECTS_H
#define SCUFF_COMMANDS_CHECK_EFFECTS_H

#include "lib/core/content.h"
#include "lib/surface/surface.h"

/* Warns of each effect that an entry names and that no particle file has. */
void check_effects(const Content *content, const SurfaceTable *table);

#endif
