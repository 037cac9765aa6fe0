/* Scuff's typeface: pen strokes of one width, drawn afresh for each size so that they are
 * sharp. No OpenGL. */
#ifndef SCUFF_RENDER_FONT_H
#define SCUFF_RENDER_FONT_H

#include "engine/render/image.h"

enum { FONT_COLUMNS = 16, FONT_ROWS = 12 }; /* cells in a sheet */

/* Of every character, in pixels. */
int font_width(int line_height);
/* The cell of a character. It has ASCII, the letters of Latin-1 and some signs; the rest are a box. */
int font_cell(uint32_t code_point);
/* White on clear, in cells of font_width by line_height. */
Image font_sheet(int line_height);

#endif
