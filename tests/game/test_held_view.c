/* What the window shows of a held prop, and of what could be picked up. */
#include "tests/game/loads.h"

#define FRAME_RATE 144.0
#define Y (-1000.0F)

static const char *key_for(void *context, const char *command) {
    (void)context;
    return command;
}

static const Scene *draw(Lab *lab, float blend) {
    client_module_draw(session_client(lab->session), session_snapshot(lab->session),
                       &(ClientFrame){1280, 720, blend, .key_for = key_for});
    return &lab->recorder.scene;
}

static void move_mouse(Lab *lab, float pitch, float yaw) {
    ClientModule *client = session_client(lab->session);
    client->exports.steer(client->client, pitch, yaw, 0, 0);
}

/* The newest prop. */
static const Visual *held_in(const Scene *scene) {
    const Visual *held = NULL;
    for (size_t i = 0; i < scene->snapshot->visual_count; i++)
        held = scene->snapshot->visuals[i].is_prop && (!held || scene->snapshot->visuals[i].id > held->id)
                   ? &scene->snapshot->visuals[i]
                   : held;
    assert_non_null(held);
    return held;
}

/* The direction in which the camera sees one corner of it. */
static Vec3 corner_on_screen(const Scene *scene) {
    const Visual *held = held_in(scene);
    Vec3 corner = v3_add(v3_lerp(held->previous_origin, held->origin, scene->blend),
                         quat_rotate(quat_lerp(held->previous_rotation, held->rotation, scene->blend),
                                     v3_scale(held->size, 0.5F)));
    Axes axes = angles_axes(scene->angles);
    return v3_unit(axes_unrotate(&axes, v3_sub(corner, scene->eye)));
}

/* Runs as the window does, with the mouse going to and fro at up to so many degrees a second. Returns the
 * most degrees by which the prop strays from where it was on screen. */
static float wander(Lab *lab, const char *script, double seconds, float mouse) {
    Vec3 start = corner_on_screen(draw(lab, 1));
    session_queue(lab->session, script, strlen(script), "test", 1);
    float most = 0;
    double owed = 0;
    for (int frame = 0; frame < seconds * FRAME_RATE; frame++) {
        float yaw = mouse * sinf((float)(frame / FRAME_RATE) * 6) / (float)FRAME_RATE;
        move_mouse(lab, 0, yaw);
        owed += TICKS_PER_SECOND / FRAME_RATE;
        if (owed >= 1) {
            owed -= 1;
            session_run_queue(lab->session);
            session_tick(lab->session);
        }
        most = maxf(most, v3_distance(corner_on_screen(draw(lab, (float)owed)), start) / RADIANS_PER_DEGREE);
    }
    return most;
}

TEST(a_held_prop_keeps_its_place_on_screen) {
    static const struct {
        const char *name, *script;
        float mouse, most;
    } moves[] = {
        {"standing", "", 0, 0.01F},
        {"running", "+forward; sleep 0.5; -forward; +moveleft; sleep 0.4; -moveleft; +back; sleep 0.4; -back",
         0, 0.1F},
        {"turning", "", 360, 0.3F},
        {"running and turning", "+forward; sleep 1.2; -forward", 240, 0.3F},
        {"ducking", "+duck; sleep 0.7; -duck", 0, 0.1F},
        {"jumping", "+jump; sleep 0.1; -jump", 0, 0.3F},
    };
    for (const Load *load = loads; load < loads + COUNT_OF(loads); load++) {
        Lab *lab = lab_open(ROOM_LAB | ROOM_ON_SCREEN, LOAD_SURFACES);
        pick_up(lab, load, v3(-500, Y, 1), 0);
        for (size_t i = 0; i < COUNT_OF(moves); i++) {
            float strayed = wander(lab, moves[i].script, 2.1, moves[i].mouse);
            require(strayed < moves[i].most, "%s strayed %g degrees while %s", load->name, strayed,
                    moves[i].name);
        }
        lab_close(lab);
    }
}

TEST(it_keeps_its_place_on_lifts_and_stairs) {
    for (const Load *load = loads; load < loads + 2; load++) {
        Lab *lab = lab_open(ROOM_COURSE | ROOM_ON_SCREEN, LOAD_SURFACES);
        pick_up(lab, load, v3(320, -256, 9), 90);
        float strayed = wander(lab, "ent_fire lift", 2.5, 0);
        assert_true(lab_state(lab, "player").event.origin.z > 100);
        require(strayed < 0.1F, "%s strayed %g degrees on a lift", load->name, strayed);
        lab_close(lab);

        lab = lab_open(ROOM_LAB | ROOM_ON_SCREEN, LOAD_SURFACES);
        for (int step = 1; step <= 4; step++)
            lab_run(lab, "spawn func_wall origin \"%d %g 0\" mins \"0 -64 0\" maxs \"500 64 %d\"",
                    64 + 40 * step, Y, 16 * step);
        pick_up(lab, load, v3(0, Y, 1), 0);
        strayed = wander(lab, "+forward; sleep 1.2; -forward", 1.5, 0);
        assert_near(lab_state(lab, "player").event.origin.z, 64, 0.2);
        require(strayed < 0.1F, "%s strayed %g degrees on stairs", load->name, strayed);
        lab_close(lab);

        lab = lab_open(ROOM_LAB | ROOM_ON_SCREEN, LOAD_SURFACES);
        lab_prop(lab, "deck", "wood", v3(0, Y, 20), "size \"64 64 4\"");
        lab_run(lab,
                "spawn phys_slideconstraint targetname rail attach1 deck origin \"0 %g 20\" slideaxis \"0 %g "
                "30\"; ent_fire rail SetVelocity 0",
                Y, Y);
        pick_up(lab, load, v3(0, Y, 23), 0);
        strayed = wander(lab, "ent_fire rail SetVelocity 60", 2, 0);
        assert_true(lab_state(lab, "player").event.origin.z > 100);
        require(strayed < 1.5F, "%s strayed %g degrees on a platform that is a prop", load->name, strayed);
        lab_close(lab);
    }
}

TEST(the_view_stays_while_the_mouse_turns_the_prop) {
    Lab *lab = lab_open(ROOM_LAB | ROOM_ON_SCREEN, LOAD_SURFACES);
    lab_stand(lab, v3(0, Y, 1), 0, 0);
    lab_run(lab, "+rotate; turn 0 10; sleep 0.1; -rotate");
    assert_near(draw(lab, 0)->angles.y, 10, 1e-3); /* With empty hands it looks round as ever. */
    pick_up(lab, &loads[1], v3(0, Y, 1), 0);
    lab_run(lab, "+rotate");
    move_mouse(lab, 120, 0);
    assert_near(draw(lab, 0.5F)->angles.x, 0, 0);
    lab_run(lab, "sleep 1; -rotate");
    assert_near(draw(lab, 0.5F)->angles.x, 0, 0);
    assert_near(quat_rotate(held_in(draw(lab, 1))->rotation, v3(0, 0, 1)).z, -0.5, 0.01);
    lab_close(lab);
}

TEST(a_crate_that_a_wall_pushes_back_sinks_below_the_line_of_sight) {
    Lab *lab = lab_open(ROOM_LAB | ROOM_ON_SCREEN, LOAD_SURFACES);
    pick_up(lab, &loads[1], v3(1800, Y, 1), 0);
    lab_run(lab, "+forward; sleep 2");
    const Scene *scene = draw(lab, 1);
    assert_true(scene->snapshot->view.carrying);
    assert_true(held_in(scene)->origin.z + 14 < scene->eye.z - 4);
    lab_close(lab);
}

TEST(the_crosshair_tells_what_use_will_do) {
    static const struct {
        const char *entity, *hint;
        bool lifts;
    } cases[] = {
        {"prop_physics size 16 overridescript mass,34.9", "[+use] lift 35 kg", true},
        {"prop_physics size 16 overridescript mass,0.2495", "[+use] lift 250 g", true},
        {"prop_physics size 16 overridescript mass,35.1", "too heavy to lift: 36 kg", false},
        {"prop_physics size \"2 140 2\" overridescript mass,3", "too large to lift", false},
        {"prop_physics size 16 overridescript mass,2.45 spawnflags 72", "[+use] lift 2.5 kg", true},
        {"prop_physics size 16 overridescript mass,3 spawnflags 512", NULL, false},
        {"prop_physics size 16 overridescript mass,3 spawnflags 8", NULL, false},
        {"prop_physics size 16 overridescript mass,90 OnPlayerUse a,Wake", "[+use] use", false},
        {"func_button mins \"-8 -8 -8\" maxs \"8 8 8\"", "[+use] use", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Lab *lab = lab_open(ROOM_LAB | ROOM_ON_SCREEN, LOAD_SURFACES);
        lab_stand(lab, v3(0, Y, 1), 0, 0);
        lab_run(lab, "spawn %s targetname a origin \"60 %g %g\"", cases[i].entity, Y,
                session_snapshot(lab->session)->view.eye.z);
        draw(lab, 1);
        if (cases[i].hint)
            recorder_expect(&lab->recorder, cases[i].hint);
        else
            assert_true(!recorder_find(&lab->recorder, "lift") && !recorder_find(&lab->recorder, "use"));
        lab_run(lab, USE);
        require(session_snapshot(lab->session)->view.carrying == cases[i].lifts, "%s", cases[i].entity);
        lab_close(lab);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_prop_keeps_its_place_on_screen),
        cmocka_unit_test(it_keeps_its_place_on_lifts_and_stairs),
        cmocka_unit_test(the_view_stays_while_the_mouse_turns_the_prop),
        cmocka_unit_test(a_crate_that_a_wall_pushes_back_sinks_below_the_line_of_sight),
        cmocka_unit_test(the_crosshair_tells_what_use_will_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
