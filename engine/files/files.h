/* The stack of game folders, with the archives in them. For one thread only. */
#ifndef SCUFF_FILES_FILES_H
#define SCUFF_FILES_FILES_H

#include "lib/core/content.h"

enum { FILE_SIZE_LIMIT = 256 << 20 }; /* bytes in one file, loose or unpacked from an archive */

typedef struct Files Files;

Files *files_create(DiagnosticSink diagnostics);
void files_destroy(Files *files);

/* Puts a folder on top of the stack. Within it, loose files hide archives, and later names earlier ones.
 * False, with an error reported, if it is not a folder. */
bool files_add_folder(Files *files, const char *folder, bool bundled);
/* Lasts as long as the stack. */
const Content *files_content(const Files *files);

/* Where the highest loose file of that path really is, outside the bundled folder; NULL if there is none.
 * The caller frees it. */
char *files_loose_path(Files *files, const char *path);
/* Reads a file again by its ContentFile.shown. */
bool files_read_shown(Files *files, const char *shown, ContentFile *file);
/* Reads any file that the user names, outside the stack too. Reports a missing one as well. */
bool files_read_path(const char *path, DiagnosticSink diagnostics, ContentFile *file);
void files_release(ContentFile *file);

/* Whether anything that was read, listed or looked for has changed since the last call. */
bool files_poll_changes(Files *files);
/* Changes when the file at that path does, or another comes to hide it. */
uint64_t files_stamp(Files *files, const char *path);

#endif
