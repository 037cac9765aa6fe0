/* func_surface, func_illusionary with surfdata, and SetSurface. */
#include "game/core/acoustics.h"
#include "tests/entities/stage.h"

#define PATCH(class, keys)                                                                                   \
    "{ classname " class " targetname patch mins \"-200 -200 0\" maxs \"200 200 1\" " keys " }"
#define BOX(keys) "{ classname prop_physics surfdata wood size \"32 32 8\" targetname box " keys " }"
/* Friction holds it against a spring, unless it is on ice. */
#define PULLED_BOX                                                                                           \
    BOX("origin \"0 0 4\"")                                                                                  \
    "{ classname phys_spring attach1 box origin \"0 0 4\" springaxis \"100 0 4\" length 1 constant 300 }"

static const char *ground(const Stage *stage) {
    return level_surface(stage->level, level_player(stage->level)->ground_surface)->name;
}

static BodyState box(const Stage *stage) {
    return physics_body_state(stage->level->physics, named(stage, "box")->body);
}

static const char *under_box(const Stage *stage) {
    ContactSide sides[2];
    assert_true(physics_find_support(stage->level->physics, named(stage, "box")->body, sides));
    return level_surface(stage->level, sides[1].surface)->name;
}

STAGE_TEST(steps_shots_and_props_meet_it) {
    static const char *const maps[] = {
        PATCH("func_surface", "surfdata carpet") BOX("origin \"0 100 40\""),
        PATCH("func_surface", "surfdata carpet origin \"0 0 -1\"") BOX("origin \"0 100 40\""),
        PATCH("func_illusionary", "surfdata carpet") BOX("origin \"0 100 40\""),
        "{ classname func_surface surfdata carpet model *1 origin \"832 -1102 -8\" }" BOX(
            "origin \"0 90 40\"")};
    for (size_t i = 0; i < 2 * COUNT_OF(maps); i++) {
        stage_open(stage, i % 2 ? MAP_GOLDSRC : MAP_QUAKE, maps[i / 2]);
        play(stage,
             "setpos -40 20 1; setang 80 0; +attack; sleep 0.1; -attack; +forward; sleep 0.3; -forward; "
             "sleep 1");
        assert_true(count_of(stage, "Carpet.StepLeft") > 0);
        assert_int_equal(count_of(stage, "Carpet.BulletImpact"), 1);
        assert_true(count_of(stage, "Carpet.ImpactHard") + count_of(stage, "Carpet.ImpactSoft") > 0);
        assert_string_equal(under_box(stage), "carpet");
        play(stage, "setpos 205 0 1; sleep 0.2");
        assert_string_not_equal(ground(stage), "carpet");
    }
}

static bool is_covered(Stage *stage, float x, float y) {
    return physics_sweep_models(stage->level->physics, v3(x, y, 50), v3(x, y, -50)).hit.overlay.generation !=
           0;
}

STAGE_TEST(one_that_is_no_box_along_the_axes_covers_only_its_own_shape) {
    stage_open(stage, MAP_GOLDSRC,
               "{ classname func_illusionary targetname patch mins \"-100 -10 0\" maxs \"100 10 1\" }");
    Pose turned = {.rotation = quat_from_angles(v3(0, 45, 0))};
    OverlayDef def = {named(stage, "patch")->ref, named(stage, "patch")->model, turned, DEFAULT_SURFACE, {0}};
    OverlayId id = physics_create_overlay(stage->level->physics, &def);
    assert_true(is_covered(stage, 50, 50));
    assert_false(is_covered(stage, 50, -50));
    physics_destroy_overlay(stage->level->physics, id);
    assert_false(is_covered(stage, 50, 50));
}

STAGE_TEST(an_illusionary_needs_surfdata_and_must_be_no_liquid_or_ladder) {
    static const char *const maps[] = {PATCH("func_illusionary", "material carpet"),
                                       PATCH("func_illusionary", "surfdata carpet skin -3"),
                                       PATCH("func_illusionary", "surfdata carpet skin -16")};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        stage_open(stage, MAP_GOLDSRC, maps[i]);
        assert_false(is_covered(stage, 0, 0));
    }
}

STAGE_TEST(an_illusionary_is_seen_while_it_is_enabled) {
    stage_open(stage, MAP_GOLDSRC, PATCH("func_illusionary", "surfdata ice StartDisabled 1"));
    play(stage, "setpos 0 0 1; sleep 0.2; ent_fire patch");
    assert_false(named(stage, "patch")->render.visible);
    assert_string_not_equal(ground(stage), "ice");
    play(stage, "ent_fire patch Enable; sleep 0.1");
    assert_true(named(stage, "patch")->render.visible);
    assert_string_equal(ground(stage), "ice");
}

STAGE_TEST(a_change_sets_a_held_prop_sliding_whether_it_sleeps_or_not) {
    static const struct {
        const char *map, *change;
    } cases[] = {{PATCH("func_surface", "surfdata ice StartDisabled 1") PULLED_BOX, "ent_fire patch Enable"},
                 {PATCH("func_surface", "surfdata ice StartDisabled 1") PULLED_BOX, "ent_fire patch"},
                 {PATCH("func_surface", "") PULLED_BOX, "ent_fire patch SetSurface ice"},
                 {PATCH("func_surface", "surfdata carpet") PULLED_BOX, "ent_fire patch SetSurface ICE"},
                 {PATCH("func_surface", "surfdata carpet") PULLED_BOX, "ent_set patch surfdata ice"},
                 {PATCH("func_surface", "surfdata ice origin \"0 0 50\"") PULLED_BOX,
                  "ent_set patch origin \"0 0 0\""},
                 {PATCH("func_surface", "surfdata carpet") PULLED_BOX
                  "{ classname func_surface surfdata ice mins \"-300 -300 0\" maxs \"300 300 1\" }",
                  "ent_fire patch Disable"},
                 {PULLED_BOX, "ent_fire box SetSurface ice"}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        stage_open(stage, MAP_GOLDSRC, cases[i / 2].map);
        play(stage, i % 2 ? "phys_sleep 0; sleep 2" : "sleep 2; reload");
        assert_int_equal(box(stage).awake, i % 2);
        assert_near(box(stage).position.x, 0, 0.5);
        play(stage, cases[i / 2].change);
        play(stage, "sleep 1");
        require(box(stage).position.x > 10, "case %zu: it is at %g", i, box(stage).position.x);
    }
}

STAGE_TEST(a_reload_that_changes_its_surface_wakes_what_is_on_it) {
    stage_open(stage, MAP_GOLDSRC, PATCH("func_surface", "surfdata carpet") PULLED_BOX);
    play(stage, "sleep 2");
    scratch_write(stage->scratch, "scripts/surfaceproperties/more.txt", "carpet { friction 0 }");
    play(stage, "reload; sleep 1");
    assert_true(box(stage).position.x > 10);
}

STAGE_TEST(the_room_rings_less_under_it) {
    stage_open(
        stage, MAP_GOLDSRC,
        "{ classname func_surface targetname patch surfdata carpet mins \"-4096 -4096 -4096\" maxs \"4096 "
        "4096 4096\" StartDisabled 1 }");
    RoomProbe bare = {0}, covered = {0};
    acoustics_tick(stage->level, &bare);
    play(stage, "ent_fire patch Enable");
    acoustics_tick(stage->level, &covered);
    assert_true(covered.acoustics.decay < bare.acoustics.decay / 2);
}

STAGE_TEST(it_covers_brush_entities_and_goes_with_one_that_it_is_fixed_to) {
    stage_open(
        stage, MAP_GOLDSRC,
        "{ classname func_surface surfdata carpet movewith lift mins \"-64 -64 8\" maxs \"0 64 9\" }"
        "{ classname func_door targetname lift surfdata metal mins \"-64 -64 0\" maxs \"64 64 8\" angles "
        "\"-90 0 0\" lip -200 speed 200 wait -1 }" BOX("origin \"-30 40 12\""));
    play(stage, "setpos -30 -30 9; sleep 1; ent_fire lift");
    for (int i = 0; i < 15; i++) {
        play(stage, "sleep 0.05");
        assert_string_equal(ground(stage), "carpet");
    }
    play(stage, "sleep 3; setpos 5 -30 220; sleep 1");
    assert_string_equal(under_box(stage), "carpet");
    assert_string_equal(ground(stage), "metal");
}

STAGE_TEST(set_surface_outlasts_a_reload_that_renumbers_the_surfaces) {
    stage_open(stage, MAP_GOLDSRC,
               PATCH("func_surface", "")
                   BOX("origin \"0 100 4\"") "{ classname func_wall targetname wall " EAST_SLAB "}");
    float wooden = box(stage).mass;
    scratch_write(stage->scratch, "scripts/surfaceproperties/z.txt", "lead { density 11340 }");
    play(stage,
         "reload; ent_fire box SetSurface lead; ent_fire patch SetSurface lead; ent_fire wall SetSurface "
         "lead; ent_fire player SetSurface lead; setpos 0 0 1; sleep 1");
    scratch_write(stage->scratch, "scripts/surfaceproperties/a.txt", "first {} second {}");
    play(stage, "reload; sleep 0.1");
    assert_true(box(stage).mass > 10 * wooden && !box(stage).awake);
    assert_string_equal(ground(stage), "lead");
    assert_string_equal(level_surface(stage->level, stage->level->player->surface)->name, "lead");
    play(stage, "setpos 300 0 20; sleep 0.5");
    assert_string_equal(ground(stage), "lead");
}

STAGE_TEST(every_brush_class_takes_set_surface_where_it_stands) {
    stage_open(stage, MAP_GOLDSRC, "");
    Level *level = stage->level;
    const EntityClass *type;
    int tried = 0;
    for (size_t i = 0; (type = class_at(level->classes, i)); i++) {
        assert_non_null(class_find_input(type, "SetSurface"));
        const EntityKey keys[] = {{"targetname", "it", {0}}, {"model", "*1", {0}}};
        Entity *entity =
            type->info.is_brush ? entity_spawn(level, type, &(EntityKeys){keys, COUNT_OF(keys), {0}}) : NULL;
        entity_link(level, entity);
        if (!entity || entity->is_removed)
            continue;
        EntityRef ref = entity->ref;
        play(stage, "ent_fire it SetSurface ice; reload");
        require(entity_get(level, ref) &&
                    entity->surface == scuff_surfaces_find(level->surfaces->table, "ice") &&
                    (!body_is_set(entity->body) ||
                     physics_body_summary(level->physics, entity->body).surface == entity->surface),
                "a %s", type->info.name);
        play(stage, "ent_remove it");
        tried++;
    }
    assert_true(tried > 30);
}

STAGE_TEST(a_bad_set_surface_is_reported_at_its_output_and_changes_nothing) {
    stage_open(stage, MAP_GOLDSRC,
               BOX("origin \"0 0 4\"") "\n{ classname logic_relay targetname r\n"
                                       "OnTrigger \"box,SetSurface,carpte\" }");
    play(stage, "ent_fire r; sleep 0.1");
    const Diagnostic *said = scratch_expect(stage->scratch, "unknown-surface");
    assert_contains(said->message, "'carpet'");
    assert_int_equal(said->place.line, 3);
    play(stage, "ent_set r OnTrigger box,SetSurface; ent_fire r; ent_fire r SetSurface ice");
    assert_contains(scratch_expect(stage->scratch, "missing-value")->message, "SetSurface needs");
    assert_contains(scratch_expect(stage->scratch, "no-surface")->message, "logic_relay");
    assert_string_equal(level_surface(stage->level, named(stage, "box")->surface)->name, "wood");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_shots_and_props_meet_it),
        cmocka_unit_test(one_that_is_no_box_along_the_axes_covers_only_its_own_shape),
        cmocka_unit_test(an_illusionary_needs_surfdata_and_must_be_no_liquid_or_ladder),
        cmocka_unit_test(an_illusionary_is_seen_while_it_is_enabled),
        cmocka_unit_test(a_change_sets_a_held_prop_sliding_whether_it_sleeps_or_not),
        cmocka_unit_test(a_reload_that_changes_its_surface_wakes_what_is_on_it),
        cmocka_unit_test(the_room_rings_less_under_it),
        cmocka_unit_test(it_covers_brush_entities_and_goes_with_one_that_it_is_fixed_to),
        cmocka_unit_test(set_surface_outlasts_a_reload_that_renumbers_the_surfaces),
        cmocka_unit_test(every_brush_class_takes_set_surface_where_it_stands),
        cmocka_unit_test(a_bad_set_surface_is_reported_at_its_output_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
