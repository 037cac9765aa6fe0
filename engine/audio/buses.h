/* The buses into which samples and live bodies are mixed. */
#ifndef SCUFF_AUDIO_BUSES_H
#define SCUFF_AUDIO_BUSES_H

#include "engine/audio/kernels.h"
#include "lib/synth/live_gain.h"

/* A muffled sound goes to the second three buses, which are low-passed and added to the first three. One
 * filter serves all channels, since one for each would cost more than the rest of a channel's work. */
typedef enum Bus { BUS_LEFT, BUS_RIGHT, BUS_REVERB, BUS_MUFFLED, BUS_COUNT = 2 * BUS_MUFFLED } Bus;

enum { WINDOW_FRAMES = BLOCK_FRAMES * (LONGEST_STEP / POSITION_ONE) + CUBIC_TAPS + KERNEL_OVERREAD };

/* The arrays after the buses are scratch space. */
typedef struct MixBuses {
    _Alignas(32) float buses[BUS_COUNT][BLOCK_FRAMES];
    float sides[2][BLOCK_FRAMES], mono[BLOCK_FRAMES];
    int16_t window[WINDOW_FRAMES];
    const Kernels *kernels;
    bool is_used[BUS_COUNT];
} MixBuses;

#endif
