/* The pieces of something broken: small props of its surface, which soon fade. */
#ifndef SCUFF_GAME_DEBRIS_H
#define SCUFF_GAME_DEBRIS_H

#include "game/prop.h"

enum { DEBRIS_LIMIT = 96 }; /* pieces at once; the oldest make way */

extern const EntityClass debris_class;

/* Fills a box with pieces that fly off at about that velocity. */
void debris_scatter(Game *game, SurfaceId surface, Pose middle, Vec3 size, Vec3 velocity);

#endif
