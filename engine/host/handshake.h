/* The checks of a module's export table that the game and the client share. */
#ifndef SCUFF_HOST_HANDSHAKE_H
#define SCUFF_HOST_HANDSHAKE_H

#include "engine/api/diagnostics.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Each of these returns false, with an error reported against `file`, if the module cannot run. */

/* `version` is NULL if the module gave no table. */
bool handshake_check_version(const uint32_t *version, uint32_t newest, const char *file,
                             DiagnosticSink diagnostics);

typedef struct RequiredExport {
    const char *name;
    bool is_set;
} RequiredExport;

#define REQUIRED_EXPORT(table, member)                                                                       \
    { #member, (table)->member != NULL }

bool handshake_check_exports(const RequiredExport *exports, size_t count, const char *file,
                             DiagnosticSink diagnostics);

#endif
