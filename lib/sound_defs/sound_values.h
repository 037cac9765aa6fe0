/* The numbers of a soundDef: what each dialect writes, turned into gain, multipliers and units. */
#ifndef SCUFF_SOUND_DEFS_SOUND_VALUES_H
#define SCUFF_SOUND_DEFS_SOUND_VALUES_H

#include "lib/sound_defs/sound_defs.h"

#define SOUND_VOLUME_LIMIT 64.0F
#define SOUND_TIME_LIMIT 600.0F /* This is the longest delay or offset, in seconds. */
#define SOUND_PITCH_LIMIT 16.0F /* The lowest pitch is the inverse of this. */

typedef enum SoundValueKey {
    VALUE_VOLUME,
    VALUE_VOLUME_DB,
    VALUE_LEADIN_VOLUME,
    VALUE_DELAY,
    VALUE_OFFSET,
    VALUE_PITCH,
    VALUE_PITCH_MIN,
    VALUE_PITCH_MAX,
    VALUE_FREQUENCY_SHIFT,
    VALUE_DIST_MIN,
    VALUE_DIST_MAX,
    VALUE_MIN_DISTANCE, /* These two are metres, but units in Quake 4. */
    VALUE_MAX_DISTANCE,
    VALUE_ATTENUATION,
    VALUE_SOUND_LEVEL
} SoundValueKey;

typedef struct SoundValue {
    SoundValueKey key;
    Str name, text; /* These are the key and its value, as written. */
    Place place;
} SoundValue;

/* Sets the volume, pitch and distance of a soundDef whose dialect is known: the dialect's defaults, then each
 * value in turn. A bad one is reported, and changes nothing. */
void sound_values_apply(SoundDef *def, const SoundValue *values, size_t count, DiagnosticSink diagnostics);

#endif
