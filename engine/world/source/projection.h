/* How each form of .map lays a texture on a side. */
#ifndef SCUFF_WORLD_SOURCE_PROJECTION_H
#define SCUFF_WORLD_SOURCE_PROJECTION_H

#include "lib/mesh/precise.h"

/* Each of a texture's two coordinates is dot(axis, point) + offset. */
typedef struct TextureProjection {
    Precise axes[2];
    double offsets[2];
    bool is_in_repeats; /* The unit is the image's size. Otherwise it is a texel. */
} TextureProjection;

/* The numbers are two shifts, an angle in degrees and two scales. */
TextureProjection projection_quake(Precise normal, const double *numbers);
/* The numbers are two axes, each followed by its shift, then an unused angle and two scales. */
TextureProjection projection_valve(Precise normal, const double *numbers);
/* The numbers are the two rows of a brush primitive's matrix. */
TextureProjection projection_primitive(Precise normal, const double *numbers);
/* QuArK puts the plane's three points at corners of a texture: its origin, then 128 texels across and up. */
TextureProjection projection_quark(Precise origin, Precise across, Precise up);

#endif
