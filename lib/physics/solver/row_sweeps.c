#include "lib/physics/solver/row_sweeps.h"

static void apply(const JointRow *row, Swept *swept, float impulse) {
    for (int side = 0; side < 2; side++) {
        SweptMotion *motion = &swept->motions.items[row->numbers[side]];
        motion->linear += quad_of(row->sides[side].response.linear) * impulse;
        motion->angular += quad_of(row->sides[side].response.angular) * impulse;
    }
}

/* Trims the impulse so that the row has its speed, and returns by how much. */
static float trim(const JointRow *row, Swept *swept, float *impulse, float least, float most) {
    float lacking = row->speed;
    for (int side = 0; side < 2; side++) {
        const SweptMotion *motion = &swept->motions.items[row->numbers[side]];
        lacking -= motion_dot(row->sides[side].jacobian,
                              (Motion){quad_xyz(motion->linear), quad_xyz(motion->angular)});
    }
    float trimmed = clampf(*impulse + lacking * row->mass, least, most), change = trimmed - *impulse;
    if (!isfinite(change)) { /* An overflow would spoil every later tick. */
        *impulse = 0;
        return 0;
    }
    *impulse = trimmed;
    apply(row, swept, change);
    return change;
}

void rows_start(const JointRows *rows, Swept *swept) {
    for (size_t i = 0; i < rows->count; i++) {
        JointRow *row = &rows->items[i];
        float ease = 0;
        for (int side = 0; side < 2; side++) {
            row->numbers[side] = swept_number(swept, body_active_index(row->sides[side].body));
            ease += motion_dot(row->sides[side].jacobian, row->sides[side].response);
        }
        row->mass = 1 / maxf(ease, 1e-30F);
        apply(row, swept, *row->impulse);
    }
}

float rows_sweep(const JointRows *rows, Swept *swept, float share) {
    float energy = 0;
    for (size_t i = 0; i < rows->count; i++) {
        JointRow *row = &rows->items[i];
        float step = row->trend * share;
        row->trend = step + row->change;
        *row->impulse += step;
        row->change = trim(row, swept, row->impulse, row->least, row->most);
        energy += row->change * row->change / row->mass;
    }
    return energy;
}

/* What a joint can give only so much of, such as friction, does not resist a push. Nor does a slack rope. */
void rows_push(const JointRows *rows, Swept *swept) {
    for (size_t i = 0; i < rows->count; i++) {
        JointRow *row = &rows->items[i];
        if (row->speed == 0 && isinf(row->most))
            trim(row, swept, &row->push, row->least, row->most);
    }
}
