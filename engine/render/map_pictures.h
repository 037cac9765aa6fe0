/* The pictures that a Quake or GoldSrc map brings: those in it, and those in the WADs that it names. */
#ifndef SCUFF_RENDER_MAP_PICTURES_H
#define SCUFF_RENDER_MAP_PICTURES_H

#include "engine/render/texture.h"
#include "engine/world/world.h"

typedef struct MapPicture {
    Texture texture;
    Texture far_layer; /* of a Quake sky, whose near layer is the other */
} MapPicture;

typedef struct MapPictures {
    const World *world;
    TextureCache *cache;
    MapPicture *pictures;   /* by the map's texture */
    NameMap wanted;         /* from WADs: the first texture of each name */
    uint64_t stamp;         /* of the palette and the WADs */
    char missing_wads[256]; /* a list for a message, perhaps cut short */
} MapPictures;

void map_pictures_open(MapPictures *pictures, const World *world, TextureCache *cache);
void map_pictures_close(MapPictures *pictures);
/* Loads them, the first time and whenever the palette or a WAD has changed. */
void map_pictures_refresh(MapPictures *pictures);
/* Its texture may be missing. */
const MapPicture *map_pictures_get(const MapPictures *pictures, uint32_t texture);

#endif
