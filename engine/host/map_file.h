/* From what the user calls a map to its file. */
#ifndef SCUFF_HOST_MAP_FILE_H
#define SCUFF_HOST_MAP_FILE_H

#include "engine/files/files.h"
#include "lib/core/arena.h"

typedef struct World World;

typedef enum MapNaming {
    NAMED_BY_USER, /* It may be "e1m1", "e1m1.map", "maps/e1m1.bsp", or the path of any .bsp or .map. */
    NAMED_BY_MAP   /* It takes the same forms, but stays within the game folders. */
} MapNaming;

typedef struct MapFile {
    const char *name; /* It has no folder or extension, as in "e1m1". */
    const char *path;
    bool is_real; /* The path is the system's, not one within the game folders. */
    bool is_bare; /* The name that was typed said neither .bsp nor .map. */
} MapFile;

/* Returns false, with the cause reported, if there is no such map. */
bool map_file_find(Arena *arena, Files *files, const char *typed, MapNaming naming, MapFile *map);
/* Returns NULL, with the cause reported, if the map is broken. */
World *map_file_read(const Content *content, MapFile map);
/* Finds and reads a map. */
World *map_file_load(Files *files, const char *typed, MapNaming naming);

/* For a bare name, returns the source of a build or the build of a source. The path is NULL if there is none.
 */
MapFile map_file_twin(Arena *arena, Files *files, MapFile map);
/* Returns what to tell someone who may have meant something else, or NULL: a bare name means a build that is
 * older than its source, or a path leads to a source in a mod that is not among the game folders. */
const char *map_file_note(Arena *arena, Files *files, MapFile map);

#endif
