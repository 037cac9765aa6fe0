#include "engine/render/image.h"

#include "engine/platform/os.h"
#include "engine/render/image_check.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <errno.h>
#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>
#include <stdio.h>

static size_t pixel_count(const Image *image) {
    return (size_t)image->width * (size_t)image->height;
}

Image image_new(int width, int height) {
    Image image = {.width = width, .height = height};
    image.pixels = NEW_ARRAY(Pixel, pixel_count(&image));
    return image;
}

void image_free(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}

bool image_find(const Content *content, const char *name, ImagePath *found) {
    static const char *const extensions[] = {".tga", ".png", ".jpg", ".jpeg"};
    Str whole = str_of(name), stem = whole;
    if (whole.length + sizeof ".jpeg" > sizeof found->text)
        return false;
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (str_ends_with(whole, extensions[i]))
            stem = str_without_extension(whole);
    memcpy(found->text, name, whole.length + 1);
    if (stem.length < whole.length && content->exists(content->context, name, CONTENT_ALL))
        return true;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        snprintf(found->text + stem.length, sizeof found->text - stem.length, "%s", extensions[i]);
        if (content->exists(content->context, found->text, CONTENT_ALL))
            return true;
    }
    return false;
}

Image image_decode(const ContentFile *file, DiagnosticSink diagnostics) {
    if (!image_check(file, diagnostics))
        return (Image){0};
    Image image = {0};
    image.pixels =
        (Pixel *)stbi_load_from_memory(file->bytes, (int)file->size, &image.width, &image.height, NULL, 4);
    if (image.pixels)
        return image;
    report_warning(diagnostics, "bad-image", place_in(file->shown),
                   "the image is damaged, or of a kind that is not read (%s)", stbi_failure_reason());
    return (Image){0};
}

Image image_load(const Content *content, const char *path) {
    ContentFile file;
    if (!content->read(content->context, path, CONTENT_ALL, &file))
        return (Image){0};
    Image image = image_decode(&file, content->diagnostics);
    content->release(&file);
    return image;
}

typedef struct Saving {
    const char *path;
    int error; /* an errno */
} Saving;

/* stb hands over a PNG in one piece. */
static void write_png(void *context, void *bytes, int size) {
    Saving *saving = context;
    saving->error = os_replace_file(saving->path, bytes, (size_t)size) ? 0 : errno;
}

bool image_save(const Image *image, const char *path, DiagnosticSink diagnostics) {
    uint8_t *rgb = memory_new(pixel_count(image), 3);
    for (size_t i = 0; i < pixel_count(image); i++)
        memcpy(rgb + 3 * i, &image->pixels[i], 3);
    Saving saving = {path, ENOMEM};
    stbi_write_png_to_func(write_png, &saving, image->width, image->height, 3, rgb, 0);
    free(rgb);
    if (saving.error)
        report_error(diagnostics, "cannot-write", place_in(path), "the image cannot be written: %s",
                     strerror(saving.error));
    return !saving.error;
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

Image image_resized(const Image *image, int width, int height) {
    Image resized = image_new(width, height);
    stbir_resize_uint8((const uint8_t *)image->pixels, image->width, image->height, 0,
                       (uint8_t *)resized.pixels, width, height, 0, 4);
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
    for (const Pixel *pixel = image->pixels, *end = pixel + pixel_count(image); pixel < end; pixel++)
        if (pixel->a) {
            r += pixel->r;
            g += pixel->g;
            b += pixel->b;
            count++;
        }
    return v3_scale(v3((float)r, (float)g, (float)b), count ? 1 / (255 * (float)count) : 0);
}

bool image_has_alpha(const Image *image) {
    for (size_t i = 0; i < pixel_count(image); i++)
        if (image->pixels[i].a < 255)
            return true;
    return false;
}
