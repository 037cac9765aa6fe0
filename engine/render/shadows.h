/* Soft shadows straight under props, cut to the floors that they fall on so that none hangs over an edge. */
#ifndef SCUFF_RENDER_SHADOWS_H
#define SCUFF_RENDER_SHADOWS_H

#include "engine/render/frame.h"

/* A brush entity that shadows fall on. */
typedef struct Receiver {
    uint32_t model;
    Pose pose;
    Bounds bounds;
} Receiver;

/* Starts as {0}. */
typedef struct Shadows {
    ARRAY(Receiver) receivers;
} Shadows;

void shadows_draw(Shadows *shadows, const Frame *frame, const Map *map);
void shadows_free(Shadows *shadows);

#endif
