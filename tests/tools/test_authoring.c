/* audition, fgd, editor and new. */
#include "engine/api/game.h"
#include "engine/platform/module.h"
#include "engine/platform/os.h"
#include "engine/platform/process.h"
#include "tests/tools/tool_test.h"

#define DROP_IN "scripts/surfaceproperties/mod.txt"

SURFACE_TEST(an_audition_agrees_with_the_textbook) {
    scratch_write(f->scratch, DROP_IN,
                  "\"a; quit\" { base wood density 500 friction 0.8 elasticity 0.5 }\n"
                  "pad { base concrete friction 0.2 jumpfactor 2 maxspeedfactor 0.5 }");
    Ran ran = scuff(f, 0, "audition 'a; quit' pad --json --wav out.wav --game .");
    assert_string_equal(ran.err, "");
    assert_near(json_figure(ran.out, "mass"), 500 * pow(16 * 0.0254, 3), 0.3);
    assert_near(json_figure(ran.out, "bounce_height"), 64 * 0.5 * 0.5, 1.3);
    assert_near(json_figure(ran.out, "slide_distance"), 200 * 200 / (2 * 0.4 * 800), 2);
    assert_near(json_figure(ran.out, "submerged"), 0.5, 0.05);
    assert_near(json_figure(ran.out, "jump_height"), 540 * 540 / (2 * 800.0), 5);
    assert_near(json_figure(ran.out, "run_speed"), 160, 2);
    for (const char *const *sound =
             (const char *const[]){"Concrete.StepLeft", "Wood.ImpactHard", "Wood.ScrapeRough", "Wood.Roll",
                                   "Wood.BulletImpact", "Wood.Break", "Water.Impact", NULL};
         *sound; sound++)
        assert_contains(ran.out, *sound);
    assert_true(os_status(scratch_path(f->scratch, "out.wav")).size > 10 * 48000 * 4);
}

SURFACE_TEST(an_audition_with_no_speakers_still_measures) {
    Ran ran = scuff(f, 0, "audition metal");
    assert_contains(ran.out, "metal on metal\n");
    assert_contains(ran.out, "a slab sinks in water");
    assert_contains(ran.err, "warning");
    assert_contains(scuff(f, 1, "audition metal icy").err, "did you mean 'ice'");
}

SURFACE_TEST(definitions_cover_every_class_and_key) {
    scratch_write(f->scratch, DROP_IN,
                  "moon_cheese { } \"ends*/early\" { } \"/*QUAKED early\" { } \"escapes\\\" { }");
    const char *fgd = scuff(f, 0, "fgd --game .").out, *def = scuff(f, 0, "fgd --format def --game .").out;
    assert_contains(fgd, "surfdata(choices)");
    assert_contains(fgd, "(not set)\"\n\t\t\"moon_cheese\" : ");
    assert_contains(def, "one of:\n    moon_cheese, ");
    assert_true(!strstr(fgd, "escapes") && !strstr(def, "early"));
    assert_int_equal(times_in(def, "/*QUAKED "), times_in(def, "*/"));
    const GameExport *game = scuff_game_module(GAME_API_VERSION);
    Arena *arena = &f->scratch->arena;
    for (size_t i = 0; game->entity_class(i); i++) {
        const ClassInfo *class = game->entity_class(i);
        assert_contains(def, arena_format(arena, "/*QUAKED %s (", class->name));
        const char *start = strstr(fgd, arena_format(arena, "= %s : \"", class->name));
        require(start, "%s is not in the FGD", class->name);
        const char *block = arena_string(arena, (Str){start, (size_t)(strstr(start, "\n]\n") - start)});
        for (int list = 0; list < CLASS_KEY_LISTS; list++)
            for (const KeyInfo *key = class->keys[list]; key && key->name; key++)
                if (!text_equal(key->name, "surfdata") && !text_equal(key->name, "origin"))
                    assert_contains(block, arena_format(arena, "\t%s(", key->name));
    }
    assert_contains(strstr(fgd, "= worldspawn"), "\t_family(choices)");
    assert_contains(strstr(fgd, "= light_spot"), "\t_cone2(float)");
    assert_contains(fgd, "\tOnHitMax(string) : \"OnHitMax\" : : \"It has reached its max. An output: ");
    assert_contains(fgd, ". Inputs: Open, Close, ");
    assert_true(!strstr(fgd, "\tinput ") && !strstr(fgd, "\toutput "));
    assert_contains(def, "\nAdd : Adds the number (NUMBER)\n");
    const char *source = scuff(f, 0, "fgd --format source").out;
    assert_contains(source, "\toutput OutValue(float) : \"");
    assert_contains(source, "\tinput Add(string) : \"Adds the number (NUMBER)\"\n");
    assert_int_equal(times_in(source, "\tinput Kill(void)"), 1);
    scuff(f, 2, "fgd --format ent");
}

SURFACE_TEST(the_manual_lists_the_inputs_and_outputs_that_the_game_has) {
    Ran ran = scratch_run(f->scratch, "\"$SCUFF\" fgd --format markdown | diff docs/inputs-and-outputs.md -");
    require(ran.status == 0, "run: build/scuff fgd --format markdown > docs/inputs-and-outputs.md\n%s",
            ran.out);
}

SURFACE_TEST(the_editors_files_hold_full_paths_and_overwrite_nothing) {
    scratch_write(f->scratch, "my mod/" DROP_IN, "moon_cheese { }");
    const char *files = scuff(f, 0, "editor trenchbroom tb --game 'my mod' && cat tb/*.cfg tb/Scuff.fgd").out;
    assert_contains(files, "\"version\": 9");
    assert_contains(files, "\"moon_cheese\"");
    assert_contains(files, "/my mod\\\" --game \\\"${GAME_DIR_PATH}\\\"");
    assert_contains(files, "/scuff" PROGRAM_EXTENSION "\"");
    assert_contains(files, "play \\\"${MAP_BASE_NAME}.map\\\"");
    assert_true(!strstr(files, "@SCUFF@") && !strstr(files, "@GAMES@"));
    assert_contains(scuff(f, 0, "editor trenchbroom tb --game 'my mod'").out, "kept   tb/Icon.png");
    scratch_write(f->scratch, "tb/GameConfig.cfg", "mine");
    assert_contains(scuff(f, 1, "editor trenchbroom tb --game 'my mod'").err, "tb/GameConfig.cfg: error");
    assert_int_equal(os_status(scratch_path(f->scratch, "tb/GameConfig.cfg")).size, 4);
    scuff(f, 2, "editor hammer tb");
}

SURFACE_TEST(a_new_mod_works_and_overwrites_nothing) {
    scuff(f, 0, "new mod");
    scuff(f, 0, "check first --strict --game mod");
    scratch_write(f->scratch, "walk.cfg", "+forward\nsleep 2");
    assert_contains(scuff(f, 0, "sim first --exec walk.cfg --game mod").out,
                    "\"sound\": \"Cheese.Squeak\", \"sample\": \"sound/");

    scratch_write(f->scratch, "old/sound/mine.sndshd", "mine");
    scuff(f, 1, "new old");
    assert_int_equal(os_status(scratch_path(f->scratch, "old/sound/mine.sndshd")).size, 4);
    assert_int_equal(os_status(scratch_path(f->scratch, "old/scripts")).kind, OS_MISSING);
    assert_contains(scuff(f, 1, "new walk.cfg").err, "cannot write");
}

SURFACE_TEST(an_audition_that_cannot_measure_says_so) {
    scratch_write(f->scratch, "stage/maps/tools/stage.ent", "{ classname worldspawn }");
    assert_int_equal(scratch_run(f->scratch, MODULE_CC " -shared -fPIC -I. -o \"$GAME/game" MODULE_EXTENSION
                                                       "\" examples/prober/game.c -lm")
                         .status,
                     0);
    static const char *const mods[] = {"audition wood --game stage", "audition wood --game . --allow-native"};
    for (size_t i = 0; i < COUNT_OF(mods); i++) {
        Ran ran = scuff(f, 1, mods[i]);
        assert_contains(ran.err, "an audition needs");
        assert_string_equal(ran.out, "");
    }
}

SURFACE_TEST(a_bad_module_is_the_only_error_of_the_editor_command) {
    scratch_write(f->scratch, "game" MODULE_EXTENSION, "no module");
    Ran ran = scuff(f, 1, "editor trenchbroom tb --game . --allow-native");
    assert_contains(ran.err, "game" MODULE_EXTENSION);
    assert_null(strstr(ran.err, "temporary"));
    assert_int_equal(os_status(scratch_path(f->scratch, "tb")).kind, OS_MISSING);
}

/* Windows allows no | in a name. The double quotes that its shells need suit this one too. */
SURFACE_TEST(the_commands_that_new_prints_can_be_pasted) {
    const char *name = OS_IS_WINDOWS ? "Jo's&mod" : "Jo's|mod";
    Arena *arena = &f->scratch->arena;
    Ran ran = scuff(
        f, 0,
        arena_format(arena, "new \"%s\" | sed -n 's/^Hear it: *scuff audition/\"$SCUFF\" surfaces/p' | sh",
                     name));
    assert_contains(ran.out, arena_format(arena, "%s/scripts/surfaceproperties/mine.txt", name));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        surface_test(an_audition_agrees_with_the_textbook),
        surface_test(an_audition_with_no_speakers_still_measures),
        surface_test(definitions_cover_every_class_and_key),
        surface_test(the_manual_lists_the_inputs_and_outputs_that_the_game_has),
        surface_test(the_editors_files_hold_full_paths_and_overwrite_nothing),
        surface_test(a_new_mod_works_and_overwrites_nothing),
        surface_test(an_audition_that_cannot_measure_says_so),
        surface_test(a_bad_module_is_the_only_error_of_the_editor_command),
        surface_test(the_commands_that_new_prints_can_be_pasted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
