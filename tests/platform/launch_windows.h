/* Starts scuff.exe as a shell or Explorer would. */
#ifndef SCUFF_TESTS_LAUNCH_WINDOWS_H
#define SCUFF_TESTS_LAUNCH_WINDOWS_H

#include "engine/platform/os.h"
#include "engine/platform/win32.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum { PATIENCE_SECONDS = 90 };

/* Waits until the condition holds, and fails the test if it never does. */
#define AWAIT(condition)                                                                                     \
    for (double end = os_seconds() + PATIENCE_SECONDS; !(condition); os_sleep(0.02))                         \
    require(os_seconds() < end, "it never came to %s", #condition)

/* It runs in the scratch folder, which also has its settings. The arguments are a piece of a command line. */
PROCESS_INFORMATION launch(Scratch *scratch, const char *arguments, STARTUPINFOW start, DWORD flags);
/* Waits for it to end, and returns its status. */
DWORD launch_finish(PROCESS_INFORMATION program);
/* Returns the shown window of that class that the program has, or NULL. */
HWND launch_window(PROCESS_INFORMATION program, const wchar_t *class_name);

#endif
