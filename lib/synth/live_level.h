/* How loud a body will be, in closed form. */
#ifndef SCUFF_SYNTH_LIVE_LEVEL_H
#define SCUFF_SYNTH_LIVE_LEVEL_H

#include "lib/synth/live_body.h"

#define LIVE_LOUDNESS_SECONDS 0.1F /* measure_loudness takes a window this long. */

/* Returns the weighted mean square of the blow's modes and bands over that window. */
float live_blow_power(const LiveBody *body, const LiveBlow *blow, Support support);

#endif
