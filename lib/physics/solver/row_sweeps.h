/* What the kernels do for contact points, for the rows of joints. Those are few, and go one at a time. */
#ifndef SCUFF_SOLVER_ROW_SWEEPS_H
#define SCUFF_SOLVER_ROW_SWEEPS_H

#include "lib/physics/solver/swept.h"

/* Each is as its namesake in Kernels. */
void rows_start(const JointRows *rows, Swept *swept);
float rows_sweep(const JointRows *rows, Swept *swept, float share);
void rows_push(const JointRows *rows, Swept *swept);

#endif
