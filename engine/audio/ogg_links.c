#include "engine/audio/ogg_links.h"

#include "lib/core/bytes.h"

enum { PAGE_HEADER_SIZE = 27, FLAG_CONTINUED = 1, FLAG_FIRST = 2 };

/* A page starts with "OggS" and the version, 0. Returns `end` if there is none. */
static const uint8_t *find_page_start(const uint8_t *at, const uint8_t *end) {
    for (; (at = memchr(at, 'O', (size_t)(end - at))); at++)
        if (end - at >= 5 && memcmp(at, "OggS", 5) == 0)
            return at;
    return end;
}

static bool read_page(const uint8_t *bytes, size_t room, OggPage *page) {
    if (room < PAGE_HEADER_SIZE || room - PAGE_HEADER_SIZE < bytes[26])
        return false;
    *page = (OggPage){.bytes = bytes,
                      .segment_sizes = bytes + PAGE_HEADER_SIZE,
                      .body = bytes + PAGE_HEADER_SIZE + bytes[26],
                      .size = (size_t)PAGE_HEADER_SIZE + bytes[26],
                      .segment_count = bytes[26],
                      .serial = read_u32(bytes + 14),
                      .sequence = read_u32(bytes + 18),
                      .is_first = bytes[5] & FLAG_FIRST,
                      .is_continued = bytes[5] & FLAG_CONTINUED};
    for (size_t i = 0; i < page->segment_count; i++)
        page->size += page->segment_sizes[i];
    return page->size <= room;
}

/* A page that has another page's start inside it was cut short, and is skipped. libogg therefore finds no
 * page that this function has not seen. */
static bool take_any_page(OggSpan *span, OggPage *page) {
    span->at = find_page_start(span->at, span->end);
    while (span->at < span->end) {
        const uint8_t *start = span->at;
        span->at = find_page_start(start + 1, span->end);
        if (read_page(start, (size_t)(span->at - start), page))
            return true;
    }
    return false;
}

static bool starts_vorbis(const OggPage *page) {
    return page->is_first && page->bytes + page->size - page->body >= 7 &&
           memcmp(page->body, "\1vorbis", 7) == 0;
}

/* Multiplexed streams have their first pages side by side. The first Vorbis stream among them is taken. */
bool ogg_take_link(OggSpan *file, OggSpan *link) {
    OggPage page;
    do {
        if (!take_any_page(file, &page))
            return false;
    } while (!starts_vorbis(&page));
    *link = (OggSpan){page.bytes, file->end, page.serial};
    for (bool has_begun = false; take_any_page(file, &page); has_begun |= !page.is_first) {
        if (has_begun && starts_vorbis(&page)) {
            link->end = file->at = page.bytes;
            break;
        }
    }
    return true;
}

bool ogg_take_page(OggSpan *link, OggPage *page) {
    while (take_any_page(link, page))
        if (page->serial == link->serial)
            return true;
    return false;
}
