#include "tests/support/system.h"

#include "engine/platform/process.h"
#include "engine/platform/win32.h"
#include "tests/support/test.h"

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
    return arena_string(arena, str_of(path + strlen(LINUX_DRIVE)));
}

/* make/test-windows.mk puts a script beside scuff.exe, with the same name but for the extension. */
const char *system_shell_scuff(Arena *arena, const char *path) {
    const char *program = system_shell_path(arena, path);
    return arena_format(arena, "%.*s", (int)(strlen(program) - strlen(PROGRAM_EXTENSION)), program);
}

const char *system_shell_settings(Arena *arena, const char *folder) {
    return arena_format(arena, "export APPDATA='" LINUX_DRIVE "%s'", folder);
}

bool system_move(const char *from, const char *to) {
    wchar_t *old = win32_path(from), *new = win32_path(to);
    bool is_moved = old && new &&MoveFileExW(old, new, MOVEFILE_REPLACE_EXISTING);
    free(old);
    free(new);
    return is_moved;
}

void system_set_variable(const char *name, const char *value) {
    assert_true(SetEnvironmentVariableA(name, value));
}
