#include "game/binding/mesh_binding.h"

enum { SPELLING_LIMIT = 4 };

/* A name as an exporter wrote it, and without its folders and its extension, which may be Blender's ".001".
 * The fuller ones come first. */
typedef struct Spellings {
    const char *texts[SPELLING_LIMIT];
    size_t count;
    bool guesses_from_folders; /* The bundled patterns may match its folders, as they do a face's. */
} Spellings;

typedef struct MeshBinder {
    Arena *arena, scratch;
    const SurfaceSet *set;
    MaterialLibrary *materials;
    Repeats unknown_words;
} MeshBinder;

static void add_spelling(MeshBinder *binder, Spellings *spellings, Str text) {
    for (size_t i = 0; i < spellings->count; i++)
        if (str_is(text, spellings->texts[i]))
            return;
    if (text.length)
        spellings->texts[spellings->count++] = arena_string(&binder->scratch, text);
}

/* The folders on an artist's own machine, such as Desktop, say nothing of what a thing is made of. */
static bool is_in_game_folders(const char *path) {
    return path[0] != '/' && !strchr(path, ':') && !strstr(path, "../");
}

static Spellings spellings_of(MeshBinder *binder, const char *name, bool guesses_from_folders) {
    char *path = arena_string(&binder->scratch, str_trim(str_of(name)));
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    Str whole = str_after(str_of(path), str_starts_with(str_of(path), "./") ? 2 : 0);
    Spellings spellings = {.guesses_from_folders = guesses_from_folders};
    if (is_in_game_folders(path)) {
        add_spelling(binder, &spellings, whole);
        add_spelling(binder, &spellings, str_without_extension(whole));
    }
    if (!str_is(str_file_name(whole), "..")) {
        add_spelling(binder, &spellings, str_file_name(whole));
        add_spelling(binder, &spellings, str_without_extension(str_file_name(whole)));
    }
    return spellings;
}

static bool is_better(RuleMatch match, RuleMatch best) {
    if (!match.rule || !best.rule)
        return match.rule != NULL;
    if (match.fit != best.fit)
        return match.fit < best.fit;
    size_t length = strlen(match.rule->name), best_length = strlen(best.rule->name);
    return match.fit != FIT_PATTERN && length != best_length ? length > best_length : match.rule > best.rule;
}

static RuleMatch best_rule(const SurfaceSet *set, const Spellings *spellings) {
    RuleMatch best = {0};
    for (size_t i = 0; i < spellings->count; i++) {
        RuleMatch match =
            texture_rules_match_name(&set->rules->in_force, spellings->texts[i], set->rules->by_prefix);
        /* The rule `model` is not meant for all that is in models/. */
        bool is_folder = match.rule && strchr(spellings->texts[i], '/') && !strchr(match.rule->name, '/');
        best = !is_folder && is_better(match, best) ? match : best;
    }
    return best;
}

/* A bundled pattern is a guess from words. An extension is no word, and nor is the "mtl" that ends many a
 * material's name, where a map's texture would mean metal by it. */
static RuleMatch match_pattern(MeshBinder *binder, const TextureRules *rules, const char *text,
                               bool guesses_from_folders) {
    RuleMatch match = texture_rules_match_pattern(rules, text);
    Str name = str_of(text);
    if (!match.rule || !match.rule->is_bundled)
        return match;
    if (str_without_extension(name).length < name.length || (strchr(text, '/') && !guesses_from_folders))
        return (RuleMatch){0};
    if (!str_ends_with(name, "mtl"))
        return match;
    return texture_rules_match_pattern(
        rules, arena_string(&binder->scratch, (Str){text, name.length - strlen("mtl")}));
}

/* The bundled patterns that give `default` are there to take back a wrong guess. */
static RuleMatch best_pattern(MeshBinder *binder, const TextureRules *rules, const Spellings *spellings) {
    RuleMatch best = {0};
    for (size_t i = 0; i < spellings->count; i++) {
        RuleMatch match = match_pattern(binder, rules, spellings->texts[i], spellings->guesses_from_folders);
        best = is_better(match, best) ? match : best;
    }
    return best.rule && best.rule->is_bundled && best.rule->surface == DEFAULT_SURFACE ? (RuleMatch){0}
                                                                                       : best;
}

/* Returns NO_SURFACE if nothing names it. `only` comes before the other rules. */
static SurfaceId bind_name(MeshBinder *binder, const Spellings *spellings, RuleMatch only,
                           TextureBinding *binding) {
    const SurfaceSet *set = binder->set;
    for (size_t i = 0; i < spellings->count; i++) {
        const MaterialLine *line = material_surfaceprop(binder->materials, spellings->texts[i]);
        SurfaceId id =
            line ? bind_by_surfaceprop(binder->arena, set->table, line, binder->unknown_words.sink, binding)
                 : NO_SURFACE;
        if (id != NO_SURFACE)
            return id;
    }
    RuleMatch match = only.rule ? only : best_rule(set, spellings);
    if (match.rule)
        return bind_by_rule(binder->arena, match, binding);
    for (size_t i = 0; i < spellings->count; i++) {
        const Material *material = material_find(binder->materials, spellings->texts[i]);
        FaceTraits traits = face_traits(set->table, material, 0, &binder->unknown_words);
        if (traits.surface != NO_SURFACE)
            return bind_by_surfaceparm(binder->arena, &traits, binding);
    }
    match = best_pattern(binder, &set->rules->in_force, spellings);
    return match.rule ? bind_by_rule(binder->arena, match, binding) : NO_SURFACE;
}

static SurfaceId guess_name(MeshBinder *binder, const Spellings *spellings, TextureBinding *binding) {
    RuleMatch match = best_pattern(binder, &binder->set->rules->guesses, spellings);
    return match.rule ? bind_by_guess(binder->arena, match, binding) : NO_SURFACE;
}

const char *mesh_material_rule_name(Arena *arena, const Mesh *mesh, uint32_t material) {
    const char *name = mesh->materials[material].name;
    return *name ? arena_format(arena, "%s:%s", mesh->name, name)
                 : arena_format(arena, "%s:%u", mesh->name, material + 1);
}

/* Guesses are a second round over the names, so that they change nothing that a rule covers. */
static SurfaceId bind_material(MeshBinder *binder, const Mesh *mesh, uint32_t index,
                               TextureBinding *binding) {
    const MeshMaterial *material = &mesh->materials[index];
    RuleMatch only = texture_rules_match_only(&binder->set->rules->in_force,
                                              mesh_material_rule_name(&binder->scratch, mesh, index));
    const struct {
        const char *name, *words;
    } names[] = {
        {material->name, ""}, {material->image, ", for its image"}, {mesh->name, ", for the model's file"}};
    for (size_t turn = 0; turn < 2 * COUNT_OF(names); turn++) {
        size_t i = turn % COUNT_OF(names);
        Spellings spellings = spellings_of(binder, names[i].name, i + 1 < COUNT_OF(names));
        SurfaceId id = turn == i ? bind_name(binder, &spellings, only, binding)
                                 : guess_name(binder, &spellings, binding);
        if (id == NO_SURFACE)
            continue;
        binding->rule = arena_format(binder->arena, "%s%s", binding->rule, names[i].words);
        if (binding->place.file)
            binding->place.file = arena_string(binder->arena, str_of(binding->place.file));
        return id;
    }
    *binding = (TextureBinding){BOUND_BY_DEFAULT, .rule = "no rule"};
    return DEFAULT_SURFACE;
}

SurfaceId mesh_main_surface(const Mesh *mesh, const SurfaceId *surfaces) {
    SurfaceId leader = DEFAULT_SURFACE;
    float most = -1;
    for (uint32_t i = 0; i < mesh->material_count; i++) {
        float area = 0;
        for (uint32_t k = i; k < mesh->material_count; k++)
            area += surfaces[k] == surfaces[i] ? mesh->materials[k].area : 0;
        leader = area > most ? surfaces[i] : leader;
        most = maxf(most, area);
    }
    return leader;
}

MeshBinding mesh_bind(Arena *arena, const SurfaceSet *set, MaterialLibrary *materials, const Mesh *mesh,
                      DiagnosticSink diagnostics) {
    MeshBinder binder = {
        .arena = arena, .set = set, .materials = materials, .unknown_words.sink = diagnostics};
    MeshBinding result = {.surfaces = ARENA_NEW(arena, SurfaceId, mesh->material_count),
                          .bindings = ARENA_NEW(arena, TextureBinding, mesh->material_count)};
    for (uint32_t i = 0; i < mesh->material_count; i++)
        result.surfaces[i] = bind_material(&binder, mesh, i, &result.bindings[i]);
    result.main_surface = mesh_main_surface(mesh, result.surfaces);
    repeats_finish(&binder.unknown_words);
    arena_free(&binder.scratch);
    return result;
}
