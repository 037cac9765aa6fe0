#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for wait4

#include "bench/process.h"

#include "engine/platform/os.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

bool process_measure(const char *const *words, ProcessCost *cost) {
    fflush(stdout);
    double start = os_seconds();
    pid_t child = fork();
    if (child == 0) {
        if (freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr))
            execv(words[0], (char *const *)words);
        _exit(1);
    }
    int status = 1;
    struct rusage usage = {0};
    bool ended = child > 0 && wait4(child, &status, 0, &usage) == child;
    *cost = (ProcessCost){os_seconds() - start, (double)usage.ru_maxrss * 1024 / 1e6};
    return ended && status == 0;
}
