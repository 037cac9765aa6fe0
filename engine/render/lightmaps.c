#include "engine/render/lightmaps.h"

#include "engine/render/lighting.h"
#include "lib/core/report.h"

#include <stdio.h>

enum { EXTERNAL_PAGE_LIMIT = 1024 };

/* A tile is a face's samples, or a Quake 3 page. */
typedef struct Tile {
    FaceLight *place;
    size_t order; /* This keeps the packing the same on every machine. */
} Tile;

typedef struct Packer {
    Lightmaps *lightmaps;
    const Content *content;
    ARRAY(Tile) tiles;
    FaceLight *pages;
    size_t page_count;
    int limit;       /* A side may have this many samples. */
    double area;     /* The tiles add up to this many samples. */
    size_t left_out; /* This many tiles and pages found no room. */
} Packer;

static int tallest_first(const void *left, const void *right) {
    const Tile *a = left, *b = right;
    if (a->place->height != b->place->height)
        return b->place->height - a->place->height;
    return a->order < b->order ? -1 : 1;
}

static void add_tile(Packer *packer, FaceLight *place, size_t width, size_t height) {
    if (width == 0 || height == 0 || width > UINT16_MAX || height > UINT16_MAX)
        return;
    *place = (FaceLight){.width = (uint16_t)width, .height = (uint16_t)height};
    Tile tile = {place, packer->tiles.count};
    ARRAY_PUSH(packer->tiles, tile);
    packer->area += (double)width * (double)height;
}

static int power_of_two_from(double least, int most) {
    int power = 16;
    while (power < least && power < most)
        power *= 2;
    return power;
}

/* Lays the tiles out in rows. Those that find no room lose their width. */
static void pack(Packer *packer) {
    Lightmaps *lightmaps = packer->lightmaps;
    int limit = packer->limit;
    double least_width = sqrt(packer->area);
    for (size_t i = 0; i < packer->tiles.count; i++)
        least_width = fmax(least_width, packer->tiles.items[i].place->width);
    lightmaps->width = power_of_two_from(least_width, limit);
    ARRAY_SORT(packer->tiles, tallest_first);
    int x = 0, top = 0, bottom = 0;
    for (size_t i = 0; i < packer->tiles.count; i++) {
        FaceLight *place = packer->tiles.items[i].place;
        if (x + place->width > lightmaps->width) {
            x = 0;
            top = bottom;
        }
        if (place->width > limit || top + place->height > limit) {
            place->width = 0;
            packer->left_out++;
            continue;
        }
        place->x = (uint16_t)x;
        place->y = (uint16_t)top;
        x += place->width;
        bottom = top + place->height > bottom ? top + place->height : bottom;
    }
    lightmaps->height = power_of_two_from(bottom, limit);
}

static void upload(const Lightmaps *lightmaps, const FaceLight *place, const Pixel *pixels) {
    glBindTexture(GL_TEXTURE_2D, lightmaps->atlas);
    glTexSubImage2D(GL_TEXTURE_2D, 0, place->x, place->y, place->width, place->height, GL_RGBA,
                    GL_UNSIGNED_BYTE, pixels);
}

static void mix_face(Lightmaps *lightmaps, uint32_t index) {
    const WorldFace *face = &lightmaps->world->faces[index];
    FaceLight *place = &lightmaps->faces[index];
    bool is_doubled = lightmaps->world->map.family == MAP_QUAKE3;
    place->samples = face->samples;
    size_t count = (size_t)place->width * place->height;
    ARRAY_RESERVE(lightmaps->mixed, count);
    for (size_t i = 0; i < count; i++) {
        Vec3 sum = {0};
        for (size_t style = 0; style < face->style_count; style++) {
            const uint8_t *sample = face->samples + 3 * (style * count + i);
            sum = v3_along(sum, v3(sample[0], sample[1], sample[2]), place->styles[style] / 255);
        }
        lightmaps->mixed.items[i] = pixel_of(is_doubled ? light_doubled(sum) : sum, 1);
    }
    upload(lightmaps, place, lightmaps->mixed.items);
}

/* Returns the map's own page, else the image that the compiler put beside the map. */
static Image read_page(const Packer *packer, size_t page) {
    const World *world = packer->lightmaps->world;
    if (page < world->page_count) {
        Image image = image_new((int)world->page_side, (int)world->page_side);
        size_t count = world->page_side * world->page_side;
        for (size_t i = 0; i < count; i++)
            memcpy(&image.pixels[i], world->pages + 3 * (page * count + i), 3);
        return image;
    }
    ImagePath name, found;
    snprintf(name.text, sizeof name.text, "maps/%s/lm_%04zu", world->map.name, page);
    return image_find(packer->content, name.text, &found) ? image_load(packer->content, found.text)
                                                          : (Image){0};
}

/* Pages are read once for their sizes and again for their pixels, so that only one is in memory at a time. */
static void add_pages(Packer *packer) {
    const World *world = packer->lightmaps->world;
    packer->page_count = world->page_count + EXTERNAL_PAGE_LIMIT;
    packer->pages = NEW_ARRAY(FaceLight, packer->page_count);
    bool *is_added = NEW_ARRAY(bool, packer->page_count);
    for (size_t i = 0; i < world->face_count; i++) {
        size_t page = world->faces[i].page;
        if (page >= packer->page_count || is_added[page])
            continue;
        is_added[page] = true;
        if (packer->area >= (double)packer->limit * packer->limit) { /* It need not be decoded, then. */
            packer->left_out++;
            continue;
        }
        Image image = read_page(packer, page);
        add_tile(packer, &packer->pages[page], (size_t)image.width, (size_t)image.height);
        image_free(&image);
    }
    free(is_added);
}

static void upload_pages(const Packer *packer) {
    Lightmaps *lightmaps = packer->lightmaps;
    for (size_t page = 0; page < packer->page_count; page++) {
        const FaceLight *place = &packer->pages[page];
        Image image = place->width ? read_page(packer, page) : (Image){0};
        for (int i = 0; i < image.width * image.height; i++)
            image.pixels[i] = pixel_of(light_doubled(pixel_colour(image.pixels[i])), 1);
        if (image.pixels && image.width == place->width && image.height == place->height)
            upload(lightmaps, place, image.pixels);
        image_free(&image);
    }
    for (size_t i = 0; i < lightmaps->world->face_count; i++)
        if (lightmaps->world->faces[i].page < packer->page_count)
            lightmaps->faces[i] = packer->pages[lightmaps->world->faces[i].page];
}

void lightmaps_open(Lightmaps *lightmaps, const World *world, const Gpu *gpu, const Content *content) {
    *lightmaps = (Lightmaps){.world = world, .faces = NEW_ARRAY(FaceLight, world->face_count)};
    if (!world->is_lit)
        return;
    int limit = gpu->largest_texture < LIGHTMAP_ATLAS_LIMIT ? gpu->largest_texture : LIGHTMAP_ATLAS_LIMIT;
    Packer packer = {.lightmaps = lightmaps, .content = content, .limit = limit};
    if (world->map.family == MAP_QUAKE3)
        add_pages(&packer);
    for (size_t i = 0; i < world->face_count; i++)
        if (world->faces[i].samples)
            add_tile(&packer, &lightmaps->faces[i], world->faces[i].light_width,
                     world->faces[i].light_height);
    pack(&packer);
    if (packer.left_out)
        report_warning(content->diagnostics, "lightmap-limit", place_in(world->map.file),
                       "%zu lightmaps are left out: the limit is %d x %d samples in all", packer.left_out,
                       limit, limit);

    glGenTextures(1, &lightmaps->atlas);
    glBindTexture(GL_TEXTURE_2D, lightmaps->atlas);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, lightmaps->width, lightmaps->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, NULL);
    upload_pages(&packer);
    for (uint32_t i = 0; i < world->face_count; i++)
        lightmaps_update(lightmaps, i, NULL);
    ARRAY_FREE(packer.tiles);
    free(packer.pages);
}

void lightmaps_close(Lightmaps *lightmaps) {
    glDeleteTextures(1, &lightmaps->atlas);
    free(lightmaps->faces);
    ARRAY_FREE(lightmaps->mixed);
}

void lightmaps_place(const Lightmaps *lightmaps, uint32_t face, float coordinates[2]) {
    const FaceLight *place = &lightmaps->faces[face];
    if (!lightmaps->world->faces[face].samples) {
        coordinates[0] *= place->width;
        coordinates[1] *= place->height;
    }
    coordinates[0] = (coordinates[0] + place->x) / (float)lightmaps->width;
    coordinates[1] = (coordinates[1] + place->y) / (float)lightmaps->height;
}

void lightmaps_update(Lightmaps *lightmaps, uint32_t face, const float *styles) {
    const WorldFace *source = &lightmaps->world->faces[face];
    FaceLight *place = &lightmaps->faces[face];
    bool changed = place->samples != source->samples;
    for (size_t i = 0; i < source->style_count; i++) {
        float factor = styles ? styles[source->styles[i]] : 1;
        changed |= place->styles[i] != factor;
        place->styles[i] = factor;
    }
    if (changed && source->samples && place->width)
        mix_face(lightmaps, face);
}
