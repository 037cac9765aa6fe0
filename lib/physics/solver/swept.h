/* The bodies and points of one run of sweeps, copied into batches. */
#ifndef SCUFF_SOLVER_SWEPT_H
#define SCUFF_SOLVER_SWEPT_H

#include "lib/physics/internal.h"
#include "lib/physics/joints/joint_rows.h"
#include "lib/physics/wide/batch.h"

/* One island, which has all the lanes; or several small ones, which have a lane each. */
typedef struct Group {
    const Island *islands[LANES];
    int count;
    JointRows rows; /* of a lone island's joints; they are borrowed */
} Group;

/* It starts as {0}. */
typedef struct Swept {
    ARRAY(SweptMotion) motions; /* Each island's bodies follow the last one's, from index 1. */
    ARRAY(struct SweptBody) bodies;
    ARRAY(uint32_t) numbers; /* It gives an index into both for each Body.awake_index. */
    ARRAY(char) memory;      /* of the batches */
    Batch *batches;
    size_t batch_count;
    /* New points go into the 64 batches from `first_open`. Each has a bit in `full`, and a count of lanes. */
    uint32_t first_open;
    uint64_t full;
    uint8_t used[64];
} Swept;

/* The index of a body's motion. All that cannot move have 0. */
static inline uint32_t swept_number(const Swept *swept, uint32_t awake_index) {
    return awake_index == NOT_ACTIVE ? 0 : swept->numbers.items[awake_index];
}

void swept_fill(Swept *swept, Physics *physics, const Group *group);
/* Gives the points their forces. Then readies the batches for pushing, and returns whether any point is too
 * deep. */
bool swept_take_results(Swept *swept);
void swept_free(Swept *swept);

#endif
