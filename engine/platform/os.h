/* This is what Scuff needs of an operating system beyond the C library. engine/platform has it for each
 * system. On failure, errno says why. Returned strings are the caller's to free.
 *
 * Paths are UTF-8, and those that are returned have only /. On Windows they may be of any length, and start
 * with a drive or //server/share. None there names a stream (a:b) or a drive's working folder (C:x), and
 * nothing is made under a name that Windows takes for another (CON, nul.txt, "a."). */
#ifndef SCUFF_PLATFORM_OS_H
#define SCUFF_PLATFORM_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* This is for advice that differs, such as where a program keeps its files. */
#ifdef _WIN32
#define OS_IS_WINDOWS 1
#else
#define OS_IS_WINDOWS 0
#endif

/* A file that is held open on Windows cannot be replaced by most programs, whatever it is opened with. */
#define OS_MAY_HOLD_FILES_OPEN (!OS_IS_WINDOWS)
/* So many calls of os_status do not hold up a frame. On Windows each takes about ten times as long. */
#define OS_STATUSES_IN_A_FRAME (OS_IS_WINDOWS ? 192 : SIZE_MAX)

typedef enum OsKind { OS_MISSING, OS_FILE, OS_FOLDER, OS_OTHER } OsKind;

typedef struct OsStatus {
    OsKind kind; /* Links are followed. A device is not opened. */
    uint64_t size;
    uint64_t stamp; /* It changes when the file is written or replaced, or a folder's entries change. */
    /* It changed within the clock's grain, so another change might leave the stamp as it is. */
    bool is_fresh;
    double written; /* These seconds, from some fixed time, say which of two files is the older. */
} OsStatus;

/* Returns errno in words, which are not to be freed. */
const char *os_error(void);

OsStatus os_status(const char *path);
/* Returns whether any program has the file open for writing. On Linux, it is false of another user's file. */
bool os_is_being_written(const char *path);
/* Returns whether a program has the file open and lets no other read it, as only Windows allows. */
bool os_is_locked(const char *path);
/* Visits each name but . and .., in no order. */
bool os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user);
/* Returns the absolute path with no links or short names in it, or NULL. */
char *os_real_path(const char *path);
/* Puts / in the place of any other separator that the system has. */
void os_use_slashes(char *path);
/* Returns whether the user may change the file, or the folder's entries. One that is marked read-only counts
 * as such for root too. */
bool os_is_writable(const char *path);
/* Makes the folder, and those above it that are missing. */
bool os_make_folders(const char *path);
/* Removes a file, a link or an empty folder. */
bool os_remove(const char *path);
/* Links are removed, and not followed. */
bool os_remove_tree(const char *path);
/* Makes an empty folder among the system's temporary files, and returns its path or NULL. */
char *os_make_temporary_folder(void);

/* These streams are binary, and other programs may write, rename and remove their files meanwhile. */
FILE *os_open_to_read(const char *path);
/* It makes or empties the file. The path may be a device's, so it must come from the command line. */
FILE *os_open_to_write(const char *path);
/* Opens a new file to write and read, which goes when it is closed. */
FILE *os_open_temporary(void);
bool os_seek(FILE *stream, uint64_t offset);

/* Returns the bytes of a plain file of at most `limit`, followed by a NUL; or NULL. */
uint8_t *os_read_file(const char *path, size_t limit, size_t *size);
/* Fails with EEXIST rather than overwrite. */
bool os_write_new_file(const char *path, const void *bytes, size_t size);
/* The file has its old contents or the new, whole, whatever happens meanwhile. */
bool os_replace_file(const char *path, const void *bytes, size_t size);

/* Takes main's arguments, and returns them in UTF-8, to last as long as the program. The list ends in NULL.
 */
char **os_arguments(char **given);
char *os_program_path(void);
/* Finds the first of `folders`, each taken from the program's own, that holds the file `sign`. Returns the
 * real path of `wanted` in it, or NULL. */
char *os_find_near_program(const char *const *folders, size_t count, const char *sign, const char *wanted);
/* Returns where the user's settings belong, which may not exist yet, or NULL if the user has no home. */
char *os_config_folder(void);
char *os_cache_folder(void); /* The same, for what can be made again. */

double os_seconds(void); /* This clock never goes back. */
void os_sleep(double seconds);

/* From here on, Ctrl-C and a request to terminate only set a flag and cut terminal_read_byte short. */
void os_catch_interrupts(void);
bool os_interrupted(void);
/* From here on, writing to a closed pipe or past a file size limit fails, and the program goes on. */
void os_ignore_closed_pipes(void);

#endif
