/* What two surfaces do when they meet. */
#ifndef SCUFF_SURFACE_PAIR_H
#define SCUFF_SURFACE_PAIR_H

#include "lib/surface/values.h"

typedef struct SurfacePair {
    float friction, restitution, rolling_friction;
} SurfacePair;

/* The same whichever side comes first. `product_restitution` is `phys_restitution product`. Cheap enough for
 * every contact. */
SurfacePair surface_pair(const SurfaceTable *table, SurfaceId a, SurfaceId b, bool product_restitution);

/* Whether either side's letter is X, which silences impacts and scrapes. */
static inline bool surface_pair_is_silent(const SurfaceTable *table, SurfaceId a, SurfaceId b) {
    return surface_at(table, a)->letter == 'X' || surface_at(table, b)->letter == 'X';
}

/* What `own` plays; NO_SOUND if the pair is silent. The speed is of the approach, in units/s. */
SoundId surface_impact_sound(const SurfaceTable *table, SurfaceId own, SurfaceId other, float speed);
SoundId surface_scrape_sound(const SurfaceTable *table, SurfaceId own, SurfaceId other);

/* The rule that chose a value, in words. The place has no file unless one line decided it. */
typedef struct PairReason {
    char words[224];
    Place place;
} PairReason;

typedef struct PairExplanation {
    SurfacePair pair;
    PairReason friction, restitution, rolling_friction;
} PairExplanation;

PairExplanation surface_pair_explain(const SurfaceTable *table, SurfaceId a, SurfaceId b,
                                     bool product_restitution);

typedef struct SoundExplanation {
    SoundSlot slot;
    const char *name; /* "" is silence */
    PairReason reason;
} SoundExplanation;

SoundExplanation surface_impact_explain(const SurfaceTable *table, SurfaceId own, SurfaceId other,
                                        float speed);
SoundExplanation surface_scrape_explain(const SurfaceTable *table, SurfaceId own, SurfaceId other);

#endif
