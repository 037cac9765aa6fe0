/* What a map's name means, and what saving its source does to the running game. */
#include "engine/platform/os.h"
#include "engine/play/live_reload.h"
#include "engine/world/world.h"
#include "lib/core/map_path.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define SOURCE "maps/room.map"
#define BUILD "maps/room.bsp"
#define SOME_BUILD "tests/fuzz/seeds/quake/room30.bsp"
#define START "{\n\"classname\" \"info_player_start\"\n\"origin\" \"-200 -200 40\"\n}\n"

typedef struct Desk {
    Scratch *scratch;
    Options options;
    Session *session;
    LiveReload reload;
    double now;
    int loads, notes;
    const World *world;
} Desk;

static const char *box(Desk *desk, Vec3 a, Vec3 b) {
    const char *text = "{\n";
    const Vec3 ways[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 6; i++) {
        Vec3 at = i < 3 ? a : b, first = v3_add(at, ways[(i + 1 + i / 3) % 3]),
             second = v3_add(at, ways[(i + 2 - i / 3) % 3]);
        text =
            arena_format(&desk->scratch->arena, "%s( %g %g %g ) ( %g %g %g ) ( %g %g %g ) tile 0 0 0 1 1\n",
                         text, at.x, at.y, at.z, first.x, first.y, first.z, second.x, second.y, second.z);
    }
    return arena_format(&desk->scratch->arena, "%s}\n", text);
}

/* This is a floor whose top is at `height`, with more brushes on it. */
static const char *room(Desk *desk, float height, const char *brushes) {
    return arena_format(&desk->scratch->arena,
                        "{\n\"classname\" \"worldspawn\"\n\"wad\" \"showcase.wad\"\n%s%s}\n" START,
                        box(desk, v3(-256, -256, -64), v3(256, 256, height)), brushes);
}

static void count_load(void *context, const World *world) {
    Desk *desk = context;
    desk->loads++;
    desk->world = world;
}

static void count_note(void *desk, const char *text) {
    assert_contains(text, "room.bsp is older than its source");
    ((Desk *)desk)->notes++;
}

/* Polls as the window does, at 100 frames a second of pretended time. Returns how often a map was loaded. */
static int wait_for(Desk *desk, double seconds) {
    int before = desk->loads;
    for (double end = desk->now + seconds; desk->now < end; desk->now += 0.01)
        if (live_reload_poll(&desk->reload, desk->session, desk->now) == RELOAD_MAP)
            session_reload_map(desk->session);
    return desk->loads - before;
}

static void run(Desk *desk, const char *script) {
    session_queue(desk->session, script, strlen(script), "test", 1);
    while (session_run_queue(desk->session))
        session_tick(desk->session);
}

static View view(Desk *desk) {
    return session_snapshot(desk->session)->view;
}

static float floor_height(const Desk *desk) {
    return session_map(desk->session)->models[0].bounds.max.z;
}

static void shell(Desk *desk, const char *command) {
    assert_int_equal(scratch_run(desk->scratch, "cd \"$GAME/maps\" && %s", command).status, 0);
}

static int set_up(void **state) {
    Desk *desk = *state = NEW(Desk);
    desk->scratch = scratch_create();
    scratch_write(desk->scratch, SOURCE, room(desk, 0, ""));
    ARRAY_PUSH(desk->options.games, desk->scratch->folder);
    desk->session =
        session_open(&(SessionDef){.options = &desk->options,
                                   .all_diagnostics = diagnostic_log_sink(&desk->scratch->log),
                                   .hooks = {desk, .map_started = count_load, .note = count_note}});
    require(desk->session && session_load_map(desk->session, "room"), "the game does not start");
    run(desk, "setpos 100 50 1; setang 20 70; sleep 0.2");
    assert_int_equal(wait_for(desk, 1), 0);
    return 0;
}

static int tear_down(void **state) {
    Desk *desk = *state;
    session_close(desk->session);
    ARRAY_FREE(desk->options.games);
    scratch_destroy(desk->scratch);
    free(desk);
    return 0;
}

static void expect_file(Desk *desk, const char *name, const char *path) {
    require(session_load_map(desk->session, name), "%s does not load", name);
    assert_string_equal(session_map(desk->session)->file, scratch_path(desk->scratch, path));
    assert_string_equal(session_map(desk->session)->name, "room");
}

static void add_to_list(void *list, const char *name) {
    if (str_starts_with(str_of(name), "r"))
        snprintf((char *)list + strlen(list), 32, "%s ", name);
}

static void a_name_means_the_build_and_then_the_source(void **state) {
    Desk *desk = *state;
    scratch_write(desk->scratch, "mapsrc/room.map", room(desk, 0, ""));
    scratch_write(desk->scratch, "mapsrc/rough.map", room(desk, 0, ""));
    scratch_copy(desk->scratch, BUILD, SOME_BUILD);
    expect_file(desk, "room", BUILD);
    expect_file(desk, "room.map", SOURCE);
    expect_file(desk, "mapsrc\\room.map", "mapsrc/room.map");
    expect_file(desk, scratch_path(desk->scratch, "mapsrc/room.map"), "mapsrc/room.map");
    char list[256] = "";
    map_path_list(files_content(session_files(desk->session)), add_to_list, list);
    assert_string_equal(list, "room room.map rough ");
    shell(desk, "rm room.bsp room.map");
    expect_file(desk, "room", "mapsrc/room.map");
    assert_false(session_load_map(desk->session, "room.bsp"));
    assert_contains(scratch_expect(desk->scratch, "missing-map")->message, "but there is mapsrc/room.map");
}

static void an_exit_leads_to_a_source(void **state) {
    Desk *desk = *state;
    scratch_write(desk->scratch, "mapsrc/next.map", room(desk, 0, ""));
    run(desk, "spawn trigger_changelevel map next mins \"-256 -256 0\" maxs \"-200 0 64\"; sleep 0.1\n"
              "setpos -220 -100 1; sleep 0.1");
    assert_string_equal(session_map(desk->session)->name, "next");
}

static void a_build_that_is_older_than_its_source_gets_a_note(void **state) {
    Desk *desk = *state;
    scratch_copy(desk->scratch, BUILD, SOME_BUILD);
    expect_file(desk, "room", BUILD);
    shell(desk, "touch -d '1 minute ago' room.bsp");
    expect_file(desk, "room.bsp", BUILD);
    assert_int_equal(desk->notes, 0);
    expect_file(desk, "room", BUILD);
    assert_int_equal(desk->notes, 1);
    assert_contains(scratch_run(desk->scratch, "\"$SCUFF\" textures room --game \"$GAME\"").err, "room.map");
}

static void a_bare_name_follows_what_was_saved_last(void **state) {
    Desk *desk = *state;
    for (int i = 0; i < 4; i++) {
        if (i % 2)
            scratch_write(desk->scratch, SOURCE, room(desk, (float)-i, ""));
        else
            scratch_copy(desk->scratch, BUILD, SOME_BUILD);
        assert_int_equal(wait_for(desk, 1), 1);
        assert_contains(session_map(desk->session)->file, i % 2 ? SOURCE : BUILD);
    }
    expect_file(desk, "room.bsp", BUILD);
    scratch_write(desk->scratch, SOURCE, room(desk, 0, ""));
    assert_int_equal(wait_for(desk, 1), 0);
    /* This source has never been read. */
    shell(desk, "cp room.map hall.map; cp room.bsp hall.bsp");
    assert_true(session_load_map(desk->session, "hall"));
    assert_int_equal(wait_for(desk, 1), 0);
    scratch_write(desk->scratch, "maps/hall.map", room(desk, -8, ""));
    assert_int_equal(wait_for(desk, 1), 1);
}

static void each_way_of_saving_loads_once_and_keeps_the_view(void **state) {
    static const char *const ways[][2] = {
        {":", "cat new >room.map"},
        {"cp new room.map.tmp", "mv room.map.tmp room.map"},
        {"mv room.map room.map.bak", "cp new room.map"},
        {"mkdir autosave; cp new autosave/room.1.map; rm room.map", "cp new room.map"}};
    Desk *desk = *state;
    View before = view(desk);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        scratch_write(desk->scratch, "maps/new", room(desk, -8 * (float)(i + 1), ""));
        shell(desk, ways[i][0]);
        assert_int_equal(wait_for(desk, 1), 0);
        shell(desk, ways[i][1]);
        assert_int_equal(wait_for(desk, 0.3), 1);
        assert_near(floor_height(desk), -8 * (float)(i + 1), 1.1);
        assert_near(v3_distance(view(desk).eye, before.eye), 0, 0.01);
        assert_near(v3_distance(view(desk).angles, v3(20, 70, 0)), 0, 0.01);
    }
    assert_int_equal(desk->scratch->log.errors, 0);
}

static void a_file_that_is_cut_short_changes_nothing(void **state) {
    Desk *desk = *state;
    const char *text = room(desk, -32, "");
    for (size_t size = 0; size < strlen(text) - 1; size += 23) {
        if (strstr(text + size - (size > 0), START) == text + size)
            continue; /* A whole map ends here. */
        scratch_write_bytes(desk->scratch, SOURCE, text, size);
        require(wait_for(desk, 0.3) == 0, "its first %zu bytes were loaded", size);
    }
    scratch_write(desk->scratch, SOURCE, text);
    assert_int_equal(wait_for(desk, 0.3), 1);
    assert_near(floor_height(desk), -32, 1.1);
}

static void a_slow_writer_is_waited_for_even_between_two_entities(void **state) {
    Desk *desk = *state;
    const char *text = room(desk, -32, "");
    FILE *file = os_open_to_write(scratch_path(desk->scratch, SOURCE));
    assert_non_null(file);
    fwrite(text, 1, strlen(text) - strlen(START), file);
    fflush(file);
    assert_int_equal(wait_for(desk, 4), 0);
    fputs(START, file);
    fflush(file);
    assert_int_equal(wait_for(desk, 4), 0);
    /* An editor that never closes the file. */
    assert_int_equal(wait_for(desk, 2), 1);
    fclose(file);
    assert_int_equal(desk->scratch->log.errors, 0);
}

static void save_with(Desk *desk, Vec3 min, Vec3 max) {
    scratch_write(desk->scratch, SOURCE, room(desk, 0, box(desk, min, max)));
    assert_int_equal(wait_for(desk, 0.3), 1);
    run(desk, "sleep 0.2");
}

static void a_new_brush_puts_the_player_beside_it_and_not_over_the_edge(void **state) {
    Desk *desk = *state;
    run(desk, "setpos 220 0 1");
    save_with(desk, v3(64, -256, 0), v3(256, 256, 1024));
    run(desk, "sleep 0.5");
    assert_true(view(desk).on_ground);
    assert_near(view(desk).feet.x, 32, 16);
    assert_near(view(desk).angles.y, 70, 0.01);
}

static void ducking_and_noclip_are_kept(void **state) {
    Desk *desk = *state;
    run(desk, "+duck; sleep 0.5");
    View ducked = view(desk);
    save_with(desk, v3(0, 0, 48), v3(256, 256, 64));
    assert_near(v3_distance(view(desk).eye, ducked.eye), 0, 0.1);
    run(desk, "-duck; noclip; setpos 100 50 200; sleep 0.5");
    View flying = view(desk);
    save_with(desk, v3(0, 0, 0), v3(256, 256, 512));
    assert_near(v3_distance(view(desk).eye, flying.eye), 0, 0.01);
}

/* A source's texture coordinates depend on the sizes of its textures. */
static void a_saved_wad_is_read_again_and_a_script_restarts_nothing(void **state) {
    Desk *desk = *state;
    uint32_t width = desk->world->images[0].width;
    scratch_write(desk->scratch, "sound/materials.txt", "ice tile");
    assert_int_equal(wait_for(desk, 1), 0);
    scratch_copy(desk->scratch, "maps/showcase.wad", "tests/fuzz/seeds/wad/goldsrc.wad");
    assert_int_equal(wait_for(desk, 1), 1);
    assert_int_not_equal(desk->world->images[0].width, width);
}

#define AT_A_DESK(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_A_DESK(a_name_means_the_build_and_then_the_source),
        AT_A_DESK(an_exit_leads_to_a_source),
        AT_A_DESK(a_build_that_is_older_than_its_source_gets_a_note),
        AT_A_DESK(a_bare_name_follows_what_was_saved_last),
        AT_A_DESK(each_way_of_saving_loads_once_and_keeps_the_view),
        AT_A_DESK(a_file_that_is_cut_short_changes_nothing),
        AT_A_DESK(a_slow_writer_is_waited_for_even_between_two_entities),
        AT_A_DESK(a_new_brush_puts_the_player_beside_it_and_not_over_the_edge),
        AT_A_DESK(ducking_and_noclip_are_kept),
        AT_A_DESK(a_saved_wad_is_read_again_and_a_script_restarts_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
