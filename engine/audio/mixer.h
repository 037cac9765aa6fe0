/* The audio thread's half: it plays channels of PCM at the gains that it is given, and adds the muffling, the
 * reverb and the limiter.
 *
 * The main thread writes out all that should be sounding, and publishes it. The mixer takes the latest such
 * plan, through a triple buffer, so neither ever waits for the other, and no queue can overflow. */
#ifndef SCUFF_AUDIO_MIXER_H
#define SCUFF_AUDIO_MIXER_H

#include "engine/api/sound.h"
#include "engine/audio/kernels.h"
#include "engine/audio/pcm.h"

enum { MIXER_CHANNELS = 512 };

#define MIXER_CEILING 0.89F /* -1 dBFS: room for the peaks between samples, when the device converts */

/* A muffled sound goes to the second three, which are low-passed and added to the first three. That is one
 * filter for all, where one for each channel would cost more than all else that a channel does. */
typedef enum Bus { BUS_LEFT, BUS_RIGHT, BUS_REVERB, BUS_MUFFLED, BUS_COUNT = 2 * BUS_MUFFLED } Bus;

typedef enum PlayMode {
    PLAY_ONCE,
    PLAY_ONCE_FADED, /* for a sample that was made to loop, and so has no quiet ends */
    PLAY_LOOP
} PlayMode;

typedef struct ChannelPlan {
    uint32_t channel;
    uint32_t serial; /* a new one starts the channel afresh */
    const Pcm *pcm;  /* to be kept until the mixer has finished that serial */
    PlayMode mode;
    int32_t first_frame; /* below 0 for a wait */
    uint32_t step;       /* PLACE_ONE is a frame of the sample for each frame of output */
    float gains[BUS_COUNT];
    bool keeps_stereo; /* a stereo sample keeps its sides */
    bool is_stopping;
} ChannelPlan;

/* A channel must be in every plan until it has finished. */
typedef struct MixPlan {
    ChannelPlan channels[MIXER_CHANNELS];
    size_t count;
    Acoustics acoustics;
    float volume;
} MixPlan;

typedef struct Mixer Mixer;

Mixer *mixer_create(const Kernels *kernels);
void mixer_destroy(Mixer *mixer);

/* For the main thread. The plan to fill in holds stale things, and is the caller's until it is published. */
MixPlan *mixer_next_plan(Mixer *mixer);
void mixer_publish(Mixer *mixer);
bool mixer_has_finished(const Mixer *mixer, const ChannelPlan *plan);
/* How far into its sample a channel has got. */
uint32_t mixer_frame(const Mixer *mixer, const ChannelPlan *plan);

/* For the audio thread. How the frames are split over calls makes no difference to them. */
void mixer_mix(Mixer *mixer, float *stereo, size_t frames);

#endif
