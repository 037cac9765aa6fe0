/* A typeface of round-ended strokes, which stays crisp at any size. */
#ifndef SCUFF_TEXGEN_LETTERING_H
#define SCUFF_TEXGEN_LETTERING_H

#include "tools/texgen/picture.h"

#include <stddef.h>

typedef struct Pen {
    float size;   /* height of a capital, in pixels */
    float weight; /* width of a stroke, as a share of `size` */
    Color color;
} Pen;

/* Whether every character has a shape: letters, digits, the space and some punctuation. */
bool lettering_covers(const char *text, size_t length);

/* In pixels, with the gap after the last character. */
float lettering_width(Pen pen, const char *text, size_t length);

/* Draws from `x` along the baseline `y`. What falls outside the picture is dropped. */
void lettering_draw(Picture *picture, Pen pen, float x, float y, const char *text, size_t length);

#endif
