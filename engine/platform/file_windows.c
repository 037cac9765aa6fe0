/* Opens, writes and replaces files on Windows, where other programs may hold them. */
#include "engine/platform/os.h"
#include "engine/platform/win32.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <wchar.h>

/* The waits double from 1 ms, and add up to half a second. */
enum { WAIT_LIMIT = 9 };
enum { LARGEST_WRITE = 1 << 24 }; /* bytes */

/* MinGW's headers lack these, which came with Windows 10. */
#define RENAME_WITH_FLAGS ((FILE_INFO_BY_HANDLE_CLASS)22) /* FileRenameInfoEx */
enum { RENAME_REPLACES = 1, RENAME_AS_POSIX = 2 };

bool win32_wait_for_file(int *tries) {
    if (*tries == WAIT_LIMIT)
        return false;
    Sleep(1U << (*tries)++);
    return true;
}

/* It frees the path, which may be NULL. */
static HANDLE open_path(wchar_t *path, DWORD access, DWORD sharing, DWORD creation, DWORD flags) {
    if (!path)
        return INVALID_HANDLE_VALUE;
    HANDLE file = CreateFileW(path, access, sharing, NULL, creation, flags, NULL);
    if (file == INVALID_HANDLE_VALUE)
        win32_fail(GetLastError());
    free(path);
    return file;
}

HANDLE win32_open(const char *path, DWORD access, DWORD sharing) {
    return open_path(win32_path(path), access, sharing, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static bool is_refused(const char *path, DWORD sharing) {
    HANDLE file = win32_open(path, FILE_READ_DATA, sharing);
    if (file == INVALID_HANDLE_VALUE)
        return errno == HELD_BY_ANOTHER;
    CloseHandle(file);
    return false;
}

/* A reader that will not share with writers is refused while there is one. */
bool os_is_being_written(const char *path) {
    return is_refused(path, FILE_SHARE_READ | FILE_SHARE_DELETE);
}

bool os_is_locked(const char *path) {
    return is_refused(path, SHARE_ALL);
}

static FILE *stream_of(HANDLE file, const char *mode) {
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    int descriptor = _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (descriptor < 0)
        CloseHandle(file);
    else if (!stream)
        _close(descriptor);
    return stream;
}

FILE *os_open_to_read(const char *path) {
    HANDLE file;
    int tries = 0;
    do
        file = open_path(win32_path(path), GENERIC_READ, SHARE_ALL, OPEN_EXISTING, 0);
    while (file == INVALID_HANDLE_VALUE && errno == HELD_BY_ANOTHER && win32_wait_for_file(&tries));
    return stream_of(file, "rb");
}

FILE *os_open_to_write(const char *path) {
    OsKind kind = os_status(path).kind;
    if (kind == OS_FOLDER) {
        errno = EISDIR;
        return NULL;
    }
    if (kind == OS_OTHER)
        return stream_of(open_path(win32_wide(path), GENERIC_WRITE, SHARE_ALL, OPEN_EXISTING, 0), "wb");
    HANDLE file;
    int tries = 0;
    do
        file = open_path(win32_new_path(path), GENERIC_WRITE, SHARE_ALL,
                         kind == OS_FILE ? TRUNCATE_EXISTING : CREATE_ALWAYS, 0);
    while (file == INVALID_HANDLE_VALUE && errno == HELD_BY_ANOTHER && win32_wait_for_file(&tries));
    return stream_of(file, "wb");
}

/* The C library's tmpfile uses the root of the drive, where users may not write. */
FILE *os_open_temporary(void) {
    wchar_t folder[MAX_PATH + 1], *path = NEW_ARRAY(wchar_t, MAX_PATH);
    if (GetTempPathW(COUNT_OF(folder), folder) && GetTempFileNameW(folder, L"scf", 0, path))
        return stream_of(open_path(path, GENERIC_READ | GENERIC_WRITE, SHARE_ALL, CREATE_ALWAYS,
                                   FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE),
                         "w+b");
    win32_fail(GetLastError());
    free(path);
    return NULL;
}

bool os_seek(FILE *stream, uint64_t offset) {
    return _fseeki64(stream, (int64_t)offset, SEEK_SET) == 0;
}

static void remove_quietly(const char *path) {
    int cause = errno;
    os_remove(path);
    errno = cause;
}

/* If anything fails after the file is made, it is removed. */
static bool write_file(const char *path, DWORD creation, const char *bytes, size_t size, bool durable) {
    HANDLE file = open_path(win32_new_path(path), GENERIC_WRITE, SHARE_ALL, creation, 0);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool is_written = true;
    for (DWORD count = 0; is_written && size > 0; bytes += count, size -= count)
        is_written = WriteFile(file, bytes, size < LARGEST_WRITE ? (DWORD)size : LARGEST_WRITE, &count, NULL);
    is_written = (is_written && (!durable || FlushFileBuffers(file))) || win32_fail(GetLastError());
    CloseHandle(file);
    if (!is_written)
        remove_quietly(path);
    return is_written;
}

bool os_write_new_file(const char *path, const void *bytes, size_t size) {
    if (write_file(path, CREATE_NEW, bytes, size, false))
        return true;
    if (errno == EACCES) /* Windows says that of a folder in the way, too. */
        errno = os_status(path).kind == OS_FOLDER ? EEXIST : EACCES;
    return false;
}

/* On NTFS this replaces even a file that is open, if whoever holds it allows removal. */
static bool rename_as_posix(const char *from, const wchar_t *to) {
    HANDLE file = win32_open(from, DELETE, SHARE_ALL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    size_t name_size = wcslen(to) * sizeof *to, size = sizeof(FILE_RENAME_INFO) + name_size;
    FILE_RENAME_INFO *order = memory_new(size, 1);
    order->ReplaceIfExists = RENAME_REPLACES | RENAME_AS_POSIX; /* The flags lie in its place. */
    order->FileNameLength = (DWORD)name_size;
    memcpy((char *)order + offsetof(FILE_RENAME_INFO, FileName), to, name_size);
    bool is_done = SetFileInformationByHandle(file, RENAME_WITH_FLAGS, order, (DWORD)size);
    free(order);
    CloseHandle(file);
    return is_done;
}

static bool rename_over(const char *from, const wchar_t *to) {
    wchar_t *wide = win32_path(from);
    bool is_done, is_held;
    int tries = 0;
    do {
        is_done = MoveFileExW(wide, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
        DWORD code = GetLastError();
        /* Windows says only that access is denied when the target is open. */
        is_held = !is_done && (code == ERROR_ACCESS_DENIED || code == ERROR_SHARING_VIOLATION);
        is_done = is_done || (is_held && rename_as_posix(from, to)) ||
                  win32_fail(is_held ? ERROR_SHARING_VIOLATION : code);
    } while (!is_done && is_held && win32_wait_for_file(&tries));
    free(wide);
    return is_done;
}

static bool may_replace(const char *path) {
    OsKind kind = os_status(path).kind;
    errno = EISDIR;
    return kind != OS_FOLDER && (kind != OS_FILE || os_is_writable(path));
}

/* A new file takes its folder's permissions, so only those that were set apart from them are copied. */
static void copy_permissions(const wchar_t *from, const char *to) {
    DWORD size = 0;
    GetFileSecurityW(from, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    void *permissions = memory_new(size, 1);
    wchar_t *wide = win32_path(to);
    SECURITY_DESCRIPTOR_CONTROL control = 0;
    if (GetFileSecurityW(from, DACL_SECURITY_INFORMATION, permissions, size, &size) &&
        GetSecurityDescriptorControl(permissions, &control, &(DWORD){0}) && (control & SE_DACL_PROTECTED))
        SetFileSecurityW(wide, DACL_SECURITY_INFORMATION, permissions);
    free(wide);
    free(permissions);
}

/* With ReplaceFile, there would for a moment be no file. */
bool os_replace_file(const char *path, const void *bytes, size_t size) {
    wchar_t *target = win32_new_path(path);
    if (!target)
        return false;
    char *real = os_real_path(path); /* This way, a link to the file stays a link. */
    if (real) {
        free(target);
        target = win32_path(real);
    }
    Arena arena = {0};
    const char *temporary = arena_format(&arena, "%s.%lu.new", real ? real : path, GetCurrentProcessId());
    bool is_written = target && may_replace(path) && write_file(temporary, CREATE_ALWAYS, bytes, size, true);
    if (is_written && real)
        copy_permissions(target, temporary);
    bool is_done = is_written && rename_over(temporary, target);
    if (is_written && !is_done)
        remove_quietly(temporary);
    arena_free(&arena);
    free(real);
    free(target);
    return is_done;
}
