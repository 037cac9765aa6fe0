/* Quake 3's curved surfaces: grids of quadratic Bézier patches, each sharing its edge with the next. */
#ifndef SCUFF_WORLD_PATCH_H
#define SCUFF_WORLD_PATCH_H

#include "engine/world/builder.h"

enum { PATCH_SIDE_LIMIT = 129 }; /* A patch has at most this many control points each way. */

typedef struct Patch {
    const WorldVertex *controls; /* They are stored row after row. */
    /* These count the columns and the rows. Both are odd, and from 3 to the limit. */
    uint32_t size[2];
    bool lacks_normals; /* The controls have none, so they are worked out from the curves. */
} Patch;

/* Adds its vertices and triangles to the face that the loader has begun. */
void patch_draw(MapLoader *loader, const Patch *patch);
/* Adds thin solids that follow it, more coarsely. */
void patch_collide(Builder *builder, const Patch *patch, uint32_t texture, uint32_t contents);

#endif
