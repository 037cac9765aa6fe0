/* The inside of libscuff's rules, for Scuff's own explanations, checks and painting. */
#ifndef SCUFF_SURFACE_RULES_H
#define SCUFF_SURFACE_RULES_H

#include "lib/surface/texture_binding.h"

struct ScuffRules {
    Heap *heap;
    const SurfaceTable *table;
    TextureRules in_force;
    size_t shared_count;  /* So many of those, from the first, hold for all maps. */
    TextureRules guesses; /* With SCUFF_RULES_GUESS, these are the bundled rules. Otherwise it is empty. */
    bool by_prefix;
    size_t texture_count;
    ScuffBinding *answers;    /* There is one for each texture. */
    TextureBinding *bindings; /* These say why, for each texture. */
    Arena arena;
};

/* Returns `water`, `slime` or `lava`. If that surface is missing it returns `water`, and failing that
 * DEFAULT_SURFACE. */
SurfaceId surface_of_liquid(const SurfaceTable *table, ScuffLiquid liquid);

#endif
