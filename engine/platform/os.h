/* This is what Scuff needs of an operating system beyond the C library. engine/platform has it for each
 * system. On failure, errno says why. Paths are UTF-8, with /. Returned strings are the caller's to free. */
#ifndef SCUFF_PLATFORM_OS_H
#define SCUFF_PLATFORM_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum OsKind { OS_MISSING, OS_FILE, OS_FOLDER, OS_OTHER } OsKind;

typedef struct OsStatus {
    OsKind kind; /* Links are followed. */
    uint64_t size;
    uint64_t stamp; /* It changes when the file is written or replaced, or a folder's entries change. */
    /* It changed within the clock's grain, so another change might leave the stamp as it is. */
    bool is_fresh;
    double written; /* These seconds, from some fixed time, say which of two files is the older. */
} OsStatus;

OsStatus os_status(const char *path);
/* Returns whether any program has the file open for writing. For another user's file, it is false. */
bool os_is_being_written(const char *path);
/* Visits each name but . and .., in no order. */
bool os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user);
/* Returns the absolute path with no links in it, or NULL. */
char *os_real_path(const char *path);
/* Returns whether the user may change the file, or the folder's entries. One that is marked read-only counts
 * as such for root too. */
bool os_is_writable(const char *path);
/* Makes the folder, and those above it that are missing. */
bool os_make_folders(const char *path);
bool os_remove_tree(const char *path);
/* Makes an empty folder among the system's temporary files, and returns its path or NULL. */
char *os_make_temporary_folder(void);
/* Returns the bytes of a plain file of at most `limit`, followed by a NUL; or NULL. */
uint8_t *os_read_file(const char *path, size_t limit, size_t *size);
/* Fails with EEXIST rather than overwrite. */
bool os_write_new_file(const char *path, const void *bytes, size_t size);
/* The file has its old contents or the new, whole, whatever happens meanwhile. */
bool os_replace_file(const char *path, const void *bytes, size_t size);

char *os_program_path(void);
/* Returns where the user's settings belong, which may not exist yet, or NULL if the user has no home. */
char *os_config_folder(void);
char *os_cache_folder(void); /* The same, for what can be made again. */

double os_seconds(void); /* This clock never goes back. */
void os_sleep(double seconds);

/* From here on, Ctrl-C and a request to terminate only set a flag and cut a read short. */
void os_catch_interrupts(void);
bool os_interrupted(void);
/* From here on, writing to a closed pipe or past a file size limit fails, and the program goes on. */
void os_ignore_closed_pipes(void);

#endif
