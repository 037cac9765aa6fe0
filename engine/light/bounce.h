/* The light that surfaces give back. The rough pass notes it in coarse cells of space, and the finished pass
 * looks it up where its rays land. The sums are whole numbers, so the order of the faces cannot change them.
 */
#ifndef SCUFF_LIGHT_BOUNCE_H
#define SCUFF_LIGHT_BOUNCE_H

#include "lib/core/memory.h"
#include "lib/core/vec.h"

#include <stdint.h>

typedef struct BounceCell {
    uint64_t key; /* It is 0 in an empty slot. */
    uint64_t sums[3];
    uint32_t count;
} BounceCell;

/* This is a hash table, which starts as {0}. */
typedef struct Bounce {
    BounceCell *cells;
    size_t count, capacity;
} Bounce;

void bounce_note(Bounce *bounce, Vec3 point, Vec3 normal, Vec3 light);
/* Returns the mean of what was noted near the point, on surfaces that face about the same way. */
Vec3 bounce_at(const Bounce *bounce, Vec3 point, Vec3 normal);

#endif
