#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): leases are Linux's own

#include "engine/platform/os.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

/* The kernel refuses a read lease on a file that is open for writing. A writer that comes while the lease is
 * held raises a signal, so that is made one that is ignored. */
bool os_is_being_written(const char *path) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    bool is_refused =
        fcntl(file, F_SETSIG, SIGURG) == 0 && fcntl(file, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
    close(file);
    return is_refused;
}
