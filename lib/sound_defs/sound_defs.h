/* soundDefs as they are written, in any of four dialects, with their values in common units. */
#ifndef SCUFF_SOUND_DEFS_SOUND_DEFS_H
#define SCUFF_SOUND_DEFS_SOUND_DEFS_H

#include "lib/core/content.h"
#include "lib/core/report.h"
#include "lib/synth/live_material.h"
#include "libscuff/sounds.h"

typedef enum SoundDialect { DIALECT_NUCLIDE, DIALECT_SOURCE, DIALECT_DOOM3, DIALECT_QUAKE4 } SoundDialect;

enum {
    SOUND_LOOPING = 1 << 0,
    SOUND_NO_DUPS = 1 << 1,
    SOUND_NO_REPEAT = 1 << 2,
    SOUND_GLOBAL = 1 << 3,
    SOUND_PRIVATE = 1 << 4,
    SOUND_OMNIDIRECTIONAL = 1 << 5,
    SOUND_NO_REVERB = 1 << 6,
    SOUND_NO_OCCLUSION = 1 << 7,
    SOUND_UNCLAMPED = 1 << 8,
    SOUND_PLAIN = 1 << 9,
    SOUND_FOLLOW = 1 << 10,
    SOUND_FOOTSTEP = 1 << 11,
    SOUND_ALERTS = 1 << 12,
    SOUND_PLAY_ONCE = 1 << 13,       /* It is not started again where it is still playing. */
    SOUND_NO_RANDOM_START = 1 << 14, /* A loop starts at its beginning. */
    SOUND_SYNTH_ONLY = 1 << 15,      /* Its samples play only when it is not made live. */
    SOUND_FLAG_COUNT = 16
};

typedef struct SoundRange {
    float low, high;
} SoundRange;

typedef struct SoundFile {
    const char *name; /* This is the name without Source's prefix characters, and with $gender filled in. */
    Place place;
} SoundFile;

typedef struct SoundDef {
    const char *name;
    Place place;
    SoundDialect dialect;
    const SoundFile *samples;
    size_t sample_count;
    /* Lead-in N goes with sample N. It plays before that sample's loop, and in place of it if nothing loops.
     */
    const SoundFile *leadins;
    size_t leadin_count;
    float leadin_volume; /* This linear gain replaces `volume` during a lead-in. It is 0 if there is none. */
    SoundRange volume;   /* linear gain */
    SoundRange pitch;    /* multipliers */
    /* The volume is full up to `low` units, and zero from `high`, which may be INFINITY. */
    SoundRange distance;
    float delay;  /* This many seconds pass before it starts. */
    float offset; /* It starts this many seconds into its sample. */
    /* This soundDef plays along with it, and is heard at any distance. It is NULL if there is none. */
    const char *distant;
    const char *synth; /* It is made live from this material of the recipes. It is NULL if there is none. */
    Place synth_place;
    unsigned flags;
    uint32_t ignored_keys; /* There is a bit for each of its keys that has no effect here. */
    bool bundled;
} SoundDef;

/* Returns whether a volume above 1 only keeps it at full volume further out, as in id Tech 4. */
static inline bool sound_def_is_clamped(const SoundDef *def) {
    return (def->dialect == DIALECT_DOOM3 || def->dialect == DIALECT_QUAKE4) &&
           !(def->flags & SOUND_UNCLAMPED);
}

typedef struct ScuffSounds SoundDefs;

/* This is scuff_sounds_load for Scuff's own programs. It never returns NULL. */
SoundDefs *sound_defs_read(const Content *content);

/* These list the soundDefs in force, one for each name, in the order in which the names were first read. */
size_t sound_defs_count(const SoundDefs *defs);
const SoundDef *sound_defs_at(const SoundDefs *defs, size_t index);
/* Returns the soundDef in force, or NULL. With CONTENT_BUNDLED it returns the bundled one, even if a mod
 * hides it. */
const SoundDef *sound_defs_find(const SoundDefs *defs, const char *name, ContentScope scope);
/* Finds the known name nearest to an unknown one, for suggestion_hint. It is quick however many there are. */
Suggestion sound_defs_suggest(const SoundDefs *defs, const char *name);

/* Returns the material that the soundDef's `synth` names, or NULL. It lasts as long as the soundDefs. */
const LiveMaterial *sound_defs_material(const SoundDefs *defs, const SoundDef *def);

const char *sound_dialect_name(SoundDialect dialect); /* Returns a word such as "doom3". */
const char *sound_flag_name(int bit);                 /* Returns the name of the flag 1 << bit. */
/* Returns the name of the key for 1 << bit in SoundDef.ignored_keys, or NULL for the bit after the last. */
const char *sound_ignored_key_name(int bit);

#endif
