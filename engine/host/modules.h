/* Finds and loads game.so and client.so, and opens them. */
#ifndef SCUFF_HOST_MODULES_H
#define SCUFF_HOST_MODULES_H

#include "engine/files/files.h"
#include "engine/host/client_module.h"
#include "engine/host/game_module.h"
#include "engine/platform/module.h"

typedef struct Modules {
    Module *game_library, *client_library;
    GameModule game;
    ClientModule client;
} Modules;

/* A game folder's own modules are taken only with `allow_native`. Unload them even after a failure. */
bool modules_load(Modules *modules, Files *files, bool allow_native);
void modules_unload(Modules *modules);

#endif
