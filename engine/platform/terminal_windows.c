/* The standard streams, the console and Ctrl-C, on Windows. */
#include "engine/platform/os.h"
#include "engine/platform/relay_windows.h"
#include "engine/platform/terminal.h"
#include "engine/platform/win32.h"
#include "lib/core/memory.h"
#include "lib/core/str.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>

enum { SHOWN_BYTES = 1500, TYPED_CHARACTERS = 4096, END_OF_TYPING = 'Z' - '@' };
/* Windows ends a program about five seconds after its console is closed. */
enum { CLOSING_MILLISECONDS = 5000 };

/* A process has one console, and its handler can reach nothing but globals. */
static struct {
    FILE *kept;    /* Standard error goes here if nobody could read it. */
    HANDLE reader; /* This thread reads standard input. */
    atomic_bool catches, is_interrupted, is_reading;
    char *typed; /* This came from the console, and has been given out up to `given`. */
    size_t given;
} terminal;

static bool is_console(DWORD stream) {
    return GetConsoleMode(GetStdHandle(stream), &(DWORD){0});
}

/* Windows calls it on a thread of its own. A second Ctrl-C is not caught. */
static BOOL WINAPI note_interrupt(DWORD event) {
    if (!atomic_exchange(&terminal.catches, false))
        return FALSE;
    terminal.is_interrupted = true;
    while (terminal.is_reading) {
        CancelSynchronousIo(terminal.reader);
        Sleep(10);
    }
    /* In the other cases the program ends when this returns, so it is given time to save. */
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(CLOSING_MILLISECONDS);
    return TRUE;
}

void os_catch_interrupts(void) {
    if (!terminal.reader) {
        terminal.reader = OpenThread(THREAD_TERMINATE, FALSE, GetCurrentThreadId());
        SetConsoleCtrlHandler(note_interrupt, TRUE);
    }
    terminal.catches = true;
}

bool os_interrupted(void) {
    return terminal.is_interrupted;
}

/* Explorer says how to show the window, as shells do not. */
static bool has_own_console(void) {
    STARTUPINFOW start;
    GetStartupInfoW(&start);
    DWORD processes[2];
    return (start.dwFlags & STARTF_USESHOWWINDOW) && is_console(STD_ERROR_HANDLE) &&
           GetConsoleProcessList(processes, COUNT_OF(processes)) == 1;
}

static void lead_to_nul(FILE *stream) {
    freopen("NUL", stream == stdin ? "rb" : "wb", stream);
#ifndef _UCRT
    if (_fileno(stream) < 0) /* Wine does not reopen a stream that was never open. */
        stream->_file = _open("NUL", _O_RDWR | _O_BINARY);
#endif
}

/* Whatever led to the console, or nowhere, leads to NUL afterwards; but standard error is kept in a file. */
static void do_without_console(void) {
    FILE *const streams[] = {stdin, stdout, stderr};
    const DWORD names[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    bool leaves = has_own_console(), is_lost[COUNT_OF(streams)];
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        is_lost[i] =
            (leaves && is_console(names[i])) || GetFileType(GetStdHandle(names[i])) == FILE_TYPE_UNKNOWN;
    if (leaves)
        FreeConsole();
    /* That closed their handles. The C library must forget them all before one of the numbers is used again.
     */
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        if (is_lost[i] && _fileno(streams[i]) >= 0)
            _close(_fileno(streams[i]));
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        if (is_lost[i])
            lead_to_nul(streams[i]);
    terminal.kept = is_lost[COUNT_OF(streams) - 1] ? os_open_temporary() : NULL;
    if (terminal.kept)
        _dup2(_fileno(terminal.kept), _fileno(stderr));
}

void terminal_start(bool opens_window) {
    /* The working folder may be a stranger's mod, so no DLL is looked for there. */
    SetDllDirectoryW(L"");
    /* An empty drive or a damaged DLL is then an error to report, and no dialog of Windows' own. */
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
    if (opens_window)
        do_without_console();
    FILE *const streams[] = {stdin, stdout, stderr};
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        if (_fileno(streams[i]) >= 0)
            _setmode(_fileno(streams[i]), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0); /* Microsoft's library would hold it back from a pipe. */
    relay_start();
}

void terminal_show_failure(void) {
    if (!terminal.kept)
        return;
    int64_t size = _filelengthi64(_fileno(terminal.kept));
    char text[SHOWN_BYTES + 1] = "";
    if (os_seek(terminal.kept, size > SHOWN_BYTES ? (uint64_t)size - SHOWN_BYTES : 0))
        fread(text, 1, SHOWN_BYTES, terminal.kept);
    const char *second_line = size > SHOWN_BYTES ? strchr(text, '\n') : NULL;
    wchar_t *wide = win32_wide(second_line && second_line[1] ? second_line + 1 : text);
    MessageBoxW(NULL, wide, L"Scuff", MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
    free(wide);
}

/* A console gives its bytes in a code page, and in UTF-8 it turns all but ASCII into zeros. */
static int read_typed_byte(void) {
    if (!terminal.typed || !terminal.typed[terminal.given]) {
        wchar_t line[TYPED_CHARACTERS + 1] = L"";
        DWORD count = 0;
        SetLastError(0);
        ReadConsoleW(GetStdHandle(STD_INPUT_HANDLE), line, TYPED_CHARACTERS, &count, NULL);
        /* Ctrl-C ends the read before its handler has run. */
        if (!count && GetLastError() == ERROR_OPERATION_ABORTED)
            terminal.is_interrupted = true;
        line[line[0] == END_OF_TYPING ? 0 : count] = 0;
        free(terminal.typed);
        terminal.typed = win32_utf8(line);
        terminal.given = 0;
    }
    return terminal.typed[terminal.given] ? (unsigned char)terminal.typed[terminal.given++] : EOF;
}

int terminal_read_byte(void) {
    terminal.is_reading = true;
    int byte = EOF;
    if (!terminal.is_interrupted)
        byte = _isatty(_fileno(stdin)) && is_console(STD_INPUT_HANDLE) ? read_typed_byte() : getchar();
    terminal.is_reading = false;
    return byte;
}

/* Double quotes suit both cmd.exe and PowerShell. A backslash before the last would escape it. */
void terminal_print_path(const char *path) {
    if (strpbrk(path, " \t!#$%&'(),;=@[]^`{}~"))
        printf("\"%s%s\"", path, str_ends_with(str_of(path), "\\") ? "." : "");
    else
        fputs(path, stdout);
}
