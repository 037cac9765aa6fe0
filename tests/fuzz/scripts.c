/* Targets for the text formats that need no running game. */
#include "client/particles.h"
#include "engine/platform/os.h"
#include "engine/play/config_text.h"
#include "engine/render/animation.h"
#include "game/binding/surface_set.h"
#include "lib/surface/pair.h"
#include "lib/synth/catalog.h"
#include "lib/synth/live_sound.h"
#include "lib/synth/live_table.h"
#include "lib/synth/synth.h"
#include "tests/fuzz/targets.h"
#include "tests/support/system.h"
#include "tools/commands/surface_print.h"

enum { ITEMS_USED = 4 }; /* the last few of what was read are put to use */

static size_t first_used(size_t count) {
    return count > ITEMS_USED ? count - ITEMS_USED : 0;
}

static void check_pair(const SurfaceTable *table, SurfaceId a, SurfaceId b) {
    bool product = (a + b) % 2;
    ScuffPair one = surface_pair(table, a, b, product);
    ScuffPair other = surface_pair_explain(table, b, a, product).pair;
    PROMISE(one.friction == other.friction && one.restitution == other.restitution);
    PROMISE(isfinite(one.friction) && one.friction >= 0 && isfinite(one.restitution) && one.restitution >= 0);
    PROMISE(surface_impact_explain(table, a, b, 100).name && surface_scrape_explain(table, a, b).name);
}

void fuzz_surfaces(const Trial *trial) {
    SurfaceSet *set = surface_set_load(trial->content, &trial->room->map, NULL, trial->input.length % 2);
    SurfaceId last = (SurfaceId)surface_count(set->table) - 1;
    for (size_t i = 0; i < set->texture_count; i++)
        PROMISE(set->texture_surfaces[i] <= last && *set->bindings[i].rule);
    for (SurfaceId id = (SurfaceId)first_used(last + 1); id <= last; id++)
        check_pair(set->table, id, last);
    FILE *nowhere = os_open_to_write(NULL_DEVICE);
    PROMISE(nowhere);
    surface_print_json(nowhere, set->table, last, true);
    surface_print_script(nowhere, set->table, (SurfaceId)set->table->listed_count - 1);
    fclose(nowhere);
    surface_set_free(set);
}

static void check_propdata(const SurfaceSet *set, const PropEntry *entry) {
    PropData data = {.chosen = entry};
    for (PropKey key = 0; key < PROP_KEY_COUNT; key++)
        PROMISE(isfinite(propdata_number(data, key, 0)) && propdata_number(data, key, 0) >= 0);
    const PropValue *surface = propdata_value(data, PROP_SURFACE), *list = propdata_value(data, PROP_GIBS);
    PROMISE(!surface || surface->surface < surface_count(set->table));
    PROMISE(propdata_number(data, PROP_GIB_COUNT, 0) <= GIB_COUNT_LIMIT);
    for (size_t i = 0; list && i < list->gibs->count; i++) {
        const Gib *gib = &list->gibs->gibs[i];
        PROMISE(i < GIB_LIST_LIMIT && gib->model && gib->body_count <= GIB_BODY_LIMIT);
        PROMISE(gib->alpha >= 0 && gib->alpha <= 1 && v3_is_finite(gib->colour) && isfinite(gib->seconds));
    }
}

void fuzz_propdata(const Trial *trial) {
    SurfaceSet *set = surface_set_load(trial->content, NULL, NULL, true);
    check_propdata(set, propdata_of_model(set->propdata, trial->content, "models/input.glb"));
    for (size_t i = first_used(set->propdata->entries.count); i < set->propdata->entries.count; i++)
        check_propdata(set, set->propdata->entries.items[i]);
    surface_set_free(set);
}

static void check_stage(const Stage *stage, double time) {
    UvTransform transform = stage_transform_at(stage, time);
    PROMISE(v3_is_finite(transform.u) && v3_is_finite(transform.v));
    PROMISE(isfinite(wave_at(&stage->brightness, time)) && isfinite(wave_at(&stage->opacity, time)));
    int frame = stage->image_count ? frame_at(time, stage->frames_per_second, stage->image_count) : 0;
    PROMISE(frame >= 0 && frame < STAGE_FRAME_LIMIT);
}

void fuzz_materials(const Trial *trial) {
    const Map *map = &trial->room->map;
    MaterialLibrary *library = material_library_open(trial->content);
    Arena arena = {0};
    for (size_t i = 0; i < map->texture_count; i++) {
        Shader shader =
            shader_read(&arena, material_find(library, map->textures[i].name), trial->content->diagnostics);
        for (int stage = 0; stage < shader.stage_count; stage++)
            check_stage(&shader.stages[stage], 1234.5);
    }
    arena_free(&arena);
    material_library_close(library);
    surface_set_free(surface_set_load(trial->content, map, NULL, true));
}

void fuzz_particles(const Trial *trial) {
    EffectLibrary library = effect_library_load(trial->content);
    Particles particles = {0};
    Random random = {1};
    for (size_t i = first_used(library.layers.count); i < library.layers.count; i++)
        particles_spawn(&particles, &library.layers.items[i], IMAGE_WHITE, (Burst){{0, 0, 1}, {0, 0, 1}, 1},
                        &random);
    for (int tick = 0; tick < 3; tick++)
        particles_tick(&particles, &trial->room->map);
    Camera camera = camera_place(&(CameraLag){0}, &(View){.eye = {-64, 0, 32}}, 1, v3(0, 0, 0), 90);
    Sprites sprites = {0};
    particles_add_sprites(&particles, &camera, 0.5F, &sprites);
    for (size_t i = 0; i < sprites.count; i++)
        PROMISE(v3_is_finite(sprites.items[i].origin) && v3_is_finite(sprites.items[i].right));
    ARRAY_FREE(sprites);
    particles_free(&particles);
    effect_library_free(&library);
}

/* Whatever the file holds, a setting that is saved must be there to be read, and saving it again is idle. */
void fuzz_config(const Trial *trial) {
    static const char *const commands[] = {"fov 100", "bind w \"+forward; echo go\"", "unbind q"};
    Arena arena = {0};
    const char *text = text_decode(&arena, trial->input.text, trial->input.length, trial->path).characters;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        text = config_text_set(&arena, text, commands[i]);
        PROMISE(config_text_mentions(text, commands[i]));
        PROMISE(strcmp(config_text_set(&arena, text, commands[i]), text) == 0);
    }
    arena_free(&arena);
}

static void strike_once(const LiveMaterial *material) {
    PROMISE(material);
    Touch touch = live_usual_touch();
    LiveObject object;
    LiveImpact impact;
    live_object_design(&object, &touch.form, material, 1, 1);
    live_impact_design(&impact, &object, &touch, -20, 1);
    LiveSound *sound = NEW(LiveSound);
    live_sound_start(sound, &object, 1);
    live_sound_strike(sound, &impact, 0);
    PROMISE(isfinite(live_sound_level(sound)));
    free(sound);
}

void fuzz_recipes(const Trial *trial) {
    enum { LARGEST_RENDERED = 50000 }; /* floats; longer sounds would take most of the fuzzer's time */
    Catalog catalog = {0};
    if (catalog_read(&catalog, trial->content) && catalog.sets.count) {
        const SoundSet *set = &ARRAY_LAST(catalog.sets);
        PROMISE(!strstr(sound_set_path(&catalog.arena, set, 0), ".."));
        size_t size = synth_workspace_size(&set->recipe);
        if (size <= LARGEST_RENDERED) {
            float *workspace = NEW_ARRAY(float, size);
            synth_render(&set->recipe, sound_set_seed(set, 0), workspace);
            free(workspace);
        }
    }
    catalog_free(&catalog);
    LiveTable *table = live_table_read(trial->content);
    Suggestion nearest = live_table_suggest(table, "bell");
    char name[RECIPE_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", STR_ARGS(nearest.best));
    if (*name)
        strike_once(live_table_find(table, name));
    live_table_free(table);
}
