#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)

#include "engine/platform/thread.h"

#include "lib/core/memory.h"

#include <pthread.h>
#include <signal.h>

struct Thread {
    pthread_t handle;
    void (*run)(void *user);
    void *user;
};

static void *enter(void *argument) {
    Thread *thread = argument;
    thread->run(thread->user);
    return NULL;
}

Thread *thread_start(void (*run)(void *user), void *user) {
    Thread *thread = NEW(Thread);
    *thread = (Thread){.run = run, .user = user};
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before); /* the new thread inherits the mask */
    int fault = pthread_create(&thread->handle, NULL, enter, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!fault)
        return thread;
    free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    if (thread)
        pthread_join(thread->handle, NULL);
    free(thread);
}
