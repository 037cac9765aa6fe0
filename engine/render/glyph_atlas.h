/* One texture holds the glyphs of all sizes. Each is rasterised when it is first wanted. */
#ifndef SCUFF_RENDER_GLYPH_ATLAS_H
#define SCUFF_RENDER_GLYPH_ATLAS_H

#include "engine/render/font.h"
#include "engine/render/gpu.h"

/* The atlas is full when its texture is, or when it has this many glyphs. A pixel takes one byte. */
enum { GLYPH_ATLAS_SIDE = 2048 /* pixels */, GLYPH_LIMIT = 4096 };

typedef struct Glyph {
    uint32_t code_point;
    uint16_t x, y, width, height; /* These are its pixels in the texture. A free slot has no height. */
} Glyph;

typedef struct GlyphAtlas {
    Font *font;
    GLuint texture;               /* It is white, and its alpha is the glyphs' coverage. */
    Glyph slots[2 * GLYPH_LIMIT]; /* This is a hash table with linear probing. */
    int count;
    int x, y, row_height; /* The next glyph goes here, in the row that is being filled. */
} GlyphAtlas;

/* Returns false, with an error, if there is no font. Nothing then needs closing. */
bool glyph_atlas_open(GlyphAtlas *atlas, DiagnosticSink diagnostics);
void glyph_atlas_close(GlyphAtlas *atlas);

/* Returns the width of every character at that line height, in pixels. */
int glyph_width(int line_height);
/* Returns NULL if the glyph is new and the atlas is full. An empty atlas always has room. */
const Glyph *glyph_atlas_find(GlyphAtlas *atlas, uint32_t code_point, int line_height);
/* Forgets every glyph, so whatever uses them must have been drawn. */
void glyph_atlas_clear(GlyphAtlas *atlas);

#endif
