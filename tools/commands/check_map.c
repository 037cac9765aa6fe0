#include "tools/commands/check_map.h"

#include "lib/core/report.h"
#include "tools/commands/output.h"
#include "tools/commands/workspace.h"

enum { WALLS_NAMED = 8 };

typedef struct RuleCheck {
    const Map *map;
    const SurfaceSet *set;
    DiagnosticSink diagnostics;
    NearMisses misses;
} RuleCheck;

static Str plain_name(const char *name) {
    return texture_plain_name(str_of(name));
}

static const char *surface_name(const SurfaceSet *set, const TextureRule *rule) {
    return surface_at(set->table, rule->surface)->name;
}

/* crate02 and crate03b are two of a series, and a rule for one is no typo for the other. */
static bool are_of_one_series(Str a, Str b) {
    for (size_t i = 0; i < a.length && i < b.length; i++) {
        if (ascii_is_digit(a.text[i]) && ascii_is_digit(b.text[i]) && str_after(a, i).length <= 3)
            return true;
        if (ascii_lower(a.text[i]) != ascii_lower(b.text[i]))
            return ascii_is_digit(a.text[i]) && ascii_is_digit(b.text[i]);
    }
    return false;
}

/* Returns whether it was worth a warning of its own. */
static bool check_unnamed(RuleCheck *check, uint32_t index) {
    const MapTexture *texture = &check->map->textures[index];
    const TextureRule *near = near_miss_of(&check->misses, plain_name(texture->name));
    if (near && !are_of_one_series(plain_name(near->name), plain_name(texture->name)))
        report_warning(check->diagnostics, "near-miss-rule", near->place,
                       "the rule for '%s' matches no texture of %s; did you mean '%s'?", near->name,
                       check->map->name, texture->name);
    if (!texture_lacks_rule(check->map, check->set, index) || (!near && texture->floor_area < 1))
        return false;
    Arena arena = {0};
    const char *hint = near ? arena_format(&arena, "; the nearest is '%s %s', at %s", near->target,
                                           near->name, place_text(&arena, near->place))
                            : "";
    report_warning(check->diagnostics, "no-rule", place_in(check->map->file),
                   "'%s' has no rule, and is `default` on %.0f square units of %s%s", texture->name,
                   texture->floor_area < 1 ? texture->area : texture->floor_area,
                   texture->floor_area < 1 ? "wall" : "floor", hint);
    arena_free(&arena);
    return true;
}

/* A later file may well mean to override an earlier one; two lines of one file hardly do. */
static void check_rival(const RuleCheck *check, const MapTexture *texture, const TextureRule *winner,
                        const TextureRule *rival, const char *cure) {
    if (rival->place.file == winner->place.file && rival->surface != winner->surface)
        report_warning(check->diagnostics, "conflicting-rules", rival->place,
                       "this rule would make '%s' %s, but line %d makes it %s, and the later line wins%s",
                       texture->name, surface_name(check->set, rival), winner->place.line,
                       surface_name(check->set, winner), cure);
}

static void check_conflicts(RuleCheck *check, const MapTexture *texture, RuleMatch match) {
    const TextureRule *rules = check->set->rules->in_force.rules.items;
    if (match.fit != FIT_FIRST_12) {
        for (uint32_t i = match.rule->replaces; i != NOT_FOUND && check->misses.budget;
             i = rules[i].replaces) {
            check->misses.budget--;
            check_rival(check, texture, match.rule, &rules[i], "");
        }
        return;
    }
    Str start = {plain_name(texture->name).text, GOLDSRC_NAME_LENGTH};
    for (size_t i = 0, count = near_misses_afford(&check->misses); i < count; i++) {
        Str name = plain_name(rules[i].name);
        if (!rules[i].is_pattern && !rules[i].is_only && name.length >= start.length &&
            str_equal((Str){name.text, start.length}, start))
            check_rival(check, texture, match.rule, &rules[i],
                        "; both match its first 12 characters, so give it a rule with its whole name");
    }
}

void check_texture_rules(const Map *map, const SurfaceSet *set, DiagnosticSink diagnostics) {
    RuleCheck check = {map, set, diagnostics, near_misses_begin(&set->rules->in_force)};
    for (size_t i = 0; i < map->texture_count; i++)
        if (set->bindings[i].match.rule)
            check.misses.is_used[set->bindings[i].match.rule - set->rules->in_force.rules.items] = true;
    Arena arena = {0};
    const char *walls = "";
    size_t wall_count = 0;
    uint32_t *order = textures_by_floor_area(map);
    for (size_t i = 0; i < map->texture_count; i++) {
        const MapTexture *texture = &map->textures[order[i]];
        const TextureBinding *binding = &set->bindings[order[i]];
        if (!texture_is_in_play(texture))
            continue;
        if (binding->kind == BOUND_BY_RULE)
            check_conflicts(&check, texture, binding->match);
        bool is_guessed = binding->kind > BOUND_BY_RULE || binding->match.fit == FIT_PREFIX;
        if (is_guessed && !check_unnamed(&check, order[i]) && binding->kind == BOUND_BY_DEFAULT &&
            wall_count++ < WALLS_NAMED)
            walls = arena_format(&arena, "%s%s'%s'", walls, *walls ? ", " : "", texture->name);
    }
    if (wall_count)
        report_warning(diagnostics, "no-rule-for-walls", place_in(map->file),
                       "no rule for %zu texture%s of walls and ceilings: %s%s; --suggest proposes rules",
                       wall_count, wall_count == 1 ? "" : "s", walls, wall_count > WALLS_NAMED ? "..." : "");
    free(order);
    free(check.misses.is_used);
    arena_free(&arena);
}
