/* The program's arguments, its folders and its clock, on Windows. */
#include "engine/platform/os.h"
#include "engine/platform/win32.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"

#include <shellapi.h>

enum { LONGEST_PATH = 32768 }; /* characters; this bounds a variable of the environment too */
enum { TIMER_IS_PRECISE = 2 }; /* CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which MinGW's headers lack */
#define TIMER_UNITS_A_SECOND 1e7

/* The C library's own arguments are in a code page that lacks most letters. */
char **os_arguments(char **given) {
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    if (!wide)
        return given;
    char **arguments = NEW_ARRAY(char *, (size_t)count + 1);
    for (int i = 0; i < count; i++) {
        arguments[i] = win32_utf8(wide[i]);
        /* Shells complete a folder as "my mod\", whose end Windows takes for an escaped quote. */
        char *quote = strchr(arguments[i], '"');
        if (i == count - 1 && quote && !quote[1])
            *quote = '\\';
    }
    LocalFree((HLOCAL)wide);
    return arguments;
}

char *os_program_path(void) {
    wchar_t *wide = NEW_ARRAY(wchar_t, LONGEST_PATH);
    GetModuleFileNameW(NULL, wide, LONGEST_PATH);
    char *path = win32_plain_path(wide), *real = os_real_path(path);
    free(path);
    free(wide);
    return real;
}

static char *user_folder(const wchar_t *variable) {
    wchar_t *wide = NEW_ARRAY(wchar_t, LONGEST_PATH);
    GetEnvironmentVariableW(variable, wide, LONGEST_PATH);
    Arena arena = {0};
    char *base = win32_plain_path(wide);
    char *folder = *base ? memory_copy_string(arena_format(&arena, "%s/scuff", base)) : NULL;
    arena_free(&arena);
    free(base);
    free(wide);
    return folder;
}

char *os_config_folder(void) {
    return user_folder(L"APPDATA");
}

char *os_cache_folder(void) {
    return user_folder(L"LOCALAPPDATA");
}

double os_seconds(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

/* Sleep rounds up to the system's tick, which may be a whole frame long. */
void os_sleep(double seconds) {
    if (!(seconds > 0))
        return;
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, TIMER_IS_PRECISE, TIMER_ALL_ACCESS);
    LARGE_INTEGER due = {.QuadPart = -(LONGLONG)ceil(seconds * TIMER_UNITS_A_SECOND)};
    if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep((DWORD)ceil(seconds * 1000));
    if (timer)
        CloseHandle(timer);
}

/* Windows has no signal for it: such a write just fails. */
void os_ignore_closed_pipes(void) {}
