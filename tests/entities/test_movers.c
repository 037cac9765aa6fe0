/* Doors, buttons, lifts, trains and fixtures. */

#include "tests/entities/stage.h"

#define CRATE "spawn prop_physics targetname crate shape box size \"24 24 24\" surfdata wood origin "
#define USE "+use; sleep 0.05; -use; "

static Vec3 crate_origin(const Stage *stage) {
    return physics_body_state(stage->level->physics, named(stage, "crate")->body).position;
}

/* Of the entity that is not named, for a name changes what a door or a lift does. */
static Entity *first_of(const Stage *stage, const char *classname) {
    Entity *entity = NULL;
    while ((entity = entity_next(stage->level, entity)) && !text_equal(entity->type->info.name, classname))
        continue;
    require(entity, "there is no %s", classname);
    return entity;
}

STAGE_TEST(a_sleeping_prop_goes_with_the_door_that_it_is_joined_to) {
    static const char *const joints[] = {
        "spawn phys_constraint attach1 d attach2 crate origin \"0 0 100\"",
        "spawn phys_lengthconstraint attach1 d attach2 crate origin \"0 0 200\""};
    for (size_t i = 0; i < COUNT_OF(joints); i++) {
        stage_open(stage, MAP_QUAKE,
                   "{ classname func_door targetname d angle -1 lip -104 speed 40 wait -1 " SLAB "}");
        play(stage, CRATE "\"0 0 100\"");
        play(stage, joints[i]);
        play(stage, "sleep 3");
        assert_false(physics_body_state(stage->level->physics, named(stage, "crate")->body).awake);
        play(stage, "ent_fire d; sleep 1");
        assert_near(crate_origin(stage).z, 140, 0.1);
        play(stage, "sleep 4");
        assert_near(crate_origin(stage).z, 220, 0.1);
        play(stage, "ent_remove d; sleep 2");
        assert_true(crate_origin(stage).z < 20);
    }
}

STAGE_TEST(doors_follow_their_familys_defaults) {
    static const struct {
        MapFamily family;
        float after_a_fifth, travel, wait;
    } cases[] = {{MAP_QUAKE, 20, 120, 3}, {MAP_GOLDSRC, 20, 128, 3}, {MAP_QUAKE3, 80, 120, 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        stage_open(stage, cases[i].family,
                   cases[i].family == MAP_QUAKE3
                       ? "{ classname func_door targetname d angle -1 lip -104 target t " SLAB3 "}" TALLY("t")
                       : "{ classname func_door targetname d angle 90 target t " SLAB "}" TALLY("t"));
        play(stage, "ent_fire d; sleep 0.2");
        assert_near(v3_length(moved(stage, "d")), cases[i].after_a_fifth, 0.01);
        assert_int_equal(count_of(stage, "t"), cases[i].family == MAP_QUAKE);
        play(stage, "sleep 1.8");
        assert_near(v3_length(moved(stage, "d")), cases[i].travel, 0.01);
        assert_int_equal(count_of(stage, "t"), 1);
        play(stage, "sleep 1");
        assert_int_equal(v3_length(moved(stage, "d")) == 0, cases[i].wait == 2);
        play(stage, "sleep 3");
        assert_near(v3_length(moved(stage, "d")), 0, 0);
        assert_true(count_of(stage, "Door.Move") == 2 && count_of(stage, "Door.Stop") == 2);
        assert_int_equal(session_snapshot(stage->session)->loop_count, 0);
    }
}

STAGE_TEST(quake_doors_open_together_on_approach_and_need_no_key) {
    stage_open(stage, MAP_QUAKE,
               "{ classname func_door angle 180 spawnflags 8 " SLAB "}"
               "{ classname func_door targetname twin model *1 origin \"960 -1152 0\" }");
    play(stage, "setpos 0 -150 0; sleep 1");
    assert_near(moved(stage, "twin").x, 0, 0);
    play(stage, "setpos 0 -130 0; sleep 8");
    assert_near(moved(stage, "twin").x, 120, 0.01);
    assert_near(first_of(stage, "func_door")->origin.x, 832 - 120, 0.01);
}

STAGE_TEST(quake3_doors_of_a_team_open_together) {
    stage_open(stage, MAP_QUAKE3,
               "{ classname func_door team pair angle 90 " SLAB3 "}"
               "{ classname func_door team pair angle 90 origin \"300 0 0\" " SLAB3 "}");
    play(stage, "sleep 1");
    assert_int_equal(count_of(stage, "Door.Move"), 0);
    play(stage, "setpos 300 -70 16; sleep 0.5");
    assert_near(first_of(stage, "func_door")->origin.y, 120, 0.01);
}

STAGE_TEST(goldsrc_doors_open_by_touch_unless_named_or_for_use) {
    stage_open(stage, MAP_GOLDSRC, "{ classname func_door wait -1 spawnflags 256 " SLAB "}");
    play(stage, "setpos 0 0 16; sleep 0.5");
    assert_int_equal(count_of(stage, "Door.Move"), 0);
    play(stage, "setang 89 0; " USE "sleep 2");
    assert_near(feet(stage).x, 128, 1);
    stage_open(stage, MAP_GOLDSRC,
               "{ classname func_door movesnd 0 " SLAB "} { classname func_door targetname d " EAST_SLAB "}");
    play(stage, "setpos 300 0 16; sleep 0.5; setpos 0 0 16; sleep 0.5");
    assert_near(moved(stage, "d").x, 0, 0);
    assert_near(feet(stage).x, 50, 4);
    assert_int_equal(count_of(stage, "Door.Move"), 0);
}

STAGE_TEST(doors_toggle_start_open_and_yield_to_shots) {
    stage_open(stage, MAP_QUAKE,
               "{ classname func_door targetname d spawnflags 33 speed 1000 " SLAB "}"
               "{ classname func_door targetname d spawnflags 33 speed 1000 " SLAB "}");
    assert_near(moved(stage, "d").x, 120, 0.01);
    play(stage, "ent_fire d; sleep 9");
    assert_near(moved(stage, "d").x, 0, 0.01);
    play(stage, "ent_fire d; sleep 1");
    assert_near(moved(stage, "d").x, 120, 0.01);

    stage_open(stage, MAP_QUAKE, "{ classname func_door health 40 " SLAB "}");
    play(stage, "setpos 0 0 16; setang 89 0; +attack; sleep 0.1");
    assert_int_equal(count_of(stage, "Door.Move"), 0);
    play(stage, "sleep 0.2");
    assert_int_equal(count_of(stage, "Door.Move"), 1);
}

#define CEILING                                                                                              \
    "{ classname func_door targetname d angle -2 lip -84 dmg 10 model *1 origin \"832 -1152 100\" "

STAGE_TEST(a_blocked_door_turns_back_or_crushes) {
    stage_open(stage, MAP_GOLDSRC, CEILING "}");
    play(stage, "setpos 0 0 0; ent_fire d; sleep 1");
    assert_near(stage->level->player->health, 90, 0);
    assert_near(moved(stage, "d").z, 0, 0);
    stage_open(stage, MAP_GOLDSRC, CEILING "wait -1 }");
    play(stage, "setpos 0 0 0; ent_fire d; sleep 3");
    assert_near(feet(stage).y, -400, 0.1); /* respawned */
    assert_near(moved(stage, "d").z, -100, 0.01);
}

STAGE_TEST(a_swinging_door_opens_away_from_the_player) {
    for (int side = -1; side <= 1; side += 2) {
        stage_open(stage, MAP_GOLDSRC, "{ classname func_door_rotating targetname d distance 10 model *1 }");
        play(stage,
             side > 0 ? "setpos -600 1300 0; ent_fire d; sleep 1" : "setpos -900 800 0; ent_fire d; sleep 1");
        assert_near(quat_angles(named(stage, "d")->rotation).y, 10 * side, 0.01);
    }
}

STAGE_TEST(a_secret_door_moves_twice) {
    stage_open(stage, MAP_QUAKE,
               "{ classname func_door_secret targetname d t_width 25 t_length 50 spawnflags 16 " SLAB "}");
    play(stage, "setpos 0 -100 0; setang 40 90; +attack; sleep 0.05; -attack; sleep 1.3");
    assert_true(moved(stage, "d").y == -25 && moved(stage, "d").x == 0);
    play(stage, "sleep 2");
    assert_near(moved(stage, "d").x, 50, 0.01);
    play(stage, "sleep 8");
    assert_near(v3_length(moved(stage, "d")), 0, 0);
}

STAGE_TEST(water_can_be_waded_and_raised) {
    stage_open(stage, MAP_GOLDSRC, "{ classname func_water targetname w angle -1 lip -24 wait -1 " SLAB "}");
    play(stage, "setpos 0 0 0; sleep 0.2");
    assert_near(feet(stage).z, 0, 0.1);
    assert_near(level_player(stage->level)->liquid.level, 16, 0.01);
    assert_int_not_equal(level_player(stage->level)->water, WATER_NONE);
    play(stage, "ent_fire w; sleep 9");
    assert_near(moved(stage, "w").z, 40, 0.01);
}

STAGE_TEST(buttons_are_touched_in_quake_and_used_in_goldsrc) {
    for (MapFamily family = MAP_QUAKE; family <= MAP_GOLDSRC; family++) {
        stage_open(stage, family,
                   "{ classname func_button targetname b angle -2 target t " SLAB "}" TALLY("t"));
        play(stage, "setpos 0 0 16; sleep 0.5");
        assert_int_equal(count_of(stage, "t"), family == MAP_QUAKE);
        play(stage, "setang 89 0; " USE "sleep 0.4");
        assert_true(count_of(stage, "t") == 1 && count_of(stage, "Button.Press") == 1);
        assert_near(moved(stage, "b").z, -12, 0.01);
        assert_true(named(stage, "b")->render.alternate);
        play(stage, "setpos 0 -400 0; sleep 2");
        assert_false(named(stage, "b")->render.alternate);
        assert_near(moved(stage, "b").z, 0, 0);
    }
}

STAGE_TEST(levers_and_wheels_turn) {
    stage_open(stage, MAP_GOLDSRC,
               "{ classname func_rot_button targetname lever target t distance 8 wait -1 model *2 }"
               "{ classname momentary_rot_button targetname wheel target d distance 4 model *3 }"
               "{ classname momentary_door targetname d " SLAB "}" TALLY("t"));
    play(stage, "ent_fire lever; ent_fire wheel; sleep 9");
    assert_near(quat_angles(named(stage, "lever")->rotation).y, 8, 0.01);
    assert_int_equal(count_of(stage, "t"), 1);
    assert_near(moved(stage, "d").x, 128, 0.01);
    play(stage, "ent_fire wheel; sleep 2");
    assert_near(moved(stage, "d").x, 0, 0);
}

STAGE_TEST(a_lift_carries_the_player_and_a_crate_and_sounds_like_itself) {
    stage_open(stage, MAP_QUAKE,
               "{ classname func_plat height 150 surfdata metal model *1 origin \"832 -1152 150\" }");
    play(stage, CRATE "\"45 45 28\"; sleep 2; setpos 0 0 16; sleep 8");
    assert_near(feet(stage).z, 166, 0.1);
    assert_near(crate_origin(stage).z, 178, 0.5);
    assert_string_equal(level_surface(stage->level, level_player(stage->level)->ground_surface)->name,
                        "metal");
    play(stage, "setpos 0 -400 0; sleep 3");
    assert_near(first_of(stage, "func_plat")->origin.z, 0, 0);
    assert_near(crate_origin(stage).z, 28, 0.5);
}

STAGE_TEST(a_named_lift_waits_at_the_top_except_in_quake3) {
    stage_open(stage, MAP_QUAKE, "{ classname func_plat targetname p " SLAB "}");
    play(stage, "sleep 5");
    assert_near(moved(stage, "p").z, 0, 0);
    play(stage, "ent_fire p; sleep 1");
    assert_near(moved(stage, "p").z, -8, 0);
    stage_open(stage, MAP_QUAKE3, "{ classname func_plat targetname p height 10 " SLAB3 "}");
    assert_near(moved(stage, "p").z, -10, 0);
    play(stage, "ent_fire p; sleep 0.5");
    assert_near(moved(stage, "p").z, 0, 0);
}

#define TRACK                                                                                                \
    "{ classname path_corner targetname a target b origin \"0 0 8\" }"                                       \
    "{ classname path_corner targetname b target a origin \"200 0 8\" wait 1 speed 50 message t }" TALLY(    \
        "t")

STAGE_TEST(trains_follow_their_corners) {
    stage_open(stage, MAP_GOLDSRC, "{ classname func_train targetname tr target a model *1 }" TRACK);
    play(stage, "setpos 0 0 16; sleep 1; ent_fire tr; sleep 2.5");
    assert_near(feet(stage).x, 200, 1);
    assert_int_equal(count_of(stage, "t"), 1);
    play(stage, "sleep 1.5; ent_fire tr; sleep 2");
    assert_near(feet(stage).x, 150, 2);

    stage_open(stage, MAP_QUAKE, "{ classname func_train target a model *1 }" TRACK);
    play(stage, "sleep 1");
    assert_near(entity_bounds(stage->level, first_of(stage, "func_train")).min.x, 100, 0.1);
    stage_open(stage, MAP_QUAKE3, "{ classname func_train targetname tr target a " SLAB3 "}" TRACK);
    play(stage, "sleep 1");
    assert_near(moved(stage, "tr").x, 100, 0.1);
    stage_open(stage, MAP_QUAKE, "{ classname func_train target nowhere model *1 }");
    assert_contains(scratch_expect(stage->scratch, "no-target")->message, "'nowhere'");
}

STAGE_TEST(platforms_spin_and_bob) {
    stage_open(stage, MAP_QUAKE3,
               "{ classname func_rotating targetname r speed 90 " SLAB3 "}"
               "{ classname func_bobbing targetname b origin \"0 0 300\" " SLAB3 "}");
    play(stage, "setpos 40 0 16; sleep 1");
    assert_near(feet(stage).y, 40, 1);
    assert_near(moved(stage, "b").z, 32, 0.01);
    play(stage, "ent_fire r; sleep 1");
    assert_near(quat_angles(named(stage, "r")->rotation).y, 90, 0.01);
}

STAGE_TEST(conveyors_carry_and_reverse) {
    stage_open(stage, MAP_GOLDSRC, "{ classname func_conveyor targetname c speed 20 " SLAB "}");
    play(stage, CRATE "\"0 45 28\"; setpos 0 0 16; sleep 2");
    assert_near(feet(stage).x, 40, 1);
    assert_near(crate_origin(stage).x, 40, 2);
    play(stage, "ent_fire c; sleep 1");
    assert_near(feet(stage).x, 20, 1);
    assert_near(named(stage, "c")->render.scroll, -20, 0);
}

STAGE_TEST(walls_are_solid_or_not) {
    stage_open(stage, MAP_GOLDSRC,
               "{ classname func_wall targetname wall " WEST_SLAB
               "} { classname func_illusionary targetname ghost " EAST_SLAB "}"
               "{ classname func_wall_toggle targetname toggle spawnflags 1 " SLAB "}");
    play(stage, "ent_fire wall; setpos -300 0 30; sleep 0.5");
    assert_near(feet(stage).z, 16, 0.1);
    assert_true(named(stage, "wall")->render.alternate && named(stage, "ghost")->render.visible &&
                !named(stage, "toggle")->render.visible);
    play(stage, "setpos 300 0 30; sleep 0.5");
    assert_near(feet(stage).z, 0, 0.1);
    play(stage, "setpos 0 0 30; sleep 0.5");
    assert_near(feet(stage).z, 0, 0.1);
    play(stage, "setpos 0 0 30; ent_fire toggle; sleep 0.5");
    assert_near(feet(stage).z, 16, 0.1);
}

STAGE_TEST(ladders_are_climbed_and_can_move_with_a_door) {
    static const char *const ladders[] = {"{ classname func_ladder " CUBE3 "}",
                                          "{ classname trigger_ladder angle 90 " CUBE3 "}"};
    for (size_t i = 0; i < COUNT_OF(ladders); i++) {
        stage_open(stage, MAP_QUAKE3, ladders[i]);
        play(stage, "setpos 0 -79 0; setang 0 90; +forward; sleep 0.2; -forward; sleep 1");
        assert_near(feet(stage).z, 40, 4);
    }
    stage_open(
        stage, MAP_QUAKE3,
        "{ classname func_door targetname d angle -1 lip -84 wait -1 speed 50 origin \"300 0 200\" " SLAB3 "}"
        "{ classname func_ladder movewith d " CUBE3 "}");
    play(stage, "setpos 0 -79 0; setang 0 90; +forward; sleep 0.2; -forward; ent_fire d; sleep 3");
    assert_near(feet(stage).z, 140, 4);
}

STAGE_TEST(a_climber_does_not_catch_under_a_rung) {
    stage_open(stage, MAP_QUAKE3,
               "{ classname func_ladder origin \"0 0 64\" " CUBE3
               "} { classname func_wall origin \"0 2 70\" " SLAB3 "}");
    play(stage, "setpos 0 -75 0; setang 0 90; +forward; sleep 0.65");
    assert_true(feet(stage).z > 86);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sleeping_prop_goes_with_the_door_that_it_is_joined_to),
        cmocka_unit_test(doors_follow_their_familys_defaults),
        cmocka_unit_test(quake_doors_open_together_on_approach_and_need_no_key),
        cmocka_unit_test(quake3_doors_of_a_team_open_together),
        cmocka_unit_test(goldsrc_doors_open_by_touch_unless_named_or_for_use),
        cmocka_unit_test(doors_toggle_start_open_and_yield_to_shots),
        cmocka_unit_test(a_blocked_door_turns_back_or_crushes),
        cmocka_unit_test(a_swinging_door_opens_away_from_the_player),
        cmocka_unit_test(a_secret_door_moves_twice),
        cmocka_unit_test(water_can_be_waded_and_raised),
        cmocka_unit_test(buttons_are_touched_in_quake_and_used_in_goldsrc),
        cmocka_unit_test(levers_and_wheels_turn),
        cmocka_unit_test(a_lift_carries_the_player_and_a_crate_and_sounds_like_itself),
        cmocka_unit_test(a_named_lift_waits_at_the_top_except_in_quake3),
        cmocka_unit_test(trains_follow_their_corners),
        cmocka_unit_test(platforms_spin_and_bob),
        cmocka_unit_test(conveyors_carry_and_reverse),
        cmocka_unit_test(walls_are_solid_or_not),
        cmocka_unit_test(ladders_are_climbed_and_can_move_with_a_door),
        cmocka_unit_test(a_climber_does_not_catch_under_a_rung),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
