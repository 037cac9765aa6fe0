/* These functions run work on a second thread. */
#ifndef SCUFF_PLATFORM_THREAD_H
#define SCUFF_PLATFORM_THREAD_H

typedef struct Thread Thread;

/* Returns NULL if the system has no thread to give. Signals such as Ctrl-C never go to it. */
Thread *thread_start(void (*run)(void *user), void *user);
/* Waits until `run` has returned, and frees the thread. Takes NULL. */
void thread_join(Thread *thread);

#endif
