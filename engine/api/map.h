/* A loaded map as modules see it, whatever its format: read-only geometry, and questions about it. */
#ifndef SCUFF_API_MAP_H
#define SCUFF_API_MAP_H

#include "../../lib/core/map_geometry.h"
#include "vec.h"

#include <stddef.h>
#include <stdint.h>

typedef enum MapFamily { MAP_QUAKE, MAP_GOLDSRC, MAP_QUAKE3 } MapFamily;

typedef struct MapTexture {
    const char *name;
    uint32_t surface_flags; /* They are as a Quake 3 map stores them, and 0 in other families. */
    uint32_t contents;      /* Its faces bound this, such as CONTENTS_SOLID or CONTENTS_WATER. */
    bool hidden;            /* It is a tool texture, such as clip, caulk or trigger. */
    /* These are the square units of all its faces, and of those that can be stood on. */
    float area, floor_area;
} MapTexture;

/* The map was built for a player of this size. Index 0 is standing, and 1 is ducked. */
typedef struct PlayerSize {
    float half_width;
    float height[2], eye_height[2];
    float origin_height; /* An info_player_start's origin is this many units above the feet. */
} PlayerSize;

typedef struct Map Map;
struct Map {
    const char *name; /* It has no folder or extension, as in "e1m1". */
    const char *file; /* Messages name this file. */
    MapFamily family;
    const char *entity_text; /* It is in UTF-8. */
    const char *entity_file; /* This is the map itself, or the .ent file that overrides its entities. */
    PlayerSize player;

    const MapTexture *textures;
    const MapModel *models;
    const MapPolygon *polygons;
    const Vec3 *vertices;
    const MapSolid *solids;
    const Plane *planes;
    size_t texture_count, model_count;

    /* None of these allocates or writes to the map. Points are in the model's space. */

    /* Sweeps an upright box by its centre through the solids in `mask`. A `half` of zero is a ray. */
    Trace (*trace)(const Map *map, uint32_t model, Vec3 start, Vec3 end, Vec3 half, uint32_t mask);
    /* Sweeps the player by the feet through MASK_PLAYER, using the clip hulls if there are any. */
    Trace (*trace_player)(const Map *map, uint32_t model, Vec3 start, Vec3 end, bool ducked);
    /* Returns the contents of all solids at a point. The void around a sealed map is CONTENTS_SOLID. */
    uint32_t (*contents)(const Map *map, uint32_t model, Vec3 point);
    /* Finds the solid in `mask` that holds the point, and how high it and those joined above it reach. */
    MapLiquid (*liquid)(const Map *map, uint32_t model, Vec3 point, uint32_t mask);
    /* Returns whether the bounds of any solid in `mask` overlap the box. */
    bool (*is_near)(const Map *map, uint32_t model, Bounds box, uint32_t mask);
    /* Lists the polygons whose bounds overlap the box. Returns how many do, even if above `capacity`. */
    size_t (*find_polygons)(const Map *map, uint32_t model, Bounds box, uint32_t *found, size_t capacity);
};

#endif
