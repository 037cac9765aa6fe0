/* These functions word diagnostics: printf-style reports, and "did you mean" hints. */
#ifndef SCUFF_CORE_REPORT_H
#define SCUFF_CORE_REPORT_H

#include "lib/core/diagnostics.h"
#include "lib/core/printf_like.h"
#include "lib/core/str.h"

/* A message starts in lower case, names the cause and, where it can, the cure. It has no full stop. */
PRINTF_LIKE(4, 5)
void report_error(DiagnosticSink sink, const char *code, Place place, const char *format, ...);
PRINTF_LIKE(4, 5)
void report_warning(DiagnosticSink sink, const char *code, Place place, const char *format, ...);

/* Warns if a number that has been read, such as 2,700, might have been meant as thousands. */
void report_ambiguous_comma(DiagnosticSink sink, Place place, Str number);

static inline Place place_in(const char *file) {
    return (Place){file, 0, 0};
}

/* A Suggestion finds the known name nearest to a mistyped one. Start it, offer each name, then ask for the
 * hint. */
typedef struct Suggestion {
    Str typed;
    Str best;     /* It has no text until something is offered. */
    int distance; /* This counts the letters added, dropped, changed or swapped. */
    char hint[256];
} Suggestion;

Suggestion suggestion_for(Str typed);
void suggestion_offer(Suggestion *suggestion, Str known);
/* Returns whether the best name is near enough to be a typo. */
bool suggestion_is_close(const Suggestion *suggestion);
/* Returns an ending for a message: "; did you mean 'x'?", "; the nearest is 'x'", or "" if nothing was
 * offered. */
const char *suggestion_hint(Suggestion *suggestion);

#endif
