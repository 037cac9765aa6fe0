/* PAK and PK3 (zip) files. */
#ifndef SCUFF_FILES_ARCHIVE_H
#define SCUFF_FILES_ARCHIVE_H

#include "lib/core/diagnostics.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    ARCHIVE_ENTRY_LIMIT = 1 << 20,
    ARCHIVE_EXPANSION_LIMIT = 50,      /* Its files, unpacked, may add up to this many times its size. */
    ARCHIVE_EXPANSION_GRACE = 64 << 20 /* They may exceed that by this many bytes. */
};

typedef struct ArchiveEntry {
    const char *path; /* This is spelled as the archive stores it. */
    uint64_t size;    /* This is the unpacked size. */
    uint64_t position;
} ArchiveEntry;

typedef struct Archive Archive;

/* Returns NULL, with an error reported, if it is neither kind or is damaged. */
Archive *archive_open(const char *path, DiagnosticSink diagnostics);
void archive_close(Archive *archive);
const ArchiveEntry *archive_entries(const Archive *archive, size_t *count);
/* Fills `bytes` with entry->size bytes. Returns NULL, or why it could not. */
const char *archive_read(Archive *archive, const ArchiveEntry *entry, uint8_t *bytes);

#endif
