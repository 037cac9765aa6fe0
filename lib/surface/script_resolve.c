/* Turns entries into surfaces: it finds each base, and passes values down. This takes linear time, however
 * deep the chains are. */
#include "lib/core/report.h"
#include "lib/surface/script.h"

enum { LIQUID_DENSITY = 1000 }; /* A liquid whose own chain gives no density has this many kg/m3. */

typedef enum Visit { UNVISITED, ON_PATH, ORDERED } Visit;

static void find_bases(const SurfaceTable *table, DiagnosticSink diagnostics) {
    SurfaceScript *script = table->script;
    for (size_t id = 0; id < script->entries.count; id++) {
        SurfaceEntry *entry = &script->entries.items[id];
        const SurfaceSetting *name = &script->settings.items[entry->base_name];
        entry->base = name->text ? scuff_surfaces_find(table, name->text) : NO_SURFACE;
        if (name->text && entry->base == NO_SURFACE)
            report_error(diagnostics, "unknown-base", name->place, "unknown base '%s'%s", name->text,
                         surface_hint(table, str_of(name->text)).text);
    }
}

static void break_circle(SurfaceScript *script, SurfaceEntry *entry, DiagnosticSink diagnostics) {
    Place place = script->settings.items[entry->base_name].place;
    const SurfaceEntry *base = &script->entries.items[entry->base];
    if (base == entry) /* Source passes over this, and Day of Defeat's script has it. */
        report_warning(diagnostics, "circular-base", place,
                       "'%s' is its own base, and there is no earlier entry of that name to amend",
                       entry->name);
    else
        report_error(diagnostics, "circular-base", place,
                     "circular base: '%s' is based on '%s', which leads back to '%s'", entry->name,
                     base->name, entry->name);
    entry->base = NO_SURFACE;
}

/* `default` comes first, with any bases of its own before it. */
static void order_by_base(SurfaceScript *script, DiagnosticSink diagnostics) {
    size_t count = script->entries.count, ordered = 0;
    SurfaceEntry *entries = script->entries.items;
    uint8_t *visits = NEW_ARRAY(uint8_t, count);
    SurfaceId *path = NEW_ARRAY(SurfaceId, count);
    script->order = ARENA_NEW(&script->arena, SurfaceId, count);
    for (SurfaceId start = 0; start < count; start++) {
        size_t length = 0;
        for (SurfaceId id = start; id != NO_SURFACE && visits[id] == UNVISITED; id = entries[id].base) {
            visits[id] = ON_PATH;
            path[length++] = id;
            if (entries[id].base != NO_SURFACE && visits[entries[id].base] == ON_PATH)
                break_circle(script, &entries[id], diagnostics);
        }
        while (length-- > 0) {
            SurfaceEntry *entry = &entries[path[length]];
            entry->parent =
                entry->base == NO_SURFACE && start != DEFAULT_SURFACE ? DEFAULT_SURFACE : entry->base;
            entry->depth = entry->parent == NO_SURFACE ? 0 : entries[entry->parent].depth + 1;
            visits[path[length]] = ORDERED;
            script->order[ordered++] = path[length];
        }
    }
    memory_free(visits);
    memory_free(path);
}

static void index_letters(SurfaceScript *script) {
    for (size_t i = 1; i <= script->entries.count; i++) {
        SurfaceId id = (SurfaceId)(i % script->entries.count); /* `default` comes last. */
        SettingId own = script->entries.items[id].settings[SURFACE_GAMEMATERIAL];
        uint32_t *slot =
            own ? name_map_slot(&script->by_letter, str_of(script->settings.items[own].text)) : NULL;
        if (slot && *slot == NOT_FOUND)
            *slot = id;
    }
    for (size_t code = 0; code < COUNT_OF(script->by_ascii_letter); code++)
        script->by_ascii_letter[code] = name_map_get(&script->by_letter, (Str){&(char){(char)code}, 1});
}

static void inherit(const SurfaceScript *script, SurfaceEntry *entry) {
    if (entry->base != NO_SURFACE)
        script_merge(entry->settings, script->entries.items[entry->base].settings);
}

char script_letter(const char *gamematerial) {
    return gamematerial[1] ? '#' : gamematerial[0];
}

static void fill(SurfaceScript *script, SurfaceId id, Surface *surface) {
    SurfaceEntry *entry = &script->entries.items[id];
    const SurfaceEntry *fallback = &script->entries.items[DEFAULT_SURFACE];
    const SurfaceSetting *settings = script->settings.items;
    if (id != DEFAULT_SURFACE)
        script_merge(entry->settings, fallback->settings);
    bool has_density = entry->settings[SURFACE_DENSITY] != fallback->settings[SURFACE_DENSITY];
    for (SurfaceKey key = 0; key < SURFACE_KEY_COUNT; key++) {
        const SurfaceKeyInfo *info = surface_key_info(key);
        SettingId setting = entry->settings[key];
        if (info->kind == VALUE_NUMBER)
            *(float *)((char *)surface + info->offset) = setting ? settings[setting].number : info->built_in;
    }
    SettingId letter = entry->settings[SURFACE_GAMEMATERIAL];
    surface->name = entry->name;
    surface->listed = id;
    surface->has_letter = letter != NO_SETTING;
    surface->gamematerial = letter ? settings[letter].text : "C";
    surface->letter = script_letter(surface->gamematerial);
    surface->liquid_density = has_density ? surface->density : LIQUID_DENSITY;
}

void script_resolve(SurfaceTable *table, DiagnosticSink diagnostics) {
    SurfaceScript *script = table->script;
    size_t count = table->count = table->listed_count = script->entries.count;
    find_bases(table, diagnostics);
    order_by_base(script, diagnostics);
    index_letters(script);
    for (size_t i = 0; i < count; i++)
        inherit(script, &script->entries.items[script->order[i]]);
    script_inherit_extras(script);
    table->surfaces = NEW_ARRAY(Surface, count);
    for (SurfaceId id = 0; id < count; id++)
        fill(script, id, &table->surfaces[id]);
    script_link_against(table, diagnostics);
}
