/* Shows the line that a diagnostic is about, with a caret under its column. */
#ifndef SCUFF_COMMANDS_EXCERPTS_H
#define SCUFF_COMMANDS_EXCERPTS_H

#include "engine/files/files.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"

#include <stdio.h>

typedef struct SourceText {
    const char *text; /* This is NULL if the file cannot be read. */
    /* This is the start of `line`. Diagnostics come in order, so the next search goes on from here. */
    const char *at;
    int line;
} SourceText;

/* It starts as {0}. */
typedef struct Excerpts {
    ARRAY(SourceText) sources;
    NameMap indices;
    Arena arena;
} Excerpts;

/* Gives the text that a file's line numbers refer to, such as a map's entity text. Both strings are
 * copied. */
void excerpts_add(Excerpts *excerpts, const char *file, const char *text);
/* Reads a file that the user has named, which may be outside the game folders. */
void excerpts_add_path(Excerpts *excerpts, const char *path);
/* Prints nothing if there is no such line. */
void excerpts_print(Excerpts *excerpts, Files *files, Place place, FILE *out);
void excerpts_free(Excerpts *excerpts);

#endif
