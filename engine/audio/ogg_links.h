/* Finds the Vorbis streams that an Ogg file chains, and their pages, in one pass. Checksums are left to
 * libvorbisfile, whose own search for links trusts the stated lengths, takes links that share a serial
 * number for one, and can read 64 KiB for each page of 27 bytes. */
#ifndef SCUFF_AUDIO_OGG_LINKS_H
#define SCUFF_AUDIO_OGG_LINKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FULL_SEGMENT = 255 }; /* bytes; a shorter segment ends its packet */

/* What is left to read of a file, or of one link. */
typedef struct OggSpan {
    const uint8_t *at, *end;
    uint32_t serial; /* of a link's Vorbis stream */
} OggSpan;

typedef struct OggPage {
    const uint8_t *bytes, *segment_sizes, *body;
    size_t size, segment_count;
    uint32_t serial, sequence;
    bool is_first;     /* of its stream */
    bool is_continued; /* it starts within a packet */
} OggPage;

/* Each takes one off the front, and is false when none is left. Pages of other streams, such as video, are
 * passed over, and so is whatever is no whole page. */
bool ogg_take_link(OggSpan *file, OggSpan *link);
bool ogg_take_page(OggSpan *link, OggPage *page);

#endif
