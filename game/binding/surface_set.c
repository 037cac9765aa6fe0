#include "game/binding/surface_set.h"

#include "lib/core/report.h"
#include "lib/formats/entity_text.h"
#include "lib/surface/load.h"

typedef struct Binder {
    SurfaceSet *set;
    DiagnosticSink diagnostics;
} Binder;

SurfaceId surface_for_liquid(const SurfaceTable *table, uint32_t contents) {
    const char *name = contents & CONTENTS_LAVA ? "lava" : contents & CONTENTS_SLIME ? "slime" : "water";
    SurfaceId id = surface_find(table, name);
    id = id != NO_SURFACE ? id : surface_find(table, "water");
    return id != NO_SURFACE ? id : DEFAULT_SURFACE;
}

/* Of two rules for the whole name, the later wins. */
static RuleMatch match_name(const SurfaceSet *set, const char *texture) {
    RuleMatch only = texture_rules_match_only(&set->rules, texture);
    RuleMatch other = texture_rules_match_name(&set->rules, texture, set->rules_by_prefix);
    bool other_wins = !only.rule || (other.rule && other.fit == FIT_WHOLE && other.rule > only.rule);
    return other_wins ? other : only;
}

static SurfaceId bind(const Binder *binder, const MapTexture *texture, const MaterialLine *surfaceprop,
                      const FaceTraits *traits, TextureBinding *binding) {
    SurfaceSet *set = binder->set;
    SurfaceId id =
        surfaceprop ? bind_by_surfaceprop(&set->arena, set->table, surfaceprop, binder->diagnostics, binding)
                    : NO_SURFACE;
    if (id != NO_SURFACE)
        return id;
    RuleMatch match = match_name(set, texture->name);
    if (match.rule)
        return bind_by_rule(&set->arena, match, binding);
    if (traits->surface != NO_SURFACE)
        return bind_by_surfaceparm(&set->arena, traits, binding);
    id =
        texture->contents & MASK_LIQUID ? surface_for_liquid(set->table, texture->contents) : DEFAULT_SURFACE;
    if (id != DEFAULT_SURFACE) {
        *binding = (TextureBinding){BOUND_AS_LIQUID, .rule = "it is a liquid"};
        return id;
    }
    match = texture_rules_match_pattern(&set->rules, texture->name);
    if (match.rule)
        return bind_by_rule(&set->arena, match, binding);
    match = texture_rules_match_pattern(&set->guesses, texture->name);
    if (match.rule && match.rule->surface != DEFAULT_SURFACE)
        return bind_by_guess(&set->arena, match, binding);
    *binding = (TextureBinding){BOUND_BY_DEFAULT, .rule = "no rule"};
    return DEFAULT_SURFACE;
}

static void bind_textures(SurfaceSet *set, const Content *content, const Map *map) {
    Binder binder = {set, content->diagnostics};
    MaterialLibrary *materials = material_library_open(content);
    set->texture_count = map->texture_count;
    set->texture_surfaces = ARENA_NEW(&set->arena, SurfaceId, map->texture_count);
    set->bindings = ARENA_NEW(&set->arena, TextureBinding, map->texture_count);
    const char **letters = NEW_ARRAY(const char *, map->texture_count);
    Repeats unknown_words = {.sink = content->diagnostics};
    for (size_t i = 0; i < map->texture_count; i++) {
        const MapTexture *texture = &map->textures[i];
        TextureBinding *binding = &set->bindings[i];
        FaceTraits traits = face_traits(set->table, material_find(materials, texture->name),
                                        texture->surface_flags, &unknown_words);
        letters[i] = traits.letter;
        SurfaceId id =
            bind(&binder, texture, material_surfaceprop(materials, texture->name), &traits, binding);
        set->texture_surfaces[i] = surface_variant(set->table, id, traits.letter, traits.no_steps);
        if (binding->place.file)
            binding->place.file = arena_string(&set->arena, str_of(binding->place.file));
    }
    set->face_letters = face_letters_make(&set->arena, set->table, map, letters);
    repeats_finish(&unknown_words);
    free(letters);
    material_library_close(materials);
}

static bool add_rules(SurfaceSet *set, const Content *content, const char *path) {
    return texture_rules_add_file(&set->rules, content, set->table, path);
}

static void add_map_rules(SurfaceSet *set, const Content *content, const Map *map) {
    Arena arena = {0};
    EntityList world = entity_text_parse(&arena, map->entity_text, map->entity_file, 1, (DiagnosticSink){0});
    const EntityKey *key = world.count ? entity_keys_find(world.entities, "materials_file") : NULL;
    /* Nuclide's path starts at the game folder, and Sven Co-op's at sound/MAP. */
    if (key && *key->value && !add_rules(set, content, key->value) &&
        !add_rules(set, content, arena_format(&arena, "sound/%s/%s", map->name, key->value)) &&
        !add_rules(set, content, arena_format(&arena, "sound/%s", key->value)))
        report_warning(content->diagnostics, "missing-file", key->place,
                       "cannot find the materials_file '%s' in the game folders", key->value);
    add_rules(set, content, arena_format(&arena, "maps/%s.mat", map->name));
    add_rules(set, content, arena_format(&arena, "maps/%s_materials.txt", map->name));
    arena_free(&arena);
}

void surface_set_read_bundled_rules(const SurfaceSet *set, const Content *content, TextureRules *rules) {
    Content quiet = *content;
    quiet.diagnostics = (DiagnosticSink){0};
    texture_rules_load(rules, &quiet, CONTENT_BUNDLED, set->table);
}

SurfaceSet *surface_set_load(const Content *content, const Map *map, const SoundImport *sounds,
                             bool rules_by_prefix) {
    return surface_set_load_with(content, map, sounds, (RuleSettings){.by_prefix = rules_by_prefix});
}

SurfaceSet *surface_set_load_with(const Content *content, const Map *map, const SoundImport *sounds,
                                  RuleSettings settings) {
    SurfaceSet *set = NEW(SurfaceSet);
    Content quiet = *content; /* If the bundled script is in use, its mistakes are reported once, below. */
    quiet.diagnostics = (DiagnosticSink){0};
    set->bundled = surface_table_load(&quiet, CONTENT_BUNDLED);
    set->table = surface_table_load(content, CONTENT_ALL);
    set->table->bundled = set->bundled;
    set->rules_by_prefix = settings.by_prefix;
    texture_rules_load(&set->rules, content, CONTENT_ALL, set->table);
    set->shared_rule_count = set->rules.rules.count;
    if (settings.guesses)
        surface_set_read_bundled_rules(set, content, &set->guesses);
    set->propdata = propdata_load(content, set->table);
    if (map) {
        add_map_rules(set, content, map);
        bind_textures(set, content, map);
    }
    SoundResolver resolver = sounds ? (SoundResolver){sounds->context, sounds->resolve} : (SoundResolver){0};
    surface_table_resolve_assets(set->table, content, resolver);
    return set;
}

void surface_set_free(SurfaceSet *set) {
    if (!set)
        return;
    propdata_free(set->propdata);
    texture_rules_free(&set->rules);
    texture_rules_free(&set->guesses);
    surface_table_free(set->table);
    surface_table_free(set->bundled);
    arena_free(&set->arena);
    free(set);
}

static SurfaceId find_again(const SurfaceTable *table, const Surface *old, bool is_variant) {
    SurfaceId listed = surface_find(table, old->name);
    for (size_t id = table->listed_count; is_variant && id < table->count; id++) {
        const Surface *variant = surface_at(table, (SurfaceId)id);
        if (variant->listed == listed && strcmp(variant->gamematerial, old->gamematerial) == 0 &&
            variant->has_letter == old->has_letter && variant->silent_steps == old->silent_steps)
            return (SurfaceId)id;
    }
    return listed;
}

SurfaceId *surface_set_new_ids(const SurfaceSet *from, const SurfaceSet *to) {
    SurfaceId *new_ids = NEW_ARRAY(SurfaceId, surface_count(from->table));
    for (SurfaceId id = 0; id < surface_count(from->table); id++)
        new_ids[id] = find_again(to->table, surface_at(from->table, id), id >= from->table->listed_count);
    return new_ids;
}
