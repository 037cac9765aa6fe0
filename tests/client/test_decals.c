#include "client/decals.h"
#include "tests/client/client_rig.h"

static void mark(ClientRig *rig, uint32_t visual, Vec3 origin, Vec3 normal) {
    client_rig_send(rig, (Event){.kind = EVENT_BULLET,
                                 .origin = origin,
                                 .normal = normal,
                                 .visual = visual,
                                 .decal = client_rig_name(rig, "textures/decals/hole")});
}

static Visual box_at(Vec3 origin) {
    return (Visual){.id = 7,
                    .size = {32, 32, 32},
                    .origin = origin,
                    .previous_origin = origin,
                    .rotation = QUAT_IDENTITY,
                    .previous_rotation = QUAT_IDENTITY,
                    .alpha = 1};
}

TEST(a_mark_lies_on_the_floor_and_the_oldest_goes) {
    ClientRig *rig = client_rig_create(NULL, true);
    for (int i = 0; i <= DECAL_LIMIT; i++)
        mark(rig, 0, v3((float)i, -1000, 0), v3(0, 0, 1));
    const Scene *scene = client_rig_draw(rig, 1);
    assert_int_equal(scene->sprite_count, DECAL_LIMIT);
    Sprite oldest = scene->sprites[0];
    assert_near(oldest.origin.x, 1, 0);
    assert_near(v3_cross(oldest.right, oldest.up).z, 9, 0.01);
    assert_true(oldest.is_decal);
    rig->module->start_map(rig->client, world_map(rig->world), 1);
    assert_int_equal(client_rig_draw(rig, 1)->sprite_count, 0);
    client_rig_destroy(rig);
}

TEST(a_mark_moves_and_turns_with_its_prop_and_goes_with_it) {
    ClientRig *rig = client_rig_create(NULL, true);
    Visual visuals[2] = {{.id = 3}, box_at(v3(100, 0, 0))};
    rig->snapshot.visuals = visuals;
    rig->snapshot.visual_count = 2;
    visuals[1].origin.x = 105; /* the shot has already pushed it */
    mark(rig, 7, v3(84, 0, 0), v3(-1, 0, 0));
    assert_near(client_rig_draw(rig, 0.5F)->sprites[0].origin.x, 86.5, 0.01);

    visuals[0] = visuals[1];
    visuals[0].rotation = quat_about(v3(0, 0, 1), PI / 2);
    rig->snapshot.visual_count = 1;
    Sprite turned = client_rig_draw(rig, 1)->sprites[0];
    assert_near(v3_distance(turned.origin, v3(105, -16, 0)), 0, 0.01);
    assert_near(v3_unit(v3_cross(turned.right, turned.up)).y, -1, 0.001);

    rig->snapshot.visual_count = 0;
    assert_int_equal(client_rig_draw(rig, 1)->sprite_count, 0);
    client_rig_destroy(rig);
}

TEST(a_mark_near_an_edge_is_smaller) {
    ClientRig *rig = client_rig_create(NULL, true);
    Visual box = box_at(v3(0, 0, 0));
    rig->snapshot.visuals = &box;
    rig->snapshot.visual_count = 1;
    mark(rig, 7, v3(0, 0, 16), v3(0, 0, 1));
    mark(rig, 7, v3(15, 0, 16), v3(0, 0, 1));
    const Sprite *sprites = client_rig_draw(rig, 1)->sprites;
    assert_near(v3_length(sprites[0].right), 3, 0.01);
    assert_true(v3_length(sprites[1].right) < 2);
    client_rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mark_lies_on_the_floor_and_the_oldest_goes),
        cmocka_unit_test(a_mark_moves_and_turns_with_its_prop_and_goes_with_it),
        cmocka_unit_test(a_mark_near_an_edge_is_smaller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
