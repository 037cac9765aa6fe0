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
    float substeps;          /* that its island has needed lately */
    struct dxBody *stand_in; /* in ODE; NULL unless its island is being stepped */
    float stiffness;         /* (radians/s)^2 at which its joints' forces would make it quiver */
    struct Rig *pins[2];     /* scratch, for strands_find */
    bool is_gathered;        /* scratch, for flex_damp */
} JointedBody;

#endif
