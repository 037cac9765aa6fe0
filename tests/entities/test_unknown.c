/* What becomes of entities whose classes Scuff lacks. */
#include "tests/entities/stage.h"
#include "tests/world/maps.h"

#include <stdio.h>

/* Whether an entity with these keys is there, solid and drawn. */
static bool stays(Stage *stage, MapFamily family, const char *keys) {
    char text[512];
    snprintf(text, sizeof text, "{ targetname it %s }", keys);
    stage_open(stage, family, text);
    const Entity *entity = entity_find(stage->level, "it", NULL);
    return entity && entity->solidity == SOLID_WALL && entity->render.visible;
}

STAGE_TEST(an_unknown_floor_bears_the_player_and_props_and_is_named) {
    for (MapFamily family = MAP_QUAKE; family <= MAP_QUAKE3; family++) {
        assert_true(stays(stage, family,
                          family == MAP_QUAKE3 ? "classname func_hovercraft surfdata ice angle 45 " SLAB3
                                               : "classname func_hovercraft surfdata ice angle 45 " SLAB));
        assert_contains(scratch_expect(stage->scratch, "kept-brush")->message, "1 func_hovercraft");
        play(stage, "setpos 70 70 40; spawn prop_physics targetname crate size \"8 8 8\" surfdata wood "
                    "origin \"0 0 40\"; ent_fire it; sleep 2");
        assert_near(feet(stage).z, 16, 0.1);
        assert_string_equal(level_surface(stage->level, level_player(stage->level)->ground_surface)->name,
                            "ice");
        assert_near(physics_body_state(stage->level->physics, named(stage, "crate")->body).position.z, 20,
                    0.2);
    }
}

STAGE_TEST(zones_and_switched_walls_are_left_out_and_fixtures_stay) {
    static const char passed[] =
        "func_buyzone func_bomb_target func_hostage_rescue func_escapezone func_vip_safetyzone "
        "func_monsterclip "
        "func_mortar_field func_tankcontrols func_tankcontrols_of func_vehiclecontrols game_zone_player "
        "env_bubbles "
        "trigger_transition trigger_cdaudio info_tfgoal i_t_g func_nobuild func_nogrenades dod_capture_area "
        "func_clip func_portal player_respawn_zone func_particlefield func_togglewall func_togglevisiblewall "
        "func_episodegate func_laser func_movewall rotate_object func_door_button func_areaportal "
        "func_dustmotes func_smokevolume func_precipitation func_useableladder func_breakable_surf "
        "func_respawnroomvisualizer FUNC_BUYZONE";
    static const char kept[] =
        "func_tank func_tanklaser func_tankmortar_of func_healthcharger func_recharge "
        "button_target func_guntarget func_vehicle func_bossgate func_new_plat func_fall "
        "func_bob func_lod func_brush func_industrial_floor";
    for (int is_kept = 0; is_kept < 2; is_kept++) {
        Arena arena = {0};
        const char *text = "";
        for (Str rest = str_of(is_kept ? kept : passed), name; str_split(&rest, " ", &name);)
            text = arena_format(&arena, "%s { classname %.*s targetname %.*s " SLAB "}", text, STR_ARGS(name),
                                STR_ARGS(name));
        stage_open(stage, MAP_GOLDSRC, text);
        for (Str rest = str_of(is_kept ? kept : passed), name; str_split(&rest, " ", &name);) {
            const Entity *entity = entity_find(stage->level, arena_string(&arena, name), NULL);
            require((entity && entity->solidity == SOLID_WALL) == is_kept, "%.*s", STR_ARGS(name));
        }
        arena_free(&arena);
    }
}

STAGE_TEST(what_is_unseen_or_switched_off_is_left_out) {
    static const char *const keys[] = {"classname func_odd rendermode 2 renderamt 0 " SLAB,
                                       "classname func_odd zhlt_invisible 1 " SLAB,
                                       "classname func_odd skin -1 " SLAB,
                                       "classname func_brush StartDisabled 1 " SLAB,
                                       "classname func_brush solidity 1 " SLAB,
                                       "classname func_bob spawnflags 4 " SLAB,
                                       "classname func_odd model *99",
                                       "classname func_odd model *1 origin \"832 -1552 32\""};
    for (size_t i = 0; i < COUNT_OF(keys); i++) /* The last is around the start. */
        require(!stays(stage, MAP_GOLDSRC, keys[i]), "%s", keys[i]);
    assert_true(stays(stage, MAP_GOLDSRC, "classname func_odd rendermode 2 renderamt 90 " SLAB));
    assert_false(stays(stage, MAP_QUAKE3, "classname func_odd " CUBE3));
    assert_contains(scratch_expect(stage->scratch, "unknown-class")->message, "1 func_odd");
}

/* Starts another map with only these entities. */
static void start_next(Stage *stage, const char *entities) {
    scratch_write(stage->scratch, "maps/next.ent",
                  arena_format(&stage->scratch->arena, "{ classname worldspawn } %s", entities));
    assert_true(session_load_map(stage->session, "next"));
}

/* In the course, model 2 lies flat and model 3 stands upright. */
STAGE_TEST(an_upright_brush_that_the_map_triggers_is_taken_for_a_door) {
    static const struct {
        const char *brush, *other;
        bool stays;
    } cases[] = {{"func_odd model *3", "odd target other", true},
                 {"func_odd model *3", "odd target2 it", false},
                 {"func_odd model *3", "multi_manager it#1 2", false},
                 {"func_odd model *3", "odd OnUse \"it,Open\"", false},
                 {"func_tank model *3", "odd target it", true},
                 {"func_odd model *2", "odd target it", true}};
    stage_open(stage, MAP_GOLDSRC, "");
    scratch_copy(stage->scratch, "maps/next.map", "tests/data/course.map");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start_next(stage,
                   arena_format(&stage->scratch->arena, "{ targetname it classname %s } { classname %s }",
                                cases[i].brush, cases[i].other));
        require(!entity_find(stage->level, "it", NULL) != cases[i].stays, "case %zu", i);
    }
}

STAGE_TEST(a_kept_floor_goes_with_a_killtarget_but_not_with_a_respawn) {
    assert_true(stays(stage, MAP_QUAKE,
                      "classname func_odd " SLAB "} { classname prop_respawn targetname again target * }"
                      "{ classname trigger_relay targetname kill killtarget it"));
    play(stage, "ent_fire again; sleep 0.1");
    named(stage, "it");
    play(stage, "ent_fire kill");
    assert_null(entity_find(stage->level, "it", NULL));
}

/* How far along x the player starts. */
static float start_among(Stage *stage, const char *entities) {
    start_next(stage, entities);
    return feet(stage).x;
}

STAGE_TEST(any_games_spawn_point_serves) {
    static const char classes[] =
        "info_player_coop info_player_teamspawn i_p_t info_player_allies info_player_dm2 "
        "info_player_counterterrorist info_vip_start info_ctfspawn team_CTF_redspawn "
        "team_CTF_blueplayer info_teamspawn_red info_player_dom_red testplayerstart";
    stage_open(stage, MAP_QUAKE3, "");
    for (Str rest = str_of(classes), name; str_split(&rest, " ", &name);) {
        const char *text =
            arena_format(&stage->scratch->arena,
                         "{ classname info_player_intermission } { classname game_player_team }"
                         "{ classname info_ctfspawn_powerup } { classname info_monster_spawnpoint }"
                         "{ classname %.*s origin \"50 0 24\" angle 90 notfree 1 }",
                         STR_ARGS(name));
        require(start_among(stage, text) == 50, "%.*s", STR_ARGS(name));
        assert_near(level_player(stage->level)->angles.y, 90, 0);
    }
    play(stage, "setpos 0 0 0; ent_set player health 0; sleep 0.1");
    assert_near(feet(stage).x, 50, 0);
    assert_near(start_among(stage, "{ classname info_player_coop origin \"50 0 24\" }"
                                   "{ classname info_player_deathmatch origin \"70 0 24\" }"),
                70, 0);
}

STAGE_TEST(a_jump_pad_or_a_teleport_may_aim_at_any_class) {
    stage_open(stage, MAP_QUAKE3,
               "{ classname trigger_push target top " CUBE3
               "} { classname target_location targetname top origin \"0 0 400\" }"
               "{ classname target_teleporter targetname go target there }"
               "{ classname info_camp targetname there origin \"300 0 24\" }");
    play(stage, "setpos 0 0 0; sleep 0.05");
    assert_near(level_player(stage->level)->move.velocity.z, 800, 1);
    play(stage, "ent_fire go");
    assert_near(feet(stage).x, 300, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unknown_floor_bears_the_player_and_props_and_is_named),
        cmocka_unit_test(zones_and_switched_walls_are_left_out_and_fixtures_stay),
        cmocka_unit_test(what_is_unseen_or_switched_off_is_left_out),
        cmocka_unit_test(an_upright_brush_that_the_map_triggers_is_taken_for_a_door),
        cmocka_unit_test(a_kept_floor_goes_with_a_killtarget_but_not_with_a_respawn),
        cmocka_unit_test(any_games_spawn_point_serves),
        cmocka_unit_test(a_jump_pad_or_a_teleport_may_aim_at_any_class),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
