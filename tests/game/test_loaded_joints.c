/* Props on jointed bodies. The heaps have too many contacts for the exact stepper, and are kept awake. */
#include "tests/game/lab.h"

#define Y (-1000.0F) /* an open stretch of the room */
#define POUND 0.45359237
#define DENSITY 650
#define CRATE_MASS (16 * 16 * 16 * DENSITY * CUBIC_INCH)
#define SHELF_MASS (140 * 120 * 4 * DENSITY * CUBIC_INCH)
#define LOADED_MASS (SHELF_MASS + 36 * CRATE_MASS)

/* The crates of the top layer are named "top". */
static Lab *open_loaded_shelf(int columns, int rows, int layers) {
    Lab *lab =
        lab_open(ROOM_LAB, "wood { density %d elasticity 0 } steel { density 7850 elasticity 0 }", DENSITY);
    lab_run(lab, "phys_sleep 0");
    lab_prop(lab, "shelf", "wood", v3(0, Y, 100), "size \"140 120 4\"");
    for (int i = 0; i < columns * rows * layers; i++) {
        int row = i / columns % rows, layer = i / (columns * rows);
        Vec3 at = v3(18 * (float)(i % columns) - 9 * (float)(columns - 1),
                     Y + 18 * (float)row - 9 * (float)(rows - 1), 110 + 16 * (float)layer);
        lab_prop(lab, layer + 1 < layers ? "crate" : "top", "wood", at, "size 16");
    }
    return lab;
}

/* From the fourth second to the fifth, each top crate has the velocity of the shelf there, in silence. */
static void expect_to_ride(Lab *lab, Vec3 velocity, float spin) {
    lab_run(lab, "sleep 4");
    lab_forget(lab);
    for (int i = 0; i < 10; i++)
        lab_run(lab, "sleep 0.1; dump top");
    assert_true(lab_count(lab, EVENT_STATE, "top") >= 20);
    FOR_EACH_HEARD (state, lab, EVENT_STATE, "top") {
        Vec3 arm = v3_sub(state->event.origin, v3(0, Y, 0));
        assert_true(arm.z > 130);
        assert_near(v3_distance(state->event.velocity, v3_add(velocity, v3_cross(v3(0, 0, spin), arm))), 0,
                    0.1);
    }
    assert_int_equal(lab_count(lab, EVENT_IMPACT, NULL) + lab_count(lab, EVENT_SCRAPE, NULL), 0);
    lab_close(lab);
}

TEST(fifty_crates_lie_still_on_a_welded_shelf) {
    Lab *lab = open_loaded_shelf(5, 2, 5);
    lab_run(lab, "spawn phys_constraint attach1 shelf origin %s", lab_at(lab, 70, Y, 100));
    expect_to_ride(lab, v3(0, 0, 0), 0);
}

TEST(towers_stand_on_a_shelf_that_hangs_on_ropes) {
    Lab *lab = open_loaded_shelf(2, 1, 10);
    for (int i = 0; i < 4; i++) {
        float x = i % 2 ? 68 : -68, y = Y + (i < 2 ? 58.0F : -58.0F);
        lab_run(lab, "spawn phys_lengthconstraint attach1 shelf origin %s attachpoint %s",
                lab_at(lab, x, y, 100), lab_at(lab, x, y, 300));
    }
    expect_to_ride(lab, v3(0, 0, 0), 0);
}

TEST(a_heap_rides_a_turntable_and_a_lift) {
    Lab *lab = open_loaded_shelf(4, 3, 3);
    lab_run(lab, "spawn phys_motor attach1 shelf origin %s axis %s speed 10 spawnflags 5",
            lab_at(lab, 0, Y, 100), lab_at(lab, 0, Y, 200));
    expect_to_ride(lab, v3(0, 0, 0), 10 * PI / 180);
    lab = open_loaded_shelf(4, 3, 3);
    lab_run(lab, "spawn phys_slideconstraint targetname lift attach1 shelf origin %s slideaxis %s",
            lab_at(lab, 0, Y, 100), lab_at(lab, 0, Y, 400));
    lab_run(lab, "ent_fire lift SetVelocity 10");
    expect_to_ride(lab, v3(0, 0, 10), 0);
}

TEST(a_joint_bears_the_whole_weight_of_a_heap) {
    for (int is_weak = 0; is_weak < 2; is_weak++) {
        Lab *lab = open_loaded_shelf(4, 3, 3);
        lab_run(lab, "spawn phys_constraint attach1 shelf origin %s forcelimit %g; sleep 2",
                lab_at(lab, 0, Y, 100), LOADED_MASS / POUND * (is_weak ? 0.97 : 1.1));
        assert_int_equal(lab_state(lab, "shelf").event.origin.z < 50, is_weak);
        lab_close(lab);
    }
}

TEST(a_loaded_shelf_takes_a_blow_with_all_its_mass) {
    Lab *lab = open_loaded_shelf(6, 4, 1);
    double ram = 24 * 24 * 24 * 7850 * CUBIC_INCH;
    lab_run(lab, "spawn phys_slideconstraint attach1 shelf origin %s slideaxis %s; sleep 1",
            lab_at(lab, 0, Y, 100), lab_at(lab, 100, Y, 100));
    lab_prop(lab, "ram", "steel", v3(-90, Y, 100), "size 24 velocity \"60 0 0\"");
    lab_run(lab, "spawn phys_slideconstraint attach1 ram origin %s slideaxis %s; sleep 2",
            lab_at(lab, -90, Y, 100), lab_at(lab, 100, Y, 100));
    double momentum = ram * lab_state(lab, "ram").event.velocity.x +
                      (SHELF_MASS + 24 * CRATE_MASS) * lab_state(lab, "shelf").event.velocity.x;
    assert_near(momentum / (ram * 60), 1, 0.005);
    assert_near(lab_state(lab, "shelf").event.velocity.x, 60 * ram / (ram + SHELF_MASS + 24 * CRATE_MASS),
                1.5);
    lab_close(lab);
}

/* The shelf runs on a slide, and its counterweight hangs beside it. */
static Lab *open_loaded_pulley(double share, double height, const char *keys) {
    Lab *lab = open_loaded_shelf(4, 3, 3);
    lab_run(lab, "spawn phys_slideconstraint attach1 shelf origin %s slideaxis %s", lab_at(lab, 0, Y, 100),
            lab_at(lab, 0, Y, 400));
    lab_prop(lab, "weight", "steel", v3(300, Y, (float)height),
             arena_format(&lab->scratch->arena, "size 32 overridescript mass,%f", share * LOADED_MASS));
    lab_run(lab, "spawn phys_pulleyconstraint attach1 shelf attach2 weight origin %s position2 %s %s",
            lab_at(lab, 0, Y, 800), lab_at(lab, 300, Y, 800), keys);
    return lab;
}

TEST(a_counterweight_lifts_a_heap_as_in_atwoods_machine) {
    for (int ratio = 1; ratio <= 2; ratio++) {
        double share = 1.1 * ratio;
        Lab *lab = open_loaded_pulley(share, 400, ratio == 1 ? "" : "gearratio 2");
        lab_run(lab, "sleep 2");
        double speed = 2 * GRAVITY * (share / ratio - 1) / (1 + share / (ratio * ratio));
        assert_near(lab_state(lab, "shelf").event.velocity.z / speed, 1, 0.01);
        assert_near(lab_state(lab, "weight").event.velocity.z / speed * ratio, -1, 0.01);
        lab_close(lab);
    }
}

TEST(a_pulley_holds_a_heap_still_or_breaks_by_its_weight) {
    expect_to_ride(open_loaded_pulley(1.5, 16, ""), v3(0, 0, 0), 0);
    for (int is_weak = 0; is_weak < 2; is_weak++) {
        char keys[64];
        snprintf(keys, sizeof keys, "forcelimit %g; sleep 2", LOADED_MASS / POUND * (is_weak ? 0.97 : 1.1));
        Lab *lab = open_loaded_pulley(1.5, 16, keys);
        assert_near(lab_state(lab, "shelf").event.origin.z, is_weak ? 2 : 100, 0.2);
        lab_close(lab);
    }
}

/* Specks are too light for the exact stepper, so the sweeps get an island that has no contacts. */
TEST(two_specks_on_a_pulley_are_an_atwoods_machine_too) {
    Lab *lab = lab_open(ROOM_LAB, "wood {}");
    lab_prop(lab, "light", "wood", v3(0, Y, 400), "size 2 overridescript mass,0.00002");
    lab_prop(lab, "heavy", "wood", v3(50, Y, 400), "size 2 overridescript mass,0.00003");
    lab_run(lab, "spawn phys_pulleyconstraint attach1 light attach2 heavy origin %s position2 %s; sleep 1",
            lab_at(lab, 0, Y, 800), lab_at(lab, 50, Y, 800));
    assert_near(lab_state(lab, "light").event.velocity.z, GRAVITY / 5, 3);
    lab_close(lab);
}

/* It stops after v^2 / (2 x rolling friction x gravity), against a rail too. */
TEST(a_ball_rolls_as_far_on_a_jointed_shelf_as_on_the_floor) {
    for (int has_rail = 0; has_rail < 2; has_rail++) {
        Lab *lab = lab_open(ROOM_LAB, "wood { elasticity 0 rollingfriction 0.05 } ice { friction 0 }");
        lab_prop(lab, "shelf", "wood", v3(0, Y, 100), "size \"400 120 4\"");
        lab_run(lab, "spawn phys_constraint attach1 shelf origin %s", lab_at(lab, 0, Y, 100));
        if (has_rail)
            lab_prop(lab, "rail", "ice", v3(0, Y + 10, 112), "size \"400 4 16\" spawnflags 8");
        lab_prop(lab, "ball", "wood", v3(0, Y, 110),
                 "shape sphere size 16 velocity \"80 0 0\" angularvelocity \"0 573 0\"; sleep 3");
        Event ball = lab_state(lab, "ball").event;
        assert_near(ball.origin.x, 80 * 80 / (2 * 0.05 * GRAVITY), 1);
        assert_true(ball.asleep);
        lab_close(lab);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fifty_crates_lie_still_on_a_welded_shelf),
        cmocka_unit_test(towers_stand_on_a_shelf_that_hangs_on_ropes),
        cmocka_unit_test(a_heap_rides_a_turntable_and_a_lift),
        cmocka_unit_test(a_joint_bears_the_whole_weight_of_a_heap),
        cmocka_unit_test(a_loaded_shelf_takes_a_blow_with_all_its_mass),
        cmocka_unit_test(a_counterweight_lifts_a_heap_as_in_atwoods_machine),
        cmocka_unit_test(a_pulley_holds_a_heap_still_or_breaks_by_its_weight),
        cmocka_unit_test(two_specks_on_a_pulley_are_an_atwoods_machine_too),
        cmocka_unit_test(a_ball_rolls_as_far_on_a_jointed_shelf_as_on_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
