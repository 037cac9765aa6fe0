/* Checks the size of a Vorbis stream's headers before libvorbis reads them. Twenty bytes there can describe a
 * codebook of eight million entries, and libvorbis neither limits their total nor checks its allocations. */
#ifndef SCUFF_AUDIO_VORBIS_HEADERS_H
#define SCUFF_AUDIO_VORBIS_HEADERS_H

#include "engine/audio/ogg_links.h"

enum {
    VORBIS_HEADER_LIMIT = 16 << 20, /* These bytes include the comments and any cover picture. */
    /* This limits entries times dimensions in one link. Encoders use up to 90,000. */
    CODEBOOK_VALUE_LIMIT = 1 << 19
};

typedef enum HeaderVerdict { HEADERS_FIT, HEADERS_DAMAGED, HEADERS_TOO_LARGE } HeaderVerdict;

HeaderVerdict vorbis_headers_check(OggSpan link, size_t *codebook_values);

#endif
