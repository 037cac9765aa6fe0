/* Every key that a soundDef may have, in any dialect. */
#ifndef SCUFF_SOUND_DEFS_SOUND_KEYS_H
#define SCUFF_SOUND_DEFS_SOUND_KEYS_H

#include "lib/sound_defs/sound_defs.h"

typedef enum SoundKeyRole {
    KEY_SAMPLE, /* The detail is its dialect. */
    KEY_SAMPLE_BLOCK,
    KEY_LEADIN,
    KEY_DISTANT,
    KEY_SYNTH,
    KEY_NUMBER, /* The detail is a SoundValueKey. */
    KEY_FLAG,   /* The detail is the flag, or 0 if it has none. */
    KEY_WORDS,  /* The detail counts the words that follow, which are passed over. */
    KEY_BLOCK   /* Its block is passed over. */
} SoundKeyRole;

typedef struct SoundKey {
    const char *name;
    SoundKeyRole role;
    unsigned detail;
    bool marks_quake4; /* Quake 4 takes it, and Doom 3 does not. */
    bool is_ignored;   /* It does something in its own engine, and nothing here. */
} SoundKey;

/* The ignored keys come first, so that each has a bit in SoundDef.ignored_keys. */
extern const SoundKey sound_keys[];
extern const size_t sound_key_count;

#endif
