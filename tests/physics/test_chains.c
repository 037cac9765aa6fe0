/* Chains, bridges and pendulums against their closed forms. */
#include "lib/core/random.h"
#include "tests/physics/floor.h"
#include "tests/support/test.h"

enum { MOST_LINKS = 200, PLANKS = 30, TANGLES = 40 };
#define KG_PER_CUBIC_UNIT (500 * 1.6387064e-5F)
#define LINK_LENGTH 16.0F

typedef struct Chain {
    Physics *physics;
    BodyId links[MOST_LINKS + 1];
    JointId joints[MOST_LINKS + 1];
    int joint_count;
} Chain;

static void give_box(Physics *physics, BodyId body, Vec3 size, float kilograms) {
    PartDef part = {.shape = SHAPE_BOX,
                    .size = size,
                    .pose.rotation = QUAT_IDENTITY,
                    .surface = WOOD,
                    .mass_scale = kilograms / (size.x * size.y * size.z * KG_PER_CUBIC_UNIT)};
    physics_set_parts(physics, body, &(PartsDef){&part, 1, WOOD, false});
}

/* Its own X dips below the world's by `pitch` radians. */
static BodyId add_box(Physics *physics, Vec3 centre, float pitch, Vec3 size, float kilograms) {
    BodyId body = physics_create_body(physics, &(BodyDef){.pose = {centre, quat_about(v3(0, 1, 0), pitch)}});
    give_box(physics, body, size, kilograms);
    return body;
}

static void join(Chain *chain, JointKind kind, BodyId first, BodyId second, Vec3 anchor) {
    chain->joints[chain->joint_count++] = physics_create_joint(
        chain->physics,
        &(JointDef){.kind = kind, .bodies = {first, second}, .anchor = anchor, .axis = {0, 1, 0}});
}

/* Links of 0.4 kg, and then a cube, which is links[count]. */
static Chain hang_chain(Vec3 top, float pitch, int count, float load) {
    Chain chain = {.physics = floor_open()};
    Vec3 along = v3(LINK_LENGTH * cosf(pitch), 0, -LINK_LENGTH * sinf(pitch));
    for (int i = 0; i <= count; i++) {
        chain.links[i] = add_box(chain.physics, v3_along(top, along, (float)i + 0.5F), pitch,
                                 i < count || load < 1 ? v3(LINK_LENGTH, 2, 2) : v3_splat(LINK_LENGTH),
                                 i < count ? 0.4F : load);
        join(&chain, JOINT_BALL, chain.links[i], i ? chain.links[i - 1] : NO_BODY,
             v3_along(top, along, (float)i));
    }
    return chain;
}

/* Planks of 5 kg in a V, whose halves slope by `pitch` radians. */
static Chain hang_bridge(float pitch) {
    Chain chain = {.physics = floor_open()};
    Vec3 at = v3(-240, 0, 300);
    for (int i = 0; i < PLANKS; i++) {
        float slope = i < PLANKS / 2 ? pitch : -pitch;
        Vec3 along = v3(LINK_LENGTH * cosf(slope), 0, -LINK_LENGTH * sinf(slope));
        chain.links[i] = add_box(chain.physics, v3_along(at, along, 0.5F), slope, v3(15, 48, 2), 5);
        join(&chain, JOINT_HINGE, chain.links[i], i ? chain.links[i - 1] : NO_BODY, at);
        at = v3_add(at, along);
    }
    join(&chain, JOINT_HINGE, chain.links[PLANKS - 1], NO_BODY, at);
    return chain;
}

/* Returns the widest gap that any joint had. */
static float run(const Chain *chain, float seconds) {
    float widest = 0;
    for (int tick = 0; tick < (int)lroundf(seconds * TICKS_PER_SECOND); tick++) {
        physics_step(chain->physics);
        for (int i = 0; i < chain->joint_count; i++) {
            JointState joint = physics_joint_state(chain->physics, chain->joints[i]);
            widest = maxf(widest, v3_distance(joint.anchor, joint.far_anchor));
        }
    }
    return widest;
}

static BodyState link_state(const Chain *chain, int index) {
    return physics_body_state(chain->physics, chain->links[index]);
}

static float kilograms_on(const Chain *chain, int joint) {
    return physics_joint_state(chain->physics, chain->joints[joint]).load / FLOOR_GRAVITY;
}

TEST(a_crate_on_light_links_swings_when_it_is_shot) {
    Chain chain = hang_chain(v3(0, 0, 500), PI / 2, 8, 25);
    run(&chain, 2);
    physics_push(chain.physics, chain.links[8], v3(25 * 100, 0, 0), link_state(&chain, 8).position);
    float furthest = 0;
    for (int tick = 0; tick < 120; tick++) {
        assert_near(run(&chain, TICK_SECONDS), 0, 0.1);
        furthest = maxf(furthest, link_state(&chain, 8).position.x);
    }
    assert_near(furthest, 100 * sqrtf(136 / FLOOR_GRAVITY), 3);
    physics_push(chain.physics, chain.links[4], v3(0, 0.4F * 2000, 0),
                 v3_add(link_state(&chain, 4).position, v3(1, 0, 5)));
    assert_near(run(&chain, 5), 0, 0.5);
    physics_destroy(chain.physics);
}

TEST(a_long_pendulum_keeps_its_period_its_length_and_its_swing) {
    Chain chain = {.physics = floor_open()};
    chain.links[0] = floor_add(chain.physics, 1, SHAPE_SPHERE, 8, WOOD, v3(200, 0, 900 - 400 * cosf(PI / 6)));
    join(&chain, JOINT_BALL, chain.links[0], NO_BODY, v3(0, 0, 900));
    int first = 0, last = 0, crossings = 0;
    float before = 200, late_swing = 0;
    for (int tick = 1; tick <= 30 * TICKS_PER_SECOND; tick++) {
        assert_near(run(&chain, TICK_SECONDS), 0, 0.05);
        float x = link_state(&chain, 0).position.x;
        if (before > 0 && x <= 0) {
            first = crossings++ ? first : tick;
            last = tick;
        }
        late_swing = tick > 25 * TICKS_PER_SECOND ? maxf(late_swing, x) : 0;
        before = x;
    }
    assert_near((float)(last - first) * TICK_SECONDS / (float)(crossings - 1), 4.52, 0.01);
    assert_near(late_swing, 200, 2);
    physics_destroy(chain.physics);
}

TEST(a_slack_bridge_settles_into_a_catenary) {
    Chain chain = hang_bridge(0.3F);
    assert_near(run(&chain, 20), 0, 0.1);
    assert_false(link_state(&chain, PLANKS / 2).awake);
    /* A length of 480 over a span of 458.56 hangs with a parameter of 435.9, and so sags by 61.7. */
    assert_near(physics_joint_state(chain.physics, chain.joints[PLANKS / 2]).anchor.z, 300 - 61.7, 1);
    assert_near(kilograms_on(&chain, PLANKS / 2), 435.9 * 5 / LINK_LENGTH, 5);
    physics_destroy(chain.physics);
}

TEST(a_taut_bridge_settles_and_bears_a_crate) {
    Chain chain = hang_bridge(0);
    assert_near(run(&chain, 10), 0, 0.1);
    assert_false(link_state(&chain, PLANKS / 2).awake);
    BodyId crate = add_box(chain.physics, v3(0, 0, 320), 0, v3_splat(24), 100);
    assert_near(run(&chain, 16), 0, 0.2);
    BodyState borne = physics_body_state(chain.physics, crate);
    assert_false(borne.awake);
    assert_near(borne.position.z - link_state(&chain, PLANKS / 2).position.z, 13, 0.6);
    assert_near(borne.position.x, 0, 2);
    physics_destroy(chain.physics);
}

TEST(a_long_bridge_that_is_pinned_at_its_corners_settles) {
    enum { COUNT = 60 };
    Chain chain = {.physics = floor_open()};
    for (int i = 0; i <= COUNT; i++) {
        float x = LINK_LENGTH * (float)i;
        if (i < COUNT)
            chain.links[i] = add_box(chain.physics, v3(x + LINK_LENGTH / 2, 0, 400), 0, v3(15, 48, 2), 5);
        for (int side = -1; side <= 1; side += 2)
            join(&chain, JOINT_BALL, chain.links[i], i ? chain.links[i - 1] : NO_BODY,
                 v3(x, 20 * (float)side, 400));
    }
    assert_near(run(&chain, 15), 0, 0.1);
    assert_false(link_state(&chain, COUNT / 2).awake);
    /* The tension is the weight times the span, over eight times the sag. */
    float sag = 400 - link_state(&chain, COUNT / 2).position.z;
    assert_near((kilograms_on(&chain, COUNT) + kilograms_on(&chain, COUNT + 1)) * 8 * sag /
                    (5 * COUNT * COUNT * LINK_LENGTH),
                1, 0.1);
    physics_destroy(chain.physics);
}

TEST(a_sleeper_follows_what_it_is_welded_to_when_that_is_put_elsewhere) {
    Chain chain = {.physics = floor_open()};
    BodyId post = physics_create_body(chain.physics, &(BodyDef){.pose = {{0, 0, 300}, QUAT_IDENTITY}});
    chain.links[0] = add_box(chain.physics, v3(0, 0, 200), 0, v3_splat(16), 10);
    join(&chain, JOINT_FIXED, chain.links[0], post, v3(0, 0, 250));
    run(&chain, 2);
    assert_false(link_state(&chain, 0).awake);
    physics_place(chain.physics, post, (Pose){{100, 0, 300}, QUAT_IDENTITY});
    run(&chain, 2);
    assert_near(v3_distance(link_state(&chain, 0).position, v3(100, 0, 200)), 0, 0.05);
    physics_destroy(chain.physics);
}

TEST(a_chain_of_200_links_keeps_its_length) {
    Chain chain = hang_chain(v3(0, 0, 3300), PI / 2 - 0.1F, MOST_LINKS, 25);
    assert_near(run(&chain, 3), 0, 0.02);
    assert_near(v3_distance(link_state(&chain, MOST_LINKS).position, v3(0, 0, 3300)), 3208, 1.5);
    assert_near(kilograms_on(&chain, 0), MOST_LINKS * 0.4 + 25, 2);
    physics_destroy(chain.physics);
}

TEST(a_chain_falls_freely_and_comes_to_rest_on_the_floor) {
    for (int count = 5; count < 60; count *= 3) {
        Chain chain = hang_chain(v3(-400, 0, 200), 0.1F, count, 0.4F);
        physics_destroy_joint(chain.physics, chain.joints[0]);
        chain.joints[0] = chain.joints[--chain.joint_count];
        run(&chain, 0.25F);
        assert_near(link_state(&chain, 2).motion.linear.z, -FLOOR_GRAVITY * 0.25, 0.1);
        assert_near(run(&chain, 5), 0, 0.5);
        for (int i = 0; i <= count; i++) {
            assert_near(link_state(&chain, i).position.z, 1, 0.1);
            assert_false(link_state(&chain, i).awake);
        }
        physics_destroy(chain.physics);
    }
}

TEST(a_welded_beam_keeps_its_rest_pose_through_new_parts) {
    Chain chain = {.physics = floor_open()};
    chain.links[0] = add_box(chain.physics, v3(100, 0, 300), 0, v3(200, 4, 4), 200);
    join(&chain, JOINT_FIXED, chain.links[0], NO_BODY, v3(0, 0, 300));
    for (int i = 0; i < 30; i++) {
        give_box(chain.physics, chain.links[0], v3(200, 4, 4), 171 + (float)i);
        run(&chain, 0.2F);
    }
    assert_near(link_state(&chain, 0).position.z, 300, 0.02);
    assert_near(physics_joint_state(chain.physics, chain.joints[0]).torque / FLOOR_GRAVITY, 200 * 100, 100);
    physics_destroy(chain.physics);
}

TEST(joints_that_repeat_each_other_share_the_load) {
    Chain chain = {.physics = floor_open()};
    chain.links[0] = add_box(chain.physics, v3(0, 0, 300), 0.3F, v3_splat(16), 40);
    for (int i = 0; i < 4; i++)
        join(&chain, JOINT_FIXED, chain.links[0], NO_BODY, v3(0, 0, 300));
    assert_near(run(&chain, 1), 0, 0.01);
    assert_near(kilograms_on(&chain, 2), 10, 0.5);
    physics_destroy(chain.physics);
}

TEST(a_link_that_is_put_far_away_is_drawn_back) {
    Chain chain = hang_chain(v3(0, 0, 500), PI / 2, 8, 25);
    physics_place(chain.physics, chain.links[4], (Pose){{300, 50, 400}, QUAT_IDENTITY});
    run(&chain, 4);
    assert_near(run(&chain, 1), 0, 0.2);
    physics_destroy(chain.physics);
}

/* From a hundredth of the middle to a hundred times it. */
static float around(Random *random, float middle) {
    return middle * powf(10, random_between(random, -2, 2));
}

static Vec3 point_near(Random *random, Vec3 centre) {
    Vec3 point = centre;
    point.x += random_between(random, -40, 40);
    point.y += random_between(random, -40, 40);
    point.z += random_between(random, -40, 40);
    return point;
}

static void add_random_joint(Chain *chain, Random *random, int body_count, Vec3 centre) {
    int first = (int)(random_next(random) % (uint64_t)body_count);
    int second = (int)(random_next(random) % (uint64_t)body_count);
    JointDef def = {.bodies = {chain->links[first], first == second ? NO_BODY : chain->links[second]}};
    def.kind = (JointKind)(random_next(random) % (JOINT_UPRIGHT + 1));
    def.anchor = def.pulley.sheaves[0] = point_near(random, centre);
    def.far_anchor = point_near(random, centre);
    def.pulley.sheaves[1] = point_near(random, centre);
    def.axis = v3_unit(point_near(random, v3(0, 0, 0)));
    def.has_stops = random_next(random) & 1;
    def.range.most = def.righting_speed = def.spring.length = around(random, 5);
    def.range.least = random_next(random) & 1 ? def.range.most : 0;
    def.friction = def.spring.stiffness = around(random, 1e4F);
    def.pulley.ratio = around(random, 1);
    JointId joint = physics_create_joint(chain->physics, &def);
    if (def.kind == JOINT_MOTOR || (def.kind == JOINT_HINGE && random_next(random) & 1))
        physics_drive_joint(chain->physics, joint, around(random, 10));
}

TEST(joints_that_fight_each_other_leave_the_physics_valid) {
    for (uint64_t seed = 1; seed <= TANGLES; seed++) {
        Random random = {seed};
        Chain chain = {.physics = floor_open()};
        int count = 1 + (int)(seed % 6);
        for (int i = 0; i < count; i++) {
            Vec3 size = v3_add(v3_abs(point_near(&random, v3(0, 0, 0))), v3_splat(SMALLEST_EXTENT));
            float kilograms = around(&random, 5);
            chain.links[i] =
                add_box(chain.physics, point_near(&random, v3(0, 0, 50)), (float)i, size, kilograms);
        }
        for (int i = 0; i <= (int)(seed % 11); i++)
            add_random_joint(&chain, &random, count, v3(0, 0, 50));
        run(&chain, 0.5F);
        assert_null(physics_validate(chain.physics));
        physics_destroy(chain.physics);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_bridge_that_is_pinned_at_its_corners_settles),
        cmocka_unit_test(a_sleeper_follows_what_it_is_welded_to_when_that_is_put_elsewhere),
        cmocka_unit_test(joints_that_fight_each_other_leave_the_physics_valid),
        cmocka_unit_test(a_crate_on_light_links_swings_when_it_is_shot),
        cmocka_unit_test(a_long_pendulum_keeps_its_period_its_length_and_its_swing),
        cmocka_unit_test(a_slack_bridge_settles_into_a_catenary),
        cmocka_unit_test(a_taut_bridge_settles_and_bears_a_crate),
        cmocka_unit_test(a_chain_of_200_links_keeps_its_length),
        cmocka_unit_test(a_chain_falls_freely_and_comes_to_rest_on_the_floor),
        cmocka_unit_test(a_welded_beam_keeps_its_rest_pose_through_new_parts),
        cmocka_unit_test(joints_that_repeat_each_other_share_the_load),
        cmocka_unit_test(a_link_that_is_put_far_away_is_drawn_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
