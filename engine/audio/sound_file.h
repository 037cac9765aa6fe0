/* Where the file that a script names really is. */
#ifndef SCUFF_AUDIO_SOUND_FILE_H
#define SCUFF_AUDIO_SOUND_FILE_H

#include "lib/core/content.h"
#include "lib/core/str.h"

enum { SOUND_PATH_SIZE = 1024 };

/* Without the characters such as ) and * that Source puts before a file's name. */
Str sound_file_without_prefix(Str name);
/* Whether a word is to be taken for a file's name: it has a folder, or a sound file's extension. */
bool sound_file_is_path(Str name);

/* Looks with and without sound/ in front; then, as Doom 3 does, for the other of .wav and .ogg. Writes the
 * path to read, with /. False if there is no such file. */
bool sound_file_find(const Content *content, const char *name, ContentScope scope,
                     char path[SOUND_PATH_SIZE]);

/* The one wording for a file that is there but cannot be played. */
void sound_file_report_fault(const Content *content, const ContentFile *file, const char *fault);

#endif
