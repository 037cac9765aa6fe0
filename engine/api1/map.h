/* A loaded map as modules see it, whatever its format: read-only geometry, and questions about it. */
#ifndef SCUFF_API_MAP_H
#define SCUFF_API_MAP_H

#include "vec.h"

#include <stddef.h>
#include <stdint.h>

typedef enum MapFamily { MAP_QUAKE, MAP_GOLDSRC, MAP_QUAKE3 } MapFamily;

enum {
    CONTENTS_SOLID = 1,
    CONTENTS_PLAYER_CLIP = 2,
    CONTENTS_SKY = 4, /* solid, but silent, and shots leave no mark on it */
    CONTENTS_WATER = 8,
    CONTENTS_SLIME = 16,
    CONTENTS_LAVA = 32,
    CONTENTS_OTHER = 64, /* blocks nothing: a Quake 3 trigger, for one */

    MASK_SOLID = CONTENTS_SOLID | CONTENTS_SKY,
    MASK_PLAYER = MASK_SOLID | CONTENTS_PLAYER_CLIP,
    MASK_LIQUID = CONTENTS_WATER | CONTENTS_SLIME | CONTENTS_LAVA,
    MASK_ANY = 127
};

#define NO_TEXTURE UINT32_MAX

typedef struct MapTexture {
    const char *name;
    uint32_t surface_flags; /* as a Quake 3 map stores them; 0 in other families */
    uint32_t contents;      /* what it is the boundary of: CONTENTS_SOLID, _SKY, _WATER... */
    bool hidden;            /* a tool texture: clip, caulk, trigger */
    float area, floor_area; /* square units of all its faces, and of those that can be stood on */
} MapTexture;

enum { MAP_POLYGON_MAX_VERTICES = 16 };

/* A convex piece of the boundary between MASK_SOLID and open space, drawn or not, which props meet. */
typedef struct MapPolygon {
    Plane plane; /* faces the open side */
    Bounds bounds;
    uint32_t first_vertex, vertex_count; /* anticlockwise seen from the front; no two coincide */
    /* Bit i: somewhere along the edge from vertex i to the next, the boundary bends away by more than about
     * 2 degrees, as at a ledge. Clear for flat seams and inside corners, where nothing can catch. */
    uint32_t open_edges;
    uint32_t texture; /* or NO_TEXTURE */
} MapPolygon;

/* The space behind all of its planes. It is bounded, and has volume. */
typedef struct MapSolid {
    Bounds bounds;
    uint32_t first_plane, plane_count; /* its real sides, without bevels */
    uint32_t contents;
} MapSolid;

/* Model 0 is the world; the entity key `model "*3"` names model 3. Each is in its own space. */
typedef struct MapModel {
    Bounds bounds;
    uint32_t first_polygon, polygon_count;
    uint32_t first_solid, solid_count;
} MapModel;

typedef struct Trace {
    float fraction; /* of the way that was free; 1 if nothing was hit */
    Vec3 end;       /* a little short of what was hit, so that the next trace starts outside it */
    Vec3 normal;
    uint32_t texture;  /* of the face at the very place hit, or NO_TEXTURE: clip hulls have none */
    uint32_t contents; /* of what was hit */
    bool start_solid;  /* it began inside something; a move that leaves it is still traced */
    bool all_solid;    /* and never got out: the fraction is 0 */
} Trace;

typedef struct MapLiquid {
    uint32_t contents; /* 0: there is none */
    uint32_t texture;  /* of its surface, or NO_TEXTURE */
    float level;       /* height of its surface */
} MapLiquid;

/* The box that the map was built for. Index 0 is standing, 1 ducked. */
typedef struct PlayerSize {
    float half_width;
    float height[2], eye_height[2];
    float origin_height; /* of an info_player_start's origin above the feet */
} PlayerSize;

typedef struct Map Map;
struct Map {
    const char *name; /* "e1m1" */
    const char *file; /* for messages */
    MapFamily family;
    const char *entity_text; /* UTF-8 */
    const char *entity_file; /* the map itself, or the .ent file that overrides its entities */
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
    /* The contents of all solids at a point. The void around a sealed map is CONTENTS_SOLID. */
    uint32_t (*contents)(const Map *map, uint32_t model, Vec3 point);
    /* The solid in `mask` that holds the point, and how high it and those joined above it reach. */
    MapLiquid (*liquid)(const Map *map, uint32_t model, Vec3 point, uint32_t mask);
    /* Whether the bounds of any solid in `mask` overlap the box. */
    bool (*is_near)(const Map *map, uint32_t model, Bounds box, uint32_t mask);
    /* Indices of the polygons whose bounds overlap the box. Returns how many do, even if above `capacity`. */
    size_t (*find_polygons)(const Map *map, uint32_t model, Bounds box, uint32_t *found, size_t capacity);
};

#endif
