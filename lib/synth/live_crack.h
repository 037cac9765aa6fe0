/* The first milliseconds of a blow: the body being stopped, and its asperities being crushed. */
#ifndef SCUFF_SYNTH_LIVE_CRACK_H
#define SCUFF_SYNTH_LIVE_CRACK_H

#include "lib/core/random.h"
#include "lib/synth/live_body.h"

enum { LIVE_CRACK_BAND = 4 }; /* The bands under this one are too slow for a crack. */

/* Makes a crack that has about these energies in the bands. */
void live_crack_design(LiveCrack *crack, const float energies[LIVE_BANDS], Random *random);

/* Returns what the blow's cracks add to live_blow_power. */
float live_crack_power(const LiveBlow *blow);

float live_crack_peak(const LiveCrack *crack);

#endif
