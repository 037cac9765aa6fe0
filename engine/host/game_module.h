/* A game module of any version, seen through the engine's own structs. */
#ifndef SCUFF_HOST_GAME_MODULE_H
#define SCUFF_HOST_GAME_MODULE_H

#include "engine/api/game.h"
#include "engine/host/class_modules.h"
#include "engine/host/map_adapter.h"
#include "lib/core/arena.h"

/* It must stay where it is once it is open. */
typedef struct GameModule {
    /* Call a function directly only if it passes no record. The others have a wrapper below. */
    GameExport exports;
    Game *game; /* It is NULL unless the game is running. */

    ModuleLayout layout;
    Adapter adapter;
    GameImport import;
    void *api1_import;
    MapAdapter *map;
    ARRAY(const ClassInfo *) classes; /* These have been asked for so far. */
    Arena class_arena;
    const ClassHost *host; /* This and the set are NULL unless classes were added. */
    ClassSet *class_set;
} GameModule;

/* Agrees on a version and a layout. If it cannot, it reports an error against `file` and returns false. */
bool game_module_open(GameModule *module, GameEntry *entry, const char *file, DiagnosticSink diagnostics);
/* Gives classes to the bundled game, once it is open. They must outlast it. Returns false, with an error, if
 * it refuses one. */
bool game_module_add_classes(GameModule *module, const ClassHost *host, const ClassModules *added,
                             DiagnosticSink diagnostics);
/* The module may have failed to open, or be {0}. */
void game_module_close(GameModule *module);

/* What `import` points to must last until the game is destroyed. */
void game_module_create(GameModule *module, const GameImport *import);
void game_module_destroy(GameModule *module);

/* These are as in GameExport. */
void game_module_start_map(GameModule *module, const Map *map, uint64_t seed);
void game_module_tick(GameModule *module, const UserCommand *command);
const Event *game_module_take_events(GameModule *module, size_t *count);
void game_module_describe(GameModule *module, uint32_t wants, Snapshot *snapshot);
const ClassInfo *game_module_class(GameModule *module, size_t index);
bool game_module_input(GameModule *module, size_t class_index, size_t index, PortInfo *port);
bool game_module_output(GameModule *module, size_t class_index, size_t index, PortInfo *port);

#endif
