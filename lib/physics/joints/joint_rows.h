/* A joint as the sweeps see it: a few rows, each of which holds one speed. They let the sweeps find the
 * forces of the contacts around the joint. ODE then finds the joint's own again. */
#ifndef SCUFF_JOINTS_JOINT_ROWS_H
#define SCUFF_JOINTS_JOINT_ROWS_H

#include "lib/physics/body.h"

typedef struct RowSide {
    Body *body;      /* It is NULL unless it is awake and dynamic. */
    Motion jacobian; /* the impulse and the moment on it, for an impulse of 1 in the row */
    Motion response; /* the velocity and the spin that those give it */
} RowSide;

typedef struct JointRow {
    Joint *joint;
    RowSide sides[2];
    float speed;       /* what the Jacobians times the bodies' motions should add up to */
    float least, most; /* for the impulse; they may be infinite */
    float *impulse;    /* It is the joint's own, and lasts from tick to tick. */

    /* These are scratch, for the sweeps. */
    uint32_t numbers[2];
    float mass, change, trend, push;
} JointRow;

typedef ARRAY(JointRow) JointRows;

/* Lists the rows of all the joints of an island's bodies. */
void joint_rows_list(JointRows *rows, Body *const *bodies, size_t count);
/* Has the row's impulse taken back over the sub-steps, so that ODE's joint must give it. */
void joint_row_hand_over(const JointRow *row);

static inline float motion_dot(Motion a, Motion b) {
    return v3_dot(a.linear, b.linear) + v3_dot(a.angular, b.angular);
}
static inline Motion motion_along(Motion from, Motion way, float amount) {
    return (Motion){v3_along(from.linear, way.linear, amount), v3_along(from.angular, way.angular, amount)};
}

#endif
