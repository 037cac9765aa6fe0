/* TurboJPEG reads and writes JPEG files, through the calls that versions 2.1 and 3 both have. */
#include "engine/render/image_codec.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <stdio.h>
#include <turbojpeg.h>

enum { MARKER_END = 0xD9, MARKER_SCAN = 0xDA, COLOURS_UNKNOWN = -1 };

typedef struct Outcome {
    bool has_fault;
    bool is_whole; /* Every pixel was written, even if there was a fault. */
    char cause[200];
} Outcome;

/* Adobe's programs, which make these files, store how much light each ink lets through. */
static void cmyk_to_rgb(Image *image) {
    for (size_t i = 0; i < image_pixel_count(image); i++) {
        Pixel *pixel = &image->pixels[i];
        *pixel = pixel_of(v3_scale(pixel_colour(*pixel), (float)pixel->a / 255), 1);
    }
}

/* TurboJPEG tells only its first warning, which may hide that of a missing end. Coded pixels hold no markers,
 * so the file is cut short if it has no end marker after its last scan's. */
static bool is_cut_short(const ContentFile *file) {
    for (size_t at = file->size - 1; at > 0; at--)
        if (file->bytes[at - 1] == 0xFF && (file->bytes[at] == MARKER_END || file->bytes[at] == MARKER_SCAN))
            return file->bytes[at] == MARKER_SCAN;
    return true;
}

/* TurboJPEG decodes on past a flaw that it can bridge. It calls even a fatal error a warning if a warning
 * came first, but then leaves the last pixel unwritten. */
static Outcome decompress(const ContentFile *file, Image *image, int format) {
    tjhandle jpeg = tjInitDecompress();
    Outcome outcome = {0};
    /* Each scan is a pass over all the pixels, however short it is, so TurboJPEG is told to stop at 500. */
    outcome.has_fault = tjDecompress2(jpeg, file->bytes, (unsigned long)file->size, (uint8_t *)image->pixels,
                                      image->width, 0, image->height, format, TJFLAG_LIMITSCANS) != 0;
    const Pixel *last = &image->pixels[image_pixel_count(image) - 1];
    outcome.is_whole = !outcome.has_fault ||
                       (tjGetErrorCode(jpeg) == TJERR_WARNING && (last->r || last->g || last->b || last->a));
    const char *cause = tjGetErrorStr2(jpeg); /* Version 3 loses the text of a warning about the header. */
    snprintf(outcome.cause, sizeof outcome.cause, "%s",
             strcmp(cause, "No error") != 0 ? cause : "its header is damaged");
    tjDestroy(jpeg);
    if (outcome.is_whole && format == TJPF_CMYK)
        cmyk_to_rgb(image);
    return outcome;
}

Image image_decode_jpeg(const ContentFile *file, DiagnosticSink diagnostics) {
    /* This call also fails on files that can be decoded, and version 3 gives the wrong cause for others. So a
     * file that gives no size is decoded as one pixel, to learn the cause. */
    int width = 0, height = 0, subsampling = 0, colours = COLOURS_UNKNOWN;
    tjhandle jpeg = tjInitDecompress();
    tjDecompressHeader3(jpeg, file->bytes, (unsigned long)file->size, &width, &height, &subsampling,
                        &colours);
    tjDestroy(jpeg);
    if (width < 1 || height < 1)
        width = height = 1;
    if (!image_size_fits(file, diagnostics, (uint32_t)width, (uint32_t)height))
        return (Image){0};

    Image image = image_new(width, height);
    /* Version 3 does not give the colour space if the subsampling is unusual, as CMYK's often is. */
    bool is_cmyk = colours == TJCS_CMYK || colours == TJCS_YCCK;
    Outcome outcome = {0};
    if (is_cmyk || colours == COLOURS_UNKNOWN)
        outcome = decompress(file, &image, TJPF_CMYK);
    if (!is_cmyk && !outcome.is_whole)
        outcome = decompress(file, &image, TJPF_RGBA);
    if (!outcome.has_fault)
        return image;

    bool is_cut = is_cut_short(file), is_kept = outcome.is_whole && !is_cut;
    report_warning(diagnostics, "bad-image", place_in(file->shown), "this JPEG %s: %s",
                   is_kept ? "has a flaw, and is drawn all the same" : "cannot be read",
                   is_cut ? IMAGE_CUT_SHORT : outcome.cause);
    if (!is_kept)
        image_free(&image);
    return image;
}

EncodedImage image_encode_jpeg(const Image *image, int quality) {
    unsigned long size = tjBufSize(image->width, image->height, TJSAMP_444);
    uint8_t *bytes = memory_new(size, 1);
    tjhandle jpeg = tjInitCompress();
    int fault = tjCompress2(jpeg, (const uint8_t *)image->pixels, image->width, 0, image->height, TJPF_RGBA,
                            &bytes, &size, TJSAMP_444, quality, TJFLAG_NOREALLOC | TJFLAG_ACCURATEDCT);
    tjDestroy(jpeg);
    if (!fault)
        return (EncodedImage){bytes, size};
    free(bytes);
    return (EncodedImage){0};
}
