/* How any part of Scuff tells the user about a mistake. */
#ifndef SCUFF_CORE_DIAGNOSTICS_H
#define SCUFF_CORE_DIAGNOSTICS_H

#undef SEVERITY_ERROR /* <windows.h> has a macro of this name, with the same value. */
typedef enum Severity { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Place {
    const char *file; /* It is named as in ContentFile.shown, or is NULL if there is none. */
    int line, column; /* These count from 1, the column in characters. They are 0 if unknown. */
} Place;

typedef struct Diagnostic {
    Severity severity;
    const char *code; /* It names the kind of mistake, such as "unknown-key". Floods are grouped by it. */
    Place place;
    const char *message;
} Diagnostic;

typedef struct DiagnosticSink {
    void *context;
    /* It copies what it keeps. NULL discards everything. */
    void (*report)(void *context, const Diagnostic *diagnostic);
} DiagnosticSink;

#endif
