#include "engine/platform/relay_windows.h"

#include "engine/platform/win32.h"
#include "lib/core/memory.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>

enum { BATCH_SIZE = 4096, LONGEST_CHARACTER = 4 }; /* bytes */

/* A function that runs at exit can reach nothing but globals. */
static struct {
    HANDLE thread, pipe, console;
    FILE *streams[2];
    size_t count;
} relay;

/* Returns how many bytes at the end are the start of a character whose rest is yet to come. */
static DWORD unfinished(const char *bytes, DWORD size) {
    for (DWORD back = 1; back < LONGEST_CHARACTER && back <= size; back++) {
        unsigned byte = (unsigned char)bytes[size - back];
        if ((byte & 0xC0) != 0x80)
            return back < 1U + (byte >= 0xC0) + (byte >= 0xE0) + (byte >= 0xF0) ? back : 0;
    }
    return 0;
}

static DWORD WINAPI pass_on(void *unused) {
    (void)unused;
    char bytes[BATCH_SIZE];
    wchar_t wide[BATCH_SIZE];
    for (DWORD held = 0, count; ReadFile(relay.pipe, bytes + held, BATCH_SIZE - held, &count, NULL);) {
        DWORD size = held + count;
        held = unfinished(bytes, size);
        int length = MultiByteToWideChar(CP_UTF8, 0, bytes, (int)(size - held), wide, BATCH_SIZE);
        WriteConsoleW(relay.console, wide, (DWORD)length, &count, NULL);
        memmove(bytes, bytes + size - held, held);
    }
    return 0;
}

static HANDLE console_of(FILE *stream) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives a handle as a number */
    HANDLE handle = _fileno(stream) >= 0 ? (HANDLE)_get_osfhandle(_fileno(stream)) : NULL;
    return handle && GetConsoleMode(handle, &(DWORD){0}) ? handle : NULL;
}

/* The thread ends once it has shown all, and nothing can write to the pipe. */
static void drain(void) {
    while (relay.count)
        freopen("NUL", "wb", relay.streams[--relay.count]);
    WaitForSingleObject(relay.thread, INFINITE);
}

/* The streams share one pipe, so their lines stay in order. */
void relay_start(void) {
    HANDLE console = console_of(stdout) ? console_of(stdout) : console_of(stderr), self = GetCurrentProcess();
    HANDLE writer;
    if (!console || !DuplicateHandle(self, console, self, &relay.console, 0, FALSE, DUPLICATE_SAME_ACCESS) ||
        !CreatePipe(&relay.pipe, &writer, NULL, BATCH_SIZE))
        return;
    relay.thread = CreateThread(NULL, 0, pass_on, NULL, 0, NULL);
    if (!relay.thread)
        return;
    FILE *const streams[] = {stdout, stderr};
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        if (console_of(streams[i]))
            relay.streams[relay.count++] = streams[i];
    int descriptor = _open_osfhandle((intptr_t)writer, _O_BINARY);
    for (size_t i = 0; i < relay.count; i++) {
        _dup2(descriptor, _fileno(relay.streams[i]));
        setvbuf(relay.streams[i], NULL, _IONBF, 0);
    }
    _close(descriptor);
    atexit(drain);
}
