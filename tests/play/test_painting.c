/* Painting by console commands: what is saved, where, and how it is undone; and the unmapped floors. */
#include "engine/play/live_reload.h"
#include "tests/play/painter.h"

#include <zip.h>

static const char *shell(Painter *p, const char *command) {
    Ran ran = scratch_run(p->scratch, "cd \"$GAME\" && %s", command);
    require(ran.status == 0, "%s: %s", command, ran.err);
    return ran.out;
}

static void expect_refusal(Painter *p, const char *commands, const char *why) {
    const char *list = "find base mod -print -type f -exec cksum {} + | sort", *before = shell(p, list);
    const char *surface = painter_inspect(p, "surface"), *said = painter_run(p, commands);
    assert_contains(said, "Cannot");
    assert_contains(said, why);
    assert_string_equal(shell(p, list), before);
    assert_string_equal(painter_inspect(p, "surface"), surface);
}

PAINTER_TEST(a_choice_takes_effect_at_once_and_each_is_undone) {
    painter_start(p);
    assert_contains(painter_run(p, "paint wood"), "Painted wood on lab_floor, in maps/lab_materials.txt");
    assert_string_equal(painter_inspect(p, "surface"), "wood (W)");
    assert_contains(painter_run(p, "paint wood"), "already");
    painter_run(p, "paint ice; paint sand all LAB_EAST");
    assert_string_equal(painter_file(p, MAP_RULES), "ice lab_floor only\n");
    assert_string_equal(painter_file(p, ALL_RULES), "sand lab_east only\n");
    assert_string_equal(painter_run(p, "paint_undo; paint_undo"),
                        "Undid sand on lab_east\nUndid ice on lab_floor\n");
    assert_string_equal(painter_inspect(p, "surface"), "wood (W)");
    painter_run(p, "map lab; setpos 0 -1000 1; setang 60 0; paint_undo");
    assert_string_equal(painter_inspect(p, "surface"), "default (C)");
    assert_string_equal(shell(p, "ls -A mod"), "");
    assert_contains(painter_run(p, "paint_undo"), "no painting to undo");
}

PAINTER_TEST(a_save_is_not_reloaded_a_second_time) {
    painter_start(p);
    LiveReload reload = {0};
    painter_run(p, "paint wood");
    for (int second = 1; second < 4; second++)
        assert_int_equal(live_reload_poll(&reload, p->session, second), RELOAD_NOTHING);
}

PAINTER_TEST(a_file_keeps_its_spelling_link_and_bytes) {
    const char *text = "// caf\xE9\r\nM lab_east";
    scratch_write(p->scratch, "mod/shared.txt", text);
    shell(p, "mkdir mod/Maps && ln -s ../shared.txt mod/Maps/LAB_Materials.TXT");
    painter_start(p);
    painter_run(p, "paint wood");
    assert_string_equal(painter_file(p, "mod/shared.txt"), "// caf\xE9\r\nM lab_east\r\nwood lab_floor only");
    painter_run(p, "paint_undo");
    assert_string_equal(painter_file(p, "mod/shared.txt"), text);
    assert_string_equal(shell(p, "find mod -type l; find mod -type f; ls -A mod | wc -l"),
                        "mod/Maps/LAB_Materials.TXT\nmod/shared.txt\n2\n");
}

PAINTER_TEST(a_linked_file_keeps_its_permissions) {
    skip_if(OS_IS_WINDOWS, "Windows has no modes such as 640");
    scratch_write(p->scratch, "mod/shared.txt", "M lab_east");
    shell(p, "chmod 640 mod/shared.txt && mkdir mod/maps && ln -s ../shared.txt " MAP_RULES);
    painter_start(p);
    assert_contains(painter_run(p, "paint wood; paint_undo"), "Undid wood");
    assert_string_equal(shell(p, "find mod -type f -perm 640"), "mod/shared.txt\n");
}

PAINTER_TEST(undo_leaves_an_edit_made_meanwhile) {
    painter_start(p);
    painter_run(p, "paint sand all lab_east; paint wood");
    scratch_write(p->scratch, MAP_RULES, "wood lab_floor only // mine\n");
    painter_run(p, "paint ice; paint_undo");
    assert_string_equal(painter_file(p, MAP_RULES), "wood lab_floor only // mine\n");
    expect_refusal(p, "paint_undo", "edited since");
    assert_contains(painter_run(p, "paint_undo"), "Undid sand");
}

PAINTER_TEST(a_new_file_keeps_the_rules_of_the_one_that_it_hides) {
    const char *rules = "O = snow\nO lab_east\n";
    zip_t *zip = zip_open(scratch_path(p->scratch, "mod/a.pk3"), ZIP_CREATE, NULL);
    zip_file_add(zip, "maps/lab_materials.txt", zip_source_buffer(zip, rules, strlen(rules), 0), 0);
    assert_int_equal(zip_close(zip), 0);
    scratch_write(p->scratch, "base/sound/materials_zz_painted.txt", "M lab_west\n");
    const char *sums = "cksum mod/a.pk3 base/sound/*", *before = shell(p, sums);
    painter_start(p);
    painter_run(p, "paint wood; paint ice all lab_ramp");
    assert_string_equal(painter_file(p, MAP_RULES), "O = snow\nO lab_east\nwood lab_floor only\n");
    assert_string_equal(painter_file(p, ALL_RULES), "M lab_west\nice lab_ramp only\n");
    assert_contains(painter_run(p, "paint_pick lab_east"), "lab_east is snow");
    assert_string_equal(shell(p, sums), before);
}

PAINTER_TEST(without_a_mod_nothing_is_written) {
    p->options.games.count = 0;
    painter_start(p);
    expect_refusal(p, "paint wood", "--game");
    expect_refusal(p, "paint wood all", "--game");
}

PAINTER_TEST(the_bundled_folder_is_no_mod_even_if_it_is_named) {
    ARRAY_PUSH(p->options.games, ".");
    painter_start(p);
    assert_contains(rule_files_check(session_rule_files(p->session), "maps/lab_materials.txt"), "bundled");
    assert_contains(rule_files_check(session_rule_files(p->session), "sound/materials_props.txt"), "bundled");
}

PAINTER_TEST(a_read_only_folder_stays) {
    skip_if(OS_IS_WINDOWS, "on Windows, a folder's read-only mark means nothing");
    painter_start(p);
    shell(p, "chmod 555 mod");
    expect_refusal(p, "paint wood", "another --game");
}

PAINTER_TEST(a_read_only_file_stays) {
    painter_start(p);
    shell(p, "mkdir mod/maps && : > " MAP_RULES " && chmod 444 " MAP_RULES);
    expect_refusal(p, "paint wood", "lab_materials.txt: Permission denied");
}

PAINTER_TEST(a_link_that_leads_nowhere_is_not_written_through) {
    skip_if(OS_IS_WINDOWS, "Wine hides such a link from programs");
    painter_start(p);
    shell(p, "mkdir mod/maps && ln -s ../new.txt " MAP_RULES);
    expect_refusal(p, "paint wood", "not a text file");
}

PAINTER_TEST(a_link_leads_to_no_other_kind_of_file) {
    scratch_write(p->scratch, "outside/notes.txt", "mine");
    painter_start(p);
    shell(p, "ln -s ../outside mod/maps");
    expect_refusal(p, "paint wood", "out of your game folders");
    shell(p, "rm mod/maps && mkdir mod/maps && ln -s ../../outside/notes.txt " MAP_RULES);
    expect_refusal(p, "paint wood", "out of your game folders");
    shell(p, "ln -sf ../../base/maps/lab.map " MAP_RULES);
    expect_refusal(p, "paint wood", "not a text file");
    assert_string_equal(shell(p, "ls outside; cat outside/*"), "notes.txt\nmine");
    static const char *const paths[] = {"game.so", "maps/lab.bsp", "maps/../../a_materials.txt",
                                        "maps/..\\a_materials.txt", "sound/materials_/../../a.txt"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_contains(rule_files_save(session_rule_files(p->session), paths[i], str_of("a"), ""),
                        "no name for");
}

PAINTER_TEST(an_error_that_blocks_the_reload_is_told_each_time) {
    painter_start(p);
    scratch_write(p->scratch, "base/scripts/surfaceproperties/bad.txt", "a { friction x }");
    for (int i = 0; i < 2; i++)
        expect_refusal(p, "paint wood", "blocks the reload");
    assert_contains(painter_run(p, "paint_undo"), "no painting to undo");
}

PAINTER_TEST(what_outranks_rules_is_named) {
    scratch_write(p->scratch, "base/textures/lab_east.mat", "{ surfaceprop metal }");
    painter_start(p);
    expect_refusal(p, "paint wood map lab_east", "surfaceprop metal, at ");
    painter_run(p,
                "setang 0 0; spawn prop_physics surfdata cork size 32 spawnflags 8 origin \"100 -1000 64\"");
    expect_refusal(p, "paint wood", "(surfdata cork), which outranks all rules");
    painter_run(p, "paint wood map lab_flor; paint wod; paint wood here");
    assert_contains(scratch_expect(p->scratch, "unknown-texture")->message, "did you mean 'lab_floor'");
    scratch_expect(p->scratch, "unknown-surface");
    scratch_expect(p->scratch, "bad-value");
    assert_string_equal(shell(p, "ls -A mod"), "");
}

PAINTER_TEST(a_prop_takes_the_surface_and_its_weight) {
    painter_start(p);
    painter_run(p, "setang 0 0; spawn prop_physics model models/props/tyre.glb modelscale 3 angles \"90 0 "
                   "0\" origin \"150 -1000 100\"");
    for (int pitch = -30; pitch < 30 && !*painter_inspect(p, "material"); pitch += 2)
        painter_run(p, arena_format(&p->scratch->arena, "setang %d 0", pitch));
    double mass = strtod(painter_inspect(p, "mass"), NULL);
    assert_contains(painter_run(p, "paint solidmetal"), "Painted solidmetal on models/props/tyre.glb:");
    assert_string_equal(painter_inspect(p, "surface"), "solidmetal (M)");
    assert_true(mass > 0 && strtod(painter_inspect(p, "mass"), NULL) > 2 * mass);
}

PAINTER_TEST(each_unmapped_floor_is_stood_on_in_turn) {
    painter_start(p);
    const char *listed = painter_run(p, "paint_floors"), *first = NULL;
    assert_contains(listed, "1 of 13: lab_floor, 72.0% of the floor\nUnmapped floor 2 of 13: lab_east, 6.8%");
    for (Str lines = str_of(listed), line;
         str_split(&lines, "\n", &line) && str_starts_with(line, "Unmapped");) {
        const char *said = painter_run(p, "paint_next");
        assert_string_equal(said, arena_format(&p->scratch->arena, "%.*s\n", STR_ARGS(line)));
        Vec3 feet = session_snapshot(p->session)->view.feet;
        painter_run(p, "sleep 0.2");
        View view = session_snapshot(p->session)->view;
        require(view.on_ground && v3_distance(view.feet, feet) < 1, "the player does not stand at %s", said);
        assert_contains(said, arena_format(&p->scratch->arena, ": %s,", painter_inspect(p, "texture")));
        first = first ? first : said;
    }
    assert_string_equal(painter_run(p, "paint_next"), first);
    assert_contains(painter_run(p, "paint default; paint_next"), "1 of 12: lab_east");
    scratch_write(p->scratch, MAP_RULES, "W ?*\n");
    assert_contains(painter_run(p, "reload; paint_next"), "Every floor has a surface");
}

PAINTER_TEST(a_floor_with_nowhere_safe_to_stand_is_flown_over) {
    painter_start(p);
    painter_run(
        p, "spawn trigger_hurt targetname all dmg 1000 mins \"-4000 -4000 -900\" maxs \"4000 4000 900\"");
    assert_contains(painter_run(p, "paint_next; sleep 1"), "noclip is on");
    assert_string_equal(painter_inspect(p, "texture"), "lab_floor");
    assert_null(strstr(painter_run(p, "ent_set all dmg -1; paint_next; sleep 0.2"), "noclip"));
    assert_true(session_snapshot(p->session)->view.on_ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {painter_test(a_choice_takes_effect_at_once_and_each_is_undone),
                                       painter_test(a_save_is_not_reloaded_a_second_time),
                                       painter_test(a_file_keeps_its_spelling_link_and_bytes),
                                       painter_test(a_linked_file_keeps_its_permissions),
                                       painter_test(undo_leaves_an_edit_made_meanwhile),
                                       painter_test(a_new_file_keeps_the_rules_of_the_one_that_it_hides),
                                       painter_test(without_a_mod_nothing_is_written),
                                       painter_test(the_bundled_folder_is_no_mod_even_if_it_is_named),
                                       painter_test(a_read_only_folder_stays),
                                       painter_test(a_read_only_file_stays),
                                       painter_test(a_link_that_leads_nowhere_is_not_written_through),
                                       painter_test(a_link_leads_to_no_other_kind_of_file),
                                       painter_test(an_error_that_blocks_the_reload_is_told_each_time),
                                       painter_test(what_outranks_rules_is_named),
                                       painter_test(a_prop_takes_the_surface_and_its_weight),
                                       painter_test(each_unmapped_floor_is_stood_on_in_turn),
                                       painter_test(a_floor_with_nowhere_safe_to_stand_is_flown_over)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
