/* This is the OpenGL 3.3 renderer. Every call needs the context that was current when it was created. The
 * window wants a depth buffer of 24 bits; it needs no alpha, stencil or multisampling. */
#ifndef SCUFF_RENDER_RENDER_H
#define SCUFF_RENDER_RENDER_H

#include "engine/api/draw.h"
#include "engine/api/names.h"
#include "lib/core/content.h"

typedef struct Model Model;
typedef struct Renderer Renderer;
typedef struct World World;

/* `report` may be NULL. It may draw a frame of 2D things, such as a progress bar. */
typedef struct RenderProgress {
    void *context;
    void (*report)(void *context, const char *doing, float share); /* The share runs from 0 to 1. */
} RenderProgress;

/* `find` returns the model with that ID, or NULL. A model lasts at least until the next world is set. */
typedef struct ModelSource {
    void *context;
    const Model *(*find)(void *context, MeshId id);
} ModelSource;

/* Returns NULL, with an error, if the context lacks OpenGL 3.3 or the system lacks the font. */
Renderer *renderer_create(DiagnosticSink diagnostics);
void renderer_destroy(Renderer *renderer);
/* The table lasts as long as the renderer. */
const DrawImport *renderer_draw_import(Renderer *renderer);

/* Says where images and skins come from, which is needed before the first world. Both must outlast their use.
 * Mistakes in images and materials go to the content's diagnostics. */
void renderer_set_content(Renderer *renderer, const Content *content, const NameImport *names);
/* Until this is called, no model is drawn. */
void renderer_set_models(Renderer *renderer, ModelSource source);
/* Uploads the world, which must last until the next is set or the renderer is destroyed. It may be NULL. */
void renderer_set_world(Renderer *renderer, const World *world, RenderProgress progress);
/* A source's light is worked out in the background, from its first frame on. This returns the share that is
 * done, which is 1 for other maps. */
float renderer_light_progress(const Renderer *renderer);
/* Waits for all of that light, unless `wants_out`, which may be NULL, returns true first. */
void renderer_finish_light(Renderer *renderer, bool (*wants_out)(void));
/* Reads materials again, and those images whose files have changed. */
void renderer_reload(Renderer *renderer);

/* All drawing goes between these two. The size is in pixels. A frame with no scene is black. */
void renderer_begin_frame(Renderer *renderer, int width, int height);
void renderer_end_frame(Renderer *renderer);
/* Writes the frame as a PNG. Call it after renderer_end_frame and before the buffers are swapped. Returns
 * false, with an error, on failure. */
bool renderer_save_screenshot(Renderer *renderer, const char *path);

#endif
