/* This is the stack of game folders, with the archives in them. Only one thread may use it. */
#ifndef SCUFF_FILES_FILES_H
#define SCUFF_FILES_FILES_H

#include "lib/core/arena.h"
#include "lib/core/content.h"

/* One file, loose or unpacked from an archive, may have this many bytes. */
enum { FILE_SIZE_LIMIT = 256 << 20 };

typedef struct Files Files;

Files *files_create(DiagnosticSink diagnostics);
void files_destroy(Files *files);

/* Puts a folder on top of the stack. Within it, loose files hide archives, and later names earlier ones.
 * Returns false, with an error reported, if it is not a folder. */
bool files_add_folder(Files *files, const char *folder, bool bundled);
/* The result lasts as long as the stack. */
const Content *files_content(const Files *files);

/* Returns the real path of the topmost file of that name, if it is a loose file outside the bundled folder,
 * and otherwise NULL. The caller frees it. */
char *files_loose_path(Files *files, const char *path);
/* Goes through every such loose file, hidden ones too, from the highest folder down. `*cursor` starts at 0.
 */
char *files_next_loose_path(Files *files, const char *path, size_t *cursor);
/* Returns the real path of the topmost file of that name or of the archive that holds it, or NULL. */
const char *files_disk_path(Files *files, Arena *arena, const char *path);
/* Returns the topmost folder as it was given, or NULL if that is the bundled one. */
const char *files_top_folder(const Files *files);
/* Returns whether the path, with its links followed, is a game folder or in one, other than the bundled. */
bool files_is_in_users_folders(const Files *files, const char *path);
/* Reads a file again by its ContentFile.shown. */
bool files_read_shown(Files *files, const char *shown, ContentFile *file);
/* Reads any file that the user names, even outside the stack. A missing file is reported too. */
bool files_read_path(const char *path, DiagnosticSink diagnostics, ContentFile *file);
void files_release(ContentFile *file);

/* Returns whether anything that was read, listed or looked for has changed since the last call. */
bool files_poll_changes(Files *files);
/* The same, but it looks at only as many files as a frame has time for, and goes on from there next time. */
bool files_glance_for_changes(Files *files);
/* Returns a stamp that changes when the file at that path does, or when another comes to hide it. */
uint64_t files_stamp(Files *files, const char *path);

#endif
