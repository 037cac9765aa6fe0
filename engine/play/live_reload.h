/* Watches the game folders, and reloads once a save has finished. */
#ifndef SCUFF_PLAY_LIVE_RELOAD_H
#define SCUFF_PLAY_LIVE_RELOAD_H

#include "engine/host/session.h"

/* Seconds. A save takes effect within the sum of the first two, and another poll. */
#define RELOAD_POLL_INTERVAL 0.05
#define RELOAD_QUIET_TIME 0.15  /* with no change: an editor may write a file in pieces */
#define RELOAD_LONGEST_WAIT 3.0 /* in a folder that is never quiet */

typedef enum ReloadNeed { RELOAD_NOTHING, RELOAD_SCRIPTS, RELOAD_MAP } ReloadNeed;

/* Starts as {0}. */
typedef struct LiveReload {
    double last_poll, first_change, last_change;
    bool is_waiting;
    uint64_t map_stamp; /* of a map outside the game folders, which they do not watch */
} LiveReload;

/* Once a frame. The session needs a map. */
ReloadNeed live_reload_poll(LiveReload *reload, Session *session, double now);

#endif
