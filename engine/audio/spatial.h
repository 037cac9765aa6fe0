/* How a sound at a place reaches the listener: distance, panning, muffling and the share for the reverb. */
#ifndef SCUFF_AUDIO_SPATIAL_H
#define SCUFF_AUDIO_SPATIAL_H

#include "engine/audio/mixer.h"
#include "lib/sound_defs/sound_defs.h"

enum { VOICE_GROUP_COUNT = VOICE_AMBIENCE + 1 };

typedef struct SpatialListener {
    Vec3 origin, left; /* `left` is of unit length. */
    bool underwater, has_reverb;
    float group_volumes[VOICE_GROUP_COUNT];
} SpatialListener;

/* A voice keeps its own copy of these values, since a reload may free its soundDef. */
typedef struct Emitter {
    VoiceParams params;
    SoundRange distance;
    unsigned flags;
    bool is_clamped; /* As in Doom 3, a volume above 1 only makes it carry further. */
    float volume;
    float muffling; /* This runs from 0 to 1, and follows spatial_muffling gradually. */
} Emitter;

/* Gives the emitter the soundDef's distances and flags. */
void spatial_set_sound(Emitter *emitter, const SoundDef *def, float volume);
float spatial_range(const Emitter *emitter); /* It is silent from this many units on. */
/* Moves the emitter's muffling a tick's way towards what it should be. */
void spatial_follow_muffling(Emitter *emitter, const SpatialListener *listener);
/* Returns how muffled the sound should be: 0 is clear, and 1 is through a wall. */
float spatial_muffling(const Emitter *emitter, const SpatialListener *listener);
/* Sets the plan's gains and `keeps_stereo`, and returns the overall gain. Any input gives finite gains. */
float spatial_set_gains(const Emitter *emitter, const SpatialListener *listener, ChannelPlan *plan);

#endif
