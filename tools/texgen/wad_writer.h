/* Writes WAD3, the texture archive of GoldSrc maps and their editors. */
#ifndef SCUFF_TEXGEN_WAD_WRITER_H
#define SCUFF_TEXGEN_WAD_WRITER_H

#include "lib/core/memory.h"
#include "tools/texgen/picture.h"

/* A writer starts as {0}. */
typedef struct WadWriter {
    ARRAY(uint8_t) bytes, directory;
} WadWriter;

/* Adds a picture with its palette and smaller copies. Returns NULL, or why the format cannot hold it. */
const char *wad_writer_add(WadWriter *wad, const char *name, const Picture *picture);
/* Completes the file in `bytes`. Nothing may be added after it. */
void wad_writer_finish(WadWriter *wad);
void wad_writer_free(WadWriter *wad);

#endif
