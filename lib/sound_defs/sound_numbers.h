/* Reads the text of a soundDef's value as a number or a range, in the key's own units. */
#ifndef SCUFF_SOUND_DEFS_SOUND_NUMBERS_H
#define SCUFF_SOUND_DEFS_SOUND_NUMBERS_H

#include "lib/sound_defs/sound_values.h"

/* Returns whether the text is one of the key's names for a number, such as PITCH_LOW. */
bool sound_number_is_named(SoundValueKey key, Str text);
/* Returns false, having reported it, if the value gives no number. */
bool sound_number_read(const SoundValue *value, SoundDialect dialect, SoundRange *range,
                       DiagnosticSink diagnostics);

#endif
