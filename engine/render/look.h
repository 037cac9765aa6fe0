/* How a face is drawn: stages, each an image blended over those before. Read from a material; no OpenGL. */
#ifndef SCUFF_RENDER_LOOK_H
#define SCUFF_RENDER_LOOK_H

#include "lib/formats/material.h"

enum {
    LOOK_STAGE_LIMIT = 8,
    STAGE_FRAME_LIMIT = MATERIAL_LINE_WORDS - 2, /* all that a line holds after `animMap RATE` */
    STAGE_MOTION_LIMIT = 4
};

/* What the new colour, or the one behind it, is multiplied by before the two are added. */
typedef enum Factor {
    FACTOR_ZERO,
    FACTOR_ONE,
    FACTOR_COLOUR,
    FACTOR_INVERSE_COLOUR,
    FACTOR_BEHIND,
    FACTOR_INVERSE_BEHIND,
    FACTOR_ALPHA,
    FACTOR_INVERSE_ALPHA
} Factor;

typedef struct Blending {
    Factor own, behind;
} Blending;

#define BLENDING_OPAQUE ((Blending){FACTOR_ONE, FACTOR_ZERO})
#define BLENDING_ALPHA ((Blending){FACTOR_ALPHA, FACTOR_INVERSE_ALPHA})
#define BLENDING_ADD ((Blending){FACTOR_ALPHA, FACTOR_ONE})
#define BLENDING_MULTIPLY ((Blending){FACTOR_BEHIND, FACTOR_ZERO})

static inline bool blending_is(Blending a, Blending b) {
    return a.own == b.own && a.behind == b.behind;
}

typedef enum Sides { SIDES_FRONT, SIDES_BACK, SIDES_BOTH } Sides;
typedef enum AlphaTest { KEEP_ALL, KEEP_ABOVE_ZERO, KEEP_BELOW_HALF, KEEP_FROM_HALF } AlphaTest;
typedef enum Billboard { BILLBOARD_NONE, BILLBOARD_FACING, BILLBOARD_ON_AXIS } Billboard;

typedef enum WaveShape {
    WAVE_NONE, /* always 1 */
    WAVE_SINE,
    WAVE_TRIANGLE,
    WAVE_SQUARE,
    WAVE_SAWTOOTH,
    WAVE_INVERSE_SAWTOOTH
} WaveShape;

typedef struct Wave {
    WaveShape shape;
    float base, amplitude, phase /* in periods */, frequency /* Hz */;
} Wave;

typedef enum MotionKind {
    MOTION_SCROLL,
    MOTION_SCALE,
    MOTION_ROTATE,
    MOTION_TRANSFORM,
    MOTION_STRETCH
} MotionKind;

/* A tcMod line. */
typedef struct Motion {
    MotionKind kind;
    float values[6];
    Wave wave;
} Motion;

typedef struct Stage {
    const char *images[STAGE_FRAME_LIMIT]; /* NULL stands for the texture's own picture */
    int image_count;                       /* 0 is plain white */
    float frames_per_second;
    Blending blending;
    AlphaTest test;
    Vec3 colour;
    float alpha;
    Wave brightness, opacity, turbulence;
    Motion motions[STAGE_MOTION_LIMIT];
    int motion_count;
    bool lit;          /* by the lightmap, where the face has one */
    bool vertex_lit;   /* by the vertices' light, even where it has one */
    bool vertex_alpha; /* as terrain is blended */
    bool mirrors;      /* the image is what the face reflects */
    bool clamped;
    bool writes_depth; /* even though it is blended */
    bool same_depth;   /* only where an earlier stage was kept */
} Stage;

typedef struct Look {
    Stage *stages;
    int stage_count;
    Sides sides;
    Billboard billboard;
    Vec3 drift; /* units that the whole face is moved by, times drift_wave */
    Wave drift_wave;
    Wave swell;         /* units that each vertex moves along its normal; always a sine */
    float swell_length; /* units from crest to crest */
    bool is_decal;
    bool is_sky;
    const char *sky_box; /* the start of its six paths, or NULL */
    Vec3 fog_colour;
    float fog_depth;    /* units into a volume of it that can be seen; 0 if it is no fog */
    float cloud_height; /* units; a sky's stages lie on a dome this high */
} Look;

/* Whether its first stage hides what is behind. */
static inline bool look_is_opaque(const Look *look) {
    return look->stage_count > 0 && blending_is(look->stages[0].blending, BLENDING_OPAQUE);
}

/* Whether its faces stay where the map has them. */
static inline bool look_is_rigid(const Look *look) {
    return look->billboard == BILLBOARD_NONE && look->drift_wave.shape == WAVE_NONE &&
           look->swell.shape == WAVE_NONE;
}

/* Opaque and white, with no image. */
Stage stage_plain(void);
/* The look that a material gives, in the arena. With no material, or one that says nothing of looks, it is
 * the texture's own picture, lit. A look that is no sky and has no stages is not drawn. */
Look look_read(Arena *arena, const Material *material, DiagnosticSink diagnostics);

#endif
