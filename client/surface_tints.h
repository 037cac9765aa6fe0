/* The view that paints the world by surface, and its legend. */
#ifndef SCUFF_CLIENT_SURFACE_TINTS_H
#define SCUFF_CLIENT_SURFACE_TINTS_H

#include "engine/api/map.h"
#include "engine/api/snapshot.h"
#include "lib/core/memory.h"
#include "lib/ui/canvas.h"

/* A surface or a texture, and how much of the map it covers. */
typedef struct Coverage {
    uint32_t index;
    float area;
} Coverage;

/* Starts as {0}; freeing it makes it so again. */
typedef struct SurfaceTints {
    ARRAY(Colour) colours;      /* by surface ID */
    ARRAY(Coverage) surfaces;   /* those in the map, but for `default`, largest first */
    ARRAY(Coverage) defaulted;  /* the textures that fell to `default`, largest first */
    float area, defaulted_area; /* of all that is drawn; of those textures */
    uint32_t scripts_serial;
} SurfaceTints;

/* Works them out if it has not yet, or if the scripts have changed. */
void surface_tints_update(SurfaceTints *tints, const Map *map, const Snapshot *snapshot);
void surface_tints_draw_legend(const SurfaceTints *tints, const Canvas *canvas, const NameImport *names,
                               const Map *map, const Snapshot *snapshot);
void surface_tints_free(SurfaceTints *tints);

#endif
