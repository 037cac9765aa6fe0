/* Damps the flexing of chains and bridges, as the rubbing in their pins would. */
#ifndef SCUFF_JOINTS_FLEX_H
#define SCUFF_JOINTS_FLEX_H

#include "lib/physics/body.h"

/* Changes the motion of one island's bodies by a tick's damping. `run` is scratch. */
void flex_damp(Body *const *bodies, size_t count, Bodies *run);

#endif
