/* Decides which files stb_image may see. It trusts its input: it would write past a JPEG's tables, unpack a
 * PNG without end, make up the rest of a TGA, and try six more formats. */
#ifndef SCUFF_RENDER_IMAGE_CHECK_H
#define SCUFF_RENDER_IMAGE_CHECK_H

#include "lib/core/content.h"

/* Each scan is a pass over all the pixels, however short it is. Encoders write about ten. */
enum { JPEG_SCAN_LIMIT = 32 };

/* Whether it is a well-formed TGA, PNG or JPEG within the limits. If not, a warning says why. */
bool image_check(const ContentFile *file, DiagnosticSink diagnostics);

#endif
