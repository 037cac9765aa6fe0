/* A starting guess for islands that are too large for the exact stepper. Iterating passes a force along a
 * chain slowly, which leaves a long one as springy as elastic. But in a strand, which is ball sockets and
 * hinges end to end, each pin is coupled only to the next, so their forces can be solved in time that goes
 * with its length. */
#ifndef SCUFF_JOINTS_STRANDS_H
#define SCUFF_JOINTS_STRANDS_H

#include "lib/physics/joints/rig.h"

typedef struct Pin Pin;

/* Starts as {0}. It lists each strand's pins in order. */
typedef ARRAY(Pin) Strands;

/* Branches are strands of their own where they can be. Rings are left out. */
void strands_find(Strands *strands, Rig *rigs, size_t rig_count);
/* Gives the stand-ins the impulses that hold each strand together, and notes them in its rigs. */
void strands_pull(const Strands *strands, const Substep *step);

#endif
