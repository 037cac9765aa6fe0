#include "engine/render/image_check.h"

#include "engine/render/image.h"
#include "lib/core/bytes.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <limits.h>
#include <stb_image.h>

#define CUT_SHORT "the file ends before the image does"

typedef struct Check {
    const uint8_t *bytes;
    size_t size;
    DiagnosticSink diagnostics;
    Place place;
} Check;

static bool refuse(const Check *check, const char *cause) {
    report_warning(check->diagnostics, "bad-image", check->place, "%s", cause);
    return false;
}

static bool sides_fit(const Check *check, size_t width, size_t height) {
    if (width == 0 || height == 0)
        return refuse(check, "the image has no pixels");
    if (width <= IMAGE_SIDE_LIMIT && height <= IMAGE_SIDE_LIMIT)
        return true;
    report_warning(check->diagnostics, "image-limit", check->place,
                   "the image is %zu x %zu; the limit is %d pixels a side", width, height, IMAGE_SIDE_LIMIT);
    return false;
}

/* PNG and JPEG put the high byte first. */
static size_t read_big_endian(const uint8_t *bytes, int count) {
    size_t number = 0;
    for (int i = 0; i < count; i++)
        number = number << 8 | bytes[i];
    return number;
}

/* ---- TGA ---- */

enum { TGA_HEADER_SIZE = 18, TGA_RUN_LENGTH = 8 /* a flag of the image type */, TGA_LONGEST_RUN = 128 };

/* TGA has no signature, but no other format that stb knows has so small a second and third byte. */
static bool is_tga(const Check *check) {
    int type = check->size >= TGA_HEADER_SIZE ? check->bytes[2] & ~TGA_RUN_LENGTH : 0;
    return type >= 1 && type <= 3 && check->bytes[1] == (type == 1);
}

static bool check_tga(const Check *check) {
    const uint8_t *bytes = check->bytes;
    size_t width = read_u16(bytes + 12), height = read_u16(bytes + 14), pixel_size = (bytes[16] + 7U) / 8;
    if (!sides_fit(check, width, height))
        return false;
    size_t palette_size = bytes[1] * (size_t)read_u16(bytes + 5) * ((bytes[7] + 7U) / 8);
    size_t at = TGA_HEADER_SIZE + bytes[0] + palette_size, left = width * height;
    if (!(bytes[2] & TGA_RUN_LENGTH))
        return range_fits(at, left * pixel_size, check->size) || refuse(check, CUT_SHORT);
    while (left > 0 && at < check->size) {
        size_t run = bytes[at] % TGA_LONGEST_RUN + 1;
        run = run < left ? run : left;
        at += 1 + pixel_size * (bytes[at] >= TGA_LONGEST_RUN ? 1 : run);
        left -= run;
    }
    return (left == 0 && at <= check->size) || refuse(check, CUT_SHORT);
}

/* ---- PNG ---- */

#define PNG_START "\x89PNG\r\n\x1A\n\0\0\0\rIHDR"

enum {
    PNG_SIGNATURE_SIZE = 8,
    PNG_HEADER_SIZE = 33,
    PNG_CHUNK_FRAME = 12, /* bytes of length, type and checksum */
    PNG_SLACK = 1 << 16,  /* bytes: for interlacing's further rows, and what some writers leave over */
    DEFLATE_BEST_RATIO = 1032
};

/* Copies the IDAT chunks one after another. `packed` has room for the whole file. */
static bool join_png_data(const Check *check, char *packed, size_t *size) {
    for (size_t at = PNG_SIGNATURE_SIZE; range_fits(at, 8, check->size);) {
        const uint8_t *type = check->bytes + at + 4;
        size_t length = read_big_endian(check->bytes + at, 4);
        if (memcmp(type, "IEND", 4) == 0)
            return true;
        if (memcmp(type, "CgBI", 4) == 0)
            return refuse(check, "this is Apple's variant of PNG, which is not read");
        if (!range_fits(at + PNG_CHUNK_FRAME, length, check->size))
            break;
        if (memcmp(type, "IDAT", 4) == 0) {
            memcpy(packed + *size, type + 4, length);
            *size += length;
        }
        at += PNG_CHUNK_FRAME + length;
    }
    return refuse(check, CUT_SHORT);
}

static bool unpacks_to(const Check *check, const char *packed, size_t size, size_t needed) {
    if (size < needed / DEFLATE_BEST_RATIO)
        return refuse(check, CUT_SHORT);
    char *room = memory_new(needed + PNG_SLACK, 1);
    int length = stbi_zlib_decode_buffer(room, (int)(needed + PNG_SLACK), packed, (int)size);
    free(room);
    return length >= 0 || refuse(check, "its pixels are damaged, or unpack to more than its size holds");
}

static bool check_png(const Check *check) {
    /* By colour type, the channels, and the depths that are allowed, added up. */
    static const struct {
        uint8_t channels, depths;
    } types[] = {[0] = {1, 31}, [2] = {3, 24}, [3] = {1, 15}, [4] = {2, 24}, [6] = {4, 24}};
    if (check->size < PNG_HEADER_SIZE)
        return refuse(check, CUT_SHORT);
    size_t width = read_big_endian(check->bytes + 16, 4), height = read_big_endian(check->bytes + 20, 4);
    size_t depth = check->bytes[24], type = check->bytes[25];
    if (!sides_fit(check, width, height))
        return false;
    if (type >= COUNT_OF(types) || !(depth & types[type].depths) || depth & (depth - 1))
        return refuse(check, "PNG has no such colour type and bit depth");
    size_t row = 1 + (width * depth * types[type].channels + 7) / 8, size = 0;
    char *packed = memory_new(check->size, 1);
    bool is_sound = join_png_data(check, packed, &size) && unpacks_to(check, packed, size, row * height);
    free(packed);
    return is_sound;
}

/* ---- JPEG ---- */

enum {
    MARKER_BASELINE = 0xC0, /* the three kinds of frame that stb reads run from this to the next */
    MARKER_PROGRESSIVE = 0xC2,
    MARKER_HUFFMAN = 0xC4,
    MARKER_FIRST_RESTART = 0xD0,
    MARKER_LAST_RESTART = 0xD7,
    MARKER_END = 0xD9,
    MARKER_SCAN = 0xDA,
    HUFFMAN_HEADER_SIZE = 17,
    HUFFMAN_MOST_CODES = 255,
    /* A block of 8 x 8 takes at least a bit, and no subsampling leaves under a quarter of the blocks. */
    JPEG_MOST_PIXELS_A_BYTE = 64 * 8 * 4
};

typedef struct Jpeg {
    bool has_table[2][16]; /* DC and AC, by number */
    bool is_progressive;
    int scans;
} Jpeg;

static bool check_huffman_tables(const Check *check, Jpeg *jpeg, const uint8_t *segment, size_t size) {
    for (size_t at = 0; at < size;) {
        size_t codes = 0;
        for (size_t i = at + 1; i < at + HUFFMAN_HEADER_SIZE && i < size; i++)
            codes += segment[i];
        if (codes > HUFFMAN_MOST_CODES || !range_fits(at, HUFFMAN_HEADER_SIZE + codes, size))
            return refuse(check, "one of its Huffman tables is damaged");
        jpeg->has_table[segment[at] >= 16][segment[at] % 16] = true;
        at += HUFFMAN_HEADER_SIZE + codes;
    }
    return true;
}

static bool check_frame(const Check *check, const uint8_t *segment, size_t size) {
    if (size < 5)
        return refuse(check, "its header is damaged");
    size_t height = read_big_endian(segment + 1, 2), width = read_big_endian(segment + 3, 2);
    return sides_fit(check, width, height) &&
           (width * height / JPEG_MOST_PIXELS_A_BYTE <= check->size || refuse(check, CUT_SHORT));
}

/* A count, two bytes for each channel, the first and last coefficient, and the bits that it refines. */
static bool check_scan(const Check *check, Jpeg *jpeg, const uint8_t *segment, size_t size) {
    if (size == 0 || size != 4 + 2 * (size_t)segment[0])
        return refuse(check, "the header of one of its scans is damaged");
    if (++jpeg->scans > JPEG_SCAN_LIMIT) {
        report_warning(check->diagnostics, "image-limit", check->place,
                       "the image has more than the limit of %d scans", JPEG_SCAN_LIMIT);
        return false;
    }
    bool starts_at_dc = segment[size - 3] == 0, refines = segment[size - 1] >= 16;
    bool needs_dc = starts_at_dc && !refines, needs_ac = !starts_at_dc || !jpeg->is_progressive;
    for (size_t at = 2; at < size - 3; at += 2)
        if ((needs_dc && !jpeg->has_table[0][segment[at] / 16]) ||
            (needs_ac && !jpeg->has_table[1][segment[at] % 16]))
            return refuse(check, "it uses a Huffman table that it does not have");
    return true;
}

/* Whether the byte after a 0xFF ends what came before: coded pixels hold zeros, padding and restarts. */
static bool is_marker(uint8_t byte) {
    return byte != 0 && byte != 0xFF && (byte < MARKER_FIRST_RESTART || byte > MARKER_LAST_RESTART);
}

static bool check_jpeg(const Check *check) {
    Jpeg jpeg = {0};
    for (size_t at = 2; at + 2 <= check->size;) {
        if (check->bytes[at++] != 0xFF || !is_marker(check->bytes[at]))
            continue;
        uint8_t marker = check->bytes[at++];
        if (marker == MARKER_END)
            return jpeg.scans > 0 || refuse(check, "the image has no pixels");
        size_t length = at + 2 <= check->size ? read_big_endian(check->bytes + at, 2) : 0;
        if (length < 2 || !range_fits(at, length, check->size))
            break;
        const uint8_t *segment = check->bytes + at + 2;
        bool is_frame = marker >= MARKER_BASELINE && marker <= MARKER_PROGRESSIVE;
        jpeg.is_progressive |= marker == MARKER_PROGRESSIVE;
        if ((is_frame && !check_frame(check, segment, length - 2)) ||
            (marker == MARKER_HUFFMAN && !check_huffman_tables(check, &jpeg, segment, length - 2)) ||
            (marker == MARKER_SCAN && !check_scan(check, &jpeg, segment, length - 2)))
            return false;
        at += length;
    }
    return refuse(check, CUT_SHORT);
}

static bool starts_with(const Check *check, const char *bytes, size_t size) {
    return check->size >= size && memcmp(check->bytes, bytes, size) == 0;
}

bool image_check(const ContentFile *file, DiagnosticSink diagnostics) {
    Check check = {file->bytes, file->size, diagnostics, place_in(file->shown)};
    if (file->size > INT_MAX)
        return refuse(&check, "the file is too large for an image");
    if (starts_with(&check, PNG_START, sizeof PNG_START - 1))
        return check_png(&check);
    if (starts_with(&check, "\xFF\xD8", 2))
        return check_jpeg(&check);
    return is_tga(&check) ? check_tga(&check) : refuse(&check, "this is not a TGA, JPEG or PNG image");
}
