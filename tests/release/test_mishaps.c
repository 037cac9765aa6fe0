/* A bad map, a full disk, a closed pipe, Ctrl-C, and names that are not English. */
#include "lib/core/bytes.h"
#include "tests/release/shell.h"

TEST(a_map_that_fails_leaves_the_running_one) {
    Scratch *scratch = shell_open();
    Ran ran = shell_run(scratch, "head -c 5000 maps/room.bsp >maps/cut.bsp; : >maps/empty.bsp\n"
                                 "sim 'spawn prop_physics targetname mine surfdata wood origin \"0 -60 40\"' "
                                 "'map cut' 'map empty' 'map nowhere' 'sleep 0.1' 'dump mine'");
    assert_contains(ran.err, "maps/cut.bsp");
    assert_contains(ran.err, "maps/empty.bsp");
    assert_contains(ran.err, "no such map");
    assert_contains(ran.out, "\"mine\"");
    scratch_destroy(scratch);
}

static void expect_failure(Scratch *scratch, const char *commands, const char *message) {
    Ran ran = shell_run(scratch, commands);
    assert_contains(ran.err, message);
    assert_int_equal(ran.status, 1);
}

static void expect_whole_wav(Scratch *scratch) {
    ContentFile file;
    assert_true(files_read_path(scratch_path(scratch, "mod/a.wav"), diagnostic_printer(stderr), &file));
    assert_true(file.size > 44);
    assert_int_equal(read_u32(file.bytes + 4), file.size - 8);
    assert_int_equal(read_u32(file.bytes + 40), file.size - 44);
    files_release(&file);
}

TEST(a_full_disk_is_named) {
    Scratch *scratch = shell_open();
    expect_failure(scratch, "scuff surfaces --json >/dev/full", "cannot write");
    expect_failure(scratch, "sim 'watch player' 'sleep 1e6' >/dev/full", "cannot write");
    expect_failure(scratch, "scuff sim room --wav /dev/full", "No space left");
    scratch_destroy(scratch);
}

TEST(a_recording_that_outgrows_its_limit_is_left_whole) {
    skip_if(OS_IS_WINDOWS, "Windows has no ulimit -f");
    Scratch *scratch = shell_open();
    expect_failure(scratch, "ulimit -f 64; scuff sim room --wav a.wav", "cannot write the recording");
    expect_whole_wav(scratch);
    scratch_destroy(scratch);
}

TEST(a_closed_pipe_ends_the_run_and_the_recording) {
    Scratch *scratch = shell_open();
    Ran ran =
        shell_run(scratch, "echo 'watch player; sleep 1e6' >a.cfg\n"
                           "{ scuff sim room --exec a.cfg --wav a.wav; echo status $? >&2; } | head -n 9");
    assert_contains(ran.err, "cannot write to standard output");
    assert_contains(ran.err, "status 1");
    expect_whole_wav(scratch);
    scratch_destroy(scratch);
}

TEST(ctrl_c_leaves_a_whole_recording) {
    Scratch *scratch = shell_open();
    Ran ran = shell_run(scratch, "mkfifo events; echo 'watch player; sleep 1e6' >a.cfg\n"
                                 "\"$SCUFF\" sim room --game . --exec a.cfg --wav a.wav >events &\n"
                                 "{ head -n 9; kill -INT $!; cat; } <events; wait $!");
    assert_int_equal(ran.status, 1);
    expect_whole_wav(scratch);
    scratch_destroy(scratch);
}

TEST(ctrl_c_ends_scripts_that_never_sleep) {
    Scratch *scratch = shell_open();
    Ran ran = shell_run(scratch,
                        "for i in $(lines 30 @); do lines 4 \"exec $((i + 1)).cfg\" >$i.cfg; done\n"
                        "mkfifo events; echo 'dump player' >31.cfg\n"
                        "\"$SCUFF\" sim room --game . --exec 1.cfg >events &\n"
                        "{ head -n 1 >/dev/null; kill -INT $!; head -n 100000 | wc -l; } <events; wait $!");
    assert_int_equal(ran.status, 1);
    assert_in_range(strtol(ran.out, NULL, 10), 0, 99999);
    scratch_destroy(scratch);
}

TEST(names_and_folders_need_not_be_ascii) {
    Scratch *scratch = shell_open();
    Ran ran = shell_run(
        scratch,
        "mv maps/room.bsp 'maps/зал 1.bsp'; cp \"$ROOT/tests/fuzz/seeds/sample/16_bit.wav\" sound/ドン.wav\n"
        "echo 'käse { base rubber impacthard Ton impactsoft Ton }' >scripts/surfaceproperties/é.txt\n"
        "echo 'Ton { sample ドン.wav }' >sound/ü.sndshd; mv ../mod '../Mein Mód'\n"
        "printf 'spawn prop_physics surfdata k\\344se origin \"0 -60 60\"\\r\\nsleep 1' >../ç.cfg\n"
        "\"$SCUFF\" sim 'зал 1' --game \"$GAME/Mein Mód\" --exec ../ç.cfg --wav ../ñ.wav");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "käse");
    assert_contains(ran.out, "sound/ドン.wav");
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_map_that_fails_leaves_the_running_one),
                                       cmocka_unit_test(a_full_disk_is_named),
                                       cmocka_unit_test(a_recording_that_outgrows_its_limit_is_left_whole),
                                       cmocka_unit_test(a_closed_pipe_ends_the_run_and_the_recording),
                                       cmocka_unit_test(ctrl_c_leaves_a_whole_recording),
                                       cmocka_unit_test(ctrl_c_ends_scripts_that_never_sleep),
                                       cmocka_unit_test(names_and_folders_need_not_be_ascii)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
