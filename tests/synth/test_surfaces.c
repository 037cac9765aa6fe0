/* The bundled surface script and texture patterns, as the game reads them. */
#include "game/binding/surface_set.h"
#include "lib/sound_defs/sound_defs.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

typedef struct Bundle {
    Scratch *scratch;
    SoundDefs *defs;
    ARRAY(const SoundDef *) sounds; /* A SoundId is an index here, plus 1. */
    SurfaceSet *set;
} Bundle;

static SoundId resolve(void *context, const SoundRequest *request) {
    Bundle *bundle = context;
    if (!*request->name)
        return NO_SOUND;
    const SoundDef *def = sound_defs_find(bundle->defs, request->name, CONTENT_BUNDLED);
    require(def, "there is no soundDef %s", request->name);
    ARRAY_PUSH(bundle->sounds, def);
    return (SoundId)bundle->sounds.count;
}

static int load(void **state) {
    Bundle *bundle = *state = NEW(Bundle);
    bundle->scratch = scratch_create();
    const Content *content = scratch_content(bundle->scratch, true);
    bundle->defs = sound_defs_read(content);
    bundle->set = surface_set_load(content, NULL, &(SoundImport){bundle, .resolve = resolve}, true);
    scratch_expect_clean(bundle->scratch);
    return 0;
}

static int unload(void **state) {
    Bundle *bundle = *state;
    surface_set_free(bundle->set);
    ARRAY_FREE(bundle->sounds);
    scuff_sounds_destroy(bundle->defs);
    scratch_destroy(bundle->scratch);
    free(bundle);
    return 0;
}

static const Surface *named(const Bundle *bundle, Str name) {
    SurfaceId id = surface_find_str(bundle->set->table, name);
    require(id != NO_SURFACE, "there is no surface %.*s", STR_ARGS(name));
    return surface_at(bundle->set->table, id);
}

static void expect_samples(const Bundle *bundle, const Surface *surface, SoundSlot slot, size_t least) {
    require(surface->sounds[slot] != NO_SOUND, "%s is silent in slot %d", surface->name, slot);
    const SoundDef *def = bundle->sounds.items[surface->sounds[slot] - 1];
    bool loops = slot == SLOT_SCRAPE_ROUGH || slot == SLOT_SCRAPE_SMOOTH || slot == SLOT_ROLL;
    require(def->sample_count >= least, "%s has too few samples", def->name);
    require(loops == !!(def->flags & SOUND_LOOPING), "%s is in the wrong kind of slot", def->name);
}

TEST(the_names_that_source_mappers_type_are_there) {
    Str names =
        str_of("default concrete concrete_block brick rock gravel dirt mud sand grass foliage snow ice "
               "tile plaster carpet cardboard paper wood wood_crate wood_plank wood_panel solidmetal "
               "metal metal_box metal_barrel metalgrate metalvent chainlink glass glassbottle pottery "
               "computer plastic rubber flesh alienflesh water wade slosh slime lava ladder woodladder");
    for (Str name; str_split(&names, " ", &name);)
        assert_true(named(*state, name)->density > 0);
}

TEST(every_audible_surface_has_variants_to_choose_from) {
    static const size_t LEAST[] = {
        [SLOT_STEP_LEFT] = 2,   [SLOT_STEP_RIGHT] = 2,   [SLOT_BULLET] = 3,        [SLOT_IMPACT_HARD] = 3,
        [SLOT_IMPACT_SOFT] = 3, [SLOT_SCRAPE_ROUGH] = 1, [SLOT_SCRAPE_SMOOTH] = 1, [SLOT_ROLL] = 1};
    const Bundle *bundle = *state;
    for (SurfaceId id = 0; id < surface_count(bundle->set->table); id++) {
        const Surface *surface = surface_at(bundle->set->table, id);
        for (SoundSlot slot = 0; surface->letter != 'X' && slot < COUNT_OF(LEAST); slot++)
            expect_samples(bundle, surface, slot, LEAST[slot]);
    }
    for (SoundSlot slot = 0; slot < SLOT_COUNT; slot++)
        expect_samples(bundle, surface_at(bundle->set->table, DEFAULT_SURFACE), slot, 1);
}

TEST(each_letter_stands_for_its_plain_surface) {
    const Bundle *bundle = *state;
    Str pairs = str_of("C concrete M metal D dirt V metalvent G metalgrate T tile S slosh W wood P computer "
                       "Y glass F flesh H alienflesh O foliage N snow K snow_packed");
    for (Str letter, name; str_split(&pairs, " ", &letter) && str_split(&pairs, " ", &name);) {
        const Surface *surface = named(bundle, name);
        assert_int_equal(surface_for_letter(bundle->set->table, letter), surface->listed);
        expect_samples(bundle, surface, SLOT_BREAK, 2);
    }
}

TEST(hollow_things_weigh_what_real_ones_do) {
    static const struct {
        const char *name;
        double area, kilograms; /* area in square units */
    } SHELLS[] = {{"wood_crate", 6 * 32 * 32, 25},
                  {"metal_box", 6 * 32 * 32, 32},
                  {"cardboard", 6 * 24 * 24, 2.3},
                  {"metal_barrel", 3.1416 * (24 * 36 + 2 * 12 * 12), 19},
                  {"glassbottle", 3.1416 * (3 * 10 + 2 * 1.5 * 1.5), 0.5}};
    for (size_t i = 0; i < COUNT_OF(SHELLS); i++) {
        const Surface *surface = named(*state, str_of(SHELLS[i].name));
        double mass = surface->density * surface->thickness * SHELLS[i].area * pow(0.0254, 3);
        assert_near(mass, SHELLS[i].kilograms, 0.1 * SHELLS[i].kilograms);
    }
}

TEST(patterns_find_materials_and_pass_over_words_that_only_look_like_them) {
    const Bundle *bundle = *state;
    Str pairs = str_of("wizwood1_3 wood  +0METAL1_2 metal  {grate4a metalgrate  crate0_top wood_crate "
                       "-1crete2_flr5 concrete  textures/base_floor/clang_floor metal  duct_flr01 metalvent "
                       "textures/base_floor/dirt dirt  textures/x/stonesteps_dirty rock  sandstone2 rock "
                       "textures/gothic_floor/metalbridge06 metal  textures/north/ice01 ice  old_ice ice "
                       "wood_ladder woodladder  mud02 dirt_wet  out_grss1 grass  comp1_4 computer "
                       "office - police_sign - slice - event_board - inventory - thousand - drugstore - "
                       "concave - company - velocity - broadway - "
                       "rocket default  reptile default  contrail default  outdoor1 default");
    for (Str texture, want; str_split(&pairs, " ", &texture) && str_split(&pairs, " ", &want);) {
        const char *name = arena_string(&bundle->scratch->arena, texture);
        const TextureRule *rule = texture_rules_match_pattern(&bundle->set->rules->in_force, name).rule;
        const char *got = rule ? surface_at(bundle->set->table, rule->surface)->name : "-";
        require(str_is(want, got), "%s is %s, not %.*s", name, got, STR_ARGS(want));
    }
    /* A plain name would take precedence over a map's surfaceparms, so only the props' materials have one. */
    for (size_t i = 0; i < bundle->set->rules->in_force.rules.count; i++) {
        const TextureRule *rule = &bundle->set->rules->in_force.rules.items[i];
        require(rule->is_pattern != str_starts_with(str_of(rule->name), "scuff/"), "the rule for %s",
                rule->name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_names_that_source_mappers_type_are_there),
        cmocka_unit_test(every_audible_surface_has_variants_to_choose_from),
        cmocka_unit_test(each_letter_stands_for_its_plain_surface),
        cmocka_unit_test(hollow_things_weigh_what_real_ones_do),
        cmocka_unit_test(patterns_find_materials_and_pass_over_words_that_only_look_like_them),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
