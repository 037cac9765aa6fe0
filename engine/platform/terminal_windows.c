/* The standard streams, the console and Ctrl-C, on Windows. */
#include "engine/platform/os.h"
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
    UINT code_page; /* The console had this before, and its shell needs it back. It is 0 if unchanged. */
    FILE *kept;     /* Standard error goes here if nobody could read it. */
    HANDLE reader;  /* This thread reads standard input. */
    atomic_bool catches, is_interrupted, is_reading;
    char *typed; /* This came from the console, and has been given out up to `given`. */
    size_t given;
} terminal;

static bool is_console(DWORD stream) {
    return GetConsoleMode(GetStdHandle(stream), &(DWORD){0});
}

static void restore_console(void) {
    if (terminal.code_page)
        SetConsoleOutputCP(terminal.code_page);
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

static BOOL WINAPI restore_on_interrupt(DWORD event) {
    (void)event;
    restore_console();
    return FALSE;
}

void terminal_start(void) {
    /* The working folder may be a stranger's mod, so no DLL is looked for there. */
    SetDllDirectoryW(L"");
    /* An empty drive or a damaged DLL is then an error to report, and no dialog of Windows' own. */
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
    FILE *const streams[] = {stdin, stdout, stderr};
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        if (_fileno(streams[i]) >= 0)
            _setmode(_fileno(streams[i]), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0); /* Microsoft's library would hold it back from a pipe. */
    if (is_console(STD_OUTPUT_HANDLE) || is_console(STD_ERROR_HANDLE)) {
        terminal.code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        atexit(restore_console);
        SetConsoleCtrlHandler(restore_on_interrupt, TRUE);
    }
}

/* Explorer says how to show the window, as shells do not. */
static bool has_own_console(void) {
    STARTUPINFOW start;
    GetStartupInfoW(&start);
    DWORD processes[2];
    return (start.dwFlags & STARTF_USESHOWWINDOW) && is_console(STD_ERROR_HANDLE) &&
           GetConsoleProcessList(processes, COUNT_OF(processes)) == 1;
}

static bool leads_nowhere(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) == FILE_TYPE_UNKNOWN;
}

void terminal_leave_if_own(void) {
    bool leaves = has_own_console(), is_unread = leaves || leads_nowhere(STD_ERROR_HANDLE);
    if (leads_nowhere(STD_OUTPUT_HANDLE) || (leaves && is_console(STD_OUTPUT_HANDLE)))
        freopen("NUL", "wb", stdout);
    /* A stream that leads nowhere has no descriptor until it is opened again. */
    if (is_unread && freopen("NUL", "wb", stderr) && (terminal.kept = os_open_temporary())) {
        _dup2(_fileno(terminal.kept), _fileno(stderr));
        setvbuf(stderr, NULL, _IONBF, 0);
    }
    if (leaves)
        FreeConsole();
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
