/* How a sound at a place reaches the listener: distance, panning, muffling and the share for the reverb. */
#ifndef SCUFF_AUDIO_SPATIAL_H
#define SCUFF_AUDIO_SPATIAL_H

#include "engine/audio/mixer.h"
#include "engine/audio/sound_defs.h"

typedef struct SpatialListener {
    Vec3 origin, left; /* `left` is of unit length */
    bool underwater, has_reverb;
} SpatialListener;

/* What a voice keeps of its soundDef, which a reload may take away. */
typedef struct Emitter {
    VoiceParams params;
    SoundRange distance;
    unsigned flags;
    bool is_clamped; /* as in Doom 3, a volume above 1 only makes it carry further */
    float volume;
    float muffling; /* 0 to 1, as far as it has followed spatial_muffling */
} Emitter;

/* 0 is clear, and 1 is through a wall. */
float spatial_muffling(const Emitter *emitter, const SpatialListener *listener);
/* Sets the plan's gains and `is_wide`, and returns the gain of the whole. Any input gives finite gains. */
float spatial_set_gains(const Emitter *emitter, const SpatialListener *listener, ChannelPlan *plan);

#endif
