/* Props cast soft shadows straight down. Each is cut to the floors that it falls on, so none hangs over an
 * edge. */
#ifndef SCUFF_RENDER_SHADOWS_H
#define SCUFF_RENDER_SHADOWS_H

#include "engine/render/frame.h"

/* A receiver is a brush entity that shadows fall on. */
typedef struct Receiver {
    uint32_t model;
    Placement pose;
    Bounds bounds;
} Receiver;

/* This starts as {0}. */
typedef struct Shadows {
    ARRAY(Receiver) receivers;
} Shadows;

void shadows_draw(Shadows *shadows, const Frame *frame, const Map *map);
void shadows_free(Shadows *shadows);

#endif
