/* A map's vertices as OpenGL holds them. */
#ifndef SCUFF_RENDER_WORLD_MESH_H
#define SCUFF_RENDER_WORLD_MESH_H

#include "engine/render/lightmaps.h"
#include "engine/render/paint.h"

typedef struct MeshFace {
    Plane plane; /* it cannot be seen from behind this; all zeros if it is curved or two-sided */
    bool is_drawn;
} MeshFace;

typedef struct MeshModel {
    Bounds bounds;    /* of its faces, which may reach past its solids */
    size_t triangles; /* a face that has none counts as one */
} MeshModel;

/* Starts as {0}. The indices are filled afresh each frame, with those of the faces in sight. */
typedef struct WorldMesh {
    GLuint vertex_array, vertices, indices;
    MeshFace *faces;
    MeshModel *models;
} WorldMesh;

/* Replaces what the mesh held. */
void world_mesh_build(WorldMesh *mesh, const Paints *paints, const Lightmaps *lightmaps);
void world_mesh_free(WorldMesh *mesh);

#endif
