#include "lib/synth/live_loops.h"

const LiveKernels live_portable_kernels = {ring, drive, advance, noise, shape, accumulate};

const LiveKernels *live_kernels_best(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return &live_avx2_kernels;
#endif
    return &live_portable_kernels;
}
