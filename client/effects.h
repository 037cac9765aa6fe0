/* Turns events into particles and decals. With no window, it only checks that their effects exist. */
#ifndef SCUFF_CLIENT_EFFECTS_H
#define SCUFF_CLIENT_EFFECTS_H

#include "client/decals.h"
#include "engine/api/client.h"

/* It starts as {0}, but for the import. */
typedef struct Effects {
    const ClientImport *import;
    const Map *map;
    EffectLibrary library, staged;
    NameMap missing; /* These effects have been warned of. */
    Particles particles;
    Decals decals;
    Random random;
} Effects;

void effects_start_map(Effects *effects, const Map *map, uint64_t seed);
/* These are the two halves of a reload, as in ClientExport. */
void effects_stage(Effects *effects);
void effects_settle(Effects *effects, bool keep);
void effects_receive(Effects *effects, const Snapshot *snapshot, const Event *event);
void effects_free(Effects *effects);

#endif
