/* Turns a paint, on one model at one moment, into draw calls. */
#ifndef SCUFF_RENDER_COAT_H
#define SCUFF_RENDER_COAT_H

#include "engine/render/frame.h"
#include "engine/render/paint.h"

/* A model of the map, as it stands in this frame. */
typedef struct Piece {
    Visual visual; /* for the world, a plain one */
    Pose pose;
    WorldLight light; /* if it is a prop */
} Piece;

/* Faces of one piece and one texture, whose indices lie together in the bound buffer. */
typedef struct Coat {
    const Piece *piece;
    uint32_t texture;
    GLuint lightmap; /* 0 if they are lit by their vertices */
    size_t first_index, index_count;
} Coat;

/* What is drawn before what. */
typedef enum Pass { PASS_OPAQUE, PASS_SKY, PASS_DECAL, PASS_TRANSLUCENT } Pass;

Pass coat_pass(const Paint *paint, const Visual *visual);
void coat_draw(const Frame *frame, const Paints *paints, const Coat *coat);

#endif
