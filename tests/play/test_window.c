/* `scuff play` itself, under Xvfb. */
#include "engine/platform/os.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <stdio.h>

/* D-Bus and the OpenGL driver keep memory to the end, which a sanitized build would report. */
#define UNDER_XVFB "ASAN_OPTIONS=detect_leaks=0 SDL_AUDIODRIVER=dummy " WITH_DISPLAY "timeout 100 "
#define SCUFF_PLAY "\"$SCUFF\" play lab --game \"$GAME\" --exec \"$GAME/run.cfg\""

/* The window is small, since OpenGL may be in software. */
static Scratch *lab_with(const char *script) {
    Scratch *scratch = scratch_create();
    scratch_copy(scratch, "maps/lab.map", "tests/data/lab.map");
    scratch_write(scratch, ".config/scuff/config.cfg", "vid_width 320\nvid_height 200\n");
    scratch_write(scratch, "run.cfg", script);
    return scratch;
}

static const char *last_line(const char *text) {
    const char *last = text;
    for (const char *end = strchr(text, '\n'); end && end[1]; end = strchr(end + 1, '\n'))
        last = end + 1;
    return last;
}

TEST(a_push_is_the_same_at_30_and_240_frames_a_second_and_with_no_window) {
    const char *push =
        "spawn prop_physics targetname box surfdata cardboard size \"24 24 24\" origin \"60 -1000 13\"\n"
        "setpos 0 -1000 1; setang 0 0; +forward; sleep 0.7; dump box; quit\n";
    Scratch *scratch = lab_with(push);
    const char *headless = last_line(
        scratch_run(scratch, "\"$SCUFF\" sim lab --game \"$GAME\" --exec \"$GAME/run.cfg\" | grep state")
            .out);
    assert_contains(headless, "\"origin\": [");
    assert_true(strtod(strstr(headless, "\"origin\": [") + strlen("\"origin\": ["), NULL) > 80);
    for (int rate = 30; rate <= 240; rate += 210) {
        scratch_write(scratch, "run.cfg",
                      arena_format(&scratch->arena, "vid_vsync 0; fps_max %d\n%s", rate, push));
        Ran ran = scratch_run(scratch, UNDER_XVFB SCUFF_PLAY);
        require(ran.status == 0, "%s", ran.err);
        assert_string_equal(last_line(ran.out), headless);
    }
    assert_string_equal(scratch_run(scratch, "cat \"$GAME/.config/scuff/config.cfg\"").out,
                        "vid_width 320\nvid_height 200\n");
    scratch_destroy(scratch);
}

TEST(a_screenshot_takes_a_new_name_and_timedemo_reports) {
    Scratch *scratch = lab_with("screenshot; timedemo 5; quit");
    scratch_write(scratch, ".config/scuff/screenshots/scuff-0001.png", "mine");
    Ran ran = scratch_run(scratch, UNDER_XVFB SCUFF_PLAY);
    require(ran.status == 0, "%s", ran.err);
    assert_contains(ran.out, "scuff-0002.png");
    assert_contains(ran.out, "timedemo: 5 frames at 320x200");
    assert_int_equal(os_status(scratch_path(scratch, ".config/scuff/screenshots/scuff-0001.png")).size, 4);
    assert_true(os_status(scratch_path(scratch, ".config/scuff/screenshots/scuff-0002.png")).size > 1000);
    scratch_destroy(scratch);
}

TEST(a_bad_save_is_refused_and_a_good_one_reaches_the_props) {
    Scratch *scratch = lab_with(
        "spawn prop_physics targetname a surfdata mine size \"10 10 10\" origin \"0 -900 6\"\nwatch a");
    scratch_write(scratch, "scripts/surfaceproperties/mine.txt", "mine { density 1000 }");
    Ran ran = scratch_run(
        scratch, "cd \"$GAME\"; : >log; " UNDER_XVFB "sh -c 'echo $$ >pid; exec " SCUFF_PLAY "' >log 2>&1 &\n"
                 "await() { for _ in $(seq 600); do grep -q \"$1\" log && return; sleep 0.1; done; }\n"
                 "save() { echo \"$1\" >scripts/surfaceproperties/mine.txt; }\n"
                 "await '\"mass\": 16'; save 'mine { density 3000 friction lots }'\n"
                 "await 'needs a number'; save 'mine { density 2000 }'\n"
                 "await '\"mass\": 32'; grep -o 'mine.txt:1:[0-9]*: error\\|\"mass\": [0-9]*' log | awk "
                 "'!seen[$0]++'; kill -" QUIT_SIGNAL " $(cat pid); wait $!");
    assert_int_equal(ran.status, 0);
    assert_string_equal(ran.out, "\"mass\": 16\nmine.txt:1:30: error\n\"mass\": 32\n");
    scratch_destroy(scratch);
}

/* The game is held still while the keys are pressed, so that they all come in one frame. */
TEST(keys_typed_in_the_frame_that_opens_the_console_reach_it) {
    Scratch *scratch = lab_with("sleep 0.2; echo ready");
    scratch_write(scratch, "type.sh",
                  SCUFF_PLAY
                  " >log 2>&1 &\n"
                  "await() { for _ in $(seq 300); do grep -q \"$1\" log && return; sleep 0.1; done; }\n"
                  "await ready; xdotool windowfocus --sync $(xdotool search --name Scuff)\n"
                  "kill -STOP $!; xdotool type '`echo Not_lost'; xdotool key Return; kill -CONT $!\n"
                  "await Not_lost; kill -" QUIT_SIGNAL " $!; wait $!; cat log");
    Ran ran = scratch_run(scratch, "cd \"$GAME\"; : >log; " UNDER_XVFB "sh type.sh");
    assert_contains(ran.out, "\nNot_lost\n");
    scratch_destroy(scratch);
}

TEST(what_is_missing_is_named) {
    static const char *const cases[][2] = {
        {"env -u DISPLAY -u WAYLAND_DISPLAY SDL_VIDEODRIVER=x11 \"$SCUFF\" play", "there is no display"},
        {"SDL_VIDEODRIVER=dummy \"$SCUFF\" play", "OpenGL 3.3"},
    };
    Scratch *scratch = scratch_create();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = scratch_run(scratch, "ASAN_OPTIONS=detect_leaks=0 %s", cases[i][0]);
        assert_int_equal(ran.status, 1);
        assert_contains(ran.err, cases[i][1]);
    }
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_push_is_the_same_at_30_and_240_frames_a_second_and_with_no_window),
        cmocka_unit_test(a_screenshot_takes_a_new_name_and_timedemo_reports),
        cmocka_unit_test(a_bad_save_is_refused_and_a_good_one_reaches_the_props),
        cmocka_unit_test(keys_typed_in_the_frame_that_opens_the_console_reach_it),
        cmocka_unit_test(what_is_missing_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
