/* From input to the UserCommand, and from snapshots to the camera. */
#include "client/camera.h"
#include "tests/client/client_rig.h"

TEST(a_tap_between_two_ticks_counts_once) {
    ClientRig *rig = client_rig_create(NULL, false);
    client_rig_command(rig, "+jump; -jump; +forward; -forward");
    UserCommand first = client_rig_take_command(rig), second = client_rig_take_command(rig);
    assert_int_equal(first.buttons, BUTTON_JUMP);
    assert_near(first.forward, 1, 0);
    assert_int_equal(second.buttons, 0);
    assert_near(second.forward, 0, 0);
    client_rig_destroy(rig);
}

TEST(held_keys_and_the_stick_add_up_to_one_at_most) {
    ClientRig *rig = client_rig_create(NULL, false);
    client_rig_command(rig, "+back; +moveleft; +moveright; +duck; +speed; +use; +attack");
    rig->module->steer(rig->client, 0, 0, -0.5F, 0.25F);
    for (int tick = 0; tick < 2; tick++) {
        UserCommand command = client_rig_take_command(rig);
        assert_near(command.forward, -1, 0);
        assert_near(command.right, 0.25, 0);
        assert_int_equal(command.buttons, BUTTON_DUCK | BUTTON_WALK | BUTTON_USE | BUTTON_ATTACK);
    }
    scratch_expect_clean(rig->scratch);
    client_rig_destroy(rig);
}

TEST(a_turn_shows_at_once_and_is_sent_once) {
    ClientRig *rig = client_rig_create(NULL, true);
    rig->snapshot.view.angles = v3(80, 10, 0);
    client_rig_wait(rig, 1);
    rig->module->steer(rig->client, 500, 15, 0, 0);
    rig->module->steer(rig->client, -4, 5, 0, 0); /* back from the limit, not from 580 */
    const Scene *scene = client_rig_draw(rig, 0);
    assert_near(scene->angles.x, VIEW_PITCH_LIMIT - 4, 1e-3);
    assert_near(scene->angles.y, 30, 1e-3);
    assert_near(client_rig_take_command(rig).yaw, 20, 0);
    assert_near(client_rig_take_command(rig).yaw, 0, 0);
    client_rig_destroy(rig);
}

TEST(the_eye_moves_between_ticks) {
    ClientRig *rig = client_rig_create(NULL, true);
    rig->snapshot.view.eye.x = 8;
    client_rig_wait(rig, 1);
    assert_near(client_rig_draw(rig, 0.25F)->eye.x, 2, 1e-4);
    client_rig_destroy(rig);
}

/* How far the camera has risen by the end of the tick in which the eye rises 16 units. */
static float rise_in_one_tick(ClientRig *rig, bool on_ground) {
    View *view = &rig->snapshot.view;
    view->on_ground = on_ground;
    client_rig_wait(rig, 1);
    view->eye.z += 16;
    client_rig_wait(rig, 1);
    float risen = client_rig_draw(rig, 1)->eye.z - view->previous_eye.z;
    view->previous_eye = view->eye;
    client_rig_wait(rig, TICKS_PER_SECOND / 2);
    assert_near(client_rig_draw(rig, 1)->eye.z, view->eye.z, 0.01);
    return risen;
}

TEST(a_stair_is_smoothed_and_a_jump_is_not) {
    ClientRig *rig = client_rig_create(NULL, true);
    assert_near(rise_in_one_tick(rig, true), 4, 2);
    assert_near(rise_in_one_tick(rig, false), 16, 1e-3);
    client_rig_destroy(rig);
}

TEST(a_point_is_projected_by_the_field_of_view) {
    Camera camera = camera_place(&(CameraLag){0}, &(View){.angles = {0, 90, 0}}, 1, v3_splat(0), 90);
    float x, y;
    assert_true(camera_project(&camera, 1280, 720, v3(100, 100, 0), &x, &y)); /* the edge of a 4:3 window */
    assert_near(x, 640 + 480, 0.1);
    assert_near(y, 360, 0.1);
    assert_false(camera_project(&camera, 1280, 720, v3(0, -100, 0), &x, &y));
}

TEST(another_version_of_the_engine_is_refused) {
    assert_null(scuff_client_module(CLIENT_API_VERSION + 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tap_between_two_ticks_counts_once),
        cmocka_unit_test(held_keys_and_the_stick_add_up_to_one_at_most),
        cmocka_unit_test(a_turn_shows_at_once_and_is_sent_once),
        cmocka_unit_test(the_eye_moves_between_ticks),
        cmocka_unit_test(a_stair_is_smoothed_and_a_jump_is_not),
        cmocka_unit_test(a_point_is_projected_by_the_field_of_view),
        cmocka_unit_test(another_version_of_the_engine_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
