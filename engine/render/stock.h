/* The pictures that the renderer makes for itself. */
#ifndef SCUFF_RENDER_STOCK_H
#define SCUFF_RENDER_STOCK_H

#include "engine/render/texture.h"

typedef struct Stock {
    Texture soft_dot;
    Texture stand_in, stand_in_grate;    /* for a missing texture, and for a missing cut-out */
    Texture round_shadow, square_shadow; /* white where it is darkest */
} Stock;

void stock_make(Stock *stock, const Gpu *gpu);
void stock_free(Stock *stock);

#endif
