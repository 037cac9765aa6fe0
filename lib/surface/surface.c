#include "lib/core/report.h"
#include "lib/surface/script.h"

#include <stdio.h>

_Static_assert(NOT_FOUND == NO_SURFACE, "a name map's answer is used as a SurfaceId");

SurfaceId surface_find_str(const SurfaceTable *table, Str name) {
    return name_map_get(&table->script->by_name, str_trim(name));
}

SurfaceHint surface_hint(const SurfaceTable *table, Str typed) {
    SurfaceScript *script = table->script;
    SurfaceHint hint = {""};
    size_t budget = script->hint_budget;
    if (budget < script->entries.count)
        return hint;
    script->hint_budget = budget - script->entries.count;
    Suggestion suggestion = suggestion_for(typed);
    for (size_t id = 0; id < script->entries.count; id++)
        suggestion_offer(&suggestion, str_of(script->entries.items[id].name));
    snprintf(hint.text, sizeof hint.text, "%s", suggestion_hint(&suggestion));
    return hint;
}

SurfaceId surface_find_or_report(const SurfaceTable *table, const char *name, Place place,
                                 DiagnosticSink diagnostics) {
    SurfaceId id = scuff_surfaces_find(table, name);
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
    return surface_or(scuff_surfaces_find_letter(table->bundled, gamematerial), DEFAULT_SURFACE);
}
