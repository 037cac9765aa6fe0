#include "client/effect_script.h"
#include "tests/tools/tool_test.h"

#define DROP_IN "scripts/surfaceproperties/mod.txt"

static void add_lab(SurfaceFixture *f, const char *rules) {
    scratch_copy(f->scratch, "maps/lab.map", "tests/data/lab.map");
    scratch_write(f->scratch, DROP_IN, "plate_a { } plate_b { } east { }");
    scratch_write(f->scratch, "sound/materials.txt", rules);
}

SURFACE_TEST(the_bundled_content_is_clean) {
    assert_string_equal(scuff(f, 0, "check showcase --strict").out, "0 errors, 0 warnings\n");
}

SURFACE_TEST(every_mistake_is_shown_with_its_line_and_a_caret) {
    scratch_write(f->scratch, DROP_IN,
                  "oak\n{\n\tfricton 0.5\n\tstepleft Wood.StepLfet\n\tfx_bulletimpact impact.wod\n}\n"
                  "b\xC3\xA9ton { density heavy base oka }\n");
    Ran ran = scuff(f, 1, "check --game .");
    assert_contains(ran.err, "./" DROP_IN ":3:2: warning: unknown key 'fricton'; did you mean 'friction'?\n"
                             "     3 | \tfricton 0.5\n"
                             "       | \t^\n");
    assert_contains(ran.err, "     7 | b\xC3\xA9ton { density heavy base oka }\n"
                             "       |                 ^\n");
    assert_contains(ran.err, "'Wood.StepLeft'"); /* A missing sound shows at load, not at the first step. */
    assert_contains(ran.err, "did you mean 'impact.wood'");
    assert_contains(ran.err, "did you mean 'oak'");
    assert_string_equal(ran.out, "2 errors, 3 warnings\n");
    assert_contains(scuff(f, 1, "check --json --game .").out,
                    "{\"file\": \"./" DROP_IN "\", \"line\": 3, \"column\": 2, \"severity\": \"warning\", "
                    "\"code\": \"unknown-key\", \"message\": ");
}

SURFACE_TEST(warnings_fail_only_when_strict) {
    scratch_write(f->scratch, DROP_IN, "ball { elasticity 2 }");
    scuff(f, 0, "check --game .");
    scuff(f, 1, "check --strict --game .");
    assert_contains(scuff(f, 1, "check nowhere --game .").err, "no such map");
    assert_contains(scuff(f, 1, "check --json --game nowhere").out, "\"errors\": 1");
}

SURFACE_TEST(a_mod_that_replaces_the_surfaces_hears_nothing_of_the_bundled_rules) {
    scratch_write(f->scratch, MAIN_SCRIPT, "oak { gamematerial W }");
    scuff(f, 0, "check --strict --game .");
}

SURFACE_TEST(floods_are_grouped) {
    scratch_run(f->scratch, "cd \"$GAME\"; mkdir -p scripts/surfaceproperties sound\n"
                            "seq 500 | sed 's/.*/s& { roll Gone& shake d& }/' > " DROP_IN "\n"
                            "seq 500 | sed 's/.*/d& { sample gone&.wav }/' > sound/a.sndshd");
    Ran ran = scuff(f, 0, "check --game .");
    assert_true(times_in(ran.err, "\n") < 50);
    assert_contains(ran.err, "492 more of this kind");
    assert_contains(ran.err, "'Gone9' (9)");
    assert_contains(ran.err, "gone1.wav");
    const char *json = scuff(f, 0, "check --json --game .").out;
    assert_contains(json, "Gone500");
    assert_contains(json, "500 sound files");
    assert_int_equal(times_in(json, "missing-sample"), 3);
}

SURFACE_TEST(a_letter_that_its_textures_belie_is_pointed_out) {
    const char *rules =
        "O snow01\nO out_snowfloor\nO xmas_wall\nG metal1\nG metal2\nD grass1\nD grass2\nW metalbox\n";
    scratch_write(f->scratch, "sound/materials.txt", rules);
    Ran ran = scuff(f, 0, "check --game .");
    assert_contains(ran.err, "materials.txt:1:1: warning: 'O' is read as foliage, but 2 of 3");
    assert_contains(ran.err, "'O = snow'");
    assert_string_equal(ran.out, "0 errors, 1 warning\n");
    scratch_write(f->scratch, "sound/materials.txt",
                  arena_format(&f->scratch->arena, "%sO = foliage", rules));
    scuff(f, 0, "check --strict --game .");
}

SURFACE_TEST(keys_with_no_effect_are_a_note_and_no_warning) {
    scratch_write(f->scratch, DROP_IN, "a { penetrationmodifier 1 } b { base a PenetrationModifier 2 }");
    scratch_write(f->scratch, "sound/a.sndshd", "a { shakes 1 } b { shakes channel CHAN_BODY }");
    const char *told = scuff(f, 0, "check --strict --game .").err;
    assert_contains(told, "these soundDef keys have no effect in Scuff: channel (1), shakes (2)\n");
    assert_contains(told, "these surface keys have no effect in Scuff: penetrationmodifier (2)\n");
    assert_contains(scuff(f, 0, "check --json --game .").out,
                    "{\"kind\": \"soundDef\", \"key\": \"shakes\", \"count\": 2}");
    assert_contains(scuff(f, 0, "sounds b --game . | tr -s ' '").out, "no effect channel");
}

SURFACE_TEST(an_entitys_unknown_surface_is_an_error) {
    add_lab(f, "");
    scratch_write(f->scratch, DROP_IN, "plate_aa { } plate_b { }");
    const char *told = scuff(f, 1, "check lab --game .").err;
    assert_contains(told, "error: unknown surface 'plate_a'; did you mean 'plate_aa'?\n");
    assert_contains(told, " | \"surfdata\" \"plate_a\"\n");
}

SURFACE_TEST(a_typo_in_a_rule_is_traced_to_its_texture) {
    add_lab(f, "W lab_east\nM lab_flor\n");
    const char *told = scuff(f, 0, "check lab --game .").err;
    assert_contains(told, "materials.txt:2:1: warning: the rule for 'lab_flor' matches no texture of lab; "
                          "did you mean 'lab_floor'?");
    assert_contains(told, "the nearest is 'M lab_flor', at ./sound/materials.txt:2");
    assert_null(strstr(told, "'lab_east'"));
    const char *largest = strstr(told, "'lab_floor' has no rule"),
               *smaller = strstr(told, "'lab_ramp' has no rule");
    assert_true(largest && smaller && largest < smaller);
}

SURFACE_TEST(rules_conflict_within_a_file_but_not_between_files) {
    add_lab(
        f,
        "W lab_floor\nM LAB_FLOOR\nW lab_east\nW lab_longnameA\nM lab_longnameB\nW lab_ramp\nW lab_ramp\n");
    scratch_write(f->scratch, "maps/lab_materials.txt", "M lab_east");
    const char *json = scuff(f, 0, "check lab --json --game .").out;
    assert_contains(json, "this rule would make 'lab_floor' wood, but line 2 makes it metal");
    assert_contains(json, "both match its first 12 characters");
    assert_int_equal(times_in(json, "conflicting-rules"), 2);
}

SURFACE_TEST(suggested_rules_can_be_used_as_they_are) {
    add_lab(f, "M lab_rampp\n");
    const char *rules = scuff(f, 0, "check lab --suggest --game . > maps/new.txt && cat maps/new.txt").out;
    assert_contains(rules, "\neast lab_east\n");
    assert_contains(rules, "\nmetal lab_ramp\n");
    assert_contains(rules, "\n// ? lab_unlisted\n");
    scratch_write(f->scratch, "maps/lab_materials.txt", rules);
    Ran ran = scuff(f, 0, "textures lab --json --game .");
    assert_contains(ran.out, "\"lab_east\", \"surface\": \"east\"");
    assert_string_equal(ran.err, "");
    scuff(f, 2, "check --suggest");
}

SURFACE_TEST(effects_have_the_names_that_the_client_gives_them) {
    static const char *const names[] = {"impact.wood", "impact.a", "impact.b", "impact.namespace", "mine.a",
                                        "mine.b",      "mine.c",   "other.d",  "mine.other.d",     "mine.e"};
    scratch_write(f->scratch, "particles/impact.cfg",
                  "r_part a { count 1 }\nr_part namespace mine\nr_part b { count 1 } r_part +c { }\n"
                  "r_part other.d { }\necho r_part e\n");
    EffectLibrary library = effect_library_load(scratch_content(f->scratch, true));
    Arena *arena = &f->scratch->arena;
    const char *script = "";
    for (size_t i = 0; i < COUNT_OF(names); i++)
        script = arena_format(arena, "%ss%zu { fx_bulletimpact %s }\n", script, i, names[i]);
    scratch_write(f->scratch, DROP_IN, script);
    const char *json = scuff(f, 0, "check --json --game .").out;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        require(!strstr(json, arena_format(arena, "effect '%s'", names[i])) ==
                    (name_map_get(&library.last_layers, str_of(names[i])) != NOT_FOUND),
                "check and the client disagree about %s", names[i]);
    assert_int_equal(times_in(json, "missing-effect"), 5);
    effect_library_free(&library);
}

SURFACE_TEST(a_sources_mistakes_are_shown_in_its_own_lines) {
    scuff(f, 0, "new mod && sed -i '20s/( -128/( x128/; s/wood_crate/wod_crate/' mod/maps/first.map");
    static const char *const commands[] = {"check first --game mod", "check mod/maps/first.map"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *said = scuff(f, 1, commands[i]).err;
        assert_contains(said, "    20 | ( x128 -256 -16 ) ");
        assert_contains(said, "first.map:101:12: error: unknown surface");
        assert_contains(said, "   101 | \"surfdata\" \"wod_crate\"\n");
        assert_int_equal(times_in(said, OS_IS_WINDOWS ? "scripts, add --game Z:/" : "scripts, add --game /"),
                         i);
    }
}

SURFACE_TEST(a_suggested_rule_holds_any_name) {
    static const char *const names[][2] = {
        {"lab_floor", "wood//top"}, {"lab_east", "/*/glass"}, {"lab_ramp", "metal\"st"}};
    add_lab(f, "");
    ContentFile map;
    assert_true(files_read_path("tests/data/lab30.bsp", diagnostic_printer(stderr), &map));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (size_t at = 0, size = strlen(names[i][0]) + 1; at + size <= map.size; at++)
            if (memcmp(map.bytes + at, names[i][0], size) == 0)
                memcpy((uint8_t *)map.bytes + at, names[i][1], size);
    scratch_write_bytes(f->scratch, "maps/lab.bsp", map.bytes, map.size);
    files_release(&map);
    scratch_write(f->scratch, DROP_IN, "plate_a { } plate_b { } top { }");
    scratch_write(f->scratch, "maps/lab_materials.txt", scuff(f, 0, "check lab --suggest --game .").out);
    Ran ran = scuff(f, 0, "textures lab --json --game .");
    assert_string_equal(ran.err, "");
    assert_contains(ran.out, "\"wood//top\", \"surface\": \"top\"");
    assert_contains(ran.out, "\"/*/glass\", \"surface\": \"glass\"");
    assert_contains(ran.out, "\"metal\\\"st\", \"surface\": \"metal\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        surface_test(the_bundled_content_is_clean),
        surface_test(every_mistake_is_shown_with_its_line_and_a_caret),
        surface_test(warnings_fail_only_when_strict),
        surface_test(a_mod_that_replaces_the_surfaces_hears_nothing_of_the_bundled_rules),
        surface_test(floods_are_grouped),
        surface_test(an_entitys_unknown_surface_is_an_error),
        surface_test(a_typo_in_a_rule_is_traced_to_its_texture),
        surface_test(rules_conflict_within_a_file_but_not_between_files),
        surface_test(suggested_rules_can_be_used_as_they_are),
        surface_test(effects_have_the_names_that_the_client_gives_them),
        surface_test(a_sources_mistakes_are_shown_in_its_own_lines),
        surface_test(a_suggested_rule_holds_any_name),
        surface_test(a_letter_that_its_textures_belie_is_pointed_out),
        surface_test(keys_with_no_effect_are_a_note_and_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
