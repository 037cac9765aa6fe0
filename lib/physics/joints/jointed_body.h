/* What the stepper of jointed islands keeps in each body. */
#ifndef SCUFF_JOINTS_JOINTED_BODY_H
#define SCUFF_JOINTS_JOINTED_BODY_H

#include "lib/core/vec.h"

#include <stdint.h>

typedef struct JointedBody {
    /* In the tick `stepped_tick` the stepper moved its centre of mass by `travel`, and turned it to
     * `rotation`. The body takes these in place of its own move. */
    uint64_t stepped_tick;
    Vec3 travel;
    Quat rotation;
    struct dxBody *proxy; /* its stand-in in ODE, or NULL */
} JointedBody;

#endif
