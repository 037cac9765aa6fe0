/* Reading propdata. */
#include "game/binding/surface_set.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <stdio.h>

typedef struct Sample {
    Scratch *scratch;
    const Content *content;
    SurfaceSet *set;
} Sample;

/* The files are paths and texts in turn, and end with NULL. */
static Sample load(const char *const *files) {
    Sample sample = {.scratch = scratch_create()};
    for (; *files; files += 2)
        scratch_write(sample.scratch, files[0], files[1]);
    sample.content = scratch_content(sample.scratch, true);
    sample.set = surface_set_load(sample.content, NULL, NULL, true);
    return sample;
}

#define LOAD(...) load((const char *[]){__VA_ARGS__, NULL})
#define SCRIPT "scripts/propdata.txt"

static void unload(Sample *sample) {
    surface_set_free(sample->set);
    scratch_destroy(sample->scratch);
}

static PropData entry(const Sample *sample, const char *name) {
    PropData data = {.chosen = propdata_find(sample->set->propdata, str_of(name))};
    require(data.chosen, "there is no entry %s", name);
    return data;
}

static float health(const Sample *sample, const char *name) {
    return propdata_number(entry(sample, name), PROP_HEALTH, -1);
}

TEST(values_come_from_the_nearest_base_wherever_it_stands) {
    const char *script =
        "#base more.txt\n\"PropData.txt\"\n{\n"
        "Desk { \"MASS\" \"12,5\" base Frail surfaceprop gs_material_wood health 9 [$X360] }\n"
        "frail { base deep health 20 dmg.club 2 fire_interactions { flammable yes } dmg.club 1 }\n"
        "shared { health 2 } mine { base Wooden.Medium } Wooden.Base { inertia 4 } }\n";
    Sample sample = LOAD(SCRIPT, script, "scripts/more.txt",
                         "x { deep { health 1 mass 1 volume 2 } shared { health 1 mass 3 } }",
                         "scripts/propdata/extra.txt", "bare { base desk }");
    scratch_expect_clean(sample.scratch);
    PropData desk = entry(&sample, "bare");
    assert_true(health(&sample, "bare") == 20 && propdata_number(desk, PROP_MASS, 0) == 12.5F);
    assert_near(propdata_number(desk, PROP_VOLUME, 0), 2 / (0.0254 * 0.0254 * 0.0254), 1);
    assert_int_equal(propdata_value(desk, PROP_SURFACE)->surface,
                     scuff_surfaces_find(sample.set->table, "wood"));
    assert_true(health(&sample, "shared") == 2 &&
                propdata_number(entry(&sample, "shared"), PROP_MASS, 0) == 3);
    /* The bundled entries are still there, and one that is replaced keeps nothing. */
    assert_true(health(&sample, "mine") > 0 && propdata_number(entry(&sample, "mine"), PROP_INERTIA, 0) == 4);
    assert_null(propdata_value(entry(&sample, "mine"), PROP_BLAST_SCALE));
    const PropDataSet *set = sample.set->propdata;
    assert_true(set->idle_keys.count == 2 && set->idle_keys.items[0].count == 2);
    assert_string_equal(set->idle_keys.items[0].name, "dmg.club");
    unload(&sample);
}

TEST(gib_lists_have_nuclides_attributes_and_sources_backslashes) {
    Sample sample = LOAD(
        SCRIPT, "PropData.txt { a { breakable_model chunks } b { base a breakable_model \"\" }\n"
                "BreakableModels { Chunks {\n"
                "\"models/g.mdl#submodels=8#rendermode=1#rendercolor=255 0 51#impactdecal=Blood\" \"2.5\"\n"
                "\"models\\Gibs\\new.mdl\"\n\"models/third.mdl\" 1 } } }");
    scratch_expect_clean(sample.scratch);
    const GibList *list = propdata_value(entry(&sample, "a"), PROP_GIBS)->gibs;
    assert_int_equal(list->count, 3);
    assert_string_equal(list->gibs[0].model, "models/g.mdl");
    assert_true(list->gibs[0].body_count == 8 && list->gibs[0].render_mode == 1 &&
                list->gibs[0].seconds == 2.5F);
    assert_near(list->gibs[0].colour.z, 0.2, 1e-6);
    assert_string_equal(list->gibs[1].model, "models\\Gibs\\new.mdl");
    assert_int_equal(propdata_value(entry(&sample, "b"), PROP_GIBS)->gibs->count, 0);
    unload(&sample);
}

TEST(a_models_file_is_read_however_it_is_wrapped) {
    static const char *const texts[] = {
        "PropData.txt\n{\nprop_data\n{\n\"health\" \"30\"\n}\n}", "{ prop_data { health 30 } }", "health 30",
        "$keyvalues { prop_data { base Wooden.Tiny health 30 } physgun_interactions { health 1 } }",
        "prop_data { health 30 breakable_model own } BreakableModels { own { a.glb 1 } }"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Sample sample = LOAD(i % 2 ? "models/a.propdata" : "models/a.vvm.propdata", texts[i]);
        PropData data = {.of_model =
                             propdata_of_model(sample.set->propdata, sample.content, "MODELS\\a.vvm")};
        assert_near(propdata_number(data, PROP_HEALTH, 0), 30, 0);
        assert_null(propdata_of_model(sample.set->propdata, sample.content, "models/b.vvm"));
        scratch_expect_clean(sample.scratch);
        unload(&sample);
    }
}

TEST(a_models_own_list_hides_the_scripts_only_for_that_model) {
    Sample sample = LOAD(SCRIPT, "x { BreakableModels { Bits { shared.glb 1 } } }", "a.propdata",
                         "prop_data { breakable_model Bits } BreakableModels { Bits { own.glb 1 } }",
                         "b.propdata", "prop_data { breakable_model Bits }");
    const PropEntry *a = propdata_of_model(sample.set->propdata, sample.content, "a.glb");
    const PropEntry *b = propdata_of_model(sample.set->propdata, sample.content, "b.glb");
    assert_string_equal(a->values[PROP_GIBS]->gibs->gibs[0].model, "own.glb");
    assert_string_equal(b->values[PROP_GIBS]->gibs->gibs[0].model, "shared.glb");
    unload(&sample);
}

TEST(each_mistake_has_its_line_and_cause_and_the_rest_is_read) {
    static const struct {
        const char *text, *code, *words;
    } cases[] = {{"a { helth 5 }", "unknown-key", "did you mean 'health'"},
                 {"a { base goodd }", "unknown-base", "did you mean 'good'"},
                 {"a { base b } b { base c } c { base a }", "circular-base", "circle"},
                 {"a { base a }", "circular-base", "circle"},
                 {"a { mass heavy }", "bad-number", "not 'heavy'"},
                 {"a { mass 12kg }", "bad-number", "read as 12"},
                 {"a { damping -1 }", "negative-value", "read as 0"},
                 {"a { volume 4000 }", "out-of-range", "cubic units"},
                 {"a { breakable_count 500 }", "limit", "32"},
                 {"a { surfaceprop wod }", "unknown-surface", "did you mean 'wood'"},
                 {"a { breakable_model Chunk } BreakableModels { Chunks {} }", "unknown-gibs", "'Chunks'"},
                 {"BreakableModels { c { a.mdl#submodel=2 1 } }", "unknown-key", "'submodels'"},
                 {"BreakableModels { a.mdl 1 }", "stray-text", "list of gibs"},
                 {"a { mass\nhealth 1 }", "missing-value", "'mass'"},
                 {"a { health 1", "missing-brace", "'a' has no closing"},
                 {"a health 1 }", "missing-brace", "no opening"},
                 {"a { } mass 1", "stray-text", "too many"},
                 {"{ health 1 }", "missing-name", "no name"},
                 {"a { } a { }", "duplicate-entry", "line 2"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        Sample sample =
            LOAD(SCRIPT, arena_format(&arena, "PropData.txt {\n%s\ngood { health 7 } }", cases[i].text));
        const Diagnostic *found = scratch_expect(sample.scratch, cases[i].code);
        assert_contains(found->message, cases[i].words);
        assert_contains(found->place.file, SCRIPT);
        assert_int_equal(found->place.line, 2);
        assert_int_equal(sample.scratch->log.errors + sample.scratch->log.warnings, 1);
        assert_near(health(&sample, "good"), 7, 0);
        unload(&sample);
        arena_free(&arena);
    }
}

TEST(an_entitys_key_is_a_name_or_one_of_sources_numbers) {
    Sample sample = LOAD(SCRIPT, "PropData.txt { Glass.Window { health 15 } }");
    PropDataSet *set = sample.set->propdata;
    DiagnosticSink sink = sample.content->diagnostics;
    assert_ptr_equal(propdata_choose(set, &(EntityKey){.value = "24"}, sink),
                     entry(&sample, "glass.window").chosen);
    assert_null(propdata_choose(set, &(EntityKey){.value = "0"}, sink));
    scratch_expect_clean(sample.scratch);
    assert_null(propdata_choose(set, &(EntityKey){.value = "Glass.Widow"}, sink));
    assert_contains(scratch_expect(sample.scratch, "unknown-propdata")->message, "'Glass.Window'");
    unload(&sample);
}

TEST(a_long_chain_of_bases_resolves_and_a_long_list_is_cut) {
    ARRAY(char) text = {0};
    enum { LINKS = 20000, ROOM = 64 };
    ARRAY_RESERVE(text, (size_t)(LINKS + GIB_LIST_LIMIT + 9) * ROOM);
    for (int i = 0; i < LINKS; i++)
        text.count += (size_t)snprintf(text.items + text.count, ROOM, "e%d { base e%d }\n", i, i + 1);
    text.count += (size_t)snprintf(text.items + text.count, ROOM,
                                   "e%d { breakable_model l } BreakableModels { l {\n", LINKS);
    for (int i = 0; i < GIB_LIST_LIMIT + 5; i++)
        text.count += (size_t)snprintf(text.items + text.count, ROOM, "a.mdl 1\n");
    snprintf(text.items + text.count, ROOM, "} }");
    Sample sample = LOAD(SCRIPT, text.items);
    assert_int_equal(propdata_value(entry(&sample, "e0"), PROP_GIBS)->gibs->count, GIB_LIST_LIMIT);
    scratch_expect(sample.scratch, "limit");
    unload(&sample);
    ARRAY_FREE(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_come_from_the_nearest_base_wherever_it_stands),
        cmocka_unit_test(gib_lists_have_nuclides_attributes_and_sources_backslashes),
        cmocka_unit_test(a_models_file_is_read_however_it_is_wrapped),
        cmocka_unit_test(a_models_own_list_hides_the_scripts_only_for_that_model),
        cmocka_unit_test(each_mistake_has_its_line_and_cause_and_the_rest_is_read),
        cmocka_unit_test(an_entitys_key_is_a_name_or_one_of_sources_numbers),
        cmocka_unit_test(a_long_chain_of_bases_resolves_and_a_long_list_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
