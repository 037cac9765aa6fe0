/* The handle of a sound, for code that chooses sounds and leaves playing them to others. */
#ifndef SCUFF_CORE_SOUND_ID_H
#define SCUFF_CORE_SOUND_ID_H

#include "diagnostics.h"

#include <stdint.h>

/* A resolved request. It stays valid through reloads and map changes, and then plays what the scripts say. */
typedef uint32_t SoundId;

enum { NO_SOUND = 0 };

typedef struct SoundRequest {
    const char *name;     /* a soundDef or a sound file */
    const char *fallback; /* the bundled soundDef for when neither `name` nor its bundled namesake plays */
    Place place;          /* where it was asked for; a missing sound is reported there */
} SoundRequest;

#endif
