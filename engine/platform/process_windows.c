/* The child has its end of a named pipe as standard input, and runs in a job that ends with its parent. */
#include "engine/platform/os.h"
#include "engine/platform/process.h"
#include "engine/platform/win32.h"
#include "lib/core/memory.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>

enum { PIPE_BUFFER_SIZE = 1 << 16, LARGEST_MOVE = 1 << 20 }; /* bytes */
enum { INTERRUPT_POLL_MILLISECONDS = 50 };
#define JOB_TIME_UNITS_A_SECOND 1e7

struct Process {
    HANDLE pipe;
    HANDLE job, child, moved; /* These are NULL for a parent. `moved` is set when a read or write ends. */
    double deadline;
};

typedef ARRAY(char) Line;

/* Backslashes are plain, except before a quote, where each is doubled and one more escapes the quote. */
static void add_argument(Line *line, const char *argument) {
    ARRAY_PUSH(*line, '"');
    for (size_t backslashes = 0;; argument++) {
        size_t added = *argument == '"' ? backslashes + 1 : *argument ? 0 : backslashes;
        while (added-- > 0)
            ARRAY_PUSH(*line, '\\');
        if (!*argument)
            break;
        ARRAY_PUSH(*line, *argument);
        backslashes = *argument == '\\' ? backslashes + 1 : 0;
    }
    ARRAY_PUSH(*line, '"');
}

static wchar_t *command_line(const char *const *arguments) {
    Line line = {0};
    for (; *arguments; arguments++) {
        add_argument(&line, *arguments);
        ARRAY_PUSH(line, arguments[1] ? ' ' : '\0');
    }
    wchar_t *wide = win32_wide(line.items ? line.items : "");
    ARRAY_FREE(line);
    return wide;
}

static HANDLE open_for_child(const wchar_t *name) {
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return CreateFileW(name, GENERIC_READ | GENERIC_WRITE, SHARE_ALL, &inherited, OPEN_EXISTING, 0, NULL);
}

/* An unnamed pipe goes only one way, and cannot be read with a time limit. Returns the child's end. */
static HANDLE open_pipe(Process *process) {
    static atomic_uint pipes;
    char name[64];
    snprintf(name, sizeof name, "\\\\.\\pipe\\scuff-%lu-%u", GetCurrentProcessId(),
             atomic_fetch_add(&pipes, 1));
    wchar_t *wide = win32_wide(name);
    process->pipe =
        CreateNamedPipeW(wide, PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                         PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_BUFFER_SIZE, PIPE_BUFFER_SIZE, 0, NULL);
    HANDLE other_end = process->pipe == INVALID_HANDLE_VALUE ? INVALID_HANDLE_VALUE : open_for_child(wide);
    free(wide);
    return other_end;
}

static HANDLE job_with(JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits) {
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (job && !SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits)) {
        CloseHandle(job);
        return NULL;
    }
    return job;
}

/* The child inherits these two handles and no others, or it would hold open the pipes that Scuff writes to.
 * It starts suspended. */
static bool create(const char *const *arguments, HANDLE handles[2], PROCESS_INFORMATION *child) {
    wchar_t *program = win32_path(arguments[0]);
    if (!program)
        return false;
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                             .hStdInput = handles[0],
                             .hStdOutput = handles[1],
                             .hStdError = handles[1]},
                            memory_new(size, 1)};
    wchar_t *line = command_line(arguments);
    bool has_list = InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    bool is_made = (has_list &&
                    UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                              (void *)handles, 2 * sizeof(HANDLE), NULL, NULL) &&
                    CreateProcessW(program, line, NULL, NULL, TRUE,
                                   EXTENDED_STARTUPINFO_PRESENT | DETACHED_PROCESS | CREATE_SUSPENDED, NULL,
                                   NULL, &start.StartupInfo, child)) ||
                   win32_fail(GetLastError());
    if (has_list)
        DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    free(line);
    free(program);
    return is_made;
}

static bool is_open(HANDLE handle) {
    return handle && handle != INVALID_HANDLE_VALUE;
}

static void close_all(const HANDLE *handles, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (is_open(handles[i]))
            CloseHandle(handles[i]);
}

Process *process_start(const char *const *arguments, double seconds) {
    Process *process = NEW(Process);
    process->deadline = os_seconds() + seconds;
    process->moved = CreateEventW(NULL, TRUE, FALSE, NULL);
    process->job = job_with((JOBOBJECT_EXTENDED_LIMIT_INFORMATION){
        .BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION});
    HANDLE handles[] = {open_pipe(process), open_for_child(L"NUL")};
    PROCESS_INFORMATION child = {0};
    bool is_ready = (process->moved && process->job && is_open(handles[0]) && is_open(handles[1])) ||
                    win32_fail(ERROR_TOO_MANY_OPEN_FILES);
    bool runs = is_ready && create(arguments, handles, &child) &&
                ((AssignProcessToJobObject(process->job, child.hProcess) &&
                  ResumeThread(child.hThread) != (DWORD)-1) ||
                 win32_fail(GetLastError()));
    process->child = child.hProcess;
    close_all(handles, COUNT_OF(handles));
    close_all(&child.hThread, 1);
    if (runs)
        return process;
    process_end(process);
    return NULL;
}

static void end_on_abort(int signal_number) {
    (void)signal_number;
    _Exit(EXIT_FAILURE);
}

static LONG WINAPI end_on_crash(EXCEPTION_POINTERS *crash) {
    TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

/* At low integrity a process can change none of the user's files. It cannot rise again. */
static void lower_integrity(void) {
    SID low = {SID_REVISION, 1, {SECURITY_MANDATORY_LABEL_AUTHORITY}, {SECURITY_MANDATORY_LOW_RID}};
    TOKEN_MANDATORY_LABEL label = {{&low, SE_GROUP_INTEGRITY}};
    HANDLE token;
    if (OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_DEFAULT, &token)) {
        SetTokenInformation(token, TokenIntegrityLevel, &label, sizeof label + sizeof low);
        CloseHandle(token);
    }
}

Process *process_join_parent(size_t memory, double seconds) {
    HANDLE pipe = GetStdHandle(STD_INPUT_HANDLE);
    DWORD kind = 0;
    /* What a shell gives as standard input is the server's end of its pipe. */
    if (!GetNamedPipeInfo(pipe, &kind, NULL, NULL, NULL) || (kind & PIPE_SERVER_END))
        return NULL;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_on_crash);
    signal(SIGABRT, end_on_abort);
    /* This job lies within the parent's, and its limits last as long as the process. */
    HANDLE job = job_with((JOBOBJECT_EXTENDED_LIMIT_INFORMATION){
        .BasicLimitInformation = {.PerProcessUserTimeLimit.QuadPart =
                                      (LONGLONG)(seconds * JOB_TIME_UNITS_A_SECOND),
                                  .ActiveProcessLimit = 1,
                                  .LimitFlags = JOB_OBJECT_LIMIT_PROCESS_TIME |
                                                JOB_OBJECT_LIMIT_PROCESS_MEMORY |
                                                JOB_OBJECT_LIMIT_ACTIVE_PROCESS},
        .ProcessMemoryLimit = memory});
    if (job) {
        AssignProcessToJobObject(job, GetCurrentProcess());
        CloseHandle(job);
    }
    lower_integrity();
    Process *process = NEW(Process);
    *process = (Process){.pipe = pipe, .deadline = INFINITY};
    return process;
}

void process_end(Process *process) {
    if (process->child) {
        TerminateProcess(process->child, EXIT_FAILURE);
        WaitForSingleObject(process->child, INFINITE);
    }
    HANDLE handles[] = {process->pipe, process->job, process->child, process->moved};
    close_all(handles, COUNT_OF(handles));
    free(process);
}

bool process_is_out_of_time(const Process *process) {
    return os_seconds() >= process->deadline;
}

static bool must_stop(const Process *process) {
    return process_is_out_of_time(process) || os_interrupted();
}

/* Returns how many bytes were moved, which is 0 on failure. The child's end just blocks. */
static DWORD move_some(Process *process, bool is_sending, char *bytes, DWORD size) {
    OVERLAPPED request = {.hEvent = process->moved}, *pending = process->moved ? &request : NULL;
    DWORD count = 0;
    if (is_sending ? WriteFile(process->pipe, bytes, size, &count, pending)
                   : ReadFile(process->pipe, bytes, size, &count, pending))
        return count;
    if (GetLastError() != ERROR_IO_PENDING)
        return 0;
    while (WaitForSingleObject(process->moved, INTERRUPT_POLL_MILLISECONDS) == WAIT_TIMEOUT)
        if (must_stop(process))
            CancelIoEx(process->pipe, &request);
    return GetOverlappedResult(process->pipe, &request, &count, TRUE) ? count : 0;
}

static bool move_all(Process *process, bool is_sending, char *bytes, size_t size) {
    for (DWORD count; size > 0; bytes += count, size -= count) {
        count = move_some(process, is_sending, bytes, size < LARGEST_MOVE ? (DWORD)size : LARGEST_MOVE);
        if (!count || must_stop(process))
            return false;
    }
    return true;
}

bool process_send(Process *process, const void *bytes, size_t size) {
    return move_all(process, true, (char *)bytes, size);
}

bool process_receive(Process *process, void *bytes, size_t size) {
    return move_all(process, false, bytes, size);
}
