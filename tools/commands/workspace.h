/* What a listing works from: the game folders, their surfaces, and perhaps a map. */
#ifndef SCUFF_COMMANDS_WORKSPACE_H
#define SCUFF_COMMANDS_WORKSPACE_H

#include "engine/host/options.h"
#include "engine/world/world.h"
#include "game/binding/map_textures.h"
#include "lib/core/diagnostic_log.h"

typedef struct Workspace {
    DiagnosticLog log;
    Files *files;
    const Content *content;
    World *world;   /* This and `map` are NULL if no map was named. */
    const Map *map; /* This points into `world`. */
    SurfaceSet *surfaces;
} Workspace;

/* Opens only the folders. The workspace must not move afterwards, and is to be closed even if this fails. */
bool workspace_open_folders(Workspace *workspace, const Options *options);
/* Also loads the map, unless that is NULL, and the surfaces. Mistakes in scripts do not make it fail. */
bool workspace_open(Workspace *workspace, const Options *options, const char *map);
/* Prints the diagnostics, and returns the exit status for `done`. */
int workspace_close(Workspace *workspace, bool done);

#endif
