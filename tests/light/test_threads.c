/* The work in the background: its order, its end, and what a save keeps. ThreadSanitizer runs this too. */
#include "engine/platform/os.h"
#include "tests/light/sources.h"

#define YARD                                                                                                 \
    "'_sunlight' '100' '_sunlight2' '100' '_dirt' '1' '_bounce' '1'\n" FLOOR BOX(0, 0, 0, 64, 64, 64, "stone")
#define LAMPS LIGHT(OVERHEAD) LIGHT("'origin' '-90 20 30' 'style' '3' '_deviance' '8' 'delay' '2'")

TEST(the_finished_light_is_the_same_whatever_came_before) {
    LitSource *lit = *state;
    lit_source_bake(lit, "quake", YARD, LAMPS);
    uint64_t first = light_hash(lit);
    for (int round = 0; round < 4; round++) {
        if (round % 2) { /* Otherwise it starts from the finished light. */
            lit_source_load(lit, "quake", FLOOR, LIGHT(OVERHEAD));
            light_bake_update(lit->bake, v3(0, 0, 0), v3(1, 0, 0));
        }
        lit_source_load(lit, "quake", YARD, LAMPS);
        float progress = 0;
        for (int frame = 0; progress < 1; frame++) {
            Vec3 eye = v3(300 * cosf((float)(frame + round)), 300 * sinf((float)(frame + round)),
                          200 - 130 * (float)round);
            light_bake_update(lit->bake, eye, v3_unit(v3_neg(eye)));
            assert_true(light_bake_progress(lit->bake) >= progress);
            progress = light_bake_progress(lit->bake);
            assert_true(light_hash(lit) != 0); /* This reads every sample while the thread works. */
        }
        assert_int_equal(light_hash(lit), first);
    }
}

TEST(a_level_can_be_seen_before_any_light_is_ready) {
    LitSource *lit = *state;
    lit_source_load(lit, "quake", FLOOR, LIGHT(OVERHEAD));
    assert_near(light_bake_progress(lit->bake), 0, 0);
    assert_in_range(floor_light(lit, 250, 250), 60, 124);
    lit_source_load(lit, "quake", FLOOR, "");
    assert_null(lit->bake); /* A map with no light is drawn fully bright. */
}

TEST(a_save_keeps_the_light_of_faces_that_have_not_moved) {
    LitSource *lit = *state;
    lit_source_bake(lit, "quake", FLOOR, LIGHT(OVERHEAD));
    lit_source_load(lit, "quake", BOX(900, 0, 0, 964, 64, 64, "stone") FLOOR,
                    LIGHT(OVERHEAD "'light' '400'"));
    while (light_bake_progress(lit->bake) < 1 && floor_light(lit, 0, 0) < 100) {
        assert_near(floor_light(lit, 0, 0), 86, 0.5);
        assert_near(floor_light(lit, 250, 250), 0, 0);
        light_bake_update(lit->bake, v3(0, 0, 50), v3(1, 0, 0));
    }
    assert_near(floor_light(lit, 0, 0), 136, 0.5);
}

TEST(near_faces_come_first) {
    LitSource *lit = *state;
    for (int side = -1; side <= 1; side += 2) {
        light_bake_destroy(lit->bake);
        lit->bake = NULL;
        lit_source_load(lit, "quake",
                        "'_sunlight2' '500'\n" BOX(-3024, -512, -16, -2000, 512, 0, "stone")
                            BOX(2000, -512, -16, 3024, 512, 0, "stone"),
                        "");
        float x = 2500 * (float)side, grey = floor_light(lit, x, 0);
        while (floor_light(lit, -x, 0) == grey) {
            light_bake_update(lit->bake, v3(x, 0, 50), v3(0, 1, 0));
            assert_true(floor_light(lit, -x, 0) == grey || floor_light(lit, x, 0) != grey);
        }
    }
}

static bool wants_out(void) {
    return true;
}

/* To finish would take many minutes. */
TEST(stopping_does_not_wait_for_the_work) {
    LitSource *lit = *state;
    lit_source_load(lit, "quake", BOX(-4000, -4000, -16, 4000, 4000, 0, "stone"),
                    LIGHT("'_surface' 'stone' 'delay' '3'") LIGHT("'_surface' 'stone' 'delay' '3'"));
    light_bake_finish(lit->bake, wants_out);
    os_sleep(0.02);
    light_bake_stop(lit->bake);
    assert_true(light_bake_progress(lit->bake) < 0.1F);
}

int main(void) {
    struct CMUnitTest tests[] = {cmocka_unit_test(the_finished_light_is_the_same_whatever_came_before),
                                 cmocka_unit_test(a_level_can_be_seen_before_any_light_is_ready),
                                 cmocka_unit_test(a_save_keeps_the_light_of_faces_that_have_not_moved),
                                 cmocka_unit_test(near_faces_come_first),
                                 cmocka_unit_test(stopping_does_not_wait_for_the_work)};
    return lit_source_run("threads", tests, COUNT_OF(tests));
}
