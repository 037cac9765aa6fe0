/* Game folders that lie in memory, so that a fuzzer's run touches no disk. */
#ifndef SCUFF_FUZZ_MEMORY_CONTENT_H
#define SCUFF_FUZZ_MEMORY_CONTENT_H

#include "lib/core/arena.h"
#include "lib/core/content.h"
#include "lib/core/memory.h"

enum { MEMORY_FILE_LIMIT = 32 }; /* further sections of an input stay part of the last file */

typedef struct MemoryFile {
    const char *path;
    Str bytes;
    bool bundled;
} MemoryFile;

typedef struct MemoryContent {
    Content content;
    ARRAY(MemoryFile) files; /* later ones hide earlier ones */
    Arena arena;
} MemoryContent;

/* `memory` must stay where it is. */
void memory_content_init(MemoryContent *memory, DiagnosticSink diagnostics);
void memory_content_free(MemoryContent *memory);

/* The bytes are not copied. */
void memory_content_add(MemoryContent *memory, const char *path, Str bytes, bool bundled);
/* The same, but each line "=== PATH" starts a further file, so that one input can hold its own includes. */
void memory_content_add_sections(MemoryContent *memory, const char *path, Str bytes, bool bundled);

#endif
