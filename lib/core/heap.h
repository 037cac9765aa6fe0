/* How a call of libscuff survives running out of memory.
 *
 * Each object of the library owns a heap, which lists its blocks. While heap_run runs, all that memory.h
 * allocates on that thread comes from the heap, and a failure jumps back to heap_run. So the code between
 * needs no checks, and nothing can leak, since destroying the heap releases every block.
 *
 * A block of a heap may be resized or freed only under heap_run on that heap, and no other block may be. */
#ifndef SCUFF_CORE_HEAP_H
#define SCUFF_CORE_HEAP_H

#include "libscuff/base.h"

typedef struct Heap Heap;
typedef struct Guard Guard;
typedef void HeapWork(void *argument);

/* Runs the work in a new heap, which it gets from heap_current and keeps in what it makes. The heap is
 * destroyed if the work fails. `allocator` is the caller's struct, of any size, or NULL. */
ScuffResult heap_build(const ScuffAllocator *allocator, HeapWork *work, void *argument);
/* Runs the work in a heap that is then destroyed, and that has the allocator of `like`. It does not change
 * `like`, so several threads may do this at once. */
ScuffResult heap_run_scratch(const Heap *like, HeapWork *work, void *argument);
/* After a failure, what the work had allocated stays in the heap. An array or a name map that could not grow
 * is as it was. Calls may nest. */
ScuffResult heap_run(Heap *heap, HeapWork *work, void *argument);
void heap_destroy(Heap *heap); /* NULL is allowed. */
Heap *heap_current(void);      /* It is NULL outside heap_run. */

/* Jumps back to heap_run, which returns the result. Outside one, it ends the program with a message. */
_Noreturn void heap_fail(ScuffResult result);
/* This is for Scuff's own programs, which end when a call of the library fails. */
static inline void require_ok(ScuffResult result) {
    if (result != SCUFF_OK)
        heap_fail(result);
}

/* Every callback to the library's caller stands between these two, so that it runs outside the heap and is
 * never jumped over. They also work outside heap_run. */
Guard *heap_leave(void);
void heap_return(Guard *guard);

/* These are for memory.c. `memory` may be NULL. heap_resize returns NULL, and keeps the block, if it fails.
 */
void *heap_resize(Heap *heap, void *memory, size_t bytes, bool zeroed);
void heap_release(Heap *heap, void *memory);

#endif
