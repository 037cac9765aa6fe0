/* Draws a scene's particles, decals and lines, and keeps the images that the client has asked for. */
#ifndef SCUFF_RENDER_SPRITES_H
#define SCUFF_RENDER_SPRITES_H

#include "engine/render/frame.h"

typedef struct SpriteEntry SpriteEntry;

/* Starts as {0} but for the cache. */
typedef struct Sprites {
    TextureCache *cache;
    ARRAY(const Texture *) images; /* by ImageId, after the built-in ones */
    ARRAY(SpriteEntry) entries;
} Sprites;

void sprites_free(Sprites *sprites);
/* As DrawImport.image. One whose file goes later is drawn as the soft dot. */
ImageId sprites_image(Sprites *sprites, const char *path);
/* Draws the scene's decals, or its other sprites. */
void sprites_draw(Sprites *sprites, const Frame *frame, bool decals);
void sprites_draw_lines(const Frame *frame);

#endif
