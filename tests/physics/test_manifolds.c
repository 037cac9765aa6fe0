/* The points at which shapes touch each other, and the polygons of a map. */
#include "lib/physics/collision/mesh_contact.h"
#include "tests/physics/floor.h"
#include "tests/physics/shapes.h"

#define MARGIN 0.5F

static Manifold on_slab(Convex shape) {
    Convex slab = box(v3(50, 50, 5), v3(0, 0, -5));
    Manifold manifold;
    manifold_between(&shape, &slab, MARGIN, &manifold);
    return manifold;
}

static Bounds bounds_of(const Manifold *manifold) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int i = 0; i < manifold->count; i++)
        bounds = bounds_with(bounds, manifold->points[i].at);
    return bounds;
}

TEST(a_box_on_its_face_touches_at_its_four_corners) {
    Manifold manifold = on_slab(box(v3(4, 6, 3), v3(10, 0, 3.2F)));
    assert_int_equal(manifold.count, 4);
    assert_vec_near(manifold.normal, v3(0, 0, 1), 1e-5);
    assert_vec_near(bounds_of(&manifold).min, v3(6, -6, 0.2F), 1e-3);
    assert_vec_near(bounds_of(&manifold).max, v3(14, 6, 0.2F), 1e-3);
    for (int i = 0; i < manifold.count; i++)
        assert_near(manifold.points[i].gap, 0.2, 1e-4);
}

TEST(nothing_is_found_beyond_the_margin) {
    assert_int_equal(on_slab(box(v3(4, 4, 4), v3(0, 0, 4.6F))).count, 0);
    assert_int_equal(on_slab(ball(4, v3(0, 0, 4.6F))).count, 0);
    Manifold none = {0};
    assert_true(isinf(manifold_least_gap(&none)));
}

TEST(an_overhanging_box_is_held_only_over_what_is_under_it) {
    Manifold manifold = on_slab(box(v3(10, 10, 2), v3(46, 0, 2)));
    assert_int_equal(manifold.count, 4);
    assert_near(bounds_of(&manifold).min.x, 36, 0.01);
    assert_near(bounds_of(&manifold).max.x, 50, 0.1);
}

TEST(an_edge_gives_two_points_and_a_ball_one) {
    Manifold edge = on_slab(placed(CONVEX_BOX, v3(8, 4, 4), v3(0, 0, 4 * sqrtf(2)), v3(0, 0, 45)));
    assert_int_equal(edge.count, 2);
    assert_near(bounds_size(bounds_of(&edge)).x, 16, 0.01);
    Manifold point = on_slab(ball(4, v3(7, 8, 3.9F)));
    assert_int_equal(point.count, 1);
    assert_vec_near(point.points[0].at, v3(7, 8, -0.1F), 1e-3);
    assert_near(point.points[0].gap, -0.1, 1e-4);
}

TEST(round_shapes_on_their_sides_touch_along_a_line) {
    Manifold capsule = on_slab(placed(CONVEX_CAPSULE, v3(3, 3, 13), v3(0, 0, 3), v3(90, 0, 0)));
    assert_int_equal(capsule.count, 2);
    assert_vec_near(bounds_size(bounds_of(&capsule)), v3(20, 0, 0), 0.01);
    Manifold cylinder = on_slab(placed(CONVEX_CYLINDER, v3(3, 3, 13), v3(0, 0, 3), v3(90, 0, 0)));
    assert_int_equal(cylinder.count, 2);
    assert_vec_near(bounds_size(bounds_of(&cylinder)), v3(26, 0, 0), 0.01);
}

TEST(reducing_keeps_the_deepest_point_and_a_wide_footing) {
    Manifold ring = {.normal = {0, 0, 1}, .count = 16};
    for (int i = 0; i < ring.count; i++)
        ring.points[i] =
            (ManifoldPoint){v3_scale(angles_axes(v3(0, 22.5F * (float)i, 0)).x, 10), i == 5 ? -1 : 0, 0};
    manifold_reduce(&ring);
    assert_int_equal(ring.count, MANIFOLD_KEPT);
    assert_near(manifold_least_gap(&ring), -1, 0);
    for (int i = 0; i < ring.count; i++)
        for (int j = 0; j < i; j++)
            assert_true(v3_distance(ring.points[i].at, ring.points[j].at) > 14);
}

static int on_floor(Convex shape, Vec3 motion, Manifold manifolds[MESH_MANIFOLD_LIMIT]) {
    PhysicsMap map = floor_map();
    MeshQuery query = {.map = &map,
                       .polygons = (const uint32_t[]){0, 1},
                       .polygon_count = 2,
                       .shape = &shape,
                       .motion = motion,
                       .speculative_margin = 0.15F,
                       .anchor = shape.centre};
    return mesh_contacts(&query, manifolds);
}

TEST(a_seam_holds_a_box_straight_up_with_each_sides_texture) {
    Manifold manifolds[MESH_MANIFOLD_LIMIT];
    assert_int_equal(on_floor(box(v3(8, 8, 8), v3(-2, 0, 7.98F)), v3(10, 0, 0), manifolds), 1);
    assert_vec_near(manifolds[0].normal, v3(0, 0, 1), 0);
    int counts[2] = {0};
    for (const ManifoldPoint *point = manifolds[0].points; point < manifolds[0].points + manifolds[0].count;
         point++) {
        assert_true(point->texture == WEST_TEXTURE ? point->at.x < 0.1F : point->at.x > -0.1F);
        counts[point->texture]++;
    }
    assert_true(counts[WEST_TEXTURE] >= 2 && counts[EAST_TEXTURE] >= 2);
}

TEST(a_falling_shape_has_contacts_as_far_ahead_as_it_will_go) {
    Manifold manifolds[MESH_MANIFOLD_LIMIT];
    assert_int_equal(on_floor(ball(4, v3(50, 0, 24)), v3(0, 0, -15), manifolds), 0);
    assert_int_equal(on_floor(ball(4, v3(50, 0, 24)), v3(0, 0, -25), manifolds), 1);
    assert_near(manifold_least_gap(&manifolds[0]), 20, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_on_its_face_touches_at_its_four_corners),
        cmocka_unit_test(nothing_is_found_beyond_the_margin),
        cmocka_unit_test(an_overhanging_box_is_held_only_over_what_is_under_it),
        cmocka_unit_test(an_edge_gives_two_points_and_a_ball_one),
        cmocka_unit_test(round_shapes_on_their_sides_touch_along_a_line),
        cmocka_unit_test(reducing_keeps_the_deepest_point_and_a_wide_footing),
        cmocka_unit_test(a_seam_holds_a_box_straight_up_with_each_sides_texture),
        cmocka_unit_test(a_falling_shape_has_contacts_as_far_ahead_as_it_will_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
