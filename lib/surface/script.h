/* Surface scripts as they were written, which a table keeps so as to say where each value came from.
 * Private to this folder. */
#ifndef SCUFF_SURFACE_SCRIPT_H
#define SCUFF_SURFACE_SCRIPT_H

#include "lib/core/arena.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"
#include "lib/surface/load.h"
#include "lib/surface/values.h"

enum {
    SURFACE_LIMIT = 500000,
    SETTING_LIMIT = 4000000,  /* values in all the scripts */
    AGAINST_CHAIN_LIMIT = 32, /* surfaces along one base chain that have, or are named in, `against` */
    SETTING_SLOTS = (SURFACE_KEY_COUNT + 3) / 4 * 4, /* so that merging takes whole vectors */
    NO_SETTING = 0
};

typedef uint32_t SettingId;

/* One `key value`. */
typedef struct SurfaceSetting {
    const char *text; /* NULL for a number */
    float number;
    SurfaceId owner;
    Place place; /* of the value */
} SurfaceSetting;

/* An unknown key. They form lists, latest first, that run on into the base's. 0 ends one. */
typedef struct Extra {
    const char *key;
    SettingId setting;
    uint32_t next;
} Extra;

/* One value of an `against` block. */
typedef struct Against {
    SurfaceId owner, other;
    SurfaceKey key;
    SettingId setting;
    SettingId other_name;
    SoundId sound;
} Against;

/* All the entries of one name. */
typedef struct SurfaceEntry {
    const char *name;
    Place place;
    SettingId settings[SETTING_SLOTS]; /* its own; once resolved, the inherited ones too */
    SettingId base_name;
    SettingId first_setting; /* earlier ones were in an entry that this one replaced */
    uint32_t extras;
    bool is_bundled;
    uint32_t base_of_file; /* not 0 if it came by #base: the number of the file that will merge over it */

    /* Set when it is resolved. */
    SurfaceId base;   /* or NO_SURFACE */
    SurfaceId parent; /* its base, else `default`; NO_SURFACE at the top */
    uint32_t depth;   /* parents above it */
    /* Itself or the nearest parent that has `against` values, and likewise that is named in one. */
    SurfaceId against_owner, against_target;
} SurfaceEntry;

/* Fills the gaps of `settings` from `others`. It has no branch, so that it is vectorised. */
static inline void script_merge(SettingId *restrict settings, const SettingId *restrict others) {
    for (int key = 0; key < SETTING_SLOTS; key++)
        settings[key] |= others[key] & -(SettingId)(settings[key] == NO_SETTING);
}

struct SurfaceScript {
    ARRAY(SurfaceEntry) entries; /* by SurfaceId */
    ARRAY(SurfaceSetting) settings;
    ARRAY(Extra) extras;
    ARRAY(Against) against; /* once resolved, sorted by owner, other and key */
    SurfaceId *order;       /* every surface, each after its parent */
    NameMap by_name, by_letter, variants;
    size_t surface_capacity;        /* of the table's surfaces, once it has variants */
    SurfaceId by_ascii_letter[128]; /* the same for the usual ones, in upper case, without hashing */
    size_t hint_budget;             /* comparisons left */
    Arena arena;
};

static inline const SurfaceEntry *script_entry_of(const SurfaceTable *table, SurfaceId id) {
    return &table->script->entries.items[surface_at(table, id)->listed];
}

void script_read(SurfaceScript *script, const Content *content, ContentScope scope);
void script_resolve(SurfaceTable *table, DiagnosticSink diagnostics);
/* Runs each entry's unknown keys on into its base's. The entries are in order. */
void script_inherit_extras(SurfaceScript *script);
/* Sorts the `against` values and links the entries to them. The entries' parents are known. */
void script_link_against(SurfaceTable *table, DiagnosticSink diagnostics);
/* NULL if that entry has no such value of its own. */
const Against *script_find_against(const SurfaceScript *script, SurfaceId owner, SurfaceId other,
                                   SurfaceKey key);
SurfaceValue script_value(const SurfaceScript *script, SettingId setting, const char *key);
/* The same, as seen from an entry that may only inherit it. */
SurfaceValue script_value_for(const SurfaceScript *script, const SurfaceEntry *entry, SettingId setting,
                              const char *key);
/* Surface.letter for a gamematerial. */
char script_letter(const char *gamematerial);

/* The bundled surface that stands in for one with that gamematerial: an ID of table->bundled. */
SurfaceId surface_stand_in(const SurfaceTable *table, const char *gamematerial);

#endif
