#include "engine/api/snapshot.h"
#include "engine/play/frame_clock.h"
#include "tests/support/test.h"

typedef struct Run {
    int ticks, frames;
} Run;

/* Simulates ten seconds on a machine whose frames and ticks take so long, and whose sleeps overrun a
 * little. */
static Run run_for_ten_seconds(double cap, double frame_cost, double tick_cost) {
    Run run = {0};
    double now = 1000;
    FrameClock clock = frame_clock_start(now);
    for (; now < 1010; run.frames++) {
        frame_clock_begin_frame(&clock, now);
        for (; frame_clock_take_tick(&clock, now); run.ticks++)
            now += tick_cost;
        float blend = frame_clock_blend(&clock);
        assert_true(blend >= 0 && blend <= 1);
        now += frame_cost;
        now += frame_clock_rest(&clock, now, cap) + 0.0002;
    }
    return run;
}

TEST(the_tick_rate_is_the_same_at_any_frame_rate) {
    const double caps[] = {5, 30, 59, 60, 144, 240, 1000};
    for (size_t i = 0; i < sizeof caps / sizeof *caps; i++) {
        Run run = run_for_ten_seconds(caps[i], 0.0001, 0.0001);
        assert_near(run.frames, 10 * caps[i], 1);
        assert_near(run.ticks, 10 * TICKS_PER_SECOND, 1 + TICKS_PER_SECOND / caps[i]);
    }
}

TEST(slow_drawing_does_not_slow_the_game) {
    assert_near(run_for_ten_seconds(0, 0.15, 0.001).ticks, 10 * TICKS_PER_SECOND, 12);
}

TEST(slow_ticks_slow_the_game_and_frames_keep_coming) {
    Run run = run_for_ten_seconds(0, 0.005, 0.03);
    assert_in_range(run.ticks, 280, 334); /* Nearly all the time still goes to ticks. */
    assert_true(run.frames > 120);
}

TEST(a_long_stall_is_not_made_up_for) {
    FrameClock clock = frame_clock_start(0);
    frame_clock_begin_frame(&clock, 3600);
    int ticks = 0;
    while (frame_clock_take_tick(&clock, 3600))
        ticks++;
    assert_near(ticks, LONGEST_FRAME * TICKS_PER_SECOND, 1);
}

TEST(the_blend_is_the_part_of_a_tick_left_over) {
    FrameClock clock = frame_clock_start(0);
    frame_clock_begin_frame(&clock, 1.25 / TICKS_PER_SECOND);
    assert_true(frame_clock_take_tick(&clock, clock.frame_start));
    assert_false(frame_clock_take_tick(&clock, clock.frame_start));
    assert_near(frame_clock_blend(&clock), 0.25, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tick_rate_is_the_same_at_any_frame_rate),
        cmocka_unit_test(slow_drawing_does_not_slow_the_game),
        cmocka_unit_test(slow_ticks_slow_the_game_and_frames_keep_coming),
        cmocka_unit_test(a_long_stall_is_not_made_up_for),
        cmocka_unit_test(the_blend_is_the_part_of_a_tick_left_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
