#include "engine/host/rule_saving.h"

#include <stdio.h>

/* The save that is now taken up must not set off a live reload as well, unless the map is due one. */
static bool reload_saved_rules(Session *session) {
    if (session_map_change(session) == MAP_UNCHANGED)
        files_poll_changes(session_files(session));
    return session_reload(session);
}

const char *rule_saving_check(void *session, const char *path) {
    return rule_files_check(session_rule_files(session), path);
}

const char *rule_saving_save(void *session, const char *path, const void *bytes, size_t size,
                             const char *change) {
    const char *fault = rule_files_save(session_rule_files(session), path, (Str){bytes, size}, change);
    if (fault || reload_saved_rules(session))
        return fault;
    fault = rule_files_undo(session_rule_files(session));
    return fault ? fault : "a script has an error that blocks the reload; mend that first";
}

void rule_saving_undo(void *session, const CommandCall *call) {
    (void)call;
    RuleFiles *rules = session_rule_files(session);
    char line[1024] = "There is no painting to undo";
    if (rules->saves.count) {
        snprintf(line, sizeof line, "Undid %s", ARRAY_LAST(rules->saves).change);
        const char *fault = rule_files_undo(rules);
        if (fault)
            snprintf(line, sizeof line, "Cannot undo: %s", fault);
        else if (!reload_saved_rules(session))
            snprintf(line, sizeof line, "Undone in the file, which takes effect once that error is mended");
    }
    const ConsoleImport *console = console_import(session_console(session));
    console->print(console->context, line);
}
