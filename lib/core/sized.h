/* Copies libscuff's structs from and to a caller who may have been built with shorter or longer ones.
 *
 * A new field goes at the end, starts no sooner than the struct's former sizeof, and means by 0 what was done
 * before it. */
#ifndef SCUFF_CORE_SIZED_H
#define SCUFF_CORE_SIZED_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Copies what both have, and zeroes the rest of `to`. It is all that an item of an array needs, with the
 * array's stride as its size. */
static inline void sized_copy(void *to, size_t to_size, const void *from, size_t from_size) {
    if (to_size == from_size) { /* One of the two is a constant, so the usual case is compiled inline. */
        memcpy(to, from, to_size);
        return;
    }
    memset(to, 0, to_size);
    memcpy(to, from, to_size < from_size ? to_size : from_size);
}

/* Returns the `size` that a caller's struct starts with, or 0 if that is unset or the struct is NULL. */
static inline uint32_t sized_size(const void *theirs) {
    uint32_t size = 0;
    if (theirs)
        memcpy(&size, theirs, sizeof size);
    return size < sizeof size ? 0 : size;
}

static inline bool sized_read(void *ours, size_t our_size, const void *theirs) {
    uint32_t size = sized_size(theirs);
    if (size)
        sized_copy(ours, our_size, theirs, size);
    return size;
}

static inline bool sized_write(void *theirs, const void *ours, size_t our_size) {
    uint32_t size = sized_size(theirs);
    if (size) {
        sized_copy(theirs, size, ours, our_size);
        memcpy(theirs, &size, sizeof size);
    }
    return size;
}

/* These take two pointers, and return false, having done nothing, if the caller's struct has no size. */
#define SIZED_READ(ours, theirs) sized_read(ours, sizeof *(ours), theirs)
#define SIZED_WRITE(theirs, ours) sized_write(theirs, ours, sizeof *(ours))

#endif
