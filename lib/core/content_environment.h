/* The game folders as the environment of a libscuff call. This is how Scuff's own code calls the library. */
#ifndef SCUFF_CORE_CONTENT_ENVIRONMENT_H
#define SCUFF_CORE_CONTENT_ENVIRONMENT_H

#include "lib/core/content.h"
#include "lib/core/heap.h"

typedef struct ScopedContent {
    const Content *content;
    ContentScope scope;
    ScuffFiles files;
} ScopedContent;

typedef struct ContentEnvironment {
    ScuffEnvironment environment;
    ScopedContent all, bundled;
    DiagnosticSink diagnostics;
} ContentEnvironment;

/* The result points into `storage`, and borrows the content. */
ScuffEnvironment *content_environment(ContentEnvironment *storage, const Content *content);
/* This one lasts to the end of the enclosing block. */
#define ENVIRONMENT_OF(content) content_environment(&(ContentEnvironment){.environment.size = 0}, content)

#endif
