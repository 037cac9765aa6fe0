/* What the game tells the synthesiser of each contact. */
#include "tests/game/lab.h"

#define SURFACES                                                                                             \
    "brass { density 8500 stiffness 95 lossfactor 0.001 audioroughnessfactor 0.3 friction 0.2 elasticity "   \
    "0.1 } "                                                                                                 \
    "mallet { density 1000 stiffness 0.3 } floor { stiffness 30 audioroughnessfactor 0.9 } "                 \
    "west { stiffness 60 audioroughnessfactor 0.6 friction 0.1 } east { stiffness 9 audioroughnessfactor "   \
    "0.7 friction 0.1 } "                                                                                    \
    "water { density 1000 stiffness 2.2 }"

static Touch first_touch(const Lab *lab, EventKind kind, const char *entity) {
    return lab_first(lab, kind, entity)->event.voice.touch;
}

static void expect_vector(Vec3 got, Vec3 wanted, float tolerance) {
    require(v3_distance(got, wanted) <= tolerance, "%g %g %g is not %g %g %g", got.x, got.y, got.z, wanted.x,
            wanted.y, wanted.z);
}

/* Floats a small ball there, and sends it off. */
static void strike(Lab *lab, Vec3 from, Vec3 velocity) {
    lab_forget(lab);
    lab_prop(lab, "ball", "mallet", from, "shape sphere size 1");
    lab_throw(lab, "ball", velocity);
    lab_run(lab, "sleep 0.15; ent_remove ball");
}

TEST(each_side_of_a_blow_has_its_own_form_and_place_and_the_others_stiffness) {
    for (Room room = ROOM_LAB; room <= ROOM_TURNED; room++) {
        Lab *lab = lab_open(room, SURFACES);
        lab_run(lab, "sv_gravity 0");
        lab_prop(lab, "bar", "brass", v3(0, -1000, 64), "size \"20 4 2\"");
        strike(lab, v3(8, -1001, 80), v3(0, 0, -1400));
        Touch bar = first_touch(lab, EVENT_IMPACT, "bar"), ball = first_touch(lab, EVENT_IMPACT, "ball");
        assert_true(bar.kind == TOUCH_BLOW && bar.form.kind == FORM_BOX && ball.form.kind == FORM_SPHERE);
        expect_vector(bar.form.size, v3(20, 4, 2), 1e-4F);
        expect_vector(bar.place, v3(0.8F, -0.5F, 1), 0.02F);
        expect_vector(bar.direction, v3(0, 0, -1), 0.01F);
        expect_vector(ball.place, v3(0, 0, -1), 0.02F);
        assert_true(bar.form.stuff.stiffness == 95 && bar.other_stiffness == 0.3F &&
                    ball.other_stiffness == 95);
        assert_true(bar.body && ball.body && bar.body != ball.body && bar.other_mass == ball.mass);
        assert_near(bar.impulse, 1.25 * ball.mass * 1400, 0.02 * bar.impulse);
        assert_true(bar.support.damping == 0);
        lab_close(lab);
    }
}

/* Returns the GPa that the floor meets. */
static float stiffness_of_landing(const char *keys) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES " box { stiffness 10 %s }", keys);
    lab_prop(lab, "box", "box", v3(0, -1000, 20), "size 12; sleep 0.3");
    float stiffness = first_touch(lab, EVENT_IMPACT, "world").other_stiffness;
    lab_close(lab);
    return stiffness;
}

TEST(a_thin_wall_and_the_grain_of_wood_soften_a_blow) {
    assert_true(stiffness_of_landing("") == 10);
    assert_true(stiffness_of_landing("thickness 0.1") < stiffness_of_landing("thickness 1") / 10);
    assert_near(stiffness_of_landing("gamematerial W"), 1.2, 0.3);
}

TEST(a_collider_of_a_compound_rings_as_itself) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    lab_run(lab, "sv_gravity 0");
    lab_prop(lab, "handle", "mallet", v3(0, -1000, 64), "size \"30 3 3\"");
    lab_prop(lab, "head", "brass", v3(18, -1000, 64), "shape capsule size \"6 6 20\" parentname handle");
    strike(lab, v3(30, -1000, 69), v3(-300, 0, 0));
    Touch head = first_touch(lab, EVENT_IMPACT, "handle");
    assert_true(head.form.kind == FORM_CYLINDER && head.form.stuff.density == 8500);
    expect_vector(head.form.size, v3(6, 6, 20), 1e-4F);
    expect_vector(head.place, v3(1, 0, 0.5F), 0.05F);
    strike(lab, v3(-8, -1000, 75), v3(0, 0, -300));
    Touch handle = first_touch(lab, EVENT_IMPACT, "handle");
    assert_true(handle.form.kind == FORM_BOX && handle.body == head.body && handle.part != head.part);
    lab_close(lab);
}

TEST(a_floor_answers_as_panels_and_a_liquid_as_itself) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    const float places[] = {10, 40, 400};
    Touch floors[3];
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        strike(lab, v3(places[i], -1000, 8), v3(0, 0, -300));
        floors[i] = first_touch(lab, EVENT_IMPACT, "world");
        assert_true(floors[i].form.kind == FORM_SLAB && floors[i].form.stuff.stiffness == 30 &&
                    floors[i].mass == 0);
    }
    assert_true(floors[0].part == floors[1].part && floors[0].part != floors[2].part);
    assert_true(floors[0].place.x < floors[1].place.x);
    lab_run(lab,
            "spawn func_water origin \"0 -600 20\" mins \"-50 -50 -20\" maxs \"50 50 20\" surfdata water");
    strike(lab, v3(0, -600, 50), v3(0, 0, -300));
    Touch splash = first_touch(lab, EVENT_SPLASH, "ball");
    assert_true(splash.form.stuff.stiffness == 2.2F && splash.other_mass > 0 && splash.body == 0);
    lab_close(lab);
}

static Touch touch_of_wall(Lab *lab, const char *bounds) {
    lab_run(lab, "spawn func_wall targetname wall surfdata brass origin \"0 -1000 100\" %s", bounds);
    strike(lab, v3(5, -1020, 100), v3(0, 300, 0));
    lab_run(lab, "ent_remove wall");
    return first_touch(lab, EVENT_IMPACT, "wall");
}

TEST(a_brush_entity_is_its_own_form_unless_it_is_as_big_as_a_wall) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    lab_run(lab, "sv_gravity 0");
    Touch bar = touch_of_wall(lab, "mins \"-15 -1 -2\" maxs \"15 1 2\"");
    assert_int_equal(bar.form.kind, FORM_BOX);
    assert_near(bar.form.size.x * bar.form.size.y * bar.form.size.z, 30 * 2 * 4, 5);
    Touch wall = touch_of_wall(lab, "mins \"-200 -8 -90\" maxs \"200 8 90\"");
    assert_true(wall.form.kind == FORM_SLAB && wall.body != bar.body && wall.support.damping > 0);
    lab_close(lab);
}

static Touch touch_of_chair(Lab *lab, Vec3 from, Vec3 velocity) {
    lab_run(lab,
            "spawn prop_physics targetname chair model models/props/chair.glb modelscale 2 surfdata brass "
            "origin \"0 -1000 64\"");
    strike(lab, v3_add(from, v3(0, -1000, 64)), velocity);
    lab_run(lab, "ent_remove chair");
    return first_touch(lab, EVENT_IMPACT, "chair");
}

TEST(a_model_rings_as_the_part_that_is_struck) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    lab_run(lab, "sv_gravity 0");
    Touch seat = touch_of_chair(lab, v3(0, 0, 60), v3(0, 0, -300));
    Vec3 size = seat.form.size;
    assert_true(minf(size.x, minf(size.y, size.z)) < 4 && maxf(size.x, maxf(size.y, size.z)) > 24);
    lab_close(lab);
}

TEST(a_scrape_keeps_up_with_its_speed_and_changes_at_a_seam) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    lab_prop(lab, "box", "brass", v3(-60, 256, 4), "size 8 velocity \"250 0 0\"; sleep 0.1");
    Touch before = session_snapshot(lab->session)->loops[0].voice.touch;
    lab_run(lab, "sleep 0.4");
    Touch after = session_snapshot(lab->session)->loops[0].voice.touch;
    assert_int_equal(lab_count(lab, EVENT_SCRAPE, "box"), 1);
    assert_true(before.kind == TOUCH_SCRAPE && before.other_roughness == 0.6F &&
                after.other_roughness == 0.7F);
    assert_near(after.speed, lab_state(lab, "box").event.velocity.x, 3);
    assert_true(after.speed < before.speed - 20 && after.form.stuff.roughness == 0.3F);
    assert_near(after.load, after.mass * GRAVITY, 0.05 * after.load);
    assert_near(after.place.z, -1, 0.02);
    assert_memory_equal(&before.form, &after.form, sizeof before.form);
    lab_close(lab);
}

TEST(shots_and_steps_have_touches_and_a_reload_changes_them) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    lab_stand(lab, v3(0, -1000, 1), 0, 0);
    float eye = session_snapshot(lab->session)->view.eye.z;
    lab_prop(lab, "gong", "brass", v3(60, -1005, eye),
             "size \"1 20 20\" spawnflags 8; +attack; sleep 0.05; -attack");
    Touch shot = first_touch(lab, EVENT_BULLET, "gong");
    assert_true(shot.kind == TOUCH_SHOT && shot.form.stuff.stiffness == 95);
    expect_vector(shot.place, v3(-1, 0.5F, 0), 0.02F);
    lab_write_surfaces(lab, SURFACES " brass { stiffness 50 }");
    lab_forget(lab);
    lab_run(lab, "reload; sleep 0.2; +attack; sleep 0.05; -attack; +back; sleep 0.6");
    assert_true(first_touch(lab, EVENT_BULLET, "gong").form.stuff.stiffness == 50);
    Touch step = first_touch(lab, EVENT_STEP, "player");
    assert_true(step.kind == TOUCH_STEP && step.form.kind == FORM_SLAB && step.prefers_samples &&
                step.speed > 0);
    lab_close(lab);
}

TEST(a_bodys_number_is_not_used_again_in_the_next_map) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    strike(lab, v3(0, -1000, 8), v3(0, 0, -300));
    uint32_t before = first_touch(lab, EVENT_IMPACT, "ball").body;
    lab_run(lab, "map lab");
    strike(lab, v3(0, -1000, 8), v3(0, 0, -300));
    assert_true(first_touch(lab, EVENT_IMPACT, "world").body > before);
    lab_close(lab);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_side_of_a_blow_has_its_own_form_and_place_and_the_others_stiffness),
        cmocka_unit_test(a_thin_wall_and_the_grain_of_wood_soften_a_blow),
        cmocka_unit_test(a_collider_of_a_compound_rings_as_itself),
        cmocka_unit_test(a_floor_answers_as_panels_and_a_liquid_as_itself),
        cmocka_unit_test(a_brush_entity_is_its_own_form_unless_it_is_as_big_as_a_wall),
        cmocka_unit_test(a_model_rings_as_the_part_that_is_struck),
        cmocka_unit_test(a_scrape_keeps_up_with_its_speed_and_changes_at_a_seam),
        cmocka_unit_test(shots_and_steps_have_touches_and_a_reload_changes_them),
        cmocka_unit_test(a_bodys_number_is_not_used_again_in_the_next_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
