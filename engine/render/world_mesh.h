/* This is a map's vertices as OpenGL holds them. */
#ifndef SCUFF_RENDER_WORLD_MESH_H
#define SCUFF_RENDER_WORLD_MESH_H

#include "engine/render/lightmaps.h"
#include "engine/render/render_material.h"

typedef struct MeshFace {
    /* The face cannot be seen from behind this. It is all zeros if the face is curved or two-sided. */
    Plane plane;
    bool is_drawn;
} MeshFace;

typedef struct MeshModel {
    Bounds bounds;    /* These hold its faces, which may reach past its solids. */
    size_t triangles; /* A face that has none counts as one. */
} MeshModel;

/* A mesh starts as {0}. The indices are filled afresh each frame, with those of the visible faces. */
typedef struct WorldMesh {
    GLuint vertex_array, vertices, indices;
    MeshFace *faces;
    MeshModel *models;
} WorldMesh;

/* Replaces what the mesh held. */
void world_mesh_build(WorldMesh *mesh, const RenderMaterials *materials, const Lightmaps *lightmaps);
void world_mesh_free(WorldMesh *mesh);

#endif
