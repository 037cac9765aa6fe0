/* What the readers of all formats share: the file, its neighbours, messages, and the draft that they fill. */
#ifndef SCUFF_IMPORT_READING_H
#define SCUFF_IMPORT_READING_H

#include "engine/import/draft.h"
#include "lib/core/bytes.h"
#include "lib/core/printf_like.h"
#include "lib/core/text.h"

/* It lasts as long as the reading. */
typedef struct ModelFile {
    const uint8_t *bytes;
    size_t size;
    Place place;
} ModelFile;

typedef struct Reading {
    const Content *content;
    const ModelRequest *request;
    Arena *arena; /* This holds the model. */
    Arena scratch;
    ARRAY(ContentFile) held;
    ModelFile file;
    Draft draft;
    uint32_t skin_count, body_count;
    bool has_failed;
} Reading;

/* Ends the reading, and returns false. Nothing is reported after it. */
PRINTF_LIKE(3, 4) bool reading_refuse(Reading *reading, Place place, const char *format, ...);
PRINTF_LIKE(4, 5) void reading_warn(Reading *reading, const char *code, Place place, const char *format, ...);
/* Returns the bytes of `count` records, or refuses the file, in words such as "its bones", and returns NULL.
 */
const uint8_t *reading_records(Reading *reading, const ModelFile *file, uint64_t offset, uint32_t count,
                               uint32_t size, const char *what);
/* Refuses the file unless its version is the one that is read. */
bool reading_expect_version(Reading *reading, const char *format, uint32_t version, uint32_t expected);
/* Refuses the file for a triangle whose vertex is not there. */
void reading_refuse_vertex(Reading *reading);

static inline bool reading_goes_on(const Reading *reading) {
    return !reading->has_failed && !draft_is_full(&reading->draft);
}

/* Returns how many bodies there are with one more part, or as many as can be counted. */
static inline uint32_t times_choices(uint32_t body_count, uint32_t choices) {
    uint64_t product = (uint64_t)body_count * (choices ? choices : 1);
    return product < UINT32_MAX ? (uint32_t)product : UINT32_MAX;
}

/* These note how many the file offers, and return the one asked for; or 0, with a warning, if there is none
 * such. */
uint32_t reading_choose_skin(Reading *reading, uint32_t count);
uint32_t reading_choose_body(Reading *reading, uint32_t count);

/* Returns false, with no report, if it is missing. */
bool reading_load(Reading *reading, const char *path, ModelFile *file);
/* Returns false, having refused the file, if it is too large. */
bool reading_text(Reading *reading, const ModelFile *file, Text *text);
/* Returns the model's path with `ending` in place of its extension. */
const char *reading_companion(Reading *reading, const char *ending);
/* Returns a name from a field of at most `size` bytes, as UTF-8 in the model's arena. */
const char *reading_name(Reading *reading, const void *field, size_t size);

void reading_free(Reading *reading);

static inline Vec3 read_vec3(const uint8_t *bytes) {
    return v3(read_f32(bytes), read_f32(bytes + 4), read_f32(bytes + 8));
}

#endif
