/* Gauss-Seidel sweeps over batches of contact points. kernels.h says what each loop does. */
#ifndef SCUFF_WIDE_SWEEP_KERNELS_H
#define SCUFF_WIDE_SWEEP_KERNELS_H

#include "lib/physics/wide/batch.h"
#include "lib/physics/wide/wide.h"

enum { MOTION_QUADS = sizeof(SweptMotion) / sizeof(Quad) };

/* WIDTH lanes of a batch, from `at`, with their bodies' velocities. */
typedef struct Part {
    Batch *batch;
    int at;
    Wide3 linear[2], angular[2];
} Part;

WIDE_INLINE Part open_part(Batch *batch, int at, const SweptMotion *motions) {
    const uint32_t *a = batch->sides[0].bodies + at, *b = batch->sides[1].bodies + at;
    return (Part){batch,
                  at,
                  {gather(&motions->linear, MOTION_QUADS, a), gather(&motions->linear, MOTION_QUADS, b)},
                  {gather(&motions->angular, MOTION_QUADS, a), gather(&motions->angular, MOTION_QUADS, b)}};
}

/* What cannot move is set still again, so that an impulse that has overflowed reaches no other island. */
WIDE_INLINE void close_part(const Part *part, SweptMotion *motions) {
    const uint32_t *a = part->batch->sides[0].bodies + part->at, *b = part->batch->sides[1].bodies + part->at;
    scatter(&motions->linear, MOTION_QUADS, a, part->linear[0]);
    scatter(&motions->angular, MOTION_QUADS, a, part->angular[0]);
    scatter(&motions->linear, MOTION_QUADS, b, part->linear[1]);
    scatter(&motions->angular, MOTION_QUADS, b, part->angular[1]);
    motions[0] = (SweptMotion){0};
}

WIDE_INLINE Wide3 spin_from(const BatchSide *side, int at, Wide3 moment) {
    Wide3 diagonal = load3(&side->diagonal, at), mixed = load3(&side->mixed, at);
    return (Wide3){dot((Wide3){diagonal.x, mixed.z, mixed.y}, moment),
                   dot((Wide3){mixed.z, diagonal.y, mixed.x}, moment),
                   dot((Wide3){mixed.y, mixed.x, diagonal.z}, moment)};
}

WIDE_INLINE Wide3 side_response(const BatchSide *side, int at, Wide3 impulse) {
    Wide3 arm = load3(&side->arm, at);
    return along(cross(spin_from(side, at, cross(arm, impulse)), arm), impulse,
                 load(&side->inverse_mass, at));
}

/* Returns how the relative velocity at the point changes under an impulse there. */
WIDE_INLINE Wide3 response_to(const Batch *batch, int at, Wide3 impulse) {
    return add(side_response(&batch->sides[0], at, impulse), side_response(&batch->sides[1], at, impulse));
}

WIDE_INLINE Wide3 velocity_at_point(const Part *part, int side) {
    return add(part->linear[side],
               cross(part->angular[side], load3(&part->batch->sides[side].arm, part->at)));
}

WIDE_INLINE Wide3 relative_velocity(const Part *part) {
    return sub(velocity_at_point(part, 0), velocity_at_point(part, 1));
}

WIDE_INLINE void apply(Part *part, Wide3 impulse) {
    const BatchSide *a = &part->batch->sides[0], *b = &part->batch->sides[1];
    int at = part->at;
    part->linear[0] = add(part->linear[0], scale(impulse, load(&a->inverse_mass, at)));
    part->linear[1] = sub(part->linear[1], scale(impulse, load(&b->inverse_mass, at)));
    part->angular[0] = add(part->angular[0], spin_from(a, at, cross(load3(&a->arm, at), impulse)));
    part->angular[1] = sub(part->angular[1], spin_from(b, at, cross(load3(&b->arm, at), impulse)));
}

WIDE_INLINE void apply_couple(Part *part, Wide3 couple) {
    part->angular[0] = add(part->angular[0], spin_from(&part->batch->sides[0], part->at, couple));
    part->angular[1] = sub(part->angular[1], spin_from(&part->batch->sides[1], part->at, couple));
}

/* Friction takes one mass for every direction, the least that it meets in any. The cone then stays round. */
WIDE_INLINE Wide slip_mass_of(const Batch *batch, int at, Wide3 normal) {
    /* Two directions across the normal, by the method of Duff and others. */
    Wide sign = pick(normal.z < 0, splat(-1), splat(1)), factor = -1 / (sign + normal.z);
    Wide shear = normal.x * normal.y * factor;
    Wide3 first = {1 + sign * normal.x * normal.x * factor, sign * shear, -sign * normal.x};
    Wide3 second = {shear, sign + normal.y * normal.y * factor, -normal.y};
    Wide3 to_first = response_to(batch, at, first);
    Wide first_first = dot(to_first, first), mixed = dot(to_first, second);
    Wide second_second = dot(response_to(batch, at, second), second);
    Wide spread = (first_first - second_second) / 2;
    return inverse_or_zero((first_first + second_second) / 2 + wide_sqrt(spread * spread + mixed * mixed));
}

/* No axis turns more easily than the largest sum along a row of the inverse inertia. */
WIDE_INLINE void start_couple(Part *part) {
    const BatchSide *sides = part->batch->sides;
    BatchCouple *couple = &part->batch->couple;
    int at = part->at;
    Wide3 diagonal = add(load3(&sides[0].diagonal, at), load3(&sides[1].diagonal, at));
    Wide3 mixed = add(load3(&sides[0].mixed, at), load3(&sides[1].mixed, at));
    Wide yz = wide_abs(mixed.x), zx = wide_abs(mixed.y), xy = wide_abs(mixed.z);
    store(&couple->ease, at,
          wide_max(wide_max(diagonal.x + xy + zx, diagonal.y + xy + yz), diagonal.z + zx + yz));
    apply_couple(part, load3(&couple->impulse, at));
}

WIDE_INLINE void start_part(Part *part) {
    Batch *batch = part->batch;
    int at = part->at;
    Wide3 normal = load3(&batch->normal, at), response = response_to(batch, at, normal);
    Wide along_normal = dot(response, normal);
    store(&batch->normal_mass, at, inverse_or_zero(along_normal));
    store3(&batch->side_effect, at, along(response, normal, -along_normal));
    store(&batch->slip_mass, at, slip_mass_of(batch, at, normal));
    store3(&batch->change, at, (Wide3){0});
    store3(&batch->trend, at, (Wide3){0});
    apply(part, along(load3(&batch->traction, at), normal, load(&batch->impulse, at)));
    if (batch->has_couples)
        start_couple(part);
}

static void start_batches(Batch *batches, size_t count, SweptMotion *motions) {
    for (Batch *batch = batches; batch < batches + count; batch++) {
        PREFETCH_ROWS(batch, batches + count, sides, couple);
        for (int at = 0; at < LANES; at += WIDTH) {
            Part part = open_part(batch, at, motions);
            start_part(&part);
            close_part(&part, motions);
        }
    }
}

/* Returns the step by which an impulse goes on, as its bodies' velocities already have. */
WIDE_INLINE Wide3 extrapolate(Row3 *trend, const Row3 *change, int at, Wide share) {
    Wide3 step = scale(load3(trend, at), share);
    store3(trend, at, add(step, load3(change, at)));
    return step;
}

WIDE_INLINE Wide resist_rolling(Part *part, Wide3 normal, Wide pressure, Wide share) {
    BatchCouple *rows = &part->batch->couple;
    int at = part->at;
    Wide3 before = add(load3(&rows->impulse, at), extrapolate(&rows->trend, &rows->change, at, share));
    Wide3 spin = sub(sub(part->angular[0], part->angular[1]), load3(&rows->ground_spin, at));
    Wide ease = load(&rows->ease, at), most_twist = load(&rows->spin_arm, at) * pressure;
    Wide3 wanted = along(before, spin, -inverse_or_zero(ease));
    Wide twist = dot(wanted, normal);
    Wide3 couple = along(limit(along(wanted, normal, -twist), load(&rows->roll_arm, at) * pressure), normal,
                         wide_clamp(twist, -most_twist, most_twist));
    Wide3 change = sub(couple, before);
    store3(&rows->impulse, at, couple);
    store3(&rows->change, at, change);
    apply_couple(part, change);
    return dot(change, change) * ease;
}

WIDE_INLINE Wide sweep_part(Part *part, Wide share) {
    Batch *batch = part->batch;
    int at = part->at;
    Wide3 normal = load3(&batch->normal, at), step = extrapolate(&batch->trend, &batch->change, at, share);
    Wide stepped = dot(step, normal), impulse_before = load(&batch->impulse, at) + stepped;
    Wide3 traction_before = add(load3(&batch->traction, at), along(step, normal, -stepped));
    Wide energy = batch->has_couples ? resist_rolling(part, normal, wide_max(impulse_before, splat(0)), share)
                                     : splat(0);

    Wide3 error = sub(relative_velocity(part), load3(&batch->target, at));
    Wide parting = dot(error, normal);
    Wide impulse = wide_max(impulse_before - parting * load(&batch->normal_mass, at), splat(0));
    Wide more = impulse - impulse_before;
    Wide3 slip = along(along(error, normal, -parting), load3(&batch->side_effect, at), more);
    Wide3 traction = limit(along(traction_before, slip, -load(&batch->slip_mass, at)),
                           load(&batch->friction, at) * impulse);
    Wide3 change = along(sub(traction, traction_before), normal, more);
    store(&batch->impulse, at, impulse);
    store3(&batch->traction, at, traction);
    store3(&batch->change, at, change);
    apply(part, change);
    Wide inverse_mass = load(&batch->sides[0].inverse_mass, at) + load(&batch->sides[1].inverse_mass, at);
    return energy + dot(change, change) * inverse_mass;
}

static Row sweep_batches(Batch *batches, size_t count, SweptMotion *motions, const Row *shares) {
    Row energies = {0};
    for (Batch *batch = batches; batch < batches + count; batch++) {
        PREFETCH_ROWS(batch, batches + count, sides, couple);
        for (int at = 0; at < LANES; at += WIDTH) {
            Part part = open_part(batch, at, motions);
            store(&energies, at, load(&energies, at) + sweep_part(&part, load(shares, at)));
            close_part(&part, motions);
        }
    }
    return energies;
}

static void push_batches(Batch *batches, size_t count, SweptMotion *motions) {
    for (Batch *batch = batches; batch < batches + count; batch++) {
        PREFETCH_ROWS(batch, batches + count, sides, normal);
        PREFETCH_ROWS(batch, batches + count, impulse, impulse);
        PREFETCH_ROWS(batch, batches + count, normal_mass, push_speed);
        for (int at = 0; at < LANES; at += WIDTH) {
            Part part = open_part(batch, at, motions);
            Wide3 normal = load3(&batch->normal, at);
            Wide before = load(&batch->impulse, at);
            Wide lacking = load(&batch->push_speed, at) - dot(relative_velocity(&part), normal);
            Wide impulse = wide_max(before + lacking * load(&batch->normal_mass, at), splat(0));
            store(&batch->impulse, at, impulse);
            apply(&part, scale(normal, impulse - before));
            close_part(&part, motions);
        }
    }
}

#endif
