/* What a dropped map or folder is taken to mean, and what `scuff PATH` then does. */
#include "engine/platform/os.h"
#include "engine/play/drop.h"
#include "engine/play/play.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <SDL.h>

/* Graphics drivers leak. */
#define WINDOWED "ASAN_OPTIONS=detect_leaks=0 SDL_AUDIODRIVER=dummy " WITH_DISPLAY
#define ROOM "tools/templates/new_mod/maps/first.map"

static void touch(Scratch *scratch, const char *paths) {
    for (Str rest = str_of(paths), path; str_split(&rest, "|", &path);)
        scratch_write(scratch, arena_string(&scratch->arena, path), "");
}

static const char *relative(Scratch *scratch, const char *path) {
    char *root = os_real_path(scratch->folder);
    path += str_starts_with(str_of(path), root) ? strlen(root) + 1 : 0;
    free(root);
    return path;
}

/* Returns the command line that the drop stands for, with its paths taken from the scratch folder. */
static const char *meaning(Scratch *scratch, const char *path) {
    Drop *drop = drop_open(scratch_path(scratch, path), diagnostic_log_sink(&scratch->log));
    scratch_expect_clean(scratch);
    const Options *options = &drop->options;
    assert_false(options->allow_native);
    const char *line =
        arena_format(&scratch->arena, "%s",
                     options->arguments.count ? relative(scratch, options->arguments.items[0]) : "-");
    for (size_t i = 0; i < options->games.count; i++)
        line =
            arena_format(&scratch->arena, "%s --game %s", line, relative(scratch, options->games.items[i]));
    drop_close(drop);
    return line;
}

TEST(a_map_brings_the_folder_that_has_its_maps) {
    Scratch *scratch = scratch_create();
    touch(scratch, "my m\u00F6d/Maps/a.BSP|my m\u00F6d/Maps/dm/b.bsp|my m\u00F6d/mapsrc/c.map");
    assert_string_equal(meaning(scratch, "my m\u00F6d/Maps/a.BSP"),
                        "my m\u00F6d/Maps/a.BSP --game my m\u00F6d");
    assert_string_equal(meaning(scratch, "my m\u00F6d/Maps/dm/b.bsp"),
                        "my m\u00F6d/Maps/dm/b.bsp --game my m\u00F6d");
    assert_string_equal(meaning(scratch, "my m\u00F6d/mapsrc/c.map"),
                        "my m\u00F6d/mapsrc/c.map --game my m\u00F6d");
    scratch_destroy(scratch);
}

TEST(a_mod_lies_over_the_game_beside_it) {
    Scratch *scratch = scratch_create();
    touch(scratch, "hl/valve/maps/c1a0.bsp|hl/cstrike/maps/de_dust.bsp");
    assert_string_equal(meaning(scratch, "hl/cstrike/maps/de_dust.bsp"),
                        "hl/cstrike/maps/de_dust.bsp --game hl/valve --game hl/cstrike");
    assert_string_equal(meaning(scratch, "hl/cstrike"), "de_dust --game hl/valve --game hl/cstrike");
    assert_string_equal(meaning(scratch, "hl/valve/maps/c1a0.bsp"), "hl/valve/maps/c1a0.bsp --game hl/valve");
    assert_string_equal(meaning(scratch, "hl"), "c1a0 --game hl/valve");
    scratch_destroy(scratch);
}

TEST(a_loose_map_takes_its_wad_but_not_other_downloads) {
    Scratch *scratch = scratch_create();
    touch(scratch, "downloads/a.bsp|downloads/other.pk3|work/b.map|work/b.wad");
    assert_string_equal(meaning(scratch, "downloads/a.bsp"), "downloads/a.bsp");
    assert_string_equal(meaning(scratch, "work/b.map"), "work/b.map --game work");
    assert_string_equal(meaning(scratch, "work"), "work/b.map --game work");
    scratch_destroy(scratch);
}

TEST(a_folder_starts_at_its_own_first_map) {
    Scratch *scratch = scratch_create();
    touch(scratch,
          "q/maps/b_rock0.bsp|q/maps/e1m1.bsp|q/maps/e1m2.bsp|s/mapsrc/showcase.map|bare/scripts/a.txt");
    assert_string_equal(meaning(scratch, "q"), "e1m1 --game q");
    touch(scratch, "q/maps/start.bsp");
    assert_string_equal(meaning(scratch, "q"), "start --game q");
    assert_string_equal(meaning(scratch, "q/maps/"), "start --game q");
    assert_string_equal(meaning(scratch, "s"), "s/mapsrc/showcase.map --game s");
    assert_string_equal(meaning(scratch, "bare"), "- --game bare");
    scratch_destroy(scratch);
}

TEST(the_bundled_content_does_not_become_a_mod) {
    Drop *drop = drop_open("maps/showcase.bsp", (DiagnosticSink){0});
    require(drop, "the showcase was refused");
    assert_int_equal(drop->options.games.count, 0);
    drop_close(drop);
}

TEST(anything_else_is_refused_with_its_cause) {
    static const char *const cases[][2] = {{"notes.txt", "this is not a map"},
                                           {"pak0.pak", "drop the folder that holds it"},
                                           {"mod.zip", "unpack this"},
                                           {"photos", "this is no game folder"},
                                           {"gone.bsp", "no such file"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scratch *scratch = scratch_create();
        touch(scratch, "notes.txt|pak0.pak|mod.zip|photos/cat.png");
        assert_null(drop_open(scratch_path(scratch, cases[i][0]), diagnostic_log_sink(&scratch->log)));
        assert_contains(scratch_expect(scratch, "cannot-play")->message, cases[i][1]);
        scratch_destroy(scratch);
    }
}

TEST(a_window_knows_whether_it_needs_new_folders_and_whether_the_map_loads) {
    Scratch *scratch = scratch_create();
    scratch_copy(scratch, "mod/maps/good.map", ROOM);
    scratch_write(scratch, "mod/maps/bad.bsp", "this is no map at all");
    DiagnosticSink sink = diagnostic_log_sink(&scratch->log);
    Drop *good = drop_open(scratch_path(scratch, "mod/maps/good.map"), sink);
    Drop *bad = drop_open(scratch_path(scratch, "mod/maps/bad.bsp"), sink);
    const char *games[] = {"scripts", scratch_path(scratch, "mod/maps/..")};
    assert_false(drop_is_within(good, &(Options){.games = {games, 1, 1}}));
    assert_true(drop_is_within(good, &(Options){.games = {games, 2, 2}}));
    assert_true(drop_map_loads(good, sink));
    scratch_expect_clean(scratch);
    assert_false(drop_map_loads(bad, sink));
    assert_int_equal(scratch->log.errors, 1);
    drop_close(good);
    drop_close(bad);
    scratch_destroy(scratch);
}

TEST(the_program_takes_a_sole_path_for_a_drop) {
    Scratch *scratch = scratch_create();
    touch(scratch, "notes.txt|a.bsp|b.bsp");
    Ran ran = scratch_run(scratch, "\"$SCUFF\" \"$GAME/notes.txt\"");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "notes.txt: error: this is not a map");
    ran = scratch_run(scratch, "\"$SCUFF\" \"$GAME/a.bsp\" \"$GAME/b.bsp\"");
    assert_int_equal(ran.status, 2);
    assert_contains(ran.err, "one map or one folder at a time");

    scratch_copy(scratch, "my mod/maps/room.map", ROOM);
    scratch_write(scratch, "my mod/scripts/surfaceproperties/a.txt", "mine { base rubber frction 1 }");
    scratch_write(scratch, ".config/scuff/config.cfg", "vid_width 320; vid_height 200; sleep 0.02; quit\n");
    ran = scratch_run(scratch, "cd / && " WINDOWED " \"$SCUFF\" \"$GAME/my mod/maps/room.map\"");
    require(ran.status == 0, "%s", ran.err);
    assert_contains(ran.err, "frction");
    assert_contains(ran.err, "note: the game folder is ");
    scratch_destroy(scratch);
}

/* This program plays, with a drop waiting for its first frame, if it is given the two paths. */
static int play_with_drop(const char *map, const char *dropped) {
    SDL_InitSubSystem(SDL_INIT_EVENTS);
    SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(dropped)}});
    SDL_PushEvent(&(SDL_Event){.type = SDL_DROPCOMPLETE});
    int status = play_main(&(Options){.arguments = {&map, 1, 1}, .seed = 1});
    SDL_Quit();
    return status;
}

TEST(a_drop_on_the_window_changes_the_game_folders) {
    skip_if(OS_IS_WINDOWS, "test_explorer_windows.c drops on the real window");
    Scratch *scratch = scratch_create();
    scratch_copy(scratch, "a.map", ROOM);
    scratch_copy(scratch, "mod/maps/room.map", ROOM);
    scratch_write(scratch, "mod/own.cfg", "echo it_is_the_mods");
    scratch_write(scratch, ".config/scuff/config.cfg",
                  "vid_width 320; vid_height 200; sleep 0.3; exec own.cfg; quit\n");
    char *self = os_program_path();
    Ran ran = scratch_run(scratch, WINDOWED "'%s' \"$GAME/a.map\" \"$GAME/mod\"", self);
    free(self);
    require(ran.status == 0, "%s", ran.err);
    assert_contains(ran.out, "it_is_the_mods");
    scratch_destroy(scratch);
}

int main(int count, char **arguments) {
    if (count == 3)
        return play_with_drop(arguments[1], arguments[2]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_brings_the_folder_that_has_its_maps),
        cmocka_unit_test(a_mod_lies_over_the_game_beside_it),
        cmocka_unit_test(a_loose_map_takes_its_wad_but_not_other_downloads),
        cmocka_unit_test(a_folder_starts_at_its_own_first_map),
        cmocka_unit_test(the_bundled_content_does_not_become_a_mod),
        cmocka_unit_test(anything_else_is_refused_with_its_cause),
        cmocka_unit_test(a_window_knows_whether_it_needs_new_folders_and_whether_the_map_loads),
        cmocka_unit_test(the_program_takes_a_sole_path_for_a_drop),
        cmocka_unit_test(a_drop_on_the_window_changes_the_game_folders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
