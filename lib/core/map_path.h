/* Where maps are kept in the game folders, and which file a map's name means. */
#ifndef SCUFF_CORE_MAP_PATH_H
#define SCUFF_CORE_MAP_PATH_H

#include "lib/core/arena.h"
#include "lib/core/content.h"

#define MAP_BUILT ".bsp"
#define MAP_SOURCE ".map"

/* Returns the name that "maps/e1m1.bsp", "mapsrc/e1m1.map" and "e1m1" share. */
Str map_path_name(const char *typed);
/* Returns the path of the file that is meant, or NULL if there is none. A bare name means the first of
 * maps/NAME.bsp, maps/NAME.map and mapsrc/NAME.map that any game folder has. */
const char *map_path_find(Arena *arena, const Content *content, const char *typed);
/* Visits, in order, the shortest name of each map: "e1m1", and "e1m1.map" for a source that has a build. */
void map_path_list(const Content *content, ContentVisitor *visit, void *user);

#endif
