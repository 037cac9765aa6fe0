/* This draws a scene's particles, decals and lines, and keeps the images that the client has asked for. */
#ifndef SCUFF_RENDER_SPRITES_H
#define SCUFF_RENDER_SPRITES_H

#include "engine/render/frame.h"

typedef struct SpriteEntry SpriteEntry;

/* This starts as {0} but for the cache. */
typedef struct Sprites {
    TextureCache *cache;
    /* These are in the order of their ImageIds, which follow the built-in ones. */
    ARRAY(const Texture *) images;
    ARRAY(SpriteEntry) entries;
} Sprites;

void sprites_free(Sprites *sprites);
/* This serves DrawImport.image. An image whose file goes later is drawn as the soft dot. */
ImageId sprites_image(Sprites *sprites, const char *path);
/* Draws the scene's decals, or its other sprites. */
void sprites_draw(Sprites *sprites, const Frame *frame, bool decals);
void sprites_draw_lines(const Frame *frame);

#endif
