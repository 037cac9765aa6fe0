/* Watches the game folders, and reloads once a save has finished. */
#ifndef SCUFF_PLAY_LIVE_RELOAD_H
#define SCUFF_PLAY_LIVE_RELOAD_H

#include "engine/host/session.h"

/* These are in seconds. A save takes effect within the quiet time plus two polls; on Windows, among
 * many files, some polls later. */
#define RELOAD_POLL_INTERVAL 0.05
/* Nothing may change for this long, since an editor may write a file in pieces. */
#define RELOAD_QUIET_TIME 0.15
#define RELOAD_LONGEST_WAIT 3.0 /* A folder that is never quiet is reloaded after this long. */
/* A program that keeps the map open, and writes nothing for this long, is taken to have finished. */
#define RELOAD_LONGEST_PAUSE 5.0

typedef enum ReloadNeed { RELOAD_NOTHING, RELOAD_SCRIPTS, RELOAD_MAP } ReloadNeed;

/* It starts as {0}. */
typedef struct LiveReload {
    double last_poll, first_change, last_change;
    bool is_waiting;
    /* This stamp catches what the game folders do not watch: a map outside them, and a source not yet read.
     */
    uint64_t map_stamp;
} LiveReload;

/* Call this once a frame. The session needs a map. */
ReloadNeed live_reload_poll(LiveReload *reload, Session *session, double now);

#endif
