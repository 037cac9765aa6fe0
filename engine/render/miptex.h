/* A miptex is an 8-bit texture of Quake or GoldSrc, as maps and WADs hold it. Nothing here uses OpenGL. */
#ifndef SCUFF_RENDER_MIPTEX_H
#define SCUFF_RENDER_MIPTEX_H

#include "engine/render/image_file.h"
#include "lib/formats/palette.h"
#include "lib/formats/wad.h"

/* Returns {0}, with a warning, if it is damaged. */
Image miptex_decode(const Miptex *miptex, const Palette *quake, DiagnosticSink diagnostics);

#endif
