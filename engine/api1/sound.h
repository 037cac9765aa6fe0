/* Sounds as modules see them: the game resolves names to handles, and the client starts voices. */
#ifndef SCUFF_API_SOUND_H
#define SCUFF_API_SOUND_H

#include "diagnostics.h"
#include "vec.h"

#include <stdint.h>

/* A resolved request. It stays valid through reloads and map changes, and then plays what the scripts say. */
typedef uint32_t SoundId;

enum { NO_SOUND = 0 };

typedef struct SoundRequest {
    const char *name;     /* a soundDef or a sound file */
    const char *fallback; /* the bundled soundDef for when neither `name` nor its bundled namesake plays */
    Place place;          /* where it was asked for; a missing sound is reported there */
} SoundRequest;

/* What one playing of a soundDef drew from its samples and ranges. */
typedef struct SoundPick {
    uint32_t sample; /* 0: there is nothing to play */
    float volume, pitch;
} SoundPick;

typedef struct SoundImport {
    void *context;
    SoundId (*resolve)(void *context, const SoundRequest *request); /* NO_SOUND for "" */
} SoundImport;

/* The surroundings, as heard from the listener's place. */
typedef struct Acoustics {
    float decay;     /* seconds in which the reverb falls by 60 dB */
    float level;     /* 0 in the open, 1 in a closed room that reflects everything */
    float free_path; /* units between reflections, on average */
    bool underwater;
} Acoustics;

typedef struct Listener {
    Vec3 origin;
    Vec3 angles;
    Acoustics acoustics;
} Listener;

typedef struct VoiceParams {
    Vec3 origin;
    float gain, pitch; /* multiply the pick's own */
    float occlusion;   /* 0 in plain sight, 1 behind a wall or a water surface */
    float range;       /* units at which it falls silent; 0 keeps the soundDef's, INFINITY is everywhere */
    bool at_listener;  /* not placed: no panning and no distance */
    float delay;       /* seconds, up to 1, before it begins; `update` does not look at it */
} VoiceParams;

typedef uint32_t VoiceId; /* 0 is none. Calls on a voice that has ended do nothing */

typedef struct VoiceImport {
    void *context;
    void (*listen)(void *context, const Listener *listener);
    /* Without `loop` it plays once, whatever the soundDef and the file say. */
    VoiceId (*start)(void *context, SoundId sound, SoundPick pick, const VoiceParams *params, bool loop);
    void (*update)(void *context, VoiceId voice, const VoiceParams *params);
    void (*stop)(void *context, VoiceId voice); /* fades out */
} VoiceImport;

#endif
