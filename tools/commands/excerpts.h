/* Shows the line that a diagnostic is about, with a caret under its column. */
#ifndef SCUFF_COMMANDS_EXCERPTS_H
#define SCUFF_COMMANDS_EXCERPTS_H

#include "engine/files/files.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"

#include <stdio.h>

typedef struct SourceText {
    const char *text; /* NULL if the file cannot be read */
    const char *at;   /* the start of `line`: diagnostics come in order, so the search goes on from here */
    int line;
} SourceText;

/* Starts as {0}. */
typedef struct Excerpts {
    ARRAY(SourceText) sources;
    NameMap indices;
    Arena arena;
} Excerpts;

/* For lines that are not those of the file itself: a map's are of its entity text. Both are copied. */
void excerpts_add(Excerpts *excerpts, const char *file, const char *text);
/* Prints nothing if there is no such line. */
void excerpts_print(Excerpts *excerpts, Files *files, Place place, FILE *out);
void excerpts_free(Excerpts *excerpts);

#endif
