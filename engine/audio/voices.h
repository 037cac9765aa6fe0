/* The main thread's half of the mixer: which voices there are, and which of them get to sound. */
#ifndef SCUFF_AUDIO_VOICES_H
#define SCUFF_AUDIO_VOICES_H

#include "engine/audio/clip.h"
#include "engine/audio/spatial.h"

enum {
    /* At once. The mixer's other channels are for those that are fading out. Past it the least audible goes:
     * a one-shot for good, and a loop until there is room for it again. */
    SOUNDING_LIMIT = MIXER_CHANNELS / 2,
    VOICE_LIMIT = 2048 /* with the loops that are waiting */
};

/* What a voice plays. */
typedef struct VoiceSource {
    const SoundDef *def; /* not kept */
    Clip *clip;          /* NULL: nothing */
    SoundPick pick;
} VoiceSource;

/* Given the pick that a loop has, says what it plays now. */
typedef VoiceSource VoiceRebinder(void *user, SoundId sound, SoundPick pick);

typedef struct Voices Voices;

Voices *voices_create(Mixer *mixer);
/* Nothing may be mixing. */
void voices_destroy(Voices *voices);

/* Stops all, and seeds the places at which loops begin. */
void voices_reset(Voices *voices, uint64_t seed);
void voices_listen(Voices *voices, const Listener *listener);
/* 0 if it has nothing to play, or is a one-shot that is less audible than all of a full house. */
VoiceId voices_start(Voices *voices, SoundId sound, const VoiceSource *source, const VoiceParams *params,
                     bool loop);
void voices_change(Voices *voices, VoiceId id, const VoiceParams *params);
void voices_stop(Voices *voices, VoiceId id);
/* After a reload: loops take up their new samples and values. One-shots end as they began. */
void voices_rebind_loops(Voices *voices, VoiceRebinder *rebind, void *user);

/* Once a tick: collects what has finished, and publishes the mixer's plan. */
void voices_publish(Voices *voices, float volume, bool has_reverb);
/* Those that are sounding, waiting or fading out. */
size_t voices_count(const Voices *voices);

#endif
