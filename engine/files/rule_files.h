/* Saves files of texture rules in the topmost game folder, and takes saves back. It writes no other kind. */
#ifndef SCUFF_FILES_RULE_FILES_H
#define SCUFF_FILES_RULE_FILES_H

#include "engine/files/files.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"

/* The oldest saves are forgotten once all hold more bytes than this. The last is always kept. */
enum { UNDO_SIZE_LIMIT = 64 << 20 };

typedef struct RuleSave {
    const char *path, *change;
    Str before, after; /* `before` has no text if there was no file. */
    bool made_folder;
    Arena arena;
} RuleSave;

/* It starts as {0}, but for the files. */
typedef struct RuleFiles {
    Files *files;
    ARRAY(RuleSave) saves;
    Arena words;
} RuleFiles;

void rule_files_free(RuleFiles *rules);

/* Each of these returns NULL, or else why it cannot be done, in words that last until the next call. */

const char *rule_files_check(RuleFiles *rules, const char *path);
const char *rule_files_save(RuleFiles *rules, const char *path, Str bytes, const char *change);
/* Takes back the last save, which there must be. If its file has been changed since, that stays as it is, and
 * all saves of it are forgotten. */
const char *rule_files_undo(RuleFiles *rules);

#endif
