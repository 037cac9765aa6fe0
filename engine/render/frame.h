/* What every part needs while one scene is drawn. */
#ifndef SCUFF_RENDER_FRAME_H
#define SCUFF_RENDER_FRAME_H

#include "engine/api/draw.h"
#include "engine/render/batch.h"
#include "engine/render/lighting.h"
#include "engine/render/sight.h"
#include "engine/render/stock.h"

typedef struct Frame {
    const Scene *scene; /* its snapshot is not NULL */
    Gpu *gpu;
    Batch *batch;
    const Stock *stock;
    Sight *sight;
    Lighting *lighting;
    Draw draw;           /* plain, but with the camera and the fog */
    float sky_clearness; /* the share of the sky that shows through the fog */
    float pixel_slope;   /* the width of a pixel at a distance of one unit */
} Frame;

/* Where a visual is at the frame's moment. */
typedef struct Pose {
    Vec3 origin;
    Axes axes;
} Pose;

/* Points the frame's draw and sight along the scene's view, in a window of that many pixels. */
void frame_aim(Frame *frame, int width, int height);
Pose frame_pose(const Frame *frame, const Visual *visual);
/* The colour that the surface view gives a surface; its w is 0 if there is none. */
Vec4 frame_tint(const Frame *frame, uint32_t surface);

/* One step of a comparison for qsort, between the pointers `a` and `b`. */
#define COMPARE_BY(member)                                                                                   \
    if (a->member != b->member)                                                                              \
    return a->member < b->member ? -1 : 1

static inline Pixel pixel_of_colour(Colour colour) {
    return pixel_of(v3(colour.r, colour.g, colour.b), colour.a);
}

#endif
