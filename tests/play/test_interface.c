/* The real game, played through the interface with no window. */
#include "engine/platform/os.h"
#include "engine/play/demo_path.h"
#include "engine/play/interface.h"
#include "engine/play/live_reload.h"
#include "lib/core/random.h"
#include "tests/client/recorder.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define DROP_IN "scripts/surfaceproperties/mine.txt"

typedef struct Fixture {
    Scratch *scratch;
    Options options;
    Recorder recorder;
    Canvas canvas;
    Transcript transcript;
    Session *session;
    Interface interface;
    LiveReload reload;
    double now;
} Fixture;

static void print(void *context, const char *line) {
    transcript_add(context, COLOUR_TEXT, line);
}

static void report(void *context, const Diagnostic *diagnostic) {
    transcript_report(context, diagnostic);
}

static int set_up(void **state) {
    Fixture *fixture = *state = NEW(Fixture);
    fixture->scratch = scratch_create();
    scratch_copy(fixture->scratch, "maps/lab.map", "tests/data/lab.map");
    scratch_copy(fixture->scratch, "maps/odd; quit.bsp", "tests/data/lab29.bsp");
    scratch_write(fixture->scratch, DROP_IN, "zebrawood { }");
    ARRAY_PUSH(fixture->options.games, fixture->scratch->folder);
    recorder_init(&fixture->recorder);
    fixture->canvas = canvas_begin(CANVAS_TARGET(&fixture->recorder.import), 1280, 720);
    fixture->session = session_open(&(SessionDef){&fixture->options,
                                                  {&fixture->transcript, report},
                                                  .hooks = {&fixture->transcript, .print = print},
                                                  .draw = &fixture->recorder.import});
    require(fixture->session && session_load_map(fixture->session, "lab"), "the game does not start");
    interface_init(&fixture->interface, fixture->session, &fixture->transcript);
    session_command(fixture->session, "setpos 0 -1000 1; setang 0 0");
    return 0;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    interface_free(&fixture->interface);
    session_close(fixture->session);
    transcript_clear(&fixture->transcript);
    recorder_free(&fixture->recorder);
    ARRAY_FREE(fixture->options.games);
    scratch_destroy(fixture->scratch);
    free(fixture);
    return 0;
}

static void send(Fixture *fixture, InputEvent event) {
    interface_handle(&fixture->interface, &fixture->canvas, &event);
}

static void tap(Fixture *fixture, const char *keys) {
    for (Str rest = str_of(keys), key; str_split(&rest, " ", &key);) {
        const char *name = arena_string(&fixture->scratch->arena, key);
        send(fixture, (InputEvent){INPUT_PRESS, .key = name});
        send(fixture, (InputEvent){INPUT_RELEASE, .key = name});
    }
}

static void type(Fixture *fixture, const char *text) {
    for (; *text; text++)
        send(fixture, (InputEvent){INPUT_TEXT, .text = {*text}});
}

static const Recorder *drawn(Fixture *fixture) {
    interface_draw(&fixture->interface, &fixture->canvas, 1);
    return &fixture->recorder;
}

static void click(Fixture *fixture, const char *text) {
    const DrawnText *label = recorder_expect(drawn(fixture), text);
    send(fixture, (InputEvent){INPUT_PRESS, "mouse1", .x = label->x, .y = label->y});
}

static View play_a_second(Fixture *fixture, Stick left, Stick right) {
    for (int i = 0; i < TICKS_PER_SECOND; i++) {
        interface_steer(&fixture->interface, left, right, TICK_SECONDS);
        session_tick(fixture->session);
    }
    return session_snapshot(fixture->session)->view;
}

static float speed_after_a_second(Fixture *fixture) {
    return v3_length(play_a_second(fixture, (Stick){0}, (Stick){0}).velocity);
}

static float value_of(const Fixture *fixture, const char *cvar) {
    return console_find_cvar(session_console(fixture->session), cvar)->value;
}

static void keys_move_the_player_until_something_takes_the_input(void **state) {
    Fixture *fixture = *state;
    const InputEvent takers[] = {
        {INPUT_RELEASE, .key = "w"}, {.kind = INPUT_UNFOCUSED}, {INPUT_PRESS, .key = "`"}};
    for (size_t i = 0; i < COUNT_OF(takers); i++) {
        send(fixture, (InputEvent){INPUT_PRESS, .key = "w"});
        assert_near(speed_after_a_second(fixture), 320, 2);
        send(fixture, takers[i]);
        assert_near(speed_after_a_second(fixture), 0, 1);
    }
    send(fixture, (InputEvent){INPUT_PRESS, .key = "w"});
    assert_near(speed_after_a_second(fixture), 0, 1);
}

static void the_mouse_and_the_sticks_steer(void **state) {
    Fixture *fixture = *state;
    session_command(fixture->session, "sensitivity 2; m_invert 1; joy_speed 30");
    send(fixture, (InputEvent){INPUT_LOOK, .x = -1000, .y = 500});
    /* Both sticks are within the dead zone. */
    View view = play_a_second(fixture, (Stick){0.1F, 0.1F}, (Stick){0.1F, 0.1F});
    assert_near(view.angles.y, 44, 0.01);
    assert_near(view.angles.x, -22, 0.01);
    assert_near(v3_length(view.velocity), 0, 0.01);
    assert_near(play_a_second(fixture, (Stick){0}, (Stick){1, 0}).angles.y, 14, 0.01);
    assert_true(play_a_second(fixture, (Stick){0, -1}, (Stick){0}).velocity.x > 300);
}

static void the_console_types_completes_and_runs(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {
        {"sensi", "sensitivity "},
        {"echo; map od", "echo; map \"odd; quit\" "},
        {"throw zeb", "throw zebrawood "},
        {"drop wood cy", "drop wood cylinder "},
        {"drop models/props/cha", "drop models/props/chair.glb "},
        {"spawn x model models/props/ty", "spawn x model models/props/tyre.glb "},
        {"bind mwh", "bind mwheel"},
        {"spawn prop_phy", "spawn prop_physics"},
        {"spawn x surfdata zeb", "spawn x surfdata zebrawood "},
        {"ent_fire ea", "ent_fire ear "},
        {"ent_fire ear Di", "ent_fire ear Disable "},
        {"ent_fire spawned Ki", "ent_fire spawned Kill"},
        {"ent_fire x SetSurface zeb", "ent_fire x SetSurface zebrawood "}};
    scratch_write(fixture->scratch, "maps/lab.ent",
                  "{ classname worldspawn } { classname env_microphone targetname ear } { classname light "
                  "targetname ear }");
    session_command(fixture->session, "map lab");
    tap(fixture, "`");
    type(fixture, "`"); /* This text comes with the console's key, and must be dropped. */
    assert_string_equal(fixture->interface.console.edit.text, "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        type(fixture, cases[i][0]);
        tap(fixture, "tab");
        assert_memory_equal(fixture->interface.console.edit.text, cases[i][1], strlen(cases[i][1]));
        send(fixture, (InputEvent){INPUT_PRESS, "c", 'c', .ctrl = true});
    }
    type(fixture, "vid_");
    tap(fixture, "tab");
    recorder_expect(drawn(fixture), "vid_fullscreen  vid_height");
    type(fixture, "vsync 0; fvo 3");
    tap(fixture, "enter");
    assert_near(value_of(fixture, "vid_vsync"), 0, 0);
    recorder_expect(drawn(fixture), "did you mean 'fov'");
    tap(fixture, "escape");
    assert_true(interface_is_playing(&fixture->interface));
}

static void the_menu_changes_settings_by_controller_and_mouse(void **state) {
    Fixture *fixture = *state;
    session_command(fixture->session, "volume 0.5");
    tap(fixture, "pad_start pad_down pad_stick_down pad_a pad_left");
    assert_near(value_of(fixture, "volume"), 0.45, 1e-6);
    tap(fixture, "pad_down pad_left pad_down pad_left pad_left pad_down pad_left pad_left pad_left");
    assert_near(value_of(fixture, "volume_steps"), 0.95, 1e-6);
    assert_near(value_of(fixture, "volume_physics"), 0.9, 1e-6);
    assert_near(value_of(fixture, "volume_ambience"), 0.85, 1e-6);
    click(fixture, "Invert");
    assert_near(value_of(fixture, "m_invert"), 1, 0);
    float y = recorder_expect(drawn(fixture), "Field of view")->y;
    send(fixture, (InputEvent){INPUT_PRESS, "mouse1", .x = 660, .y = y});
    assert_true(value_of(fixture, "fov") < 75);
    send(fixture, (InputEvent){INPUT_POINTER, .is_dragging = true, .x = 1279});
    assert_near(value_of(fixture, "fov"), 120, 0);
    tap(fixture, "pad_b");
    click(fixture, "Quit");
    assert_true(session_wants_quit(fixture->session));
}

static void a_view_is_switched_by_its_key_and_in_the_menu(void **state) {
    Fixture *fixture = *state;
    tap(fixture, "l");
    assert_near(value_of(fixture, "show_links"), 1, 0);
    tap(fixture, "k");
    assert_near(value_of(fixture, "show_pieces"), 1, 0);
    tap(fixture, "escape");
    click(fixture, "Views");
    click(fixture, "Triggers and links");
    assert_near(value_of(fixture, "show_links"), 0, 0);
    click(fixture, "Pieces and centres");
    assert_near(value_of(fixture, "show_pieces"), 0, 0);
}

static void a_map_from_the_list_loads_whatever_its_name(void **state) {
    Fixture *fixture = *state;
    tap(fixture, "escape");
    click(fixture, "Maps");
    click(fixture, "odd; quit");
    assert_string_equal(session_map(fixture->session)->name, "odd; quit");
    assert_false(session_wants_quit(fixture->session));
    assert_true(interface_is_playing(&fixture->interface));
}

static void the_bundled_maps_head_the_list_by_their_titles(void **state) {
    Fixture *fixture = *state;
    scratch_copy(fixture->scratch, "maps/foundry.bsp", "tests/data/lab29.bsp");
    tap(fixture, "escape");
    click(fixture, "Maps");
    const Recorder *recorder = drawn(fixture);
    assert_true(recorder_expect(recorder, "The Scuff Works")->y <
                recorder_expect(recorder, "The Foundry")->y);
    assert_true(recorder_expect(recorder, "The Foundry")->y < recorder_expect(recorder, "lab")->y);
    click(fixture, "The Foundry");
    assert_string_equal(session_map(fixture->session)->name, "foundry");
}

static void the_controls_card_shows_the_keys_as_bound(void **state) {
    Fixture *fixture = *state;
    session_command(fixture->session, "unbind space; bind mwheeldown +jump");
    tap(fixture, "f1");
    const Recorder *recorder = drawn(fixture);
    assert_near(recorder_expect(recorder, "Wheel down")->y, recorder_expect(recorder, "Jump")->y, 0);
    tap(fixture, "escape");
    assert_null(recorder_find(drawn(fixture), "Jump"));
}

static void completion_lists_names_that_part_inside_a_character(void **state) {
    Fixture *fixture = *state;
    scratch_write(fixture->scratch, DROP_IN, "caf\xC3\xA9 { } caf\xC3\xA8 { }");
    session_command(fixture->session, "reload");
    tap(fixture, "`");
    type(fixture, "`throw caf");
    tap(fixture, "tab");
    recorder_expect(drawn(fixture), "caf\xC3\xA8  caf\xC3\xA9");
}

static void a_failed_reload_covers_neither_the_inspector_nor_the_legend(void **state) {
    Fixture *fixture = *state;
    Problems *problems = &fixture->transcript.scripts;
    problems->count = 1;
    memset(problems->lines[0], '#', 200);
    tap(fixture, "i");
    const Recorder *recorder = drawn(fixture);
    const DrawnText *error = recorder_expect(recorder, "###");
    float error_end =
        error->x + (float)strlen(error->text) * canvas_scaled(&fixture->canvas, 0.85F).character;
    assert_true(error_end < recorder_expect(recorder, "Inspector")->x);
    tap(fixture, "o");
    error = recorder_expect(drawn(fixture), "###");
    assert_true(error->x > fixture->canvas.width * 0.45F && error->y > fixture->canvas.height / 2);
}

static void every_default_key_runs_a_command_that_exists(void **state) {
    Fixture *fixture = *state;
    size_t visuals = session_snapshot(fixture->session)->visual_count;
    fixture->transcript.recent.count = 0;
    for (size_t i = 0; i < fixture->interface.binds.keys.count; i++) {
        tap(fixture, fixture->interface.binds.keys.items[i].key);
        if (!interface_is_playing(&fixture->interface))
            tap(fixture, "escape");
    }
    require(fixture->transcript.recent.count == 0, "%s", fixture->transcript.recent.lines[0]);
    assert_int_equal(session_snapshot(fixture->session)->visual_count,
                     visuals + 2); /* G and the left trigger each threw a prop. */
}

static void any_keys_at_any_window_size_leave_a_way_back_to_the_game(void **state) {
    Fixture *fixture = *state;
    Random random = {1};
    Str rest = str_of(
        "escape enter tab uparrow downarrow rightarrow pgdn pgup mwheeldown mouse1 backspace ` q o p i f1 g");
    Words keys = {0};
    for (Str key; str_split(&rest, " ", &key);)
        ARRAY_PUSH(keys, arena_string(&fixture->scratch->arena, key));
    require(keys.items, "there are no keys");
    for (int i = 0; i < 1000; i++) {
        float width = random_between(&random, 1, 2000), height = random_between(&random, 1, 1200);
        fixture->canvas = canvas_begin(CANVAS_TARGET(&fixture->recorder.import), width, height);
        const char *key = keys.items[random_below(&random, (uint32_t)keys.count)];
        send(fixture, (InputEvent){INPUT_PRESS, key, .x = width / 2, .y = height / 2});
        send(fixture, (InputEvent){INPUT_RELEASE, .key = key});
        type(fixture, i % 7 ? "" : "s");
        drawn(fixture);
        if (i % 10 == 0)
            session_tick(fixture->session);
    }
    for (int i = 0; i < 5 && !interface_is_playing(&fixture->interface); i++)
        tap(fixture, "escape");
    assert_true(interface_is_playing(&fixture->interface));
    ARRAY_FREE(keys);
}

/* Polls at 100 frames a second of pretended time; returns the first need, and stops there. */
static ReloadNeed wait_for(Fixture *fixture, double seconds) {
    ReloadNeed need = RELOAD_NOTHING;
    for (double end = fixture->now + seconds; need == RELOAD_NOTHING && fixture->now < end;
         fixture->now += 0.01)
        need = live_reload_poll(&fixture->reload, fixture->session, fixture->now);
    return need;
}

static void a_save_in_pieces_is_reloaded_once_within_half_a_second(void **state) {
    Fixture *fixture = *state;
    assert_int_equal(wait_for(fixture, 1), RELOAD_NOTHING);
    const char *pieces[] = {"", "zebrawood {", "zebrawood { fric", "zebrawood { friction 0.1 }"};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        assert_int_equal(wait_for(fixture, 0.1), RELOAD_NOTHING);
        scratch_write(fixture->scratch, DROP_IN, pieces[i]);
    }
    assert_int_equal(wait_for(fixture, 0.4), RELOAD_SCRIPTS);
    assert_int_equal(wait_for(fixture, 1), RELOAD_NOTHING);
    assert_true(os_replace_file(scratch_path(fixture->scratch, DROP_IN), "ash { }", 7));
    assert_int_equal(wait_for(fixture, 0.4), RELOAD_SCRIPTS);
}

static void a_recompiled_map_is_noticed_inside_the_folders_or_outside(void **state) {
    Fixture *fixture = *state;
    scratch_copy(fixture->scratch, "maps/lab.bsp", "tests/data/lab2.bsp");
    assert_int_equal(wait_for(fixture, 0.4), RELOAD_MAP);
    scratch_copy(fixture->scratch, "far/away/x.bsp", "tests/data/lab2.bsp");
    assert_true(session_load_map(fixture->session, scratch_path(fixture->scratch, "far/away/x.bsp")));
    wait_for(fixture, 1);
    scratch_copy(fixture->scratch, "far/away/x.bsp", "tests/data/lab29.bsp");
    assert_int_equal(wait_for(fixture, 0.4), RELOAD_MAP);
}

static void the_timedemo_turns_full_circle_in_the_open(void **state) {
    const Map *map = session_map(((Fixture *)*state)->session);
    DemoPath path = demo_path_of(map);
    assert_int_equal(path.count, 1);
    Scene last = demo_path_scene(&path, 359, 360);
    assert_near(last.angles.y, 359, 0.01);
    assert_near(v3_distance(last.eye, v3(512, 1280, 62)), 0, 0.01);
}

#define AT_A_DESK(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_A_DESK(keys_move_the_player_until_something_takes_the_input),
        AT_A_DESK(the_mouse_and_the_sticks_steer),
        AT_A_DESK(the_console_types_completes_and_runs),
        AT_A_DESK(the_menu_changes_settings_by_controller_and_mouse),
        AT_A_DESK(a_view_is_switched_by_its_key_and_in_the_menu),
        AT_A_DESK(a_map_from_the_list_loads_whatever_its_name),
        AT_A_DESK(the_bundled_maps_head_the_list_by_their_titles),
        AT_A_DESK(the_controls_card_shows_the_keys_as_bound),
        AT_A_DESK(completion_lists_names_that_part_inside_a_character),
        AT_A_DESK(a_failed_reload_covers_neither_the_inspector_nor_the_legend),
        AT_A_DESK(every_default_key_runs_a_command_that_exists),
        AT_A_DESK(any_keys_at_any_window_size_leave_a_way_back_to_the_game),
        AT_A_DESK(a_save_in_pieces_is_reloaded_once_within_half_a_second),
        AT_A_DESK(a_recompiled_map_is_noticed_inside_the_folders_or_outside),
        AT_A_DESK(the_timedemo_turns_full_circle_in_the_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
