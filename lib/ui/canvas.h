/* A canvas draws the colours, panels and text that the HUD, the menus and the console share. */
#ifndef SCUFF_UI_CANVAS_H
#define SCUFF_UI_CANVAS_H

#include "lib/core/colour.h"
#include "lib/core/str.h"

#define COLOUR_TEXT ((Colour){0.93F, 0.94F, 0.95F, 1})
#define COLOUR_DIM ((Colour){0.62F, 0.66F, 0.71F, 1})
#define COLOUR_ACCENT ((Colour){1, 0.72F, 0.27F, 1})
#define COLOUR_WARNING ((Colour){0.98F, 0.87F, 0.45F, 1})
#define COLOUR_ERROR ((Colour){1, 0.45F, 0.42F, 1})
#define COLOUR_PANEL ((Colour){0.06F, 0.07F, 0.09F, 0.93F})
#define COLOUR_TRACK ((Colour){1, 1, 1, 0.14F})

/* All measures are in pixels. */
typedef struct Rect {
    float x, y, width, height;
} Rect;

/* What a canvas draws with. Places are in pixels from the top left, and the font has a fixed width. */
typedef struct CanvasTarget {
    void *context;
    void (*rectangle)(void *context, float x, float y, float width, float height, Colour colour);
    void (*text)(void *context, float x, float y, float line_height, Colour colour, const char *utf8);
    float (*character_width)(void *context, float line_height);
} CanvasTarget;

/* Makes a target from a table that has members of those names, such as the engine's DrawImport. */
#define CANVAS_TARGET(table)                                                                                 \
    ((CanvasTarget){(table)->context, (table)->rectangle, (table)->text, (table)->character_width})

typedef struct Canvas {
    CanvasTarget target;
    float width, height;
    float line, character; /* These are the height and the width of one character. */
    float gap;             /* This is the padding inside a panel's edge. */
} Canvas;

/* Text grows with the window. */
Canvas canvas_begin(CanvasTarget target, float width, float height);
/* Returns the same canvas with larger or smaller text. */
Canvas canvas_scaled(const Canvas *canvas, float factor);

static inline Colour colour_faded(Colour colour, float share) {
    colour.a *= clampf(share, 0, 1);
    return colour;
}
static inline bool rect_holds(Rect rect, float x, float y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

void canvas_fill(const Canvas *canvas, Rect rect, Colour colour);
/* Draws a dark panel with a coloured top edge. */
void canvas_panel(const Canvas *canvas, Rect rect, Colour edge);
/* Draws a track that is filled from the left by a share of 0 to 1. */
void canvas_bar(const Canvas *canvas, Rect rect, float share, Colour colour);

float canvas_measure(const Canvas *canvas, Str text);
/* Text that is wider than `room` ends in "..". */
void canvas_text(const Canvas *canvas, float x, float y, float room, Colour colour, Str text);
/* Draws text on a backing of its own, to be read over any scene. `anchor` 0 puts its left edge at x, 0.5 its
 * middle and 1 its right edge. */
void canvas_label(const Canvas *canvas, float x, float y, float anchor, Colour colour, Str text);
float canvas_label_height(const Canvas *canvas);

/* Takes the next line that fits in `room` off the front of `rest`, breaking at a space if it can, and always
 * at a \n. Returns false when nothing is left. */
bool canvas_wrap(const Canvas *canvas, Str *rest, float room, Str *line);
size_t canvas_count_lines(const Canvas *canvas, Str text, float room);
/* Draws wrapped text, and returns its height. */
float canvas_paragraph(const Canvas *canvas, float x, float y, float room, Colour colour, Str text);

#endif
