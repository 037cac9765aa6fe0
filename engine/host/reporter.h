/* Where a session's diagnostics go. It tells the user of each mistake once, and knows which ones a reload
 * would bring that are new. */
#ifndef SCUFF_HOST_REPORTER_H
#define SCUFF_HOST_REPORTER_H

#include "lib/core/diagnostic_log.h"

typedef struct Reporter {
    DiagnosticSink shown, all; /* These are the two sinks of SessionDef. */
    DiagnosticLog known;       /* These concern the running map and scripts. */
    DiagnosticLog trial;       /* These concern what is being loaded. */
    bool on_trial;
} Reporter;

DiagnosticSink reporter_sink(Reporter *reporter);
void reporter_free(Reporter *reporter);
void reporter_flush(Reporter *reporter);

/* Holds diagnostics back until one of the two calls below. */
void reporter_begin_trial(Reporter *reporter);
/* Ends the trial of a map: shows everything, and if it loaded, forgets the old map's mistakes. */
void reporter_end_map_trial(Reporter *reporter, bool loaded);
/* Ends the trial of scripts: shows what is new, and returns whether no error is among it. */
bool reporter_end_script_trial(Reporter *reporter);

#endif
