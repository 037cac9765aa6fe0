/* Weighs a Vorbis stream's headers before libvorbis reads them: twenty bytes there can describe a codebook of
 * eight million entries, and libvorbis neither limits them all together nor checks its allocations. */
#ifndef SCUFF_AUDIO_VORBIS_HEADERS_H
#define SCUFF_AUDIO_VORBIS_HEADERS_H

#include "engine/audio/ogg_links.h"

enum {
    VORBIS_HEADER_LIMIT = 16 << 20, /* bytes, with the comments and any cover picture */
    CODEBOOK_VALUE_LIMIT = 1 << 19  /* entries times dimensions, in a link; encoders use up to 90,000 */
};

typedef enum HeaderVerdict { HEADERS_FIT, HEADERS_DAMAGED, HEADERS_TOO_LARGE } HeaderVerdict;

HeaderVerdict vorbis_headers_check(OggSpan link, size_t *codebook_values);

#endif
