/* Writes WAD3, the texture archive of GoldSrc maps and their editors. */
#ifndef SCUFF_TEXGEN_WAD_H
#define SCUFF_TEXGEN_WAD_H

#include "engine/base/memory.h"
#include "tools/texgen/picture.h"

/* Starts as {0}. */
typedef struct Wad {
    ARRAY(uint8_t) bytes, directory;
} Wad;

/* Adds a picture with its palette and smaller copies. Returns NULL, or why the format cannot hold it. */
const char *wad_add(Wad *wad, const char *name, const Picture *picture);
/* Completes the file in `bytes`. Nothing may be added after it. */
void wad_finish(Wad *wad);
void wad_free(Wad *wad);

#endif
