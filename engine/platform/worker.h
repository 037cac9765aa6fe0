/* A second thread that is lent out for short tasks. */
#ifndef SCUFF_PLATFORM_WORKER_H
#define SCUFF_PLATFORM_WORKER_H

typedef struct Worker Worker;

/* The thread is started when it is first needed. */
Worker *worker_create(void);
void worker_destroy(Worker *worker);
/* Calls `task` once with each index under `count`, on this thread and the other, and returns when all have
 * returned. If the system has no thread or processor to give, this thread does them all. */
void worker_run(Worker *worker, void (*task)(void *user, int index), void *user, int count);

#endif
