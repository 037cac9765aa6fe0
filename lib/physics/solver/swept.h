/* An island's bodies and points, copied into the form in which the sweeps work on them. */
#ifndef SCUFF_SOLVER_SWEPT_H
#define SCUFF_SOLVER_SWEPT_H

#include "lib/physics/solver/sweeps.h"

/* Three numbers and a spare, which the compiler keeps in one vector register on any processor. */
typedef float Lanes __attribute__((vector_size(16)));

typedef struct SweptBody {
    Lanes linear, angular;
    Lanes inverse_inertia[3]; /* in the world's axes */
    float inverse_mass;
    Lanes before[2], trend[2]; /* its two velocities before the last sweep, and their search direction */
} SweptBody;

typedef struct SweptPoint {
    uint32_t bodies[2];
    float impulse; /* along the normal, so far */
    float roll_arm;
    Lanes arms[2];
    Lanes normal;
    Lanes target;        /* the velocity that the first body should have there, less the second's */
    Lanes traction;      /* the impulse of friction, so far */
    Lanes change, trend; /* of the whole impulse: in the last sweep, and its search direction */
    Lanes side_effect;   /* the slip that an impulse of 1 along the normal gives */
    float normal_mass, slip_mass, friction;
    float push_speed; /* units/s at which push_out parts the bodies there */
    ContactPoint *contact;

    /* These are set only if `roll_arm` is above 0. The couple's limits are the arms times `impulse`. */
    float spin_arm, couple_mass;
    Lanes ground_spin, couple, couple_change, couple_trend;
} SweptPoint;

static inline Lanes lanes(Vec3 v) {
    return (Lanes){v.x, v.y, v.z, 0};
}

static inline Vec3 vec(Lanes v) {
    return v3(v[0], v[1], v[2]);
}

static inline float dot(Lanes a, Lanes b) {
    Lanes product = a * b;
    return product[0] + product[1] + product[2];
}

static inline Lanes turn_lanes(Lanes v) {
    return (Lanes){v[1], v[2], v[0], v[3]};
}

static inline Lanes cross(Lanes a, Lanes b) {
    return turn_lanes(a * turn_lanes(b) - turn_lanes(a) * b);
}

static inline Lanes spin_from(const SweptBody *body, Lanes moment) {
    const Lanes *inverse = body->inverse_inertia;
    return inverse[0] * moment[0] + inverse[1] * moment[1] + inverse[2] * moment[2];
}

/* Returns how the velocity at the arm's end changes under an impulse there. */
static inline Lanes response_of(const SweptBody *body, Lanes arm, Lanes impulse) {
    return impulse * body->inverse_mass + cross(spin_from(body, cross(arm, impulse)), arm);
}

static inline Lanes relative_velocity(const SweptBody *a, const SweptBody *b, const SweptPoint *point) {
    return (a->linear + cross(a->angular, point->arms[0])) - (b->linear + cross(b->angular, point->arms[1]));
}

static inline void apply(SweptBody *a, SweptBody *b, const SweptPoint *point, Lanes impulse) {
    a->linear += impulse * a->inverse_mass;
    a->angular += spin_from(a, cross(point->arms[0], impulse));
    b->linear -= impulse * b->inverse_mass;
    b->angular -= spin_from(b, cross(point->arms[1], impulse));
}

static inline void apply_couple(SweptBody *a, SweptBody *b, Lanes couple) {
    a->angular += spin_from(a, couple);
    b->angular -= spin_from(b, couple);
}

/* Copies the island in, and applies the impulses that its points had in the last tick. */
void swept_fill(Sweeps *sweeps, Physics *physics, const Island *island);

#endif
