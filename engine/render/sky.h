/* These functions make the images of skies. Nothing here uses OpenGL. */
#ifndef SCUFF_RENDER_SKY_H
#define SCUFF_RENDER_SKY_H

#include "engine/render/image_file.h"

/* The sides are in the order of OpenGL's cube maps, in which the world's direction (x, y, z) is (-y, z,
 * x). */
enum { SKY_SIDES = 6 };

/* Finds one side of the box whose paths start with `name`, such as "desert" or "env/space". */
bool sky_find_side(const Content *content, const char *name, int side, ImagePath *found);
/* Returns whether any side is there. */
bool sky_has_box(const Content *content, const char *name);
/* Loads six squares of one size. A side that is missing is from a plain daytime sky. */
void sky_load_box(const Content *content, const char *name, Image sides[SKY_SIDES]);
/* A Quake sky holds its near layer on the left, where black is clear, and its far layer on the right. */
Image sky_layer(const Image *sky, bool near);

#endif
