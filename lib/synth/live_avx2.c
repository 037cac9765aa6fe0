/* On x86-64 the Makefile compiles this file for AVX2. */
#include "lib/synth/live_loops.h"

const LiveKernels live_avx2_kernels = {ring, drive, advance, noise, shape, accumulate};
