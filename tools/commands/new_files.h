/* A set of files to be written into a folder of the user's, without overwriting any. */
#ifndef SCUFF_COMMANDS_NEW_FILES_H
#define SCUFF_COMMANDS_NEW_FILES_H

#include "lib/core/arena.h"
#include "lib/core/content.h"
#include "lib/core/memory.h"

typedef struct NewFile {
    const char *path; /* It is within the folder. */
    Str bytes;
} NewFile;

/* It starts as {0}, except for the content. */
typedef struct NewFiles {
    const Content *content;
    ARRAY(NewFile) files;
    bool is_incomplete; /* A template could not be read. */
    Arena arena;
} NewFiles;

/* Each copies a file into the set's arena: one of the tools' templates, or one of the bundled content. A
 * missing file is reported as an error, and gives an empty string. */
Str new_files_template(NewFiles *set, const char *path);
Str new_files_bundled(NewFiles *set, const char *path);
/* The set borrows the path and the bytes. */
void new_files_add(NewFiles *set, const char *path, Str bytes);
/* Writes and lists the files, and frees the set. An existing file with the same bytes is left alone. One with
 * other bytes is an error, and then nothing is written. */
bool new_files_finish(NewFiles *set, const char *folder);

#endif
