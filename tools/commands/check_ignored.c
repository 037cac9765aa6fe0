#include "tools/commands/check_ignored.h"

#include "lib/formats/json.h"
#include "lib/surface/values.h"
#include "tools/commands/output.h"

enum { NAMED_IN_A_NOTE = 30 };

void ignored_keys_add_sounds(IgnoredKeys *keys, const SoundDefs *defs) {
    for (int bit = 0; sound_ignored_key_name(bit); bit++) {
        size_t count = 0;
        for (size_t i = 0; i < sound_defs_count(defs); i++)
            count += !sound_defs_at(defs, i)->bundled && sound_defs_at(defs, i)->ignored_keys >> bit & 1;
        if (count)
            ARRAY_PUSH(keys->list, (IgnoredKey){"soundDef", sound_ignored_key_name(bit), count});
    }
}

void ignored_keys_count(IgnoredKeys *keys, const char *kind, const char *name) {
    uint32_t index = name_map_get(&keys->indices, str_of(name));
    if (index == NOT_FOUND || strcmp(keys->list.items[index].kind, kind) != 0) {
        index = (uint32_t)keys->list.count;
        ARRAY_PUSH(keys->list, (IgnoredKey){kind, arena_string(&keys->arena, str_of(name)), 0});
        name_map_set(&keys->indices, str_of(keys->list.items[index].name), index);
    }
    keys->list.items[index].count++;
}

static void count_surface_key(void *keys, const char *name) {
    ignored_keys_count(keys, "surface", name);
}

void ignored_keys_add_surfaces(IgnoredKeys *keys, const SurfaceTable *table) {
    surface_visit_unknown_keys(table, count_surface_key, keys);
}

void ignored_keys_add_propdata(IgnoredKeys *keys, const PropDataSet *set) {
    for (size_t i = 0; i < set->idle_keys.count; i++) {
        const IdlePropKey *key = &set->idle_keys.items[i];
        ARRAY_PUSH(keys->list,
                   (IgnoredKey){"propdata", arena_string(&keys->arena, str_of(key->name)), key->count});
    }
}

void ignored_keys_print_text(const IgnoredKeys *keys) {
    for (size_t i = 0, named = 0; i < keys->list.count; i++) {
        const IgnoredKey *key = &keys->list.items[i];
        if (named++ < NAMED_IN_A_NOTE) {
            if (named == 1)
                fprintf(stderr, "scuff: note: these %s keys have no effect in Scuff", key->kind);
            fputs(named == 1 ? ": " : ", ", stderr);
            print_plain(stderr, str_of(key->name));
            fprintf(stderr, " (%zu)", key->count);
        }
        if (i + 1 == keys->list.count || strcmp(key[1].kind, key->kind) != 0) {
            fputs(named > NAMED_IN_A_NOTE ? "...; --json lists them all\n" : "\n", stderr);
            named = 0;
        }
    }
}

void ignored_keys_print_json(const IgnoredKeys *keys) {
    putchar('[');
    for (size_t i = 0; i < keys->list.count; i++) {
        const IgnoredKey *key = &keys->list.items[i];
        printf("%s{\"kind\": \"%s\", \"key\": ", i ? ", " : "", key->kind);
        json_text(stdout, key->name);
        printf(", \"count\": %zu}", key->count);
    }
    putchar(']');
}

void ignored_keys_free(IgnoredKeys *keys) {
    ARRAY_FREE(keys->list);
    name_map_free(&keys->indices);
    arena_free(&keys->arena);
}
