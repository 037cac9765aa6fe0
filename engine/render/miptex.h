/* The 8-bit textures of Quake and GoldSrc, as maps and WADs hold them. No OpenGL here. */
#ifndef SCUFF_RENDER_MIPTEX_H
#define SCUFF_RENDER_MIPTEX_H

#include "engine/render/image_file.h"

enum { PALETTE_SIZE = 768, MIPTEX_NAME_SIZE = 16 };

#define PALETTE_PATH "gfx/palette.lmp"

typedef struct Palette {
    uint8_t rgb[PALETTE_SIZE];
} Palette;

typedef struct Miptex {
    const char *name;     /* decides whether it has holes, and whether it may glow */
    const uint8_t *bytes; /* from its header on */
    size_t size;          /* that may be read */
    bool has_palette;     /* GoldSrc's kind: its own follows the pixels */
    const char *file;     /* for messages */
} Miptex;

/* The game folders' PALETTE_PATH, else Quake's own. */
Palette palette_load(const Content *content);
/* {0}, with a warning, if it is damaged. */
Image miptex_decode(const Miptex *miptex, const Palette *quake, DiagnosticSink diagnostics);

#endif
