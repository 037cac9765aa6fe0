/* Draws the ropes of phys_lengthconstraint and phys_pulleyconstraint, as strings of thin cylinders. */
#ifndef SCUFF_GAME_PROPS_ROPE_VISUALS_H
#define SCUFF_GAME_PROPS_ROPE_VISUALS_H

#include "game/core/entity.h"

enum { ROPE_VISUAL_LIMIT = 64 };

/* Returns how many it filled in, which is 0 for any other entity. */
size_t rope_describe(const Level *level, const Entity *entity, Visual visuals[ROPE_VISUAL_LIMIT]);

#endif
