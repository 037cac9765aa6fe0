/* These are the mixer's inner loops, which work on one block at a time. Every implementation gives the same
 * bits. */
#ifndef SCUFF_AUDIO_KERNELS_H
#define SCUFF_AUDIO_KERNELS_H

#include "lib/synth/live_kernels.h"

enum {
    BLOCK_FRAMES = 160, /* A block lasts 3.3 ms, and a tick is five blocks. */
    POSITION_BITS = 16, /* Positions in a sample are fixed-point numbers of frames. */
    POSITION_ONE = 1 << POSITION_BITS,
    LONGEST_STEP = 32 * POSITION_ONE,
    CUBIC_TAPS = 4,
    RESAMPLE_GAIN = 1 << 14,
    RESAMPLED_SCALE = RESAMPLE_GAIN << 15,
    /* This many frames after the last tap must be readable, though their values are not used. */
    KERNEL_OVERREAD = 8
};

typedef struct Kernels {
    /* Interpolates by Catmull-Rom. Output i lies at position + i * step, counted from source[1]. Full scale
     * comes out as RESAMPLED_SCALE. */
    void (*resample)(float *out, const int16_t *source, uint32_t position, uint32_t step);
    const LiveKernels *live; /* Their `accumulate` serves samples too. */
} Kernels;

extern const Kernels portable_mix_kernels;

/* Returns the fastest kernels that this processor can run. */
const Kernels *kernels_best(void);

#endif
