/* The showcase's sky box is a summer afternoon with some cloud. */
#ifndef SCUFF_TEXGEN_SUMMER_SKY_H
#define SCUFF_TEXGEN_SUMMER_SKY_H

#include "tools/texgen/picture.h"

enum { SKY_SIDES = 6 };

/* Returns the ending of a side's file name, such as "rt". */
const char *summer_sky_suffix(int side);

Picture summer_sky_paint(int side, int size);

#endif
