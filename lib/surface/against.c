/* Indexes the values of `against` blocks, so that a contact can find them without walking whole chains. */
#include "lib/core/report.h"
#include "lib/surface/script.h"

static int compare_ids(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static int compare_subjects(const void *first, const void *second) {
    const Against *a = first, *b = second;
    return a->owner != b->owner   ? compare_ids(a->owner, b->owner)
           : a->other != b->other ? compare_ids(a->other, b->other)
                                  : compare_ids(a->key, b->key);
}

static int compare_latest_first(const void *first, const void *second) {
    const Against *a = first, *b = second;
    int order = compare_subjects(a, b);
    return order ? order : compare_ids(b->setting, a->setting);
}

/* Drops the values of entries that were replaced, and those against no known surface. */
static void find_others(const SurfaceTable *table, DiagnosticSink diagnostics) {
    SurfaceScript *script = table->script;
    size_t kept = 0;
    SettingId looked_up = NO_SETTING;
    SurfaceId other = NO_SURFACE;
    for (size_t i = 0; i < script->against.count; i++) {
        Against against = script->against.items[i];
        if (against.setting < script->entries.items[against.owner].first_setting)
            continue;
        if (against.other_name != looked_up) {
            looked_up = against.other_name;
            const SurfaceSetting *name = &script->settings.items[looked_up];
            other = scuff_surfaces_find(table, name->text);
            if (other == NO_SURFACE)
                report_warning(diagnostics, "unknown-surface", name->place, "against unknown surface '%s'%s",
                               name->text, surface_hint(table, str_of(name->text)).text);
        }
        against.other = other;
        if (other != NO_SURFACE)
            script->against.items[kept++] = against;
    }
    script->against.count = kept;
}

static void keep_latest(SurfaceScript *script) {
    ARRAY_SORT(script->against, compare_latest_first);
    Against *values = script->against.items;
    size_t kept = 0;
    for (size_t i = 0; i < script->against.count; i++)
        if (!kept || compare_subjects(&values[kept - 1], &values[i]))
            values[kept++] = values[i];
    script->against.count = kept;
}

/* `link` is the entry's own ID, or NO_SURFACE. Returns how many links the chain then has. */
static uint8_t join_chain(const SurfaceEntry *entry, SurfaceId *link, SurfaceId above, uint8_t links_above,
                          DiagnosticSink diagnostics) {
    if (*link != NO_SURFACE && links_above < AGAINST_CHAIN_LIMIT)
        return (uint8_t)(links_above + 1);
    if (*link != NO_SURFACE)
        report_error(
            diagnostics, "limit", entry->place,
            "the base chain of '%s' has more than the limit of %d surfaces with, or named in, against",
            entry->name, AGAINST_CHAIN_LIMIT);
    *link = above;
    return links_above;
}

void script_link_against(SurfaceTable *table, DiagnosticSink diagnostics) {
    SurfaceScript *script = table->script;
    SurfaceEntry *entries = script->entries.items;
    find_others(table, diagnostics);
    keep_latest(script);
    if (!script->against.count)
        return;
    for (size_t id = 0; id < script->entries.count; id++)
        entries[id].against_owner = entries[id].against_target = NO_SURFACE;
    for (size_t i = 0; i < script->against.count; i++) {
        const Against *against = &script->against.items[i];
        entries[against->owner].against_owner = against->owner;
        entries[against->other].against_target = against->other;
    }
    uint8_t *owners = NEW_ARRAY(uint8_t, script->entries.count);
    uint8_t *targets = NEW_ARRAY(uint8_t, script->entries.count);
    for (size_t i = 0; i < script->entries.count; i++) {
        SurfaceId id = script->order[i], up = entries[id].parent;
        SurfaceEntry *entry = &entries[id];
        bool top = up == NO_SURFACE;
        owners[id] = join_chain(entry, &entry->against_owner, top ? NO_SURFACE : entries[up].against_owner,
                                top ? 0 : owners[up], diagnostics);
        targets[id] = join_chain(entry, &entry->against_target, top ? NO_SURFACE : entries[up].against_target,
                                 top ? 0 : targets[up], diagnostics);
        table->surfaces[id].has_against = owners[id];
        table->surfaces[id].is_named_in_against = targets[id];
    }
    memory_free(owners);
    memory_free(targets);
}

const Against *script_find_against(const SurfaceScript *script, SurfaceId owner, SurfaceId other,
                                   SurfaceKey key) {
    Against wanted = {.owner = owner, .other = other, .key = key};
    return bsearch(&wanted, script->against.items, script->against.count, sizeof wanted, compare_subjects);
}

void surface_visit_against(const SurfaceTable *table, SurfaceId id, SurfaceValueVisitor *visit, void *user) {
    const SurfaceScript *script = table->script;
    const Against *values = script->against.items;
    id = surface_at(table, id)->listed;
    size_t low = 0;
    for (size_t high = script->against.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (values[middle].owner < id)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < script->against.count && values[low].owner == id; low++) {
        SurfaceValue value =
            script_value(script, values[low].setting, surface_key_info(values[low].key)->name);
        visit(user, surface_at(table, values[low].other)->name, &value);
    }
}
