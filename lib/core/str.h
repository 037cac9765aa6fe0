/* Slices of text. Comparisons ignore the case of ASCII letters, as every format here does. */
#ifndef SCUFF_CORE_STR_H
#define SCUFF_CORE_STR_H

#include "lib/core/vec.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct Str {
    const char *text; /* It is not NUL-terminated. */
    size_t length;
} Str;

/* Use this as in printf("%.*s", STR_ARGS(name)). It cuts the text short, so that one huge token cannot swamp
 * a message. */
#define STR_ARGS(str) (int)((str).length < 200 ? (str).length : 200), (str).text

static inline Str str_of(const char *text) {
    return (Str){text, strlen(text)};
}
static inline char ascii_lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c + ('a' - 'A')) : c;
}
static inline char ascii_upper(char c) {
    return c >= 'a' && c <= 'z' ? (char)(c - ('a' - 'A')) : c;
}
static inline bool ascii_is_digit(char c) {
    return c >= '0' && c <= '9';
}
/* Returns the text without its first `count` bytes, which is empty if it is shorter. */
static inline Str str_after(Str str, size_t count) {
    count = count < str.length ? count : str.length;
    return count ? (Str){str.text + count, str.length - count} : str; /* C forbids even NULL + 0. */
}

bool str_equal(Str a, Str b);
static inline bool str_is(Str str, const char *text) {
    return str_equal(str, str_of(text));
}
static inline bool text_equal(const char *a, const char *b) {
    return str_equal(str_of(a), str_of(b));
}
int str_compare(Str a, Str b);
bool str_starts_with(Str str, const char *prefix);
bool str_ends_with(Str str, const char *suffix);
/* In the pattern, * is any run of characters and ? any one. */
bool str_matches(Str str, Str pattern);
Str str_trim(Str str);
/* Takes the text up to the next of `separators` off the front of `rest`. Returns an empty one parts are
 * passed over; false when none is left. */
bool str_split(Str *rest, const char *separators, Str *part);
/* Returns the part of a path after its last / or \. */
Str str_file_name(Str path);
/* Returns the path without ".ext", if its last part has one. */
Str str_without_extension(Str path);

/* These accept a finite decimal number and nothing else. A decimal comma is taken for the point, and no
 * locale applies. */
bool str_to_double(Str str, double *number);
bool str_to_float(Str str, float *number);
/* Reads three numbers with spaces between, or with commas if there are no spaces. */
bool str_to_vec3(Str str, Vec3 *vector);

#endif
