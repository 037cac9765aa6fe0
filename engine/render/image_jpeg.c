/* TurboJPEG reads and writes JPEG files, through the calls that versions 2.1 and 3 both have. */
#include "engine/render/image_codec.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <turbojpeg.h>

/* Adobe's programs, which make these files, store how much light each ink lets through. */
static void cmyk_to_rgb(Image *image) {
    for (size_t i = 0; i < image_pixel_count(image); i++) {
        Pixel *pixel = &image->pixels[i];
        *pixel = pixel_of(v3_scale(pixel_colour(*pixel), (float)pixel->a / 255), 1);
    }
}

/* TurboJPEG decodes on past damage that it can bridge, and only warns. It takes a file that is cut short for
 * such damage, and may meet a fatal error after a warning, which leaves the last pixel unwritten. Returns
 * whether the image is worth keeping. */
static bool report_fault(const ContentFile *file, DiagnosticSink diagnostics, tjhandle jpeg,
                         const Image *image) {
    const char *cause = tjGetErrorStr2(jpeg);
    Place place = place_in(file->shown);
    if (strstr(cause, "Premature end of JPEG file")) {
        report_warning(diagnostics, "bad-image", place, IMAGE_CUT_SHORT);
        return false;
    }
    bool is_whole = image->pixels && tjGetErrorCode(jpeg) == TJERR_WARNING &&
                    memcmp(&image->pixels[image_pixel_count(image) - 1], &(Pixel){0}, sizeof(Pixel)) != 0;
    report_warning(diagnostics, "bad-image", place, "this JPEG %s: %s",
                   is_whole ? "has a flaw, and is drawn all the same" : "cannot be read", cause);
    return is_whole;
}

static Image decode_pixels(const ContentFile *file, DiagnosticSink diagnostics, tjhandle jpeg, Image image,
                           bool is_cmyk) {
    /* Each scan is a pass over all the pixels, however short it is, so TurboJPEG is told to stop at 500. */
    int fault = tjDecompress2(jpeg, file->bytes, file->size, (uint8_t *)image.pixels, image.width, 0,
                              image.height, is_cmyk ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS);
    if (fault && !report_fault(file, diagnostics, jpeg, &image))
        image_free(&image);
    else if (is_cmyk)
        cmyk_to_rgb(&image);
    return image;
}

Image image_decode_jpeg(const ContentFile *file, DiagnosticSink diagnostics) {
    tjhandle jpeg = tjInitDecompress();
    Image image = {0};
    int width = 0, height = 0, subsampling = 0, colours = 0;
    /* This also fails on a warning, or on subsampling that it has no name for, but it then gives the size. */
    int fault = tjDecompressHeader3(jpeg, file->bytes, file->size, &width, &height, &subsampling, &colours);
    if (width > 0 && height > 0) {
        if (image_size_fits(file, diagnostics, (uint32_t)width, (uint32_t)height))
            image = decode_pixels(file, diagnostics, jpeg, image_new(width, height),
                                  colours == TJCS_CMYK || colours == TJCS_YCCK);
    } else if (fault) {
        report_fault(file, diagnostics, jpeg, &image);
    } else {
        report_warning(diagnostics, "bad-image", place_in(file->shown), IMAGE_CUT_SHORT);
    }
    tjDestroy(jpeg);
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
