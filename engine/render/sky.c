#include "engine/render/sky.h"

#include "engine/render/stb.h"
#include "lib/core/memory.h"

#include <stdio.h>

/* These are in pixels. A larger box is scaled down. */
enum { STAND_IN_SIDE = 160, BOX_SIDE_LIMIT = 2048 };

static const struct {
    const char *suffix;
    Axes axes; /* These point towards its middle, its right and its top. */
} box_sides[SKY_SIDES] = {
    {"ft", {{0, -1, 0}, {-1, 0, 0}, {0, 0, 1}}}, {"bk", {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}},
    {"up", {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}}}, {"dn", {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}},
    {"rt", {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}},  {"lf", {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
};

bool sky_find_side(const Content *content, const char *name, int side, ImagePath *found) {
    static const char *const folders[] = {"gfx/env/", "env/", ""};
    for (size_t i = 0; *name && i < 2 * COUNT_OF(folders); i++) {
        ImagePath path;
        snprintf(path.text, sizeof path.text, "%s%s%s%s", folders[i / 2], name, i % 2 ? "_" : "",
                 box_sides[side].suffix);
        if (image_find(content, path.text, found))
            return true;
    }
    return false;
}

bool sky_has_box(const Content *content, const char *name) {
    ImagePath path;
    for (int side = 0; side < SKY_SIDES; side++)
        if (sky_find_side(content, name, side, &path))
            return true;
    return false;
}

static Vec3 daytime_colour(Vec3 direction) {
    const Vec3 zenith = {0.30F, 0.48F, 0.76F}, horizon = {0.76F, 0.82F, 0.88F};
    const Vec3 ground = {0.42F, 0.44F, 0.46F}, cloud = {0.95F, 0.95F, 0.96F};
    float height = direction.z;
    if (height <= 0)
        return v3_lerp(ground, horizon, expf(5 * height));
    float reach = 1.6F / (height + 0.25F); /* A flat layer of cloud is roughly this far away. */
    float noise = stb_perlin_fbm_noise3(direction.x * reach, direction.y * reach, 0.5F, 2.1F, 0.5F, 4);
    float cover = clampf(1.6F * noise, 0, 0.85F) * minf(5 * height, 1);
    return v3_lerp(v3_lerp(zenith, horizon, expf(-3.5F * height)), cloud, cover);
}

static Image daytime_side(int side) {
    Image image = image_new(STAND_IN_SIDE, STAND_IN_SIDE);
    /* The outer pixels lie on the edges, so no seam shows. */
    const float step = 2.0F / (STAND_IN_SIDE - 1);
    for (int y = 0; y < STAND_IN_SIDE; y++)
        for (int x = 0; x < STAND_IN_SIDE; x++) {
            Vec3 direction =
                axes_rotate(&box_sides[side].axes, v3(1, (float)x * step - 1, 1 - (float)y * step));
            image.pixels[y * STAND_IN_SIDE + x] = pixel_of(daytime_colour(v3_unit(direction)), 1);
        }
    return image;
}

static void make_square(Image *image, int side) {
    if (image->width == side && image->height == side)
        return;
    Image square = image_resized(image, side, side);
    image_free(image);
    *image = square;
}

void sky_load_box(const Content *content, const char *name, Image sides[SKY_SIDES]) {
    int size = 0;
    for (int i = 0; i < SKY_SIDES; i++) {
        ImagePath path;
        sides[i] = sky_find_side(content, name, i, &path) ? image_load(content, path.text) : (Image){0};
        if (!sides[i].pixels)
            sides[i] = daytime_side(i);
        if (sides[i].width > BOX_SIDE_LIMIT || sides[i].height > BOX_SIDE_LIMIT)
            make_square(&sides[i], BOX_SIDE_LIMIT);
        size = sides[i].width > size ? sides[i].width : size;
    }
    for (int i = 0; i < SKY_SIDES; i++)
        make_square(&sides[i], size);
}

Image sky_layer(const Image *sky, bool near) {
    Image layer = image_new((sky->width + 1) / 2, sky->height);
    int left = near ? 0 : sky->width - layer.width;
    for (int y = 0; y < layer.height; y++)
        for (int x = 0; x < layer.width; x++) {
            Pixel pixel = sky->pixels[y * sky->width + left + x];
            if (near && !pixel.r && !pixel.g && !pixel.b)
                pixel.a = 0;
            layer.pixels[y * layer.width + x] = pixel;
        }
    image_fill_holes(&layer);
    return layer;
}
