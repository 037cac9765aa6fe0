/* The mixer's inner loops, on one block at a time. Every set of them gives the same bits. */
#ifndef SCUFF_AUDIO_KERNELS_H
#define SCUFF_AUDIO_KERNELS_H

#include <stdint.h>

enum {
    BLOCK_FRAMES = 160, /* 3.3 ms; a tick is five blocks */
    POSITION_BITS = 16, /* places in a sample are fixed-point numbers of frames */
    POSITION_ONE = 1 << POSITION_BITS,
    LONGEST_STEP = 32 * POSITION_ONE,
    CUBIC_TAPS = 4,
    RESAMPLE_GAIN = 1 << 14,
    RESAMPLED_SCALE = RESAMPLE_GAIN << 15,
    KERNEL_OVERREAD = 8 /* frames after the last tap that must be there, though they do not count */
};

typedef struct Kernels {
    /* Catmull-Rom interpolation. Output i lies at place + i * step, counted from source[1]. Full scale
     * comes out as RESAMPLED_SCALE. */
    void (*resample)(float *out, const int16_t *source, uint32_t position, uint32_t step);
    /* bus[i] += in[i] * (gain + i * slope) */
    void (*accumulate)(float *restrict bus, const float *restrict in, float gain, float slope);
} Kernels;

extern const Kernels portable_kernels;

/* The fastest that this processor has. */
const Kernels *kernels_best(void);

#endif
