/* The warnings about one map's entities. A mistake that is made again and again is told once, with the other
 * lines; one that the game has told of at the same place only gains the hint. */
#ifndef SCUFF_COMMANDS_MISTAKES_H
#define SCUFF_COMMANDS_MISTAKES_H

#include "lib/core/diagnostic_log.h"
#include "lib/core/printf_like.h"
#include "lib/core/report.h"

typedef struct Mistake {
    const char *code, *message, *hint; /* There is only a hint if the game has told of it. */
    Place place;
    const char *other_lines;
    size_t repeats;
} Mistake;

typedef struct Mistakes {
    DiagnosticLog *log;
    const char *file;
    size_t entries_read;
    NameMap told; /* the log's entries for this file, by "line:column" */
    ARRAY(Mistake) list;
    NameMap indices; /* by message */
    size_t comparisons_left;
    Arena arena;
} Mistakes;

Mistakes mistakes_begin(DiagnosticLog *log, const char *file);
/* Reports them all to the log, and frees them. */
void mistakes_finish(Mistakes *mistakes);

/* Returns where to put a hint, which is "" at first, or NULL if none is needed. */
PRINTF_LIKE(4, 5)
const char **mistake_add(Mistakes *mistakes, const char *code, Place place, const char *format, ...);
/* Returns where to put a hint for what the game has told of at that place, or NULL if it has not. */
const char **mistake_amend(Mistakes *mistakes, Place place);
/* Sets the hint from the suggestion. */
void mistake_hint(Mistakes *mistakes, const char **hint, Suggestion *suggestion);
bool mistake_is_told(Mistakes *mistakes, Place place);
/* Returns whether so many more names may be compared. A map's searches stop at a limit, to stay quick. */
bool mistakes_afford(Mistakes *mistakes, size_t comparisons);

#endif
