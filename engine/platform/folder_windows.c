/* Looks at files and folders on Windows, and makes and removes folders. */
#include "engine/platform/os.h"
#include "engine/platform/stamp.h"
#include "engine/platform/win32.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"

#include <errno.h>
#include <wchar.h>

#define FILE_TIME_UNIT 1e-7 /* seconds */
/* This is in seconds. Windows dates files by a clock that ticks at 64 Hz or more. */
#define STAMP_GRAIN 0.04

static uint64_t join_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static OsStatus status_of(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION about;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(file, &about) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times))
        return (OsStatus){.kind = OS_OTHER};
    bool is_folder = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    uint64_t size = is_folder ? 0 : join_halves(about.nFileSizeHigh, about.nFileSizeLow);
    int64_t changed = times.ChangeTime.QuadPart, written = times.LastWriteTime.QuadPart;
    uint64_t parts[] = {(uint64_t)changed, (uint64_t)written, size,
                        join_halves(about.nFileIndexHigh, about.nFileIndexLow)};
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    double age = (double)((int64_t)join_halves(now.dwHighDateTime, now.dwLowDateTime) - changed);
    /* FAT keeps no time of change, and does not date a folder when its entries change. */
    return (OsStatus){.kind = is_folder ? OS_FOLDER : OS_FILE,
                      .size = size,
                      .stamp = stamp_from(parts, COUNT_OF(parts)),
                      .written = (double)written * FILE_TIME_UNIT,
                      .is_fresh = !changed || fabs(age * FILE_TIME_UNIT) < STAMP_GRAIN};
}

/* A handle that is only for attributes is granted whoever has the file, and shuts nobody out. */
OsStatus os_status(const char *path) {
    HANDLE file = win32_open(path, FILE_READ_ATTRIBUTES, SHARE_ALL);
    if (file == INVALID_HANDLE_VALUE)
        return (OsStatus){.kind = errno == NAMES_A_DEVICE ? OS_OTHER : OS_MISSING};
    OsStatus status = status_of(file);
    CloseHandle(file);
    return status;
}

bool os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    Arena arena = {0};
    wchar_t *pattern = win32_path(*path ? arena_format(&arena, "%s/*", path) : path);
    arena_free(&arena);
    if (!pattern)
        return false;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileExW(pattern, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL, 0);
    DWORD code = GetLastError();
    free(pattern);
    if (search == INVALID_HANDLE_VALUE)
        return code == ERROR_FILE_NOT_FOUND || win32_fail(code); /* An empty drive has not even a dot. */
    do {
        char *name = win32_utf8(entry.cFileName);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            visit(user, name);
        free(name);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

char *os_real_path(const char *path) {
    HANDLE file = win32_open(path, FILE_READ_ATTRIBUTES, SHARE_ALL);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    DWORD room = GetFinalPathNameByHandleW(file, NULL, 0, FILE_NAME_NORMALIZED) + 1;
    wchar_t *wide = NEW_ARRAY(wchar_t, room);
    DWORD length = GetFinalPathNameByHandleW(file, wide, room, FILE_NAME_NORMALIZED), code = GetLastError();
    CloseHandle(file);
    char *real = length && length < room ? win32_plain_path(wide) : NULL;
    free(wide);
    if (!real)
        win32_fail(code);
    return real;
}

/* Windows refuses to open a read-only file in this way. On a folder, that mark means nothing. */
bool os_is_writable(const char *path) {
    HANDLE file = win32_open(path, FILE_WRITE_DATA, SHARE_ALL); /* For a folder, it is FILE_ADD_FILE. */
    return file == INVALID_HANDLE_VALUE ? errno == HELD_BY_ANOTHER : CloseHandle(file);
}

static bool make_folder(const char *path) {
    wchar_t *wide = win32_new_path(path);
    bool is_made = wide && (CreateDirectoryW(wide, NULL) || win32_fail(GetLastError()));
    free(wide);
    return is_made;
}

/* It works up from the end, since the parts of //server/share are no folders. */
bool os_make_folders(const char *path) {
    if (os_status(path).kind == OS_FOLDER)
        return true;
    Arena arena = {0};
    Str whole = str_of(path), name;
    while (whole.length && !(name = str_file_name(whole)).length)
        whole.length--;
    bool is_made = win32_fail(ERROR_PATH_NOT_FOUND);
    if (whole.length) {
        const char *above = arena_string(&arena, (Str){path, whole.length - name.length});
        const char *folder = arena_string(&arena, whole);
        is_made = (!*above || os_make_folders(above)) &&
                  (os_status(folder).kind == OS_FOLDER || make_folder(folder));
    }
    arena_free(&arena);
    return is_made;
}

static DWORD attributes_of(const char *path) {
    wchar_t *wide = win32_path(path);
    DWORD attributes = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    free(wide);
    return attributes;
}

bool os_remove(const char *path) {
    wchar_t *wide = win32_path(path);
    if (!wide)
        return false;
    DWORD attributes = GetFileAttributesW(wide);
    bool is_there = attributes != INVALID_FILE_ATTRIBUTES, is_gone;
    bool is_folder = is_there && (attributes & FILE_ATTRIBUTE_DIRECTORY);
    if (is_there && (attributes & FILE_ATTRIBUTE_READONLY))
        SetFileAttributesW(wide, attributes & ~(DWORD)FILE_ATTRIBUTE_READONLY);
    int tries = 0;
    do
        is_gone = (is_folder ? RemoveDirectoryW(wide) : DeleteFileW(wide)) || win32_fail(GetLastError());
    while (!is_gone && errno == HELD_BY_ANOTHER && win32_wait_for_file(&tries));
    free(wide);
    return is_gone;
}

static void remove_entry(void *folder, const char *name) {
    Arena arena = {0};
    os_remove_tree(arena_format(&arena, "%s/%s", (const char *)folder, name));
    arena_free(&arena);
}

bool os_remove_tree(const char *path) {
    if ((attributes_of(path) & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT)) ==
        FILE_ATTRIBUTE_DIRECTORY)
        os_list_folder(path, remove_entry, (void *)path);
    return os_remove(path);
}

char *os_make_temporary_folder(void) {
    wchar_t wide[MAX_PATH + 1] = L"";
    GetTempPathW(COUNT_OF(wide), wide);
    char *base = win32_plain_path(wide);
    Arena arena = {0};
    const char *path;
    bool is_made;
    unsigned number = 0;
    do {
        path = arena_format(&arena, "%sscuff-%lu-%u", base, GetCurrentProcessId(), number++);
        is_made = make_folder(path);
    } while (!is_made && errno == EEXIST);
    char *real = is_made ? os_real_path(path) : NULL; /* %TEMP% often has short names in it. */
    arena_free(&arena);
    free(base);
    return real;
}
