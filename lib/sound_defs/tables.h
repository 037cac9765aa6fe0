/* The inside of a ScuffSounds. */
#ifndef SCUFF_SOUND_DEFS_TABLES_H
#define SCUFF_SOUND_DEFS_TABLES_H

#include "lib/core/arena.h"
#include "lib/core/heap.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"
#include "lib/sound_defs/sound_defs.h"
#include "lib/synth/live_table.h"

typedef struct SoundTable {
    ARRAY(const SoundDef *) defs;
    NameMap indices;
} SoundTable;

typedef struct KnownLoudness {
    float decibels;
    bool is_known;
} KnownLoudness;

struct ScuffSounds {
    Heap *heap;
    /* A ScuffSoundId counts from 1 through the first of these, and then on through the second. */
    SoundTable in_force, bundled;
    KnownLoudness *loudnesses; /* These are in the same order. */
    /* These are the names in force, sorted from their first letter and from their last. */
    Str *by_start, *by_end;
    LiveTable *materials;
    Arena arena;
};

#endif
