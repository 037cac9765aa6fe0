/* A file that a test builds in memory. */
#ifndef SCUFF_TESTS_BYTE_ARRAY_H
#define SCUFF_TESTS_BYTE_ARRAY_H

#include "lib/core/memory.h"

#include <stdint.h>
#include <string.h>

typedef ARRAY(uint8_t) Bytes;

static inline void bytes_add(Bytes *bytes, const void *added, size_t size) {
    ARRAY_RESERVE(*bytes, bytes->count + size);
    if (size)
        memcpy(bytes->items + bytes->count, added, size);
    bytes->count += size;
}

static inline void bytes_add_zeros(Bytes *bytes, size_t size) {
    ARRAY_RESERVE(*bytes, bytes->count + size);
    memset(bytes->items + bytes->count, 0, size);
    bytes->count += size;
}

#endif
