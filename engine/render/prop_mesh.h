/* The triangles of the four shapes, from -1 to 1 on each axis. The shader sizes them. No OpenGL here. */
#ifndef SCUFF_RENDER_PROP_MESH_H
#define SCUFF_RENDER_PROP_MESH_H

#include "engine/api/snapshot.h"
#include "lib/core/memory.h"

typedef struct PropVertex {
    Vec3 position;
    float end; /* 1 or -1 for the half of a capsule that it moves with */
    Vec3 normal;
    float u, v;        /* 0 to 1 over its side */
    float is_on_box;   /* 1 or 0 */
    Vec3 across, down; /* dotted with the prop's size, the extents of that side */
} PropVertex;

/* Starts as {0}. Triangles are anticlockwise from outside. */
typedef struct PropMesh {
    ARRAY(PropVertex) vertices;
    ARRAY(uint16_t) indices;
} PropMesh;

/* Adds a shape. `segments`, a multiple of 4, is how many flats go round it. */
void prop_mesh_add(PropMesh *mesh, Shape shape, int segments);
void prop_mesh_free(PropMesh *mesh);

#endif
