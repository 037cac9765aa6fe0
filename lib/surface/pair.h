/* What two surfaces do when they meet. */
#ifndef SCUFF_SURFACE_PAIR_H
#define SCUFF_SURFACE_PAIR_H

#include "lib/surface/values.h"

/* This is scuff_surfaces_pair, for surfaces that are known to exist. `product_restitution` is
 * `phys_restitution product`. */
static inline ScuffPair surface_pair(const SurfaceTable *table, SurfaceId a, SurfaceId b,
                                     bool product_restitution) {
    SCUFF_INIT(ScuffPair, pair);
    scuff_surfaces_pair(table, a, b, product_restitution ? SCUFF_PAIR_PRODUCT_RESTITUTION : 0, &pair);
    return pair;
}

/* Returns whether either side's letter is X, which silences impacts and scrapes. */
static inline bool surface_pair_is_silent(const SurfaceTable *table, SurfaceId a, SurfaceId b) {
    return surface_at(table, a)->letter == 'X' || surface_at(table, b)->letter == 'X';
}

/* These return what `own` plays, or NO_SOUND if the pair is silent. `speed` is that of the approach, in
 * units/s. */
SoundId surface_impact_sound(const SurfaceTable *table, SurfaceId own, SurfaceId other, float speed);
SoundId surface_scrape_sound(const SurfaceTable *table, SurfaceId own, SurfaceId other);

/* The rule that chose a value, in words. The place has no file unless one line decided it. */
typedef struct PairReason {
    char words[224];
    Place place;
} PairReason;

typedef struct PairExplanation {
    ScuffPair pair;
    PairReason friction, restitution, rolling_friction;
} PairExplanation;

PairExplanation surface_pair_explain(const SurfaceTable *table, SurfaceId a, SurfaceId b,
                                     bool product_restitution);

typedef struct SoundExplanation {
    SoundSlot slot;
    const char *name; /* An empty name is silence. */
    PairReason reason;
} SoundExplanation;

SoundExplanation surface_impact_explain(const SurfaceTable *table, SurfaceId own, SurfaceId other,
                                        float speed);
SoundExplanation surface_scrape_explain(const SurfaceTable *table, SurfaceId own, SurfaceId other);

#endif
