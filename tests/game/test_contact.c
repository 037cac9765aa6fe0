/* Contact that holds up: resting, stacking, seams, speed, weight and wild values. */
#include "lib/core/random.h"
#include "tests/game/lab.h"

static const char *const shapes[] = {"box", "sphere", "capsule", "cylinder"};

static void assert_rests_at(Lab *lab, const char *name, float height) {
    Event state = lab_state(lab, name).event;
    require(state.asleep && fabsf(state.origin.z - height) < 0.3F,
            "%s is %s at %g %g %g, not asleep at height %g", name, state.asleep ? "asleep" : "awake",
            state.origin.x, state.origin.y, state.origin.z, height);
}

TEST(every_shape_rests_on_every_shape) {
    for (Room room = ROOM_LAB; room <= ROOM_TURNED; room++) {
        Lab *lab = lab_open(room, "stuff { elasticity 0 }");
        Arena *arena = &lab->scratch->arena;
        for (int i = 0; i < 16; i++) {
            float x = -1600 + 100 * (float)i;
            lab_prop(lab, "under", "stuff", v3(x, -1000, 24),
                     arena_format(arena, "shape %s size \"%s 48\"%s", shapes[i / 4],
                                  i / 4 == 2 ? "32 32" : "48 48", i / 4 % 3 ? " spawnflags 8" : ""));
            lab_prop(lab, arena_format(arena, "over%d", i), "stuff", v3(x, -1000, 58),
                     arena_format(arena, "shape %s size 16", shapes[i % 4]));
        }
        lab_run(lab, "sleep 3");
        for (int i = 0; i < 16; i++)
            assert_rests_at(lab, arena_format(arena, "over%d", i), 56);
        lab_close(lab);
    }
}

TEST(lying_rods_rest_on_boxes_brushes_and_each_other) {
    for (int i = 2; i < 4; i++) {
        Lab *lab = lab_open(ROOM_LAB, "stuff {} plate_a {}");
        const char *along_x =
            arena_format(&lab->scratch->arena, "shape %s size \"8 8 48\" angles \"90 0 0\"", shapes[i]);
        const char *along_y =
            arena_format(&lab->scratch->arena, "shape %s size \"8 8 48\" angles \"0 0 90\"", shapes[i]);
        lab_prop(lab, "box", "stuff", v3(0, -1000, 8), "size \"20 20 16\"");
        lab_prop(lab, "on_box", "stuff", v3(3, -1000, 22), along_x);
        lab_prop(lab, "on_brush", "stuff", v3(160, 1808, 22), along_x);
        lab_prop(lab, "rail", "stuff", v3(200, -1012, 4), along_x);
        lab_prop(lab, "rail", "stuff", v3(200, -988, 4), along_x);
        lab_prop(lab, "across", "stuff", v3(200, -1000, 13), along_y);
        lab_run(lab, "sleep 4");
        assert_rests_at(lab, "on_box", 20);
        assert_rests_at(lab, "on_brush", 20);
        assert_rests_at(lab, "across", 12);
        lab_close(lab);
    }
}

TEST(brush_rests_on_brush_and_a_box_fits_between_its_legs) {
    Lab *lab = lab_open(ROOM_COURSE, "west { density 700 } east { density 500 }");
    float table = lab_state(lab, "table").event.origin.z, wedge = lab_state(lab, "wedge").event.origin.z;
    lab_run(lab, "ent_set wedge origin \"-400 -208 60\"");
    lab_prop(lab, "beneath", "west", v3(-400, -208, 12), "size 24; sleep 3");
    assert_rests_at(lab, "table", table);
    assert_rests_at(lab, "wedge", 40 + wedge);
    assert_near(v3_distance(lab_state(lab, "beneath").event.origin, v3(-400, -208, 12)), 0, 0.2);
    assert_near(lab_state(lab, "wedge").event.mass, 48 * 32 * 16 * 500 * CUBIC_INCH, 0.1);
    lab_close(lab);
}

TEST(rods_come_to_rest_in_a_sloping_crease) {
    for (int i = 0; i < 4; i++) {
        Lab *lab = lab_open(ROOM_COURSE, "stuff {} east {}");
        lab_prop(lab, "a", "stuff", v3(-320, 190, 32),
                 arena_format(&lab->scratch->arena, "shape %s size \"8 8 18\" angles \"%d 0 84\"; sleep 5",
                              shapes[2 + i % 2], 20 * (i / 2)));
        Event rod = lab_state(lab, "a").event;
        require(rod.asleep && rod.origin.y > 160, "rod %d is at y = %g, moving at %g", i, rod.origin.y,
                v3_length(rod.velocity));
        lab_close(lab);
    }
}

TEST(a_compound_balances_about_its_centre_of_mass) {
    for (int head_is_over_the_edge = 0; head_is_over_the_edge < 2; head_is_over_the_edge++) {
        Lab *lab = lab_open(ROOM_LAB, "wood { density 500 } steel { density 8000 }");
        float side = head_is_over_the_edge ? 1 : -1;
        lab_prop(lab, "bench", "wood", v3(-50, -1000, 32), "size \"100 64 64\" spawnflags 8");
        lab_prop(lab, "handle", "wood", v3(-8 * side, -1000, 68), "size \"48 8 8\"");
        lab_prop(lab, "head", "steel", v3(20 * side, -1000, 68), "size 8 parentname handle; sleep 3");
        assert_near(lab_state(lab, "handle").event.mass, (48 * 64 * 500 + 512 * 8000) * CUBIC_INCH, 0.01);
        assert_int_equal(lab_state(lab, "head").event.origin.z < 60, head_is_over_the_edge);
        lab_run(lab, "ent_remove head");
        assert_near(lab_state(lab, "handle").event.mass, 48 * 64 * 500 * CUBIC_INCH, 0.01);
        lab_close(lab);
    }
}

TEST(each_collider_meets_the_floor_with_its_own_surface) {
    Lab *lab =
        lab_open(ROOM_LAB, "top { friction 0.9 } runner { friction 0.05 frictionimportance 1 } floor {}");
    lab_prop(lab, "sled", "top", v3(-1500, -1000, 8), "size \"32 32 8\"");
    lab_prop(lab, "runner", "runner", v3(-1500, -1000, 2), "size \"32 32 4\" parentname sled");
    lab_throw(lab, "sled", v3(200, 0, 0));
    lab_run(lab, "sleep 6");
    assert_near(lab_state(lab, "sled").event.origin.x + 1500, 200 * 200 / (2 * 0.05 * GRAVITY), 5);
    assert_string_equal(lab_first(lab, EVENT_SCRAPE, "sled")->surface, "runner");
    lab_close(lab);
}

/* The plate's side is at x = -768. The short leg is just behind that plane, and the seat is before it. */
TEST(a_thin_leg_stands_on_the_brink_of_a_ledge) {
    Lab *lab = lab_open(ROOM_LAB, "wood { density 700 }");
    lab_prop(lab, "bench", "wood", v3(-735, 1152, 26), "size \"80 32 4\"");
    lab_prop(lab, "short", "wood", v3(-769.5F, 1152, 20), "size \"3 20 8\" parentname bench");
    lab_prop(lab, "long", "wood", v3(-700, 1152, 12), "size \"4 20 24\" parentname bench");
    lab_run(lab, "sleep 3");
    assert_rests_at(lab, "bench", 26);
    assert_near(lab_state(lab, "bench").event.origin.x, -735, 0.05);
    lab_close(lab);
}

TEST(nothing_hops_or_knocks_across_flat_seams) {
    for (int i = 0; i < 8; i++) {
        Lab *lab = lab_open(i < 4 ? ROOM_LAB : ROOM_TURNED,
                            "default { friction 0.01 elasticity 0.6 } puck {} west {} east {} floor {}");
        lab_prop(lab, "a", "puck", v3(-1900, -700, 8),
                 arena_format(&lab->scratch->arena, "shape %s size 16; sleep 1", shapes[i % 4]));
        lab_forget(lab);
        lab_throw(lab, "a", v3(800, 350, 0));
        lab_run(lab, "watch a; sleep 4.5");
        assert_true(lab_state(lab, "a").event.origin.x > 1400);
        assert_near(lab_highest(lab, "a"), 8, 0.05);
        assert_int_equal(lab_count(lab, EVENT_IMPACT, NULL), 0);
        lab_close(lab);
    }
}

TEST(a_crate_slides_over_a_row_of_flush_props) {
    Lab *lab = lab_open(ROOM_LAB, "stuff { friction 0.02 }");
    for (int i = 0; i < 12; i++)
        lab_prop(lab, "row", "stuff", v3(64 * (float)i, -1000, 16), "size \"64 64 32\" spawnflags 8");
    lab_prop(lab, "a", "stuff", v3(0, -1000, 40), "size 16; sleep 1");
    lab_throw(lab, "a", v3(300, 0, 0));
    lab_run(lab, "watch a; sleep 2");
    assert_near(lab_state(lab, "a").event.origin.x, 600 - 32, 10);
    assert_near(lab_highest(lab, "a"), 40, 0.2);
    lab_close(lab);
}

TEST(nothing_tunnels_at_the_top_speed) {
    Random random = {1};
    for (Room room = ROOM_LAB; room <= ROOM_TURNED; room++) {
        Lab *lab = lab_open(room, "shot {}");
        Arena *arena = &lab->scratch->arena;
        lab_run(lab, "sv_gravity 0");
        for (int i = 0; i < 96; i++) {
            int target = i / 4 % 3; /* the thin wall, a fixed plate, a loose one */
            float y = target ? -1000 : -1920;
            if (target)
                lab_prop(lab, "plate", "shot", v3(1024, y, 200),
                         target == 1 ? "size \"1 256 256\" spawnflags 8" : "size \"1 256 256\"");
            Vec3 angles = v3_scale(random_in_ball(&random), 180),
                 aim = v3_along(v3(1, 0, 0), random_in_ball(&random), 0.15F);
            lab_prop(lab, "a", "shot", v3(random_between(&random, 700, 800), y, 200),
                     arena_format(arena, "shape %s size %d angles \"%f %f %f\"", shapes[i % 4], i % 5 ? 4 : 1,
                                  angles.x, angles.y, angles.z));
            lab_throw(lab, "a", v3_scale(v3_unit(aim), 3500));
            lab_forget(lab);
            lab_run(lab, "sleep 0.2");
            float x = lab_state(lab, "a").event.origin.x;
            require(x < 1026 && lab_count(lab, EVENT_IMPACT, "a"), "shot %d is at x = %g", i, x);
            lab_run(lab, target ? "ent_remove a; ent_remove plate" : "ent_remove a");
        }
        lab_close(lab);
    }
}

TEST(two_fast_props_meet_head_on) {
    Lab *lab = lab_open(ROOM_LAB, "shot { elasticity 0.5 }");
    lab_run(lab, "sv_gravity 0");
    lab_prop(lab, "a", "shot", v3(-300, -1000, 200), "shape sphere size 4 velocity \"3500 0 0\"");
    lab_prop(lab, "b", "shot", v3(311, -1000, 200), "shape sphere size 4 velocity \"-3500 0 0\"; sleep 0.3");
    assert_near(lab_state(lab, "a").event.velocity.x, -1750, 20);
    assert_near(lab_state(lab, "b").event.velocity.x, 1750, 20);
    lab_close(lab);
}

/* Rounding leaves a head-on hit a little slip along the normal, which must not steer the friction. */
TEST(a_head_on_hit_on_the_diagonal_keeps_its_bounce) {
    Lab *lab = lab_open(ROOM_LAB, "shot { elasticity 0.5 friction 1 }");
    lab_run(lab, "sv_gravity 0; sv_maxvelocity 20000");
    lab_prop(lab, "a", "shot", v3(0, -1000, 200), "shape sphere size 16 velocity \"9000 9000 0\"");
    lab_prop(lab, "b", "shot", v3(11.25F, -988.75F, 200), "shape sphere size 16 spawnflags 8; sleep 0.01");
    assert_near(lab_state(lab, "a").event.velocity.x, -4500, 20);
    lab_close(lab);
}

TEST(a_fast_prop_passes_close_by_without_being_deflected) {
    Lab *lab = lab_open(ROOM_LAB, "shot {}");
    lab_run(lab, "sv_gravity 0");
    lab_prop(lab, "post", "shot", v3(900, -1783, 200), "shape sphere size 8 spawnflags 8");
    for (int i = 0; i < 2; i++) { /* between the post and the end of the thin wall */
        lab_prop(lab, "a", "shot", v3(713, -1789.5F, 200),
                 i ? "size 4 velocity \"2000 0 0\"" : "shape sphere size 4 velocity \"2000 0 0\"");
        lab_run(lab, "sleep 0.3");
        assert_near(v3_distance(lab_state(lab, "a").event.velocity, v3(2000, 0, 0)), 0, 0.01);
        lab_run(lab, "ent_remove a");
    }
    lab_close(lab);
}

TEST(a_stack_stands_sleeps_and_falls_without_its_base) {
    for (Room room = ROOM_LAB; room <= ROOM_TURNED; room++) {
        Lab *lab = lab_open(room, "crate { density 700 }");
        for (int i = 0; i < 12; i++)
            lab_prop(lab, arena_format(&lab->scratch->arena, "b%d", i), "crate",
                     v3((float)(i % 3), -1000, 16 + 32 * (float)i), "size 32");
        lab_run(lab, "sleep 4");
        Event top = lab_state(lab, "b11").event;
        assert_true(top.asleep);
        assert_near(v3_distance(top.origin, v3(2, -1000, 368)), 0, 1);
        lab_run(lab, "ent_remove b0; sleep 0.2");
        assert_near(lab_state(lab, "b11").event.origin.z, 368 - GRAVITY * 0.02, 2);
        lab_close(lab);
    }
}

TEST(a_sleeper_that_is_struck_takes_its_share_of_the_momentum) {
    Lab *lab = lab_open(ROOM_LAB, "puck { friction 0 elasticity 1 }");
    lab_prop(lab, "b", "puck", v3(0, -1000, 8), "size 16; sleep 1");
    assert_true(lab_state(lab, "b").event.asleep);
    lab_prop(lab, "a", "puck", v3(-100, -1000, 8), "size 16 velocity \"300 0 0\"; sleep 1");
    assert_near(lab_state(lab, "a").event.velocity.x, 0, 6);
    assert_near(lab_state(lab, "b").event.velocity.x, 300, 6);
    lab_close(lab);
}

TEST(a_hundred_to_one_does_not_crush) {
    for (int i = 0; i < 4; i++) {
        Lab *lab = lab_open(i < 2 ? ROOM_LAB : ROOM_TURNED, "light { density 100 } heavy { density 10000 }");
        lab_prop(lab, "light", "light", v3(0, -1000, 16), "size 32");
        lab_prop(lab, "heavy", "heavy", v3(2, -1000, i % 2 ? 150 : 48), "size 32; sleep 5");
        assert_rests_at(lab, "light", 16);
        assert_rests_at(lab, "heavy", 48);
        lab_close(lab);
    }
}

TEST(a_heap_settles_and_goes_quiet) {
    Lab *lab = lab_open(ROOM_LAB, "stuff { density 700 rollingfriction 0.1 }");
    Random random = {2};
    for (int i = 0; i < 300; i++) {
        int row = i / 5 % 5, layer = i / 25;
        Vec3 at = v3(-2032 + 26 * (float)(i % 5), -2032 + 26 * (float)row, 16 + 26 * (float)layer);
        lab_prop(lab, "p", "stuff", v3_along(at, random_in_ball(&random), 2),
                 arena_format(&lab->scratch->arena, "shape %s size 20", shapes[random_below(&random, 4)]));
    }
    lab_run(lab, "sleep 12");
    lab_forget(lab);
    lab_run(lab, "sleep 1; dump p");
    assert_int_equal(lab->heard.count, 300);
    FOR_EACH_HEARD (prop, lab, EVENT_STATE, "p")
        require(prop->event.asleep && prop->event.origin.z > 9, "one is at height %g, moving at %g",
                prop->event.origin.z, v3_length(prop->event.velocity));
    lab_close(lab);
}

/* Spheres, so that the spin that the events leave out is nothing: they have no friction. */
TEST(a_closed_scene_gains_no_energy) {
    Random random = {3};
    for (int scene = 0; scene < 6; scene++) {
        Lab *lab = lab_open(scene % 2 ? ROOM_LAB : ROOM_TURNED,
                            "default { friction 0 elasticity %g } ball {}", scene < 4 ? 1 : 0.7);
        for (int i = 0; i < 24; i++) {
            Vec3 velocity = v3_scale(random_in_ball(&random), 500);
            int row = i / 4 % 2, layer = i / 8;
            lab_prop(lab, "p", "ball",
                     v3(-2000 + 50 * (float)(i % 4), -2000 + 50 * (float)row, 30 + 50 * (float)layer),
                     arena_format(&lab->scratch->arena, "shape sphere size %u velocity \"%f %f %f\"",
                                  16 + random_below(&random, 24), velocity.x, velocity.y, velocity.z));
        }
        double at_start = 0;
        for (int sample = 0; sample < 50; sample++) {
            double energy = 0;
            lab_forget(lab);
            lab_run(lab, "dump p; sleep 0.2");
            FOR_EACH_HEARD (ball, lab, EVENT_STATE, "p")
                energy += ball->event.mass *
                          (v3_length_squared(ball->event.velocity) / 2 + GRAVITY * ball->event.origin.z);
            at_start = sample ? at_start : energy;
            require(energy <= 1.02 * at_start, "scene %d has %.3f times its energy", scene,
                    energy / at_start);
        }
        lab_close(lab);
    }
}

TEST(wild_values_stay_in_the_room) {
    static const char *const numbers[] = {"0",     "-1",  "1e-30", "1e30", "3e38",
                                          "1e999", "nan", "0.001", "5000"};
    static const char *const keys[] = {"size", "velocity", "angles", "origin"}, *const surfaces[] = {
                                                                                    "mad", "dust", "air",
                                                                                    "lead"};
    Lab *lab =
        lab_open(ROOM_LAB,
                 "mad { elasticity 1e30 friction -10 density 99999 dampening 1e30 rollingfriction 1e30 } "
                 "dust { density 1e-9 friction 1e30 thickness 1e-9 } air { density 0 } lead { density 3e38 } "
                 "water { density 3e38 } floor { elasticity 50 jumpfactor 1e30 maxspeedfactor 1e30 }");
    Arena *arena = &lab->scratch->arena;
    Random random = {4};
    lab_run(lab, "+forward; +jump; +attack");
    for (int i = 0; i < 40; i++)
        lab_prop(lab, arena_format(arena, "p%d", i), surfaces[i % 4],
                 v3(1000 + 4 * (float)i, 1400, 100 + 6 * (float)i),
                 arena_format(arena, "shape %s size 16", shapes[i / 4 % 4]));
    for (int i = 0; i < 200; i++) {
        const char *a = numbers[random_below(&random, COUNT_OF(numbers))],
                   *b = numbers[random_below(&random, COUNT_OF(numbers))];
        uint32_t prop = 20 + random_below(&random, 20);
        lab_run(lab, "ent_set p%u %s \"%s %s 1\"; ent_set p%u massscale %s; sv_gravity %s; sleep 0.03", prop,
                keys[i % 4], a, b, prop, b, a);
        if (i % 8 == 0)
            lab_run(lab,
                    "spawn phys_hinge attach1 p%u attach2 p%u origin \"%s 0 0\" hingeaxis \"%s 0 0\" "
                    "forcelimit %s",
                    prop, 20 + random_below(&random, 20), a, b, b);
    }
    lab_run(lab, "ent_remove p2?; ent_remove p3?; sv_gravity 800; sleep 3");
    for (int i = 0; i < 20; i++) {
        Vec3 at = lab_state(lab, arena_format(arena, "p%d", i)).event.origin;
        require(fabsf(at.x) < 2048 && fabsf(at.y) < 2048 && at.z > -256 && at.z < 1024, "p%d is at %g %g %g",
                i, at.x, at.y, at.z);
    }
    scratch_expect(lab->scratch, "no-mass");
    lab_close(lab);
}

TEST(a_prop_spawned_in_a_wall_comes_out_or_is_reported) {
    Lab *lab = lab_open(ROOM_LAB, "stuff {}");
    lab_prop(lab, "sunk", "stuff", v3(0, -1000, -10), "size 16; sleep 3");
    assert_rests_at(lab, "sunk", 8);
    assert_null(scratch_find(lab->scratch, "outside-world"));
    lab_prop(lab, "far", "stuff", v3(9000, 0, 0), "size 16");
    assert_contains(scratch_expect(lab->scratch, "outside-world")->message, "'far'");
    lab_close(lab);
}

TEST(a_plank_dropped_on_end_floats_flat) {
    Lab *lab = lab_open(ROOM_LAB, "water { density 1000 } wood { density 600 } stone { density 2500 }");
    lab_prop(lab, "plank", "wood", v3(1500, 1500, 40), "size \"96 16 4\" angles \"80 10 60\"");
    lab_prop(lab, "stone", "stone", v3(1700, 1700, 40), "shape sphere size 16; sleep 15");
    Event plank = lab_state(lab, "plank").event;
    assert_near(fabsf(angles_axes(plank.angles).z.z), 1, 0.002);
    assert_rests_at(lab, "plank", -32 + 2 - 4 * 0.6F);
    assert_rests_at(lab, "stone", -248);
    assert_string_equal(lab_first(lab, EVENT_SPLASH, "stone")->sound, "water.impacthard");
    assert_int_equal(lab_count(lab, EVENT_SPLASH, "stone"), 1);
    lab_close(lab);
}

TEST(the_same_seed_gives_the_same_run_with_two_games_at_once) {
    Lab *labs[] = {lab_open(ROOM_LAB, "crate {}"), lab_open(ROOM_LAB, "crate {}")};
    for (int i = 0; i < 2 * 30; i++)
        lab_prop(labs[i % 2], "p", "crate", v3((float)(i - i % 2), -1000, 100), "size 20; sleep 0.1; dump p");
    assert_int_equal(labs[0]->heard.count, labs[1]->heard.count);
    for (size_t i = 0; i < labs[0]->heard.count; i++) {
        const Event *first = &labs[0]->heard.items[i].event, *second = &labs[1]->heard.items[i].event;
        assert_true(v3_distance(first->origin, second->origin) == 0 &&
                    first->pick.pitch == second->pick.pitch);
    }
    lab_close(labs[0]);
    lab_close(labs[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_rests_on_every_shape),
        cmocka_unit_test(lying_rods_rest_on_boxes_brushes_and_each_other),
        cmocka_unit_test(brush_rests_on_brush_and_a_box_fits_between_its_legs),
        cmocka_unit_test(rods_come_to_rest_in_a_sloping_crease),
        cmocka_unit_test(a_compound_balances_about_its_centre_of_mass),
        cmocka_unit_test(each_collider_meets_the_floor_with_its_own_surface),
        cmocka_unit_test(a_thin_leg_stands_on_the_brink_of_a_ledge),
        cmocka_unit_test(nothing_hops_or_knocks_across_flat_seams),
        cmocka_unit_test(a_crate_slides_over_a_row_of_flush_props),
        cmocka_unit_test(nothing_tunnels_at_the_top_speed),
        cmocka_unit_test(two_fast_props_meet_head_on),
        cmocka_unit_test(a_head_on_hit_on_the_diagonal_keeps_its_bounce),
        cmocka_unit_test(a_fast_prop_passes_close_by_without_being_deflected),
        cmocka_unit_test(a_stack_stands_sleeps_and_falls_without_its_base),
        cmocka_unit_test(a_sleeper_that_is_struck_takes_its_share_of_the_momentum),
        cmocka_unit_test(a_hundred_to_one_does_not_crush),
        cmocka_unit_test(a_heap_settles_and_goes_quiet),
        cmocka_unit_test(a_closed_scene_gains_no_energy),
        cmocka_unit_test(wild_values_stay_in_the_room),
        cmocka_unit_test(a_prop_spawned_in_a_wall_comes_out_or_is_reported),
        cmocka_unit_test(a_plank_dropped_on_end_floats_flat),
        cmocka_unit_test(the_same_seed_gives_the_same_run_with_two_games_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
