/* Finds and loads game.so and client.so, and checks their versions. */
#ifndef SCUFF_HOST_MODULES_H
#define SCUFF_HOST_MODULES_H

#include "engine/api/client.h"
#include "engine/api/game.h"
#include "engine/files/files.h"
#include "engine/platform/module.h"

typedef struct Modules {
    Module *game_library, *client_library;
    const GameExport *game;
    const ClientExport *client;
} Modules;

/* A game folder's own modules are taken only with `allow_native`. Unload them even after a failure. */
bool modules_load(Modules *modules, Files *files, bool allow_native);
void modules_unload(Modules *modules);

#endif
