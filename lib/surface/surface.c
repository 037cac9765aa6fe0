#include "lib/core/report.h"
#include "lib/surface/script.h"

#include <stdio.h>

/* All the hints of one table may compare this many names. Without a budget, many mistakes among many surfaces
 * would take quadratic time. */
enum { HINT_BUDGET = 2000000 };

static SurfaceId first_found(SurfaceId id, SurfaceId otherwise) {
    return id != NO_SURFACE ? id : otherwise;
}

SurfaceTable *surface_table_load(const Content *content, ContentScope scope) {
    SurfaceTable *table = NEW(SurfaceTable);
    table->script = NEW(SurfaceScript);
    table->script->hint_budget = HINT_BUDGET;
    script_read(table->script, content, scope);
    script_resolve(table, content->diagnostics);
    table->script->surface_capacity = table->count;
    table->wade = surface_find(table, "wade");
    table->ladder = first_found(surface_find(table, "ladder"),
                                first_found(surface_find(table, "gs_material_ladder"), DEFAULT_SURFACE));
    return table;
}

void surface_table_free(SurfaceTable *table) {
    SurfaceScript *script = table->script;
    ARRAY_FREE(script->entries);
    ARRAY_FREE(script->settings);
    ARRAY_FREE(script->extras);
    ARRAY_FREE(script->against);
    name_map_free(&script->by_name);
    name_map_free(&script->by_letter);
    name_map_free(&script->variants);
    arena_free(&script->arena);
    memory_free(script);
    memory_free(table->surfaces);
    memory_free(table);
}

SurfaceId surface_variant(SurfaceTable *table, SurfaceId id, const char *gamematerial, bool silent_steps) {
    SurfaceScript *script = table->script;
    Surface variant = *surface_at(table, id);
    if (gamematerial && !variant.has_letter) {
        variant.has_letter = true;
        variant.gamematerial = gamematerial;
        variant.letter = script_letter(gamematerial);
    }
    variant.silent_steps = silent_steps;
    if (!variant.silent_steps && variant.has_letter == surface_at(table, id)->has_letter)
        return id;
    const char *key = arena_format(&script->arena, "%u %s %d", id,
                                   variant.has_letter ? variant.gamematerial : "", variant.silent_steps);
    uint32_t *slot = name_map_slot(&script->variants, str_of(key));
    if (*slot == NOT_FOUND) {
        table->surfaces =
            memory_reserve(table->surfaces, &script->surface_capacity, table->count + 1, sizeof variant);
        *slot = (SurfaceId)table->count++;
        table->surfaces[*slot] = variant;
    }
    return *slot;
}

bool surface_is_based_on(const SurfaceTable *table, SurfaceId id, SurfaceId base) {
    for (id = surface_at(table, id)->listed; id != NO_SURFACE && id != base;)
        id = table->script->entries.items[id].base;
    return id == base || base == DEFAULT_SURFACE;
}

_Static_assert(NOT_FOUND == NO_SURFACE, "a name map's answer is used as a SurfaceId");

SurfaceId surface_find_str(const SurfaceTable *table, Str name) {
    return name_map_get(&table->script->by_name, str_trim(name));
}

SurfaceId surface_find(const SurfaceTable *table, const char *name) {
    return surface_find_str(table, str_of(name));
}

SurfaceHint surface_hint(const SurfaceTable *table, Str typed) {
    SurfaceScript *script = table->script;
    SurfaceHint hint = {""};
    if (script->hint_budget < script->entries.count)
        return hint;
    script->hint_budget -= script->entries.count;
    Suggestion suggestion = suggestion_for(typed);
    for (size_t id = 0; id < script->entries.count; id++)
        suggestion_offer(&suggestion, str_of(script->entries.items[id].name));
    snprintf(hint.text, sizeof hint.text, "%s", suggestion_hint(&suggestion));
    return hint;
}

SurfaceId surface_find_or_report(const SurfaceTable *table, const char *name, Place place,
                                 DiagnosticSink diagnostics) {
    SurfaceId id = surface_find(table, name);
    if (id == NO_SURFACE && diagnostics.report)
        report_error(diagnostics, "unknown-surface", place, "unknown surface '%.*s'%s",
                     STR_ARGS(str_of(name)), surface_hint(table, str_of(name)).text);
    return id;
}

SurfaceId surface_for_letter(const SurfaceTable *table, Str letter) {
    if (letter.length == 1 && (unsigned char)letter.text[0] < COUNT_OF(table->script->by_ascii_letter))
        return table->script->by_ascii_letter[(int)ascii_upper(letter.text[0])];
    return name_map_get(&table->script->by_letter, letter);
}

SurfaceId surface_stand_in(const SurfaceTable *table, const char *gamematerial) {
    return first_found(surface_for_letter(table->bundled, str_of(gamematerial)), DEFAULT_SURFACE);
}
