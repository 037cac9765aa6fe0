/* Strings as small numbers, so that events and snapshots hold no pointers. */
#ifndef SCUFF_API_NAMES_H
#define SCUFF_API_NAMES_H

#include <stdint.h>

/* The same text always has the same ID for as long as the engine runs. Letter case counts. */
typedef uint32_t NameId;

enum { NO_NAME = 0 }; /* This is the empty string. */

typedef struct NameImport {
    void *context;
    NameId (*intern)(void *context, const char *text);
    const char *(*text)(void *context, NameId name); /* The text is never NULL, and stays valid. */
} NameImport;

#endif
