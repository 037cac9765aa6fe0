/* Live steps, loose ground, liquids and soft things. */
#include "lib/synth/measure.h"
#include "tests/support/test.h"
#include "tests/synth/acoustics.h"
#include "tests/synth/playing.h"
#include "tests/synth/recorded.h"
#include "tests/synth/specimen.h"

#include <fenv.h>

enum { TAKES = 15 };

static const char *const MATERIALS[] = {
    "dirt", "gravel", "sand",  "snow",       "grass", "foliage",   "carpet",    "slosh",   "water", "slime",
    "lava", "mud",    "flesh", "alienflesh", "paper", "cardboard", "chainlink", "jumppad", "wood"};

static Touch on_floor(TouchKind kind, Stuff stuff, float depth) {
    return (Touch){.kind = kind,
                   .form = {FORM_SLAB, {96, 64, depth}, stuff},
                   .support = {20, 0},
                   .place = {0.4F, 0.3F, 1},
                   .direction = {0, 0, -1},
                   .other_mass = 5,
                   .radius = 4,
                   .speed = kind == TOUCH_STEP ? 60 : 250};
}

static Touch on_ground(TouchKind kind) {
    return on_floor(kind, (Stuff){.roughness = 0.7F}, 8);
}

static void measure_takes(Playing *playing, const char *material, Touch touch, Figures takes[TAKES]) {
    for (int i = 0; i < TAKES; i++)
        takes[i] = figures_of(playing_impact(playing, material, &touch, (uint64_t)i + 1));
}

static double median_of(Playing *playing, const char *material, Touch touch, Figure figure) {
    Figures takes[TAKES];
    measure_takes(playing, material, touch, takes);
    return figures_median(takes, TAKES, figure);
}

TEST(steps_on_loose_ground_and_in_water_are_within_the_ranges_of_recordings) {
    static const char *const rows[][2] = {{"gravel", "step gravel"}, {"sand", "step dirt"},
                                          {"dirt", "step dirt"},     {"snow", "step snow"},
                                          {"grass", "step grass"},   {"slosh", "step water"}};
    int faults = 0;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Figures takes[TAKES];
        measure_takes(*state, rows[i][0], on_ground(TOUCH_STEP), takes);
        faults += recorded_faults(rows[i][1], rows[i][0], takes, TAKES);
        assert_true(figures_variety(takes, TAKES) > 2);
    }
    assert_int_equal(faults, 0);
}

TEST(floors_of_bronze_glass_and_oak_differ_and_so_do_their_takes) {
    const Touch floors[] = {on_floor(TOUCH_STEP, (Stuff){8800, 110, 0.0005F, 0, 1}, 8),
                            on_floor(TOUCH_STEP, (Stuff){2600, 62, 0.0008F, 0, 0}, 0.5F),
                            on_floor(TOUCH_STEP, (Stuff){750, 11, 0.022F, 0, 0.7F}, 1.25F)};
    Figures takes[3][TAKES];
    for (int i = 0; i < 3; i++) {
        measure_takes(*state, "concrete", floors[i], takes[i]);
        assert_true(figures_variety(takes[i], TAKES) > 2.5);
    }
    assert_int_equal(recorded_faults("step wood", "oak", takes[2], TAKES), 0);
    for (int i = 0; i < 2; i++) {
        assert_true(figures_median(takes[i], TAKES, FIGURE_TONALITY) >
                    figures_median(takes[2], TAKES, FIGURE_TONALITY) + 3);
        assert_true(figures_median(takes[i], TAKES, FIGURE_CENTROID) >
                    1.2 * figures_median(takes[2], TAKES, FIGURE_CENTROID));
    }
    /* With one seed the shoe is the same, and only the floor differs. */
    double apart = 0;
    for (int i = 0; i < TAKES; i++)
        apart += figures_variety((Figures[]){takes[0][i], takes[1][i]}, 2) / TAKES;
    assert_true(apart > 3);
}

TEST(grains_are_clicks_and_not_tones_as_the_wires_of_a_fence_are) {
    static const char *const grounds[] = {"gravel", "sand", "dirt", "snow", "grass", "foliage"};
    for (size_t i = 0; i < COUNT_OF(grounds); i++) {
        double tonality = median_of(*state, grounds[i], on_ground(TOUCH_BLOW), FIGURE_TONALITY);
        require(tonality < 10, "%s has a partial of %.1f dB", grounds[i], tonality);
    }
    assert_true(median_of(*state, "chainlink", on_ground(TOUCH_BLOW), FIGURE_TONALITY) > 11);
}

TEST(a_faster_blow_on_loose_ground_is_brighter) {
    Touch slow = on_ground(TOUCH_BLOW), fast = slow;
    slow.speed = 50;
    fast.speed = 500;
    assert_true(median_of(*state, "gravel", fast, FIGURE_CENTROID) >
                1.2 * median_of(*state, "gravel", slow, FIGURE_CENTROID));
}

TEST(a_bigger_splash_is_lower_and_longer_and_a_faster_one_longer) {
    Touch pebble = on_ground(TOUCH_BLOW), crate = pebble, lowered = pebble;
    pebble.radius = 1;
    crate.radius = lowered.radius = 20;
    lowered.speed = 30;
    double length = median_of(*state, "water", crate, FIGURE_LENGTH);
    assert_true(median_of(*state, "water", crate, FIGURE_CENTROID) <
                0.6 * median_of(*state, "water", pebble, FIGURE_CENTROID));
    assert_true(length > 1.5 * median_of(*state, "water", pebble, FIGURE_LENGTH));
    assert_true(length > 1.2 * median_of(*state, "water", lowered, FIGURE_LENGTH));
}

TEST(a_hollow_ball_rings_with_the_air_in_it) {
    Touch touch = on_ground(TOUCH_BLOW);
    touch.form = (Form){FORM_SPHERE, {9.3F, 9.3F, 9.3F}, {.thickness = 0.15F}};
    touch.mass = 0.6F;
    Signal sound = playing_impact(*state, "rubber_ball", &touch, 1);
    double hertz = 2.082 * 343 / (2 * SYNTH_PI * 4.5 * 0.0254);
    assert_true(amplitude_at(sound, hertz, 0.03, 0.1) > 10 * amplitude_at(sound, 1.1 * hertz, 0.03, 0.1));
}

TEST(every_impact_has_about_the_loudness_that_was_asked_for) {
    static const TouchKind kinds[] = {TOUCH_BLOW, TOUCH_STEP, TOUCH_SHOT};
    for (size_t i = 0; i < COUNT_OF(MATERIALS) * COUNT_OF(kinds); i++) {
        const char *material = MATERIALS[i / COUNT_OF(kinds)];
        Touch touch = on_ground(kinds[i % COUNT_OF(kinds)]);
        float error = -PLAYING_LOUDNESS;
        for (uint64_t take = 0; take < 3; take++)
            error += measure_loudness(playing_impact(*state, material, &touch, 3 * i + take)) / 3;
        require(fabsf(error) < 2.5F, "%s is off by %.1f dB in kind %d", material, error, touch.kind);
    }
}

TEST(a_heap_of_impacts_waits_its_delay_and_dies_with_no_denormal_number) {
    Playing *playing = *state;
    Touch touch = on_ground(TOUCH_BLOW);
    for (size_t i = 0; i < COUNT_OF(MATERIALS); i++) {
        playing_begin(playing, MATERIALS[i], &touch, i);
        for (uint64_t take = 0; take < 20; take++) {
            LiveImpact impact;
            live_impact_design(&impact, &playing->object, &touch, take % 2 ? -30 : -INFINITY, take);
            live_sound_strike(&playing->sound, &impact, LIVE_FRAMES + 50);
        }
        assert_true(live_sound_level(&playing->sound) > 0.01F);
        feclearexcept(FE_UNDERFLOW);
        Signal sound = playing_listen(playing, NULL, 3);
        require(!fetestexcept(FE_UNDERFLOW), "%s underflows", MATERIALS[i]);
        require(live_sound_is_silent(&playing->sound), "%s goes on", MATERIALS[i]);
        assert_true(rms_of(sound, 0, LIVE_FRAMES + 48) < 1e-9 && measure_loudness(sound) > -30);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_on_loose_ground_and_in_water_are_within_the_ranges_of_recordings),
        cmocka_unit_test(floors_of_bronze_glass_and_oak_differ_and_so_do_their_takes),
        cmocka_unit_test(grains_are_clicks_and_not_tones_as_the_wires_of_a_fence_are),
        cmocka_unit_test(a_faster_blow_on_loose_ground_is_brighter),
        cmocka_unit_test(a_bigger_splash_is_lower_and_longer_and_a_faster_one_longer),
        cmocka_unit_test(a_hollow_ball_rings_with_the_air_in_it),
        cmocka_unit_test(every_impact_has_about_the_loudness_that_was_asked_for),
        cmocka_unit_test(a_heap_of_impacts_waits_its_delay_and_dies_with_no_denormal_number),
    };
    return cmocka_run_group_tests(tests, playing_setup, playing_teardown);
}
