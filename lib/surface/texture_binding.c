#include "lib/surface/texture_binding.h"

#include "lib/core/report.h"

SurfaceId bind_by_rule(Arena *arena, RuleMatch match, TextureBinding *binding) {
    static const char *const fits[] = {[FIT_WHOLE] = "",
                                       [FIT_FIRST_12] = ", by its first 12 characters",
                                       [FIT_PREFIX] = ", as the start of the name",
                                       [FIT_PATTERN] = ""};
    const TextureRule *rule = match.rule;
    *binding = (TextureBinding){rule->is_pattern ? BOUND_BY_PATTERN : BOUND_BY_RULE,
                                arena_format(arena, "%s '%s %s%s'%s", rule->is_pattern ? "pattern" : "rule",
                                             rule->target, rule->name,
                                             rule->is_only ? " " RULE_ONLY_WORD : "", fits[match.fit]),
                                rule->place, match};
    return rule->surface;
}

SurfaceId bind_by_guess(Arena *arena, RuleMatch match, TextureBinding *binding) {
    const TextureRule *rule = match.rule;
    *binding = (TextureBinding){BOUND_BY_GUESS,
                                arena_format(arena, "a guess from its name, by the bundled pattern '%s %s'",
                                             rule->target, rule->name),
                                .place = rule->place};
    return rule->surface;
}

SurfaceId bind_by_surfaceparm(Arena *arena, const FaceTraits *traits, TextureBinding *binding) {
    const char *words = arena_format(arena, "surfaceparm %.*s%s", STR_ARGS(traits->parm),
                                     traits->place.file ? "" : ", in the map's flags");
    *binding = (TextureBinding){BOUND_BY_SURFACEPARM, words, .place = traits->place};
    return traits->surface;
}

SurfaceId bind_by_surfaceprop(Arena *arena, const SurfaceTable *table, const MaterialLine *line,
                              DiagnosticSink diagnostics, TextureBinding *binding) {
    Str name = line->words[1];
    SurfaceId id = surface_find_str(table, name);
    if (id == NO_SURFACE)
        report_warning(diagnostics, "unknown-surface", line->place,
                       "this surfaceprop is passed over: unknown surface '%.*s'%s", STR_ARGS(name),
                       surface_hint(table, name).text);
    else
        *binding =
            (TextureBinding){BOUND_BY_SURFACEPROP, arena_format(arena, "surfaceprop %.*s", STR_ARGS(name)),
                             .place = line->place};
    return id;
}
