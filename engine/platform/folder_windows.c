/* Looks at files and folders on Windows, and makes and removes folders. */
#include "engine/platform/os.h"
#include "engine/platform/stamp.h"
#include "engine/platform/win32.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"

#include <errno.h>
#include <winternl.h>

#define FILE_TIME_UNIT 1e-7 /* seconds */
/* This is in seconds. Windows dates files by a clock that ticks at 64 Hz or more. */
#define STAMP_GRAIN 0.04

/* MinGW declares this only for drivers. */
NTSYSAPI NTSTATUS NTAPI NtQueryFullAttributesFile(OBJECT_ATTRIBUTES *name,
                                                  FILE_NETWORK_OPEN_INFORMATION *about);

/* This is the call under GetFileAttributesEx, which leaves out the time of the last change of any kind. It
 * needs no handle, so it is quick and in no other program's way. It does not follow a link at the path's end.
 */
static bool look_at(const char *path, FILE_NETWORK_OPEN_INFORMATION *about) {
    wchar_t *wide = win32_path(path);
    if (!wide)
        return false;
    wide[1] = L'?'; /* The kernel spells the prefix with one backslash and two question marks. */
    UNICODE_STRING text;
    RtlInitUnicodeString(&text, wide);
    OBJECT_ATTRIBUTES name = {.Length = sizeof name, .ObjectName = &text, .Attributes = OBJ_CASE_INSENSITIVE};
    NTSTATUS result = NtQueryFullAttributesFile(&name, about);
    free(wide);
    return result >= 0 || win32_fail(RtlNtStatusToDosError(result));
}

static bool is_link(const FILE_NETWORK_OPEN_INFORMATION *about) {
    return about->FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT;
}

static bool look_through(const char *link, FILE_NETWORK_OPEN_INFORMATION *about) {
    HANDLE file = win32_open(link, FILE_READ_ATTRIBUTES, SHARE_ALL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    NTSTATUS result =
        NtQueryInformationFile(file, &(IO_STATUS_BLOCK){0}, about, sizeof *about, FileNetworkOpenInformation);
    CloseHandle(file);
    return result >= 0 || win32_fail(RtlNtStatusToDosError(result));
}

OsStatus os_status(const char *path) {
    FILE_NETWORK_OPEN_INFORMATION about;
    if (!look_at(path, &about) || (is_link(&about) && !look_through(path, &about)))
        return (OsStatus){.kind = errno == NAMES_A_DEVICE ? OS_OTHER : OS_MISSING};
    bool is_folder = about.FileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    uint64_t size = is_folder ? 0 : (uint64_t)about.EndOfFile.QuadPart;
    int64_t changed = about.ChangeTime.QuadPart, written = about.LastWriteTime.QuadPart;
    uint64_t parts[] = {(uint64_t)changed, (uint64_t)written, (uint64_t)about.CreationTime.QuadPart, size};
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    double age = (double)(((int64_t)now.dwHighDateTime << 32 | now.dwLowDateTime) - changed);
    /* FAT keeps no time of change, and does not date a folder when its entries change. */
    return (OsStatus){.kind = is_folder ? OS_FOLDER : OS_FILE,
                      .size = size,
                      .stamp = stamp_from(parts, COUNT_OF(parts)),
                      .written = (double)written * FILE_TIME_UNIT,
                      .is_fresh = !changed || fabs(age * FILE_TIME_UNIT) < STAMP_GRAIN};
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

/* Returns the absolute path, or NULL if any part of it is a link. */
static char *path_without_links(const char *path) {
    wchar_t *wide = win32_path(path);
    char *whole = win32_plain_path(wide), *part = memory_copy_string(whole);
    bool has_link = false;
    FILE_NETWORK_OPEN_INFORMATION about;
    /* The search ends at the drive or the share. */
    const char *root = part[0] == '/' ? strchr(part + 2, '/') : part;
    for (char *slash; !has_link && (slash = strrchr(part, '/')) && slash != root; *slash = 0)
        has_link = !look_at(part, &about) || is_link(&about);
    free(part);
    free(wide);
    if (!has_link)
        return whole;
    free(whole);
    errno = ELOOP;
    return NULL;
}

char *os_real_path(const char *path) {
    HANDLE file = win32_open(path, FILE_READ_ATTRIBUTES, SHARE_ALL);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    DWORD room = GetFinalPathNameByHandleW(file, NULL, 0, FILE_NAME_NORMALIZED) + 1;
    wchar_t *wide = NEW_ARRAY(wchar_t, room);
    DWORD length = GetFinalPathNameByHandleW(file, wide, room, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    /* Some RAM disks and shares cannot say. */
    char *real = length && length < room ? win32_plain_path(wide) : path_without_links(path);
    free(wide);
    return real;
}

/* On a folder, the read-only mark means nothing. */
bool os_is_writable(const char *path) {
    FILE_NETWORK_OPEN_INFORMATION about;
    if (look_at(path, &about) &&
        (about.FileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) ==
            FILE_ATTRIBUTE_READONLY)
        return win32_fail(ERROR_ACCESS_DENIED);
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
    FILE_NETWORK_OPEN_INFORMATION about;
    if (look_at(path, &about) && (about.FileAttributes & FILE_ATTRIBUTE_DIRECTORY) && !is_link(&about))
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
