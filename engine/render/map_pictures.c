#include "engine/render/map_pictures.h"

#include "engine/render/sky.h"
#include "engine/render/wad.h"

#include <stdio.h>

typedef struct Loader {
    MapPictures *pictures;
    Palette palette;
    size_t still_wanted;
} Loader;

static bool is_shown(const MapTexture *texture) {
    return !texture->hidden || texture->contents == CONTENTS_SKY;
}

void map_pictures_open(MapPictures *pictures, const World *world, TextureCache *cache) {
    const Map *map = &world->map;
    *pictures =
        (MapPictures){.world = world, .cache = cache, .pictures = NEW_ARRAY(MapPicture, map->texture_count)};
    for (uint32_t i = (uint32_t)map->texture_count; map->family != MAP_QUAKE3 && i-- > 0;)
        if (!world->images[i].miptex && is_shown(&map->textures[i]))
            name_map_set(&pictures->wanted, str_of(map->textures[i].name), i);
}

static void clear_all(MapPictures *pictures) {
    for (size_t i = 0; i < pictures->world->map.texture_count; i++) {
        texture_clear(pictures->cache, &pictures->pictures[i].texture);
        texture_clear(pictures->cache, &pictures->pictures[i].far_layer);
    }
}

void map_pictures_close(MapPictures *pictures) {
    clear_all(pictures);
    free(pictures->pictures);
    name_map_free(&pictures->wanted);
}

static void load_miptex(const Loader *loader, uint32_t texture, const Miptex *miptex) {
    TextureCache *cache = loader->pictures->cache;
    const Map *map = &loader->pictures->world->map;
    MapPicture *picture = &loader->pictures->pictures[texture];
    if (cache->is_full)
        return;
    Image image = miptex_decode(miptex, &loader->palette, cache->content->diagnostics);
    if (image.pixels && map->family == MAP_QUAKE && map->textures[texture].contents == CONTENTS_SKY) {
        texture_set(cache, &picture->texture, sky_layer(&image, true), false);
        texture_set(cache, &picture->far_layer, sky_layer(&image, false), false);
        image_free(&image);
    } else {
        texture_set(cache, &picture->texture, image, true);
    }
}

/* Of two WADs with one texture, the first named counts. */
static void offer_miptex(void *user, const Miptex *miptex) {
    Loader *loader = user;
    uint32_t texture = name_map_get(&loader->pictures->wanted, str_of(miptex->name));
    if (texture == NOT_FOUND || loader->pictures->pictures[texture].texture.name)
        return;
    load_miptex(loader, texture, miptex);
    loader->still_wanted -= loader->pictures->pictures[texture].texture.name != 0;
}

static Str wad_list(const MapPictures *pictures) {
    const char *list = entity_keys_text(&pictures->world->worldspawn, "wad");
    if (pictures->wanted.count == 0)
        return str_of("");
    return str_of(*list ? list : entity_keys_text(&pictures->world->worldspawn, "_wad"));
}

static void load_wad(Loader *loader, Str name) {
    const Content *content = loader->pictures->cache->content;
    ImagePath path;
    ContentFile file;
    if (wad_find(content, name, &path) && content->read(content->context, path.text, CONTENT_ALL, &file)) {
        wad_read(&file, content->diagnostics, offer_miptex, loader);
        content->release(&file);
        return;
    }
    char *missing = loader->pictures->missing_wads;
    size_t used = strlen(missing);
    snprintf(missing + used, sizeof loader->pictures->missing_wads - used, "%s%.*s", used ? ", " : "",
             STR_ARGS(name));
}

static void load_all(MapPictures *pictures) {
    const World *world = pictures->world;
    const Map *map = &world->map;
    Loader loader = {pictures, palette_load(pictures->cache->content), pictures->wanted.count};
    for (uint32_t i = 0; i < map->texture_count; i++) {
        const WorldImage *image = &world->images[i];
        if (image->miptex && is_shown(&map->textures[i]))
            load_miptex(&loader, i,
                        &(Miptex){map->textures[i].name, image->miptex, image->size,
                                  map->family == MAP_GOLDSRC, map->file});
    }
    NameMap seen = {0};
    pictures->missing_wads[0] = '\0';
    for (Str list = wad_list(pictures), name; loader.still_wanted > 0 && wad_next_name(&list, &name);) {
        if (name_map_get(&seen, name) == NOT_FOUND)
            load_wad(&loader, name);
        name_map_set(&seen, name, 0);
    }
    name_map_free(&seen);
}

void map_pictures_refresh(MapPictures *pictures) {
    if (pictures->world->map.family == MAP_QUAKE3)
        return;
    const Content *content = pictures->cache->content;
    uint64_t stamp = stamp_with_file(1, content, PALETTE_PATH);
    ImagePath path;
    for (Str list = wad_list(pictures), name; wad_next_name(&list, &name);)
        if (wad_find(content, name, &path))
            stamp = stamp_with_file(stamp, content, path.text);
    if (stamp == pictures->stamp)
        return;
    pictures->stamp = stamp;
    clear_all(pictures);
    load_all(pictures);
}

const MapPicture *map_pictures_get(const MapPictures *pictures, uint32_t texture) {
    if (pictures->pictures[texture].texture.name)
        return &pictures->pictures[texture];
    uint32_t first = name_map_get(&pictures->wanted, str_of(pictures->world->map.textures[texture].name));
    return &pictures->pictures[first == NOT_FOUND ? texture : first];
}
