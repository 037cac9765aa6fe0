/* A held prop: turning it, what it does at walls, and setting it down. */
#include "tests/game/loads.h"

#define Y (-1000.0F)
#define FOR_EACH_LOAD(load) for (const Load *(load) = loads; (load) < loads + COUNT_OF(loads); (load)++)

static bool carries(Lab *lab) {
    return session_snapshot(lab->session)->view.carrying;
}

static Event state_of(Lab *lab, const char *name) {
    return lab_state(lab, name).event;
}

static size_t noises(const Lab *lab) {
    return lab_count(lab, EVENT_IMPACT, "a") + lab_count(lab, EVENT_SCRAPE, "a") +
           lab_count(lab, EVENT_SHAKE, "a") + lab_count(lab, EVENT_SPLASH, "a");
}

/* The units that it goes, all told, in half a second. */
static float fidget(Lab *lab) {
    float path = 0;
    for (int tick = 0; tick < TICKS_PER_SECOND / 2; tick++) {
        Vec3 before = state_of(lab, "a").origin;
        lab_run(lab, "sleep 0.016");
        path += v3_distance(before, state_of(lab, "a").origin);
    }
    return path;
}

static void assert_angles(Lab *lab, Vec3 angles) {
    Vec3 got = state_of(lab, "a").angles;
    require(fabsf(quat_dot(quat_from_angles(got), quat_from_angles(angles))) >
                cosf(0.25F * RADIANS_PER_DEGREE),
            "its angles are %g %g %g", got.x, got.y, got.z);
}

TEST(it_is_turned_by_the_mouse_and_set_upright_by_a_tap) {
    Lab *lab = lab_open(ROOM_LAB, LOAD_SURFACES);
    pick_up(lab, &loads[3], v3(0, Y, 1), 0);
    lab_run(lab, "+rotate; turn 0 -70 0.5; sleep 1; -rotate; sleep 0.5");
    assert_angles(lab, v3(0, 70, 0));
    assert_near(state_of(lab, "player").angles.y, 0, 0);
    lab_run(lab, "turn 20 45 0.5; sleep 1");
    assert_angles(lab, v3(0, 115, 0));
    lab_run(lab, "+rotate; turn 130 0; sleep 0.1; -rotate; sleep 1");
    assert_near(quat_rotate(quat_from_angles(state_of(lab, "a").angles), v3(0, 0, 1)).z,
                cosf(130 * RADIANS_PER_DEGREE), 0.01);
    lab_run(lab, "+rotate; sleep 0.1; -rotate; sleep 1");
    assert_angles(lab, v3(0, 135, 0));
    lab_close(lab);
}

TEST(it_comes_to_the_hand_without_overshooting) {
    FOR_EACH_LOAD(load) {
        Lab *lab = lab_open(ROOM_LAB, LOAD_SURFACES);
        pick_up(lab, load, v3(0, Y, 1), 0);
        float height = state_of(lab, "a").origin.z;
        lab_run(lab, "setang 30 0; sleep 1");
        lab_run(lab, "setang 0 0; watch a; sleep 0.4");
        require(lab_highest(lab, "a") < height + 0.05F, "%s overshot by %g", load->name,
                lab_highest(lab, "a") - height);
        assert_near(state_of(lab, "a").origin.z, height, 0.2);
        lab_close(lab);
    }
}

/* The wall at x = 1024 is one unit thick. */
TEST(it_stops_at_a_wall_and_slides_along_it_in_silence) {
    FOR_EACH_LOAD(load) {
        Lab *lab = lab_open(ROOM_TURNED, LOAD_SURFACES);
        pick_up(lab, load, v3(700, -1900, 1), 0);
        lab_run(lab, "+forward; sleep 2");
        float path = fidget(lab);
        require(carries(lab) && path < 0.05F, "%s buzzed over %g units", load->name, path);
        lab_run(lab, "+moveleft; sleep 0.2; -moveleft; +moveright; sleep 1; -moveright; sleep 1");
        path = fidget(lab);
        require(carries(lab) && path < 0.05F, "%s buzzed over %g units in a corner", load->name, path);
        require(noises(lab) == 0, "%s made %zu noises", load->name, noises(lab));
        for (int swing = 0; swing < 8; swing++)
            lab_run(lab, "turn 0 %d; sleep 0.2", swing % 2 ? -170 : 170);
        Vec3 at = state_of(lab, "a").origin;
        require(at.x < 1024 && at.y > -2048, "%s went through the wall", load->name);
        lab_close(lab);
    }
}

TEST(it_is_let_go_when_left_behind) {
    Lab *lab = lab_open(ROOM_LAB, LOAD_SURFACES);
    pick_up(lab, &loads[2], v3(0, Y, 1), 0);
    for (int side = -1; side <= 1; side += 2)
        lab_run(lab, "spawn func_wall origin \"150 %g 0\" mins \"0 -20 0\" maxs \"8 20 128\"",
                Y + 50 * (float)side);
    lab_run(lab, "+forward; sleep 1.5; -forward; sleep 2");
    assert_false(carries(lab));
    assert_true(state_of(lab, "player").origin.x > 300 && state_of(lab, "a").origin.x < 150);
    assert_near(state_of(lab, "a").origin.z, 0.75, 0.1);
    lab_close(lab);
}

TEST(one_on_a_rope_is_held_where_it_hangs_and_cannot_tear_it_loose) {
    Lab *lab = lab_open(ROOM_LAB, LOAD_SURFACES);
    lab_stand(lab, v3(0, Y, 1), 0, 0);
    lab_prop(lab, "a", "iron", v3(80, Y, 64), "shape sphere size 8");
    lab_run(
        lab,
        "spawn phys_lengthconstraint attach1 a origin \"80 %g 64\" attachpoint \"80 %g 124\" forcelimit 600",
        Y, Y);
    lab_run(lab, USE "sleep 1");
    assert_true(carries(lab));
    assert_near(state_of(lab, "a").origin.x, 80, 0.5);
    lab_run(lab, "+speed; +back; sleep 2; -back; sleep 1");
    assert_false(carries(lab));
    assert_near(v3_distance(state_of(lab, "a").origin, v3(80, Y, 124)), 60, 1);
    lab_close(lab);
}

TEST(it_presses_a_button_that_props_may_press) {
    Lab *lab = lab_open(ROOM_LAB, LOAD_SURFACES);
    pick_up(lab, &loads[0], v3(0, Y, 1), 0);
    lab_run(lab,
            "spawn func_button origin \"80 %g 60\" mins \"0 -20 -20\" maxs \"8 20 20\" touchedby props "
            "OnPressed a,Wake",
            Y);
    lab_run(lab, "+speed; +forward; sleep 0.45; -forward; sleep 1");
    assert_true(lab_count(lab, EVENT_OUTPUT, NULL) > 0 && carries(lab));
    lab_close(lab);
}

/* The player's own push moves 136 kg at a friction of 1. */
TEST(it_pushes_no_harder_than_the_player_does) {
    static const float masses[] = {20, 160};
    for (size_t i = 0; i < COUNT_OF(masses); i++) {
        Lab *lab = lab_open(ROOM_LAB, LOAD_SURFACES "block { against { floor { friction 1 } } }");
        pick_up(lab, &loads[1], v3(0, Y, 1), 0);
        lab_run(lab,
                "spawn prop_physics targetname b surfdata block origin \"185 %g 32\" size \"200 100 64\" "
                "overridescript mass,%g",
                Y, masses[i]);
        lab_run(lab, "+speed; +forward; sleep 0.3; -forward; sleep 1");
        float before = state_of(lab, "b").origin.x;
        lab_forget(lab);
        lab_run(lab, "sleep 2");
        require(i == 0 ? before > 200 : before < 187 && state_of(lab, "b").origin.x < before + 0.1F,
                "%g kg went to %g, then %g", masses[i], before, state_of(lab, "b").origin.x);
        require(noises(lab) == 0, "%zu noises", noises(lab));
        lab_close(lab);
    }
}

TEST(pressing_it_on_the_floor_does_not_lift_a_jump) {
    Lab *lab = lab_open(ROOM_LAB, LOAD_SURFACES);
    pick_up(lab, &loads[1], v3(0, Y, 1), 0);
    lab_run(lab, "setang 89 0; sleep 1; watch player; +duck");
    for (int hop = 0; hop < 8; hop++)
        lab_run(lab, "+jump; sleep 0.1; -jump; setang 60 0; sleep 0.2; setang 89 0; sleep 0.2");
    assert_true(lab_highest(lab, "player") < 270 * 270 / (2 * GRAVITY) + 1);
    lab_close(lab);
}

TEST(it_is_set_down_in_silence_however_it_is_held) {
    static const char *const ways[] = {USE,
                                       "setang 60 0; sleep 0.5;" USE,
                                       "setang 89 0; sleep 0.5;" USE,
                                       "setang -40 0; sleep 0.5;" USE,
                                       "+rotate; turn 35 20 0.3; sleep 0.5; -rotate;" USE,
                                       "turn 0 120 0.4; sleep 0.2;" USE,
                                       "+back; sleep 0.5;" USE "-back;"};
    FOR_EACH_LOAD(load) {
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            Lab *lab = lab_open(ROOM_LAB, LOAD_SURFACES);
            pick_up(lab, load, v3(0, Y, 1), 0);
            lab_run(lab, "%s", ways[i]);
            Vec3 from = state_of(lab, "a").origin;
            lab_run(lab, "sleep 3.5");
            Vec3 to = state_of(lab, "a").origin;
            require(!carries(lab) && to.z < 20 && noises(lab) == 0,
                    "%s, after %s: at %g with %zu noises (%zu impacts)", load->name, ways[i], to.z,
                    noises(lab), lab_count(lab, EVENT_IMPACT, "a"));
            if (i >= 5)
                require(hypotf(to.x - from.x, to.y - from.y) < 1, "%s kept the hand's speed", load->name);
            lab_close(lab);
        }
    }
}

TEST(one_that_is_set_down_between_the_player_and_a_wall_is_solid_once_they_step_back) {
    Lab *lab = lab_open(ROOM_LAB, LOAD_SURFACES);
    pick_up(lab, &loads[1], v3(1900, Y, 1), 0);
    lab_run(lab, "+forward; sleep 1.5; -forward;" USE "sleep 2");
    assert_near(state_of(lab, "a").origin.z, 14, 0.1);
    lab_run(lab, "+back; sleep 0.5; -back; sleep 1");
    assert_int_equal(noises(lab), 0);
    lab_run(lab, "+speed; +forward; sleep 3");
    assert_near(state_of(lab, "player").origin.x, 2048 - 28 - 16, 1);
    lab_close(lab);
}

TEST(it_is_set_down_on_props_lifts_and_water_and_dropped_from_a_height) {
    Lab *lab = lab_open(ROOM_COURSE, LOAD_SURFACES);
    pick_up(lab, &loads[1], v3(320, -300, 9), 90);
    lab_run(lab, "ent_fire lift; sleep 0.3;" USE "sleep 1");
    assert_near(state_of(lab, "a").origin.z, state_of(lab, "player").origin.z + 14, 0.3);
    assert_int_equal(noises(lab), 0);
    lab_close(lab);

    lab = lab_open(ROOM_LAB, LOAD_SURFACES "water {}");
    lab_prop(lab, "b", "wood", v3(60, Y, 10), "size 20");
    pick_up(lab, &loads[1], v3(0, Y, 1), 0);
    lab_run(lab, USE "sleep 2");
    assert_near(state_of(lab, "a").origin.z, 34, 0.2);
    assert_int_equal(noises(lab), 0);
    lab_run(lab, "ent_remove a; spawn func_wall origin \"-500 %g 0\" mins \"-20 -20 0\" maxs \"20 20 200\"",
            Y);
    pick_up(lab, &loads[1], v3(-500, Y, 201), 0);
    lab_run(lab, USE "sleep 2");
    assert_true(lab_first(lab, EVENT_IMPACT, "a")->event.speed > 500);
    lab_run(lab, "ent_remove a");
    pick_up(lab, &loads[1], v3(1010, 1500, 1), 0);
    lab_run(lab, USE "sleep 3");
    assert_true(state_of(lab, "a").origin.z < -15);
    assert_true(lab_first(lab, EVENT_SPLASH, "a")->event.speed < 50);
    lab_close(lab);
}

TEST(a_microphone_hears_a_throw_and_no_setting_down) {
    for (int throws = 0; throws < 2; throws++) {
        Lab *lab = lab_open(ROOM_LAB, "floor {}");
        pick_up(lab, &(Load){"a pot", "metal", "size 8"}, v3(0, Y, 1), 0);
        lab_run(lab, "spawn env_microphone origin \"50 %g 20\" OnHeardSound a,Kill", Y);
        lab_run(lab, throws ? "+attack; sleep 0.05; -attack; sleep 2" : USE "sleep 2");
        assert_int_equal(lab_count(lab, EVENT_OUTPUT, NULL) > 0, throws);
        lab_close(lab);
    }
}

TEST(a_swing_knocks_it_once_against_a_wall_or_a_prop) {
    static const char *const struck[] = {"func_wall mins \"-30 -2 -30\" maxs \"30 2 30\"",
                                         "prop_physics size \"60 4 60\" spawnflags 8"};
    for (size_t i = 0; i < COUNT_OF(struck); i++) {
        Lab *lab = lab_open(ROOM_LAB, LOAD_SURFACES);
        pick_up(lab, &(Load){"a bar", "iron", "size \"2 2 24\""}, v3(0, Y, 1), 0);
        lab_run(lab, "spawn %s origin \"40 %g 60\"", struck[i], Y + 25);
        for (size_t knocks = 1; knocks <= 3; knocks++) {
            lab_run(lab, "turn 0 50 0.2; sleep 1; turn 0 -50 0.5; sleep 0.7");
            require(lab_count(lab, EVENT_IMPACT, "a") == knocks, "%zu impacts for %zu",
                    lab_count(lab, EVENT_IMPACT, "a"), knocks);
        }
        assert_true(lab_first(lab, EVENT_IMPACT, "a")->event.speed > 100 && carries(lab));
        lab_close(lab);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_turned_by_the_mouse_and_set_upright_by_a_tap),
        cmocka_unit_test(it_comes_to_the_hand_without_overshooting),
        cmocka_unit_test(it_stops_at_a_wall_and_slides_along_it_in_silence),
        cmocka_unit_test(it_is_let_go_when_left_behind),
        cmocka_unit_test(one_on_a_rope_is_held_where_it_hangs_and_cannot_tear_it_loose),
        cmocka_unit_test(it_presses_a_button_that_props_may_press),
        cmocka_unit_test(it_pushes_no_harder_than_the_player_does),
        cmocka_unit_test(pressing_it_on_the_floor_does_not_lift_a_jump),
        cmocka_unit_test(it_is_set_down_in_silence_however_it_is_held),
        cmocka_unit_test(one_that_is_set_down_between_the_player_and_a_wall_is_solid_once_they_step_back),
        cmocka_unit_test(it_is_set_down_on_props_lifts_and_water_and_dropped_from_a_height),
        cmocka_unit_test(a_microphone_hears_a_throw_and_no_setting_down),
        cmocka_unit_test(a_swing_knocks_it_once_against_a_wall_or_a_prop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
