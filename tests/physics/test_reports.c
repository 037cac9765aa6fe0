/* What a step reports, through the public header alone. */
#include "tests/physics/floor.h"
#include "tests/support/test.h"

#define FLOOR_TEST(name)                                                                                     \
    static void name##_on(Physics *physics);                                                                 \
    TEST(name) {                                                                                             \
        Physics *physics = floor_open();                                                                     \
        name##_on(physics);                                                                                  \
        physics_destroy(physics);                                                                            \
    }                                                                                                        \
    static void name##_on(Physics *physics)

static float mass_of(const Physics *physics, BodyId body) {
    return physics_body_state(physics, body).mass;
}

static ContactReport first_impact(Physics *physics) {
    ContactReports impacts = {0};
    for (int tick = 0; tick < 5 * TICKS_PER_SECOND && !impacts.count; tick++)
        impacts = physics_step(physics).contacts.impacts;
    require(impacts.count == 1, "there are %zu impacts", impacts.count);
    return impacts.items[0];
}

/* Returns the sliding reports after a few steps. */
static const ContactReport *sliding_soon(Physics *physics, size_t count) {
    for (int tick = 0; tick < 5; tick++)
        physics_step(physics);
    ContactReports sliding = physics_step(physics).contacts.sliding;
    require(sliding.count == count, "there are %zu reports", sliding.count);
    return sliding.items;
}

FLOOR_TEST(a_landing_has_its_surfaces_place_speed_impulse_and_shape) {
    BodyId crate = floor_add(physics, 7, SHAPE_BOX, 16, WOOD, v3(100, 20, 108));
    physics_set_motion(physics, crate, (Motion){.linear = {30, 0, 0}});
    ContactReport impact = first_impact(physics);
    const BodySummary *own = &impact.sides[0].body, *other = &impact.sides[1].body;
    assert_int_equal(impact.kind, CONTACT_IMPACT);
    assert_true(impact.sides[0].surface == WOOD && impact.sides[1].surface == EAST);
    assert_true(own->owner.index == 7 && impact.sides[0].part.index == 7 && other->owner.index == 0);
    assert_true(own->shape == SHAPE_BOX && own->size.y == 16 && own->kind == BODY_DYNAMIC &&
                own->surface == WOOD);
    assert_true(other->kind == BODY_MODEL && other->mass == 0 && other->radius == 0);
    assert_near(own->radius, 8 * sqrt(3), 1e-3);
    assert_near(own->mass, 500 * 16 * 16 * 16 * 1.6387064e-5, 1e-3);
    assert_near(impact.point.z, 0, 0.01);
    assert_near(impact.point.x, 115, 9);
    assert_near(impact.normal.z, 1, 0);
    assert_near(impact.speed, 400, 0.5);
    assert_near(impact.friction, FLOOR_FRICTION, 0);
    assert_near(impact.impulse / own->mass, 400, 0.5);
}

FLOOR_TEST(the_impulse_of_a_bounce_is_the_change_of_momentum) {
    BodyId light = floor_add(physics, 1, SHAPE_SPHERE, 10, RUBBER, v3(-40, 0, 900));
    BodyId heavy = floor_add(physics, 2, SHAPE_SPHERE, 20, WOOD, v3(40, 0, 900));
    physics_set_motion(physics, light, (Motion){.linear = {300, 0, 0}});
    ContactReport impact = first_impact(physics);
    for (int tick = 0; tick < 3; tick++)
        physics_step(physics);
    float momentum = mass_of(physics, heavy) * physics_body_state(physics, heavy).motion.linear.x;
    assert_near(impact.impulse / momentum, 1, 0.01);
}

FLOOR_TEST(a_corner_lands_with_less_of_the_mass_than_a_face) {
    BodyId crate = floor_add(physics, 1, SHAPE_BOX, 16, WOOD, v3(100, 0, 100));
    physics_place(physics, crate, (Pose){{100, 0, 30}, quat_from_angles(v3(20, 0, 20))});
    ContactReport impact = first_impact(physics);
    Vec3 arm = v3_sub(impact.point, v3(100, 0, impact.point.z));
    double share = 1 / (1 + v3_length_squared(arm) / (16 * 16 / 6.0));
    assert_true(share < 0.8);
    assert_near(impact.impulse / impact.speed / mass_of(physics, crate), share, 0.02);
}

FLOOR_TEST(a_sliding_box_presses_with_its_weight_and_what_it_carries) {
    BodyId sled = floor_add(physics, 1, SHAPE_BOX, 32, WOOD, v3(100, 0, 16));
    physics_set_motion(physics, sled, (Motion){.linear = {300, 0, 0}});
    const ContactReport *sliding = sliding_soon(physics, 1);
    assert_true(sliding->kind == CONTACT_SLIDING && sliding->sides[1].surface == EAST);
    BodyState body = physics_body_state(physics, sled);
    assert_near(sliding->speed, body.motion.linear.x, 1);
    assert_near(sliding->load / (body.mass * FLOOR_GRAVITY), 1, 0.02);

    BodyId cargo = floor_add(physics, 2, SHAPE_BOX, 24, WOOD, v3_add(body.position, v3(0, 0, 28)));
    physics_set_motion(physics, cargo, (Motion){.linear = body.motion.linear});
    assert_near(sliding_soon(physics, 1)->load / ((body.mass + mass_of(physics, cargo)) * FLOOR_GRAVITY), 1,
                0.02);
}

FLOOR_TEST(a_box_across_a_seam_slides_on_both_surfaces) {
    BodyId sled = floor_add(physics, 1, SHAPE_BOX, 32, WOOD, v3(0, 0, 16));
    physics_set_motion(physics, sled, (Motion){.linear = {0, 300, 0}});
    const ContactReport *sliding = sliding_soon(physics, 2);
    assert_int_equal(sliding[0].sides[1].surface + sliding[1].sides[1].surface, WEST + EAST);
    assert_near((sliding[0].load + sliding[1].load) / (mass_of(physics, sled) * FLOOR_GRAVITY), 1, 0.02);
}

FLOOR_TEST(a_ball_slides_and_then_rolls_at_five_sevenths_of_its_speed) {
    BodyId ball = floor_add(physics, 1, SHAPE_SPHERE, 16, WOOD, v3(100, 0, 8));
    physics_set_motion(physics, ball, (Motion){.linear = {280, 0, 0}});
    assert_int_equal(sliding_soon(physics, 1)->kind, CONTACT_SLIDING);
    for (int tick = 0; tick < 10; tick++)
        physics_step(physics);
    const ContactReport *rolling = sliding_soon(physics, 1);
    assert_true(rolling->kind == CONTACT_ROLLING && rolling->sides[0].body.shape == SHAPE_SPHERE);
    assert_near(rolling->speed, 200, 1);
    assert_near(rolling->load / (mass_of(physics, ball) * FLOOR_GRAVITY), 1, 0.02);
}

FLOOR_TEST(a_body_at_rest_is_in_no_report) {
    BodyId crate = floor_add(physics, 1, SHAPE_BOX, 16, WOOD, v3(100, 0, 8));
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
        StepContacts contacts = physics_step(physics).contacts;
        assert_int_equal(contacts.impacts.count + contacts.sliding.count + contacts.splashes.count, 0);
    }
    assert_false(physics_body_state(physics, crate).awake);
    ContactSide sides[2];
    assert_true(physics_find_support(physics, crate, sides));
    assert_true(sides[0].surface == WOOD && sides[1].surface == EAST);
}

FLOOR_TEST(a_fall_into_water_is_one_splash) {
    floor_add(physics, 3, SHAPE_BOX, 16, WOOD, v3(100, 700, POOL_LEVEL + 58));
    size_t count = 0;
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
        ContactReports splashes = physics_step(physics).contacts.splashes;
        for (size_t i = 0; i < splashes.count; i++, count++) {
            const ContactReport *splash = &splashes.items[i];
            assert_true(splash->kind == CONTACT_SPLASH && splash->sides[0].surface == WOOD &&
                        splash->sides[1].surface == WATER);
            assert_near(splash->point.z, POOL_LEVEL, 0);
            assert_near(splash->speed, sqrtf(2 * FLOOR_GRAVITY * 50), 30);
        }
    }
    assert_int_equal(count, 1);
}

FLOOR_TEST(a_body_that_falls_off_the_map_is_reported_lost) {
    floor_add(physics, 9, SHAPE_BOX, 16, WOOD, v3(1500, 0, 50));
    StepReport report = {0};
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND && !report.lost_count; tick++)
        report = physics_step(physics);
    require(report.lost_count == 1, "nothing was lost");
    assert_int_equal(report.lost[0].index, 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_landing_has_its_surfaces_place_speed_impulse_and_shape),
        cmocka_unit_test(the_impulse_of_a_bounce_is_the_change_of_momentum),
        cmocka_unit_test(a_corner_lands_with_less_of_the_mass_than_a_face),
        cmocka_unit_test(a_sliding_box_presses_with_its_weight_and_what_it_carries),
        cmocka_unit_test(a_box_across_a_seam_slides_on_both_surfaces),
        cmocka_unit_test(a_ball_slides_and_then_rolls_at_five_sevenths_of_its_speed),
        cmocka_unit_test(a_body_at_rest_is_in_no_report),
        cmocka_unit_test(a_fall_into_water_is_one_splash),
        cmocka_unit_test(a_body_that_falls_off_the_map_is_reported_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
