/* Turns a text file, however it was saved, into UTF-8 with \n line ends. */
#ifndef SCUFF_CORE_TEXT_H
#define SCUFF_CORE_TEXT_H

#include "lib/core/arena.h"
#include "lib/core/content.h"

#include <stdint.h>

enum { TEXT_SIZE_LIMIT = 128 << 20 }; /* bytes in a text file */
enum { REPLACEMENT_CHARACTER = 0xFFFD };

typedef struct Text {
    char *characters; /* NUL-terminated, with no NUL inside */
    size_t length;
    const char *file; /* for messages */
    int first_line;   /* if the text is a later part of its file; else 0 */
    bool bundled;
} Text;

/* Reads UTF-8, UTF-16 and UTF-32 with a BOM, UTF-16 without, and Windows-1252 (which covers Latin-1) for
 * bytes that are not UTF-8. No-break and other odd spaces become plain ones. All goes into the arena. */
Text text_decode(Arena *arena, const void *bytes, size_t size, const char *file);
/* The same for a whole file. False, with an error, if it is above the limit. */
bool text_decode_file(Arena *arena, const ContentFile *file, DiagnosticSink diagnostics, Text *text);
/* The same for a file of the game folders. False if it is missing (not reported) or unreadable (reported). */
bool text_load(Arena *arena, const Content *content, const char *path, ContentScope scope, Text *text);

/* False, with an error, if the file is above the limit. */
bool text_size_fits(const ContentFile *file, DiagnosticSink diagnostics);

/* These two return a file's bytes with one change, which is in the file's own encoding. */

/* Replaces `count` characters from a line and column, counted from 1 as in the decoded text. */
Str text_replace(Arena *arena, Str bytes, int line, int column, size_t count, const char *utf8);
/* Adds a line, with the file's own line end. A file that lacks a last one still does afterwards. */
Str text_add_line(Arena *arena, Str bytes, const char *utf8);

/* The length of the valid UTF-8 sequence at `bytes`, or 0. */
size_t utf8_read(const char *bytes, size_t size, uint32_t *code_point);
/* Terminals obey U+0080 to U+009F as they do the escape character. */
static inline bool is_control_character(uint32_t code_point) {
    return code_point < ' ' || (code_point >= 0x7F && code_point < 0xA0);
}
/* Writes 1 to 4 bytes, and returns how many. */
size_t utf8_write(char *bytes, uint32_t code_point);

#endif
