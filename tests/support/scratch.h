/* A throw-away game folder, with a log of what is reported about it. */
#ifndef SCUFF_TESTS_SCRATCH_H
#define SCUFF_TESTS_SCRATCH_H

#include "engine/files/files.h"
#include "lib/core/diagnostic_log.h"
#include "lib/core/printf_like.h"

typedef struct Scratch {
    char *folder;
    DiagnosticLog log;
    Files *files;
    Arena arena; /* for whatever should last as long as the folder */
} Scratch;

Scratch *scratch_create(void);
void scratch_destroy(Scratch *scratch);

/* The real path of something in the folder. */
const char *scratch_path(Scratch *scratch, const char *path);
/* These make folders as needed, and overwrite. */
void scratch_write(Scratch *scratch, const char *path, const char *text);
void scratch_write_bytes(Scratch *scratch, const char *path, const void *bytes, size_t size);
void scratch_copy(Scratch *scratch, const char *path, const char *source);

/* A fresh stack of this folder, over the bundled content or alone. It reports to the log, which it clears. */
const Content *scratch_content(Scratch *scratch, bool with_bundled);
/* The first diagnostic with that code, or NULL. */
const Diagnostic *scratch_find(const Scratch *scratch, const char *code);
/* The same, but it fails the test, listing the log, if there is none. */
const Diagnostic *scratch_expect(const Scratch *scratch, const char *code);
/* Fails the test, listing the log, if anything was reported. */
void scratch_expect_clean(const Scratch *scratch);

typedef struct Ran {
    int status;
    const char *out, *err; /* they last as long as the scratch folder */
} Ran;

/* The path of the scuff program of this build. */
const char *scratch_program(Scratch *scratch);
/* Runs a shell command line, in which $SCUFF is the program and $GAME this folder. The user's config folder
 * is inside it too. The shell is Linux's for the Windows build as well: see system.h. */
PRINTF_LIKE(2, 3) Ran scratch_run(Scratch *scratch, const char *format, ...);

#endif
