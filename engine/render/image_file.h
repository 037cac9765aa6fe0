/* Images are read from TGA, JPEG and PNG files, and written as PNG or JPEG. Nothing here uses OpenGL. */
#ifndef SCUFF_RENDER_IMAGE_FILE_H
#define SCUFF_RENDER_IMAGE_FILE_H

#include "engine/render/image.h"
#include "lib/formats/image_path.h"

/* This holds a whole file. The caller frees the bytes, which are NULL if memory ran out. */
typedef struct EncodedImage {
    uint8_t *bytes;
    size_t size;
} EncodedImage;

/* The contents decide the format, not the name. Returns {0}, with a warning, if it cannot be decoded. */
Image image_decode(const ContentFile *file, DiagnosticSink diagnostics);
/* Decodes a file of the game folders. A missing file is not reported. */
Image image_load(const Content *content, const char *path);

EncodedImage image_encode_png(const Image *image, bool with_alpha);
/* The quality runs from 1 to 100. */
EncodedImage image_encode_jpeg(const Image *image, int quality);
/* Writes the file whole or not at all, and frees its bytes. On failure, errno says why. */
bool image_write(EncodedImage encoded, const char *path);
/* Writes a PNG without alpha. Returns false, with an error, on failure. */
bool image_save(const Image *image, const char *path, DiagnosticSink diagnostics);

#endif
