/* The surface table and the texture rules, through the public headers alone. */
#include "tests/library/sample_game.h"

#include <stdio.h>

typedef struct Loaded {
    Rig rig;
    ScuffSurfaces *table;
} Loaded;

static int load(void **state) {
    Loaded *loaded = *state = test_malloc(sizeof(Loaded));
    rig_begin(&loaded->rig, sample_game, sample_stock);
    return scuff_surfaces_load(&loaded->rig.environment, &loaded->table);
}

static int destroy(void **state) {
    Loaded *loaded = *state;
    scuff_surfaces_destroy(loaded->table);
    rig_end(&loaded->rig);
    test_free(loaded);
    return 0;
}

static ScuffSurfaces *table_of(void **state) {
    return ((Loaded *)*state)->table;
}

static Rig *rig_of(void **state) {
    return &((Loaded *)*state)->rig;
}

static ScuffSurface values_of(const ScuffSurfaces *table, ScuffSurfaceId id) {
    SCUFF_INIT(ScuffSurface, surface);
    assert_ok(scuff_surfaces_get(table, id, &surface));
    return surface;
}

TEST(it_lists_surfaces_with_their_values_and_bases) {
    const ScuffSurfaces *table = table_of(state);
    const char *const names[] = {"default", "wood", "metal", "water", "oak", "ice", "felt"};
    assert_int_equal(scuff_surfaces_count(table), 7);
    for (ScuffSurfaceId id = 0; id < 7; id++)
        assert_string_equal(values_of(table, id).name, names[id]);
    ScuffSurfaceId oak = scuff_surfaces_find(table, "OAK"), wood = scuff_surfaces_find_letter(table, "w");
    ScuffSurface values = values_of(table, oak);
    assert_true(values.original == oak && values.base == wood);
    assert_true(values.density == 750 && values.friction == 0.4F && values.jump_factor == 1);
    assert_string_equal(values.gamematerial, "W");
    assert_string_equal(values.effect, "wood.chips");
    assert_true(scuff_surfaces_is_based_on(table, oak, wood) &&
                !scuff_surfaces_is_based_on(table, wood, oak));
    assert_true(values_of(table, scuff_surfaces_find(table, "ice")).rolling_friction == 0.005F);
    assert_string_equal(
        rig_of(state)->log,
        "scripts/source.txt:3:45: warning unknown-key: unknown key 'fricton'; did you mean 'friction'?\n");
}

static void note_extra(void *text, const char *key, const char *value) {
    sprintf(strchr(text, '\0'), "%s=%s;", key, value);
}

TEST(unknown_keys_are_kept_and_inherited) {
    const ScuffSurfaces *table = table_of(state);
    ScuffSurfaceId oak = scuff_surfaces_find(table, "oak");
    assert_string_equal(scuff_surfaces_extra(table, oak, "Burns"), "1");
    assert_null(scuff_surfaces_extra(table, oak, "melts"));
    char seen[64] = "";
    assert_ok(scuff_surfaces_visit_extras(table, oak, note_extra, seen));
    assert_string_equal(seen, "grain=f\xC3\xAFne;burns=1;");
}

static ScuffPair pair_of(const ScuffSurfaces *table, const char *a, const char *b, uint32_t flags) {
    SCUFF_INIT(ScuffPair, pair);
    assert_ok(scuff_surfaces_pair(table, scuff_surfaces_find(table, a), scuff_surfaces_find(table, b), flags,
                                  &pair));
    return pair;
}

TEST(a_pair_blends_or_follows_against_without_allocating) {
    const ScuffSurfaces *table = table_of(state);
    size_t allocations = rig_of(state)->allocations;
    ScuffPair pair = pair_of(table, "oak", "ice", 0);
    assert_near(pair.friction, 0.2, 1e-6);
    assert_true(pair.restitution == 0.5F && pair.rolling_friction == 0.02F);
    assert_near(pair_of(table, "oak", "ice", SCUFF_PAIR_PRODUCT_RESTITUTION).restitution, 0.1, 1e-6);
    assert_true(pair_of(table, "oak", "metal", 0).friction == 0.33F);
    assert_int_equal(rig_of(state)->allocations, allocations);
}

static ScuffSoundId number_sound(void *context, const ScuffSoundRequest *request) {
    (void)context;
    if (strcmp(request->name, "Wood.Hard") != 0)
        return 1;
    assert_string_equal(request->file, "scripts/common.txt");
    assert_int_equal(request->line, 3);
    return strcmp(request->fallback, "Stock.Wood") == 0 ? 77 : 2;
}

TEST(sounds_come_by_name_and_by_the_callers_handles) {
    ScuffSurfaces *table = table_of(state);
    ScuffSurfaceId oak = scuff_surfaces_find(table, "oak");
    assert_string_equal(scuff_surfaces_sound_name(table, oak, SCUFF_SLOT_RUN_RIGHT), "Wood.Left");
    assert_string_equal(scuff_surfaces_sound_name(table, oak, SCUFF_SLOT_BREAK), "Stock.Splinter");
    assert_string_equal(scuff_surfaces_sound_name(table, oak, SCUFF_SLOT_ROLL), "");
    assert_int_equal(scuff_surfaces_sound(table, oak, SCUFF_SLOT_IMPACT_HARD), SCUFF_NO_SOUND);
    assert_ok(scuff_surfaces_resolve_sounds(table, number_sound, NULL));
    assert_int_equal(scuff_surfaces_sound(table, oak, SCUFF_SLOT_IMPACT_HARD), 77);
    assert_int_equal(scuff_surfaces_sound(table, oak, SCUFF_SLOT_ROLL), SCUFF_NO_SOUND);
}

TEST(a_variant_takes_a_letter_and_is_made_once) {
    ScuffSurfaces *table = table_of(state);
    ScuffSurfaceId felt = scuff_surfaces_find(table, "felt"), oak = scuff_surfaces_find(table, "oak"), id,
                   again;
    char letter[] = "w";
    assert_ok(scuff_surfaces_variant(table, felt, letter, false, &id));
    letter[0] = '?';
    assert_true(id == scuff_surfaces_count(table) && values_of(table, id).original == felt);
    assert_string_equal(values_of(table, id).gamematerial, "W");
    assert_string_equal(scuff_surfaces_sound_name(table, id, SCUFF_SLOT_IMPACT_HARD), "Stock.Wood");
    size_t blocks = rig_of(state)->live_blocks;
    for (int i = 0; i < 1000; i++)
        assert_ok(scuff_surfaces_variant(table, felt, "W", false, &again));
    assert_true(again == id && rig_of(state)->live_blocks == blocks);

    assert_ok(scuff_surfaces_variant(table, oak, "M", false, &id));
    assert_int_equal(id, oak);
    assert_ok(scuff_surfaces_variant(table, oak, NULL, true, &id));
    assert_true(values_of(table, id).has_silent_steps);
    assert_string_equal(scuff_surfaces_sound_name(table, id, SCUFF_SLOT_WALK_LEFT), "");
}

static void expect_binding(const ScuffSurfaces *table, const ScuffBinding *binding, const char *expected) {
    char text[256];
    static const char *const kinds[] = {"surfaceprop", "rule",  "surfaceparm", "liquid",
                                        "pattern",     "guess", "default"};
    snprintf(text, sizeof text, "%s %s %s:%d %s%s", values_of(table, binding->surface).name,
             kinds[binding->kind], binding->file ? binding->file : "", binding->line,
             binding->gamematerial ? binding->gamematerial : "-", binding->silent_steps ? " nosteps" : "");
    assert_string_equal(text, expected);
}

TEST(each_texture_takes_the_first_source_that_covers_it) {
    const char *const expected[] = {"oak surfaceprop textures/panel.mat:2 -",
                                    "wood rule sound/materials.txt:1 -",
                                    "metal rule maps/yard_materials.txt:1 -",
                                    "metal surfaceparm scripts/base.shader:3 M",
                                    "metal surfaceparm :0 M",
                                    "water liquid :0 -",
                                    "metal pattern sound/materials.txt:3 -",
                                    "wood guess sound/materials.txt:1 -",
                                    "ice rule sound/yard/own.txt:1 -",
                                    "ice rule sound/materials.txt:2 -",
                                    "felt rule sound/materials_more.txt:1 W nosteps",
                                    "default default :0 -"};
    ScuffRules *rules;
    SCUFF_INIT(ScuffBinding, binding);
    assert_ok(scuff_rules_load(&rig_of(state)->environment, table_of(state), &sample_map, &rules));
    for (size_t i = 0; i < sample_map.texture_count; i++) {
        assert_ok(scuff_rules_binding(rules, i, &binding));
        expect_binding(table_of(state), &binding, expected[i]);
    }
    assert_int_equal(scuff_rules_binding(rules, sample_map.texture_count, &binding), SCUFF_ERROR_ARGUMENT);
    assert_contains(rig_of(state)->log, "sound/materials.txt:4:1: warning unknown-letter");
    scuff_rules_destroy(rules);
}

TEST(any_name_is_matched_by_the_rules_that_are_asked_for) {
    SCUFF_INIT(ScuffRulesDef, strict);
    strict.flags = SCUFF_RULES_NO_PREFIXES;
    const struct {
        const ScuffRulesDef *def;
        const char *name, *expected;
    } cases[] = {{NULL, "{Crate2", "wood rule sound/materials.txt:1 -"},
                 {NULL, "+1door", "oak rule sound/materials.txt:5 -"},
                 {NULL, "oldplank", "default default :0 -"},
                 {&strict, "crate2", "default default :0 -"},
                 {&sample_map, "crate2", "metal rule maps/yard_materials.txt:1 -"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ScuffRules *rules;
        SCUFF_INIT(ScuffBinding, binding);
        assert_ok(scuff_rules_load(&rig_of(state)->environment, table_of(state), cases[i].def, &rules));
        assert_ok(scuff_rules_match(rules, cases[i].name, &binding));
        expect_binding(table_of(state), &binding, cases[i].expected);
        scuff_rules_destroy(rules);
    }
}

TEST(bad_arguments_are_refused) {
    ScuffSurfaces *table = table_of(state), *other = table;
    ScuffSurfaceId beyond = scuff_surfaces_count(table);
    const ScuffEnvironment *environment = &rig_of(state)->environment;
    ScuffRules *rules;
    SCUFF_INIT(ScuffPair, pair);
    SCUFF_INIT(ScuffSurface, surface);
    ScuffRulesDef no_stride = sample_map, no_name = sample_map;
    no_stride.texture_stride = 0;
    no_name.textures = &(ScuffTexture){0};
    no_name.texture_count = 1;
    const ScuffResult results[] = {
        scuff_surfaces_load(NULL, &other),
        scuff_surfaces_load(&(ScuffEnvironment){0}, &other),
        scuff_surfaces_load(environment, NULL),
        scuff_surfaces_load(
            &(ScuffEnvironment){sizeof *environment, .files = &(ScuffFiles){.size = sizeof(ScuffFiles)}},
            &other),
        scuff_surfaces_load(&(ScuffEnvironment){sizeof *environment, .allocator = &(ScuffAllocator){0}},
                            &other),
        scuff_surfaces_get(table, beyond, &surface),
        scuff_surfaces_get(table, 0, &(ScuffSurface){0}),
        scuff_surfaces_get(NULL, 0, &surface),
        scuff_surfaces_pair(table, 0, SCUFF_NO_SURFACE, 0, &pair),
        scuff_surfaces_pair(table, 0, 0, 0, NULL),
        scuff_surfaces_variant(table, beyond, "M", true, &(ScuffSurfaceId){0}),
        scuff_surfaces_visit_extras(table, 0, NULL, NULL),
        scuff_surfaces_resolve_sounds(table, NULL, NULL),
        scuff_rules_load(environment, NULL, NULL, &rules),
        scuff_rules_load(environment, table, &no_stride, &rules),
        scuff_rules_load(environment, table, &no_name, &rules),
        scuff_rules_match(NULL, "crate", &(ScuffBinding){.size = sizeof(ScuffBinding)})};
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        require(results[i] == SCUFF_ERROR_ARGUMENT, "call %zu gives: %s", i, scuff_result_text(results[i]));
    assert_true(!other && !rules);
    assert_int_equal(scuff_surfaces_find(table, NULL), SCUFF_NO_SURFACE);
    assert_false(scuff_surfaces_is_based_on(table, beyond, SCUFF_DEFAULT_SURFACE));
    assert_null(scuff_surfaces_extra(table, beyond, "burns"));
    assert_string_equal(scuff_surfaces_sound_name(table, 1, (ScuffSoundSlot)15), "");
}

#define loaded_test(name) cmocka_unit_test_setup_teardown(name, load, destroy)

int main(void) {
    const struct CMUnitTest tests[] = {loaded_test(it_lists_surfaces_with_their_values_and_bases),
                                       loaded_test(unknown_keys_are_kept_and_inherited),
                                       loaded_test(a_pair_blends_or_follows_against_without_allocating),
                                       loaded_test(sounds_come_by_name_and_by_the_callers_handles),
                                       loaded_test(a_variant_takes_a_letter_and_is_made_once),
                                       loaded_test(each_texture_takes_the_first_source_that_covers_it),
                                       loaded_test(any_name_is_matched_by_the_rules_that_are_asked_for),
                                       loaded_test(bad_arguments_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
