/* A client module of any version, seen through the engine's own structs. */
#ifndef SCUFF_HOST_CLIENT_MODULE_H
#define SCUFF_HOST_CLIENT_MODULE_H

#include "engine/host/client_relay.h"
#include "engine/host/map_adapter.h"

/* It must stay where it is once it is open. */
typedef struct ClientModule {
    /* Call a function directly only if it has no wrapper below. */
    ClientExport exports;
    Client *client; /* It is NULL unless the client is running. */

    const void *table; /* These are the exports as the module laid them out. */
    ModuleLayout layout;
    Adapter adapter;
    ClientRelay relay;
    ClientImport import;
    void *api1_import;
    MapAdapter *map;
} ClientModule;

/* Agrees on a version and a layout. If it cannot, it reports an error against `file` and returns false. */
bool client_module_open(ClientModule *module, ClientEntry *entry, const char *file,
                        DiagnosticSink diagnostics);
/* The module may have failed to open, or be {0}. */
void client_module_close(ClientModule *module);

/* What `import` points to must last until the client is destroyed. */
void client_module_create(ClientModule *module, const ClientImport *import);
void client_module_destroy(ClientModule *module);

/* These are as in ClientExport. */
void client_module_start_map(ClientModule *module, const Map *map, uint64_t seed);
UserCommand client_module_command(ClientModule *module);
void client_module_receive(ClientModule *module, const Snapshot *snapshot, const Event *events, size_t count);
void client_module_draw(ClientModule *module, const Snapshot *snapshot, const ClientFrame *frame);
bool client_module_has_menu(const ClientModule *module);
bool client_module_takes_text(const ClientModule *module);

#endif
