/* Triggers, teleports, relays, speakers and lights. */
#include "game/entities/classes.h"
#include "tests/entities/stage.h"

#define STEP_IN "sleep 0.1; setpos 0 0 0; "

STAGE_TEST(triggers_fire_once_or_by_their_wait) {
    stage_open(stage, MAP_QUAKE,
               "{ classname trigger_once target once message hello " SLAB "}"
               "{ classname trigger_multiple target often wait 0.5 " SLAB "} { classname trigger_secret " SLAB
               "}"
               "{ classname trigger_multiple target facing angle 180 wait -1 " SLAB "}"
               "{ classname trigger_once target late delay 1 killtarget often " SLAB "}"
               "{ classname trigger_once target once spawnflags 512 " SLAB "}" TALLY("once") TALLY("often")
                   TALLY("late") TALLY("facing"));
    play(stage, STEP_IN "sleep 0.9");
    assert_true(count_of(stage, "once") == 1 && count_of(stage, "hello") == 1 &&
                count_of(stage, "A secret place!") == 1);
    assert_true(count_of(stage, "often") == 2 && count_of(stage, "late") == 0 &&
                count_of(stage, "facing") == 0);
    play(stage, "setang 0 170; sleep 3");
    assert_true(count_of(stage, "often") == 2 && count_of(stage, "late") == 1 &&
                count_of(stage, "facing") == 1);
}

STAGE_TEST(relays_count_delay_and_start_by_themselves) {
    stage_open(stage, MAP_GOLDSRC,
               "{ classname trigger_counter targetname c count 3 target counted }"
               "{ classname trigger_relay targetname r target relayed spawnflags 1 }"
               "{ classname target_delay targetname d wait 2 target delayed } { classname trigger_auto "
               "target c }" TALLY("counted") TALLY("relayed") TALLY("delayed"));
    play(stage, "ent_fire r; ent_fire d; ent_fire c; sleep 1");
    assert_true(count_of(stage, "relayed") == 1 && count_of(stage, "counted") == 0 &&
                count_of(stage, "delayed") == 0);
    assert_null(entity_find(stage->level, "r", NULL));
    play(stage, "ent_fire c; sleep 1.1");
    assert_true(count_of(stage, "counted") == 1 && count_of(stage, "delayed") == 1);
}

STAGE_TEST(a_manager_keeps_time_and_may_loop) {
    stage_open(stage, MAP_GOLDSRC,
               "{ classname multi_manager targetname m t 0 \"t#1\" 0.5 m 1 }"
               "{ classname multi_manager targetname endless endless 0 }" TALLY("t"));
    play(stage, "ent_fire m; sleep 0.2; ent_fire m; sleep 2.1");
    assert_int_equal(count_of(stage, "t"), 5);
    play(stage, "ent_fire endless; sleep 0.1");
    assert_contains(scratch_expect(stage->scratch, "limit")->message, "endless");
}

STAGE_TEST(monsters_are_dead_and_pickups_are_walked_over) {
    stage_open(stage, MAP_QUAKE,
               "{ classname monster_ogre target slain } { classname item_key1 target taken origin \"0 0 0\" }"
               "{ classname monster_dog target slain spawnflags 768 }" TALLY("slain") TALLY("taken"));
    play(stage, "sleep 1");
    assert_true(count_of(stage, "slain") == 1 && count_of(stage, "taken") == 0);
    play(stage, STEP_IN "sleep 1");
    assert_int_equal(count_of(stage, "taken"), 1);
    stage_open(stage, MAP_GOLDSRC,
               "{ classname monster_zombie target path TriggerCondition 4 TriggerTarget slain }" TALLY(
                   "slain") TALLY("path"));
    play(stage, "sleep 1");
    assert_true(count_of(stage, "slain") == 1 && count_of(stage, "path") == 0);
}

STAGE_TEST(a_respawn_brings_back_only_what_the_map_started_with) {
    stage_open(stage, MAP_QUAKE,
               "{ classname prop_respawn targetname again target wall* }"
               "{ classname func_wall targetname wall1 " SLAB "}"
               "{ classname func_wall targetname wall2 spawnflags 512 " EAST_SLAB "}");
    play(stage, "ent_remove wall1; ent_fire again; sleep 0.1");
    assert_non_null(entity_find(stage->level, "wall1", NULL));
    assert_null(entity_find(stage->level, "wall2", NULL));
}

STAGE_TEST(a_respawn_ends_what_was_under_way) {
    stage_open(stage, MAP_QUAKE,
               "{ classname prop_respawn targetname again target room_* }"
               "{ classname logic_relay targetname room_fuse OnTrigger \"room_wall,Kill,,1\" }"
               "{ classname func_wall targetname room_wall " SLAB "}");
    play(stage, "ent_fire room_fuse; sleep 0.5; ent_fire again; sleep 1");
    assert_non_null(entity_find(stage->level, "room_wall", NULL));
    play(stage, "ent_fire room_fuse; sleep 1.5");
    assert_null(entity_find(stage->level, "room_wall", NULL));
}

STAGE_TEST(a_flood_of_respawns_is_spread_over_ticks) {
    stage_open(stage, MAP_QUAKE, "{ classname func_wall targetname wall " SLAB "}");
    for (int i = 0; i < 1000; i++)
        play(stage, "spawn prop_respawn targetname again target nothing");
    play(stage,
         "spawn prop_respawn targetname again target wall; ent_remove wall; ent_fire again; sleep 0.02");
    assert_null(entity_find(stage->level, "wall", NULL));
    play(stage, "sleep 0.2");
    assert_non_null(entity_find(stage->level, "wall", NULL));
}

#define DESTINATION "{ classname info_teleport_destination targetname to origin \"300 0 100\" angle 90 }"

STAGE_TEST(teleports_place_the_player_as_each_family_does) {
    static const float heights[] = {103, 101, 77}, speeds[] = {300, 0, 400};
    for (MapFamily family = MAP_QUAKE; family <= MAP_QUAKE3; family++) {
        stage_open(stage, family,
                   family == MAP_QUAKE3 ? "{ classname trigger_teleport target to " CUBE3 "}" DESTINATION
                                        : "{ classname trigger_teleport target to " SLAB "}" DESTINATION);
        play(stage, STEP_IN "sleep 0.016");
        assert_near(feet(stage).x, 300, 0.01);
        assert_near(feet(stage).z, heights[family], 0.01);
        assert_near(level_player(stage->level)->move.velocity.y, speeds[family], 0.01);
        assert_near(level_player(stage->level)->angles.y, 90, 0);
        assert_int_equal(count_of(stage, "Teleport.Arrive"), 1);
    }
    stage_open(stage, MAP_QUAKE,
               "{ classname trigger_teleport targetname gate target to " SLAB "}" DESTINATION
               "{ classname trigger_teleport target lost " WEST_SLAB "}");
    assert_contains(scratch_expect(stage->scratch, "no-target")->message, "'lost'");
    play(stage, STEP_IN "sleep 1");
    assert_near(feet(stage).x, 0, 0);
    play(stage, "ent_fire gate; sleep 0.1");
    assert_near(feet(stage).x, 300, 0.01);
}

STAGE_TEST(a_jump_pad_throws_the_player_through_its_target) {
    stage_open(stage, MAP_QUAKE3,
               "{ classname trigger_push target top " SLAB3
               "} { classname target_position targetname top origin \"200 0 408\" }"
               "{ classname target_push targetname kick angle -1 speed 200 } { classname target_teleporter "
               "targetname beam target top }");
    play(stage, STEP_IN "sleep 1.05");
    assert_near(level_player(stage->level)->move.velocity.z, 0, 20);
    assert_near(feet(stage).x, 200, 10);
    assert_near(feet(stage).z, 400, 30);
    play(stage, "setpos 0 -400 0; sleep 0.1; ent_fire kick; sleep 0.25");
    assert_near(feet(stage).z, 25, 0.5);
    play(stage, "ent_fire beam");
    assert_near(feet(stage).z, 385, 0.01);
}

STAGE_TEST(a_pad_too_strong_for_the_speed_limit_throws_higher) {
    stage_open(stage, MAP_GOLDSRC,
               "{ classname trigger_push target far " SLAB
               "} { classname info_target targetname far origin \"1900 0 18\" }");
    play(stage, STEP_IN "sleep 0.58");
    assert_near(feet(stage).x, 1900, 60);
    assert_false(level_player(stage->level)->move.on_ground);
}

STAGE_TEST(pushes_launch_in_quake_and_blow_in_goldsrc) {
    stage_open(stage, MAP_QUAKE, "{ classname trigger_push angle -1 speed 50 spawnflags 1 " SLAB "}");
    play(stage, STEP_IN "sleep 0.64");
    assert_near(feet(stage).z, 500 * 500 / 1600.0, 1);
    stage_open(stage, MAP_GOLDSRC,
               "{ classname trigger_push targetname wind speed 60 spawnflags 2 " SLAB "}");
    play(stage, STEP_IN "sleep 1; ent_fire wind; sleep 1");
    assert_near(feet(stage).x, 60, 2);
    play(stage, "sleep 2");
    assert_in_range((int)feet(stage).x, 83, 90); /* it slides on a little, past the wind's edge at 80 */
}

STAGE_TEST(hurting_goes_by_each_familys_clock) {
    static const float healths[] = {80, 80, 20};
    for (MapFamily family = MAP_QUAKE; family <= MAP_QUAKE3; family++) {
        stage_open(stage, family,
                   family == MAP_QUAKE3 ? "{ classname trigger_hurt targetname h dmg 4 " CUBE3 "}"
                                        : "{ classname trigger_hurt targetname h dmg 10 " SLAB "}");
        play(stage, STEP_IN "sleep 1.95; ent_fire h; sleep 2");
        assert_near(stage->level->player->health, healths[family], 0);
    }
    play(stage, "ent_fire h; sleep 1");
    assert_near(feet(stage).y, -400, 0.1);
}

STAGE_TEST(friction_and_gravity_volumes_change_the_movement) {
    stage_open(stage, MAP_GOLDSRC,
               "{ classname func_friction modifier 10 " SLAB
               "} { classname trigger_gravity gravity 0.5 " EAST_SLAB "}");
    play(stage, STEP_IN "sleep 0.1; ent_set player velocity \"50 0 0\"; sleep 3");
    assert_near(feet(stage).x, 50 * 50 / (2 * 40.0), 2);
    play(stage, "setpos 300 0 0; sleep 0.1; +jump; sleep 0.68");
    assert_near(feet(stage).z, 270 * 270 / 800.0, 0.5);
}

STAGE_TEST(an_exit_changes_the_map_if_that_is_there) {
    stage_open(stage, MAP_GOLDSRC,
               "{ classname trigger_changelevel map next " SLAB
               "} { classname trigger_changelevel map \"../gone\" " EAST_SLAB "}");
    play(stage, "setpos 0 0 0; sleep 1; setpos 300 0 0; sleep 1");
    assert_string_equal(session_map(stage->session)->name, "stage"); /* the player started in it */
    assert_int_equal(stage->heard.count, 1);
    assert_contains(stage->heard.items[0], "gone");
    play(stage, STEP_IN "sleep 0.1");
    assert_string_equal(session_map(stage->session)->name, "next");
}

STAGE_TEST(a_landmark_keeps_the_players_place) {
    stage_open(stage, MAP_GOLDSRC,
               "{ classname trigger_changelevel targetname exit map next landmark l " SLAB "}"
               "{ classname info_landmark targetname l origin \"100 -400 0\" }");
    scratch_write(stage->scratch, "maps/next.ent",
                  "{ classname worldspawn } { classname info_player_start origin \"0 0 40\" }"
                  "{ classname info_target targetname l } { classname info_landmark targetname l origin "
                  "\"600 300 0\" }");
    play(stage, "setpos 10 -380 0; setang 0 45; sleep 0.1; ent_fire exit; sleep 0.1");
    assert_string_equal(session_map(stage->session)->name, "next");
    assert_near(v3_distance(feet(stage), v3(510, 320, 0)), 0, 0.1);
    assert_near(level_player(stage->level)->angles.y, 45, 0);
    play(stage, "map next; sleep 0.1");
    assert_near(feet(stage).x, 0, 0.1);
}

STAGE_TEST(speakers_loop_toggle_and_repeat) {
    stage_open(
        stage, MAP_GOLDSRC,
        "{ classname ambient_generic targetname hum message Door.Move health 5 pitch 150 spawnflags 2 }"
        "{ classname ambient_generic targetname bang message Door.Stop spawnflags 48 }");
    play(stage, "sleep 1");
    const Snapshot *snapshot = session_snapshot(stage->session);
    assert_int_equal(snapshot->loop_count, 1);
    VoiceParams voice = snapshot->loops[0].voice;
    assert_true(voice.gain == 0.5F && voice.pitch == 1.5F && voice.range == 500);
    play(stage, "ent_fire hum; ent_fire bang; sleep 1; ent_fire bang; sleep 1");
    assert_false(loop_is_sounding(stage->level, named(stage, "hum")->ref, LOOP_OWN));
    assert_int_equal(count_of(stage, "Door.Stop"), 2);

    stage_open(stage, MAP_QUAKE3,
               "{ classname target_speaker noise /Door.Move spawnflags 1 } { classname target_speaker noise "
               "Door.Stop wait 1 }"
               "{ classname target_speaker noise Button.Press spawnflags 1 notfree 1 }");
    play(stage, "sleep 3.5");
    assert_true(count_of(stage, "Door.Move") == 1 && count_of(stage, "Door.Stop") == 3 &&
                count_of(stage, "Button.Press") == 0);
}

STAGE_TEST(lights_flicker_and_switch) {
    stage_open(stage, MAP_GOLDSRC,
               "{ classname light targetname lamp style 32 spawnflags 1 } { classname light_spot targetname "
               "spot style 33 pattern ay }");
    const float *styles = stage->level->light_styles;
    play(stage, "sleep 0.05");
    assert_true(styles[0] == 1 && styles[4] == 1 && styles[32] == 0 && styles[33] == 0);
    play(stage, "ent_fire lamp; sleep 0.1");
    assert_true(styles[0] == 1 && styles[4] == 0 && styles[32] == 1 && styles[33] == 2);
}

/* Every class, with each of its keys at an extreme, and triggering itself. */
STAGE_TEST(wild_values_do_no_harm) {
    static const char *const values[] = {"1e30", "-1e30", "1e-30", "-1", "511"};
    for (size_t round = 0; round < 3 * COUNT_OF(values); round++) {
        MapFamily family = (MapFamily)(round % 3);
        stage_open(stage, family, "");
        for (size_t i = 1; class_at(stage->level->classes, i); i++) {
            Arena *arena = &stage->scratch->arena;
            const char *keys = "";
            for (size_t list = 0; list < CLASS_KEY_LISTS; list++)
                for (const KeyInfo *key = class_at(stage->level->classes, i)->info.keys[list];
                     key && key->name; key++)
                    if (key->type == KEY_NUMBER || key->type == KEY_FLAGS)
                        keys = arena_format(arena, "%s %s %s", keys, key->name, values[round / 3]);
            play(stage,
                 arena_format(
                     arena,
                     "spawn %s targetname x target x %s %s; setpos 0 0 16; sleep 0.05; ent_fire x; sleep 0.1",
                     class_at(stage->level->classes, i)->info.name, family == MAP_QUAKE3 ? SLAB3 : SLAB,
                     keys));
            const Entity *entity = entity_find(stage->level, "x", NULL);
            require(v3_is_finite(feet(stage)) &&
                        (!entity || (v3_is_finite(entity->origin) && isfinite(entity->rotation.w))),
                    "%s", class_at(stage->level->classes, i)->info.name);
            play(stage, "ent_remove x");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triggers_fire_once_or_by_their_wait),
        cmocka_unit_test(relays_count_delay_and_start_by_themselves),
        cmocka_unit_test(a_manager_keeps_time_and_may_loop),
        cmocka_unit_test(monsters_are_dead_and_pickups_are_walked_over),
        cmocka_unit_test(a_respawn_brings_back_only_what_the_map_started_with),
        cmocka_unit_test(a_respawn_ends_what_was_under_way),
        cmocka_unit_test(a_flood_of_respawns_is_spread_over_ticks),
        cmocka_unit_test(teleports_place_the_player_as_each_family_does),
        cmocka_unit_test(a_jump_pad_throws_the_player_through_its_target),
        cmocka_unit_test(a_pad_too_strong_for_the_speed_limit_throws_higher),
        cmocka_unit_test(pushes_launch_in_quake_and_blow_in_goldsrc),
        cmocka_unit_test(hurting_goes_by_each_familys_clock),
        cmocka_unit_test(friction_and_gravity_volumes_change_the_movement),
        cmocka_unit_test(an_exit_changes_the_map_if_that_is_there),
        cmocka_unit_test(a_landmark_keeps_the_players_place),
        cmocka_unit_test(speakers_loop_toggle_and_repeat),
        cmocka_unit_test(lights_flicker_and_switch),
        cmocka_unit_test(wild_values_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
