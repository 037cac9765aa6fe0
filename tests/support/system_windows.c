#include "tests/support/system.h"

#include "tests/support/test.h"

#include <windows.h>

/* Wine shows Linux's files as this drive. */
#define LINUX_DRIVE "Z:"

int system_shell(const char *script) {
    /* CreateProcess can start a Linux program too, but cannot wait for it. */
    typedef LONG WINAPI Spawn(const char *const *arguments, int wait);
    Spawn *spawn = (Spawn *)(void (*)(void))GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
    require(spawn, "this test needs Wine; run it with make test-windows");
    /* Wine sets the variable for its own second start, and it would mislead the next. */
    const char *arguments[] = {"env", "-u", "WINELOADERNOEXEC", "sh", "-c", script, NULL};
    LONG status = spawn(arguments, TRUE);
    return status >= 0 && status < 255 ? status : -1;
}

const char *system_shell_path(Arena *arena, const char *path) {
    require(str_starts_with(str_of(path), LINUX_DRIVE), "%s is not on drive " LINUX_DRIVE, path);
    char *copy = arena_string(arena, str_of(path + strlen(LINUX_DRIVE)));
    for (char *slash = copy; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return copy;
}

/* make/test-windows.mk puts a script beside scuff.exe, with the same name but for the extension. */
const char *system_shell_scuff(Arena *arena, const char *path) {
    const char *program = system_shell_path(arena, path);
    return arena_format(arena, "%.*s", (int)(strlen(program) - strlen(".exe")), program);
}

const char *system_shell_settings(Arena *arena, const char *folder) {
    return arena_format(arena, "export APPDATA='" LINUX_DRIVE "%s'", folder);
}

/* The programs' manifest makes these names UTF-8. */
bool system_move(const char *from, const char *to) {
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}
