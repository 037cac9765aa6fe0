#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)

#include "tests/support/system.h"

#include "tests/support/test.h"

#include <sys/wait.h>

int system_shell(const char *script) {
    int status = system(script);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

const char *system_shell_path(Arena *arena, const char *path) {
    return arena_string(arena, str_of(path));
}

const char *system_shell_scuff(Arena *arena, const char *path) {
    return system_shell_path(arena, path);
}

const char *system_shell_settings(Arena *arena, const char *folder) {
    return arena_format(arena, "export XDG_CONFIG_HOME='%s'", folder);
}

bool system_move(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void system_set_variable(const char *name, const char *value) {
    assert_int_equal(setenv(name, value, 1), 0);
}
