/* The game, the client and the mixer, joined and kept in step. It reads only through a Content, and does not
 * know where the modules or the map come from. */
#ifndef SCUFF_HOST_MODULE_HOST_H
#define SCUFF_HOST_MODULE_HOST_H

#include "engine/host/client_module.h"
#include "engine/host/game_module.h"
#include "engine/host/name_table.h"
#include "engine/model/store.h"
#include "engine/platform/worker.h"

typedef struct Audio Audio;

/* What these point to must outlast the host. */
typedef struct ModuleHostDef {
    GameModule *game; /* Both modules are open, but not running. */
    ClientModule *client;
    const Content *content;
    const ConsoleImport *console;
    const DrawImport *draw; /* It is NULL if there is no window. */
    ModelStore *models;
    void *context;
    /* It is told of each event once the sample is drawn, before the client is. */
    void (*event)(void *context, const Event *event);
    void (*change_map)(void *context, const char *name); /* This and the next two are as in GameImport. */
    const char *(*check_rules)(void *context, const char *path);
    const char *(*save_rules)(void *context, const char *path, const void *bytes, size_t size,
                              const char *change);
} ModuleHostDef;

/* Its owner may read the fields. */
typedef struct ModuleHost {
    ModuleHostDef def;
    Audio *audio;
    const Map *map; /* It is NULL before the first map. */
    uint64_t ticks, map_start_tick;

    NameTable name_table;
    NameImport names;
    SoundImport sounds;
    VoiceImport voices;
    Snapshot snapshot;
    ARRAY(Event) events;
    Worker *worker;
} ModuleHost;

ModuleHost *module_host_create(const ModuleHostDef *def);
void module_host_destroy(ModuleHost *host); /* The host may be NULL. */

/* Stops the running map's loops, if there is a map. It comes before each start. */
void module_host_end_map(ModuleHost *host);
/* Reads the scripts, and spawns the entities. The map must last until the next start has returned. */
void module_host_start_map(ModuleHost *host, const Map *map, uint64_t seed);
/* These are the two halves of a reload, as in GameExport. */
void module_host_stage_scripts(ModuleHost *host);
void module_host_settle_scripts(ModuleHost *host, bool keep);

void module_host_tick(ModuleHost *host);
/* Passes on the events that came between ticks, as a command's do. */
void module_host_deliver_events(ModuleHost *host);
/* The snapshot has what the client wants, and lasts until the game's next call. */
const Snapshot *module_host_snapshot(ModuleHost *host);

#endif
