/* Each class of joint against its closed form. The load is a cube of 16 units. */
#include "game/core/spawn.h"
#include "game/props/joint_classes.h"
#include "game/props/rope_visuals.h"
#include "tests/entities/stage.h"
#include "tests/game/lab.h"

#define SURFACES "default { elasticity 0 } load { density 1000 } hemp {}"
#define KILOGRAMS (16 * 16 * 16 * CUBIC_INCH * 1000)
#define POUNDS (KILOGRAMS / 0.45359237)

static Lab *open_with_load(const char *keys) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    lab_prop(lab, "a", "load", v3(0, -1000, 500), arena_format(&lab->scratch->arena, "size 16 %s", keys));
    return lab;
}

static Event state_after(Lab *lab, const char *script) {
    lab_run(lab, "%s", script);
    return lab_state(lab, "a").event;
}

TEST(hinge_friction_slows_a_wheel_evenly) {
    Lab *lab = open_with_load("angularvelocity \"0 0 180\"");
    double stops_in_2_s = POUNDS * (16 * 16 / 6.0) * (PI / 2) / GRAVITY;
    lab_run(lab, "spawn phys_hinge attach1 a origin \"0 -1000 500\" hingefriction %f", stops_in_2_s);
    assert_near(state_after(lab, "sleep 1").angular_velocity.z, 90, 2);
    assert_near(state_after(lab, "sleep 1.2").angular_velocity.z, 0, 0.01);
    lab_close(lab);
}

TEST(a_hinge_stops_dead_at_its_limits_and_is_driven_between_them) {
    Lab *lab = open_with_load("");
    lab_run(lab, "spawn phys_hinge targetname j attach1 a origin \"-40 -1000 500\" hingeaxis \"-40 -990 "
                 "500\" min_rotation -210 max_rotation 30");
    assert_near(state_after(lab, "sleep 0.3").origin.z, 480, 0.1);
    assert_near(state_after(lab, "sleep 1").origin.z, 480, 0.1);
    assert_near(state_after(lab, "ent_fire j SetAngularVelocity -60; sleep 2").origin.z, 540, 0.1);
    Event end = state_after(lab, "sleep 4");
    assert_near(end.origin.z, 480, 0.1);
    assert_near(end.origin.x, -40 - 40 * cosf(PI / 6), 0.1);
    lab_close(lab);
}

TEST(a_slide_has_friction_stops_and_a_drive) {
    Lab *lab = open_with_load("");
    lab_run(lab,
            "spawn phys_slideconstraint targetname j attach1 a origin \"0 -1000 300\" slideaxis \"0 -1000 "
            "600\" spawnflags 2 slidefriction %f",
            0.75 * POUNDS);
    assert_near(state_after(lab, "sleep 1").velocity.z, -GRAVITY / 4, 1);
    assert_near(state_after(lab, "sleep 1").origin.z, 300, 0.1);
    assert_near(state_after(lab, "ent_fire j SetVelocity 100; sleep 1").origin.z, 400, 0.5);
    assert_near(state_after(lab, "sleep 3").origin.z, 600, 0.1);
    lab_close(lab);
}

TEST(a_weld_breaks_by_torque) {
    for (int holds = 0; holds < 2; holds++) {
        Lab *lab = open_with_load("");
        lab_run(lab, "spawn phys_constraint attach1 a origin \"50 -1000 530\" torquelimit %f",
                50 * POUNDS * (holds ? 1.05 : 0.95));
        assert_int_equal(state_after(lab, "sleep 1").origin.z > 499, holds);
        lab_close(lab);
    }
}

TEST(a_joint_is_switched_and_broken_by_inputs) {
    Lab *lab = open_with_load("");
    lab_run(lab, "spawn phys_constraint targetname j attach1 a origin \"0 -1000 500\" spawnflags 4");
    assert_near(state_after(lab, "sleep 0.5").origin.z, 400, 4);
    assert_near(state_after(lab, "ent_fire j TurnOn; sleep 2").origin.z, 400, 4);
    assert_near(state_after(lab, "ent_fire j TurnOff; sleep 0.5; ent_fire j TurnOn; sleep 2").origin.z, 300,
                8);
    assert_near(state_after(lab, "ent_fire j Break; sleep 2").origin.z, 8, 0.1);
    lab_close(lab);
}

TEST(a_rope_only_pulls_and_a_rod_pushes_too) {
    static const struct {
        const char *keys;
        float highest;
    } cases[] = {{"", 550}, {"minlength 320", 480}, {"spawnflags 2", 450}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Lab *lab = open_with_load("");
        lab_run(lab, "spawn phys_lengthconstraint attach2 a origin \"0 -1000 800\" addlength 50 %s",
                cases[i].keys);
        assert_near(state_after(lab, "sleep 3").origin.z, 450, 0.1);
        lab_run(lab, "ent_set a velocity 0 0 400; watch a; sleep 1");
        assert_near(lab_highest(lab, "a"), cases[i].highest, 2);
        lab_close(lab);
    }
}

STAGE_TEST(a_slack_rope_is_drawn_sagging_at_its_full_length) {
    stage_open(
        stage, MAP_QUAKE,
        "{ classname prop_physics targetname a surfdata wood spawnflags 8 origin \"0 0 200\" }"
        "{ classname phys_lengthconstraint targetname j attach2 a origin \"400 0 200\" addlength 20 }");
    /* The module has its own copy of each class, and this program's rope_describe knows only its own. */
    named(stage, "j")->type =
        class_find((const EntityClass *const[]){joint_classes, NULL}, "phys_lengthconstraint");
    Visual visuals[ROPE_VISUAL_LIMIT];
    float length = 0, lowest = INFINITY;
    for (size_t i = rope_describe(stage->level, named(stage, "j"), visuals); i-- > 0;) {
        length += visuals[i].size.z;
        lowest = minf(lowest, visuals[i].origin.z);
    }
    assert_near(length, 420, 6);
    assert_near(200 - lowest, sqrtf(3 * 400 * 20 / 8.0F), 2);
    play(stage, "ent_fire j TurnOff");
    assert_int_equal(rope_describe(stage->level, named(stage, "j"), visuals), 0);
}

TEST(a_spring_swings_at_its_own_rate_and_damping_stills_it) {
    Lab *lab = open_with_load("");
    double stiffness = KILOGRAMS * PI * PI, sag = KILOGRAMS * GRAVITY / stiffness; /* a period of 2 s */
    lab_run(lab, "spawn phys_spring targetname j attach2 a origin \"0 -1000 800\" damping 0 constant %f",
            stiffness);
    assert_near(state_after(lab, "sleep 9").origin.z, 500 - 2 * sag, 0.5);
    lab_run(
        lab,
        "ent_remove j; spawn phys_spring attach2 a origin \"0 -1000 800\" length 200 damping %f constant %f",
        2 * KILOGRAMS * PI, stiffness);
    assert_near(state_after(lab, "sleep 5").origin.z, 600 - sag, 0.5);
    lab_close(lab);
}

TEST(a_pulley_is_a_geared_atwood_machine) {
    for (int gear = 1; gear <= 2; gear++) {
        Lab *lab = open_with_load("");
        lab_prop(lab, "b", "load", v3(200, -1000, 500), "size 16 massscale 3");
        lab_run(lab,
                "spawn phys_pulleyconstraint attach1 a attach2 b origin \"0 -1000 950\" position2 \"200 "
                "-1000 950\" gearratio %d",
                gear);
        double rise = GRAVITY * (3.0 / gear - 1) / (3.0 / (gear * gear) + 1);
        assert_near(state_after(lab, "sleep 1").velocity.z, rise, 1);
        assert_near(lab_state(lab, "b").event.velocity.z, -rise / gear, 1);
        lab_close(lab);
    }
}

TEST(a_pulley_pulls_where_it_is_tied) {
    Lab *lab = open_with_load("");
    lab_prop(lab, "b", "load", v3(200, -1000, 500), "size 16");
    lab_run(
        lab,
        "spawn phys_pulleyconstraint attach1 a attach2 b origin \"8 -1000 950\" position2 \"200 -992 950\" "
        "attachpoint1 \"8 -1000 500\" attachpoint2 \"200 -992 500\"");
    /* Each hangs by one side, so the other side drops. */
    assert_true(state_after(lab, "sleep 0.1").angular_velocity.y < -90);
    assert_true(lab_state(lab, "b").event.angular_velocity.x > 90);
    lab_close(lab);
}

TEST(a_drive_that_is_left_to_coast_holds_nothing) {
    Lab *lab = open_with_load("");
    lab_run(lab, "spawn phys_slideconstraint targetname j attach1 a origin \"0 -1000 500\"");
    assert_near(state_after(lab, "ent_fire j SetVelocity 0; sleep 2").origin.z, 500, 1);
    assert_near(state_after(lab, "ent_fire j Coast; sleep 0.5").velocity.z, -GRAVITY / 2, 15);
    lab_run(lab, "ent_remove j; ent_set a origin 0 -1000 500; ent_set a velocity 0 0 0");
    lab_run(lab, "spawn phys_hinge targetname j attach1 a origin \"50 -1000 500\" hingeaxis \"50 0 500\"");
    assert_near(state_after(lab, "ent_fire j SetAngularVelocity 0; sleep 2").origin.z, 500, 1);
    assert_true(state_after(lab, "ent_fire j Coast; sleep 0.3").origin.z < 480);
    lab_close(lab);
}

TEST(a_motor_turns_while_it_is_on_and_holds_only_if_it_is_hinged) {
    Lab *lab = open_with_load("");
    lab_run(lab, "spawn phys_motor targetname j attach1 a origin \"0 -1000 500\" speed 1 spawnflags 4");
    assert_near(state_after(lab, "sleep 2").angular_velocity.z, 0, 0.01);
    assert_near(state_after(lab, "ent_fire j TurnOn; sleep 10").angular_velocity.z, 1, 0.01);
    assert_near(state_after(lab, "ent_fire j SetAngularVelocity -200; sleep 1").angular_velocity.z, -200,
                0.5);
    Event coasting = state_after(lab, "ent_fire j TurnOff; ent_set a angularvelocity 0 0 50; sleep 1");
    assert_near(coasting.angular_velocity.z, 50, 0.5);
    assert_near(coasting.origin.z, 500, 0.1);
    Event loose = state_after(lab, "ent_remove j; spawn phys_motor attach1 a speed 90 spawnflags 1; sleep 3");
    assert_near(loose.angular_velocity.z, 90, 1);
    assert_near(loose.origin.z, 8, 0.1);
    lab_close(lab);
}

TEST(keepupright_rights_a_prop_at_its_angular_limit) {
    Lab *lab = open_with_load("angles \"60 0 0\"");
    lab_run(lab, "sv_gravity 0; spawn phys_keepupright targetname j attach1 a angularlimit 30 spawnflags 1");
    assert_near(state_after(lab, "sleep 1").angles.x, 60, 0.01);
    assert_near(state_after(lab, "ent_fire j TurnOn; sleep 1").angles.x, 30, 0.5);
    assert_near(state_after(lab, "sleep 3").angles.x, 0, 0.5);
    lab_close(lab);
}

TEST(a_joint_creaks_and_snaps_as_its_own_surface) {
    static const char *const keys[] = {"surfdata hemp", "surfdata hemp breaksound load.roll"};
    static const char *const snaps[] = {"hemp.break", "load.roll"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Lab *lab = open_with_load("");
        lab_run(lab,
                "spawn phys_lengthconstraint targetname j attach2 a origin \"0 -1000 800\" forcelimit %f %s; "
                "sleep 1; ent_fire j Break; sleep 0.1",
                POUNDS / 0.8, keys[i]);
        assert_string_equal(lab_first(lab, EVENT_STRAIN, "a")->sound, "hemp.strain");
        assert_string_equal(lab_first(lab, EVENT_SOUND, "j")->sound, snaps[i]);
        lab_close(lab);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slack_rope_is_drawn_sagging_at_its_full_length),
        cmocka_unit_test(hinge_friction_slows_a_wheel_evenly),
        cmocka_unit_test(a_hinge_stops_dead_at_its_limits_and_is_driven_between_them),
        cmocka_unit_test(a_slide_has_friction_stops_and_a_drive),
        cmocka_unit_test(a_weld_breaks_by_torque),
        cmocka_unit_test(a_joint_is_switched_and_broken_by_inputs),
        cmocka_unit_test(a_rope_only_pulls_and_a_rod_pushes_too),
        cmocka_unit_test(a_spring_swings_at_its_own_rate_and_damping_stills_it),
        cmocka_unit_test(a_pulley_is_a_geared_atwood_machine),
        cmocka_unit_test(a_pulley_pulls_where_it_is_tied),
        cmocka_unit_test(a_drive_that_is_left_to_coast_holds_nothing),
        cmocka_unit_test(a_motor_turns_while_it_is_on_and_holds_only_if_it_is_hinged),
        cmocka_unit_test(keepupright_rights_a_prop_at_its_angular_limit),
        cmocka_unit_test(a_joint_creaks_and_snaps_as_its_own_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
