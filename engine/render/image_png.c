/* libspng reads and writes PNG files. */
#include "engine/render/image_codec.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <spng.h>

/* libspng keeps a file's text and colour profiles, unpacked. It stops at 1000 such chunks by itself. */
enum { METADATA_LIMIT = 64 << 20 }; /* bytes */

static void report_fault(const ContentFile *file, DiagnosticSink diagnostics, int fault) {
    Place place = place_in(file->shown);
    if (fault == SPNG_ECHUNK_LIMITS)
        report_warning(diagnostics, "image-limit", place,
                       "the image's text and profiles are past the limit of %d MiB or 1000 chunks",
                       METADATA_LIMIT >> 20);
    else if (fault == SPNG_IO_EOF)
        report_warning(diagnostics, "bad-image", place, IMAGE_CUT_SHORT);
    else
        report_warning(diagnostics, "bad-image", place, "this PNG cannot be read: %s", spng_strerror(fault));
}

Image image_decode_png(const ContentFile *file, DiagnosticSink diagnostics) {
    spng_ctx *png = spng_ctx_new(0);
    /* Many engines ignore checksums, so a wrong one can go unnoticed in a released mod. */
    spng_set_crc_action(png, SPNG_CRC_USE, SPNG_CRC_USE);
    spng_set_chunk_limits(png, METADATA_LIMIT, METADATA_LIMIT);
    spng_set_png_buffer(png, file->bytes, file->size);
    Image image = {0};
    struct spng_ihdr header;
    int fault = spng_get_ihdr(png, &header);
    if (!fault && image_size_fits(file, diagnostics, header.width, header.height)) {
        image = image_new((int)header.width, (int)header.height);
        fault = spng_decode_image(png, image.pixels, image_pixel_count(&image) * sizeof(Pixel),
                                  SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    }
    spng_ctx_free(png);
    if (fault) {
        report_fault(file, diagnostics, fault);
        image_free(&image);
    }
    return image;
}

EncodedImage image_encode_png(const Image *image, bool with_alpha) {
    size_t count = image_pixel_count(image), channels = with_alpha ? 4 : 3;
    uint8_t *samples = memory_new(count, channels);
    for (size_t i = 0; i < count; i++)
        memcpy(samples + channels * i, &image->pixels[i], channels);
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(png, &(struct spng_ihdr){.width = (uint32_t)image->width,
                                           .height = (uint32_t)image->height,
                                           .bit_depth = 8,
                                           .color_type = with_alpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA
                                                                    : SPNG_COLOR_TYPE_TRUECOLOR});
    EncodedImage encoded = {0};
    int fault = spng_encode_image(png, samples, count * channels, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    if (!fault)
        encoded.bytes = spng_get_png_buffer(png, &encoded.size, &fault);
    spng_ctx_free(png);
    free(samples);
    return encoded;
}
