#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): POSIX asks for it

#include "engine/platform/os.h"

#include "engine/platform/stamp.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* This is in seconds. The kernel dates files by a clock that ticks at 100 Hz or more. */
#define STAMP_GRAIN 0.02

static volatile sig_atomic_t interrupted; /* A signal handler can reach nothing but a global. */

static double seconds_of(struct timespec time) {
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double clock_seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return seconds_of(now);
}

static char *joined(const char *start, const char *end) {
    size_t size = strlen(start) + strlen(end) + 1;
    char *path = memory_new(size, 1);
    snprintf(path, size, "%s%s", start, end);
    return path;
}

const char *os_error(void) {
    return strerror(errno);
}

OsStatus os_status(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return (OsStatus){0};
    uint64_t parts[] = {(uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec,
                        (uint64_t)status.st_size, status.st_ino};
    bool is_file = S_ISREG(status.st_mode);
    return (OsStatus){.kind = is_file                   ? OS_FILE
                              : S_ISDIR(status.st_mode) ? OS_FOLDER
                                                        : OS_OTHER,
                      .size = is_file ? (uint64_t)status.st_size : 0,
                      .stamp = stamp_from(parts, COUNT_OF(parts)),
                      .written = seconds_of(status.st_mtim),
                      .is_fresh =
                          fabs(clock_seconds(CLOCK_REALTIME) - seconds_of(status.st_ctim)) < STAMP_GRAIN};
}

bool os_is_locked(const char *path) {
    (void)path;
    return false;
}

bool os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(user, entry->d_name);
    closedir(folder);
    return true;
}

char *os_real_path(const char *path) {
    return realpath(path, NULL);
}

void os_use_slashes(char *path) { // NOLINT(readability-non-const-parameter): Windows writes to it
    (void)path;
}

bool os_is_writable(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, W_OK) != 0)
        return false;
    errno = EACCES;
    return status.st_mode & 0222;
}

bool os_make_folders(const char *path) {
    char *copy = joined(path, "/");
    bool made = true;
    for (char *slash = strchr(copy + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        made = os_status(copy).kind == OS_FOLDER || mkdir(copy, 0777) == 0;
        *slash = '/';
    }
    free(copy);
    return made;
}

bool os_remove(const char *path) {
    return remove(path) == 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

bool os_remove_tree(const char *path) {
    return nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0;
}

char *os_make_temporary_folder(void) {
    const char *base = getenv("TMPDIR");
    char *path = joined(base && *base ? base : "/tmp", "/scuff-XXXXXX");
    if (mkdtemp(path))
        return path;
    free(path);
    return NULL;
}

FILE *os_open_to_read(const char *path) {
    return fopen(path, "rb");
}

FILE *os_open_to_write(const char *path) {
    return fopen(path, "wb");
}

FILE *os_open_temporary(void) {
    return tmpfile();
}

bool os_seek(FILE *stream, uint64_t offset) {
    return fseeko(stream, (off_t)offset, SEEK_SET) == 0;
}

/* Closes the file. If anything fails, removes it too. */
static bool fill_new_file(int file, const char *path, const char *bytes, size_t size, bool durable) {
    bool written = true;
    while (written && size > 0) {
        ssize_t count = write(file, bytes, size);
        written = count >= 0 || errno == EINTR;
        bytes += count > 0 ? count : 0;
        size -= count > 0 ? (size_t)count : 0;
    }
    written = written && (!durable || fsync(file) == 0);
    int cause = errno;
    if (close(file) == 0 && written)
        return true;
    cause = written ? errno : cause;
    unlink(path);
    errno = cause;
    return false;
}

bool os_write_new_file(const char *path, const void *bytes, size_t size) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return file >= 0 && fill_new_file(file, path, bytes, size, false);
}

bool os_replace_file(const char *path, const void *bytes, size_t size) {
    char *real = os_real_path(path); /* This way, a link to the file stays a link. */
    const char *target = real ? real : path;
    Arena arena = {0};
    const char *temporary = arena_format(&arena, "%s.%ld.new", target, (long)getpid());
    /* A device or a pipe is written to; renaming would put a plain file in its place. */
    bool is_device = os_status(target).kind == OS_OTHER;
    int file = is_device ? open(target, O_WRONLY | O_CLOEXEC)
                         : open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    struct stat old;
    if (file >= 0 && !is_device && stat(target, &old) == 0)
        fchmod(file, old.st_mode & 0777); /* It fails only where files have no permissions. */
    bool done = file >= 0 && fill_new_file(file, temporary, bytes, size, !is_device) &&
                (is_device || rename(temporary, target) == 0);
    int cause = errno;
    unlink(temporary);
    arena_free(&arena);
    free(real);
    errno = cause;
    return done;
}

char **os_arguments(char **given) {
    return given;
}

char *os_program_path(void) {
    return os_real_path("/proc/self/exe");
}

static char *user_folder(const char *variable, const char *in_home) {
    const char *base = getenv(variable), *home = getenv("HOME");
    if (base && base[0] == '/')
        return joined(base, "/scuff");
    return home && *home ? joined(home, in_home) : NULL;
}

char *os_config_folder(void) {
    return user_folder("XDG_CONFIG_HOME", "/.config/scuff");
}

char *os_cache_folder(void) {
    return user_folder("XDG_CACHE_HOME", "/.cache/scuff");
}

double os_seconds(void) {
    return clock_seconds(CLOCK_MONOTONIC);
}

void os_sleep(double seconds) {
    if (seconds > 0)
        nanosleep(&(struct timespec){(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)}, NULL);
}

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

void os_catch_interrupts(void) {
    /* SA_RESTART is left out, so that a read of standard input ends. A second Ctrl-C is not caught. */
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

void os_ignore_closed_pipes(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool os_interrupted(void) {
    return interrupted;
}
