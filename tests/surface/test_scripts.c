#include "engine/platform/os.h"
#include "lib/surface/script.h"
#include "tests/surface/fixture.h"

#include <stdio.h>

static const char *sound_of(const SurfaceFixture *f, const char *surface, SoundSlot slot) {
    return name_of_sound(f, surface_named(f, surface)->sounds[slot]);
}

SURFACE_TEST(with_no_script_there_is_a_default) {
    load_surfaces(f, NULL);
    scratch_expect_clean(f->scratch);
    assert_int_equal(surface_count(f->table), 1);
    const Surface *plain = surface_at(f->table, DEFAULT_SURFACE);
    assert_string_equal(plain->name, "default");
    assert_int_equal(plain->letter, 'C');
    assert_true(plain->density == 2000 && plain->friction == 0.8F && plain->elasticity == 0.25F);
    assert_true(plain->rolling_friction == 0.02F && plain->reflectivity == 0.66F && plain->jump_factor == 1);
}

SURFACE_TEST(every_key_is_read_inherited_and_traced) {
    for (SurfaceKey key = 0; key < SURFACE_KEY_COUNT; key++) {
        const SurfaceKeyInfo *info = surface_key_info(key);
        const char *names[] = {info->name, info->alias ? info->alias : info->name};
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            const char *text = info->kind == VALUE_LETTER ? "Q" : "0.125";
            load_surfaces(f,
                          arena_format(&f->scratch->arena,
                                       "leaf { base Mid }\nmid { base top }\ntop { %s %s }", names[i], text));
            scratch_expect_clean(f->scratch);
            SurfaceValue value = surface_value(f->table, id_named(f, "leaf"), key);
            assert_int_equal(value.source, FROM_BASE);
            assert_string_equal(value.owner, "top");
            assert_int_equal(value.place.line, 3);
            assert_contains(value.place.file, MAIN_SCRIPT);
            if (info->kind == VALUE_NUMBER)
                assert_true(*(const float *)((const char *)surface_named(f, "leaf") + info->offset) ==
                            0.125F);
            else
                assert_string_equal(value.text, text);
        }
    }
}

SURFACE_TEST(the_docs_name_every_key) {
    ContentFile page;
    assert_true(files_read_path("docs/surfaces.md", diagnostic_printer(stderr), &page));
    const char *text = arena_lower(&f->scratch->arena, str_of((const char *)page.bytes));
    files_release(&page);
    for (SurfaceKey key = 0; key < SURFACE_KEY_COUNT; key++) {
        const SurfaceKeyInfo *info = surface_key_info(key);
        const char *names[] = {info->name, info->alias ? info->alias : info->name};
        for (size_t i = 0; i < COUNT_OF(names); i++)
            require(strstr(text, arena_format(&f->scratch->arena, "`%s`", names[i])), "%s is not in the docs",
                    names[i]);
    }
}

SURFACE_TEST(own_then_base_then_default_then_built_in) {
    load_surfaces(
        f, "oak { density 1 density 700 } plank { friction 0.3 base oak } default { density 5 thickness 2 }");
    static const struct {
        SurfaceKey key;
        float number;
        ValueSource source;
    } rows[] = {{SURFACE_FRICTION, 0.3F, FROM_OWN_ENTRY},
                {SURFACE_DENSITY, 700, FROM_BASE},
                {SURFACE_THICKNESS, 2, FROM_DEFAULT},
                {SURFACE_ELASTICITY, 0.25F, FROM_BUILT_IN}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SurfaceValue value = surface_value(f->table, id_named(f, "PLANK"), rows[i].key);
        assert_true(value.number == rows[i].number);
        assert_int_equal(value.source, rows[i].source);
    }
    assert_int_equal(id_named(f, "default"), 0);
}

SURFACE_TEST(a_step_sets_both_gaits_unless_its_entry_has_its_own) {
    load_surfaces(
        f, "top { walkleft W stepleft L stepright R runright Run }\n"
           "heir { base top stepleft Own } amended { walkleft W } amended { step Later } one { runleft A }");
    scratch_expect_clean(f->scratch);
    static const struct {
        const char *surface, *sounds[4];
    } rows[] = {{"top", {"W", "R", "L", "Run"}},
                {"heir", {"Own", "R", "Own", "Run"}},
                {"amended", {"Later", "Later", "Later", "Later"}},
                {"one", {"", "", "A", "A"}}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        for (int j = 0; j < 4; j++)
            assert_string_equal(sound_of(f, rows[i].surface, (SoundSlot)(SLOT_WALK_LEFT + j)),
                                rows[i].sounds[j]);
}

SURFACE_TEST(a_letter_comes_before_the_bundled_default_but_not_a_mods) {
    f->with_bundled = true;
    scratch_write(f->scratch, "scripts/surfaceproperties/a.txt",
                  "plain { } slab { gamematerial C } bell { gamematerial M break Own } chime { base bell } "
                  "odd { gamematerial Q } default { roll Mods }");
    load_surfaces(f, NULL);
    assert_string_equal(sound_of(f, "plain", SLOT_IMPACT_HARD), "Default.ImpactHard");
    assert_string_equal(sound_of(f, "odd", SLOT_IMPACT_HARD), "Default.ImpactHard");
    assert_string_equal(sound_of(f, "slab", SLOT_IMPACT_HARD), "Concrete.ImpactHard");
    assert_string_equal(sound_of(f, "chime", SLOT_IMPACT_HARD), "Metal.ImpactHard");
    assert_string_equal(sound_of(f, "bell", SLOT_RUN_RIGHT), "Metal.StepRight");
    assert_string_equal(sound_of(f, "bell", SLOT_BREAK), "Own");
    assert_string_equal(sound_of(f, "bell", SLOT_ROLL), "Mods");
    assert_int_equal(surface_value(f->table, id_named(f, "bell"), surface_sound_key(SLOT_BULLET)).source,
                     FROM_LETTER);
}

SURFACE_TEST(what_source_lets_pass_is_no_error) {
    load_surfaces(
        f, "vine { climbable TRUE friction 0.5x fricton 1 }\nwall { base vine climbable false Fricton 2 }\n"
           "snow { base snow }");
    assert_true(surface_named(f, "vine")->climbable == 1 && surface_named(f, "wall")->climbable == 0);
    assert_true(surface_named(f, "vine")->friction == 0.5F);
    expect_told(f, "unknown-key", 1, "2 times");
    assert_true(f->scratch->log.errors == 0 && f->scratch->log.warnings == 3);
}

SURFACE_TEST(default_may_have_a_base) {
    load_surfaces(f, "default { base stone friction 0.5 } stone { density 9 } other { }");
    scratch_expect_clean(f->scratch);
    assert_true(surface_named(f, "other")->density == 9 && surface_named(f, "stone")->friction == 0.5F);
}

SURFACE_TEST(a_second_entry_amends_unless_it_has_another_base) {
    load_surfaces(f, "top { friction 0.1 }\n"
                     "a { base top density 1 } a { thickness 2 }\n"
                     "b { base top density 1 } b { thickness 2 base B }\n"
                     "c { density 1 note old against { top { friction 5 } } } c { thickness 2 base top }");
    scratch_expect_clean(f->scratch);
    for (const char *const *name = (const char *const[]){"a", "b", "c", NULL}; *name; name++) {
        const Surface *surface = surface_named(f, *name);
        assert_true(surface->friction == 0.1F && surface->thickness == 2);
        assert_true(surface->density == (**name == 'c' ? 2000 : 1));
    }
    assert_int_equal(surface_count(f->table), 5);
    assert_null(scuff_surfaces_extra(f->table, id_named(f, "c"), "note"));
    assert_true(surface_pair(f->table, id_named(f, "c"), id_named(f, "top"), false).friction == 0.1F);
}

SURFACE_TEST(manifest_then_drop_ins_by_name) {
    scratch_write(f->scratch, "scripts/surfaceproperties_manifest.txt",
                  "m {\nfile scripts/one.txt\nfile scripts/gone.txt\n}");
    scratch_write(f->scratch, "scripts/one.txt", "oak { density 1 thickness 1 friction 1 }");
    scratch_write(f->scratch, "scripts/surfaceproperties/B.txt", "oak { density 3 }");
    scratch_write(f->scratch, "scripts/surfaceproperties/a.txt", "oak { density 2 thickness 2 }");
    load_surfaces(f, "unlisted { }");
    const Surface *oak = surface_named(f, "oak");
    assert_true(oak->density == 3 && oak->thickness == 2 && oak->friction == 1);
    assert_int_equal(scuff_surfaces_find(f->table, "unlisted"), NO_SURFACE);
    expect_told(f, "missing-file", 3, "gone.txt");
}

SURFACE_TEST(includes_bases_and_platforms) {
    scratch_write(f->scratch, "scripts/under.txt", "top { } oak { density 1 thickness 3 }");
    scratch_write(f->scratch, "scripts/more.txt", "pine { }");
    load_surfaces(f, "#base under.txt\n#include \"more.txt\"\n"
                     "oak { base top density 2 friction 0.1 [$X360] elasticity 0.5 [!$X360] }\n"
                     "console [$X360] { density 1 }");
    scratch_expect_clean(f->scratch);
    const Surface *oak = surface_named(f, "oak");
    assert_true(oak->density == 2 && oak->thickness == 3 && oak->friction == 0.8F && oak->elasticity == 0.5F);
    id_named(f, "pine");
    assert_int_equal(scuff_surfaces_find(f->table, "console"), NO_SURFACE);
}

SURFACE_TEST(unknown_keys_are_kept_and_only_slips_are_warned_of) {
    load_surfaces(
        f, "default { Flammable 0 colour grey }\noak { flammable 1\nfricton 0.5 }\nplank { base oak }");
    assert_string_equal(scuff_surfaces_extra(f->table, id_named(f, "plank"), "FLAMMABLE"), "1");
    assert_string_equal(scuff_surfaces_extra(f->table, id_named(f, "plank"), "colour"), "grey");
    assert_null(scuff_surfaces_extra(f->table, DEFAULT_SURFACE, "fricton"));
    expect_told(f, "unknown-key", 3, "did you mean 'friction'");
    assert_int_equal(f->scratch->log.entries.count, 1);
}

SURFACE_TEST(bad_values_are_told_and_do_no_harm) {
    load_surfaces(f,
                  "oak {\ndensity heavy\nfriction -1\nelasticity 2\nfrictionimportance -1\nthickness 1e99\n"
                  "gamematerial wood\ndampening nan\njumpfactor 1,250 }");
    expect_told(f, "bad-number", 2, "heavy");
    expect_told(f, "negative-value", 3, "read as 0");
    expect_told(f, "adds-energy", 4, "above 1");
    expect_told(f, "bad-number", 6, "1e99");
    expect_told(f, "bad-letter", 7, "wood");
    expect_told(f, "bad-number", 8, "nan");
    expect_told(f, "ambiguous-number", 9, "1,250");
    assert_int_equal(f->scratch->log.entries.count, 7);
    const Surface *oak = surface_named(f, "oak");
    assert_true(oak->density == 2000 && oak->friction == 0 && oak->elasticity == 2 &&
                oak->friction_importance == -1);
}

SURFACE_TEST(one_slip_of_syntax_costs_no_other_entry) {
    static const struct {
        const char *broken, *code;
        int line;
    } slips[] = {{"oak {\ndensity 700\n", "missing-brace", 1},
                 {"oak\ndensity 700 }\n", "missing-brace", 1},
                 {"oak {\ndensity 700\nbreak\n", "missing-value", 3},
                 {"oak {\nfriction\ndensity 700 }\n", "missing-value", 2},
                 {"oak {\nstep my sound.wav\ndensity 700 }\n", "missing-value", 2},
                 {"oak { density 700 } }\n", "stray-brace", 1},
                 {"My surfaces, version 2\noak { density 700 }\n", "stray-text", 1},
                 {"oak { density 700 }\n{ friction 1 }\n", "missing-name", 2},
                 {"oak { density 700\nagainst pine }\n", "bad-against", 2},
                 {"oak { density 700\nagainst { pine { friction 1\n", "missing-brace", 2}};
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        load_surfaces(f, arena_format(&f->scratch->arena, "%spine\n{\ndensity 500\n}\n", slips[i].broken));
        expect_told(f, slips[i].code, slips[i].line, "");
        require(surface_named(f, "oak")->density == 700 && surface_named(f, "pine")->density == 500,
                "after %s", slips[i].broken);
    }
}

SURFACE_TEST(a_value_may_stand_on_the_next_line) {
    load_surfaces(f, "oak\n{\ndensity\n700\nstep\nOak.Step\n}");
    scratch_expect_clean(f->scratch);
    assert_true(surface_named(f, "oak")->density == 700);
    assert_string_equal(sound_of(f, "oak", SLOT_STEP_RIGHT), "Oak.Step");
}

SURFACE_TEST(unknown_and_circular_bases) {
    load_surfaces(f, "oak { density 1 }\nplank { base oka }\na { base b friction 0.1 }\nb { base a density 3 "
                     "}\nself { base self }");
    expect_told(f, "unknown-base", 2, "did you mean 'oak'");
    expect_told(f, "circular-base", 4, "'a'");
    expect_told(f, "circular-base", 5, "its own base");
    assert_true(surface_named(f, "a")->density == 3 && surface_named(f, "plank")->density == 2000);
}

SURFACE_TEST(letters) {
    load_surfaces(
        f, "default { gamematerial C } heir { base oak } oak { gamematerial w } pine { gamematerial W }"
           "stone { gamematerial c } odd { gamematerial 011 }");
    assert_int_equal(surface_for_letter(f->table, str_of("w")), id_named(f, "oak"));
    assert_int_equal(surface_for_letter(f->table, str_of("C")), id_named(f, "stone"));
    assert_int_equal(surface_for_letter(f->table, str_of("11")), id_named(f, "odd"));
    assert_int_equal(surface_named(f, "heir")->letter, 'W');
    load_surfaces(f, "default { gamematerial C }");
    assert_int_equal(surface_for_letter(f->table, str_of("C")), DEFAULT_SURFACE);
}

SURFACE_TEST(a_liquid_lifts_as_water_unless_its_chain_says) {
    load_surfaces(f,
                  "default { density 2500 } water { base default } lava { base rock } rock { density 3100 }");
    assert_true(surface_named(f, "water")->liquid_density == 1000 &&
                surface_named(f, "water")->density == 2500);
    assert_true(surface_named(f, "lava")->liquid_density == 3100);
    assert_int_equal(surface_for_liquid(f->table, CONTENTS_LAVA), id_named(f, "lava"));
    assert_int_equal(surface_for_liquid(f->table, CONTENTS_SLIME), id_named(f, "water"));
}

SURFACE_TEST(unset_sounds_come_from_the_pair_then_the_letter) {
    f->with_bundled = true;
    load_surfaces(f, "oak { gamematerial W stepleft Mine roll \"\" } ghost { gamematerial X step Gone }");
    assert_string_equal(sound_of(f, "oak", SLOT_STEP_RIGHT), "Mine");
    assert_string_equal(sound_of(f, "oak", SLOT_IMPACT_HARD), "Wood.ImpactHard");
    assert_string_equal(sound_of(f, "oak", SLOT_ROLL), "");
    assert_string_equal(surface_named(f, "oak")->effect, "impact.wood");
    assert_string_equal(f->requests.items[surface_named(f, "oak")->sounds[SLOT_STEP_RIGHT] - 1].fallback,
                        "Wood.StepRight");
    assert_true(*f->requests.items[surface_named(f, "ghost")->sounds[SLOT_STEP_LEFT] - 1].fallback);
    scratch_expect_clean(f->scratch); /* The bundled rules name many surfaces that this script lacks. */
}

SURFACE_TEST(images_follow_the_chain_then_the_letter) {
    f->with_bundled = true;
    scratch_write(f->scratch, "textures/props/Cheese.png", "");
    load_surfaces(
        f, "brie { base cheese } cheese { } oak { base default gamematerial W } odd { gamematerial 77 }");
    assert_true(text_equal(surface_named(f, "brie")->skin, "textures/props/cheese.png"));
    assert_string_equal(surface_named(f, "oak")->skin, "textures/props/wood.png");
    assert_string_equal(surface_named(f, "odd")->skin, "textures/props/default.png");
    assert_string_equal(surface_named(f, "odd")->decal, "textures/decals/default.png");
}

static void load_repeated(SurfaceFixture *f, int count, const char *before, const char *between,
                          const char *after) {
    const char *path = scratch_path(f->scratch, MAIN_SCRIPT);
    char *start = (char *)os_read_file(path, SIZE_MAX - 1, &(size_t){0});
    FILE *file = os_open_to_write(path);
    require(start && file, "cannot add to the script");
    fputs(start, file);
    free(start);
    for (int i = 0; i < count; i++)
        fprintf(file, "%s%d%s%d%s\n", before, i, between, i + 1, after);
    fclose(file);
    load_surfaces(f, NULL);
}

SURFACE_TEST(a_chain_of_bases_may_be_very_long) {
    scratch_write(f->scratch, MAIN_SCRIPT, "s50000 { density 7 note deep }\n");
    load_repeated(f, 50000, "s", " { base s", " }");
    scratch_expect_clean(f->scratch);
    assert_true(surface_named(f, "s0")->density == 7);
    assert_string_equal(scuff_surfaces_extra(f->table, id_named(f, "s0"), "note"), "deep");
}

SURFACE_TEST(hidden_unknown_keys_do_not_pile_up_down_a_chain) {
    scratch_write(f->scratch, MAIN_SCRIPT, "s5000 { note deep mark first } leaf { base s0 }\n");
    load_repeated(f, 5000, "s", " { base s", " mark later }");
    SurfaceId leaf = id_named(f, "leaf");
    assert_string_equal(scuff_surfaces_extra(f->table, leaf, "note"), "deep");
    assert_string_equal(scuff_surfaces_extra(f->table, leaf, "mark"), "later");
    assert_string_equal(scuff_surfaces_extra(f->table, id_named(f, "s5000"), "mark"), "first");
    size_t links = 0;
    for (uint32_t at = script_entry_of(f->table, leaf)->extras; at;
         at = f->table->script->extras.items[at].next)
        links++;
    assert_in_range(links, 2, 32);
}

SURFACE_TEST(hints_stop_before_they_take_quadratic_time) {
    scratch_write(f->scratch, MAIN_SCRIPT, "");
    load_repeated(f, 20000, "s", " { base x", " }");
    assert_int_equal(f->scratch->log.errors, 20000);
    assert_contains(f->scratch->log.entries.items[0].message, "did you mean");
    assert_null(strchr(ARRAY_LAST(f->scratch->log.entries).message, ';'));
}

SURFACE_TEST(the_limit_on_against_is_named) {
    scratch_write(f->scratch, MAIN_SCRIPT, "s40 { }\n");
    load_repeated(f, 40, "s", " { against { default { friction 1 } } base s", " }");
    assert_contains(scratch_expect(f->scratch, "limit")->message, "limit of 32");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        surface_test(with_no_script_there_is_a_default),
        surface_test(every_key_is_read_inherited_and_traced),
        surface_test(the_docs_name_every_key),
        surface_test(own_then_base_then_default_then_built_in),
        surface_test(default_may_have_a_base),
        surface_test(a_second_entry_amends_unless_it_has_another_base),
        surface_test(manifest_then_drop_ins_by_name),
        surface_test(includes_bases_and_platforms),
        surface_test(unknown_keys_are_kept_and_only_slips_are_warned_of),
        surface_test(bad_values_are_told_and_do_no_harm),
        surface_test(one_slip_of_syntax_costs_no_other_entry),
        surface_test(a_value_may_stand_on_the_next_line),
        surface_test(unknown_and_circular_bases),
        surface_test(letters),
        surface_test(a_liquid_lifts_as_water_unless_its_chain_says),
        surface_test(unset_sounds_come_from_the_pair_then_the_letter),
        surface_test(images_follow_the_chain_then_the_letter),
        surface_test(a_chain_of_bases_may_be_very_long),
        surface_test(hidden_unknown_keys_do_not_pile_up_down_a_chain),
        surface_test(hints_stop_before_they_take_quadratic_time),
        surface_test(the_limit_on_against_is_named),
        surface_test(a_step_sets_both_gaits_unless_its_entry_has_its_own),
        surface_test(a_letter_comes_before_the_bundled_default_but_not_a_mods),
        surface_test(what_source_lets_pass_is_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
