/* From what the user calls a map to its file. */
#ifndef SCUFF_HOST_MAP_FILE_H
#define SCUFF_HOST_MAP_FILE_H

#include "engine/files/files.h"

typedef struct World World;

typedef enum MapNaming {
    NAMED_BY_USER, /* It may be "e1m1", "e1m1.map", "maps/e1m1.bsp", or the path of any .bsp or .map. */
    NAMED_BY_MAP   /* It takes the same forms, but stays within the game folders. */
} MapNaming;

/* Returns NULL, with the cause reported, if the map is missing or broken. */
World *map_file_load(Files *files, const char *name, MapNaming naming);
/* The stamp changes when the map's file does, or its .ent or .lit. */
uint64_t map_file_stamp(Files *files, const char *name, MapNaming naming);

#endif
