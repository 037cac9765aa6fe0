/* The handle of a sound, for code that chooses sounds and leaves playing them to others. */
#ifndef SCUFF_CORE_SOUND_ID_H
#define SCUFF_CORE_SOUND_ID_H

#include "diagnostics.h"

#include <stdint.h>

/* A SoundId is a resolved request. It stays valid through reloads and map changes, and then plays what the
 * scripts say. */
typedef uint32_t SoundId;

enum { NO_SOUND = 0 };

typedef struct SoundRequest {
    const char *name;     /* It names a soundDef or a sound file. */
    const char *fallback; /* This bundled soundDef plays if neither `name` nor its bundled namesake does. */
    Place place;          /* A missing sound is reported at this place. */
} SoundRequest;

#endif
