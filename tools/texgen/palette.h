/* The 256 colours that a WAD3 texture carries with it. */
#ifndef SCUFF_TEXGEN_PALETTE_H
#define SCUFF_TEXGEN_PALETTE_H

#include "tools/texgen/picture.h"

/* The last colour is kept for holes, as GoldSrc has it. */
enum { PALETTE_SIZE = 256, PALETTE_HOLE = 255 };

typedef struct Palette {
    uint8_t colors[PALETTE_SIZE][3];
    int used;
} Palette;

/* Chooses colours for a picture by cutting the most varied group of its pixels in two, again and again. */
Palette palette_choose(const Picture *picture);

/* The index of the nearest colour, or PALETTE_HOLE for a texel that is mostly clear. */
uint8_t palette_index(const Palette *palette, const Texel *texel);

#endif
