#include "game/binding/rule_edit.h"

#include "game/binding/trial_content.h"

/* The name sorts after those of games' own files, so that it wins over them. */
#define ALL_MAPS_PATH "sound/materials_zz_painted.txt"

/* This is what one texture or material comes out as. */
typedef struct Bound {
    const char *name;
    const char *surface;
    TextureBinding binding;
    bool is_target;
} Bound;

/* This is what everything in play comes out as, always in the same order. */
typedef struct Outcome {
    SurfaceSet *set;
    ARRAY(Bound) all;
    /* This is the last rule for the target's whole name among those of the scope or wider, or NULL. */
    const TextureRule *rule;
} Outcome;

const char *rule_edit_path(Arena *arena, const Map *map, PaintScope scope) {
    return scope == PAINT_ALL_MAPS ? ALL_MAPS_PATH : arena_format(arena, "maps/%s_materials.txt", map->name);
}

static const TextureRule *last_before(const TextureRules *rules, RuleMatch match, size_t limit) {
    uint32_t index =
        match.rule && match.fit == FIT_WHOLE ? (uint32_t)(match.rule - rules->rules.items) : NOT_FOUND;
    while (index != NOT_FOUND && index >= limit)
        index = rules->rules.items[index].replaces;
    return index == NOT_FOUND ? NULL : &rules->rules.items[index];
}

static const TextureRule *rule_in_scope(const SurfaceSet *set, const RuleWish *wish) {
    const TextureRules *rules = &set->rules->in_force;
    size_t limit = wish->scope == PAINT_ALL_MAPS ? set->rules->shared_count : rules->rules.count;
    const TextureRule *only = last_before(rules, texture_rules_match_only(rules, wish->name), limit);
    const TextureRule *other = last_before(rules, texture_rules_match_name(rules, wish->name, false), limit);
    return !only || (other && other > only) ? other : only;
}

static void add_bound(Outcome *outcome, const char *name, SurfaceId surface, TextureBinding binding) {
    ARRAY_PUSH(outcome->all, (Bound){name, surface_at(outcome->set->table, surface)->name, binding, false});
}

static Outcome outcome_with(Arena *arena, const RuleWish *wish, const Content *content) {
    Outcome outcome = {.set = surface_set_load_with(content, wish->map, NULL, wish->settings)};
    const SurfaceSet *set = outcome.set;
    for (size_t i = 0; i < set->texture_count; i++)
        add_bound(&outcome, wish->map->textures[i].name, set->texture_surfaces[i], set->bindings[i]);
    MaterialLibrary *materials = material_library_open(content);
    for (size_t i = 0; i < wish->mesh_count; i++) {
        const Mesh *mesh = wish->meshes[i];
        MeshBinding bound = mesh_bind(arena, set, materials, mesh, (DiagnosticSink){0});
        for (uint32_t k = 0; k < mesh->material_count; k++)
            add_bound(&outcome, mesh_material_rule_name(arena, mesh, k), bound.surfaces[k],
                      bound.bindings[k]);
    }
    material_library_close(materials);
    const char *target = texture_only_name(arena, str_of(wish->name));
    for (size_t i = 0; i < outcome.all.count; i++)
        outcome.all.items[i].is_target =
            text_equal(texture_only_name(arena, str_of(outcome.all.items[i].name)), target);
    outcome.rule = rule_in_scope(set, wish);
    return outcome;
}

static void outcome_free(Outcome *outcome) {
    surface_set_free(outcome->set);
    ARRAY_FREE(outcome->all);
}

/* `after` is with the edit on trial. Returns NULL if it does just what is wished. */
static const char *judge(Arena *arena, const RuleWish *wish, const char *path, const Outcome *before,
                         const Outcome *after) {
    const TextureRule *rule = after->rule;
    if (!rule || strcmp(rule->place.file, path) != 0 ||
        !text_equal(surface_at(after->set->table, rule->surface)->name, wish->surface))
        return arena_format(
            arena,
            "%s would not give that rule back; `scuff check` finds mistakes in it, such as an open comment",
            path);
    for (size_t i = 0; i < before->all.count && i < after->all.count; i++) {
        const Bound *was = &before->all.items[i], *is = &after->all.items[i];
        const TextureBinding *binding = &is->binding;
        if (!is->is_target && strcmp(was->surface, is->surface) != 0)
            return arena_format(arena, "saving %s would also turn '%s' from %s to %s", path, is->name,
                                was->surface, is->surface);
        if (is->is_target && !text_equal(is->surface, wish->surface))
            return arena_format(arena, "%s, at %s:%d, outranks %s", binding->rule,
                                binding->place.file ? str_file_name(str_of(binding->place.file)).text : path,
                                binding->place.line,
                                binding->kind == BOUND_BY_SURFACEPROP
                                    ? "all rules"
                                    : "rules for all maps; paint it for this map first");
    }
    return NULL;
}

static RuleEdit try_edit(Arena *arena, const RuleWish *wish, const Outcome *before, const char *path,
                         Str bytes) {
    Outcome after = outcome_with(arena, wish, trial_content(arena, wish->content, path, bytes));
    RuleEdit edit = {judge(arena, wish, path, before, &after), path, bytes, false};
    outcome_free(&after);
    return edit;
}

/* The files for all maps are read by name, so a rule in one that comes later must be changed there. */
static const char *path_that_wins(Arena *arena, const RuleWish *wish, const TextureRule *rule) {
    const char *usual = rule_edit_path(arena, wish->map, wish->scope);
    if (wish->scope != PAINT_ALL_MAPS || !rule)
        return usual;
    const char *own = arena_format(arena, "sound/%s", str_file_name(str_of(rule->place.file)).text);
    return str_compare(str_of(own), str_of(usual)) > 0 ? own : usual;
}

static Str with_other_surface(Arena *arena, Str bytes, const TextureRule *rule, const char *word) {
    Lexer lexer = lexer_begin(text_decode(arena, bytes.text, bytes.length, ""), LEX_BRACES_ARE_LETTERS,
                              (DiagnosticSink){0});
    Token old = lexer_take(&lexer);
    while (old.kind != TOKEN_END && old.line < rule->place.line)
        old = lexer_take(&lexer);
    size_t count = old.kind == TOKEN_STRING ? 2 : 0;
    for (size_t i = 0; i < old.text.length; i++)
        count += (old.text.text[i] & 0xC0) != 0x80;
    return text_replace(arena, bytes, old.line, old.column, count, word);
}

/* A line for this very name is changed where it stands, unless other names hang on it: in a file for all
 * maps, there is no telling. */
static RuleEdit edit_file(Arena *arena, const RuleWish *wish, const Outcome *before, const char *path,
                          const ContentFile *file) {
    Str bytes = file->bytes ? (Str){(const char *)file->bytes, file->size} : str_of("");
    const char *word = texture_rule_word(arena, str_of(wish->surface));
    const TextureRule *rule = before->rule;
    if (rule && file->shown && strcmp(rule->place.file, file->shown) == 0) {
        bool is_same = text_equal(surface_at(before->set->table, rule->surface)->name, wish->surface);
        RuleEdit edit = try_edit(arena, wish, before, path, with_other_surface(arena, bytes, rule, word));
        edit.is_needless = is_same;
        if (!edit.fault && (is_same || rule->is_only || wish->scope == PAINT_THIS_MAP))
            return edit;
    }
    const char *name = texture_rule_word(arena, str_of(texture_only_name(arena, str_of(wish->name))));
    return try_edit(arena, wish, before, path,
                    text_add_line(arena, bytes, arena_format(arena, "%s %s " RULE_ONLY_WORD, word, name)));
}

RuleEdit rule_edit_plan(Arena *arena, const RuleWish *wish) {
    if (strlen(texture_only_name(arena, str_of(wish->name))) > RULE_NAME_LIMIT)
        return (RuleEdit){.fault = arena_format(arena, "its name is above the limit of %d bytes for a rule",
                                                RULE_NAME_LIMIT)};
    Content quiet = *wish->content;
    quiet.diagnostics = (DiagnosticSink){0};
    Outcome before = outcome_with(arena, wish, &quiet);
    const char *path = path_that_wins(arena, wish, before.rule);
    uint64_t stamp = quiet.stamp(quiet.context, path);
    ContentFile file = {0};
    bool is_read = quiet.read(quiet.context, path, CONTENT_ALL, &file);
    RuleEdit edit = is_read || !stamp
                        ? edit_file(arena, wish, &before, path, &file)
                        : (RuleEdit){.fault = arena_format(
                                         arena, "%s cannot be read, and saving would lose its rules", path)};
    if (quiet.stamp(quiet.context, path) != stamp)
        edit.fault = arena_format(arena, "something else is saving %s just now", path);
    if (is_read)
        quiet.release(&file);
    outcome_free(&before);
    return edit;
}
