/* Which sound each happening asks for, and when; shots, breaking and joints. */
#include "game/props/debris.h"
#include "tests/game/lab.h"

#define SHOOT "+attack; sleep 0.05; -attack; sleep 0.2"

static size_t count_phase(Lab *lab, EventKind kind, Phase phase) {
    size_t count = 0;
    FOR_EACH_HEARD (heard, lab, kind, "a")
        count += heard->event.phase == phase;
    return count;
}

TEST(one_landing_is_one_impact_a_side_and_its_gain_follows_the_speed) {
    Lab *lab = lab_open(ROOM_LAB, "default { elasticity 0 } crate {} floor { audiohardnessfactor 0.2 }");
    float gain_per_speed = 0;
    for (int drop = 4; drop <= 144; drop *= 6) {
        lab_forget(lab);
        lab_prop(lab, "a", "crate", v3(0, -1000, (float)drop + 4), "size \"32 32 8\"; sleep 3; ent_remove a");
        assert_int_equal(lab->heard.count, 2);
        const Heard *own = lab_first(lab, EVENT_IMPACT, "a");
        assert_string_equal(own->sound, "crate.impactsoft");
        assert_string_equal(lab_first(lab, EVENT_IMPACT, "world")->sound, "floor.impacthard");
        assert_near(own->event.speed, sqrtf(2 * GRAVITY * (float)drop), 1);
        assert_true(own->event.voice.gain / own->event.speed >= 0.999F * gain_per_speed);
        gain_per_speed = own->event.voice.gain / own->event.speed;
    }
    lab_close(lab);
}

/* A fall of 4 or 100 units ends just as a tick does. The crate below is still awake. */
TEST(a_landing_sounds_when_it_comes_between_two_ticks) {
    Lab *lab = lab_open(ROOM_LAB, "default { elasticity 0.5 } crate {} floor {}");
    for (int i = 0; i < 40; i++) {
        float drop = (i % 2 ? 3.7F : 99.7F) + 0.015F * (float)i;
        lab_prop(lab, "under", "crate", v3(0, -1000, 8), "size 16");
        lab_prop(lab, "a", "crate", v3(0, -1000, 18 + drop), "shape sphere size 4");
        lab_prop(lab, "b", "crate", v3(50, -1000, 2 + drop), "shape sphere size 4");
        lab_forget(lab);
        lab_run(lab, "sleep 0.6; ent_remove under; ent_remove a; ent_remove b");
        assert_near(lab_first(lab, EVENT_IMPACT, "a")->event.speed, sqrtf(2 * GRAVITY * drop), 1);
        assert_near(lab_first(lab, EVENT_IMPACT, "b")->event.speed, sqrtf(2 * GRAVITY * drop), 1);
    }
    lab_close(lab);
}

TEST(a_big_crate_is_lower_and_a_light_one_quieter) {
    Lab *lab = lab_open(ROOM_LAB, "crate { density 300 } floor {}");
    for (int by_size = 1; by_size >= 0; by_size--) {
        lab_forget(lab);
        lab_run(lab, "snd_sizepitch %d", by_size);
        lab_prop(lab, "small", "crate", v3(0, -1000, 54), "size 8");
        lab_prop(lab, "big", "crate", v3(200, -1000, 82),
                 "size 64; sleep 1; ent_remove small; ent_remove big");
        VoiceParams small = lab_first(lab, EVENT_IMPACT, "small")->event.voice,
                    big = lab_first(lab, EVENT_IMPACT, "big")->event.voice;
        assert_true(by_size ? small.pitch > 1.4F * big.pitch : small.pitch == 1 && big.pitch == 1);
        assert_true(small.gain < 0.9F * big.gain);
    }
    lab_close(lab);
}

TEST(the_letter_x_silences_impacts_and_scrapes) {
    Lab *lab = lab_open(ROOM_LAB, "crate {} floor { gamematerial X }");
    lab_prop(lab, "a", "crate", v3(0, -1000, 50), "size 16 velocity \"400 0 0\"; sleep 3");
    assert_true(lab_state(lab, "a").event.asleep);
    assert_int_equal(lab->heard.count, 0);
    lab_close(lab);
}

TEST(a_wall_does_not_sound_like_the_last_floor) {
    Lab *lab = lab_open(ROOM_TURNED, "crate { friction 0.1 } floor {} wall {}");
    lab_prop(lab, "a", "crate", v3(1900, -1000, 8), "size 16; sleep 1");
    lab_throw(lab, "a", v3(400, 0, 0));
    lab_run(lab, "sleep 1");
    assert_string_equal(lab_first(lab, EVENT_SCRAPE, "a")->other, "floor");
    assert_string_equal(lab_first(lab, EVENT_IMPACT, "a")->other, "wall");
    lab_close(lab);
}

TEST(a_crate_slides_further_on_ice_and_its_scrape_changes_once_at_the_seam) {
    Lab *lab = lab_open(ROOM_TURNED,
                        "crate {} west { friction 0.05 audioroughnessfactor 0.1 } east { friction 0.8 }");
    lab_prop(lab, "a", "crate", v3(-600, 256, 2), "size \"16 16 4\"; sleep 1");
    lab_throw(lab, "a", v3(700, 0, 0));
    lab_run(lab, "sleep 4");
    assert_near(lab_state(lab, "a").event.origin.x,
                (700 * 700 - 2 * 0.2 * GRAVITY * 600) / (2 * 0.8 * GRAVITY), 8);
    static const char *const sounds[] = {"crate.scrapesmooth", "crate.scraperough"};
    size_t count = 0;
    FOR_EACH_HEARD (scrape, lab, EVENT_SCRAPE, "a") {
        require(count < 4, "the scrape flutters");
        assert_string_equal(scrape->sound, sounds[count / 2]);
        assert_int_equal(scrape->event.phase, count++ % 2 ? PHASE_STOP : PHASE_START);
    }
    assert_int_equal(count, 4);
    lab_close(lab);
}

TEST(a_scrape_ends_within_a_fifth_of_a_second_whatever_ends_it) {
    static const char *const endings[] = {"ent_set a velocity 0 0 0", "ent_set a spawnflags 8",
                                          "ent_remove a", "map lab", "ent_set a velocity 0 0 0; reload"};
    Lab *lab = lab_open(ROOM_LAB, "crate { friction 0.05 } floor {}");
    lab->listens = true;
    lab_run(lab, "snd_reverb 0");
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        lab_stand(lab, v3(0, -1100, 1), 0, 0);
        lab_forget(lab);
        lab_prop(lab, "a", "crate", v3(0, -1000, 4), "size \"32 32 8\" velocity \"300 0 0\"; sleep 0.5");
        assert_true(lab->energy > 0.01);
        lab_run(lab, "%s; sleep 0.2", endings[i]);
        assert_int_equal(count_phase(lab, EVENT_SCRAPE, PHASE_START), 1);
        assert_int_equal(count_phase(lab, EVENT_SCRAPE, PHASE_STOP), 1);
        lab_forget(lab);
        lab_run(lab, "sleep 0.3; ent_remove a");
        assert_near(lab->energy, 0, 1e-6);
    }
    lab_close(lab);
}

TEST(a_ball_skids_then_rolls_and_a_barrel_rolls) {
    Lab *lab = lab_open(ROOM_LAB, "default { friction 0.2 } ball {} floor {}");
    for (int is_barrel = 0; is_barrel < 2; is_barrel++) {
        lab_forget(lab);
        lab_prop(lab, "a", "ball", v3(-1800, -1000, 8),
                 is_barrel ? "shape cylinder size 16 angles \"0 0 90\"" : "shape sphere size 16");
        lab_throw(lab, "a", v3(400, 0, 0));
        lab_run(lab, "sleep 3");
        assert_int_equal(count_phase(lab, EVENT_SCRAPE, PHASE_STOP), 1);
        assert_int_equal(lab_count(lab, EVENT_ROLL, "a"), 1);
        assert_true(lab_first(lab, EVENT_ROLL, "a")->event.time >
                    lab_first(lab, EVENT_SCRAPE, "a")->event.time + 0.4);
        assert_string_equal(lab_first(lab, EVENT_ROLL, "a")->sound, "ball.roll");
        lab_run(lab, "ent_remove a");
    }
    lab_close(lab);
}

TEST(a_squeezed_crate_sounds_once_for_each_thing_that_it_meets) {
    for (int by_player = 0; by_player < 2; by_player++) {
        Lab *lab = lab_open(ROOM_COURSE | ROOM_COMPILED,
                            "crate { density 50 elasticity 0 } floor {} wall { elasticity 0 }");
        lab_prop(lab, "a", "crate", v3(480, 0, 16), "size 32; sleep 1");
        if (by_player)
            lab_stand(lab, v3(430, 0, 1), 0, 0);
        lab_run(lab, by_player ? "+forward; sleep 2" : "ent_fire ram; sleep 2");
        assert_in_range(lab_count(lab, EVENT_IMPACT, "a"), 1, 2);
        lab_forget(lab);
        lab_run(lab, "sleep 3");
        assert_int_equal(lab_count(lab, EVENT_IMPACT, NULL) + lab_count(lab, EVENT_SCRAPE, NULL), 0);
        assert_near(lab_state(lab, "a").event.origin.x, 496, 2);
        lab_close(lab);
    }
}

TEST(one_change_of_surface_reaches_mass_grip_steps_and_bullets) {
    Lab *lab =
        lab_open(ROOM_LAB, "oak { density 700 friction 0.8 } ice { density 900 friction 0.05 } floor {}");
    lab_prop(lab, "a", "oak", v3(0, -1000, 8), "size \"256 256 16\"; ent_set a surfdata ice");
    assert_near(lab_state(lab, "a").event.mass, 256 * 256 * 16 * 900 * CUBIC_INCH, 1);
    lab_stand(lab, v3(-100, -1000, 17), 80, 0);
    lab_run(lab, "+forward; sleep 0.8; -forward; " SHOOT "; setpos 0 0 1");
    assert_string_equal(lab_first(lab, EVENT_STEP, "player")->surface, "ice");
    assert_string_equal(lab_first(lab, EVENT_BULLET, "a")->sound, "ice.bulletimpact");
    lab_throw(lab, "a", v3(200, 0, 0));
    lab_run(lab, "sleep 2");
    assert_near(lab_state(lab, "a").event.origin.x, 200 * 200 / (2 * 0.2 * GRAVITY), 3);
    lab_close(lab);
}

TEST(surface_1000_works_on_faces_props_and_in_events) {
    Lab *lab = lab_open(ROOM_LAB, "floor {}");
    Arena *arena = &lab->scratch->arena;
    const char *script = "";
    for (int i = 0; i <= 1000; i++)
        script = arena_format(arena, "%ss%d { density %d }\n", script, i, i + 1);
    scratch_write(lab->scratch, "scripts/surfaceproperties/many.txt", script);
    scratch_write(lab->scratch, "maps/lab_materials.txt", "s999 lab_floor\n");
    lab_run(lab, "reload");
    lab_prop(lab, "a", "s1000", v3(0, -1000, 50), "size 10; sleep 1");
    assert_near(lab_state(lab, "a").event.mass, 1000 * 1001 * CUBIC_INCH, 0.001);
    assert_string_equal(lab_first(lab, EVENT_IMPACT, "a")->surface, "s1000");
    assert_string_equal(lab_first(lab, EVENT_IMPACT, "a")->other, "s999");
    lab_close(lab);
}

TEST(shots_come_at_a_fixed_rate_push_and_break) {
    Lab *lab = lab_open(ROOM_LAB, "oak { density 100 fx_bulletimpact impact.wood } floor {}");
    lab_stand(lab, v3(0, -1000, 1), 80, 0);
    lab_run(lab, "+attack; sleep 1.5; -attack; sleep 0.2");
    assert_int_equal(lab_count(lab, EVENT_BULLET, "world"), 10);
    lab_prop(
        lab, "a", "oak", v3(150, -1000, 40),
        "size \"32 32 80\" health 40 target pane; setang 20 0; ent_set by_class targetname pane; " SHOOT);
    const Heard *hit = lab_first(lab, EVENT_BULLET, "a");
    assert_string_equal(hit->effect, "impact.wood");
    assert_true(hit->event.decal != NO_NAME && hit->event.visual != 0 && hit->event.normal.x < -0.99F);
    assert_false(lab_state(lab, "a").event.asleep);
    assert_int_equal(lab_count(lab, EVENT_BREAK, NULL), 0);
    lab_run(lab, SHOOT);
    assert_string_equal(lab_first(lab, EVENT_BREAK, "a")->sound, "oak.break");
    assert_int_equal(lab_count(lab, EVENT_BREAK, "pane"), 1);
    lab_close(lab);
}

TEST(a_fall_breaks_it_and_its_debris_is_capped_and_fades) {
    Lab *lab = lab_open(ROOM_LAB, "pot {} floor {}");
    lab_prop(lab, "gentle", "pot", v3(0, -1200, 36), "size 32 health 20");
    for (int i = 0; i < 20; i++)
        lab_prop(lab, "a", "pot", v3(100 * (float)i, -1000, 300), "size 32 health 20");
    lab_run(lab, "sleep 1.5; dump debris");
    assert_int_equal(lab_count(lab, EVENT_BREAK, NULL), 20);
    assert_int_equal(lab_count(lab, EVENT_STATE, "debris"), DEBRIS_LIMIT);
    FOR_EACH_HEARD (piece, lab, EVENT_STATE, "debris")
        assert_string_equal(piece->surface, "pot");
    lab_forget(lab);
    lab_run(lab, "sleep 6; dump debris");
    assert_int_equal(lab_count(lab, EVENT_STATE, "debris"), 0);
    lab_close(lab);
}

TEST(breakables_keep_to_their_flags) {
    const struct {
        const char *keys;
        bool by_shot, by_standing, by_trigger;
    } cases[] = {{"func_breakable", true, false, true},
                 {"func_breakable spawnflags 1", false, false, true},
                 {"func_breakable spawnflags 4 health 100", false, true, true},
                 {"func_breakable spawnflags 4 material 7", false, false, false},
                 {"func_pushable health 1", false, false, false},
                 {"func_pushable health 1 spawnflags 128", true, false, true},
                 {"func_pushable health 1 spawnflags 129", false, false, true},
                 {"func_pushable health 1 spawnflags 128 material 7", false, false, false},
                 {"func_physbox health 100 spawnflags 4", false, true, false},
                 {"func_physbox spawnflags 4", false, false, false}};
    Lab *lab = lab_open(ROOM_LAB, "floor {}");
    for (size_t i = 0; i < 3 * COUNT_OF(cases); i++) {
        static const char *const acts[] = {("setpos -64 1000 1; setang 20 90; sleep 0.2; " SHOOT),
                                           "setpos -64 1152 17; sleep 0.5", "ent_fire a"};
        bool breaks[] = {cases[i / 3].by_shot, cases[i / 3].by_standing, cases[i / 3].by_trigger};
        lab_forget(lab);
        lab_run(lab, "ent_remove *; setpos 0 0 1; spawn %s model *4 targetname a; %s", cases[i / 3].keys,
                acts[i % 3]);
        require(lab_count(lab, EVENT_BREAK, "a") == breaks[i % 3], "%s, then %s", cases[i / 3].keys,
                acts[i % 3]);
    }
    lab_forget(lab);
    lab_run(
        lab,
        "ent_remove *; spawn func_breakable model *4 targetname a origin \"0 0 30\" spawnflags 2 health 2");
    lab_run(lab, "setpos -64 800 1; setang 0 90; +forward; sleep 1.2");
    assert_int_equal(lab_count(lab, EVENT_BREAK, "a"), 1);
    lab_close(lab);
}

TEST(a_blast_throws_and_breaks_what_is_near) {
    Lab *lab = lab_open(ROOM_LAB, "oak { density 100 } floor {}");
    lab_prop(lab, "near", "oak", v3(-200, 1152, 8), "size 16; ent_remove by_texture");
    lab_run(lab, "ent_set by_material explodemagnitude 150; sleep 1; ent_fire by_material; sleep 0.2");
    assert_true(lab_state(lab, "near").event.velocity.x < -200);
    assert_int_equal(lab_count(lab, EVENT_BREAK, "by_class"), 1);
    lab_close(lab);
}

TEST(shaking_takes_three_fast_reversals_in_a_second) {
    const struct {
        float speed, seconds;
        int strokes;
        bool shakes;
    } cases[] = {
        {250, 0.15F, 4, true}, {250, 0.15F, 3, false}, {150, 0.15F, 12, false}, {250, 0.6F, 12, false}};
    Lab *lab = lab_open(ROOM_LAB, "can { elasticity 1 }");
    lab_run(lab, "sv_gravity 0");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lab_forget(lab);
        lab_prop(lab, "a", "can", v3(0, -1000, 300), "size 8");
        for (int stroke = 0; stroke < cases[i].strokes; stroke++)
            lab_run(lab, "ent_set a velocity %g 0 0; sleep %g", stroke % 2 ? cases[i].speed : -cases[i].speed,
                    cases[i].seconds);
        assert_int_equal(lab_count(lab, EVENT_SHAKE, "a"), cases[i].shakes);
        lab_run(lab, "ent_remove a");
    }
    lab_prop(lab, "a", "can", v3(0, -1000, 300), "shape sphere size 8 velocity \"0 0 3500\"; sleep 2");
    assert_true(lab_count(lab, EVENT_IMPACT, "a") > 4);
    assert_int_equal(lab_count(lab, EVENT_SHAKE, "a"), 0);
    lab_close(lab);
}

TEST(each_joint_strains_from_60_percent_and_breaks_past_its_limit) {
    static const char *const joints[] = {"phys_ballsocket", "phys_hinge hingeaxis \"9 -1000 340\"",
                                         "phys_slideconstraint slideaxis \"9 -1000 340\"", "phys_constraint"};
    static const double shares[] = {0.55, 0.65, 0.95, 1.05};
    Lab *lab = lab_open(ROOM_LAB, "load { density 1000 }");
    for (size_t i = 0; i < COUNT_OF(joints) * COUNT_OF(shares); i++) {
        double share = shares[i % 4], pounds = 16 * 16 * 16 * CUBIC_INCH * 1000 / 0.45359237;
        lab_forget(lab);
        lab_prop(lab, "a", "load", v3(0, -1000, 300), "size 16");
        lab_run(lab, "spawn %s attach%zu a origin \"0 -1000 340\" forcelimit %f; sleep 2", joints[i / 4],
                1 + i % 2, pounds / share);
        assert_int_equal(lab_state(lab, "a").event.origin.z > 299.5F, share < 1);
        assert_int_equal(lab_count(lab, EVENT_STRAIN, "a") > 0, share > 0.6);
        lab_run(lab, "ent_remove a");
    }
    lab_close(lab);
}

TEST(each_joint_allows_only_its_own_motion) {
    const struct {
        const char *joint;
        bool along_x, along_y;
    } cases[] = {{"phys_ballsocket", true, true},
                 {"phys_hinge hingeaxis \"9 -1000 400\"", false, true},
                 {"phys_slideconstraint slideaxis \"9 -1000 400\"", true, false},
                 {"phys_constraint", false, false}};
    Lab *lab = lab_open(ROOM_LAB, "load {}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lab_prop(lab, "a", "load", v3(0, -1000, 300), "size 16");
        lab_run(lab,
                "spawn %s targetname joint attach1 a origin \"0 -1000 400\"; ent_set a velocity 100 100 0; "
                "sleep 0.4",
                cases[i].joint);
        Vec3 at = lab_state(lab, "a").event.origin;
        assert_int_equal(at.x > 10, cases[i].along_x);
        assert_int_equal(at.y > -990, cases[i].along_y);
        lab_run(lab, "ent_set a size 20; sleep 0.5");
        assert_true(lab_state(lab, "a").event.origin.z > 299);
        lab_run(lab, "ent_fire joint; sleep 0.8");
        assert_true(lab_state(lab, "a").event.origin.z < 200);
        lab_run(lab, "ent_remove a");
    }
    lab_close(lab);
}

TEST(a_chain_holds_a_heavy_weight_and_falls_when_a_link_goes) {
    Lab *lab = lab_open(ROOM_LAB, "steel { density 7800 }");
    for (int i = 0; i < 7; i++) {
        float top = 500 - 20 * (float)i;
        lab_prop(lab, arena_format(&lab->scratch->arena, "link%d", i + 1), "steel", v3(0, -1000, top - 10),
                 i < 6 ? "size \"3 3 20\"" : "size 16");
        lab_run(lab, "spawn phys_ballsocket attach1 link%d attach2 \"%s%.0d\" origin \"0 -1000 %f\"", i + 1,
                i ? "link" : "", i, top);
    }
    lab_run(lab, "sleep 3");
    assert_near(lab_state(lab, "link7").event.origin.z, 370, 1);
    assert_true(lab_state(lab, "link7").event.asleep);
    lab_run(lab, "ent_remove link2; sleep 0.5");
    assert_near(lab_state(lab, "link7").event.origin.z, 270, 6);
    lab_close(lab);
}

TEST(a_reload_reaches_live_props_and_a_bad_one_changes_nothing) {
    Lab *lab = lab_open(ROOM_LAB, "crate { density 500 }");
    lab_prop(lab, "a", "crate", v3(0, -1000, 5), "size 10");
    lab_prop(lab, "waiting", "crate", v3(0, -1200, 300), "size 10 spawnflags 1");
    static const char *const scripts[] = {"added {} crate { density 1500 }", "crate { density heavy }",
                                          "renamed { density 9 }"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        lab_write_surfaces(lab, scripts[i]);
        assert_int_equal(session_reload(lab->session), i == 0);
        lab_run(lab, "sleep 0.2");
        assert_near(lab_state(lab, "a").event.mass, 1000 * 1500 * CUBIC_INCH, 0.001);
        assert_string_equal(lab_state(lab, "a").surface, "crate");
        assert_near(lab_state(lab, "waiting").event.origin.z, 300, 0);
    }
    lab_close(lab);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_landing_is_one_impact_a_side_and_its_gain_follows_the_speed),
        cmocka_unit_test(a_landing_sounds_when_it_comes_between_two_ticks),
        cmocka_unit_test(a_big_crate_is_lower_and_a_light_one_quieter),
        cmocka_unit_test(the_letter_x_silences_impacts_and_scrapes),
        cmocka_unit_test(a_wall_does_not_sound_like_the_last_floor),
        cmocka_unit_test(a_crate_slides_further_on_ice_and_its_scrape_changes_once_at_the_seam),
        cmocka_unit_test(a_scrape_ends_within_a_fifth_of_a_second_whatever_ends_it),
        cmocka_unit_test(a_ball_skids_then_rolls_and_a_barrel_rolls),
        cmocka_unit_test(a_squeezed_crate_sounds_once_for_each_thing_that_it_meets),
        cmocka_unit_test(one_change_of_surface_reaches_mass_grip_steps_and_bullets),
        cmocka_unit_test(surface_1000_works_on_faces_props_and_in_events),
        cmocka_unit_test(shots_come_at_a_fixed_rate_push_and_break),
        cmocka_unit_test(a_fall_breaks_it_and_its_debris_is_capped_and_fades),
        cmocka_unit_test(breakables_keep_to_their_flags),
        cmocka_unit_test(a_blast_throws_and_breaks_what_is_near),
        cmocka_unit_test(shaking_takes_three_fast_reversals_in_a_second),
        cmocka_unit_test(each_joint_strains_from_60_percent_and_breaks_past_its_limit),
        cmocka_unit_test(each_joint_allows_only_its_own_motion),
        cmocka_unit_test(a_chain_holds_a_heavy_weight_and_falls_when_a_link_goes),
        cmocka_unit_test(a_reload_reaches_live_props_and_a_bad_one_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
