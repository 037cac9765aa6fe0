/* The rattle of a body that comes to lie flat, and the rim of one that wobbles. */
#include "lib/contact_audio/settling.h"
#include "lib/contact_audio/touch_forms.h"
#include "lib/core/tick.h"
#include "tests/support/test.h"

enum { STEEL, CARPET, MOST_KNOCKS = 200 };

#define GRAVITY 800.0F

typedef struct Rattle {
    float times[MOST_KNOCKS], gains[MOST_KNOCKS];
    int count;
} Rattle;

typedef struct Fall {
    float diameter, spin;
    SurfaceId ground;
    bool has_corners;
    int ticks; /* for which it lies there, if not for good */
} Fall;

static Rattle rattle_of(Fall fall) {
    Surface surfaces[] = {[STEEL] = {.hardness = 1, .contact_stiffness = 200},
                          [CARPET] = {.hardness = 0.1F, .contact_stiffness = 0.001F}};
    float width = fall.diameter;
    BodyHolds holds = {.body = {.size = {width, width, 0.1F}, .mass = 1},
                       .bearings = {{.surface = fall.ground, .span = width, .area = width * width / 2}}};
    Settling settling = {0};
    Rattle rattle = {0};
    for (int tick = 0; tick < 5 * TICKS_PER_SECOND; tick++) {
        holds.bearing_count = tick > 0 && (!fall.ticks || tick <= fall.ticks);
        Knocks knocks = settling_step(&settling, &(SurfaceTable){.surfaces = surfaces},
                                      &(Settler){&holds, !fall.has_corners, tick ? 0 : fall.spin, GRAVITY});
        for (int i = 0; i < knocks.count; i++) {
            assert_true(rattle.count < MOST_KNOCKS);
            assert_true(knocks.items[i].delay >= 0 && knocks.items[i].delay < TICK_SECONDS);
            rattle.times[rattle.count] = (float)(tick - 1) * TICK_SECONDS + knocks.items[i].delay;
            rattle.gains[rattle.count++] = knocks.items[i].gain;
        }
    }
    return rattle;
}

TEST(a_disc_knocks_ever_faster_and_softer_from_the_rate_of_eulers_disc) {
    const float diameters[] = {1, 6, 10};
    for (int size = 0; size < 3; size++) {
        Rattle rattle = rattle_of((Fall){.diameter = diameters[size], .spin = 40});
        const float *times = rattle.times;
        int last = rattle.count - 1;
        assert_true(rattle.count > 20 && times[last] < 1.5F);
        assert_near(times[0], 2 * PI / sqrt(4 * GRAVITY / (diameters[size] / 2) / 0.1), 1e-4);
        for (int i = 2; i <= last; i++)
            assert_true(times[i] - times[i - 1] < times[i - 1] - times[i - 2] &&
                        rattle.gains[i] < rattle.gains[i - 1]);
        assert_true(times[last] - times[last - 1] < times[0] / 4);
    }
}

TEST(corners_a_gentle_landing_carpet_and_being_lifted_all_cut_it_short) {
    int usual = rattle_of((Fall){.diameter = 10, .spin = 20}).count;
    assert_in_range(rattle_of((Fall){.diameter = 10, .spin = 20, .has_corners = true}).count, 3, usual / 3);
    assert_in_range(rattle_of((Fall){.diameter = 10, .spin = 3}).count, 3, 2 * usual / 3);
    assert_in_range(rattle_of((Fall){.diameter = 10, .spin = 20, .ticks = 12}).count, 1, 3);
    assert_int_equal(rattle_of((Fall){.diameter = 10, .spin = 20, .ground = CARPET}).count, 0);
    assert_int_equal(rattle_of((Fall){.diameter = 10, .spin = 0.1F}).count, 0);
}

TEST(a_wide_light_plate_lands_on_a_cushion_of_air) {
    Rattle small = rattle_of((Fall){.diameter = 6, .spin = 10, .has_corners = true});
    Rattle wide = rattle_of((Fall){.diameter = 30, .spin = 2, .has_corners = true});
    assert_true(small.count >= 4 && wide.count <= 1);
    assert_true(rattle_of((Fall){.diameter = 30, .spin = 2}).count >= 4);
}

TEST(the_contact_of_a_wobbling_disc_runs_round_at_the_rate_of_precession) {
    Touch touch = {.form = {.kind = FORM_CYLINDER, .size = {10, 10, 0.2F}}, .direction = {1, 0, 0}};
    assert_near(touch_rim_speed(&touch, v3(0, 0, 8)), 5 * 8, 1e-3);
    for (int halvings = 0; halvings < 3; halvings++) {
        float tilt = 0.2F / (float)(1 << halvings), precession = sqrtf(4 * GRAVITY / 5 / sinf(tilt));
        touch.direction = v3(sinf(tilt), 0, cosf(tilt));
        assert_near(touch_rim_speed(&touch, v3(precession * sinf(tilt), 0, 0)), 5 * precession,
                    0.15 * precession);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disc_knocks_ever_faster_and_softer_from_the_rate_of_eulers_disc),
        cmocka_unit_test(corners_a_gentle_landing_carpet_and_being_lifted_all_cut_it_short),
        cmocka_unit_test(a_wide_light_plate_lands_on_a_cushion_of_air),
        cmocka_unit_test(the_contact_of_a_wobbling_disc_runs_round_at_the_rate_of_precession),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
