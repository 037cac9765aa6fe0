/* Turns events into voices: one-shots, merged when they crowd, and loops that follow the snapshots. */
#ifndef SCUFF_CLIENT_SOUNDS_H
#define SCUFF_CLIENT_SOUNDS_H

#include "engine/api/client.h"

typedef struct Sounds Sounds;

Sounds *sounds_create(const ClientImport *import); /* the table outlasts it */
void sounds_destroy(Sounds *sounds);
/* At a map's start: ends the loops, and forgets what was heard. */
void sounds_reset(Sounds *sounds);
/* After each tick, and after commands that made events. */
void sounds_receive(Sounds *sounds, const Snapshot *snapshot, const Event *events, size_t count);

#endif
