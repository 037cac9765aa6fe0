/* A blow, a shot or a step on any material, as blows on its body and bursts of its particles. */
#ifndef SCUFF_SYNTH_LIVE_IMPACT_H
#define SCUFF_SYNTH_LIVE_IMPACT_H

#include "lib/synth/live_object.h"

enum { LIVE_IMPACT_BLOWS = 3, LIVE_IMPACT_BURSTS = 7 };

typedef struct LiveImpact {
    LiveBlow blows[LIVE_IMPACT_BLOWS];
    int delays[LIVE_IMPACT_BLOWS]; /* frames */
    int blow_count;
    LiveBurst bursts[LIVE_IMPACT_BURSTS];
    int burst_count;
} LiveImpact;

/* Alone, on the touch's support, it will have this loudness, in dB as measure_loudness gives it. A step
 * brings its own shoe, so it takes nothing from the touch's other side. Give both sides of a contact one
 * seed, so that they feel the same force. */
void live_impact_design(LiveImpact *impact, const LiveObject *object, const Touch *touch, float loudness,
                        uint64_t seed);

#endif
