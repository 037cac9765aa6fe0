/* This draws the world and its brush entities. The visible faces are sorted into few draw calls. */
#ifndef SCUFF_RENDER_WORLD_RENDERER_H
#define SCUFF_RENDER_WORLD_RENDERER_H

#include "engine/light/bake.h"
#include "engine/render/frame.h"
#include "engine/render/render_material.h"

typedef struct WorldRenderer WorldRenderer;

/* This loads the textures. Nothing can be drawn until it has been given its light. */
WorldRenderer *world_renderer_create(const World *world, const Gpu *gpu, const Content *content,
                                     const BuiltinTextures *builtins, RenderProgress progress);
LightColours world_renderer_colours(WorldRenderer *renderer);
/* `lit` is the world itself, or the copy of a source that a bake lights. Call this once. */
void world_renderer_use_light(WorldRenderer *renderer, const World *lit);
void world_renderer_destroy(WorldRenderer *renderer);
void world_renderer_reload(WorldRenderer *renderer);
const RenderMaterials *world_renderer_materials(const WorldRenderer *renderer);

/* Call these once a frame, in this order. The first finds what is visible, and brings its light up to
 * date. */
void world_renderer_gather(WorldRenderer *renderer, const Frame *frame);
void world_renderer_draw_opaque(WorldRenderer *renderer, const Frame *frame);
void world_renderer_draw_translucent(WorldRenderer *renderer, const Frame *frame);

#endif
