/* The synthesiser: touches in, samples out. It keeps a live body for each thing that was touched, which rings
 * until it has died away. docs/live-sound.md gives the model.
 *
 * One thread may render while another makes all the other calls. Neither waits for the other, and nothing
 * allocates but scuff_synth_create. The same calls and seed give the same samples. */
#ifndef SCUFF_LIBSCUFF_SYNTH_H
#define SCUFF_LIBSCUFF_SYNTH_H

#include "sounds.h"
#include "touch.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SCUFF_SYNTH_RATE 48000 /* frames a second */
#define SCUFF_SYNTH_BLOCK 160  /* It works so many frames ahead, and takes up an update between blocks. */
#define SCUFF_SYNTH_CHANNELS 8 /* at most */
#define SCUFF_SYNTH_SLOTS 128

typedef struct ScuffSynth ScuffSynth;

/* This names a live body, and none is 0. No two that sound at once have the same `id % SCUFF_SYNTH_SLOTS`, so
 * that may index an array of your own. */
typedef uint32_t ScuffLiveId;

/* The channels may be speakers, or buses of your mixer. After a failure `*synth` is NULL. */
SCUFF_API ScuffResult scuff_synth_create(const ScuffEnvironment *environment, uint32_t channels,
                                         ScuffSynth **synth);
/* No thread may still be rendering. NULL is allowed. */
SCUFF_API void scuff_synth_destroy(ScuffSynth *synth);
/* Fades all bodies out, and seeds those to come. */
SCUFF_API ScuffResult scuff_synth_reset(ScuffSynth *synth, uint64_t seed);

/* A blow, a step or a shot, or one update's worth of a scrape or a roll. No pointer in it is kept. */
typedef struct ScuffPlay {
    uint32_t size;
    /* This is your name for the playing. A scrape or a roll needs one other than 0, and the same each time.
     */
    uint32_t voice;
    const ScuffTouch *touch;
    const ScuffMaterial *material;
    float gain;       /* It sets the strength of this touch, and leaves alone what rings from earlier ones. */
    float loudness;   /* These are its dB at a gain of 1, as in a ScuffSound. 0 is usual for the kind. */
    float pitch;      /* It scales a new body's frequencies, by 1/16 to 16. 0 stands for 1. */
    float delay;      /* A blow comes so many seconds late, up to 3,600. */
    float reach;      /* The listener hears the body with this gain. 0 stands for 1. */
    ScuffVec3 origin; /* It is only handed back, in a ScuffPlacement. */
} ScuffPlay;

/* A scrape or a roll goes on for as long as it is played before each update. Play the two sides of an impact
 * one after the other, so that they feel the same force. The result is SCUFF_ERROR_FULL if there is no room
 * among the more audible bodies; play a sample then. `live` may be NULL. It gets the body, or 0 after a
 * failure and for a touch that is too faint to make. */
SCUFF_API ScuffResult scuff_synth_play(ScuffSynth *synth, const ScuffPlay *play, ScuffLiveId *live);
/* Ends the voice's scrape or roll at once, and its body rings on. A blow on body 0 fades out. */
SCUFF_API ScuffResult scuff_synth_stop(ScuffSynth *synth, uint32_t voice);

/* How a body is heard. It comes filled in from the body's last touch, with its reach in every channel. */
typedef struct ScuffPlacement {
    uint32_t size;
    ScuffLiveId live;
    uint32_t body; /* as in the touch */
    ScuffVec3 origin;
    /* You may change these. A gain runs from 0 to 1,000, and glides to its new value in about 9 ms. */
    ScuffSupport support;
    float reach; /* It says which bodies give way, and which of their modes are too faint to make. */
    float gains[SCUFF_SYNTH_CHANNELS];
} ScuffPlacement;

typedef void ScuffPlacer(void *context, ScuffPlacement *placement);

/* Call it after each step. It asks `place`, which may be NULL, about each body that sounds, and hands all
 * that has been played to the renderer. */
SCUFF_API ScuffResult scuff_synth_update(ScuffSynth *synth, ScuffPlacer *place, void *context);
/* It is false once the body has died away, been stopped, or given way. */
SCUFF_API bool scuff_synth_is_sounding(const ScuffSynth *synth, ScuffLiveId live);
/* This also counts the bodies that are fading out. At 0, there is nothing more to render. */
SCUFF_API uint32_t scuff_synth_count(const ScuffSynth *synth);

/* Adds any number of frames to an array for each channel. Full scale is 1, and the sum of many bodies may
 * pass it. `used` may be NULL. It gets bit N set if channel N was added to. */
SCUFF_API ScuffResult scuff_synth_render(ScuffSynth *synth, float *const *channels, size_t frames,
                                         uint32_t *used);

#ifdef __cplusplus
}
#endif

#endif
