/* A running game: a ModuleHost with game folders, a console and map files around it. It knows nothing of
 * windows or real time: whoever owns it decides when to tick, and where the mixer's output goes. */
#ifndef SCUFF_HOST_SESSION_H
#define SCUFF_HOST_SESSION_H

#include "engine/console/console.h"
#include "engine/files/rule_files.h"
#include "engine/host/client_module.h"
#include "engine/host/game_module.h"
#include "engine/host/map_watch.h"
#include "engine/host/options.h"

typedef struct Session Session;
typedef struct Audio Audio;
typedef struct ModelStore ModelStore;

/* Any of these may be NULL. */
typedef struct SessionHooks {
    void *context;
    void (*print)(void *context, const char *line); /* It is given what commands say. */
    void (*event)(void *context, const Session *session, const Event *event);
    /* It is called as a map loads, with a share from 0 to 1. */
    void (*progress)(void *context, const char *doing, float share);
    /* The new world is in place, and the modules are about to start on it. The old one goes afterwards. */
    void (*map_started)(void *context, const World *world);
    void (*reloaded)(void *context, bool kept);
    /* It is given a note on the map that has started, which has also gone to standard error. */
    void (*note)(void *context, const char *text);
} SessionHooks;

typedef struct SessionDef {
    const Options *options; /* They give the folders, the seed and --allow-native, and outlast the session. */
    /* This sink is told of each mistake once per map, with floods cut short. */
    DiagnosticSink diagnostics;
    /* This one is told of every single mistake, at once. */
    DiagnosticSink all_diagnostics;
    SessionHooks hooks;
    /* It is NULL if there is no window, and is not called before the first map starts. */
    const DrawImport *draw;
} SessionDef;

/* Returns NULL on failure, with the cause reported. There is no map yet. */
Session *session_open(const SessionDef *def);
void session_close(Session *session);

/* Takes "e1m1", "e1m1.map", "maps/e1m1.bsp" or the path of a file. On failure, the running map stays. */
bool session_load_map(Session *session, const char *name);
/* Loads the running map again, and puts the player back where they were. */
bool session_reload_map(Session *session);
/* Returns whether a file that the running map was made from differs from the one loaded. */
MapChange session_map_change(Session *session);
uint64_t session_map_stamp(Session *session); /* See map_watch_stamp. It needs a map. */
/* Reads all scripts and sounds again. If that brings a new error, changes nothing and returns false. */
bool session_reload(Session *session);

/* Runs commands at once, as typed at the console; what follows a `sleep` waits in the queue. */
void session_command(Session *session, const char *text);
/* Adds a script, in any encoding, to the end of the queue. Its first line is line `line` of `file`. */
void session_queue(Session *session, const void *bytes, size_t size, const char *file, int line);
/* Queues a file by its real path, or else from the game folders. If there is none, it reports that and
 * returns false. */
bool session_queue_file(Session *session, const char *path);
/* Runs queued commands until one sleeps. Returns whether the queue has more to do, or is still sleeping. */
bool session_run_queue(Session *session);
bool session_wants_quit(const Session *session);

/* Advances the game by TICK_SECONDS, and tells the client and the event hook. It needs a map. */
void session_tick(Session *session);
double session_time(const Session *session); /* Returns the game seconds since the session opened. */
/* Returns the present state, with what the client wants, until the next tick or command. It needs a map. */
const Snapshot *session_snapshot(Session *session);

Files *session_files(const Session *session);
RuleFiles *session_rule_files(Session *session);
Console *session_console(const Session *session);
ModelStore *session_models(const Session *session);
Audio *session_audio(const Session *session);
const NameImport *session_names(const Session *session);
/* These two return NULL before the first map. */
const struct World *session_world(const Session *session);
const Map *session_map(const Session *session);
GameModule *session_game(const Session *session);
ClientModule *session_client(const Session *session);

#endif
