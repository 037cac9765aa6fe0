/* These functions set UTF-8 text on a picture, in the renderer's font. */
#ifndef SCUFF_TEXGEN_LETTERING_H
#define SCUFF_TEXGEN_LETTERING_H

#include "engine/render/font.h"
#include "lib/core/str.h"
#include "tools/texgen/picture.h"

typedef struct Pen {
    Font *font;
    float size;  /* A capital is this many pixels high. */
    int advance; /* Each character is this many pixels wide. */
    Color color;
} Pen;

/* Returns whether the font has every character. */
bool lettering_covers(const Font *font, Str text);

/* Returns the width in pixels. */
float lettering_width(Pen pen, Str text);

/* Draws from `x` along the baseline `y`. What falls outside the picture is dropped. */
void lettering_draw(Picture *picture, Pen pen, float x, float y, Str text);

#endif
