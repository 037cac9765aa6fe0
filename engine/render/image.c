#include "engine/render/image.h"

#include "lib/core/memory.h"

Image image_new(int width, int height) {
    Image image = {.width = width, .height = height};
    image.pixels = NEW_ARRAY(Pixel, image_pixel_count(&image));
    return image;
}

void image_free(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}

Image image_halved(const Image *image) {
    int right = image->width > 1, down = image->height > 1;
    Image half = image_new(image->width >> right, image->height >> down);
    size_t across = 4 * (size_t)right, below = 4 * (size_t)image->width * (size_t)down;
    uint8_t *to = (uint8_t *)half.pixels;
    for (int y = 0; y < half.height; y++) {
        const uint8_t *from = (const uint8_t *)image->pixels + 2 * below * (size_t)y;
        for (int x = 0; x < half.width; x++, from += 2 * across)
            for (size_t c = 0; c < 4; c++)
                *to++ =
                    (uint8_t)((from[c] + from[c + across] + from[c + below] + from[c + across + below] + 2) /
                              4);
    }
    return half;
}

/* These are the two pixels of a row or column that a resized pixel's centre falls between. */
typedef struct Taps {
    int first, second;
    float share; /* This is the weight of the second. */
} Taps;

static Taps taps_at(int index, int from_size, int to_size) {
    float at =
        clampf(((float)index + 0.5F) * (float)from_size / (float)to_size - 0.5F, 0, (float)from_size - 1);
    int first = (int)at;
    return (Taps){first, first + (first + 1 < from_size), at - (float)first};
}

static Pixel pixel_lerp(Pixel a, Pixel b, float share) {
    return pixel_of(v3_lerp(pixel_colour(a), pixel_colour(b), share),
                    ((float)a.a + (float)(b.a - a.a) * share) / 255);
}

Image image_resized(const Image *image, int width, int height) {
    /* Interpolation alone would pass over some pixels of a much larger image. */
    if (image->width >= 2 * width && image->height >= 2 * height) {
        Image half = image_halved(image), resized = image_resized(&half, width, height);
        image_free(&half);
        return resized;
    }
    Image resized = image_new(width, height);
    for (int y = 0; y < height; y++) {
        Taps rows = taps_at(y, image->height, height);
        const Pixel *upper = image->pixels + rows.first * image->width;
        const Pixel *lower = image->pixels + rows.second * image->width;
        for (int x = 0; x < width; x++) {
            Taps taps = taps_at(x, image->width, width);
            resized.pixels[y * width + x] =
                pixel_lerp(pixel_lerp(upper[taps.first], upper[taps.second], taps.share),
                           pixel_lerp(lower[taps.first], lower[taps.second], taps.share), rows.share);
        }
    }
    return resized;
}

void image_fill_holes(Image *image) {
    Vec3 mean = image_mean_colour(image);
    int width = image->width, height = image->height;
    for (int i = 0; i < width * height; i++) {
        if (image->pixels[i].a)
            continue;
        Vec3 sum = {0};
        float count = 0;
        for (int around = 0; around < 9; around++) {
            int x = (i % width + width + around % 3 - 1) % width,
                y = (i / width + height + around / 3 - 1) % height;
            Pixel near = image->pixels[y * width + x];
            if (near.a) {
                sum = v3_add(sum, pixel_colour(near));
                count++;
            }
        }
        image->pixels[i] = pixel_of(count > 0 ? v3_scale(sum, 1 / count) : mean, 0);
    }
}

Vec3 image_mean_colour(const Image *image) {
    uint64_t r = 0, g = 0, b = 0, count = 0;
    for (const Pixel *pixel = image->pixels, *end = pixel + image_pixel_count(image); pixel < end; pixel++)
        if (pixel->a) {
            r += pixel->r;
            g += pixel->g;
            b += pixel->b;
            count++;
        }
    return v3_scale(v3((float)r, (float)g, (float)b), count ? 1 / (255 * (float)count) : 0);
}

bool image_has_alpha(const Image *image) {
    for (size_t i = 0; i < image_pixel_count(image); i++)
        if (image->pixels[i].a < 255)
            return true;
    return false;
}
