/* A reload touches only what uses a value that it changes. */
#include "engine/audio/audio.h"
#include "tests/game/lab.h"

#define SURFACES                                                                                             \
    "floor { friction 0.3 } ramp { friction 0.9 } water { density 1000 } wood { density 500 friction 0.9 } " \
    "steel { density 7800 } glass { density 2500 } "
#define RENUMBERED "added {} another {} " SURFACES

static bool is_asleep(Lab *lab, const char *name) {
    return lab_state(lab, name).event.asleep;
}

static void reload(Lab *lab, const char *surfaces) {
    lab_write_surfaces(lab, surfaces);
    assert_true(session_reload(lab->session));
}

/* Things sleep, scrape, roll, swing, shatter and walk. With `surfaces`, they are reloaded 20 times meanwhile.
 */
static Lab *run_busy_scene(const char *surfaces) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    lab_prop(lab, "sleeper", "wood", v3(0, -1400, 8), "size 16");
    lab_prop(lab, "part", "steel", v3(0, -1400, 20), "size 8 parentname sleeper");
    lab_prop(lab, "bob", "steel", v3(100, -1300, 300), "size 8");
    lab_run(lab, "spawn phys_ballsocket origin \"0 -1300 300\" attach1 bob");
    lab_prop(lab, "beam", "steel", v3(350, -1300, 300), "size \"100 4 4\"");
    lab_run(lab, "spawn phys_constraint origin \"300 -1300 300\" attach1 beam");
    lab_stand(lab, v3(-600, -800, 1), 0, 0);
    lab_run(lab, "sleep 2");
    lab_prop(lab, "slider", "wood", v3(-800, -1000, 8), "size 16 velocity \"800 0 0\"");
    lab_prop(lab, "ball", "wood", v3(-800, -1100, 8), "shape sphere size 16 velocity \"300 0 0\"");
    lab_prop(lab, "pane", "glass", v3(600, -1300, 100), "size 24 health 1");
    lab_run(lab, "watch *; +forward");
    for (int i = 0; i < 20; i++) {
        lab_run(lab, "sleep 0.1; play wood.impacthard; +attack; sleep 0.05; -attack");
        if (surfaces)
            reload(lab, i % 2 ? SURFACES : surfaces);
    }
    lab_run(lab, "sleep 1");
    return lab;
}

static void expect_same(const Heard *a, const Heard *b) {
    const Event *x = &a->event, *y = &b->event;
    assert_int_equal(x->kind, y->kind);
    assert_string_equal(a->entity, b->entity);
    assert_string_equal(a->surface, b->surface);
    assert_string_equal(a->other, b->other);
    assert_string_equal(a->sound, b->sound);
    assert_true(x->time == y->time && x->phase == y->phase && x->asleep == y->asleep);
    assert_true(x->voice.gain == y->voice.gain && x->pick.pitch == y->pick.pitch);
    assert_near(v3_distance(x->origin, y->origin), 0, 0);
    assert_near(v3_distance(x->velocity, y->velocity), 0, 0);
}

TEST(a_reload_that_changes_no_value_leaves_every_later_event_as_it_was) {
    Lab *plain = run_busy_scene(NULL);
    assert_true(is_asleep(plain, "sleeper"));
    assert_true(lab_count(plain, EVENT_SCRAPE, "slider") && lab_count(plain, EVENT_ROLL, "ball"));
    assert_true(lab_count(plain, EVENT_IMPACT, "debris") && lab_count(plain, EVENT_STEP, "player"));
    static const char *const scripts[] = {SURFACES, RENUMBERED};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        Lab *lab = run_busy_scene(scripts[i]);
        assert_true(is_asleep(lab, "sleeper"));
        assert_int_equal(lab->heard.count, plain->heard.count);
        for (size_t j = 0; j < lab->heard.count; j++) {
            const Heard *a = &lab->heard.items[j], *b = &plain->heard.items[j];
            expect_same(a, b);
            const char *sample = audio_sample_path(session_audio(lab->session), a->event.pick.sample),
                       *wanted = audio_sample_path(session_audio(plain->session), b->event.pick.sample);
            assert_string_equal(sample ? sample : "", wanted ? wanted : "");
        }
        lab_close(lab);
    }
    lab_close(plain);
}

TEST(a_new_density_wakes_what_has_it_and_what_rests_on_that) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    lab_prop(lab, "under", "wood", v3(0, -1000, 8), "size 16");
    lab_prop(lab, "over", "glass", v3(0, -1000, 20), "size 8");
    lab_prop(lab, "apart", "glass", v3(100, -1000, 4), "size 8");
    lab_run(lab, "sleep 3");
    assert_true(is_asleep(lab, "under") && is_asleep(lab, "over"));
    reload(lab, RENUMBERED "wood { density 900 }");
    assert_true(!is_asleep(lab, "under") && !is_asleep(lab, "over") && is_asleep(lab, "apart"));
    assert_near(lab_state(lab, "under").event.mass, 900 * 16 * 16 * 16 * CUBIC_INCH, 1e-3);
    lab_run(lab, "ent_set apart size 8");
    assert_false(is_asleep(lab, "apart"));
    lab_close(lab);
}

TEST(a_new_friction_lets_a_sleeper_slide_and_wakes_no_other) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    float slope = 20 * RADIANS_PER_DEGREE;
    lab_run(lab, "spawn prop_physics surfdata steel origin \"0 -1000 200\" size \"400 64 8\" angles \"20 0 "
                 "0\" spawnflags 8");
    lab_run(
        lab,
        "spawn prop_physics targetname box surfdata wood origin \"%f -1000 %f\" size 16 angles \"20 0 0\"",
        12 * sinf(slope), 200 + 12 * cosf(slope));
    lab_prop(lab, "apart", "wood", v3(0, -1200, 8), "size 16");
    lab_run(lab, "sleep 3");
    assert_true(is_asleep(lab, "box"));
    reload(lab, RENUMBERED "steel { friction 0 }");
    assert_true(is_asleep(lab, "apart"));
    lab_run(lab, "sleep 0.5");
    assert_near(v3_length(lab_state(lab, "box").event.velocity), GRAVITY * sinf(slope) * 0.5, 1);
    reload(lab, SURFACES "floor { friction 0.1 }");
    assert_false(is_asleep(lab, "apart"));
    lab_close(lab);
}

TEST(a_denser_liquid_lifts_a_sleeping_raft) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    lab_prop(lab, "raft", "wood", v3(1500, 1500, 0), "size \"64 64 16\"");
    lab_run(lab, "sleep 10");
    Event before = lab_state(lab, "raft").event;
    assert_true(before.asleep);
    reload(lab, SURFACES "water { density 2000 }");
    lab_run(lab, "sleep 10");
    assert_near(lab_state(lab, "raft").event.origin.z - before.origin.z, 16 * (0.5 - 0.25), 0.3);
    lab_close(lab);
}

TEST(debris_goes_only_with_its_surface) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES "clay { density 1800 }");
    lab_prop(lab, "pot", "clay", v3(0, -1000, 12), "size 24");
    lab_run(lab, "ent_fire pot Break; sleep 0.5");
    reload(lab, RENUMBERED "clay { density 900 }");
    assert_string_equal(lab_state(lab, "debri?").surface, "clay");
    reload(lab, SURFACES);
    lab_forget(lab);
    lab_run(lab, "sleep 0.1; dump debri?");
    assert_int_equal(lab_count(lab, EVENT_STATE, "debris"), 0);
    lab_close(lab);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reload_that_changes_no_value_leaves_every_later_event_as_it_was),
        cmocka_unit_test(a_new_density_wakes_what_has_it_and_what_rests_on_that),
        cmocka_unit_test(a_new_friction_lets_a_sleeper_slide_and_wakes_no_other),
        cmocka_unit_test(a_denser_liquid_lifts_a_sleeping_raft),
        cmocka_unit_test(debris_goes_only_with_its_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
