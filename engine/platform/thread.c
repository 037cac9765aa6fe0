#include "engine/platform/thread.h"

#include "lib/core/memory.h"

#include <SDL.h>

struct Thread {
    SDL_Thread *handle;
    void (*run)(void *user);
    void *user;
};

/* SDL has blocked the signals that end a program before it calls this. */
static int enter(void *argument) {
    Thread *thread = argument;
    thread->run(thread->user);
    return 0;
}

Thread *thread_start(void (*run)(void *user), void *user) {
    Thread *thread = NEW(Thread);
    *thread = (Thread){.run = run, .user = user};
    thread->handle = SDL_CreateThread(enter, "scuff", thread);
    if (thread->handle)
        return thread;
    free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    if (thread)
        SDL_WaitThread(thread->handle, NULL);
    free(thread);
}
