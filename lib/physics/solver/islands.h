/* Sorts the awake bodies into islands of those that touch or are jointed, and says how much solving each
 * needs. QuickStep has no warm start, so an island needs more the taller it stands and the more its masses
 * differ. */
#ifndef SCUFF_SOLVER_ISLANDS_H
#define SCUFF_SOLVER_ISLANDS_H

#include "lib/physics/internal.h"

enum { TIER_COUNT = 6, NO_TIER = -1, FEW_BODIES = 8 };
#define END_OF_ISLAND UINT32_MAX

/* Islands that are given the same number of iterations are solved together. */
extern const int tier_iterations[TIER_COUNT];

typedef struct Island {
    uint32_t parent;
    uint32_t first_body, first_manifold; /* indices into Physics.awake and Physics.manifolds */
    int bodies, contacts;
    int tier; /* NO_TIER: nothing is in their way, so they need no solving */
    bool is_urgent, has_joints, creeps;
    float lightest, heaviest, lowest, highest, thickness, fastest_squared;
    float restitution;       /* summed over the contacts */
    float halvings_per_unit; /* of mass, with height */
} Island;

/* Starts as {0}. */
typedef struct Islands {
    ARRAY(Island) all; /* There is one for each awake body. Only those that are their own parent are real. */
    ARRAY(uint32_t) next_body, next_manifold;
    ARRAY(const Island *) by_tier[TIER_COUNT];
} Islands;

void islands_find(Islands *islands, const Physics *physics);
void islands_free(Islands *islands);

#endif
