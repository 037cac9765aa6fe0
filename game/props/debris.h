/* The pieces of something broken: small props of its surface, which soon fade. */
#ifndef SCUFF_GAME_PROPS_DEBRIS_H
#define SCUFF_GAME_PROPS_DEBRIS_H

#include "game/core/entity.h"

enum { DEBRIS_LIMIT = 96 }; /* pieces at once; the oldest make way */

extern const EntityClass debris_class;

/* Fills a box with pieces that fly off at about that velocity. */
void debris_scatter(Level *level, SurfaceId surface, Pose middle, Vec3 size, Vec3 velocity);

#endif
