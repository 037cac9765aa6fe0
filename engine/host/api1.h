/* What sets version 1 of the module API apart. Its types have the same names as the present ones, so api1.c
 * sees only the frozen headers of engine/api1, and they cross this header as untyped pointers. */
#ifndef SCUFF_HOST_API1_H
#define SCUFF_HOST_API1_H

#include "engine/api/record.h"

enum { API1_VERSION = 1 };

/* Version 1 modules state no layout, so the engine knows it for them. */
extern const ApiLayout api1_layout;

/* Holds the parts of an import table. The sub-tables are already in version 1's layout. */
typedef struct Api1Imports {
    const void *content, *console, *names, *sounds, *voices, *draw;
    void *host;
    void (*change_map)(void *host, const char *name);
    const char *(*sound_name)(void *context, uint32_t sound);
} Api1Imports;

/* These make an import table that holds its sub-tables by value. The caller frees it. */
void *api1_game_import(const Api1Imports *imports);
void *api1_client_import(const Api1Imports *imports);

/* Calls the `command` of a client's own export table, which returns the UserCommand by value. */
void api1_client_command(const void *exports, void *client, void *command);

#endif
