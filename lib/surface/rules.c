/* Loads the rules for a map, and gives each of its textures a surface. */
#include "lib/surface/rules.h"

#include "lib/core/environment.h"
#include "lib/core/report.h"
#include "lib/core/sized.h"
#include "lib/formats/entity_text.h"
#include "lib/surface/rule_files.h"

SurfaceId surface_of_liquid(const SurfaceTable *table, ScuffLiquid liquid) {
    SurfaceId id = scuff_surfaces_find(table, liquid == SCUFF_LIQUID_LAVA    ? "lava"
                                              : liquid == SCUFF_LIQUID_SLIME ? "slime"
                                                                             : "water");
    id = id != NO_SURFACE ? id : scuff_surfaces_find(table, "water");
    return id != NO_SURFACE ? id : DEFAULT_SURFACE;
}

/* Of two rules for the whole name, the later wins. */
static RuleMatch match_name(const ScuffRules *rules, const char *texture) {
    RuleMatch only = texture_rules_match_only(&rules->in_force, texture);
    RuleMatch other = texture_rules_match_name(&rules->in_force, texture, rules->by_prefix);
    bool other_wins = !only.rule || (other.rule && other.fit == FIT_WHOLE && other.rule > only.rule);
    return other_wins ? other : only;
}

/* This is for a texture that no surfaceprop covers. */
static SurfaceId bind(Arena *arena, const ScuffRules *rules, const ScuffTexture *texture,
                      const FaceTraits *traits, TextureBinding *binding) {
    RuleMatch match = match_name(rules, texture->name);
    if (match.rule)
        return bind_by_rule(arena, match, binding);
    if (traits->surface != NO_SURFACE)
        return bind_by_surfaceparm(arena, traits, binding);
    SurfaceId id = texture->liquid ? surface_of_liquid(rules->table, texture->liquid) : DEFAULT_SURFACE;
    if (id != DEFAULT_SURFACE) {
        *binding = (TextureBinding){BOUND_AS_LIQUID, .rule = "it is a liquid"};
        return id;
    }
    match = texture_rules_match_pattern(&rules->in_force, texture->name);
    if (match.rule)
        return bind_by_rule(arena, match, binding);
    match = texture_rules_match_pattern(&rules->guesses, texture->name);
    if (match.rule && match.rule->surface != DEFAULT_SURFACE)
        return bind_by_guess(arena, match, binding);
    *binding = (TextureBinding){BOUND_BY_DEFAULT, .rule = "no rule"};
    return DEFAULT_SURFACE;
}

static ScuffBinding answer_of(SurfaceId id, const TextureBinding *binding, const FaceTraits *traits) {
    return (ScuffBinding){.surface = id,
                          .kind = (ScuffBindingKind)binding->kind,
                          .line = binding->place.line,
                          .file = binding->place.file,
                          .gamematerial = traits->letter,
                          .silent_steps = traits->no_steps};
}

static void bind_textures(ScuffRules *rules, const Content *content, const ScuffRulesDef *def) {
    Arena *arena = &rules->arena;
    MaterialLibrary *materials = material_library_open(content);
    rules->texture_count = def->texture_count;
    rules->answers = ARENA_NEW(arena, ScuffBinding, def->texture_count);
    rules->bindings = ARENA_NEW(arena, TextureBinding, def->texture_count);
    Repeats unknown_words = {.sink = content->diagnostics};
    for (size_t i = 0; i < def->texture_count; i++) {
        ScuffTexture texture;
        sized_copy(&texture, sizeof texture, (const char *)def->textures + i * def->texture_stride,
                   def->texture_stride);
        if (!texture.name || (unsigned)texture.liquid > SCUFF_LIQUID_LAVA)
            heap_fail(SCUFF_ERROR_ARGUMENT);
        TextureBinding *binding = &rules->bindings[i];
        FaceTraits traits = face_traits(rules->table, material_find(materials, texture.name),
                                        texture.surface_flags, &unknown_words);
        const MaterialLine *line = material_surfaceprop(materials, texture.name);
        SurfaceId id =
            line ? bind_by_surfaceprop(arena, rules->table, line, content->diagnostics, binding) : NO_SURFACE;
        if (id == NO_SURFACE)
            id = bind(arena, rules, &texture, &traits, binding);
        if (binding->place.file)
            binding->place.file = arena_string(arena, str_of(binding->place.file));
        rules->answers[i] = answer_of(id, binding, &traits);
    }
    repeats_finish(&unknown_words);
    material_library_close(materials);
}

static bool add_rules(ScuffRules *rules, const Content *content, const char *path) {
    return texture_rules_add_file(&rules->in_force, content, rules->table, path);
}

static void add_map_rules(ScuffRules *rules, const Content *content, const ScuffRulesDef *def) {
    Arena arena = {0};
    const char *map = def->map_name;
    EntityList world =
        entity_text_parse(&arena, def->entity_text ? def->entity_text : "",
                          def->entity_file ? def->entity_file : "the entity text", 1, (DiagnosticSink){0});
    const EntityKey *key = world.count ? entity_keys_find(world.entities, "materials_file") : NULL;
    /* Nuclide's path starts at the game folder, and Sven Co-op's at sound/MAP. */
    if (key && *key->value && !add_rules(rules, content, key->value) &&
        !(map && add_rules(rules, content, arena_format(&arena, "sound/%s/%s", map, key->value))) &&
        !add_rules(rules, content, arena_format(&arena, "sound/%s", key->value)))
        report_warning(content->diagnostics, "missing-file", key->place,
                       "cannot find the materials_file '%s' in the game folders", key->value);
    if (map) {
        add_rules(rules, content, arena_format(&arena, "maps/%s.mat", map));
        add_rules(rules, content, arena_format(&arena, "maps/%s_materials.txt", map));
    }
    arena_free(&arena);
}

typedef struct Loading {
    const SurfaceTable *table;
    ScuffRulesDef def;
    ScuffRules *rules;
} Loading;

static void load(const Content *content, void *argument) {
    Loading *loading = argument;
    const ScuffRulesDef *def = &loading->def;
    ScuffRules *rules = loading->rules = NEW(ScuffRules);
    rules->heap = heap_current();
    rules->table = loading->table;
    rules->by_prefix = !(def->flags & SCUFF_RULES_NO_PREFIXES);
    texture_rules_load(&rules->in_force, content, CONTENT_ALL, rules->table);
    rules->shared_count = rules->in_force.rules.count;
    if (def->flags & SCUFF_RULES_GUESS) {
        Content quiet = *content;
        quiet.diagnostics = (DiagnosticSink){0};
        texture_rules_load(&rules->guesses, &quiet, CONTENT_BUNDLED, rules->table);
    }
    add_map_rules(rules, content, def);
    if (def->texture_count)
        bind_textures(rules, content, def);
}

ScuffResult scuff_rules_load(const ScuffEnvironment *environment, const ScuffSurfaces *surfaces,
                             const ScuffRulesDef *def, ScuffRules **rules) {
    if (!rules)
        return SCUFF_ERROR_ARGUMENT;
    *rules = NULL;
    Loading loading = {.table = surfaces};
    const ScuffRulesDef *known = &loading.def;
    if (!surfaces || (def && !SIZED_READ(&loading.def, def)) ||
        (known->texture_count && (!known->textures || known->texture_stride < sizeof known->textures->name)))
        return SCUFF_ERROR_ARGUMENT;
    ScuffResult result = environment_build(environment, load, &loading);
    *rules = result == SCUFF_OK ? loading.rules : NULL;
    return result;
}

void scuff_rules_destroy(ScuffRules *rules) {
    if (rules)
        heap_destroy(rules->heap);
}

ScuffResult scuff_rules_binding(const ScuffRules *rules, size_t texture, ScuffBinding *binding) {
    return rules && texture < rules->texture_count && SIZED_WRITE(binding, &rules->answers[texture])
               ? SCUFF_OK
               : SCUFF_ERROR_ARGUMENT;
}

typedef struct Matching {
    const ScuffRules *rules;
    ScuffTexture texture;
    ScuffBinding *answer;
} Matching;

static void match(void *argument) {
    const Matching *matching = argument;
    Arena words = {0}; /* It goes with the scratch heap. */
    FaceTraits traits = {.surface = NO_SURFACE};
    TextureBinding binding;
    SurfaceId id = bind(&words, matching->rules, &matching->texture, &traits, &binding);
    ScuffBinding answer = answer_of(id, &binding, &traits);
    SIZED_WRITE(matching->answer, &answer);
}

ScuffResult scuff_rules_match(const ScuffRules *rules, const char *texture, ScuffBinding *binding) {
    if (!rules || !texture || !sized_size(binding))
        return SCUFF_ERROR_ARGUMENT;
    return heap_run_scratch(rules->heap, match, &(Matching){rules, {.name = texture}, binding});
}
