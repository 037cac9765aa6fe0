/* stb_image reads TGA files. It would make up the rest of one that is cut short, so it is fed through
 * callbacks, which notice when it wants more than there is. */
#include "engine/render/image_codec.h"
#include "engine/render/stb.h"
#include "lib/core/report.h"

typedef struct Source {
    const uint8_t *bytes;
    size_t left;
    const char *read_ahead; /* stb fills this buffer first, and expects its last fill to fall short. */
    bool ran_out;
} Source;

static size_t advance(Source *source, int wanted) {
    size_t count = (size_t)wanted < source->left ? (size_t)wanted : source->left;
    source->bytes += count;
    source->left -= count;
    return count;
}

static int read_bytes(void *user, char *to, int wanted) {
    Source *source = user;
    const uint8_t *from = source->bytes;
    size_t count = advance(source, wanted);
    if (count > 0)
        memcpy(to, from, count);
    if (!source->read_ahead)
        source->read_ahead = to;
    source->ran_out |= to == source->read_ahead ? count == 0 : count < (size_t)wanted;
    return (int)count;
}

static void skip_bytes(void *user, int count) {
    advance(user, count);
}

static int is_at_end(void *user) {
    return ((const Source *)user)->left == 0;
}

Image image_decode_tga(const ContentFile *file, DiagnosticSink diagnostics) {
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    const Source whole = {.bytes = file->bytes, .left = file->size};
    Source source = whole;
    Image image = {0};
    if (!stbi_info_from_callbacks(&callbacks, &source, &image.width, &image.height, NULL)) {
        report_warning(diagnostics, "bad-image", place_in(file->shown),
                       "this is not a TGA, JPEG or PNG image");
        return (Image){0};
    }
    if (!image_size_fits(file, diagnostics, (uint32_t)image.width, (uint32_t)image.height))
        return (Image){0};
    source = whole;
    image.pixels =
        (Pixel *)stbi_load_from_callbacks(&callbacks, &source, &image.width, &image.height, NULL, 4);
    if (source.ran_out)
        report_warning(diagnostics, "bad-image", place_in(file->shown), IMAGE_CUT_SHORT);
    else if (!image.pixels)
        report_warning(diagnostics, "bad-image", place_in(file->shown), "this TGA cannot be read: %s",
                       stbi_failure_reason());
    if (source.ran_out || !image.pixels)
        image_free(&image);
    return image;
}
