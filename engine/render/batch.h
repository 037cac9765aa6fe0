/* A batch gathers polygons that are made afresh each frame, and draws them in one call. */
#ifndef SCUFF_RENDER_BATCH_H
#define SCUFF_RENDER_BATCH_H

#include "engine/render/gpu.h"
#include "engine/render/image.h"

typedef struct BatchVertex {
    Vec3 position;
    float u, v;
    Pixel colour;
} BatchVertex;

typedef struct Batch {
    Gpu *gpu;
    GLuint vertex_array, buffer;
    ARRAY(BatchVertex) vertices;
} Batch;

void batch_open(Batch *batch, Gpu *gpu);
void batch_close(Batch *batch);
/* Adds a convex polygon. */
void batch_add(Batch *batch, const BatchVertex *corners, size_t count);
/* Adds the quad whose corners are centre +- right +- up, with the whole image on it. */
void batch_add_quad(Batch *batch, Vec3 centre, Vec3 right, Vec3 up, Pixel colour);
/* Draws what has been added, from both sides and leaving depth as it is, and empties the batch. */
void batch_draw(Batch *batch, DrawState draw);

#endif
