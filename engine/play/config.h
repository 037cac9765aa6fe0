/* The player's config.cfg: a console script that is run at the start, and in which the settings and keys that
 * the player changes are written back. The rest of the file is theirs, and stays as it is. */
#ifndef SCUFF_PLAY_CONFIG_H
#define SCUFF_PLAY_CONFIG_H

#include "engine/console/console.h"
#include "engine/play/binds.h"

enum { CONFIG_VERSION = 1 };

typedef struct SavedCvar {
    const Cvar *cvar;
    float seen;
} SavedCvar;

typedef struct Config {
    char *folder; /* If this is NULL, the user has no folder and nothing is saved. */
    const char *path;
    DiagnosticSink diagnostics;
    Binds *binds;
    ARRAY(SavedCvar) cvars;
    const char *unsaved; /* These commands, one a line, are waiting to be saved. */
    Arena arena, unsaved_arena;
} Config;

/* Call this once all variables exist. It takes ownership of `folder`. `config` must not move afterwards. */
void config_init(Config *config, char *folder, Console *console, Binds *binds, DiagnosticSink diagnostics);
void config_free(Config *config);

/* Looks at what has changed since the last call. What the player changed will be saved; what a script changed
 * lasts only for this run. Returns whether anything was added to what will be saved. */
bool config_notice_changes(Config *config, bool by_player);
/* Writes the unsaved changes into the file as it is now, atomically. On failure it warns, and keeps them for
 * next time. */
void config_save(Config *config);

#endif
