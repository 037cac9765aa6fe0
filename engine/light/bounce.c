#include "engine/light/bounce.h"

#include "lib/core/random.h"

#define CELL_SIDE 64.0F   /* units */
#define STEPS 256.0F      /* The sums count this many steps to a unit of light. */
#define BRIGHTEST 4096.0F /* A point right by a lamp must not light the room. */

enum { AXIS_BITS = 20 };

static uint64_t key_of(Vec3 point, Vec3 normal) {
    Vec3 size = v3_abs(normal);
    int facing = size.z >= size.x && size.z >= size.y ? 2 : size.x >= size.y ? 0 : 1;
    uint64_t key = 1 + 2 * (uint64_t)facing + (v3_at(normal, facing) < 0);
    /* The cells are set off from the grids that maps are built on, so that few faces lie along their sides.
     */
    for (int axis = 0; axis < 3; axis++)
        key = key << AXIS_BITS |
              ((uint64_t)(int64_t)floorf(v3_at(point, axis) / CELL_SIDE + 0.31F) & ((1U << AXIS_BITS) - 1));
    return key;
}

static BounceCell *slot_of(const Bounce *bounce, uint64_t key) {
    size_t slot = random_next(&(Random){key}) & (bounce->capacity - 1);
    while (bounce->cells[slot].key && bounce->cells[slot].key != key)
        slot = (slot + 1) & (bounce->capacity - 1);
    return &bounce->cells[slot];
}

static void grow(Bounce *bounce) {
    Bounce old = *bounce;
    bounce->capacity = old.capacity ? 2 * old.capacity : 1024;
    bounce->cells = NEW_ARRAY(BounceCell, bounce->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.cells[i].key)
            *slot_of(bounce, old.cells[i].key) = old.cells[i];
    free(old.cells);
}

void bounce_note(Bounce *bounce, Vec3 point, Vec3 normal, Vec3 light) {
    if (2 * bounce->count >= bounce->capacity)
        grow(bounce);
    uint64_t key = key_of(point, normal);
    BounceCell *cell = slot_of(bounce, key);
    bounce->count += !cell->key;
    cell->key = key;
    cell->count++;
    for (int i = 0; i < 3; i++)
        cell->sums[i] += (uint64_t)(clampf(v3_at(light, i), 0, BRIGHTEST) * STEPS);
}

Vec3 bounce_at(const Bounce *bounce, Vec3 point, Vec3 normal) {
    const BounceCell *cell = bounce->cells ? slot_of(bounce, key_of(point, normal)) : NULL;
    if (!cell || !cell->count)
        return v3_splat(0);
    return v3_scale(v3((float)cell->sums[0], (float)cell->sums[1], (float)cell->sums[2]),
                    1 / (STEPS * (float)cell->count));
}
