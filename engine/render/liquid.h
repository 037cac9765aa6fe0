/* How clear the liquids of a Quake or GoldSrc map are. No OpenGL here. */
#ifndef SCUFF_RENDER_LIQUID_H
#define SCUFF_RENDER_LIQUID_H

#include "engine/world/world.h"

/* The liquid contents that the visibility data lets the eye see into. Behind others, nothing is drawn. */
uint32_t liquids_seen_through(const World *world);
/* The worldspawn's `wateralpha`, `slimealpha`, `lavaalpha` or `telealpha`, else what suits its kind; but 1
 * unless it is among `seen_through`. */
float liquid_alpha(const World *world, const MapTexture *texture, uint32_t seen_through);

#endif
