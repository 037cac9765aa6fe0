/* Finds the sound file that a script names. */
#ifndef SCUFF_SOUND_DEFS_SOUND_FILE_H
#define SCUFF_SOUND_DEFS_SOUND_FILE_H

#include "lib/core/content.h"
#include "lib/core/str.h"

enum { SOUND_PATH_SIZE = 1024 };

/* Returns the name without the characters, such as ) and *, that Source puts before it. */
Str sound_file_without_prefix(Str name);
/* Returns whether a word is to be taken for a file's name: it has a folder, or a sound file's extension. */
bool sound_file_is_path(Str name);

/* Looks for the file with and without sound/ in front, and then, as Doom 3 does, with other extensions.
 * It writes the path to read, with forward slashes. Returns false if there is no such file. */
bool sound_file_find(const Content *content, const char *name, ContentScope scope,
                     char path[SOUND_PATH_SIZE]);

/* Reports a file that exists but cannot be played. */
void sound_file_report_fault(const Content *content, const ContentFile *file, const char *fault);

#endif
