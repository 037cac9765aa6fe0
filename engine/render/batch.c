#include "engine/render/batch.h"

void batch_open(Batch *batch, Gpu *gpu) {
    *batch = (Batch){.gpu = gpu};
    glGenVertexArrays(1, &batch->vertex_array);
    glGenBuffers(1, &batch->buffer);
    glBindVertexArray(batch->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    gpu_attribute(ATTRIBUTE_POSITION, 3, GL_FLOAT, sizeof(BatchVertex), offsetof(BatchVertex, position));
    gpu_attribute(ATTRIBUTE_COORDINATES, 2, GL_FLOAT, sizeof(BatchVertex), offsetof(BatchVertex, u));
    gpu_attribute(ATTRIBUTE_COLOUR, 4, GL_UNSIGNED_BYTE, sizeof(BatchVertex), offsetof(BatchVertex, colour));
}

void batch_close(Batch *batch) {
    glDeleteVertexArrays(1, &batch->vertex_array);
    glDeleteBuffers(1, &batch->buffer);
    ARRAY_FREE(batch->vertices);
}

void batch_add(Batch *batch, const BatchVertex *corners, size_t count) {
    for (size_t i = 2; i < count; i++) {
        ARRAY_PUSH(batch->vertices, corners[0]);
        ARRAY_PUSH(batch->vertices, corners[i - 1]);
        ARRAY_PUSH(batch->vertices, corners[i]);
    }
}

void batch_add_quad(Batch *batch, Vec3 centre, Vec3 right, Vec3 up, Pixel colour) {
    Vec3 top = v3_add(centre, up), bottom = v3_sub(centre, up);
    BatchVertex corners[] = {{v3_sub(top, right), 0, 0, colour},
                             {v3_sub(bottom, right), 0, 1, colour},
                             {v3_add(bottom, right), 1, 1, colour},
                             {v3_add(top, right), 1, 0, colour}};
    batch_add(batch, corners, COUNT_OF(corners));
}

void batch_draw(Batch *batch, DrawState draw) {
    if (batch->vertices.count == 0)
        return;
    draw.features |= FEATURE_VERTEX_COLOUR | FEATURE_VERTEX_ALPHA;
    draw.cull = CULL_NONE;
    draw.writes_depth = false;
    gpu_prepare(batch->gpu, &draw);
    glBindVertexArray(batch->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->vertices.count * sizeof(BatchVertex)),
                 batch->vertices.items, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)batch->vertices.count);
    batch->vertices.count = 0;
}
