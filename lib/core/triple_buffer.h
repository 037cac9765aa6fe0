/* Says which of three buffers one thread writes and another reads. The reader gets the latest that was
 * published, and neither ever waits. */
#ifndef SCUFF_CORE_TRIPLE_BUFFER_H
#define SCUFF_CORE_TRIPLE_BUFFER_H

#include <stdatomic.h>

enum { TRIPLE_BUFFER_INDEX = 3, TRIPLE_BUFFER_IS_NEW = 4 }; /* These are the bits of `spare`. */

typedef struct TripleBuffer {
    unsigned writing, reading; /* Each belongs to its thread. */
    atomic_uint spare;
} TripleBuffer;

static inline void triple_buffer_start(TripleBuffer *turns) {
    turns->reading = 0;
    turns->writing = 1;
    atomic_init(&turns->spare, 2);
}

static inline void triple_buffer_publish(TripleBuffer *turns) {
    turns->writing =
        atomic_exchange(&turns->spare, turns->writing | TRIPLE_BUFFER_IS_NEW) & TRIPLE_BUFFER_INDEX;
}

/* Returns the buffer to read. */
static inline unsigned triple_buffer_take(TripleBuffer *turns) {
    if (atomic_load(&turns->spare) & TRIPLE_BUFFER_IS_NEW)
        turns->reading = atomic_exchange(&turns->spare, turns->reading) & TRIPLE_BUFFER_INDEX;
    return turns->reading;
}

#endif
