/* An image is pixels in memory. Nothing here uses OpenGL. */
#ifndef SCUFF_RENDER_IMAGE_H
#define SCUFF_RENDER_IMAGE_H

#include "lib/core/vec.h"

#include <stddef.h>
#include <stdint.h>

enum { IMAGE_SIDE_LIMIT = 8192 }; /* pixels */

typedef struct Pixel {
    uint8_t r, g, b, a;
} Pixel;

/* The rows run from the top, and alpha is not premultiplied. An image with no pixels is {0}. */
typedef struct Image {
    Pixel *pixels;
    int width, height;
    /* With Quake's fullbright colours, alpha does two jobs: 0 is a hole, 128 is lit and 255 is self-lit. */
    bool has_fullbrights;
} Image;

static inline size_t image_pixel_count(const Image *image) {
    return (size_t)image->width * (size_t)image->height;
}
static inline uint8_t byte_of_share(float share) {
    return (uint8_t)(clampf(share, 0, 1) * 255 + 0.5F);
}
static inline Pixel pixel_of(Vec3 colour, float alpha) {
    return (Pixel){byte_of_share(colour.x), byte_of_share(colour.y), byte_of_share(colour.z),
                   byte_of_share(alpha)};
}
static inline Vec3 pixel_colour(Pixel pixel) {
    return v3_scale(v3(pixel.r, pixel.g, pixel.b), 1.0F / 255);
}

/* The new image is transparent black. */
Image image_new(int width, int height);
void image_free(Image *image);

/* Returns the next smaller mipmap. */
Image image_halved(const Image *image);
/* Scales it with bilinear filtering. */
Image image_resized(const Image *image, int width, int height);
/* Gives holes the colour of the pixels around them, so that filtering draws no fringe. */
void image_fill_holes(Image *image);
/* Returns the mean of the pixels that are not holes, from 0 to 1. */
Vec3 image_mean_colour(const Image *image);
bool image_has_alpha(const Image *image);

#endif
