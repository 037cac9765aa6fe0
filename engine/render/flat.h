/* Rectangles and text, in pixels from the top left. */
#ifndef SCUFF_RENDER_FLAT_H
#define SCUFF_RENDER_FLAT_H

#include "engine/api/draw.h"
#include "engine/render/batch.h"
#include "engine/render/glyph_atlas.h"

typedef struct Flat {
    Batch *batch;
    Draw draw; /* of what is in the batch */
    GlyphAtlas glyphs;
} Flat;

/* Returns false, with an error, if there is no font. Nothing then needs closing. */
bool flat_open(Flat *flat, Batch *batch, DiagnosticSink diagnostics);
void flat_close(Flat *flat);
void flat_begin(Flat *flat, int width, int height);
void flat_rectangle(Flat *flat, float x, float y, float width, float height, Colour colour);
/* A line feed starts a new line. */
void flat_text(Flat *flat, float x, float y, float line_height, Colour colour, const char *utf8);
float flat_character_width(float line_height);
/* Draws what is waiting. Needed before the batch is put to another use. */
void flat_flush(Flat *flat);

#endif
