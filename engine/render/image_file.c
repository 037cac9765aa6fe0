#include "engine/render/image_file.h"

#include "engine/platform/os.h"
#include "engine/render/image_codec.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <errno.h>
#include <stdio.h>

bool image_size_fits(const ContentFile *file, DiagnosticSink diagnostics, uint32_t width, uint32_t height) {
    if (width <= IMAGE_SIDE_LIMIT && height <= IMAGE_SIDE_LIMIT)
        return true;
    report_warning(diagnostics, "image-limit", place_in(file->shown),
                   "the image is %u x %u; the limit is %d pixels a side", width, height, IMAGE_SIDE_LIMIT);
    return false;
}

static bool has_signature(const ContentFile *file, const char *signature) {
    return file->size >= strlen(signature) && memcmp(file->bytes, signature, strlen(signature)) == 0;
}

Image image_decode(const ContentFile *file, DiagnosticSink diagnostics) {
    if (has_signature(file, "\x89PNG"))
        return image_decode_png(file, diagnostics);
    if (has_signature(file, "\xFF\xD8"))
        return image_decode_jpeg(file, diagnostics);
    return image_decode_tga(file, diagnostics); /* TGA has no signature. */
}

Image image_load(const Content *content, const char *path) {
    ContentFile file;
    if (!content->read(content->context, path, CONTENT_ALL, &file))
        return (Image){0};
    Image image = image_decode(&file, content->diagnostics);
    content->release(&file);
    return image;
}

bool image_write(EncodedImage encoded, const char *path) {
    bool written = encoded.bytes && os_replace_file(path, encoded.bytes, encoded.size);
    int cause = encoded.bytes ? errno : ENOMEM;
    free(encoded.bytes);
    errno = cause;
    return written;
}

bool image_save(const Image *image, const char *path, DiagnosticSink diagnostics) {
    if (image_write(image_encode_png(image, false), path))
        return true;
    report_error(diagnostics, "cannot-write", place_in(path), "the image cannot be written: %s", os_error());
    return false;
}
