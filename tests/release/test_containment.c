/* What a download cannot do: read outside the game folders, run a command, write a file or load native code.
 * Beside the mod lies a secret, which would show in the output if it were read. */
#include "engine/platform/module.h"
#include "lib/core/bytes.h"
#include "tests/release/shell.h"

#define LOOK_AT_ALL "scuff surfaces --json; scuff sounds --json; scuff textures room --json; sim 'sleep 0.1'"

static Scratch *open_beside_secrets(void) {
    Scratch *scratch = shell_open();
    scratch_write(scratch, "out.txt", "zz_secret { friction 1 }\n");
    scratch_write(scratch, "rules.txt", "zz_secret stone\n");
    scratch_copy(scratch, "out.wav", "tests/fuzz/seeds/sample/16_bit.wav");
    scratch_copy(scratch, "out.bsp", "tests/fuzz/seeds/quake/room30.bsp");
    return scratch;
}

static bool shows_secret(Ran ran) {
    return strstr(ran.out, "zz_secret") || strstr(ran.err, "zz_secret");
}

/* Names each file under `dir` in every way that content can name a file. */
#define NAME_FILES_IN(dir)                                                                                   \
    "for dir in " dir "; do\n"                                                                               \
    "  printf '#include \"%sout.txt\"\\n#base \"%sout.txt\"\\n' \"$dir\" \"$dir\" |\n"                       \
    "    tee -a scripts/surfaceproperties/a.txt >>sound/a.sndshd\n"                                          \
    "  printf 'file \"%sout.txt\"\\n' \"$dir\" |\n"                                                          \
    "    tee -a scripts/surfaceproperties_manifest.txt >>scripts/game_sounds_manifest.txt\n"                 \
    "  printf '{ \"classname\" \"worldspawn\" \"materials_file\" \"%srules.txt\" }' \"$dir\" "               \
    ">maps/room.ent\n"                                                                                       \
    "  scuff textures room\n"                                                                                \
    "done\n" LOOK_AT_ALL

TEST(no_script_names_a_file_outside) {
    Scratch *scratch = open_beside_secrets();
    assert_false(
        shows_secret(shell_run(scratch, NAME_FILES_IN("../ '..\\' maps/../../ ../../../ \"$GAME/\""))));
    /* The same lines do read what is inside. */
    assert_true(shows_secret(shell_run(scratch, "cp ../out.txt ../rules.txt .\n" NAME_FILES_IN("./"))));
    scratch_destroy(scratch);
}

TEST(no_link_leads_outside) {
    Scratch *scratch = open_beside_secrets();
    Ran ran = shell_run(scratch, "ln -s ../../../out.txt scripts/surfaceproperties/a.txt; ln -s .. up\n"
                                 "ln -s .. all.pk3dir; echo '#include up/out.txt\n#include out.txt' "
                                 ">scripts/surfaceproperties/b.txt\n" LOOK_AT_ALL);
    assert_false(shows_secret(ran));
    assert_contains(ran.err, "leads out of the game folders");
    scratch_destroy(scratch);
}

TEST(no_linked_archive_leads_outside) {
    Scratch *scratch = open_beside_secrets();
    uint8_t pak[12 + 64 + 12] = "PACK";
    write_u32(pak + 4, 12);
    write_u32(pak + 8, 64);
    snprintf((char *)pak + 12, 56, "scripts/surfaceproperties/a.txt");
    write_u32(pak + 12 + 56, 12 + 64);
    write_u32(pak + 12 + 60, 11);
    snprintf((char *)pak + 12 + 64, 12, "zz_secret{}");
    scratch_write_bytes(scratch, "out.pak", pak, sizeof pak);
    assert_false(shows_secret(shell_run(scratch, "ln -s ../out.pak a.pak; scuff surfaces")));
    assert_true(shows_secret(shell_run(scratch, "rm a.pak; cp ../out.pak .; scuff surfaces")));
    scratch_destroy(scratch);
}

TEST(no_sound_comes_from_outside) {
    Scratch *scratch = open_beside_secrets();
    Ran ran = shell_run(scratch, "echo \"a { sample ../out.wav sample ../../out.wav sample $GAME/out.wav }\" "
                                 ">sound/a.sndshd; sim 'play a' 'play ../out.wav'");
    assert_contains(ran.out, "\"sample\": null");
    assert_null(strstr(ran.out, "\"sample\": \""));
    scratch_destroy(scratch);
}

TEST(a_level_change_names_a_map_and_nothing_else) {
    Scratch *scratch = open_beside_secrets();
    Ran ran = shell_run(
        scratch, "for to in \"$GAME/out.bsp\" ../out.bsp ../../out 'room; echo zz_$to; quit' room; do\n"
                 "  printf '{ classname worldspawn } { classname trigger_changelevel model *1 "
                 "targetname exit map \"%s\" }' \"$to\" >maps/room.ent\n"
                 "  sim 'spawn info_target targetname mark' 'ent_fire exit' 'sleep 0.1' 'dump mark' |"
                 " grep -c '\"mark\"'\n"
                 "done");
    assert_string_equal(ran.out, "1\n1\n1\n1\n0\n");
    assert_null(strstr(ran.err, "\nzz_"));
    scratch_destroy(scratch);
}

/* Other engines run each of these. */
TEST(no_map_or_script_runs_a_command_or_writes_a_file) {
    Scratch *scratch = shell_open();
    Ran ran = shell_run(
        scratch,
        "for file in autoexec.cfg config.cfg default.cfg quake.rc maps/room.cfg particles/a.cfg; do\n"
        "  echo 'sv_gravity 123; screenshot a.png; quit' >$file; done\n"
        "for class in point_servercommand point_clientcommand trigger_command trigger_relay; do\n"
        "  echo \"{ classname $class targetname t command \\\"sv_gravity 123\\\" message quit }\"\n"
        "done >maps/room.ent\n"
        "echo '{ classname trigger_auto target t }' >>maps/room.ent\n"
        "before=$(find .. | sort); sim 'sleep 0.3' sv_gravity; test \"$before\" = \"$(find .. | sort)\"");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "sv_gravity 800");
    scratch_destroy(scratch);
}

TEST(native_code_is_loaded_only_when_allowed) {
    Scratch *scratch = shell_open();
    Ran ran = shell_run(scratch, "echo junk | tee game" MODULE_EXTENSION " >client" MODULE_EXTENSION "\n"
                                 "sim && scuff fgd && scuff check room");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "--allow-native");
    ran = shell_run(scratch, "scuff sim room --allow-native");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "cannot load this module");
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_script_names_a_file_outside),
                                       cmocka_unit_test(no_link_leads_outside),
                                       cmocka_unit_test(no_linked_archive_leads_outside),
                                       cmocka_unit_test(no_sound_comes_from_outside),
                                       cmocka_unit_test(a_level_change_names_a_map_and_nothing_else),
                                       cmocka_unit_test(no_map_or_script_runs_a_command_or_writes_a_file),
                                       cmocka_unit_test(native_code_is_loaded_only_when_allowed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
