/* The one shader, in the variants that are asked for, and the OpenGL state that goes with a draw call. */
#ifndef SCUFF_RENDER_GPU_H
#define SCUFF_RENDER_GPU_H

#include "engine/render/look.h"
#include "engine/render/shader.h"
#include "lib/core/memory.h"

#include <epoxy/gl.h>

typedef enum DepthTest { DEPTH_NEARER, DEPTH_SAME, DEPTH_IGNORED } DepthTest;

/* Everything about a draw call but its triangles. */
typedef struct Draw {
    unsigned shade; /* SHADE_ flags; gpu_prepare adds those for the image and fog */
    GLuint image;   /* 0: white */
    GLuint second;  /* the lightmap, or a Quake sky's far layer */
    Blending blending;
    Sides sides;
    DepthTest depth_test;
    bool writes_depth;
    bool is_decal;
    bool clamped;
    Uniforms uniforms;
} Draw;

typedef struct Program {
    unsigned shade;
    GLuint name; /* 0 if it did not compile */
    GLint uniforms;
} Program;

typedef struct Gpu {
    DiagnosticSink diagnostics;
    ARRAY(Program) programs;
    GLuint repeating, clamping, flat; /* samplers; the last has no mipmaps */
    int largest_texture;              /* pixels a side */
    bool is_software;
} Gpu;

/* False, with an error reported, if the current context will not do. */
bool gpu_open(Gpu *gpu, DiagnosticSink diagnostics);
void gpu_close(Gpu *gpu);
void gpu_clear(Vec3 colour);

/* Opaque, white and in the world's space, with no fog. */
Draw draw_plain(void);
/* Sets up OpenGL for the draw calls that follow. */
void gpu_prepare(Gpu *gpu, const Draw *draw);

/* Has an attribute read from the bound buffer: floats, or bytes that stand for 0 to 1. */
void gpu_attribute(Attribute attribute, int count, GLenum type, size_t stride, size_t offset);
/* An offset into a buffer, in the form that OpenGL takes it. */
const void *gpu_offset(size_t bytes);

#endif
