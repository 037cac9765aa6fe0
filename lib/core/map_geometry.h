/* The solid geometry of a map, whatever its format, and the answers to questions about it. */
#ifndef SCUFF_CORE_MAP_GEOMETRY_H
#define SCUFF_CORE_MAP_GEOMETRY_H

#include "vec.h"

#include <stdint.h>

enum {
    CONTENTS_SOLID = 1,
    CONTENTS_PLAYER_CLIP = 2,
    CONTENTS_SKY = 4, /* It is solid, but silent, and shots leave no mark on it. */
    CONTENTS_WATER = 8,
    CONTENTS_SLIME = 16,
    CONTENTS_LAVA = 32,
    CONTENTS_OTHER = 64, /* It blocks nothing; a Quake 3 trigger is one. */

    MASK_SOLID = CONTENTS_SOLID | CONTENTS_SKY,
    MASK_PLAYER = MASK_SOLID | CONTENTS_PLAYER_CLIP,
    MASK_LIQUID = CONTENTS_WATER | CONTENTS_SLIME | CONTENTS_LAVA,
    MASK_ANY = 127
};

#define NO_TEXTURE UINT32_MAX

enum { MAP_POLYGON_MAX_VERTICES = 16 };

/* Props meet polygons: convex pieces of the boundary between MASK_SOLID and open space, drawn or not. */
typedef struct MapPolygon {
    Plane plane; /* It faces the open side. */
    Bounds bounds;
    /* They run anticlockwise seen from the front, and no two coincide. */
    uint32_t first_vertex, vertex_count;
    /* Bit i is set if, somewhere along the edge from vertex i to the next, the boundary bends away by more
     * than about 2 degrees, as at a ledge. It is clear for flat seams and inside corners, where nothing can
     * catch. */
    uint32_t open_edges;
    uint32_t texture; /* It may be NO_TEXTURE. */
} MapPolygon;

/* A solid is the space behind all of its planes. It is bounded, and has volume. */
typedef struct MapSolid {
    Bounds bounds;
    uint32_t first_plane, plane_count; /* These are its real sides, without bevels. */
    uint32_t contents;
} MapSolid;

/* Model 0 is the world; the entity key `model "*3"` names model 3. Each is in its own space. */
typedef struct MapModel {
    Bounds bounds;
    uint32_t first_polygon, polygon_count;
    uint32_t first_solid, solid_count;
} MapModel;

typedef struct Trace {
    float fraction; /* This share of the way was free. It is 1 if nothing was hit. */
    Vec3 end;       /* It is a little short of what was hit, so that the next trace starts outside it. */
    Vec3 normal;
    uint32_t texture;  /* The face that was hit has this texture. Clip hulls give NO_TEXTURE. */
    uint32_t contents; /* What was hit has these contents. */
    bool start_solid;  /* It began inside something. A move that leaves that is still traced. */
    bool all_solid;    /* It never got out, so the fraction is 0. */
} Trace;

typedef struct MapLiquid {
    uint32_t contents; /* It is 0 if there is no liquid. */
    uint32_t texture;  /* Its surface has this texture, or NO_TEXTURE. */
    float level;       /* Its surface is at this height. */
} MapLiquid;

#endif
