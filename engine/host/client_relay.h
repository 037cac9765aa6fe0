/* Stands between a client and the mixer and renderer, to convert the records that the client passes them. */
#ifndef SCUFF_HOST_CLIENT_RELAY_H
#define SCUFF_HOST_CLIENT_RELAY_H

#include "engine/api/client.h"
#include "engine/host/adapter.h"

typedef struct ClientRelay {
    Adapter adapter;
    ClientImport engine; /* The calls go on to these tables. */
    VoiceImport voices;
    DrawImport draw;
    /* The client was last given the first, which was made from the second. */
    const Snapshot *sent_snapshot, *whole_snapshot;
    Snapshot clients_snapshot; /* This holds one of the client's own making, in the engine's layout. */
} ClientRelay;

/* Points the voices and the drawing of `import` at the relay, unless the client's layout is the engine's. The
 * relay must then stay where it is. */
void client_relay_insert(ClientRelay *relay, const ModuleLayout *layout, ClientImport *import);
void client_relay_free(ClientRelay *relay);

#endif
