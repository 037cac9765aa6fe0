/* Materials: Nuclide's textures/NAME.mat files, and the blocks of Quake 3's .shader files. They are read as
 * lines of words; the surface rules and the renderer each pick the lines that they understand. */
#ifndef SCUFF_FORMATS_MATERIAL_H
#define SCUFF_FORMATS_MATERIAL_H

#include "lib/core/lexer.h"

enum { MATERIAL_LINE_WORDS = 16 }; /* further words of a line are dropped */

typedef struct MaterialLine {
    int stage; /* 0 in the material itself; 1, 2... in its inner blocks */
    const Str *words;
    size_t count; /* at least 1 */
    Place place;
} MaterialLine;

typedef struct Material {
    const MaterialLine *lines;
    size_t count;
    int stage_count;
} Material;

typedef struct MaterialLibrary MaterialLibrary;

/* Indexes the .shader files. The content must outlast the library. */
MaterialLibrary *material_library_open(const Content *content);
void material_library_close(MaterialLibrary *library);
/* The material of a texture, named with or without "textures/"; a .mat file comes before a shader. NULL if it
 * has none. It lasts as long as the library. */
const Material *material_find(MaterialLibrary *library, const char *texture);

#endif
