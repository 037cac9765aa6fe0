/* The glide of a gain, which live bodies share with the mixer's samples. */
#ifndef SCUFF_SYNTH_LIVE_GAIN_H
#define SCUFF_SYNTH_LIVE_GAIN_H

#include "lib/core/vec.h"

/* Each block, gains and pitch move this share of the way to their targets. That is a time constant of 9 ms,
 * which hides the steps between ticks. */
#define GLIDE 0.3F
#define INAUDIBLE 1e-5F /* Under this gain, even full scale does not change a 16-bit sample. */

/* Returns the gain a block later. */
static inline float glide_gain(float from, float wanted) {
    return fabsf(wanted - from) < INAUDIBLE ? wanted : lerpf(from, wanted, GLIDE);
}

#endif
