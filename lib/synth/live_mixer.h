/* The rendering thread's half of a ScuffSynth: bodies that are struck and rubbed, and mixed into buses.
 *
 * The main thread writes out all that should be sounding, and publishes it. The mixer takes the latest such
 * plan, through a triple buffer. A body or a strike stays in every plan until the mixer has finished with it.
 * So none is lost when a plan is skipped, and its serial keeps a strike from being played twice. */
#ifndef SCUFF_SYNTH_LIVE_MIXER_H
#define SCUFF_SYNTH_LIVE_MIXER_H

#include "lib/synth/live_play.h"
#include "lib/synth/live_sound.h"

/* So many bodies can sound at once; the other slots are for those that are fading out. */
enum { BODY_LIMIT = 80, STRIKE_SLOTS = 512 };

typedef struct BodyPlan {
    uint32_t channel;
    uint32_t serial;          /* A new serial starts the channel afresh. */
    const LiveObject *object; /* It must not change until the mixer has finished that serial. */
    uint64_t seed;
    float gains[SCUFF_SYNTH_CHANNELS];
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
    BodyPlan bodies[SCUFF_SYNTH_SLOTS];
    StrikePlan strikes[STRIKE_SLOTS];
    LiveRub rubs[SCUFF_SYNTH_SLOTS]
                [LIVE_RUBS]; /* The index is the channel. Only those of `has_rub` are set. */
    size_t body_count, strike_count;
} LivePlan;

typedef struct LiveMixer LiveMixer;

/* Make it under heap_run, since only its heap can release it. */
LiveMixer *live_mixer_create(uint32_t bus_count);

/* These are for the main thread. The next plan holds stale data, and is the caller's until it is published.
 */
LivePlan *live_mixer_next_plan(LiveMixer *mixer);
void live_mixer_publish(LiveMixer *mixer);
const LiveBank *live_mixer_bank(const LiveMixer *mixer);
bool live_mixer_has_finished(const LiveMixer *mixer, const BodyPlan *plan);
bool live_mixer_has_struck(const LiveMixer *mixer, const StrikePlan *plan);
/* Returns the body's RMS before its gains, or 0 if it is silent. Every strike that live_mixer_has_struck has
 * told of is in it. */
float live_mixer_level(const LiveMixer *mixer, const BodyPlan *plan);

/* This is for the rendering thread. It adds to the buses, and returns a bit for each that it changed. */
uint32_t live_mixer_mix(LiveMixer *mixer, float *const *buses, size_t frames);

#endif
