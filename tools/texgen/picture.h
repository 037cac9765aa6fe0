/* A picture holds the pixels that a painter gives. */
#ifndef SCUFF_TEXGEN_PICTURE_H
#define SCUFF_TEXGEN_PICTURE_H

#include "tools/texgen/paint.h"

#include <stdbool.h>

typedef struct Picture {
    int width, height;
    Texel *texels; /* The rows run from the top. */
} Picture;

Picture picture_create(int width, int height, Color fill);
void picture_free(Picture *picture);

/* Coordinates wrap round. */
Texel *picture_at(const Picture *picture, int x, int y);

/* Paints a square with smoothed edges, and shades it by its heights. */
Picture picture_paint(Painter *painter, Style style, int size);

/* Returns a picture half as wide and high, in which each texel is the mean of four. */
Picture picture_halve(const Picture *picture);

/* Gives red, green, blue and alpha. */
void texel_bytes(const Texel *texel, uint8_t rgba[4]);

/* Writes a JPEG if `path` ends in .jpg, else a PNG, with alpha only if any of it is clear. On failure, errno
 * says why. */
bool picture_save(const Picture *picture, const char *path);

#endif
