/* One sample, playing: its place, and the gains and pitch with which it glides after its plan. */
#ifndef SCUFF_AUDIO_CHANNEL_H
#define SCUFF_AUDIO_CHANNEL_H

#include "engine/audio/mixer.h"

typedef struct Channel {
    uint32_t serial;
    int64_t position; /* of the first of the four taps, in PLACE_ONEs; below 0 before the sample begins */
    uint32_t step;
    float gains[BUS_COUNT];
} Channel;

enum { WINDOW_FRAMES = BLOCK_FRAMES * (LONGEST_STEP / POSITION_ONE) + CUBIC_TAPS + KERNEL_OVERREAD };

/* What channels are mixed into, and the room to do it in. */
typedef struct MixBuses {
    _Alignas(32) float buses[BUS_COUNT][BLOCK_FRAMES];
    float sides[2][BLOCK_FRAMES], mono[BLOCK_FRAMES];
    int16_t window[WINDOW_FRAMES];
    const Kernels *kernels;
    bool is_used[BUS_COUNT];
} MixBuses;

Channel channel_start(const ChannelPlan *plan);
/* Adds a block to the buses; an inaudible channel only moves on. False once it has finished. */
bool channel_mix(Channel *channel, const ChannelPlan *plan, MixBuses *mix);

#endif
