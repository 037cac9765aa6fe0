/* Remembers which files the running map was made from, so as to tell when to load it again, and from which.
 */
#ifndef SCUFF_HOST_MAP_WATCH_H
#define SCUFF_HOST_MAP_WATCH_H

#include "engine/host/map_file.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"

/* It starts as {0}. */
typedef struct MapWatch {
    MapFile map;
    /* These are the paths of its .ent and .lit, and of the textures whose sizes a source took. */
    ARRAY(const char *) parts;
    uint64_t stamp, twin_stamp, parts_stamp;
    Arena arena;
} MapWatch;

typedef enum MapChange {
    MAP_UNCHANGED,
    MAP_BEING_SAVED, /* It has changed, and a program still has it open for writing. */
    MAP_SAVED
} MapChange;

/* Reads the map, and from then on watches it. If it is broken, returns NULL and watches what it did before.
 */
World *map_watch_load(MapWatch *watch, Files *files, MapFile map);
/* It changes whenever the map, or its source or build, is written to. */
uint64_t map_watch_stamp(const MapWatch *watch, Files *files);
/* A file that has gone is no change, since editors move the old one aside before they write the new. */
MapChange map_watch_change(const MapWatch *watch, Files *files);
/* Forgets the changes so far, and returns the file to load: for a bare name, the build or the source that was
 * saved. */
MapFile map_watch_take_change(MapWatch *watch, Arena *arena, Files *files);
void map_watch_free(MapWatch *watch);

#endif
