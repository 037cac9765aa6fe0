/* These functions draw rectangles and text, in pixels from the top left. */
#ifndef SCUFF_RENDER_DRAW2D_H
#define SCUFF_RENDER_DRAW2D_H

#include "engine/api/draw.h"
#include "engine/render/batch.h"
#include "engine/render/glyph_atlas.h"

typedef struct Draw2d {
    Batch *batch;
    DrawState draw; /* What is in the batch will be drawn with this. */
    GlyphAtlas glyphs;
} Draw2d;

/* Returns false, with an error, if there is no font. Nothing then needs closing. */
bool draw2d_open(Draw2d *draw2d, Batch *batch, DiagnosticSink diagnostics);
void draw2d_close(Draw2d *draw2d);
void draw2d_begin(Draw2d *draw2d, int width, int height);
void draw2d_rectangle(Draw2d *draw2d, float x, float y, float width, float height, Colour colour);
/* A line feed starts a new line. */
void draw2d_text(Draw2d *draw2d, float x, float y, float line_height, Colour colour, const char *utf8);
float draw2d_character_width(float line_height);
/* Draws what is waiting. Call it before the batch is put to another use. */
void draw2d_flush(Draw2d *draw2d);

#endif
