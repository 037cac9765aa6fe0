/* Fog comes from a map's air, from its liquids as seen from within, and from Quake 3's fog volumes. */
#ifndef SCUFF_RENDER_FOG_H
#define SCUFF_RENDER_FOG_H

#include "engine/render/frame.h"
#include "engine/render/render_material.h"

/* Returns the worldspawn's `fog`, "DENSITY R G B", as Uniforms.fog takes it. */
Vec4 fog_of_world(const World *world);
/* Gives the frame the nearest visible volumes, and the fog of the liquid that the eye is in, else the air's.
 * `materials` is NULL with no map. */
void fog_apply(Frame *frame, const RenderMaterials *materials, Vec4 air);

#endif
