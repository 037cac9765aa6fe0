/* Paths within the game folders, as files name them. */
#ifndef SCUFF_CORE_GAME_PATH_H
#define SCUFF_CORE_GAME_PATH_H

#include "lib/core/str.h"

enum { GAME_PATH_SIZE = 1024 };

/* Writes the path with single / and no . or .. parts. Returns false if it is too long, or would leave the
 * game folder. */
bool game_path_clean(const char *path, char clean[GAME_PATH_SIZE]);

/* Returns whether a listing by that pattern includes the name. Dot files are left out, since they are
 * editors' locks and macOS's ._ forks. */
static inline bool folder_name_matches(Str name, Str pattern) {
    return !str_starts_with(name, ".") && str_matches(name, pattern);
}

#endif
