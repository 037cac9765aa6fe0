/* The client module in the calibration room, with the test playing the game's part. */
#ifndef SCUFF_TESTS_CLIENT_RIG_H
#define SCUFF_TESTS_CLIENT_RIG_H

#include "engine/api/client.h"
#include "engine/console/console.h"
#include "engine/host/name_table.h"
#include "engine/world/world.h"
#include "tests/client/recorder.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

typedef struct ClientRig {
    Scratch *scratch;
    Recorder recorder;
    NameTable name_table;
    NameImport names;
    VoiceImport voices;
    Console *console;
    ClientImport import;
    const ClientExport *module;
    Client *client;
    World *world;
    Snapshot snapshot; /* the eye starts 64 units above the floor at 0 -1000, looking along +X */
} ClientRig;

/* `particles`, unless NULL, is the text of particles/test.cfg. The bundled content is there too. */
ClientRig *client_rig_create(const char *particles, bool has_window);
void client_rig_destroy(ClientRig *rig);

NameId client_rig_name(ClientRig *rig, const char *text);
void client_rig_command(ClientRig *rig, const char *text);
UserCommand client_rig_take_command(ClientRig *rig);
/* One tick, in which the event happens. */
void client_rig_send(ClientRig *rig, Event event);
void client_rig_wait(ClientRig *rig, int ticks);
const Scene *client_rig_draw(ClientRig *rig, float blend);

#endif
