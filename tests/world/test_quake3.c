/* IBSP46 and FBSP. Each test runs on both. */
#include "tests/support/test.h"
#include "tests/world/maps.h"

#define NO_SIZE v3(0, 0, 0)

static void in_both_formats(void (*check)(const World *world, const Map *map)) {
    for (int is_fbsp = 0; is_fbsp < 2; is_fbsp++) {
        Scratch *scratch = scratch_create();
        Bytes bytes = make_arena(is_fbsp, "{ \"classname\" \"worldspawn\" }");
        World *world = load_map_bytes(scratch, &bytes);
        scratch_expect_clean(scratch);
        check(world, world_map(world));
        world_free(world);
        ARRAY_FREE(bytes);
        scratch_destroy(scratch);
    }
}

#define IN_BOTH(name)                                                                                        \
    static void name##_in(const World *world, const Map *map);                                               \
    TEST(name) {                                                                                             \
        in_both_formats(name##_in);                                                                          \
    }                                                                                                        \
    static void name##_in(const World *world __attribute__((unused)), const Map *map)

static Trace drop(const Map *map, float x, float y, uint32_t mask) {
    return map->trace(map, 0, v3(x, y, 400), v3(x, y, -400), NO_SIZE, mask);
}

IN_BOTH(brushes_have_contents_and_textures) {
    assert_int_equal(drop(map, -1, 0, MASK_SOLID).texture, ARENA_STONE);
    assert_int_equal(drop(map, 1, 0, MASK_SOLID).texture, ARENA_METAL);
    assert_int_equal(drop(map, 250, 250, MASK_SOLID).texture, ARENA_METAL);
    assert_int_equal(drop(map, 450, 450, MASK_SOLID).texture, ARENA_METAL);
    assert_int_equal(drop(map, 450, 450, MASK_PLAYER).texture, ARENA_CLIP);
    assert_int_equal(map->trace(map, 0, v3(0, 0, 9), v3(0, 0, 999), NO_SIZE, MASK_SOLID).contents,
                     CONTENTS_SKY);
    assert_int_equal(map->textures[ARENA_METAL].surface_flags, 0x1000);
    assert_true(map->textures[ARENA_CAULK].hidden && !map->textures[ARENA_STONE].hidden);
    MapLiquid water = map->liquid(map, 0, v3(-300, -300, 1), MASK_LIQUID);
    assert_true(water.contents == CONTENTS_WATER && water.texture == ARENA_WATER && water.level == 64);
    assert_int_equal(map->contents(map, 0, v3(0, 0, -900)), CONTENTS_SOLID);
    assert_int_equal(map->contents(map, 1, v3(0, 0, 0)), CONTENTS_OTHER);
    assert_near(map->trace_player(map, 0, v3(0, 450, 1), v3(500, 450, 1), false).end.x, 400 - 15, 0.05);
}

IN_BOTH(buried_sides_are_no_polygons) {
    uint32_t found[8];
    assert_int_equal(map->find_polygons(map, 0, bounds_around(v3(0, 0, -30), v3_splat(4)), found, 8), 0);
    assert_int_equal(map->find_polygons(map, 0, bounds_around(v3(250, 250, 0), v3_splat(60)), found, 8), 1);
    /* The two halves of the ramp are one polygon, open everywhere but at its foot, with no floor under it. */
    assert_int_equal(map->find_polygons(map, 0, bounds_around(v3(-200, 200, 0), v3_splat(4)), found, 8), 1);
    assert_int_equal(map->polygons[found[0]].vertex_count, 4);
    assert_int_equal(__builtin_popcount(map->polygons[found[0]].open_edges), 3);
}

IN_BOTH(bevels_keep_a_box_from_floating_over_a_ridge) {
    Trace trace = map->trace(map, 0, v3(-310, 200, 400), v3(-310, 200, 0), v3_splat(16), MASK_SOLID);
    assert_near(trace.end.z, 116, 0.05);
    assert_int_equal(trace.texture, ARENA_STONE);
    assert_int_equal(map->solids[3].plane_count, 5);
}

IN_BOTH(patches_collide_along_their_curve) {
    for (int x = 110; x < 300; x += 7) {
        float share = (float)(x - 100) / 200;
        Trace trace = drop(map, (float)x, -200, MASK_SOLID);
        assert_near(trace.end.z, 200 * share * (1 - share), 1.05);
        assert_int_equal(trace.texture, ARENA_CURVE);
    }
    assert_near(map->trace_player(map, 0, v3(200, -200, 300), v3(200, -200, 1), false).end.z, 50, 0.1);
    uint32_t found[8];
    assert_int_equal(map->find_polygons(map, 0, bounds_around(v3(210, -200, 49), v3_splat(2)), found, 8), 1);
    assert_true(map->polygons[found[0]].plane.normal.z > 0.9F);
}

IN_BOTH(faces_face_up_and_keep_their_light) {
    assert_near(map->textures[ARENA_STONE].floor_area, 512 * 1024, 1);
    assert_near(map->textures[ARENA_CURVE].area, 200 * 229.6, 100); /* The parabola is 229.6 units long. */
    assert_true(map->textures[ARENA_CURVE].floor_area > 0);
    const WorldVertex *on_patch = &world->vertices[world->faces[1].first_vertex + 3];
    assert_near(on_patch->texture[0], on_patch->position.x / 64, 1e-4);
    assert_near(on_patch->light[1], 0.75, 1e-4);
    assert_int_equal(on_patch->colour[3], 40);
    assert_true(world->is_lit && world->page_count == 1 && world->faces[0].page == 0 &&
                world->pages[0] == 77);

    WorldLight light = world_light_at(world, v3(32, 100, 70), NULL);
    assert_near(light.ambient.x * 255, 85, 0.01);
    assert_near(light.directed.y, 1, 1e-4);
    assert_near(light.direction.z, 1, 1e-4);
}

IN_BOTH(clusters_see_what_their_rows_say) {
    bool visible[3];
    assert_int_equal(map->family, MAP_QUAKE3);
    world_visible_leaves(world, world_find_leaf(world, v3(9, 0, 9)), visible);
    assert_true(!visible[0] && visible[1] && !visible[2]);
    world_visible_leaves(world, world_find_leaf(world, v3(-9, 0, 9)), visible);
    assert_true(!visible[0] && visible[1] && visible[2]);
    assert_int_equal(world->leaf_faces[world->leaves[1].first_face], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brushes_have_contents_and_textures),
        cmocka_unit_test(buried_sides_are_no_polygons),
        cmocka_unit_test(bevels_keep_a_box_from_floating_over_a_ridge),
        cmocka_unit_test(patches_collide_along_their_curve),
        cmocka_unit_test(faces_face_up_and_keep_their_light),
        cmocka_unit_test(clusters_see_what_their_rows_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
