/* Draws a map: the world and its brush entities. Faces in sight are sorted into few draw calls. */
#ifndef SCUFF_RENDER_SCENERY_H
#define SCUFF_RENDER_SCENERY_H

#include "engine/render/frame.h"
#include "engine/render/paint.h"

typedef struct Scenery Scenery;

Scenery *scenery_create(const World *world, const Gpu *gpu, const Content *content, const Stock *stock,
                        RenderProgress progress);
void scenery_destroy(Scenery *scenery);
void scenery_reload(Scenery *scenery);
const Paints *scenery_paints(const Scenery *scenery);

/* Once a frame, in this order. The first finds what is in sight, and brings its light up to date. */
void scenery_gather(Scenery *scenery, const Frame *frame);
void scenery_draw_opaque(Scenery *scenery, const Frame *frame);
void scenery_draw_translucent(Scenery *scenery, const Frame *frame);

#endif
