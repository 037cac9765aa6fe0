/* A draw pass turns one material, on one model at one moment, into a draw call for each stage. */
#ifndef SCUFF_RENDER_DRAW_PASS_H
#define SCUFF_RENDER_DRAW_PASS_H

#include "engine/render/frame.h"
#include "engine/render/render_material.h"

/* This is a model of the map, as it stands in this frame. */
typedef struct ModelInstance {
    Visual visual; /* The world has a plain one. */
    Placement pose;
    WorldLight light; /* Only a prop has this. */
} ModelInstance;

/* A pass draws faces of one instance and one texture, whose indices lie together in the bound buffer. */
typedef struct DrawPass {
    const ModelInstance *instance;
    uint32_t texture;
    GLuint lightmap; /* This is 0 if the faces are lit by their vertices. */
    size_t first_index, index_count;
} DrawPass;

/* The queues are drawn in this order. */
typedef enum RenderQueue { QUEUE_OPAQUE, QUEUE_SKY, QUEUE_DECAL, QUEUE_TRANSLUCENT } RenderQueue;

RenderQueue render_queue_of(const RenderMaterial *material, const Visual *visual);
void draw_pass_submit(const Frame *frame, const RenderMaterials *materials, const DrawPass *pass);

#endif
