/* What Scuff draws for each surface. It is no part of libscuff. */
#ifndef SCUFF_SURFACE_LOOKS_H
#define SCUFF_SURFACE_LOOKS_H

#include "lib/core/arena.h"
#include "lib/core/content.h"
#include "lib/surface/surface.h"

/* Gives every surface and variant its effect, skin and decal. The arena holds the paths. */
void surface_table_resolve_looks(SurfaceTable *table, const Content *content, Arena *arena);

#endif
