/* A WAD is an archive of textures: Quake has WAD2, and GoldSrc has WAD3. Nothing here uses OpenGL. */
#ifndef SCUFF_RENDER_WAD_H
#define SCUFF_RENDER_WAD_H

#include "engine/render/miptex.h"
#include "lib/core/str.h"

typedef void WadVisitor(void *user, const Miptex *miptex);

/* Visits each texture, in the file's order. What is damaged gets a warning, and is passed over. */
void wad_read(const ContentFile *file, DiagnosticSink diagnostics, WadVisitor *visit, void *user);
/* Takes the next file name off a worldspawn's `wad` value, without its folders. Returns false when none is
 * left. */
bool wad_next_name(Str *list, Str *name);
/* Looks for that file in the game folders' root, then beside the maps. */
bool wad_find(const Content *content, Str name, ImagePath *found);

#endif
