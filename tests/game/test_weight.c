/* The player among props, as a body of 85 kg. */
#include "tests/game/lab.h"

#define MASS 85.0F        /* kg */
#define JUMP_SPEED 270.0F /* units/s */
#define Y (-1000.0F)
#define POUND 0.45359237F /* kg */
#define SURFACES                                                                                             \
    "floor { elasticity 0 } flesh { elasticity 0 } water { density 1000 } crate { density 70 } "             \
    "wood { density 650 elasticity 0 } steel { density 7800 elasticity 0 } "                                 \
    "puck { density 1000 elasticity 0 against { floor { friction 0 } } } "

static Event state_of(Lab *lab, const char *name) {
    return lab_state(lab, name).event;
}

/* A player who dies starts again far from the scene. */
static bool has_died(Lab *lab) {
    return v3_distance(state_of(lab, "player").origin, v3(1000, Y, 0)) > 200;
}

TEST(a_blow_shares_momentum_with_a_player_in_the_air) {
    static const float sizes[] = {10, 17, 30}, restitutions[] = {0, 0.5F};
    for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(restitutions); i++) {
        float size = sizes[i / 2], restitution = restitutions[i % 2], speed = 150;
        Lab *lab = lab_open(ROOM_LAB, SURFACES "puck { elasticity %g }", restitution);
        lab_run(lab, "sv_gravity 0; setpos 0 %g 300", Y);
        lab_run(lab,
                "spawn prop_physics targetname a surfdata puck origin \"-60 %g 336\" size %g velocity \"%g 0 "
                "0\"; sleep 1",
                Y, size, speed);
        Event prop = state_of(lab, "a");
        float given = (1 + restitution) * speed * prop.mass / (prop.mass + MASS);
        assert_near(state_of(lab, "player").velocity.x, given, 0.5);
        assert_near(prop.velocity.x, speed - given * MASS / prop.mass, 0.5);
        assert_near(lab_first(lab, EVENT_IMPACT, "a")->event.speed, speed, 0.5);
        assert_int_equal(lab_count(lab, EVENT_IMPACT, "a"), 1);
        lab_close(lab);
    }
}

TEST(a_sliding_block_sweeps_the_player_along_but_not_through_a_wall) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    lab_stand(lab, v3(0, Y, 1), 0, 0);
    lab_prop(lab, "wall", "steel", v3(82, Y, 64), "size \"32 128 128\" spawnflags 8");
    lab_prop(lab, "a", "puck", v3(-32, Y, 12), "size 24 velocity \"180 0 0\"; sleep 0.05");
    Event prop = state_of(lab, "a");
    assert_near(prop.velocity.x, 180 * prop.mass / (prop.mass + MASS), 5);
    lab_run(lab, "sleep 2");
    assert_near(state_of(lab, "player").origin.x, 50, 1);
    assert_near(state_of(lab, "a").origin.x, 50 - 16 - 12, 1.5);
    lab_close(lab);
}

TEST(a_tonne_on_the_head_kills_and_a_crate_does_not) {
    static const struct {
        const char *surface;
        float drop;
        bool kills;
    } cases[] = {{"steel", 30, true}, {"steel", 0.05F, true}, {"crate", 200, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Lab *lab = lab_open(ROOM_LAB, SURFACES);
        lab_stand(lab, v3(1000, Y, 1), 0, 0);
        lab_prop(lab, "a", cases[i].surface, v3(1000, Y, 82 + cases[i].drop), "size 20; sleep 1");
        assert_int_equal(has_died(lab), cases[i].kills && cases[i].drop > 1);
        lab_run(lab, "sleep 4");
        assert_int_equal(has_died(lab), cases[i].kills);
        lab_close(lab);
    }
}

TEST(a_raft_sinks_by_the_players_mass_and_sleeps) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES "raft { density 300 }");
    lab_prop(lab, "raft", "raft", v3(1500, 1500, -28), "size \"80 80 16\"; sleep 10");
    float empty = state_of(lab, "raft").origin.z;
    lab_stand(lab, v3(1500, 1500, empty + 9), 0, 0);
    lab_run(lab, "sleep 10");
    assert_near(empty - state_of(lab, "raft").origin.z, MASS / (1000 * CUBIC_INCH * 80 * 80), 0.2);
    assert_true(state_of(lab, "raft").asleep);
    lab_write_surfaces(lab, "added {} " SURFACES "raft { density 300 }");
    assert_true(session_reload(lab->session));
    lab_run(lab, "sleep 0.1");
    assert_true(state_of(lab, "raft").asleep);
    lab_stand(lab, v3(0, Y, 1), 0, 0);
    lab_run(lab, "sleep 10");
    assert_near(state_of(lab, "raft").origin.z, empty, 0.2);
    lab_close(lab);
}

TEST(a_raft_feels_what_the_player_carries) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES "raft { density 300 }");
    lab_prop(lab, "raft", "raft", v3(1500, 1500, -28), "size \"80 80 16\"; phys_sleep 0; sleep 5");
    lab_stand(lab, v3(1500, 1500, -19), 0, 0);
    lab_run(lab, "sleep 10");
    float before = state_of(lab, "raft").origin.z;
    lab_prop(lab, "a", "wood", v3(1550, 1500, 42), "size 14; +use; sleep 10");
    assert_near(before - state_of(lab, "raft").origin.z,
                state_of(lab, "a").mass / (1000 * CUBIC_INCH * 80 * 80), 0.05);
    lab_close(lab);
}

TEST(a_jump_is_full_from_a_crate_on_the_floor) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    lab_prop(lab, "a", "crate", v3(0, Y, 8), "size \"24 24 16\"");
    lab_stand(lab, v3(0, Y, 17), 0, 0);
    lab_run(lab, "sleep 2");
    assert_true(state_of(lab, "a").asleep);
    lab_run(lab, "watch player; +jump; sleep 0.1; -jump; sleep 2");
    assert_near(lab_highest(lab, "player") - 16, JUMP_SPEED * JUMP_SPEED / (2 * GRAVITY), 2);
    assert_near(v3_distance(state_of(lab, "a").origin, v3(0, Y, 8)), 0, 0.5);
    lab_close(lab);
}

TEST(a_jump_from_a_free_prop_drives_it_down) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    lab_run(lab, "sv_gravity 0");
    lab_prop(lab, "a", "wood", v3(0, Y, 300), "size \"48 48 8\"");
    lab_stand(lab, v3(0, Y, 304.05F), 0, 0);
    lab_run(lab, "+jump; sleep 0.2");
    Event prop = state_of(lab, "a");
    assert_near(state_of(lab, "player").velocity.z, JUMP_SPEED * prop.mass / (prop.mass + MASS), 3);
    assert_near(prop.velocity.z, -JUMP_SPEED * MASS / (prop.mass + MASS), 3);
    lab_close(lab);
}

TEST(a_prop_that_is_stopped_on_its_way_up_throws_the_player) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    lab_prop(lab, "a", "wood", v3(0, Y, 8), "size \"48 48 16\"");
    lab_stand(lab, v3(0, Y, 17), 0, 0);
    lab_run(
        lab,
        "watch player; ent_set a velocity \"0 0 600\"; sleep 0.05; ent_set a velocity \"0 0 0\"; sleep 2");
    float mass = state_of(lab, "a").mass, speed = 600 * mass / (mass + MASS);
    assert_near(lab_highest(lab, "player") - 16, speed * speed / (2 * GRAVITY), 6);
    lab_close(lab);
}

TEST(jumping_and_grabbing_the_crate_underfoot_is_no_way_to_fly) {
    for (int wait = 1; wait <= 16; wait += 3) {
        Lab *lab = lab_open(ROOM_LAB, SURFACES);
        lab_prop(lab, "a", "crate", v3(0, Y, 8), "size \"24 24 16\"");
        lab_stand(lab, v3(0, Y, 17), 89, 0);
        lab_run(lab, "watch player");
        for (int hop = 0; hop < 15; hop++)
            lab_run(lab,
                    "+jump; sleep 0.05; -jump; +use; sleep 0.05; -use; sleep %g; +use; sleep 0.05; -use; "
                    "sleep 0.1",
                    wait / 60.0);
        /* One jump from the crate, if that is on its corner. */
        assert_true(lab_highest(lab, "player") < 38 + JUMP_SPEED * JUMP_SPEED / (2 * GRAVITY));
        lab_close(lab);
    }
}

TEST(a_shelf_bears_the_players_weight_and_sleeps) {
    for (int margin = -5; margin <= 5; margin += 10) {
        Lab *lab = lab_open(ROOM_LAB, SURFACES);
        lab_prop(lab, "shelf", "wood", v3(0, Y, 100), "size \"96 96 2\"");
        lab_run(lab, "spawn phys_constraint origin \"0 %g 100\" attach1 shelf forcelimit %g; sleep 2", Y,
                (state_of(lab, "shelf").mass + MASS + (float)margin * 4) / POUND);
        lab_stand(lab, v3(0, Y, 101.04F), 0, 0);
        lab_run(lab, "sleep 2");
        assert_int_equal(state_of(lab, "shelf").origin.z > 95, margin > 0);
        assert_true(state_of(lab, "shelf").asleep);
        lab_close(lab);
    }
}

TEST(a_weight_that_drops_on_a_seesaw_throws_the_player_as_it_does_a_prop_of_that_mass) {
    float heights[2];
    for (int is_prop = 0; is_prop < 2; is_prop++) {
        Lab *lab = lab_open(ROOM_LAB, SURFACES);
        lab_prop(lab, "plank", "wood", v3(0, Y, 42), "size \"256 48 4\"");
        lab_run(lab, "spawn phys_hinge origin \"0 %g 42\" hingeaxis \"0 %g 42\" attach1 plank", Y, Y + 9);
        if (is_prop)
            lab_run(lab,
                    "spawn prop_physics targetname rider surfdata wood origin \"-108 %g 46\" size \"32 32 "
                    "4\" massscale %g",
                    Y, MASS / (650 * 32 * 32 * 4 * CUBIC_INCH));
        else
            lab_stand(lab, v3(-108, Y, 46), 0, 0);
        lab_run(lab, "sleep 4");
        assert_true(state_of(lab, "plank").asleep);
        lab_prop(lab, "anvil", "steel", v3(102, Y, 235), "size 20; watch rider; watch player; sleep 3");
        heights[is_prop] = lab_highest(lab, is_prop ? "rider" : "player");
        lab_close(lab);
    }
    assert_true(heights[1] > 150);
    assert_near(heights[0], heights[1], 0.15 * heights[1]);
}

/* The plank rises further in a tick than the mat is thick. */
TEST(a_seesaw_throws_a_player_who_stands_on_a_loose_mat_nearly_as_high) {
    float heights[2];
    for (int has_mat = 0; has_mat < 2; has_mat++) {
        Lab *lab = lab_open(ROOM_LAB, SURFACES);
        lab_prop(lab, "plank", "wood", v3(0, Y, 42), "size \"256 48 4\"");
        lab_run(lab, "spawn phys_hinge origin \"0 %g 42\" hingeaxis \"0 %g 42\" attach1 plank", Y, Y + 9);
        if (has_mat)
            lab_prop(lab, "mat", "wood", v3(-108, Y, 45), "size \"36 36 2\" overridescript mass,9");
        lab_stand(lab, v3(-108, Y, 48), 0, 0);
        lab_run(lab, "sleep 4");
        lab_prop(lab, "anvil", "steel", v3(102, Y, 235), "size 20; watch player; sleep 3");
        heights[has_mat] = lab_highest(lab, "player");
        lab_close(lab);
    }
    assert_true(heights[0] > 150);
    assert_near(heights[1], heights[0], 0.2 * heights[0]);
}

TEST(a_bridge_sleeps_under_a_player_who_stands_still_and_can_be_walked_over) {
    enum { PLANKS = 30 };
    const float pitch = 14, radius = 600,
                step = pitch / radius; /* It is laid along an arc, so it has slack. */
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    for (int i = 0; i <= PLANKS; i++) {
        float edge = ((float)i - PLANKS / 2.0F) * step, middle = edge + step / 2;
        if (i < PLANKS)
            lab_run(lab,
                    "spawn prop_physics targetname p%d surfdata wood size \"13 48 2\" origin \"%f %g %f\" "
                    "angles \"%f 0 0\"",
                    i, radius * sinf(middle), Y, 900 - radius * cosf(middle), -middle / RADIANS_PER_DEGREE);
        float x = radius * sinf(edge), z = 900 - radius * cosf(edge);
        lab_run(lab, "spawn phys_hinge origin \"%f %g %f\" hingeaxis \"%f %g %f\" attach1 p%d %s%.0d", x, Y,
                z, x, Y + 9, z, i < PLANKS ? i : i - 1,
                i == 0 || i == PLANKS ? ""
                : i == 1              ? "attach2 p0"
                                      : "attach2 p",
                i < PLANKS && i > 1 ? i - 1 : 0);
    }
    lab_stand(lab, v3(0, Y, 303), 0, 0);
    lab_run(lab, "sleep 20");
    assert_true(state_of(lab, "p15").asleep);
    assert_near(state_of(lab, "player").origin.z, 297, 6);
    lab_run(lab, "+speed; +forward; sleep 1.2; -forward; sleep 20");
    assert_near(state_of(lab, "player").origin.x, 150, 30);
    assert_true(state_of(lab, "player").origin.z > 295 && state_of(lab, "p15").asleep);
    lab_close(lab);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blow_shares_momentum_with_a_player_in_the_air),
        cmocka_unit_test(a_sliding_block_sweeps_the_player_along_but_not_through_a_wall),
        cmocka_unit_test(a_tonne_on_the_head_kills_and_a_crate_does_not),
        cmocka_unit_test(a_raft_sinks_by_the_players_mass_and_sleeps),
        cmocka_unit_test(a_raft_feels_what_the_player_carries),
        cmocka_unit_test(a_jump_is_full_from_a_crate_on_the_floor),
        cmocka_unit_test(a_jump_from_a_free_prop_drives_it_down),
        cmocka_unit_test(a_prop_that_is_stopped_on_its_way_up_throws_the_player),
        cmocka_unit_test(jumping_and_grabbing_the_crate_underfoot_is_no_way_to_fly),
        cmocka_unit_test(a_shelf_bears_the_players_weight_and_sleeps),
        cmocka_unit_test(a_weight_that_drops_on_a_seesaw_throws_the_player_as_it_does_a_prop_of_that_mass),
        cmocka_unit_test(a_seesaw_throws_a_player_who_stands_on_a_loose_mat_nearly_as_high),
        cmocka_unit_test(a_bridge_sleeps_under_a_player_who_stands_still_and_can_be_walked_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
