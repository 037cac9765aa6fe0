#include "tools/commands/check_source.h"

#include "engine/light/bake.h"
#include "lib/core/name_map.h"

/* Each row has the classes, and the keys that a compiler applies to them but a source does not. */
static const char *const passed_over[][2] = {
    {"*",
     "_project_* _suntexture _bleed _dirt_*_radius _dirtmode _bouncestyled _surface_radiosity _surflight* "
     "_sky_surface _spotlightautofalloff _compilerstyle_start _*_channel_mask _shadowself "
     "_shadowworldonly _switchableshadow _minlight_exclude* _minlight_mottle _autominlight* "
     "_lightcolorscale _lightmap_scale _world_units_per_luxel _external_map _diffuse_light2 light_origin "
     "zhlt_customshadow zhlt_invisible _filterradius _lightmapscale _receiveshadows _floodlight"},
    {"light*", "_dirtscale _dirtgain _bouncescale"},
    {"func_*", "_maxlight"}};

static bool is_passed_over(Str class, Str key) {
    for (size_t i = 0; i < COUNT_OF(passed_over); i++)
        for (Str patterns = str_of(passed_over[i][1]), pattern; str_split(&patterns, " ", &pattern);)
            if (str_matches(key, pattern) && str_matches(class, str_of(passed_over[i][0])))
                return true;
    return false;
}

/* Editors write 0 for a key that is off. A brush entity's `zhlt_noclip` is passed over, but not the world's.
 */
static void count_keys(IgnoredKeys *ignored, const EntityKeys *keys, bool is_world) {
    Str class = str_of(entity_keys_text(keys, "classname"));
    for (const EntityKey *key = keys->keys; key < keys->keys + keys->count; key++)
        if (*key->value && !text_equal(key->value, "0") &&
            (is_passed_over(class, str_of(key->name)) || (!is_world && text_equal(key->name, "zhlt_noclip"))))
            ignored_keys_count(ignored, "compiler", key->name);
}

/* Detail and groups are not among the entities, so they are found by the world's faces. */
static void count_merged_keys(IgnoredKeys *ignored, const World *world, Arena *arena) {
    NameMap seen = {0};
    const EntityKeys *last = NULL;
    for (uint32_t i = 0; i < world->models->face_count; i++) {
        const EntityKeys *owner = world->faces[world->models->first_face + i].owner;
        if (!owner || owner == last || text_equal(entity_keys_text(owner, "classname"), "worldspawn"))
            continue;
        last = owner;
        uint32_t *mark = name_map_slot(
            &seen, str_of(arena_format(arena, "%d:%d", owner->place.line, owner->place.column)));
        if (*mark == NOT_FOUND)
            count_keys(ignored, owner, true);
        *mark = 0;
    }
    name_map_free(&seen);
}

void check_source(const World *world, const Content *content, IgnoredKeys *ignored) {
    light_bake_destroy(light_bake_create(&(LightBakeDef){.world = world, .content = content}));
    Arena arena = {0};
    EntityList entities = entity_text_parse(&arena, world->map.entity_text, world->map.entity_file,
                                            ENTITY_LIMIT, (DiagnosticSink){0});
    for (size_t i = 0; i < entities.count; i++)
        count_keys(ignored, &entities.entities[i], i == 0);
    count_merged_keys(ignored, world, &arena);
    arena_free(&arena);
}
