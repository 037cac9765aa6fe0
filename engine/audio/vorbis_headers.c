#include "engine/audio/vorbis_headers.h"

#include "lib/core/memory.h"

#include <math.h>
#include <string.h>

enum { SETUP_PACKET = 2, PACKET_NAME_BITS = 8 * 7, CODEBOOK_PATTERN = 0x564342, LONGEST_CODEWORD = 32 };
enum { LOOKUP_NONE, LOOKUP_LATTICE, LOOKUP_LIST };

typedef struct Packet {
    ARRAY(uint8_t) bytes;
    size_t bit; /* This bit is read next. */
} Packet;

/* Refuses pages that libogg would join in another way, so this is the very packet that libvorbis gets. */
static HeaderVerdict gather_setup(OggSpan link, Packet *setup) {
    size_t size = 0, packet = 0;
    bool is_within_packet = false;
    OggPage page;
    for (uint32_t next = 0; ogg_take_page(&link, &page); next = page.sequence + 1) {
        if (page.is_continued != is_within_packet || (size && (page.is_first || page.sequence != next)))
            return HEADERS_DAMAGED;
        if ((size += page.size) > VORBIS_HEADER_LIMIT)
            return HEADERS_TOO_LARGE;
        for (size_t i = 0; i < page.segment_count; page.body += page.segment_sizes[i++]) {
            if (packet == SETUP_PACKET) {
                ARRAY_RESERVE(setup->bytes, setup->bytes.count + FULL_SEGMENT);
                memcpy(setup->bytes.items + setup->bytes.count, page.body, page.segment_sizes[i]);
                setup->bytes.count += page.segment_sizes[i];
            }
            is_within_packet = page.segment_sizes[i] == FULL_SEGMENT;
            if (!is_within_packet && packet++ == SETUP_PACKET)
                return HEADERS_FIT;
        }
    }
    return HEADERS_DAMAGED;
}

/* Reads bits with the lowest first. Bits past the end read as 0. */
static uint32_t take_bits(Packet *packet, int count) {
    uint32_t number = 0;
    for (int i = 0; i < count; i++, packet->bit++)
        if (packet->bit / 8 < packet->bytes.count)
            number |= (uint32_t)(packet->bytes.items[packet->bit / 8] >> packet->bit % 8 & 1) << i;
    return number;
}

/* The layouts are those of section 3.2.1 of the Vorbis I specification. */
static void skip_codeword_lengths(Packet *packet, uint32_t entries) {
    if (take_bits(packet, 1)) { /* An ordered codebook gives the number of codewords of each length. */
        uint32_t length = take_bits(packet, 5) + 1;
        for (uint32_t done = 0; done < entries && length <= LONGEST_CODEWORD; length++)
            done += take_bits(packet, 32 - __builtin_clz(entries - done));
    } else {
        bool is_sparse = take_bits(packet, 1);
        for (uint32_t i = 0; i < entries; i++)
            if (!is_sparse || take_bits(packet, 1))
                packet->bit += 5;
    }
}

static void skip_lookup_table(Packet *packet, uint32_t entries, uint32_t dimensions) {
    uint32_t kind = take_bits(packet, 4);
    if (kind == LOOKUP_NONE)
        return;
    packet->bit += 64; /* Skip the minimum value and the delta. */
    size_t width = take_bits(packet, 4) + 1;
    size_t count = kind == LOOKUP_LIST || !dimensions ? (size_t)entries * dimensions
                                                      : (size_t)(pow(entries, 1.0 / dimensions) + 1e-9);
    packet->bit += 1 + count * width;
}

static HeaderVerdict check_codebooks(Packet *setup, size_t *values) {
    setup->bit = PACKET_NAME_BITS;
    for (uint32_t books = take_bits(setup, 8) + 1; books; books--) {
        if (take_bits(setup, 24) != CODEBOOK_PATTERN)
            return HEADERS_DAMAGED;
        uint32_t dimensions = take_bits(setup, 16), entries = take_bits(setup, 24);
        uint64_t more = (uint64_t)entries * (dimensions ? dimensions : 1);
        if (more > CODEBOOK_VALUE_LIMIT - *values)
            return HEADERS_TOO_LARGE;
        *values += more;
        skip_codeword_lengths(setup, entries);
        skip_lookup_table(setup, entries, dimensions);
    }
    return HEADERS_FIT;
}

HeaderVerdict vorbis_headers_check(OggSpan link, size_t *codebook_values) {
    Packet setup = {0};
    *codebook_values = 0;
    HeaderVerdict verdict = gather_setup(link, &setup);
    if (verdict == HEADERS_FIT)
        verdict = check_codebooks(&setup, codebook_values);
    ARRAY_FREE(setup.bytes);
    return verdict;
}
