#include "lib/core/memory.h"

#include "lib/core/heap.h"

#include <stdint.h>
#include <string.h>

static void *resize(void *memory, size_t count, size_t size, bool zeroed) {
    if (size && count > SIZE_MAX / size)
        heap_fail(SCUFF_ERROR_MEMORY);
    size_t bytes = count && size ? count * size : 1;
    Heap *heap = heap_current();
    memory = heap     ? heap_resize(heap, memory, bytes, zeroed)
             : zeroed ? calloc(1, bytes)
                      : realloc(memory, bytes);
    if (!memory)
        heap_fail(SCUFF_ERROR_MEMORY);
    return memory;
}

void *memory_new(size_t count, size_t size) {
    return resize(NULL, count ? count : 1, size, true);
}

void *memory_resize(void *memory, size_t count, size_t size) {
    return resize(memory, count, size, false);
}

void memory_free(void *memory) {
    Heap *heap = heap_current();
    if (heap)
        heap_release(heap, memory);
    else
        free(memory);
}

char *memory_copy_string(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(memory_resize(NULL, size, 1), text, size);
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size) {
    size_t doubled = *capacity < 4 ? 8 : 2 * *capacity, wanted = needed > doubled ? needed : doubled;
    items = memory_resize(items, wanted, size);
    *capacity = wanted;
    return items;
}
