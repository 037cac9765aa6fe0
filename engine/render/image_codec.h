/* Each image format has a file that hands it to a library. This is what those files share. */
#ifndef SCUFF_RENDER_IMAGE_CODEC_H
#define SCUFF_RENDER_IMAGE_CODEC_H

#include "engine/render/image_file.h"

#define IMAGE_CUT_SHORT "the file ends before the image does"

/* Each returns {0}, with a warning, if the file cannot be decoded. */
Image image_decode_png(const ContentFile *file, DiagnosticSink diagnostics);
Image image_decode_jpeg(const ContentFile *file, DiagnosticSink diagnostics);
Image image_decode_tga(const ContentFile *file, DiagnosticSink diagnostics);

/* Returns false, with a warning, if a file claims an image that is past the limit. */
bool image_size_fits(const ContentFile *file, DiagnosticSink diagnostics, uint32_t width, uint32_t height);

#endif
