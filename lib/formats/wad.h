/* A WAD is an archive of textures: Quake has WAD2, and GoldSrc has WAD3. */
#ifndef SCUFF_FORMATS_WAD_H
#define SCUFF_FORMATS_WAD_H

#include "lib/formats/entity_text.h"
#include "lib/formats/image_path.h"

enum { MIPTEX_NAME_SIZE = 16, MIPTEX_HEADER_SIZE = 40 };

typedef struct Miptex {
    const char *name;     /* This decides whether it has holes, and whether it may have fullbrights. */
    const uint8_t *bytes; /* These start with its header. */
    size_t size;          /* This many bytes may be read. */
    bool has_palette;     /* In GoldSrc's kind, a palette follows the pixels. */
    const char *file;     /* Messages name this file. */
} Miptex;

typedef void WadVisitor(void *user, const Miptex *miptex);

/* Visits each texture, in the file's order. What is damaged gets a warning, and is passed over. */
void wad_read(const ContentFile *file, DiagnosticSink diagnostics, WadVisitor *visit, void *user);
/* Returns the list of WADs that a map names. */
Str wad_list(const EntityKeys *worldspawn);
/* Takes the next path off that list. Returns false when none is left. */
bool wad_next_path(Str *list, Str *path);
/* Looks for the path's file name in the game folders' root, then beside the maps and their sources. Failing
 * that, it tries again with the path's last folder, then its last two, and so on. */
bool wad_find(const Content *content, Str path, ImagePath *found);

#endif
