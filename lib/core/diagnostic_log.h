/* Collects diagnostics, each distinct one once, and prints them without floods. A log starts as {0}. */
#ifndef SCUFF_CORE_DIAGNOSTIC_LOG_H
#define SCUFF_CORE_DIAGNOSTIC_LOG_H

#include "lib/core/arena.h"
#include "lib/core/diagnostics.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"

#include <stdio.h>

enum { DIAGNOSTIC_LOG_LIMIT = 100000 }; /* This many entries are kept, and further ones are only counted. */

typedef struct DiagnosticLog {
    ARRAY(Diagnostic) entries;
    size_t errors, warnings;
    size_t shown; /* diagnostic_log_show has dealt with this many entries. */
    NameMap seen;
    Arena arena;
} DiagnosticLog;

DiagnosticSink diagnostic_log_sink(DiagnosticLog *log);
void diagnostic_log_free(DiagnosticLog *log);

/* Passes the entries that are new since the last call to `to`. Of many with one code in one file, it passes
 * the first few and a count of the rest. */
void diagnostic_log_show(DiagnosticLog *log, DiagnosticSink to);

/* Writes "file:line:column: error: message" on one line, in UTF-8 with no control characters. */
void diagnostic_format(const Diagnostic *diagnostic, char *line, size_t size);
/* Returns a sink that writes such lines. */
DiagnosticSink diagnostic_printer(FILE *stream);
/* Prints to standard error what is worth knowing, but is no mistake. */
void diagnostic_print_note(const char *text);

#endif
