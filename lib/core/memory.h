/* Allocation that cannot fail, and growable arrays. Running out of memory ends a call of libscuff with an
 * error (see heap.h), and anywhere else ends the program with a message. So whatever reads a file must hold
 * sizes to a limit before it allocates. */
#ifndef SCUFF_CORE_MEMORY_H
#define SCUFF_CORE_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* UNDER_ASAN is 1 in a build with AddressSanitizer. */
#if defined(__SANITIZE_ADDRESS__)
#define UNDER_ASAN 1
#elif defined(__has_feature)
#define UNDER_ASAN __has_feature(address_sanitizer)
#else
#define UNDER_ASAN 0
#endif

/* Returns zeroed memory, and never NULL, even for a count of 0. */
__attribute__((returns_nonnull)) void *memory_new(size_t count, size_t size);
/* As with realloc, the added part is not zeroed. */
__attribute__((returns_nonnull)) void *memory_resize(void *memory, size_t count, size_t size);
__attribute__((returns_nonnull)) char *memory_copy_string(const char *text);
/* Code that is part of libscuff must release memory with this. Other code may use free. */
void memory_free(void *memory);

#define NEW(type) ((type *)memory_new(1, sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)memory_new(count, sizeof(type)))

/* An array starts as {0}. Growing moves the items. The macros evaluate `array` more than once. */
#define ARRAY(type)                                                                                          \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

__attribute__((returns_nonnull)) void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size);

static inline void *memory_reserve(void *items, size_t *capacity, size_t needed, size_t size) {
    return items && needed <= *capacity ? items : memory_grow(items, capacity, needed, size);
}

#define ARRAY_RESERVE(array, needed)                                                                         \
    ((array).items = memory_reserve((array).items, &(array).capacity, needed, sizeof *(array).items))
/* The value must not itself read the array's count. */
#define ARRAY_PUSH(array, ...)                                                                               \
    (ARRAY_RESERVE(array, (array).count + 1), (array).items[(array).count++] = (__VA_ARGS__))
#define ARRAY_LAST(array) ((array).items[(array).count - 1])
/* Moves the last item into the gap. */
#define ARRAY_SWAP_REMOVE(array, index) ((array).count--, (array).items[index] = (array).items[(array).count])
#define ARRAY_FREE(array)                                                                                    \
    (memory_free((array).items), (array).items = NULL, (array).count = (array).capacity = 0)

/* Calls qsort, and is safe on an array that was never allocated. */
#define ARRAY_SORT(array, compare)                                                                           \
    ((array).count > 1 ? qsort((array).items, (array).count, sizeof *(array).items, compare) : (void)0)

#endif
