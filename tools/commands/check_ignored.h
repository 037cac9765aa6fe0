/* The keys of a mod's scripts that are taken, and do nothing here. They are no mistakes, so they are one
 * note. */
#ifndef SCUFF_TOOLS_CHECK_IGNORED_H
#define SCUFF_TOOLS_CHECK_IGNORED_H

#include "game/binding/propdata.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"
#include "lib/sound_defs/sound_defs.h"
#include "lib/surface/surface.h"

typedef struct IgnoredKey {
    const char *kind, *name; /* The kind is "soundDef", "surface", "propdata" or "compiler". */
    size_t count; /* It is written in this many soundDefs, or this many times in the other scripts. */
} IgnoredKey;

/* It starts as {0}. */
typedef struct IgnoredKeys {
    ARRAY(IgnoredKey) list;
    NameMap indices; /* This gives the last in the list with each name that was counted singly. */
    Arena arena;
} IgnoredKeys;

/* Counts one more use. Those of one kind must be counted together. */
void ignored_keys_count(IgnoredKeys *keys, const char *kind, const char *name);
void ignored_keys_add_sounds(IgnoredKeys *keys, const SoundDefs *defs);
void ignored_keys_add_surfaces(IgnoredKeys *keys, const SurfaceTable *table);
void ignored_keys_add_propdata(IgnoredKeys *keys, const PropDataSet *set);
/* Writes one line to standard error for each kind. */
void ignored_keys_print_text(const IgnoredKeys *keys);
/* Writes a JSON array to standard output. */
void ignored_keys_print_json(const IgnoredKeys *keys);
void ignored_keys_free(IgnoredKeys *keys);

#endif
