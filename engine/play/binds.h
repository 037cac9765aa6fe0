/* Which command each key runs: `bind`, `unbind` and `unbindall`. */
#ifndef SCUFF_PLAY_BINDS_H
#define SCUFF_PLAY_BINDS_H

#include "engine/api/console.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"

typedef struct Bind {
    const char *key;
    char *command; /* This is NULL if the key is not bound. */
    char *held;    /* This is the command as it was when the key went down, or NULL while the key is up. */
    bool changed;  /* It has changed since the config last checked. */
} Bind;

typedef struct BindsDef {
    const ConsoleImport *console;
    DiagnosticSink diagnostics;
    void *context;
    void (*run)(void *context, const char *text); /* Runs the text as if it were typed. */
} BindsDef;

typedef struct Binds {
    BindsDef def;
    ARRAY(Bind) keys; /* This lists every key, bound or not. */
} Binds;

/* Sets up the default keys. `binds` must not move afterwards. */
void binds_init(Binds *binds, const BindsDef *def);
void binds_free(Binds *binds);

/* A release runs -NAME for each +NAME that the press ran, unless another key is holding the same. */
void binds_press(Binds *binds, const char *key);
void binds_release(Binds *binds, const char *key);
void binds_release_all(Binds *binds);

/* Returns the key's command, or "" if it has none. */
const char *binds_command(const Binds *binds, const char *key);
/* Returns the first key with exactly that command, on the controller or off it, or NULL if there is none. */
const char *binds_key_for(const Binds *binds, const char *command, bool on_pad);
/* Returns the `bind` or `unbind` command that restores the key's present state. */
const char *bind_as_command(const Bind *bind, Arena *arena);

#endif
