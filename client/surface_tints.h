/* The view that paints the world by surface, and its legend. */
#ifndef SCUFF_CLIENT_SURFACE_TINTS_H
#define SCUFF_CLIENT_SURFACE_TINTS_H

#include "engine/api/map.h"
#include "engine/api/snapshot.h"
#include "lib/core/memory.h"
#include "lib/ui/canvas.h"

/* Says how much of the map a surface or a texture covers. */
typedef struct Coverage {
    uint32_t index;
    float area;
} Coverage;

/* It starts as {0}, and freeing it makes it so again. */
typedef struct SurfaceTints {
    ARRAY(Colour) colours;      /* The index is a surface ID. */
    ARRAY(Coverage) surfaces;   /* These are in the map, largest first; `default` is left out. */
    ARRAY(Coverage) defaulted;  /* These textures fell to `default`; the largest is first. */
    float area, defaulted_area; /* These are the areas of all that is drawn, and of those textures. */
    uint32_t scripts_serial;
} SurfaceTints;

/* Works them out if it has not yet, or if the scripts have changed. */
void surface_tints_update(SurfaceTints *tints, const Map *map, const Snapshot *snapshot);
void surface_tints_draw_legend(const SurfaceTints *tints, const Canvas *canvas, const NameImport *names,
                               const Map *map, const Snapshot *snapshot);
void surface_tints_free(SurfaceTints *tints);

#endif
