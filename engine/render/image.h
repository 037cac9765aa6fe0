/* Pictures in memory, and the files that they come from: TGA, JPEG and PNG. No OpenGL here. */
#ifndef SCUFF_RENDER_IMAGE_H
#define SCUFF_RENDER_IMAGE_H

#include "lib/core/content.h"
#include "lib/core/vec.h"

enum { IMAGE_SIDE_LIMIT = 8192 /* pixels */, IMAGE_PATH_CAPACITY = 512 };

typedef struct Pixel {
    uint8_t r, g, b, a;
} Pixel;

/* Rows from the top; alpha is not premultiplied. An image with no pixels is {0}. */
typedef struct Image {
    Pixel *pixels;
    int width, height;
    /* It has Quake's fullbright colours, so alpha does two jobs: 0 is a hole, 128 lit and 255 self-lit. */
    bool glows;
} Image;

typedef struct ImagePath {
    char text[IMAGE_PATH_CAPACITY];
} ImagePath;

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

/* Transparent black. */
Image image_new(int width, int height);
void image_free(Image *image);

/* Finds the file as it is named, else with each known extension in place of its own. */
bool image_find(const Content *content, const char *name, ImagePath *found);
/* The contents decide the format, not the name. {0}, with a warning, if it cannot be decoded. */
Image image_decode(const ContentFile *file, DiagnosticSink diagnostics);
/* The same for a path of the game folders. A missing file is not reported. */
Image image_load(const Content *content, const char *path);
/* Writes a PNG without alpha, whole or not at all. False, with an error, on failure. */
bool image_save(const Image *image, const char *path, DiagnosticSink diagnostics);

/* The next smaller mipmap. */
Image image_halved(const Image *image);
Image image_resized(const Image *image, int width, int height);
/* Gives holes the colour of the pixels around them, so that filtering draws no fringe. */
void image_fill_holes(Image *image);
/* Of the pixels that are not holes; 0 to 1. */
Vec3 image_mean_colour(const Image *image);
bool image_has_alpha(const Image *image);

#endif
