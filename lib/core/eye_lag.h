/* The view glides over stairs, and so must what the player holds in front of it. */
#ifndef SCUFF_CORE_EYE_LAG_H
#define SCUFF_CORE_EYE_LAG_H

#include "lib/core/tick.h"
#include "lib/core/vec.h"

#define EYE_LAG_SECONDS 0.06F /* The lag falls to 1/e in this time. */
#define EYE_LAG_LIMIT 36.0F   /* A duck, or two stairs, is this many units. */

/* The units by which the view is above the eye after a tick in which that rose so far, on the ground. */
static inline float eye_lag_after(float lag, float rise) {
    lag = clampf((lag - rise) * expf(-TICK_SECONDS / EYE_LAG_SECONDS), -EYE_LAG_LIMIT, EYE_LAG_LIMIT);
    return fabsf(lag) < 0.01F ? 0 : lag;
}

#endif
