#include "game/binding/surface_set.h"

#include "lib/core/content_environment.h"
#include "lib/surface/looks.h"

static ScuffLiquid liquid_of(uint32_t contents) {
    return contents & CONTENTS_LAVA    ? SCUFF_LIQUID_LAVA
           : contents & CONTENTS_SLIME ? SCUFF_LIQUID_SLIME
           : contents & CONTENTS_WATER ? SCUFF_LIQUID_WATER
                                       : SCUFF_LIQUID_NONE;
}

SurfaceId surface_for_liquid(const SurfaceTable *table, uint32_t contents) {
    return surface_of_liquid(table, liquid_of(contents));
}

static void load_rules(SurfaceSet *set, const Content *content, const Map *map, RuleSettings settings) {
    SCUFF_INIT(ScuffRulesDef, def);
    def.flags =
        (settings.by_prefix ? 0 : SCUFF_RULES_NO_PREFIXES) | (settings.guesses ? SCUFF_RULES_GUESS : 0);
    ScuffTexture *textures = NEW_ARRAY(ScuffTexture, map ? map->texture_count : 0);
    if (map) {
        for (size_t i = 0; i < map->texture_count; i++) {
            const MapTexture *texture = &map->textures[i];
            textures[i] = (ScuffTexture){texture->name, texture->surface_flags, liquid_of(texture->contents)};
        }
        def.map_name = map->name;
        def.entity_text = map->entity_text;
        def.entity_file = map->entity_file;
        def.textures = textures;
        def.texture_count = map->texture_count;
        def.texture_stride = sizeof *textures;
    }
    require_ok(scuff_rules_load(ENVIRONMENT_OF(content), set->table, &def, &set->rules));
    free(textures);
}

static void take_bindings(SurfaceSet *set, const Map *map) {
    set->texture_count = map->texture_count;
    set->texture_surfaces = ARENA_NEW(&set->arena, SurfaceId, map->texture_count);
    set->bindings = set->rules->bindings;
    const char **letters = NEW_ARRAY(const char *, map->texture_count);
    for (size_t i = 0; i < map->texture_count; i++) {
        SCUFF_INIT(ScuffBinding, binding);
        require_ok(scuff_rules_binding(set->rules, i, &binding));
        require_ok(scuff_surfaces_variant(set->table, binding.surface, binding.gamematerial,
                                          binding.silent_steps, &set->texture_surfaces[i]));
        letters[i] = binding.gamematerial;
    }
    set->face_letters = face_letters_make(&set->arena, set->table, map, letters);
    free(letters);
}

static ScuffSoundId resolve_sound(void *context, const ScuffSoundRequest *request) {
    const SoundImport *sounds = context;
    Place place = {request->file, request->line, request->column};
    return sounds->resolve(sounds->context, &(SoundRequest){request->name, request->fallback, place});
}

ScuffRules *bundled_rules_load(const Content *content, const SurfaceTable *table) {
    ScuffEnvironment *environment = ENVIRONMENT_OF(content);
    environment->files = environment->stock_files;
    environment->report = NULL;
    ScuffRules *rules;
    require_ok(scuff_rules_load(environment, table, NULL, &rules));
    return rules;
}

SurfaceSet *surface_set_load(const Content *content, const Map *map, const SoundImport *sounds,
                             bool rules_by_prefix) {
    return surface_set_load_with(content, map, sounds, (RuleSettings){.by_prefix = rules_by_prefix});
}

SurfaceSet *surface_set_load_with(const Content *content, const Map *map, const SoundImport *sounds,
                                  RuleSettings settings) {
    SurfaceSet *set = NEW(SurfaceSet);
    require_ok(scuff_surfaces_load(ENVIRONMENT_OF(content), &set->table));
    load_rules(set, content, map, settings);
    set->propdata = propdata_load(content, set->table);
    if (map)
        take_bindings(set, map);
    if (sounds && sounds->resolve)
        require_ok(scuff_surfaces_resolve_sounds(set->table, resolve_sound, (void *)sounds));
    surface_table_resolve_looks(set->table, content, &set->arena);
    return set;
}

void surface_set_free(SurfaceSet *set) {
    if (!set)
        return;
    propdata_free(set->propdata);
    scuff_rules_destroy(set->rules);
    scuff_surfaces_destroy(set->table);
    arena_free(&set->arena);
    free(set);
}

static SurfaceId find_again(const SurfaceTable *table, const Surface *old, bool is_variant) {
    SurfaceId listed = scuff_surfaces_find(table, old->name);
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
