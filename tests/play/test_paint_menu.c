/* Painting by keyboard and mouse, and the setting for guesses. */
#include "engine/play/config.h"
#include "tests/play/painter.h"

static const Recorder *drawn(Painter *p) {
    interface_draw(&p->interface, &p->canvas, 1);
    interface_steer(&p->interface, (Stick){0}, (Stick){0}, 0);
    session_tick(p->session);
    return &p->recorder;
}

static void send(Painter *p, InputEvent event) {
    interface_handle(&p->interface, &p->canvas, &event);
}

/* A key that types sends its text too, as a keyboard's does. A frame follows each. */
static void tap(Painter *p, const char *keys) {
    for (Str rest = str_of(keys), key; str_split(&rest, " ", &key); drawn(p)) {
        InputEvent event = {INPUT_PRESS, .key = arena_string(&p->scratch->arena, key)};
        send(p, event);
        if (key.length == 1 || str_is(key, "space"))
            send(p, (InputEvent){INPUT_TEXT, .text = {key.length == 1 ? *key.text : ' '}});
        event.kind = INPUT_RELEASE;
        send(p, event);
    }
}

static void point(Painter *p, const char *text, bool clicks) {
    const DrawnText *label = recorder_expect(drawn(p), text);
    send(p, (InputEvent){clicks ? INPUT_PRESS : INPUT_POINTER, "mouse1", .x = label->x, .y = label->y});
    drawn(p);
}

static void start_with_clues(Painter *p) {
    scratch_write(p->scratch, "base/scripts/surfaceproperties/more.txt",
                  "floor { base tile } floor_old { base floor }");
    scratch_write(p->scratch, "base/sound/materials.txt", "D LAB_FLOOR2\nG LAB_FLOOR_17B\nY LAB_EAST\n");
    painter_start(p);
}

PAINTER_TEST(the_best_guesses_come_first_and_each_is_heard) {
    start_with_clues(p);
    tap(p, "t");
    assert_contains(p->said, "Turn the inspector on");
    tap(p, "i t");
    recorder_expect(drawn(p), "like LAB_FLOOR2");
    assert_string_equal(p->heard, "floor ");
    tap(p, "downarrow downarrow downarrow downarrow uparrow");
    assert_string_equal(p->heard, "floor dirt metalgrate floor_old glass floor_old ");
    assert_string_equal(painter_file(p, MAP_RULES), "(none)");
    tap(p, "enter");
    assert_string_equal(painter_file(p, MAP_RULES), "floor_old lab_floor only\n");
    assert_true(interface_is_playing(&p->interface));
    tap(p, "u t escape");
    assert_string_equal(painter_file(p, MAP_RULES), "(none)");
    assert_true(interface_is_playing(&p->interface));
}

PAINTER_TEST(typing_finds_a_surface_and_runs_no_bind) {
    painter_start(p);
    tap(p, "i t");
    send(p, (InputEvent){INPUT_PRESS, "t", .is_repeat = true});
    send(p, (InputEvent){INPUT_TEXT, .text = "t"});
    tap(p, "q n enter");
    recorder_expect(drawn(p), "Not found: qn_");
    tap(p, "backspace backspace backspace w o o d space p l rightarrow");
    painter_run(p, "setang -80 0"); /* What was picked stays, wherever the crosshair goes. */
    tap(p, "enter");
    assert_string_equal(painter_file(p, ALL_RULES), "wood_plank lab_floor only\n");
    painter_run(p, "setang 60 0");
    tap(p, "t w o o d enter");
    assert_string_equal(painter_file(p, ALL_RULES), "wood lab_floor only\n");
}

PAINTER_TEST(the_mouse_points_wheels_and_clicks) {
    start_with_clues(p);
    tap(p, "i t mouse1 mwheeldown mwheeldown");
    assert_string_equal(p->heard, "floor dirt metalgrate ");
    tap(p, "mouse1");
    assert_string_equal(painter_file(p, MAP_RULES), "metalgrate lab_floor only\n");
    tap(p, "u t");
    p->heard = "";
    point(p, "dirt", false);
    tap(p, "mwheeldown mwheelup");
    assert_string_equal(p->heard, "dirt glass dirt ");
    point(p, "this map", true);
    point(p, "glass", true);
    assert_string_equal(painter_file(p, ALL_RULES), "glass lab_floor only\n");
}

PAINTER_TEST(the_screen_says_why_nothing_can_be_painted) {
    p->options.games.count = 0;
    painter_start(p);
    tap(p, "i t");
    recorder_expect(drawn(p), "You can listen, but not paint: there is no mod");
    tap(p, "enter");
    recorder_expect(drawn(p), "Cannot paint lab_floor: there is no mod");
    painter_run(p, "noclip; setpos 0 0 30000; setang -80 0");
    tap(p, "t");
    recorder_expect(drawn(p), "no texture or model is under the crosshair");
    assert_true(interface_is_playing(&p->interface));
}

PAINTER_TEST(an_older_config_gains_the_keys_that_it_leaves_free) {
    painter_start(p);
    painter_run(p, "config_version 1\nbind n noclip\nunbind v\n");
    assert_string_equal(binds_command(&p->interface.binds, "t"), "paintmenu");
    assert_string_equal(binds_command(&p->interface.binds, "u"), "paint_undo");
    assert_string_equal(binds_command(&p->interface.binds, "n"), "noclip");
    tap(p, "f1");
    assert_string_equal(recorder_expect(drawn(p), "Paint what")[1].text, "t u");
}

PAINTER_TEST(the_setting_for_guesses_works_at_once_and_is_kept) {
    scratch_write(p->scratch, "base/sound/materials.txt", "M LAB_EAST\n");
    scratch_run(p->scratch, "LC_ALL=C sed -i 's/lab_floor/Wood01_ab/g' \"$GAME/base/maps/lab.map\"");
    painter_start(p);
    Config config;
    config_init(&config, memory_copy_string(scratch_path(p->scratch, "user")), session_console(p->session),
                &p->interface.binds, (DiagnosticSink){0});
    assert_string_equal(painter_inspect(p, "surface"), "default (C)");
    tap(p, "escape");
    point(p, "Settings", true);
    point(p, "Guess unmapped", true);
    assert_string_equal(painter_inspect(p, "surface"), "wood (W), guessed");
    assert_contains(painter_inspect(p, "because"), "a guess from its name");
    config_notice_changes(&config, true);
    config_save(&config);
    config_free(&config);
    assert_contains(painter_file(p, "user/config.cfg"), "sv_materials_guess 1");
    assert_contains(painter_run(p, "sv_materials_guess 0; paint_pick"), "Wood01_ab is default");
}

int main(void) {
    const struct CMUnitTest tests[] = {painter_test(the_best_guesses_come_first_and_each_is_heard),
                                       painter_test(typing_finds_a_surface_and_runs_no_bind),
                                       painter_test(the_mouse_points_wheels_and_clicks),
                                       painter_test(the_screen_says_why_nothing_can_be_painted),
                                       painter_test(an_older_config_gains_the_keys_that_it_leaves_free),
                                       painter_test(the_setting_for_guesses_works_at_once_and_is_kept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
