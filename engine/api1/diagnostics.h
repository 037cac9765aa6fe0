/* How any part of Scuff tells the user about a mistake. */
#ifndef SCUFF_API_DIAGNOSTICS_H
#define SCUFF_API_DIAGNOSTICS_H

typedef enum Severity { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Place {
    const char *file; /* as the user knows it (ContentFile.shown); NULL if there is none */
    int line, column; /* from 1, the column in characters; 0 if unknown */
} Place;

typedef struct Diagnostic {
    Severity severity;
    const char *code; /* the kind of mistake, such as "unknown-key": floods are grouped by it */
    Place place;
    const char *message;
} Diagnostic;

typedef struct DiagnosticSink {
    void *context;
    void (*report)(void *context, const Diagnostic *diagnostic); /* copies what it keeps; NULL discards */
} DiagnosticSink;

#endif
