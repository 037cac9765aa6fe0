#include "lib/core/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

static void *checked(void *memory) {
    if (!memory) {
        fputs("scuff: error: out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

void *memory_new(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *memory_resize(void *memory, size_t count, size_t size) {
    if (size && count > SIZE_MAX / size)
        return checked(NULL);
    size_t bytes = count * size;
    return checked(realloc(memory, bytes ? bytes : 1));
}

char *memory_copy_string(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(memory_resize(NULL, size, 1), text, size);
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size) {
    size_t doubled = *capacity < 4 ? 8 : 2 * *capacity;
    *capacity = needed > doubled ? needed : doubled;
    return memory_resize(items, *capacity, size);
}
