/* Which command each key runs: `bind`, `unbind` and `unbindall`. */
#ifndef SCUFF_PLAY_BINDS_H
#define SCUFF_PLAY_BINDS_H

#include "engine/api/console.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"

typedef struct Bind {
    const char *key;
    char *command; /* NULL: none */
    char *held;    /* the command as it was when the key went down; NULL while the key is up */
    bool changed;  /* since the config last looked */
} Bind;

typedef struct BindsDef {
    const ConsoleImport *console;
    DiagnosticSink diagnostics;
    void *context;
    void (*run)(void *context, const char *text); /* as if typed */
} BindsDef;

typedef struct Binds {
    BindsDef def;
    ARRAY(Bind) keys; /* every key there is */
} Binds;

/* Starts with the default keys. `binds` must stay where it is. */
void binds_init(Binds *binds, const BindsDef *def);
void binds_free(Binds *binds);

/* A release runs -NAME for each +NAME that the press ran, unless another key is holding the same. */
void binds_press(Binds *binds, const char *key);
void binds_release(Binds *binds, const char *key);
void binds_release_all(Binds *binds);

/* "" if the key has none. */
const char *binds_command(const Binds *binds, const char *key);
/* The first key with exactly that command, on the controller or off it; NULL if there is none. */
const char *binds_key_for(const Binds *binds, const char *command, bool on_pad);
/* The `bind` or `unbind` command that makes the key what it is. */
const char *bind_as_command(const Bind *bind, Arena *arena);

#endif
