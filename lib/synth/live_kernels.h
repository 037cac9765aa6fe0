/* The inner loops of live sound. Every implementation gives the same bits. */
#ifndef SCUFF_SYNTH_LIVE_KERNELS_H
#define SCUFF_SYNTH_LIVE_KERNELS_H

#include "lib/synth/live_body.h"

enum {
    LIVE_LANES = 8,
    LIVE_GROUP = 4 /* The kernels take this many modes, taps or vectors at once, to hide their latency. */
};

/* A mode is a phasor that is multiplied by its pole at each frame. What is heard is its imaginary part. */
typedef struct LivePhasors {
    float real[LIVE_MODES], imaginary[LIVE_MODES];
} LivePhasors;

/* A free mode is stepped eight frames at a time, by y[n + 8] = first * y[n] - second * y[n - 8]. So a vector
 * holds eight frames of one mode, there is no sum across it, and each mode can be culled by itself. */
typedef struct LiveStride {
    float real[2 * LIVE_LANES], imaginary[2 * LIVE_LANES]; /* the pole's powers, from the 0th */
    float first, second;
} LiveStride;

typedef struct LivePoles {
    LivePhasors frame, block; /* the pole, and its power for a whole block */
    LiveStride strides[LIVE_MODES];
} LivePoles;

/* An envelope starts with these eight frames, and goes on by e[n + 8] = ratio * e[n] + step. */
typedef struct LiveEnvelope {
    float start[LIVE_LANES];
    float ratio, step;
} LiveEnvelope;

typedef struct LiveTap {
    const float *noise;
    const LiveEnvelope *envelope;
    float amplitude;
} LiveTap;

typedef struct LiveCensus {
    int count;
    float squares; /* the sum of their squared amplitudes */
} LiveCensus;

typedef struct LiveKernels {
    /* Adds a block of the listed modes, ringing freely. Their count is a multiple of LIVE_GROUP. */
    void (*ring)(float *out, const LivePoles *poles, const LivePhasors *phasors, const uint8_t *list,
                 int count);
    /* Adds a block of at least the first `count` modes under a force, and advances their phasors. */
    void (*drive)(float *out, const LivePoles *poles, LivePhasors *phasors, const float *gains,
                  const float *force, int count);
    /* Multiplies the phasors by `turns`, unless that is NULL, and by `fall`. It zeroes those that are then
     * under the floor, and counts the rest. */
    LiveCensus (*advance)(LivePhasors *phasors, const LivePhasors *turns, float fall, float floor);
    /* Adds a multiple of LIVE_GROUP taps to a multiple of LIVE_LANES frames. */
    void (*noise)(float *out, int frames, const LiveTap *taps, int count);
    /* Multiplies a block by an envelope, and returns the largest magnitude that results. */
    float (*shape)(float *block, const LiveEnvelope *envelope);
    /* bus[i] += in[i] * (gain + i * slope), over a block */
    void (*accumulate)(float *restrict bus, const float *restrict in, float gain, float slope);
} LiveKernels;

extern const LiveKernels live_portable_kernels, live_avx2_kernels;

/* Returns the fastest kernels that this processor can run. */
const LiveKernels *live_kernels_best(void);

#endif
