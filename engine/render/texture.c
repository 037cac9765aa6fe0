#include "engine/render/texture.h"

#include "engine/base/random.h"
#include "engine/base/report.h"
#include "engine/render/sky.h"

struct CachedTexture {
    Texture texture;
    const char *name;
    uint64_t stamp;
    bool is_sky_box;
};

static void upload(GLenum target, int level, const Image *image) {
    glTexImage2D(target, level, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image->pixels);
}

static void halve(Image *image) {
    Image half = image_halved(image);
    half.glows = image->glows;
    image_free(image);
    *image = half;
}

static bool has_room(TextureCache *cache, size_t pixels) {
    if (cache->pixels + pixels <= TEXTURE_PIXEL_LIMIT)
        return true;
    if (!cache->is_full)
        report_warning(cache->content->diagnostics, "texture-limit", place_in(NULL),
                       "further images are left out: the limit is %d million pixels in all",
                       TEXTURE_PIXEL_LIMIT >> 20);
    cache->is_full = true;
    return false;
}

void texture_clear(TextureCache *cache, Texture *texture) {
    cache->pixels -= (size_t)texture->width * (size_t)texture->height;
    glDeleteTextures(1, &texture->name);
    *texture = (Texture){0};
}

static void begin_texture(TextureCache *cache, Texture *texture, GLenum target, int width, int height) {
    texture->width = width;
    texture->height = height;
    cache->pixels += (size_t)width * (size_t)height;
    glGenTextures(1, &texture->name);
    glBindTexture(target, texture->name);
}

void texture_set(TextureCache *cache, Texture *texture, Image image, bool with_mipmaps) {
    texture_clear(cache, texture);
    while (image.width > cache->gpu->largest_texture || image.height > cache->gpu->largest_texture)
        halve(&image);
    if (image.pixels && has_room(cache, (size_t)image.width * (size_t)image.height)) {
        *texture = (Texture){.glows = image.glows,
                             .has_alpha = image_has_alpha(&image),
                             .mean_colour = image_mean_colour(&image)};
        begin_texture(cache, texture, GL_TEXTURE_2D, image.width, image.height);
        int level = 0;
        upload(GL_TEXTURE_2D, level, &image);
        while (with_mipmaps && (image.width > 1 || image.height > 1)) {
            halve(&image);
            upload(GL_TEXTURE_2D, ++level, &image);
        }
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, level);
    }
    image_free(&image);
}

static void load_sky_box(TextureCache *cache, CachedTexture *entry) {
    Image sides[SKY_SIDES];
    sky_load_box(cache->content, entry->name, sides);
    texture_clear(cache, &entry->texture);
    int size = sides[0].width;
    if (has_room(cache, (size_t)SKY_SIDES * size * size)) {
        begin_texture(cache, &entry->texture, GL_TEXTURE_CUBE_MAP, size, SKY_SIDES * size);
        glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, 0);
        for (int i = 0; i < SKY_SIDES; i++)
            upload(GL_TEXTURE_CUBE_MAP_POSITIVE_X + i, 0, &sides[i]);
    }
    for (int i = 0; i < SKY_SIDES; i++)
        image_free(&sides[i]);
}

static void load(TextureCache *cache, CachedTexture *entry) {
    ImagePath path;
    if (entry->is_sky_box && !cache->is_full) {
        load_sky_box(cache, entry);
    } else if (cache->is_full || !image_find(cache->content, entry->name, &path)) {
        texture_clear(cache, &entry->texture);
    } else {
        Image image = image_load(cache->content, path.text);
        if (image.pixels) /* a file caught half saved leaves the old picture */
            texture_set(cache, &entry->texture, image, true);
    }
}

uint64_t stamp_with_file(uint64_t stamp, const Content *content, const char *path) {
    Random mixer = {stamp ^ content->stamp(content->context, path)};
    return random_next(&mixer);
}

static uint64_t present_stamp(const Content *content, const CachedTexture *entry) {
    ImagePath path;
    if (!entry->is_sky_box)
        return image_find(content, entry->name, &path) ? stamp_with_file(0, content, path.text) : 0;
    uint64_t stamp = 0;
    for (int side = 0; side < SKY_SIDES; side++)
        if (sky_find_side(content, entry->name, side, &path))
            stamp = stamp_with_file(stamp, content, path.text);
    return stamp;
}

static const Texture *find(TextureCache *cache, const char *name, bool is_sky_box) {
    NameMap *indices = is_sky_box ? &cache->sky_boxes : &cache->files;
    uint32_t index = name_map_get(indices, str_of(name));
    if (index != NOT_FOUND)
        return &cache->entries.items[index]->texture;
    CachedTexture *entry = ARENA_NEW(&cache->arena, CachedTexture, 1);
    *entry = (CachedTexture){.name = arena_string(&cache->arena, str_of(name)), .is_sky_box = is_sky_box};
    name_map_set(indices, str_of(entry->name), (uint32_t)cache->entries.count);
    ARRAY_PUSH(cache->entries, entry);
    entry->stamp = present_stamp(cache->content, entry);
    load(cache, entry);
    return &entry->texture;
}

const Texture *texture_cache_file(TextureCache *cache, const char *name) {
    return find(cache, name, false);
}

const Texture *texture_cache_sky_box(TextureCache *cache, const char *name) {
    return find(cache, name, true);
}

void texture_cache_refresh(TextureCache *cache) {
    for (size_t i = 0; i < cache->entries.count; i++) {
        CachedTexture *entry = cache->entries.items[i];
        uint64_t stamp = present_stamp(cache->content, entry);
        if (stamp != entry->stamp)
            load(cache, entry);
        entry->stamp = stamp;
    }
}

void texture_cache_free(TextureCache *cache) {
    for (size_t i = 0; i < cache->entries.count; i++)
        texture_clear(cache, &cache->entries.items[i]->texture);
    ARRAY_FREE(cache->entries);
    name_map_free(&cache->files);
    name_map_free(&cache->sky_boxes);
    arena_free(&cache->arena);
    cache->is_full = false;
}
