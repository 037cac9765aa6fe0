/* A WAD3 texture carries a table of 256 colours with it. */
#ifndef SCUFF_TEXGEN_COLOR_TABLE_H
#define SCUFF_TEXGEN_COLOR_TABLE_H

#include "tools/texgen/picture.h"

/* The last colour is kept for holes, as GoldSrc has it. */
enum { COLOR_TABLE_SIZE = 256, COLOR_TABLE_HOLE = 255 };

typedef struct ColorTable {
    uint8_t colors[COLOR_TABLE_SIZE][3];
    int used;
} ColorTable;

/* Chooses colours for a picture by cutting the most varied group of its pixels in two, again and again. */
ColorTable color_table_choose(const Picture *picture);

/* Returns the index of the nearest colour, or COLOR_TABLE_HOLE for a texel that is mostly clear. */
uint8_t color_table_index(const ColorTable *palette, const Texel *texel);

#endif
