#include "engine/play/live_reload.h"

static bool anything_changed(LiveReload *reload, Session *session) {
    uint64_t stamp = session_map_stamp(session);
    bool map_is_new = stamp != reload->map_stamp && session_map_change(session) != MAP_UNCHANGED;
    reload->map_stamp = stamp;
    /* Once something has changed, all the rest of that save must be seen, or it would reload twice. */
    Files *files = session_files(session);
    return (reload->is_waiting ? files_poll_changes(files) : files_glance_for_changes(files)) || map_is_new;
}

ReloadNeed live_reload_poll(LiveReload *reload, Session *session, double now) {
    if (now - reload->last_poll < RELOAD_POLL_INTERVAL)
        return RELOAD_NOTHING;
    reload->last_poll = now;
    if (anything_changed(reload, session)) {
        reload->first_change = reload->is_waiting ? reload->first_change : now;
        reload->last_change = now;
        reload->is_waiting = true;
    }
    if (!reload->is_waiting ||
        (now - reload->last_change < RELOAD_QUIET_TIME && now - reload->first_change < RELOAD_LONGEST_WAIT))
        return RELOAD_NOTHING;
    MapChange change = session_map_change(session);
    if (change == MAP_BEING_SAVED && now - reload->last_change < RELOAD_LONGEST_PAUSE)
        return RELOAD_NOTHING;
    reload->is_waiting = false;
    return change == MAP_UNCHANGED ? RELOAD_SCRIPTS : RELOAD_MAP;
}
