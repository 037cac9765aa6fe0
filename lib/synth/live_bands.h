/* A voice's bands of noise. */
#ifndef SCUFF_SYNTH_LIVE_BANDS_H
#define SCUFF_SYNTH_LIVE_BANDS_H

#include "lib/core/random.h"
#include "lib/synth/live_noise.h"

/* A band's RMS is `amplitude` less `lag`. A hit raises both, and the lag falls quickly, so there is no step.
 * Now and then the band hops to another place in its loop, and `ghost` fades out at the place that it left.
 */
typedef struct LiveBand {
    float amplitude, lag, ghost;
    int place, ghost_place;
    int blocks_to_hop;
    LiveFall slow, quick;
} LiveBand;

/* These start as {0} but for the seed, and must then be tuned. */
typedef struct LiveBands {
    LiveBand bands[LIVE_BANDS];
    Random random;
    float power; /* the mean square of their sum */
} LiveBands;

typedef struct LiveBandHit {
    int frame; /* in this block */
    float strength;
    const float *gains;
    uint64_t seed; /* This says where the bands that are silent start. */
} LiveBandHit;

/* What drives the bands in one block. */
typedef struct LiveBandForces {
    const LiveBandHit *hits; /* The earliest comes first. */
    int hit_count;
    const float *swell; /* Each band's mean square grows by this much over the block. It may be NULL. */
} LiveBandForces;

void live_bands_tune(LiveBands *bands, const LiveTuning *tuning);

/* Adds a block to `out`. Then it scales what is left by `fall`, and culls what is under `floor`. */
void live_bands_render(LiveBands *bands, const LiveKernels *kernels, const LiveNoise *noise,
                       LiveBandForces forces, float fall, float floor, float out[LIVE_FRAMES]);

#endif
