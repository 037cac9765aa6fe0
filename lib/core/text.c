#include "lib/core/text.h"

#include "lib/core/report.h"

enum { REPLACEMENT = 0xFFFD };

typedef struct Encoding {
    size_t width; /* bytes in a code unit */
    bool big_endian;
    size_t bom_size;
} Encoding;

size_t utf8_read(const char *bytes, size_t size, uint32_t *code_point) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = size ? (uint8_t)bytes[0] : 0xFF;
    size_t length = lead < 0x80   ? 1
                    : lead < 0xC0 ? 0
                    : lead < 0xE0 ? 2
                    : lead < 0xF0 ? 3
                    : lead < 0xF8 ? 4
                                  : 0;
    if (!length || length > size)
        return 0;
    uint32_t code = length == 1 ? lead : lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3F);
    }
    if (code < smallest[length] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
        return 0;
    *code_point = code;
    return length;
}

size_t utf8_write(char *bytes, uint32_t code_point) {
    size_t length = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code_point >>= 6)
        bytes[i] = (char)(0x80 | (code_point & 0x3F));
    bytes[0] = (char)(length == 1 ? code_point : (0xF00U >> length) | code_point);
    return length;
}

static Encoding detect_encoding(const uint8_t *bytes, size_t size) {
    static const struct {
        const char *bom;
        Encoding encoding;
    } marked[] = {{"\xFF\xFE\0\0", {4, false, 4}},
                  {"\0\0\xFE\xFF", {4, true, 4}},
                  {"\xFF\xFE", {2, false, 2}},
                  {"\xFE\xFF", {2, true, 2}}};
    for (size_t i = 0; i < sizeof marked / sizeof *marked; i++)
        if (size >= marked[i].encoding.bom_size &&
            memcmp(bytes, marked[i].bom, marked[i].encoding.bom_size) == 0)
            return marked[i].encoding;
    bool every_other_is_zero =
        size >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3];
    return every_other_is_zero ? (Encoding){2, !bytes[0], 0} : (Encoding){1, false, 0};
}

static uint32_t from_windows_1252(uint8_t byte) {
    static const uint16_t upper[32] = {0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                       0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0x8D,   0x17D,  0x8F,
                                       0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                       0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    return byte >= 0x80 && byte < 0xA0 ? upper[byte - 0x80] : byte;
}

static uint32_t read_unit(const uint8_t *bytes, Encoding encoding) {
    uint32_t unit = 0;
    for (size_t i = 0; i < encoding.width; i++)
        unit = unit << 8 | bytes[encoding.big_endian ? i : encoding.width - 1 - i];
    return unit;
}

/* Returns the bytes used, at least one unit. */
static size_t read_character(const uint8_t *bytes, size_t size, Encoding encoding, uint32_t *code) {
    if (encoding.width == 1) {
        size_t length = utf8_read((const char *)bytes, size, code);
        if (!length)
            *code = from_windows_1252(bytes[0]);
        return length ? length : 1;
    }
    *code = read_unit(bytes, encoding);
    if (encoding.width == 2 && size >= 4 && (*code & 0xFC00) == 0xD800) {
        uint32_t low = read_unit(bytes + 2, encoding);
        if ((low & 0xFC00) == 0xDC00) {
            *code = 0x10000 + ((*code & 0x3FF) << 10 | (low & 0x3FF));
            return 4;
        }
    }
    if (*code > 0x10FFFF || (*code >= 0xD800 && *code < 0xE000))
        *code = REPLACEMENT;
    return encoding.width;
}

/* What a word processor or a web page puts where the writer meant a plain character; 0 is nothing. */
static uint32_t plain_form(uint32_t code) {
    if (code == 0xFEFF || code == 0x200B || code == 0x2060)
        return 0;
    if (code == 0 || code == 0xA0 || code == 0x202F || code == 0x3000 || (code >= 0x2000 && code <= 0x200A))
        return ' ';
    if (code == '\r' || code == 0x2028 || code == 0x2029)
        return '\n';
    return code == 0x2212 ? '-' : code;
}

/* How many bytes at the start can be copied as they are. Checks eight at a time. */
static size_t plain_run(const uint8_t *bytes, size_t size) {
    const uint64_t ones = 0x0101010101010101U, high_bits = ones << 7;
    size_t run = 0;
    for (uint64_t word; run + 8 <= size; run += 8) {
        memcpy(&word, bytes + run, 8);
        if ((word | (word - ones) | ((word ^ ones * '\r') - ones)) & high_bits)
            break;
    }
    while (run < size && bytes[run] && bytes[run] < 0x80 && bytes[run] != '\r')
        run++;
    return run;
}

Text text_decode(Arena *arena, const void *bytes, size_t size, const char *file) {
    const uint8_t *in = bytes;
    Encoding encoding = detect_encoding(in, size);
    size_t plain = encoding.width == 1 ? plain_run(in, size) : 0;
    /* No byte becomes more than three; pages that are never written cost nothing. */
    char *out = arena_new(arena, plain + 3 * (size - plain) + 1, 1);
    size_t length = 0;
    bool after_return = false;
    for (size_t at = encoding.bom_size; at + encoding.width <= size;) {
        size_t run = encoding.width == 1 && !after_return ? plain_run(in + at, size - at) : 0;
        if (run) {
            memcpy(out + length, in + at, run);
            length += run;
            at += run;
            continue;
        }
        uint32_t code;
        at += read_character(in + at, size - at, encoding, &code);
        if (plain_form(code) && !(after_return && code == '\n'))
            length += utf8_write(out + length, plain_form(code));
        after_return = code == '\r';
    }
    return (Text){.characters = out, .length = length, .file = arena_string(arena, str_of(file))};
}

bool text_decode_file(Arena *arena, const ContentFile *file, DiagnosticSink diagnostics, Text *text) {
    if (file->size > TEXT_SIZE_LIMIT) {
        report_error(diagnostics, "limit", place_in(file->shown),
                     "the file is above the limit of %d MiB for a text file", TEXT_SIZE_LIMIT >> 20);
        return false;
    }
    *text = text_decode(arena, file->bytes, file->size, file->shown);
    text->bundled = file->bundled;
    return true;
}

bool text_load(Arena *arena, const Content *content, const char *path, ContentScope scope, Text *text) {
    ContentFile file;
    if (!content->read(content->context, path, scope, &file))
        return false;
    bool fits = text_decode_file(arena, &file, content->diagnostics, text);
    content->release(&file);
    return fits;
}
