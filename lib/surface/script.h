/* A table keeps its scripts as they were written, so that it can say where each value came from. This header
 * is private to this folder. */
#ifndef SCUFF_SURFACE_SCRIPT_H
#define SCUFF_SURFACE_SCRIPT_H

#include "lib/core/arena.h"
#include "lib/core/content.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"
#include "lib/surface/values.h"

enum {
    SURFACE_LIMIT = 500000,
    SETTING_LIMIT = 4000000, /* This limits the values in all the scripts. */
    /* In one base chain, this many surfaces may have `against` blocks, and as many be named in them. */
    AGAINST_CHAIN_LIMIT = 32,
    /* The count is rounded up, so that merging works on whole vectors. */
    SETTING_SLOTS = (SURFACE_KEY_COUNT + 3) / 4 * 4,
    NO_SETTING = 0
};

typedef uint32_t SettingId;

/* A setting is one `key value`. */
typedef struct SurfaceSetting {
    const char *text; /* This is NULL for a number. */
    float number;
    SurfaceId owner;
    Place place; /* This is where the value stands. */
} SurfaceSetting;

/* An extra is an unknown key. Extras form linked lists, latest first, that continue into the base's list.
 * Index 0 ends a list. */
typedef struct Extra {
    const char *key;
    SettingId setting;
    uint32_t next;
} Extra;

/* This is one value of an `against` block. */
typedef struct Against {
    SurfaceId owner, other;
    SurfaceKey key;
    SettingId setting;
    SettingId other_name;
    SoundId sound;
} Against;

/* This merges all the script entries of one name. */
typedef struct SurfaceEntry {
    const char *name;
    Place place;
    /* These are its own settings and, once it is resolved, the inherited ones too. */
    SettingId settings[SETTING_SLOTS];
    SettingId base_name;
    SettingId first_setting; /* Earlier settings were in an entry that this one replaced. */
    uint32_t extras;
    bool is_bundled;
    /* If the entry came by #base, this is the number of the file that will merge over it. Otherwise it is
     * 0. */
    uint32_t base_of_file;

    /* The rest is set when the entry is resolved. */
    SurfaceId base;   /* It is NO_SURFACE if there is none. */
    SurfaceId parent; /* This is its base, else `default`, or NO_SURFACE at the top. */
    uint32_t depth;   /* This counts the parents above it. */
    /* Going up from the entry itself, these are the first surface that has `against` values, and the first
     * that is named in an `against` block. */
    SurfaceId against_owner, against_target;
} SurfaceEntry;

/* Fills the gaps of `settings` from `others`. It has no branch, so that it is vectorised. */
static inline void script_merge(SettingId *restrict settings, const SettingId *restrict others) {
    for (int key = 0; key < SETTING_SLOTS; key++)
        settings[key] |= others[key] & -(SettingId)(settings[key] == NO_SETTING);
}

struct SurfaceScript {
    ARRAY(SurfaceEntry) entries; /* The index is by SurfaceId. */
    ARRAY(SurfaceSetting) settings;
    ARRAY(Extra) extras;
    size_t written_extra_count; /* The extras after these are copies. */
    ARRAY(Against) against;     /* Once resolved, they are sorted by owner, other and key. */
    SurfaceId *order;           /* This lists every surface, each after its parent. */
    SettingId bundled_defaults[SURFACE_KEY_COUNT]; /* A bundled script gave `default` these settings. */
    NameMap by_name, by_letter, variants;
    NameMap bundled_by_impact; /* This maps a soundDef to the bundled surface that it is the sound of. */
    /* The table's array has room for this many surfaces, once it has variants. */
    size_t surface_capacity;
    SurfaceId by_ascii_letter[128]; /* This repeats by_letter for upper-case ASCII, to spare the hashing. */
    /* Hints may make this many more comparisons. Rules that load on several threads share it. */
    _Atomic size_t hint_budget;
    Arena arena;
};

static inline bool surface_exists(const SurfaceTable *table, SurfaceId id) {
    return table && id < table->count;
}

static inline SurfaceId surface_or(SurfaceId id, SurfaceId otherwise) {
    return id != NO_SURFACE ? id : otherwise;
}

static inline bool surface_silences(const Surface *surface, SoundSlot slot) {
    return surface->silent_steps && (slot == SLOT_STEP_LEFT || slot == SLOT_STEP_RIGHT ||
                                     surface_key_info(surface_sound_key(slot))->general);
}

static inline const SurfaceEntry *script_entry_of(const SurfaceTable *table, SurfaceId id) {
    return &table->script->entries.items[surface_at(table, id)->listed];
}

/* Returns whether the surface has a sound only from the bundled `default`, and a letter that knows better. */
static inline bool script_yields_to_letter(const SurfaceTable *table, SurfaceId id, SurfaceKey key) {
    SettingId setting = script_entry_of(table, id)->settings[key];
    return setting && setting == table->script->bundled_defaults[key] && surface_at(table, id)->has_letter &&
           table->bundled && surface_key_info(key)->kind == VALUE_SOUND;
}

void script_read(SurfaceScript *script, const Content *content, ContentScope scope);
void script_resolve(SurfaceTable *table, DiagnosticSink diagnostics);
/* The first is called once the table has its bundled table. The second then sets what a surface is to live
 * sound. */
void script_index_impacts(SurfaceTable *table);
void script_resolve_stuff(SurfaceTable *table, SurfaceId id);
/* Links each entry's list of unknown keys to its base's. `order` must be set. */
void script_inherit_extras(SurfaceScript *script);
/* Sorts the `against` values and links the entries to them. The entries' parents must be set. */
void script_link_against(SurfaceTable *table, DiagnosticSink diagnostics);
/* Returns NULL if that entry has no such value of its own. */
const Against *script_find_against(const SurfaceScript *script, SurfaceId owner, SurfaceId other,
                                   SurfaceKey key);
SurfaceValue script_value(const SurfaceScript *script, SettingId setting, const char *key);
/* Returns the value as script_value does, but marks it as inherited unless it is the entry's own. */
SurfaceValue script_value_for(const SurfaceScript *script, const SurfaceEntry *entry, SettingId setting,
                              const char *key);
/* Returns the Surface.letter that a gamematerial gives. */
char script_letter(const char *gamematerial);

/* Returns the bundled surface that stands in for one with that gamematerial, as an ID of table->bundled. */
SurfaceId surface_stand_in(const SurfaceTable *table, const char *gamematerial);

#endif
