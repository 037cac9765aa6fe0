/* What textures.c and shaders.c share. */
#ifndef SCUFF_WORLD_SOURCE_TEXTURES_H
#define SCUFF_WORLD_SOURCE_TEXTURES_H

#include "engine/world/source/source.h"

/* Sets the size from the image file of that name, whatever its extension. Returns false if there is none. */
bool source_measure_image(const Source *source, const char *name, WorldImage *image);
/* Does the work of source_load_textures for a Quake 3 source. */
void source_load_shaders(Source *source);

#endif
