#include "lib/core/heap.h"

#include "lib/core/sized.h"

#include <setjmp.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>

enum { ALIGNMENT = alignof(max_align_t) };

/* This stands before each block. The blocks form a ring, with the heap's own. */
typedef struct Block {
    alignas(ALIGNMENT) struct Block *next;
    struct Block *previous;
    void *start;  /* The allocator returned this. */
    size_t bytes; /* This counts those after the Block. */
} Block;

struct Heap {
    ScuffAllocator allocator; /* Without `allocate`, it is the C library's. */
};

struct Guard {
    Heap *heap;
    Guard *outer;
    volatile ScuffResult result;
    jmp_buf jump;
};

/* This is the one global of the libraries. It is NULL between calls. */
static _Thread_local Guard *current;

Guard *heap_leave(void) {
    Guard *guard = current;
    current = NULL;
    return guard;
}

void heap_return(Guard *guard) {
    current = guard;
}

Heap *heap_current(void) {
    return current ? current->heap : NULL;
}

static Block *block_of(void *memory) {
    return (Block *)memory - 1;
}

/* The caller's blocks have room to be aligned here, since a Quake engine's zone does not align them so. */
static size_t padded(size_t bytes) {
    return sizeof(Block) + bytes + ALIGNMENT - 1;
}

static Block *take(const ScuffAllocator *allocator, size_t bytes, bool zeroed) {
    char *start;
    if (allocator->allocate) {
        Guard *guard = heap_leave();
        start = allocator->allocate(allocator->context, padded(bytes));
        heap_return(guard);
    } else {
        start = zeroed ? calloc(1, sizeof(Block) + bytes) : malloc(sizeof(Block) + bytes);
    }
    if (!start)
        return NULL;
    Block *block = (Block *)(start + (-(uintptr_t)start & (ALIGNMENT - 1)));
    *block = (Block){block, block, start, bytes};
    if (zeroed && allocator->allocate)
        memset(block + 1, 0, bytes);
    return block;
}

static void give_back(const ScuffAllocator *allocator, Block *block) {
    if (!allocator->allocate) {
        free(block->start);
    } else if (allocator->release) {
        Guard *guard = heap_leave();
        allocator->release(allocator->context, block->start, padded(block->bytes));
        heap_return(guard);
    }
}

static void *link_in(Block *block) {
    block->next->previous = block->previous->next = block;
    return block + 1;
}

void heap_release(Heap *heap, void *memory) {
    if (!memory)
        return;
    Block *block = block_of(memory);
    block->next->previous = block->previous;
    block->previous->next = block->next;
    give_back(&heap->allocator, block);
}

void *heap_resize(Heap *heap, void *memory, size_t bytes, bool zeroed) {
    if (bytes > PTRDIFF_MAX - padded(0))
        return NULL;
    if (memory && !heap->allocator.allocate) {
        Block *moved = realloc(block_of(memory), sizeof(Block) + bytes);
        if (!moved)
            return NULL;
        moved->start = moved;
        moved->bytes = bytes;
        return link_in(moved);
    }
    Block *block = take(&heap->allocator, bytes, zeroed);
    if (!block)
        return NULL;
    if (memory)
        memcpy(block + 1, memory, bytes < block_of(memory)->bytes ? bytes : block_of(memory)->bytes);
    heap_release(heap, memory);
    block->previous = block_of(heap);
    block->next = block->previous->next;
    return link_in(block);
}

void heap_destroy(Heap *heap) {
    if (!heap)
        return;
    ScuffAllocator allocator = heap->allocator;
    Block *own = block_of(heap);
    for (Block *block = own->next, *next; block != own; block = next) {
        next = block->next;
        give_back(&allocator, block);
    }
    give_back(&allocator, own);
}

ScuffResult heap_run(Heap *heap, HeapWork *work, void *argument) {
    Guard guard;
    guard.heap = heap;
    guard.outer = current;
    guard.result = SCUFF_OK;
    current = &guard;
    if (!setjmp(guard.jump))
        work(argument);
    current = guard.outer;
    return guard.result;
}

static Heap *create(const ScuffAllocator *allocator) {
    Block *block = take(allocator, sizeof(Heap), false);
    if (!block)
        return NULL;
    Heap *heap = (Heap *)(block + 1);
    heap->allocator = *allocator;
    return heap;
}

ScuffResult heap_build(const ScuffAllocator *allocator, HeapWork *work, void *argument) {
    ScuffAllocator known = {0};
    if (allocator && (!SIZED_READ(&known, allocator) || !known.allocate))
        return SCUFF_ERROR_ARGUMENT;
    Heap *heap = create(&known);
    ScuffResult result = heap ? heap_run(heap, work, argument) : SCUFF_ERROR_MEMORY;
    if (result != SCUFF_OK)
        heap_destroy(heap);
    return result;
}

ScuffResult heap_run_scratch(const Heap *like, HeapWork *work, void *argument) {
    Heap *heap = create(&like->allocator);
    ScuffResult result = heap ? heap_run(heap, work, argument) : SCUFF_ERROR_MEMORY;
    heap_destroy(heap);
    return result;
}

void heap_fail(ScuffResult result) {
    if (current) {
        current->result = result;
        longjmp(current->jump, 1);
    }
#ifdef SCUFF_BUILDING_LIBRARY
    __builtin_trap(); /* The library allocates only under heap_run. */
#else
    fprintf(stderr, "scuff: error: %s\n", scuff_result_text(result));
    exit(1);
#endif
}
