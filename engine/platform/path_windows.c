/* Turns text, paths and errors from Scuff's forms into Windows', and back. */
#include "engine/platform/os.h"
#include "engine/platform/win32.h"
#include "lib/core/memory.h"
#include "lib/core/str.h"

#include <errno.h>
#include <wchar.h>

#define LITERAL L"\\\\?\\"
#define LITERAL_SHARE LITERAL L"UNC\\"
#define DEVICE L"\\\\.\\"

bool win32_fail(DWORD code) {
    static const struct {
        DWORD code;
        int cause;
    } causes[] = {{ERROR_FILE_NOT_FOUND, ENOENT},
                  {ERROR_PATH_NOT_FOUND, ENOENT},
                  {ERROR_INVALID_DRIVE, ENOENT},
                  {ERROR_NOT_READY, ENOENT},
                  {ERROR_BAD_NETPATH, ENOENT},
                  {ERROR_BAD_NET_NAME, ENOENT},
                  {ERROR_BAD_PATHNAME, ENOENT},
                  {ERROR_ACCESS_DENIED, EACCES},
                  {ERROR_CANT_ACCESS_FILE, EACCES},
                  {ERROR_WRITE_PROTECT, EROFS},
                  {ERROR_SHARING_VIOLATION, HELD_BY_ANOTHER},
                  {ERROR_LOCK_VIOLATION, HELD_BY_ANOTHER},
                  {ERROR_USER_MAPPED_FILE, HELD_BY_ANOTHER},
                  {ERROR_FILE_EXISTS, EEXIST},
                  {ERROR_ALREADY_EXISTS, EEXIST},
                  {ERROR_DISK_FULL, ENOSPC},
                  {ERROR_HANDLE_DISK_FULL, ENOSPC},
                  {ERROR_DIRECTORY, ENOTDIR},
                  {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},
                  {ERROR_INVALID_NAME, NAME_NOT_ALLOWED},
                  {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
                  {ERROR_TOO_MANY_OPEN_FILES, EMFILE},
                  {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
                  {ERROR_BAD_EXE_FORMAT, ENOEXEC}};
    errno = EIO;
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (causes[i].code == code)
            errno = causes[i].cause;
    return false;
}

const char *os_error(void) {
    switch (errno) {
    case HELD_BY_ANOTHER:
        return "Another program has it open; close it there, and try again";
    case NAMES_A_DEVICE:
        return "Windows keeps that name for a device";
    case NAME_NOT_ALLOWED:
        return "Windows does not allow that name";
    default:
        return strerror(errno);
    }
}

wchar_t *win32_wide(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = NEW_ARRAY(wchar_t, (size_t)count);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *win32_utf8(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *utf8 = NEW_ARRAY(char, (size_t)size);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8, size, NULL, NULL);
    return utf8;
}

void os_use_slashes(char *path) {
    while ((path = strchr(path, '\\')))
        *path = '/';
}

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

static wchar_t *joined(const wchar_t *start, const wchar_t *end) {
    size_t length = wcslen(start), rest = wcslen(end);
    wchar_t *whole = NEW_ARRAY(wchar_t, length + rest + 1);
    wmemcpy(wmemcpy(whole, start, length) + length, end, rest);
    return whole;
}

static bool starts_with_drive(const char *path) {
    return ascii_lower(path[0]) >= 'a' && ascii_lower(path[0]) <= 'z' && path[1] == ':' &&
           (!path[2] || path[2] == '/');
}

/* Returns the path without the \\?\ that some programs pass on. */
static char *without_prefix(const char *path) {
    char *copy = memory_new(strlen(path) + 2, 1);
    os_use_slashes(memcpy(copy, path, strlen(path) + 1));
    size_t cut = 0;
    if (str_starts_with(str_of(copy), "//?/UNC/")) {
        cut = strlen("//?/UN");
        copy[cut] = '/';
    } else if (str_starts_with(str_of(copy), "//?/") && starts_with_drive(copy + strlen("//?/"))) {
        cut = strlen("//?/");
    }
    memmove(copy, copy + cut, strlen(copy + cut) + 1);
    /* A bare drive means its root, so that a name can be joined to it with a slash. */
    if (starts_with_drive(copy) && !copy[2])
        memcpy(copy + 2, "/", 2);
    return copy;
}

/* Windows resolves the working folder, . and .., and says which names are devices. No disk is touched. */
static wchar_t *full_path(const char *path) {
    wchar_t *wide = win32_wide(path), *full = NULL;
    DWORD count = GetFullPathNameW(wide, 0, NULL, NULL);
    if (count) {
        full = NEW_ARRAY(wchar_t, count);
        GetFullPathNameW(wide, count, full, NULL);
    }
    free(wide);
    return full;
}

wchar_t *win32_path(const char *path) {
    char *plain = without_prefix(path);
    bool has_colon = strchr(plain + (starts_with_drive(plain) ? 2 : 0), ':');
    wchar_t *full = has_colon || !*plain ? NULL : full_path(plain), *literal = NULL;
    if (!full)
        errno = *plain ? NAME_NOT_ALLOWED : ENOENT;
    else if (starts_with(full, DEVICE) || starts_with(full, LITERAL))
        errno = NAMES_A_DEVICE;
    else
        literal = starts_with(full, L"\\\\") ? joined(LITERAL_SHARE, full + 2) : joined(LITERAL, full);
    free(full);
    free(plain);
    return literal;
}

/* Windows 11 lets some of these be files, but they could not be copied to Windows 10. */
static bool is_device_name(Str name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    const char *dot = memchr(name.text, '.', name.length);
    Str stem = str_trim((Str){name.text, dot ? (size_t)(dot - name.text) : name.length});
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (str_is(stem, devices[i]))
            return true;
    Str number = str_after(stem, strlen("com"));
    return (str_starts_with(stem, "com") || str_starts_with(stem, "lpt")) &&
           ((number.length == 1 && ascii_is_digit(number.text[0])) || str_is(number, "\u00B9") ||
            str_is(number, "\u00B2") || str_is(number, "\u00B3"));
}

wchar_t *win32_new_path(const char *path) {
    Str name = str_file_name(str_of(path));
    if (is_device_name(name))
        errno = NAMES_A_DEVICE;
    else if (str_ends_with(name, ".") || str_ends_with(name, " "))
        errno = NAME_NOT_ALLOWED;
    else
        return win32_path(path);
    return NULL;
}

char *win32_plain_path(const wchar_t *path) {
    char *text = win32_utf8(path), *plain = without_prefix(text);
    free(text);
    return plain;
}
