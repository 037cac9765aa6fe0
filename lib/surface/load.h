/* To make a surface table, read the scripts, add the variants that faces need, and then resolve the
 * assets. */
#ifndef SCUFF_SURFACE_LOAD_H
#define SCUFF_SURFACE_LOAD_H

#include "lib/core/content.h"
#include "lib/surface/surface.h"

/* Reads and resolves the scripts. Mistakes go to the content's diagnostics, and all else is read. */
SurfaceTable *surface_table_load(const Content *content, ContentScope scope);
void surface_table_free(SurfaceTable *table);

/* Returns the surface as it is on a face that silences steps or has a letter of its own. `gamematerial` may
 * be NULL, and applies only to a surface that sets none. The variant is made on first use, which may move the
 * table's surfaces. */
SurfaceId surface_variant(SurfaceTable *table, SurfaceId id, const char *gamematerial, bool silent_steps);

typedef struct SoundResolver {
    void *context;
    SoundId (*resolve)(void *context, const SoundRequest *request); /* NULL leaves every sound NO_SOUND. */
} SoundResolver;

/* Gives every surface and variant its sounds, effect, skin and decal. The table's `bundled` must be set. */
void surface_table_resolve_assets(SurfaceTable *table, const Content *content, SoundResolver sounds);

#endif
