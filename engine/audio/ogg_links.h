/* Finds the Vorbis streams that an Ogg file chains, and their pages, in one pass. Checksums are left to
 * libvorbisfile. Its own search for links is not used, because it trusts the stated lengths, merges links
 * that share a serial number, and can read 64 KiB for each page of 27 bytes. */
#ifndef SCUFF_AUDIO_OGG_LINKS_H
#define SCUFF_AUDIO_OGG_LINKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FULL_SEGMENT = 255 }; /* A segment of fewer bytes ends its packet. */

/* This is what is left to read of a file, or of one link. */
typedef struct OggSpan {
    const uint8_t *at, *end;
    uint32_t serial; /* This identifies a link's Vorbis stream. */
} OggSpan;

typedef struct OggPage {
    const uint8_t *bytes, *segment_sizes, *body;
    size_t size, segment_count;
    uint32_t serial, sequence;
    bool is_first;     /* It is the first page of its stream. */
    bool is_continued; /* It starts within a packet. */
} OggPage;

/* Each takes one link or page off the front, and returns false when none is left. Pages of other streams,
 * such as video, are skipped, and so are bytes that form no whole page. */
bool ogg_take_link(OggSpan *file, OggSpan *link);
bool ogg_take_page(OggSpan *link, OggPage *page);

#endif
