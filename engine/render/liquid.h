/* These functions say how clear the liquids of a Quake or GoldSrc map are. Nothing here uses OpenGL. */
#ifndef SCUFF_RENDER_LIQUID_H
#define SCUFF_RENDER_LIQUID_H

#include "engine/world/world.h"

/* Returns the liquid contents that the visibility data lets the eye see into. Behind others, nothing is
 * drawn. */
uint32_t liquids_seen_through(const World *world);
/* Returns the worldspawn's `wateralpha`, `slimealpha`, `lavaalpha` or `telealpha`, else what suits the kind
 * of liquid. One that is not among `seen_through` gives 1. */
float liquid_alpha(const World *world, const MapTexture *texture, uint32_t seen_through);

#endif
