/* Convex hulls from planes: their corners, volume and inertia, and how much is behind a plane. */
#include "tests/physics/shapes.h"

TEST(a_box_has_its_corners_volume_and_inertia) {
    Arena arena = {0};
    Plane planes[6];
    box_planes(v3(2, 3, 6), v3(500, -300, 40), planes);
    const Hull *hull = hull_from_planes(&arena, planes, 6);
    require(hull, "there is no hull");
    assert_int_equal(hull->face_count, 6);
    assert_int_equal(hull->vertex_count, 8);
    assert_vec_near(hull->centre, v3(500, -300, 40), 1e-3);
    assert_vec_near(hull->bounds.max, v3(2, 3, 6), 1e-3);
    assert_near(hull->volume, 288, 0.01);
    assert_near(hull->inner_radius, 2, 1e-3);
    assert_near(hull->outer_radius, 7, 1e-3);
    assert_vec_near(hull->inertia.x, v3(15, 0, 0), 0.01);
    assert_vec_near(hull->inertia.z, v3(0, 0, 13.0F / 3), 0.01);
    const HullFace *top = hull_face_towards(hull, v3(0.3F, -0.3F, 0.9F));
    assert_vec_near(top->plane.normal, v3(0, 0, 1), 0);
    assert_near(top->area, 24, 0.01);
    arena_free(&arena);
}

TEST(a_tetrahedron_has_its_centre_a_quarter_of_the_way_up) {
    Arena arena = {0};
    const Plane planes[] = {
        {{-1, 0, 0}, 0}, {{0, -1, 0}, 0}, {{0, 0, -1}, 0}, {v3_unit(v3(1, 1, 1)), 12 / sqrtf(3)}};
    const Hull *hull = hull_from_planes(&arena, planes, 4);
    require(hull, "there is no hull");
    assert_int_equal(hull->vertex_count, 4);
    assert_near(hull->volume, 12 * 12 * 12 / 6.0, 0.05);
    assert_vec_near(hull->centre, v3(3, 3, 3), 1e-3);
    assert_near(hull->inertia.x.x, 12 * 12 * 3 / 40.0, 0.01);
    assert_near(hull->inertia.x.y, 12 * 12 / 80.0, 0.01);
    for (const HullFace *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        Vec3 turn =
            v3_cross(v3_sub(face->corners[1], face->corners[0]), v3_sub(face->corners[2], face->corners[0]));
        assert_vec_near(v3_unit(turn), face->plane.normal, 1e-3);
    }
    arena_free(&arena);
}

TEST(a_plane_that_cuts_nothing_makes_no_face) {
    Arena arena = {0};
    Plane planes[7] = {[6] = {{0, 0.6F, 0.8F}, 100}};
    box_planes(v3(5, 5, 5), v3(0, 0, 0), planes);
    const Hull *hull = hull_from_planes(&arena, planes, 7);
    require(hull, "there is no hull");
    assert_int_equal(hull->face_count, 6);
    assert_near(hull->volume, 1000, 0.05);
    arena_free(&arena);
}

TEST(planes_that_enclose_nothing_or_are_too_many_make_no_hull) {
    Arena arena = {0};
    Plane planes[HULL_PLANE_LIMIT + 1];
    box_planes(v3(5, 5, -1), v3(0, 0, 0), planes);
    assert_null(hull_from_planes(&arena, planes, 6));
    box_planes(v3(5, 5, 0), v3(0, 0, 0), planes);
    assert_null(hull_from_planes(&arena, planes, 6));
    box_planes(v3(5, 5, 5), v3(0, 0, 0), planes);
    for (int i = 6; i <= HULL_PLANE_LIMIT; i++)
        planes[i] = (Plane){angles_axes(v3(0, (float)i * 2.9F, 0)).x, 5};
    assert_non_null(hull_from_planes(&arena, planes, HULL_PLANE_LIMIT));
    assert_null(hull_from_planes(&arena, planes, HULL_PLANE_LIMIT + 1));
    arena_free(&arena);
}

TEST(the_share_behind_a_plane_has_the_right_volume_and_centre) {
    Arena arena = {0};
    Plane planes[6];
    box_planes(v3(6, 6, 6), v3(0, 0, 0), planes);
    const Hull *hull = hull_from_planes(&arena, planes, 6);
    require(hull, "there is no hull");
    Vec3 centre;
    assert_near(hull_share_behind(hull, (Plane){{0, 0, 1}, -3}, &centre), 0.25, 1e-4);
    assert_vec_near(centre, v3(0, 0, -4.5F), 1e-3);
    assert_near(hull_share_behind(hull, (Plane){{2, 0, 2}, 0}, &centre), 0.5, 1e-4);
    assert_vec_near(centre, v3(-2, 0, -2), 1e-3);
    assert_near(hull_share_behind(hull, (Plane){{0, 0, 1}, 7}, &centre), 1, 1e-4);
    assert_near(hull_share_behind(hull, (Plane){{0, 0, 1}, -7}, &centre), 0, 1e-4);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_has_its_corners_volume_and_inertia),
        cmocka_unit_test(a_tetrahedron_has_its_centre_a_quarter_of_the_way_up),
        cmocka_unit_test(a_plane_that_cuts_nothing_makes_no_face),
        cmocka_unit_test(planes_that_enclose_nothing_or_are_too_many_make_no_hull),
        cmocka_unit_test(the_share_behind_a_plane_has_the_right_volume_and_centre),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
