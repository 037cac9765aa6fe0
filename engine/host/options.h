/* A command line, once read. Each command of the program takes one and returns its exit status. */
#ifndef SCUFF_HOST_OPTIONS_H
#define SCUFF_HOST_OPTIONS_H

#include "engine/files/files.h"
#include "lib/core/memory.h"

enum { STATUS_DONE = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 };

typedef ARRAY(const char *) Words;

typedef struct Options {
    Words games;        /* --game, lowest first */
    Words arguments;    /* what is left after the command's name and the flags */
    const char *exec;   /* --exec; these are NULL if not given */
    const char *wav;    /* --wav */
    const char *output; /* -o */
    const char *format; /* --format */
    double seconds;     /* --seconds; negative if not given */
    uint64_t seed;
    bool json, strict, suggest, allow_native;
} Options;

/* The bundled content with the --game folders over it. NULL, with an error reported, if one is missing. */
Files *options_open_files(const Options *options, DiagnosticSink diagnostics);

#endif
