/* DejaVu Sans Mono is drawn by FreeType. Nothing here uses OpenGL. */
#ifndef SCUFF_RENDER_FONT_H
#define SCUFF_RENDER_FONT_H

#include "lib/core/diagnostics.h"

#include <stdbool.h>
#include <stdint.h>

#define FONT_CAPITAL_HEIGHT 0.626F /* This is a share of a cell's height. */

typedef struct Font Font;
typedef enum FontWeight { FONT_REGULAR, FONT_BOLD } FontWeight;

/* Returns NULL, with an error, if the font is not installed or cannot be read. */
Font *font_open(FontWeight weight, DiagnosticSink diagnostics);
/* Takes NULL. */
void font_close(Font *font);

bool font_has(const Font *font, uint32_t code_point);
/* Returns how many rows of a cell of that height lie above the baseline. */
int font_baseline(const Font *font, int height);
/* Fits a character to a cell of that many pixels, and returns how much of each pixel it covers, from 0 to 255
 * in rows from the top. The caller frees that. A character that the font lacks is drawn as a box. */
uint8_t *font_rasterise(Font *font, uint32_t code_point, int width, int height);

#endif
