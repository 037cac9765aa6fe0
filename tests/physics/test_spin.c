/* Spinning bodies against the closed forms of Euler's equations. */
#include "lib/core/memory.h"
#include "tests/physics/floor.h"
#include "tests/support/test.h"

static Physics *open_weightless(void) {
    Physics *physics = floor_open();
    physics_configure(physics, &(PhysicsSettings){.max_speed = 3500, .validates = true});
    return physics;
}

static PartDef part_of(Shape shape, Vec3 size) {
    return (PartDef){
        .shape = shape, .size = size, .pose.rotation = QUAT_IDENTITY, .surface = WOOD, .mass_scale = 1};
}

static BodyId add_spinning(Physics *physics, const PartDef *parts, size_t count, Pose pose, Vec3 spin) {
    BodyId body = physics_create_body(physics, &(BodyDef){.owner = {1, 1}, .pose = pose});
    physics_set_parts(physics, body, &(PartsDef){parts, count, WOOD, false});
    physics_set_motion(physics, body, (Motion){.angular = spin});
    return body;
}

static BodyId add_aloft(Physics *physics, Shape shape, Vec3 size, Vec3 spin) {
    PartDef part = part_of(shape, size);
    return add_spinning(physics, &part, 1, (Pose){{0, 0, 500}, QUAT_IDENTITY}, spin);
}

static BodyState after_step(Physics *physics, BodyId body) {
    physics_step(physics);
    return physics_body_state(physics, body);
}

/* For a mass of 1. */
static Vec3 moments_of_box(Vec3 size) {
    Vec3 squares = v3_scale(v3_mul(size, size), 1.0F / 12);
    return v3(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y);
}

TEST(a_tumbling_box_keeps_its_momentum_and_energy_for_a_minute) {
    const Vec3 sizes[] = {{32, 8, 64}, {40, 30, 1}, {4, 6, 60}};
    const Vec3 spins[] = {{0.1F, 0.2F, 0.1F}, {6, 1, 2}, {12, -15, 9}};
    for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(spins); i++) {
        Vec3 size = sizes[i % COUNT_OF(sizes)], spin = spins[i / COUNT_OF(sizes)];
        /* A slender box is spun more slowly, as its axial spin can grow past the limit on tumbling. */
        spin = v3_scale(spin, size.x < 10 ? 0.25F : 1);
        Physics *physics = open_weightless();
        BodyId box = add_aloft(physics, SHAPE_BOX, size, spin);
        Vec3 moments = moments_of_box(size), start = v3_mul(moments, spin);
        for (int tick = 0; tick < 60 * TICKS_PER_SECOND; tick++) {
            BodyState now = after_step(physics, box);
            Vec3 momentum =
                quat_rotate(now.rotation, v3_mul(moments, quat_unrotate(now.rotation, now.motion.angular)));
            assert_near(v3_distance(momentum, start) / v3_length(start), 0, 1e-3);
            assert_near(v3_dot(momentum, now.motion.angular) / v3_dot(start, spin), 1, 2e-3);
        }
        physics_destroy(physics);
    }
}

TEST(a_disc_wobbles_at_its_momentum_over_its_transverse_moment) {
    Physics *physics = open_weightless();
    Vec3 spin = {1, 0, 5};
    BodyId disc = add_aloft(physics, SHAPE_CYLINDER, v3(24, 24, 2), spin);
    float across = 12 * 12 / 4.0F + 2 * 2 / 12.0F, about = 12 * 12 / 2.0F;
    Vec3 momentum = v3_mul(v3(across, across, about), spin);
    for (int tick = 1; tick <= 3 * TICKS_PER_SECOND; tick++) {
        Quat wobble =
            quat_about(v3_unit(momentum), v3_length(momentum) / across * (float)tick * TICK_SECONDS);
        Vec3 axle = quat_rotate(after_step(physics, disc).rotation, v3(0, 0, 1));
        assert_near(v3_distance(axle, quat_rotate(wobble, v3(0, 0, 1))), 0, 0.005);
    }
    physics_destroy(physics);
}

/* On the separatrix, the spin about the middle axis goes as the tanh of the time to the flip. */
TEST(a_box_flips_about_its_middle_axis_on_time) {
    Vec3 size = {32, 8, 64}, moments = moments_of_box(size);
    float middle = moments.x, most = moments.y, least = moments.z;
    Vec3 spin = {6, 0.05F, 0.05F * sqrtf(most * (most - middle) / (least * (middle - least)))};
    float full = v3_length(v3_mul(moments, spin)) / middle;
    float rate = full * sqrtf((most - middle) * (middle - least) / (most * least));
    /* The sign decides whether it is leaving the axis or nearing it. */
    spin.z = -spin.z;
    Physics *physics = open_weightless();
    BodyId box = add_aloft(physics, SHAPE_BOX, size, spin);
    for (int tick = 1; tick <= 2 * TICKS_PER_SECOND; tick++) {
        BodyState now = after_step(physics, box);
        float expected = full * tanhf(atanhf(spin.x / full) - rate * (float)tick * TICK_SECONDS);
        assert_near(quat_unrotate(now.rotation, now.motion.angular).x, expected, 0.02 * full);
    }
    assert_true(quat_rotate(physics_body_state(physics, box).rotation, v3(1, 0, 0)).x < -0.9F);
    physics_destroy(physics);
}

/* The cosine of the greatest lean, over five seconds, of a disc on a spindle that is let go at 0.1 radians.
 */
static float least_upright(float spin) {
    Physics *physics = floor_open();
    PartDef parts[] = {part_of(SHAPE_CYLINDER, v3(24, 24, 2)), part_of(SHAPE_CAPSULE, v3(1, 1, 12))};
    Quat lean = quat_about(v3(1, 0, 0), 0.1F);
    BodyId top = add_spinning(physics, parts, COUNT_OF(parts), (Pose){{100, 0, 6}, lean},
                              quat_rotate(lean, v3(0, 0, spin)));
    float least = 1;
    for (int tick = 0; tick < 5 * TICKS_PER_SECOND; tick++)
        least = minf(least, quat_rotate(after_step(physics, top).rotation, v3(0, 0, 1)).z);
    physics_destroy(physics);
    return least;
}

TEST(a_top_stands_only_above_its_critical_spin) {
    float height = 6, about = 72, across = 36 + height * height;
    float critical = sqrtf(4 * FLOOR_GRAVITY * height * across) / about;
    assert_near(least_upright(2 * critical), 1, 1 - cos(0.2));
    assert_true(least_upright(critical / 2) < cosf(0.35F));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tumbling_box_keeps_its_momentum_and_energy_for_a_minute),
        cmocka_unit_test(a_disc_wobbles_at_its_momentum_over_its_transverse_moment),
        cmocka_unit_test(a_box_flips_about_its_middle_axis_on_time),
        cmocka_unit_test(a_top_stands_only_above_its_critical_spin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
