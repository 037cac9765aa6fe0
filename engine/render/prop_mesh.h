/* The four shapes are meshes that run from -1 to 1 on each axis. The GPU sizes them. Nothing here uses
 * OpenGL. */
#ifndef SCUFF_RENDER_PROP_MESH_H
#define SCUFF_RENDER_PROP_MESH_H

#include "engine/api/snapshot.h"
#include "lib/core/memory.h"

typedef struct PropVertex {
    Vec3 position;
    /* It moves with the upper half of a capsule if this is 1, and with the lower if it is -1. */
    float end;
    Vec3 normal;
    float u, v;        /* These run from 0 to 1 over its side. */
    float strip_below; /* A side that is narrower than this many units shows only a strip of the skin. */
    Vec3 across, down; /* Dotted with the prop's size, these give the extents of that side. */
} PropVertex;

/* A mesh starts as {0}. Triangles are anticlockwise from outside. */
typedef struct PropMesh {
    ARRAY(PropVertex) vertices;
    ARRAY(uint16_t) indices;
} PropMesh;

/* Adds a shape. `segments`, a multiple of 4, is how many flats go round it. */
void prop_mesh_add(PropMesh *mesh, Shape shape, int segments);
void prop_mesh_free(PropMesh *mesh);

#endif
