/* Passes a blow through bodies that touch, one after the other, as in Newton's cradle. Solved all at once,
 * they would take it as one lump. */
#ifndef SCUFF_SOLVER_IMPACTS_H
#define SCUFF_SOLVER_IMPACTS_H

#include "lib/physics/internal.h"

/* Works out how fast each pair parts when the blow has run its course, and asks that of the solver. */
void impacts_pass_on(Physics *physics, const Island *island);

#endif
