/* A shader, in Quake 3's sense, says how a face is drawn: in stages, each of which blends an image over those
 * before. It is read from a material's lines. The programs that the GPU runs are in glsl.h. Nothing here uses
 * OpenGL. */
#ifndef SCUFF_RENDER_SHADER_H
#define SCUFF_RENDER_SHADER_H

#include "lib/formats/material.h"

enum {
    SHADER_STAGE_LIMIT = 8,
    STAGE_FRAME_LIMIT = MATERIAL_LINE_WORDS - 2, /* A line holds this many after `animMap RATE`. */
    STAGE_TCMOD_LIMIT = 4
};

/* The new colour and the one behind it are each multiplied by a factor, and then added. */
typedef enum BlendFactor {
    FACTOR_ZERO,
    FACTOR_ONE,
    FACTOR_SRC_COLOUR,
    FACTOR_ONE_MINUS_SRC_COLOUR,
    FACTOR_DST_COLOUR,
    FACTOR_ONE_MINUS_DST_COLOUR,
    FACTOR_SRC_ALPHA,
    FACTOR_ONE_MINUS_SRC_ALPHA
} BlendFactor;

typedef struct Blending {
    BlendFactor source, destination;
} Blending;

#define BLENDING_OPAQUE ((Blending){FACTOR_ONE, FACTOR_ZERO})
#define BLENDING_ALPHA ((Blending){FACTOR_SRC_ALPHA, FACTOR_ONE_MINUS_SRC_ALPHA})
#define BLENDING_ADD ((Blending){FACTOR_SRC_ALPHA, FACTOR_ONE})
#define BLENDING_MULTIPLY ((Blending){FACTOR_DST_COLOUR, FACTOR_ZERO})

static inline bool blending_is(Blending a, Blending b) {
    return a.source == b.source && a.destination == b.destination;
}

typedef enum CullMode { CULL_BACK, CULL_FRONT, CULL_NONE } CullMode;
typedef enum AlphaTest { ALPHA_TEST_NONE, ALPHA_TEST_GT0, ALPHA_TEST_LT128, ALPHA_TEST_GE128 } AlphaTest;
typedef enum Billboard { BILLBOARD_NONE, BILLBOARD_FACING, BILLBOARD_AXIAL } Billboard;

typedef enum WaveShape {
    WAVE_NONE, /* This is always 1. */
    WAVE_SINE,
    WAVE_TRIANGLE,
    WAVE_SQUARE,
    WAVE_SAWTOOTH,
    WAVE_INVERSE_SAWTOOTH
} WaveShape;

typedef struct Wave {
    WaveShape shape;
    float base, amplitude, phase /* periods */, frequency /* Hz */;
} Wave;

typedef enum TcModKind { TCMOD_SCROLL, TCMOD_SCALE, TCMOD_ROTATE, TCMOD_TRANSFORM, TCMOD_STRETCH } TcModKind;

/* This holds a tcMod line. */
typedef struct TcMod {
    TcModKind kind;
    float values[6];
    Wave wave;
} TcMod;

typedef struct Stage {
    const char *images[STAGE_FRAME_LIMIT]; /* NULL stands for the texture's own image. */
    int image_count;                       /* With none, the stage is plain white. */
    float frames_per_second;
    Blending blending;
    AlphaTest test;
    Vec3 colour;
    float alpha;
    Wave brightness, opacity, turbulence;
    TcMod tcmods[STAGE_TCMOD_LIMIT];
    int tcmod_count;
    bool lit;                /* The lightmap lights it, where the face has one. */
    bool vertex_lit;         /* The vertices light it, even where the face has a lightmap. */
    bool vertex_alpha;       /* The vertices give its alpha, as when terrain is blended. */
    bool environment_mapped; /* The image is what the face reflects. */
    bool clamped;
    bool writes_depth; /* It writes depth even though it is blended. */
    bool depth_equal;  /* It is drawn only where an earlier stage was kept. */
} Stage;

typedef struct Shader {
    Stage *stages;
    int stage_count;
    CullMode cull;
    Billboard billboard;
    Vec3 move; /* The whole face is moved by this many units, times move_wave. */
    Wave move_wave;
    Wave deform_wave;        /* Each vertex moves this many units along its normal. It is always a sine. */
    float deform_wavelength; /* This is in units, from crest to crest. */
    bool is_decal;
    bool is_sky;
    const char *sky_box; /* This is the start of its six paths, or NULL. */
    Vec3 fog_colour;
    float fog_depth;    /* The eye sees this many units into a volume of it. It is 0 if this is not fog. */
    float cloud_height; /* A sky's stages lie on a dome this many units high. */
} Shader;

/* Returns whether its first stage hides what is behind. */
static inline bool shader_is_opaque(const Shader *shader) {
    return shader->stage_count > 0 && blending_is(shader->stages[0].blending, BLENDING_OPAQUE);
}

/* Returns whether its faces stay where the map has them. */
static inline bool shader_is_rigid(const Shader *shader) {
    return shader->billboard == BILLBOARD_NONE && shader->move_wave.shape == WAVE_NONE &&
           shader->deform_wave.shape == WAVE_NONE;
}

/* Returns a stage that is opaque and white, with no image. */
Stage stage_plain(void);
/* Returns a material's shader, in the arena. With no material, or one that says nothing of drawing, it shows
 * the texture's own image, lit. A shader that is not a sky and has no stages is not drawn. */
Shader shader_read(Arena *arena, const Material *material, DiagnosticSink diagnostics);

#endif
