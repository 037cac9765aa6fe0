#include "engine/platform/worker.h"

#include "engine/platform/thread.h"
#include "lib/core/memory.h"

#include <SDL.h>
#include <stdatomic.h>
#include <stdbool.h>

struct Worker {
    Thread *thread;
    bool has_tried;
    SDL_sem *asked, *done;
    void (*task)(void *user, int index); /* NULL asks the thread to end. */
    void *user;
    int count;
    atomic_int next;
};

static void take_tasks(Worker *worker) {
    for (int index; (index = atomic_fetch_add(&worker->next, 1)) < worker->count;)
        worker->task(worker->user, index);
}

static void serve(void *context) {
    Worker *worker = context;
    while (SDL_SemWait(worker->asked) == 0 && worker->task) {
        take_tasks(worker);
        SDL_SemPost(worker->done);
    }
}

Worker *worker_create(void) {
    return NEW(Worker);
}

static void start(Worker *worker) {
    worker->has_tried = true;
    worker->asked = SDL_CreateSemaphore(0);
    worker->done = SDL_CreateSemaphore(0);
    if (worker->asked && worker->done && SDL_GetCPUCount() > 1)
        worker->thread = thread_start(serve, worker);
}

void worker_destroy(Worker *worker) {
    if (worker->thread) {
        worker->task = NULL;
        SDL_SemPost(worker->asked);
        thread_join(worker->thread);
    }
    /* On Windows, SDL 2.26 crashes if it is given NULL before it has made any semaphore. */
    if (worker->asked)
        SDL_DestroySemaphore(worker->asked);
    if (worker->done)
        SDL_DestroySemaphore(worker->done);
    free(worker);
}

void worker_run(Worker *worker, void (*task)(void *user, int index), void *user, int count) {
    if (!worker->has_tried)
        start(worker);
    worker->task = task;
    worker->user = user;
    worker->count = count;
    atomic_store(&worker->next, 0);
    if (worker->thread)
        SDL_SemPost(worker->asked);
    take_tasks(worker);
    /* If the other thread has not woken yet, the request is taken back, so a busy machine costs no wait. */
    if (worker->thread && SDL_SemTryWait(worker->asked) != 0)
        SDL_SemWait(worker->done);
}
