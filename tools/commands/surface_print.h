/* A surface as JSON, as a script, and as a cell of a listing. */
#ifndef SCUFF_COMMANDS_SURFACE_PRINT_H
#define SCUFF_COMMANDS_SURFACE_PRINT_H

#include "lib/core/arena.h"
#include "lib/surface/values.h"

#include <stdio.h>

/* `with_sources` adds where each value came from. */
void surface_print_json(FILE *out, const SurfaceTable *table, SurfaceId id, bool with_sources);
/* Prints one entry that merges all those of that name. Read again, such a script gives the same table. */
void surface_print_script(FILE *out, const SurfaceTable *table, SurfaceId id);

/* Returns a value for people to read: with its unit, as "(silence)" for "", or as "(none)" if nothing sets
 * it. */
const char *surface_value_text(Arena *arena, const SurfaceTable *table, SurfaceId id, SurfaceKey key);
const char *surface_source_text(Arena *arena, const SurfaceValue *value);

#endif
