/* A channel plays one sample. It holds the playback position, and the gains and pitch as they glide towards
 * those of its plan. */
#ifndef SCUFF_AUDIO_CHANNEL_H
#define SCUFF_AUDIO_CHANNEL_H

#include "engine/audio/mixer.h"

typedef struct Channel {
    uint32_t serial;
    /* This is the fixed-point position of the first of the four taps. It is negative until the sample
     * begins. */
    int64_t position;
    uint32_t step;
    float gains[BUS_COUNT];
} Channel;

enum { WINDOW_FRAMES = BLOCK_FRAMES * (LONGEST_STEP / POSITION_ONE) + CUBIC_TAPS + KERNEL_OVERREAD };

/* Channels are mixed into these buses. The other arrays are scratch space for resampling. */
typedef struct MixBuses {
    _Alignas(32) float buses[BUS_COUNT][BLOCK_FRAMES];
    float sides[2][BLOCK_FRAMES], mono[BLOCK_FRAMES];
    int16_t window[WINDOW_FRAMES];
    const Kernels *kernels;
    bool is_used[BUS_COUNT];
} MixBuses;

Channel channel_start(const ChannelPlan *plan);
/* Adds a block to the buses; an inaudible channel only advances. Returns false once it has finished. */
bool channel_mix(Channel *channel, const ChannelPlan *plan, MixBuses *mix);

#endif
