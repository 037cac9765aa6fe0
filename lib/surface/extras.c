/* The keys that Scuff does not know, which are kept and inherited for other game code. */
#include "lib/surface/script.h"

enum {
    SHORT_LIST = 16,
    TIDYING_PER_EXTRA = 4 /* For each extra that was read, tidying may walk this many links. */
};

typedef struct ListLength {
    size_t now, when_tidied;
} ListLength;

/* Returns false if the key was met before, which hides this value. */
static bool is_first_of_its_key(NameMap *seen, const Extra *extra) {
    size_t known = seen->count;
    name_map_slot(seen, str_of(extra->key));
    return seen->count > known;
}

/* Gives the entry a copy of its list without the hidden values. Returns the copy's length. */
static size_t tidy(SurfaceScript *script, SurfaceEntry *entry) {
    NameMap seen = {0};
    uint32_t first = (uint32_t)script->extras.count;
    for (uint32_t at = entry->extras; at; at = script->extras.items[at].next) {
        Extra copy = script->extras.items[at];
        copy.next = (uint32_t)script->extras.count + 1;
        if (is_first_of_its_key(&seen, &copy))
            ARRAY_PUSH(script->extras, copy);
    }
    name_map_free(&seen);
    ARRAY_LAST(script->extras).next = 0;
    entry->extras = first;
    return script->extras.count - first;
}

/* Down a long chain that sets the same keys again and again, listing every surface would take quadratic time.
 * So a list is tidied each time that it has doubled. */
void script_inherit_extras(SurfaceScript *script) {
    ListLength *lengths = NEW_ARRAY(ListLength, script->entries.count);
    script->written_extra_count = script->extras.count;
    size_t budget = TIDYING_PER_EXTRA * script->extras.count;
    for (size_t i = 0; script->extras.count > 1 && i < script->entries.count; i++) {
        SurfaceEntry *entry = &script->entries.items[script->order[i]];
        ListLength length = entry->base == NO_SURFACE ? (ListLength){0} : lengths[entry->base];
        uint32_t *end = &entry->extras;
        for (; *end; end = &script->extras.items[*end].next)
            length.now++;
        *end = entry->base == NO_SURFACE ? 0 : script->entries.items[entry->base].extras;
        if (length.now > 2 * length.when_tidied + SHORT_LIST && length.now <= budget) {
            budget -= length.now;
            length.now = length.when_tidied = tidy(script, entry);
        }
        lengths[script->order[i]] = length;
    }
    memory_free(lengths);
}

const char *scuff_surfaces_extra(const ScuffSurfaces *surfaces, ScuffSurfaceId id, const char *key) {
    if (!surface_exists(surfaces, id) || !key)
        return NULL;
    const SurfaceScript *script = surfaces->script;
    const uint32_t lists[] = {script_entry_of(surfaces, id)->extras,
                              script_entry_of(surfaces, DEFAULT_SURFACE)->extras};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (uint32_t at = lists[i]; at; at = script->extras.items[at].next)
            if (text_equal(script->extras.items[at].key, key))
                return script->settings.items[script->extras.items[at].setting].text;
    return NULL;
}

void surface_visit_extras(const SurfaceTable *table, SurfaceId id, SurfaceValueVisitor *visit, void *user) {
    const SurfaceScript *script = table->script;
    const SurfaceEntry *entry = script_entry_of(table, id);
    const uint32_t lists[] = {entry->extras, script_entry_of(table, DEFAULT_SURFACE)->extras};
    NameMap seen = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (uint32_t at = lists[i]; at; at = script->extras.items[at].next) {
            const Extra *extra = &script->extras.items[at];
            if (!is_first_of_its_key(&seen, extra))
                continue;
            SurfaceValue value = script_value_for(script, entry, extra->setting, extra->key);
            visit(user, NULL, &value);
        }
    }
    name_map_free(&seen);
}

void surface_visit_unknown_keys(const SurfaceTable *table, void (*visit)(void *user, const char *key),
                                void *user) {
    for (size_t i = 1; i < table->script->written_extra_count; i++)
        visit(user, table->script->extras.items[i].key);
}
