#include "tests/platform/launch_windows.h"

PROCESS_INFORMATION launch(Scratch *scratch, const char *arguments, STARTUPINFOW start, DWORD flags) {
    wchar_t *line =
        win32_wide(arena_format(&scratch->arena, "\"%s\" %s", scratch_program(scratch), arguments));
    wchar_t *folder = win32_wide(scratch->folder);
    SetEnvironmentVariableW(L"APPDATA", folder);
    SetEnvironmentVariableW(L"SDL_AUDIODRIVER", L"dummy");
    start.cb = sizeof start;
    PROCESS_INFORMATION program;
    assert_true(CreateProcessW(NULL, line, NULL, NULL, TRUE, flags, NULL, folder, &start, &program));
    CloseHandle(program.hThread);
    free(line);
    free(folder);
    return program;
}

DWORD launch_finish(PROCESS_INFORMATION program) {
    bool has_ended = WaitForSingleObject(program.hProcess, PATIENCE_SECONDS * 1000) == WAIT_OBJECT_0;
    DWORD status = 0;
    GetExitCodeProcess(program.hProcess, &status);
    TerminateProcess(program.hProcess, 1);
    CloseHandle(program.hProcess);
    require(has_ended, "scuff.exe did not end");
    return status;
}

HWND launch_window(PROCESS_INFORMATION program, const wchar_t *class_name) {
    for (HWND window = NULL; (window = FindWindowExW(NULL, window, class_name, NULL));) {
        DWORD owner = 0;
        GetWindowThreadProcessId(window, &owner);
        if (owner == program.dwProcessId && IsWindowVisible(window))
            return window;
    }
    return NULL;
}
