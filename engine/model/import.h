/* One import of a model: the files that it looked at, its warnings, and its result. */
#ifndef SCUFF_MODEL_IMPORT_H
#define SCUFF_MODEL_IMPORT_H

#include "engine/api/model.h"
#include "lib/core/arena.h"
#include "lib/core/content.h"
#include "lib/core/memory.h"
#include "lib/core/printf_like.h"

enum { IMPORT_SOURCE_LIMIT = 16384, IMPORT_NOTE_LIMIT = 100 };

typedef struct Digest {
    uint64_t low, high;
} Digest;

Digest digest_of(const void *bytes, size_t size);
static inline bool digest_is_same(Digest a, Digest b) {
    return a.low == b.low && a.high == b.high;
}

/* What was seen of a file. The result holds for as long as the same is seen of each. */
typedef struct Sight {
    uint32_t was_read; /* If it is 0, it was only looked for. */
    uint32_t exists;
    Digest digest;
} Sight;

typedef struct Source {
    const char *path, *shown;
    uint64_t stamp;
    Sight sight;
} Source;

/* It starts as {0}. */
typedef struct Import {
    ARRAY(Source) sources; /* The model file is the first. */
    ARRAY(Diagnostic) notes;
    uint8_t *packed; /* It is NULL if there is no model. */
    size_t packed_size;
    Arena arena;
} Import;

void import_free(Import *import);
/* Adds a source. With a `file` it reads it, and the caller releases that if it exists. */
Sight import_look(Import *import, const Content *content, const char *path, ContentFile *file);
void import_add_note(Import *import, const Diagnostic *note);
/* Leaves it with no model, and with one warning that gives the cause. */
PRINTF_LIKE(2, 3) void import_fail(Import *import, const char *format, ...);
/* Returns whether any source has been written, made or removed since. */
bool import_is_stale(const Import *import, const Content *content);
void import_report(const Import *import, DiagnosticSink diagnostics);

#endif
