/* What surfaces and props do to the player, and the player to them. */
#include "tests/game/lab.h"

static float speed_of(Lab *lab) {
    return v3_length(lab_state(lab, "player").event.velocity);
}

static void assert_all_steps(Lab *lab, const char *surface, size_t at_least) {
    assert_true(lab_count(lab, EVENT_STEP, "player") >= at_least);
    FOR_EACH_HEARD (step, lab, EVENT_STEP, "player")
        assert_string_equal(step->surface, surface);
    lab_forget(lab);
}

TEST(steps_alternate_and_follow_the_floor) {
    Lab *lab = lab_open(ROOM_TURNED, "west {} east {}");
    lab_stand(lab, v3(-700, 256, 1), 0, 0);
    lab_run(lab, "+forward; sleep 4.5; -forward; sleep 2");
    assert_in_range(lab_count(lab, EVENT_STEP, "player"), 12, 17);
    Foot last = FOOT_NONE;
    FOR_EACH_HEARD (step, lab, EVENT_STEP, "player") {
        assert_int_not_equal(step->event.foot, last);
        last = step->event.foot;
        assert_string_equal(step->sound, arena_format(&lab->scratch->arena, "%s.step%s",
                                                      step->event.origin.x < 0 ? "west" : "east",
                                                      last == FOOT_LEFT ? "left" : "right"));
        assert_true(step->event.pick.sample && step->event.time < 5.1);
    }
    lab_close(lab);
}

TEST(walking_and_ducking_are_slower_and_quieter) {
    static const char *const gaits[] = {"", "+speed", "-speed; +duck"};
    Lab *lab = lab_open(ROOM_LAB, "floor {}");
    lab_stand(lab, v3(-1900, -1000, 1), 0, 0);
    float gain = INFINITY, speed = INFINITY;
    for (size_t i = 0; i < COUNT_OF(gaits); i++) {
        lab_run(lab, "+forward; %s; sleep 1", gaits[i]);
        lab_forget(lab);
        lab_run(lab, "sleep 1");
        assert_true(lab_first(lab, EVENT_STEP, "player")->event.voice.gain < 0.9F * gain &&
                    speed_of(lab) < 0.9F * speed);
        gain = lab_first(lab, EVENT_STEP, "player")->event.voice.gain;
        speed = speed_of(lab);
    }
    lab_close(lab);
}

TEST(mud_slows_and_a_pad_throws_and_landing_is_both_feet) {
    Lab *lab = lab_open(ROOM_LAB, "west { maxspeedfactor 0.3 } east { jumpfactor 2 }");
    lab_stand(lab, v3(-1500, 256, 1), 0, 0);
    lab_run(lab, "+forward; sleep 2");
    assert_near(speed_of(lab), 96, 0.5);
    lab_run(lab, "+duck; sleep 2");
    assert_near(speed_of(lab), 32, 0.5);
    lab_run(lab, "-duck; -forward");
    lab_stand(lab, v3(500, 256, 1), 0, 0);
    lab_forget(lab);
    lab_run(lab, "watch player; +jump; sleep 2");
    assert_near(lab_highest(lab, "player"), 540 * 540 / (2 * GRAVITY), 0.5);
    assert_int_equal(lab_count(lab, EVENT_LAND, "player"), 2);
    const Heard *first = lab_first(lab, EVENT_LAND, "player");
    assert_int_not_equal(first->event.foot, lab_next(lab, EVENT_LAND, "player", first)->event.foot);
    lab_close(lab);
}

TEST(the_stopping_distance_grows_on_ice) {
    float coasts[2];
    for (int on_ice = 0; on_ice < 2; on_ice++) {
        Lab *lab = lab_open(ROOM_LAB, "floor { friction %g }", on_ice ? 0.1 : 0.8);
        lab_stand(lab, v3(-1900, -1000, 1), 0, 0);
        lab_run(lab, "+forward; sleep 4; -forward");
        float x = lab_state(lab, "player").event.origin.x;
        lab_forget(lab);
        lab_run(lab, "sleep 8");
        coasts[on_ice] = lab_state(lab, "player").event.origin.x - x;
        assert_int_equal(lab_count(lab, EVENT_STEP, "player"), 0);
        lab_close(lab);
    }
    assert_near(coasts[1] / coasts[0], 8, 1);
}

TEST(a_climbable_wall_is_climbed_at_200_and_topped) {
    Lab *lab = lab_open(ROOM_TURNED, "climb { climbable 1 } floor {}");
    lab_stand(lab, v3(-128, 1510, 1), -30, 90);
    lab_forget(lab);
    lab_run(lab, "+forward; sleep 1");
    assert_near(lab_state(lab, "player").event.velocity.z, 200, 1);
    lab_run(lab, "-forward; sleep 0.1");
    float height = lab_state(lab, "player").event.origin.z;
    lab_run(lab, "sleep 1");
    assert_near(lab_state(lab, "player").event.origin.z, height, 0.01);
    assert_true(lab_count(lab, EVENT_STEP, "player") >= 3);
    lab_run(lab, "+forward; sleep 2.8");
    assert_near(lab_state(lab, "player").event.origin.z, 512, 0.1);
    lab_close(lab);
}

TEST(a_wooden_ladders_first_sound_is_wood) {
    Lab *lab = lab_open(ROOM_COURSE, "floor {} ladder { climbable 1 } woodladder { climbable 1 }");
    for (int wooden = 0; wooden < 2; wooden++) {
        lab_stand(lab, v3(488, -448, 1), -30, 0);
        lab_forget(lab);
        lab_run(lab, "+forward; sleep 1; -forward");
        assert_true(lab_state(lab, "player").event.origin.z > 150);
        assert_all_steps(lab, wooden ? "woodladder" : "ladder", 3);
        lab_run(lab, "ent_set ladder surfdata woodladder");
    }
    lab_close(lab);
}

TEST(clipped_wooden_stairs_sound_wooden) {
    Lab *lab = lab_open(ROOM_COURSE, "floor {} west {}");
    lab_stand(lab, v3(-250, -448, 40), 0, 0);
    lab_run(lab, "+forward; +speed; sleep 1.6");
    assert_in_range((int)lab_state(lab, "player").event.origin.z, 90, 128);
    assert_all_steps(lab, "west", 3);
    lab_close(lab);
}

TEST(a_moving_lift_and_a_crate_underfoot_sound_like_themselves) {
    Lab *lab = lab_open(ROOM_COURSE, "floor {} east {} crate { density 300 }");
    lab_stand(lab, v3(270, -256, 9), 0, 0);
    lab_prop(lab, "cargo", "crate", v3(360, -300, 16), "size 16; sleep 1");
    lab_run(lab, "ent_fire lift; sleep 0.2; +forward; +speed; sleep 0.7; -forward; sleep 2");
    assert_all_steps(lab, "east", 1);
    assert_near(lab_state(lab, "player").event.origin.z, 135, 2);
    assert_near(lab_state(lab, "cargo").event.origin.z, lab_state(lab, "player").event.origin.z + 8, 0.3);
    lab_prop(lab, "deck", "crate", v3(0, 0, 16), "size \"256 64 32\"");
    lab_stand(lab, v3(-100, 0, 33), 0, 0);
    lab_forget(lab);
    lab_run(lab, "+forward; sleep 1.4");
    assert_near(lab_state(lab, "player").event.origin.z, 32, 0.2);
    assert_all_steps(lab, "crate", 2);
    lab_close(lab);
}

TEST(the_player_rides_a_sliding_prop) {
    Lab *lab = lab_open(ROOM_LAB, "sled { against { floor { friction 0.01 } } } floor {}");
    lab_prop(lab, "sled", "sled", v3(-1000, -1000, 4), "size \"64 64 8\"");
    lab_stand(lab, v3(-1000, -1000, 9), 0, 0);
    lab_throw(lab, "sled", v3(200, 0, 0));
    lab_run(lab, "sleep 2");
    assert_true(lab_state(lab, "sled").event.origin.x > -650);
    /* The feet slip, at a friction of 1, until the two have one speed. */
    Event sled = lab_state(lab, "sled").event;
    float slip = 200 * 200 / (2 * GRAVITY * (1 + 85 / sled.mass));
    assert_near(lab_state(lab, "player").event.origin.x, sled.origin.x - slip, 2.5);
    lab_close(lab);
}

TEST(only_a_ducked_player_passes_under_the_beam) {
    Lab *lab = lab_open(ROOM_COURSE, "floor {}");
    lab_stand(lab, v3(-200, -272, 1), 0, 0);
    lab_run(lab, "+forward; sleep 1");
    assert_near(lab_state(lab, "player").event.origin.x, -144, 0.2);
    lab_run(lab, "+duck; sleep 1; -duck; sleep 0.5");
    assert_near(speed_of(lab), 320 / 3.0, 1); /* there is no room to stand */
    lab_run(lab, "sleep 1.7");
    assert_true(lab_state(lab, "player").event.origin.x > 144 && speed_of(lab) > 200);
    lab_close(lab);
}

TEST(puddles_slosh_knees_wade_and_a_swimmer_climbs_out) {
    Lab *lab = lab_open(ROOM_COURSE, "floor {} water {} wade {}");
    for (int deep = 0; deep < 2; deep++) {
        lab_stand(lab, deep ? v3(40, 400, -23) : v3(-480, 400, -7), 0, 0);
        lab_forget(lab);
        lab_run(lab, "+forward; sleep 1.2; -forward");
        assert_all_steps(lab, deep ? "wade" : "water", 3);
    }
    lab_close(lab);
    lab = lab_open(ROOM_LAB, "floor {} water {} wade {}");
    lab_stand(lab, v3(1300, 1500, 50), 0, 180);
    lab_run(lab, "sleep 2");
    assert_string_equal(lab_first(lab, EVENT_SPLASH, "player")->surface, "water");
    assert_true(lab_state(lab, "player").event.origin.z < -100 && speed_of(lab) < 60);
    lab_run(lab, "+jump; +forward; sleep 3; -jump; sleep 1");
    assert_string_equal(lab_state(lab, "player").surface, "floor");
    assert_near(lab_state(lab, "player").event.origin.z, 0, 0.1);
    lab_close(lab);
}

TEST(heavier_props_are_pushed_less_far) {
    static const float densities[] = {10, 60, 200, 2000}; /* 5, 32, 107 and 1,074 kg */
    float last = INFINITY;
    for (size_t i = 0; i < COUNT_OF(densities); i++) {
        Lab *lab = lab_open(ROOM_LAB, "crate { density %g friction 0.6 } floor {}", densities[i]);
        lab_prop(lab, "a", "crate", v3(0, -1000, 16), "size 32");
        lab_stand(lab, v3(-40, -1000, 1), 0, 0);
        lab_run(lab, "+forward; sleep 2");
        float pushed = lab_state(lab, "a").event.origin.x;
        require(pushed < 0.8F * last && (i == 3 ? pushed < 1 : pushed > 40), "at density %g it went %g",
                densities[i], pushed);
        assert_true(lab_count(lab, EVENT_IMPACT, "a") <= 1);
        last = pushed;
        lab_close(lab);
    }
}

TEST(a_light_prop_is_carried_shaken_and_thrown_but_a_heavy_one_is_not) {
    Lab *lab = lab_open(ROOM_LAB, "can { density 100 } safe { density 8000 } floor {}");
    lab_prop(lab, "safe", "safe", v3(50, -1200, 8), "size 16");
    lab_stand(lab, v3(0, -1200, 1), 48, 0);
    lab_run(lab, "+use; sleep 0.1; -use; setang 0 0; sleep 1");
    assert_near(lab_state(lab, "safe").event.origin.z, 8, 0.1);

    lab_prop(lab, "can", "can", v3(50, -1000, 8), "size 16");
    lab_stand(lab, v3(0, -1000, 1), 48, 0);
    lab_run(lab, "+use; sleep 0.1; -use; setang 0 0; +forward; sleep 1; -forward; sleep 1");
    Vec3 held = v3_sub(lab_state(lab, "can").event.origin, lab_state(lab, "player").event.origin);
    assert_true(held.x > 30 && held.x < 70 && held.z > 45);
    assert_int_equal(lab_count(lab, EVENT_SHAKE, "can"), 0);
    for (int i = 0; i < 6; i++)
        lab_run(lab, "setang %d 0; sleep 0.15", i % 2 ? 25 : -25);
    assert_string_equal(lab_first(lab, EVENT_SHAKE, "can")->sound, "can.shake");
    lab_run(lab, "setang 0 0; sleep 0.5; +attack; sleep 0.2; -attack");
    assert_near(lab_state(lab, "can").event.velocity.x, 550, 5);
    assert_int_equal(lab_count(lab, EVENT_BULLET, NULL), 0);
    lab_run(lab, "sleep 4");
    assert_true(lab_count(lab, EVENT_IMPACT, "can") && lab_count(lab, EVENT_SCRAPE, "can") &&
                lab_state(lab, "can").event.asleep);
    lab_close(lab);
}

TEST(dying_or_falling_out_of_the_map_respawns) {
    Lab *lab = lab_open(ROOM_COURSE, "floor {}");
    for (int falls = 0; falls < 2; falls++) {
        lab_run(lab,
                falls ? "setpos 0 0 -2000; sleep 1" : "setpos 200 100 1; ent_set player health 0; sleep 1");
        assert_near(v3_length(lab_state(lab, "player").event.origin), 0, 0.1);
    }
    lab_close(lab);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_alternate_and_follow_the_floor),
        cmocka_unit_test(walking_and_ducking_are_slower_and_quieter),
        cmocka_unit_test(mud_slows_and_a_pad_throws_and_landing_is_both_feet),
        cmocka_unit_test(the_stopping_distance_grows_on_ice),
        cmocka_unit_test(a_climbable_wall_is_climbed_at_200_and_topped),
        cmocka_unit_test(a_wooden_ladders_first_sound_is_wood),
        cmocka_unit_test(clipped_wooden_stairs_sound_wooden),
        cmocka_unit_test(a_moving_lift_and_a_crate_underfoot_sound_like_themselves),
        cmocka_unit_test(the_player_rides_a_sliding_prop),
        cmocka_unit_test(only_a_ducked_player_passes_under_the_beam),
        cmocka_unit_test(puddles_slosh_knees_wade_and_a_swimmer_climbs_out),
        cmocka_unit_test(heavier_props_are_pushed_less_far),
        cmocka_unit_test(a_light_prop_is_carried_shaken_and_thrown_but_a_heavy_one_is_not),
        cmocka_unit_test(dying_or_falling_out_of_the_map_respawns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
