/* Gives one warning for a mistake however often it stands, at its first place and with its count. */
#ifndef SCUFF_CORE_REPEATS_H
#define SCUFF_CORE_REPEATS_H

#include "lib/core/arena.h"
#include "lib/core/diagnostics.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"
#include "lib/core/printf_like.h"

enum { REPEATS_LIMIT = 10000 }; /* This many subjects are kept. Further ones are reported as they come. */

typedef struct Repeat {
    Diagnostic first;
    size_t count;
} Repeat;

/* It starts as {.sink = sink}. */
typedef struct Repeats {
    DiagnosticSink sink;
    ARRAY(Repeat) list;
    NameMap indices;
    Arena arena;
} Repeats;

/* Counts the subject, and returns true, if it has a warning already. This spares working out a hint again. */
bool repeats_again(Repeats *repeats, Str subject);
/* Counts the subject, and keeps the warning if it is the first. Subjects match in any case. */
PRINTF_LIKE(5, 6)
void repeats_warn(Repeats *repeats, Str subject, const char *code, Place place, const char *format, ...);
/* Reports the warnings, and frees them. */
void repeats_finish(Repeats *repeats);

#endif
