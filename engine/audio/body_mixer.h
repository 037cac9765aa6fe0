/* The audio thread's half of live sound: bodies that are struck and rubbed, and are mixed as channels are.
 *
 * A strike, like a channel, stays in every plan until the mixer has finished with it. So none is lost when a
 * plan is skipped, and its serial keeps it from being played twice. */
#ifndef SCUFF_AUDIO_BODY_MIXER_H
#define SCUFF_AUDIO_BODY_MIXER_H

#include "engine/audio/buses.h"
#include "lib/synth/live_sound.h"

enum { BODY_CHANNELS = 128, STRIKE_SLOTS = 512 };

typedef struct BodyPlan {
    uint32_t channel;
    uint32_t serial;          /* A new serial starts the channel afresh. */
    const LiveObject *object; /* It must not change until the mixer has finished that serial. */
    uint64_t seed;
    float gains[BUS_COUNT];
    Support support;
    float floor; /* What rings with less than this amplitude is not heard. */
    bool has_rub[LIVE_RUBS];
    bool is_stopping;
} BodyPlan;

typedef struct StrikePlan {
    uint32_t slot, serial;
    uint32_t channel;
    const LiveImpact *impact; /* It must not change until the mixer has finished that serial. */
    int32_t delay;            /* frames */
    bool is_cancelled;        /* It must be, if its body is stopping. */
} StrikePlan;

typedef struct LivePlan {
    BodyPlan bodies[BODY_CHANNELS];
    StrikePlan strikes[STRIKE_SLOTS];
    LiveRub rubs[BODY_CHANNELS][LIVE_RUBS]; /* The index is the channel. Only those of `has_rub` are set. */
    size_t body_count, strike_count;
} LivePlan;

typedef struct BodyMixer BodyMixer;

BodyMixer *body_mixer_create(void);
void body_mixer_destroy(BodyMixer *mixer);

/* These are for the main thread. */
const LiveBank *body_mixer_bank(const BodyMixer *mixer);
bool body_mixer_has_finished(const BodyMixer *mixer, const BodyPlan *plan);
bool body_mixer_has_struck(const BodyMixer *mixer, const StrikePlan *plan);
/* Returns the body's RMS before its gains, or 0 if it is silent. Every strike that body_mixer_has_struck has
 * told of is in it. */
float body_mixer_level(const BodyMixer *mixer, const BodyPlan *plan);

/* This is for the audio thread. It adds a block to the buses. */
void body_mixer_mix(BodyMixer *mixer, const LivePlan *plan, MixBuses *mix);

#endif
