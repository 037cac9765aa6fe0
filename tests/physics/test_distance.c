/* Distances and sweeps between convex shapes, against closed forms. */
#include "lib/physics/collision/distance.h"
#include "tests/physics/shapes.h"

#define FAR 1000.0F

TEST(two_balls_are_apart_by_their_centres_less_their_radii) {
    Convex a = ball(3, v3(6, 8, 0)), b = ball(2, v3(0, 0, 0));
    Separation apart = convex_separation(&a, &b, FAR);
    assert_near(apart.gap, 5, 1e-4);
    assert_vec_near(apart.normal, v3(0.6F, 0.8F, 0), 1e-4);
    assert_vec_near(apart.point, v3(4.2F, 5.6F, 0), 1e-3);
    a.centre = v3(0, 0, 4);
    assert_near(convex_separation(&a, &b, FAR).gap, -1, 1e-4);
}

TEST(a_ball_is_as_far_from_a_turned_box_as_from_its_nearest_point) {
    Random random = {1};
    for (int i = 0; i < 500; i++) {
        Vec3 half = v3_add(v3_splat(12), v3_scale(random_in_ball(&random), 8));
        Convex b = placed(CONVEX_BOX, half, v3(100, -50, 20), v3_scale(random_in_ball(&random), 180));
        Vec3 local = v3_unit(random_in_ball(&random));
        local = v3_scale(local, random_between(&random, 36, 80));
        Convex a = ball(4, v3_add(b.centre, axes_rotate(&b.axes, local)));
        Vec3 nearest = v3_min(v3_max(local, v3_neg(half)), half);
        Separation apart = convex_separation(&a, &b, FAR);
        assert_near(apart.gap, v3_distance(local, nearest) - 4, 0.01);
        assert_vec_near(apart.normal, axes_rotate(&b.axes, v3_unit(v3_sub(local, nearest))), 0.02);
    }
}

/* Shapes with flat faces meet each other with rounded edges, so the nearest point is on the core. */
TEST(a_capsule_beside_a_boxs_edge_is_as_far_as_from_its_core) {
    Convex a = placed(CONVEX_CAPSULE, v3(2, 2, 8), v3(20, 20, 0), v3(0, 0, 0)),
           b = box(v3(10, 10, 10), v3(0, 0, 0));
    assert_near(convex_separation(&a, &b, FAR).gap, sqrtf(2) * (10 + b.rounding) - b.rounding - 2, 0.01);
}

TEST(crossed_capsules_are_apart_by_their_axes) {
    Convex a = placed(CONVEX_CAPSULE, v3(2, 2, 20), v3(3, 5, 10), v3(90, 0, 0));
    Convex b = placed(CONVEX_CAPSULE, v3(3, 3, 20), v3(0, 0, 0), v3(0, 0, 90));
    Separation apart = convex_separation(&a, &b, FAR);
    assert_near(apart.gap, 5, 1e-3);
    assert_vec_near(apart.normal, v3(0, 0, 1), 1e-3);
}

TEST(a_cylinder_is_round_on_its_side_and_flat_on_its_end) {
    Convex drum = placed(CONVEX_CYLINDER, v3(8, 8, 12), v3(0, 0, 0), v3(0, 0, 0));
    for (int degrees = 0; degrees < 360; degrees += 17) {
        Convex beside = ball(1, v3_scale(angles_axes(v3(0, (float)degrees, 0)).x, 15));
        assert_near(convex_separation(&beside, &drum, FAR).gap, 6, 0.01);
    }
    Convex above = ball(1, v3(4, -3, 20));
    assert_near(convex_separation(&above, &drum, FAR).gap, 7, 0.01);
}

TEST(the_order_of_two_shapes_only_turns_the_normal_round) {
    Random random = {2};
    for (int i = 0; i < 400; i++) {
        Vec3 centre = v3_scale(v3_unit(random_in_ball(&random)), 30);
        Convex a = placed((ConvexKind)(i % 4), v3(5, 5, i % 4 ? 9 : 5), centre,
                          v3_scale(random_in_ball(&random), 180));
        Convex b = placed(CONVEX_BOX, v3(4, 7, 9), v3(0, 0, 0), v3_scale(random_in_ball(&random), 180));
        Separation one = convex_separation(&a, &b, FAR), other = convex_separation(&b, &a, FAR);
        assert_near(one.gap, other.gap, 0.02);
        assert_vec_near(one.normal, v3_neg(other.normal), 0.05);
    }
}

TEST(boxes_deep_in_each_other_part_by_the_shortest_way) {
    Convex a = box(v3(10, 10, 10), v3(1, 2, 14)), b = box(v3(10, 10, 10), v3(0, 0, 0));
    Separation apart = convex_separation(&a, &b, FAR);
    assert_true(apart.is_deep);
    assert_near(apart.gap, -6, 1e-3);
    assert_vec_near(apart.normal, v3(0, 0, 1), 1e-4);
}

TEST(a_search_that_stops_early_still_tells_far_from_near) {
    Convex a = placed(CONVEX_BOX, v3(5, 5, 5), v3(200, 40, 0), v3(10, 20, 30)),
           b = box(v3(5, 5, 5), v3(0, 0, 0));
    float gap = convex_separation(&a, &b, FAR).gap;
    assert_true(convex_separation(&a, &b, 10).gap > 10);
    assert_near(convex_separation(&a, &b, gap + 1).gap, gap, 1e-3);
}

TEST(a_sweep_stops_a_skin_short_and_misses_what_it_passes) {
    Convex a = ball(2, v3(-50, 0, 0)), wall = box(v3(0.5F, 10, 10), v3(0, 0, 0));
    Separation hit;
    assert_near(convex_sweep(&a, &wall, v3(100, 0, 0), 0.5F, &hit) * 100, 47, 0.05);
    assert_vec_near(hit.normal, v3(-1, 0, 0), 1e-3);
    assert_true(convex_sweep(&a, &wall, v3(40, 0, 0), 0.5F, &hit) > 1);
    assert_true(convex_sweep(&a, &wall, v3(-100, 0, 0), 0.5F, &hit) > 1);
    a.centre.z = 13;
    assert_true(convex_sweep(&a, &wall, v3(100, 0, 0), 0.5F, &hit) > 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_balls_are_apart_by_their_centres_less_their_radii),
        cmocka_unit_test(a_ball_is_as_far_from_a_turned_box_as_from_its_nearest_point),
        cmocka_unit_test(a_capsule_beside_a_boxs_edge_is_as_far_as_from_its_core),
        cmocka_unit_test(crossed_capsules_are_apart_by_their_axes),
        cmocka_unit_test(a_cylinder_is_round_on_its_side_and_flat_on_its_end),
        cmocka_unit_test(the_order_of_two_shapes_only_turns_the_normal_round),
        cmocka_unit_test(boxes_deep_in_each_other_part_by_the_shortest_way),
        cmocka_unit_test(a_search_that_stops_early_still_tells_far_from_near),
        cmocka_unit_test(a_sweep_stops_a_skin_short_and_misses_what_it_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
