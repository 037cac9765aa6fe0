/* What the files for Windows share: its text, its paths and its errors. */
#ifndef SCUFF_PLATFORM_WIN32_H
#define SCUFF_PLATFORM_WIN32_H

#define WIN32_LEAN_AND_MEAN
#include <stdbool.h>
#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* These errno values have a meaning of their own here, which os_error words. */
#define HELD_BY_ANOTHER EBUSY
#define NAMES_A_DEVICE ENODEV
#define NAME_NOT_ALLOWED EILSEQ

/* Sets errno from one of Windows' codes, and returns false. */
bool win32_fail(DWORD code);

/* The caller frees what each of these returns. */

wchar_t *win32_wide(const char *text);
char *win32_utf8(const wchar_t *text);
/* Returns an absolute path that starts with \\?\, which Windows takes letter for letter and at any length. If
 * the path is no file's, it sets errno and returns NULL. */
wchar_t *win32_path(const char *path);
/* The same, for something that is about to be made. */
wchar_t *win32_new_path(const char *path);
/* Returns one of Windows' absolute paths as os.h gives them. */
char *win32_plain_path(const wchar_t *path);

/* Opens a file or a folder that exists. On failure it sets errno, and returns INVALID_HANDLE_VALUE. */
HANDLE win32_open(const char *path, DWORD access, DWORD sharing);
/* Call this after a try that failed because another program has the file. Scanners and indexers let go within
 * moments, so it waits a little, and returns whether to try again. `tries` starts as 0. */
bool win32_wait_for_file(int *tries);

#endif
