/* The camera's path in a timedemo: one full turn at each of a few places that the map's entities mark. It
 * depends on nothing but the map. */
#ifndef SCUFF_PLAY_DEMO_PATH_H
#define SCUFF_PLAY_DEMO_PATH_H

#include "engine/api/draw.h"
#include "engine/api/map.h"

enum { DEMO_STOP_LIMIT = 8 };

typedef struct DemoPath {
    Vec3 stops[DEMO_STOP_LIMIT];
    size_t count; /* There is at least one. */
} DemoPath;

DemoPath demo_path_of(const Map *map);
/* Returns the camera and time for one of `frame_count` frames. The caller adds the snapshot. */
Scene demo_path_scene(const DemoPath *path, int frame, int frame_count);

#endif
