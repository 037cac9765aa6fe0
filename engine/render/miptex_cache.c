#include "engine/render/miptex_cache.h"

#include "engine/render/miptex.h"
#include "engine/render/sky.h"

#include <stdio.h>

typedef struct Loader {
    MiptexCache *cache;
    Palette palette;
    size_t still_wanted;
} Loader;

static bool is_shown(const MapTexture *texture) {
    return !texture->hidden || texture->contents == CONTENTS_SKY;
}

void miptex_cache_open(MiptexCache *cache, const World *world, TextureCache *textures) {
    const Map *map = &world->map;
    *cache = (MiptexCache){
        .world = world, .textures = textures, .entries = NEW_ARRAY(CachedMiptex, map->texture_count)};
    for (uint32_t i = (uint32_t)map->texture_count; map->family != MAP_QUAKE3 && i-- > 0;)
        if (!world->images[i].miptex && is_shown(&map->textures[i]))
            name_map_set(&cache->wanted, str_of(map->textures[i].name), i);
}

static void clear_all(MiptexCache *cache) {
    for (size_t i = 0; i < cache->world->map.texture_count; i++) {
        texture_clear(cache->textures, &cache->entries[i].texture);
        texture_clear(cache->textures, &cache->entries[i].far_layer);
    }
}

void miptex_cache_close(MiptexCache *cache) {
    clear_all(cache);
    free(cache->entries);
    name_map_free(&cache->wanted);
}

static void load_miptex(const Loader *loader, uint32_t texture, const Miptex *miptex) {
    TextureCache *textures = loader->cache->textures;
    const Map *map = &loader->cache->world->map;
    CachedMiptex *entry = &loader->cache->entries[texture];
    if (textures->is_full)
        return;
    Image image = miptex_decode(miptex, &loader->palette, textures->content->diagnostics);
    if (image.pixels && map->family == MAP_QUAKE && map->textures[texture].contents == CONTENTS_SKY) {
        texture_set(textures, &entry->texture, sky_layer(&image, true), false);
        texture_set(textures, &entry->far_layer, sky_layer(&image, false), false);
        image_free(&image);
    } else {
        texture_set(textures, &entry->texture, image, true);
    }
}

/* Of two WADs with one texture, the first named counts. */
static void offer_miptex(void *user, const Miptex *miptex) {
    Loader *loader = user;
    uint32_t texture = name_map_get(&loader->cache->wanted, str_of(miptex->name));
    if (texture == NOT_FOUND || loader->cache->entries[texture].texture.name)
        return;
    load_miptex(loader, texture, miptex);
    loader->still_wanted -= loader->cache->entries[texture].texture.name != 0;
}

static Str wanted_wads(const MiptexCache *cache) {
    return cache->wanted.count ? wad_list(&cache->world->worldspawn) : str_of("");
}

static void load_wad(Loader *loader, Str name) {
    const Content *content = loader->cache->textures->content;
    ImagePath path;
    ContentFile file;
    if (wad_find(content, name, &path) && content->read(content->context, path.text, CONTENT_ALL, &file)) {
        wad_read(&file, content->diagnostics, offer_miptex, loader);
        content->release(&file);
        return;
    }
    char *missing = loader->cache->missing_wads;
    size_t used = strlen(missing);
    snprintf(missing + used, sizeof loader->cache->missing_wads - used, "%s%.*s", used ? ", " : "",
             STR_ARGS(str_file_name(name)));
}

static void load_all(MiptexCache *cache) {
    const World *world = cache->world;
    const Map *map = &world->map;
    Loader loader = {cache, palette_load(cache->textures->content), cache->wanted.count};
    for (uint32_t i = 0; i < map->texture_count; i++) {
        const WorldImage *image = &world->images[i];
        if (image->miptex && is_shown(&map->textures[i]))
            load_miptex(&loader, i,
                        &(Miptex){map->textures[i].name, image->miptex, image->size,
                                  map->family == MAP_GOLDSRC, map->file});
    }
    NameMap seen = {0};
    cache->missing_wads[0] = '\0';
    for (Str list = wanted_wads(cache), name; loader.still_wanted > 0 && wad_next_path(&list, &name);) {
        if (name_map_get(&seen, name) == NOT_FOUND)
            load_wad(&loader, name);
        name_map_set(&seen, name, 0);
    }
    name_map_free(&seen);
}

void miptex_cache_refresh(MiptexCache *cache) {
    if (cache->world->map.family == MAP_QUAKE3)
        return;
    const Content *content = cache->textures->content;
    uint64_t stamp = stamp_with_file(1, content, PALETTE_PATH);
    ImagePath path;
    for (Str list = wanted_wads(cache), name; wad_next_path(&list, &name);)
        if (wad_find(content, name, &path))
            stamp = stamp_with_file(stamp, content, path.text);
    if (stamp == cache->stamp)
        return;
    cache->stamp = stamp;
    clear_all(cache);
    load_all(cache);
}

const CachedMiptex *miptex_cache_get(const MiptexCache *cache, uint32_t texture) {
    if (cache->entries[texture].texture.name)
        return &cache->entries[texture];
    uint32_t first = name_map_get(&cache->wanted, str_of(cache->world->map.textures[texture].name));
    return &cache->entries[first == NOT_FOUND ? texture : first];
}
