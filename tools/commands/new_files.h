/* A set of files to be written into a folder of the user's, without overwriting any. */
#ifndef SCUFF_COMMANDS_NEW_FILES_H
#define SCUFF_COMMANDS_NEW_FILES_H

#include "lib/core/arena.h"
#include "lib/core/content.h"
#include "lib/core/memory.h"

typedef struct NewFile {
    const char *path; /* within the folder */
    Str bytes;
} NewFile;

/* Starts as {0}, but for the content. */
typedef struct NewFiles {
    const Content *content;
    ARRAY(NewFile) files;
    bool is_incomplete; /* a template could not be read */
    Arena arena;
} NewFiles;

/* Each copies a file into the set's arena: one of the tools' own, or one of the bundled content. If it is
 * missing, that is an error, and it is empty. */
Str new_files_template(NewFiles *set, const char *path);
Str new_files_bundled(NewFiles *set, const char *path);
/* The set borrows both. */
void new_files_add(NewFiles *set, const char *path, Str bytes);
/* Writes and lists the files, and frees the set. One that is there already with the same bytes is left. If
 * one is there with others, that is an error, and nothing is written. */
bool new_files_finish(NewFiles *set, const char *folder);

#endif
