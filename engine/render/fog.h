/* The haze of a map's air, of its liquids from within, and of Quake 3's volumes of fog. */
#ifndef SCUFF_RENDER_FOG_H
#define SCUFF_RENDER_FOG_H

#include "engine/render/frame.h"
#include "engine/render/paint.h"

/* The worldspawn's `fog`, "DENSITY R G B", as Uniforms.fog takes it. */
Vec4 fog_of_world(const World *world);
/* Gives the frame the fog of the liquid that the eye is in, else the air's; and the nearest volumes in sight.
 * `paints` is NULL with no map. */
void fog_apply(Frame *frame, const Paints *paints, Vec4 air);

#endif
