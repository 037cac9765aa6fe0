/* A sign is a board with lettering. */
#ifndef SCUFF_TEXGEN_SIGN_H
#define SCUFF_TEXGEN_SIGN_H

#include "engine/render/font.h"
#include "tools/texgen/picture.h"

typedef struct Sign {
    const char *name; /* This names the texture. */
    int width, height;
    uint32_t color; /* This lies behind the title. */
    const char *title;
    /* This is up to four lines, or NULL for a board that is all title. `[E]` is drawn as a key. */
    const char *body;
} Sign;

/* Fills `picture`, which the caller frees either way. Returns NULL, or why the text could not be set. */
const char *sign_draw(const Sign *sign, Font *font, Picture *picture);

#endif
