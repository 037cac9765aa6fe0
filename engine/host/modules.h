/* Finds and loads game.so and client.so, and opens them. */
#ifndef SCUFF_HOST_MODULES_H
#define SCUFF_HOST_MODULES_H

#include "engine/files/files.h"
#include "engine/host/client_module.h"
#include "engine/host/game_module.h"
#include "engine/platform/module.h"

typedef struct Modules {
    ARRAY(Module *) libraries;
    ClassModules added;
    GameModule game;
    ClientModule client;
} Modules;

/* A game folder's own modules are taken only with `allow_native`. If the highest game.so is a whole game, it
 * runs alone. Otherwise the bundled game runs, with every folder's classes. Unload even after a failure. */
bool modules_load(Modules *modules, Files *files, bool allow_native);
void modules_unload(Modules *modules);

#endif
