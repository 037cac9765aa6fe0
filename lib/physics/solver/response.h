/* What each contact asks of the solver: its friction, and the speed at which it must part. */
#ifndef SCUFF_SOLVER_RESPONSE_H
#define SCUFF_SOLVER_RESPONSE_H

#include "lib/physics/internal.h"

void response_prepare(Physics *physics);
/* Has the point part as if it had rebounded at that speed at the start of the tick. */
void response_bounce(const Physics *physics, const ContactManifold *manifold, ContactPoint *contact,
                     float rebound);

__attribute__((always_inline)) static inline Vec3
relative_velocity(const ContactManifold *manifold, const Motion *of_a, const Motion *of_b, Vec3 point) {
    Vec3 velocity = v3_sub(motion_at(of_a, v3_sub(point, manifold->a->position)), manifold->b->belt);
    return manifold->b->awake ? v3_sub(velocity, motion_at(of_b, v3_sub(point, manifold->b->position)))
                              : velocity;
}

static inline bool touched_before(const ContactManifold *manifold, Vec3 normal) {
    normal = manifold->is_flipped ? v3_neg(normal) : normal;
    for (int i = 0; i < manifold->cache->normal_count; i++)
        if (v3_dot(manifold->cache->normals[i], normal) > SAME_DIRECTION)
            return true;
    return false;
}

#endif
