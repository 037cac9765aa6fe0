/* This holds the textures that a Quake or GoldSrc map brings, in itself or in the WADs that it names. */
#ifndef SCUFF_RENDER_MIPTEX_CACHE_H
#define SCUFF_RENDER_MIPTEX_CACHE_H

#include "engine/render/texture.h"
#include "engine/world/world.h"

typedef struct CachedMiptex {
    Texture texture;
    Texture far_layer; /* Only a Quake sky has this. Its near layer is the other texture. */
} CachedMiptex;

typedef struct MiptexCache {
    const World *world;
    TextureCache *textures;
    CachedMiptex *entries;  /* There is one for each of the map's textures. */
    NameMap wanted;         /* Each name that is wanted from a WAD leads to the first texture that has it. */
    uint64_t stamp;         /* This changes with the palette and the WADs. */
    char missing_wads[256]; /* This is a list for a message, and may be cut short. */
} MiptexCache;

void miptex_cache_open(MiptexCache *cache, const World *world, TextureCache *textures);
void miptex_cache_close(MiptexCache *cache);
/* Loads them, the first time and whenever the palette or a WAD has changed. */
void miptex_cache_refresh(MiptexCache *cache);
/* Its texture may be missing. */
const CachedMiptex *miptex_cache_get(const MiptexCache *cache, uint32_t texture);

#endif
