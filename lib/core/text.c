#include "lib/core/text.h"

#include "lib/core/heap.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <errno.h>
#include <iconv.h>

enum { MOST_GROWTH = 3 }; /* No byte of a file becomes more bytes of UTF-8 than this. */

typedef struct Encoding {
    const char *name; /* This is iconv's name for it. */
    size_t unit_size; /* bytes */
    const char *mark; /* The byte order mark is one unit long. */
} Encoding;

enum { UTF_32LE, UTF_32BE, UTF_16LE, UTF_16BE, WINDOWS_1252 };
static const Encoding encodings[] = {[UTF_32LE] = {"UTF-32LE", 4, "\xFF\xFE\0\0"},
                                     [UTF_32BE] = {"UTF-32BE", 4, "\0\0\xFE\xFF"},
                                     [UTF_16LE] = {"UTF-16LE", 2, "\xFF\xFE"},
                                     [UTF_16BE] = {"UTF-16BE", 2, "\xFE\xFF"},
                                     [WINDOWS_1252] = {"WINDOWS-1252", 1, NULL}};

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

/* Returns the encoding of whatever in the text is not UTF-8. */
static const Encoding *other_encoding(const char *bytes, size_t size) {
    for (const Encoding *marked = encodings; marked->mark; marked++)
        if (size >= marked->unit_size && memcmp(bytes, marked->mark, marked->unit_size) == 0)
            return marked;
    bool every_other_is_zero =
        size >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3];
    return &encodings[!every_other_is_zero ? WINDOWS_1252 : bytes[0] ? UTF_16LE : UTF_16BE];
}

/* Returns how many bytes at the start are ASCII other than NUL and CR, which need no change. Most of any
 * script is such, so it checks eight at a time. */
static size_t plain_span(const char *bytes, size_t size) {
    const uint64_t ones = 0x0101010101010101U, high_bits = ones << 7;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        if ((word | (word - ones) | ((word ^ ones * '\r') - ones)) & high_bits)
            break;
    }
    while (at < size && bytes[at] && (uint8_t)bytes[at] < 0x80 && bytes[at] != '\r')
        at++;
    return at;
}

/* Returns how many bytes at the start are UTF-8. */
static size_t utf8_span(const char *bytes, size_t size) {
    size_t at = 0;
    uint32_t code;
    for (size_t length = 1; length && at < size; at += length) {
        length = plain_span(bytes + at, size - at);
        length = length ? length : utf8_read(bytes + at, size - at, &code);
    }
    return at;
}

/* Writes UTF-8 and returns its end. Windows reads its five unassigned bytes as Latin-1, and so does this. */
static char *convert(iconv_t converter, size_t unit_size, const char *bytes, size_t size, char *out) {
    char *in = (char *)bytes;
    size_t room = MOST_GROWTH * size;
    while (iconv(converter, &in, &size, &out, &room) == (size_t)-1 && size >= unit_size) {
        out += utf8_write(out, unit_size == 1 ? (uint8_t)*in : REPLACEMENT_CHARACTER);
        in += unit_size;
        size -= unit_size;
    }
    return out;
}

/* Scripts that have been through several editors mix UTF-8 with Windows-1252, so each run is taken alone. */
static char *convert_mixed(iconv_t converter, const char *bytes, size_t size, char *out) {
    for (size_t at = 0; at < size;) {
        size_t valid = utf8_span(bytes + at, size - at), end = at + valid;
        memcpy(out, bytes + at, valid);
        for (uint32_t code; end < size && !utf8_read(bytes + end, size - end, &code);)
            end++;
        out = convert(converter, 1, bytes + at + valid, end - at - valid, out + valid);
        at = end;
    }
    return out;
}

/* Nothing may be allocated until it is closed, since a failure would jump past that. */
static iconv_t open_converter(const char *to, const char *from) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        heap_fail(errno == ENOMEM ? SCUFF_ERROR_MEMORY : SCUFF_ERROR_ENCODING);
    return converter;
}

/* Returns a copy of the bytes as UTF-8, with room for a NUL after them. */
static char *to_utf8(Arena *arena, const char *bytes, size_t size, size_t *length) {
    const Encoding *encoding = other_encoding(bytes, size);
    if (encoding->unit_size == 1 && utf8_span(bytes, size) == size) {
        *length = size;
        return arena_string(arena, (Str){bytes, size});
    }
    char *out = arena_new(arena, MOST_GROWTH * size + 1, 1);
    iconv_t converter = open_converter("UTF-8", encoding->name);
    char *end = encoding->unit_size == 1 ? convert_mixed(converter, bytes, size, out)
                                         : convert(converter, encoding->unit_size, bytes, size, out);
    iconv_close(converter);
    *length = (size_t)(end - out);
    return out;
}

/* Undoes what a word processor or a web page puts in place of a plain character. 0 stands for nothing. */
static uint32_t plain_form(uint32_t code) {
    if (code == 0xFEFF || code == 0x200B || code == 0x2060)
        return 0;
    if (code == 0 || code == 0xA0 || code == 0x202F || code == 0x3000 || (code >= 0x2000 && code <= 0x200A))
        return ' ';
    if (code == '\r' || code == 0x2028 || code == 0x2029)
        return '\n';
    return code == 0x2212 ? '-' : code;
}

/* Works in place, since no plain form is longer than its character. Returns the new length. */
static size_t make_plain(char *text, size_t size) {
    size_t length = 0;
    for (size_t at = 0; at < size;) {
        size_t plain = plain_span(text + at, size - at);
        if (plain) {
            memmove(text + length, text + at, plain);
            length += plain;
            at += plain;
            continue;
        }
        uint32_t code = 0;
        at += utf8_read(text + at, size - at, &code);
        bool line_feed_follows = code == '\r' && at < size && text[at] == '\n';
        if (plain_form(code) && !line_feed_follows)
            length += utf8_write(text + length, plain_form(code));
    }
    text[length] = '\0';
    return length;
}

Text text_decode(Arena *arena, const void *bytes, size_t size, const char *file) {
    Text text = {.file = arena_string(arena, str_of(file))};
    if (plain_span(bytes, size) == size) {
        text.characters = arena_string(arena, (Str){bytes, size});
        text.length = size;
        return text;
    }
    text.characters = to_utf8(arena, bytes, size, &text.length);
    text.length = make_plain(text.characters, text.length);
    return text;
}

bool text_size_fits(const ContentFile *file, DiagnosticSink diagnostics) {
    if (file->size > TEXT_SIZE_LIMIT)
        report_error(diagnostics, "limit", place_in(file->shown),
                     "the file is above the limit of %d MiB for a text file", TEXT_SIZE_LIMIT >> 20);
    return file->size <= TEXT_SIZE_LIMIT;
}

bool text_decode_file(Arena *arena, const ContentFile *file, DiagnosticSink diagnostics, Text *text) {
    if (!text_size_fits(file, diagnostics))
        return false;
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

/* ---- Changing a file in its own encoding ---- */

typedef struct RawText {
    Str bytes;
    const Encoding *encoding;
    size_t end; /* A last unit that is cut short lies beyond this. */
} RawText;

static RawText raw_text(Str bytes) {
    const Encoding *encoding = other_encoding(bytes.text, bytes.length);
    return (RawText){bytes, encoding, bytes.length - bytes.length % encoding->unit_size};
}

static uint32_t unit_at(const RawText *raw, size_t at) {
    size_t size = raw->encoding->unit_size;
    bool is_big_endian = raw->encoding == &encodings[UTF_16BE] || raw->encoding == &encodings[UTF_32BE];
    uint32_t unit = 0;
    for (size_t i = 0; i < size && at < raw->end; i++)
        unit = unit << 8 | (uint8_t)raw->bytes.text[at + (is_big_endian ? i : size - 1 - i)];
    return unit;
}

/* Returns the size in bytes of one character, or of a CR with its LF. `code` is right for ASCII, for line
 * ends and for what decoding drops. */
static size_t raw_character(const RawText *raw, size_t at, uint32_t *code) {
    size_t unit = raw->encoding->unit_size;
    *code = unit_at(raw, at);
    uint32_t next = unit_at(raw, at + unit);
    if ((*code == '\r' && next == '\n') || (unit == 2 && *code >> 10 == 0x36 && next >> 10 == 0x37))
        return 2 * unit;
    size_t size = unit == 1 ? utf8_read(raw->bytes.text + at, raw->end - at, code) : 0;
    return size ? size : unit;
}

/* What Windows-1252 lacks is written as UTF-8, which is read there too. */
static Str encode(Arena *arena, const RawText *raw, const char *utf8) {
    if (raw->encoding->unit_size == 1 && utf8_span(raw->bytes.text, raw->end) == raw->end)
        return str_of(utf8);
    size_t size = strlen(utf8), room = 4 * size;
    char *in = (char *)utf8, *start = arena_new(arena, room + 1, 1), *out = start;
    iconv_t converter = open_converter(raw->encoding->name, "UTF-8");
    bool is_whole = iconv(converter, &in, &size, &out, &room) == 0;
    iconv_close(converter);
    return is_whole ? (Str){start, (size_t)(out - start)} : str_of(utf8);
}

static Str splice(Arena *arena, Str bytes, size_t from, size_t to, Str first, Str second) {
    const Str parts[] = {{bytes.text, from}, first, second, str_after(bytes, to)};
    char *out = arena_new(arena, bytes.length + first.length + second.length + 1, 1);
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(parts); length += parts[i++].length)
        memcpy(out + length, parts[i].text, parts[i].length);
    return (Str){out, length};
}

Str text_replace(Arena *arena, Str bytes, int line, int column, size_t count, const char *utf8) {
    RawText raw = raw_text(bytes);
    size_t from = 0, to;
    uint32_t code;
    for (size_t size; from < raw.end; from += size) {
        size = raw_character(&raw, from, &code);
        if (line > 1)
            line -= plain_form(code) == '\n';
        else if (plain_form(code) && --column == 0)
            break;
    }
    for (to = from; to < raw.end && count; count -= plain_form(code) != 0)
        to += raw_character(&raw, to, &code);
    return splice(arena, bytes, from, to, encode(arena, &raw, utf8), str_of(""));
}

Str text_add_line(Arena *arena, Str bytes, const char *utf8) {
    RawText raw = raw_text(bytes);
    Str line = encode(arena, &raw, utf8), line_end = encode(arena, &raw, "\n");
    uint32_t last = '\n', code;
    for (size_t at = 0, size; at < raw.end; at += size) {
        size = raw_character(&raw, at, &code);
        last = plain_form(code) ? plain_form(code) : last;
        if (code == '\r' || code == '\n')
            line_end = (Str){bytes.text + at, size};
    }
    return last == '\n' ? splice(arena, bytes, raw.end, raw.end, line, line_end)
                        : splice(arena, bytes, raw.end, raw.end, line_end, line);
}
