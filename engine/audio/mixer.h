/* The audio thread's half: it plays channels of PCM and live bodies at the gains that it is given, and adds
 * the muffling, the reverb and the limiter.
 *
 * The main thread writes out all that should be sounding, and publishes it. The mixer takes the latest such
 * plan, through a triple buffer, so neither ever waits for the other, and no queue can overflow. */
#ifndef SCUFF_AUDIO_MIXER_H
#define SCUFF_AUDIO_MIXER_H

#include "engine/api/sound.h"
#include "engine/audio/buses.h"
#include "engine/audio/pcm.h"
#include "lib/core/public_touch.h"
#include "libscuff/synth.h"

enum {
    MIXER_CHANNELS = 512,
    STREAM_FRAMES = 1 << 17 /* This is the length of a stream's ring: 2.7 s at 48 kHz. */
};

/* This is -1 dBFS, which leaves headroom for the peaks between samples when the device resamples. */
#define MIXER_CEILING 0.89F

typedef enum PlayMode {
    PLAY_ONCE,
    PLAY_ONCE_FADED, /* A sample that was made to loop has no quiet ends, so it is faded. */
    PLAY_LOOP
} PlayMode;

typedef struct ChannelPlan {
    uint32_t channel;
    uint32_t serial; /* A new serial starts the channel afresh. */
    const Pcm *pcm;  /* It must stay alive until the mixer has finished that serial. */
    PlayMode mode;
    int32_t first_frame; /* A negative frame delays the start. */
    uint32_t step;       /* At POSITION_ONE, each output frame advances one frame of the sample. */
    float gains[BUS_COUNT];
    bool keeps_stereo; /* A stereo sample is not mixed down to mono. */
    bool has_attack;   /* It starts at full gain, and does not fade in. */
    bool is_stopping;
    /* A stream's `pcm` is a ring, into which this many frames have been written so far. */
    bool is_streamed, stream_has_ended;
    int64_t streamed_frames;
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

/* These are for the main thread. The next plan holds stale data, and is the caller's until it is
 * published. */
MixPlan *mixer_next_plan(Mixer *mixer);
ScuffSynth *mixer_synth(Mixer *mixer); /* Its channels are the buses. */
void mixer_publish(Mixer *mixer);
bool mixer_has_finished(const Mixer *mixer, const ChannelPlan *plan);
/* Returns the frame of its sample that a channel has reached. It will read none before that. */
int64_t mixer_frame(const Mixer *mixer, const ChannelPlan *plan);

/* This is for the audio thread. The output is the same however the frames are split over calls. */
void mixer_mix(Mixer *mixer, float *stereo, size_t frames);

#endif
