/* Installs this build into a scratch folder, uses it from there, and removes it. */
#include "tests/release/embedded.h"
#include "tests/release/shell.h"

#define PREFIX "\"$GAME/my prefix\""

static Ran expect_success(Scratch *scratch, const char *commands) {
    Ran ran = shell_run(scratch, commands);
    require(ran.status == 0, "%s\nfailed with: %s", commands, ran.err);
    return ran;
}

static int install(void **state) {
    *state = shell_open();
    expect_success(*state, "cd \"$ROOT\"; umask 077; sh make/install.sh '' " PREFIX " \"${SCUFF%/*}\" 1.2.3");
    return 0;
}

static int remove_scratch(void **state) {
    scratch_destroy(*state);
    return 0;
}

static void it_plays_the_maps_from_any_folder(void **state) {
    Ran ran = expect_success(*state, "ln -s " PREFIX "/bin/scuff ../link; cd /\n"
                                     "echo '+forward; sleep 1' | \"$GAME/link\" sim showcase --exec -");
    assert_string_equal(ran.err, "");
    assert_contains(ran.out, "sound/library/");
    ran = expect_success(*state, "cd /; \"$GAME/link\" sim foundry --exec scripts/foundry/yard.cfg");
    assert_string_equal(ran.err, "");
    assert_contains(ran.out, "yard_plate");
    ran = expect_success(*state,
                         "../link surfaces wood; ../link new ../fresh; ../link check first --game ../fresh");
    assert_contains(ran.out, "my prefix/share/scuff/scripts/surfaceproperties.txt");
}

static void everyone_may_read_it(void **state) {
    assert_string_equal(expect_success(*state, "find " PREFIX " ! -perm -444").out, "");
}

/* Builds the example that is in `source` with its own Makefile, and runs it. */
static void expect_example_to_work(Scratch *scratch, const char *source, const char *package) {
    Ran ran =
        expect_success(scratch, arena_format(&scratch->arena,
                                             "rm -f game.so; cp %s/* .\n"
                                             "export PKG_CONFIG_PATH=" PREFIX
                                             "/lib/pkgconfig; pkg-config --modversion %s &&\n"
                                             "env -i PATH=\"$PATH\" PKG_CONFIG_PATH=\"$PKG_CONFIG_PATH\" "
                                             "make CFLAGS='-Wall -Wextra -Werror' &&\n"
                                             "echo '+attack; sleep 0.1' | " PREFIX
                                             "/bin/scuff sim room --game . --allow-native --exec -",
                                             source, package));
    assert_contains(ran.out, "1.2.3");
    assert_contains(ran.out, "\"planks\"");
}

static void the_example_module_builds_outside_the_tree_and_runs(void **state) {
    expect_example_to_work(*state, PREFIX "/share/doc/scuff/examples/prober", "scuff2");
}

static void the_example_that_adds_a_class_builds_outside_the_tree_and_runs(void **state) {
    Ran ran = expect_success(*state, "cp -r " PREFIX "/share/doc/scuff/examples/magnet ..; cd ../magnet\n"
                                     "env -i PATH=\"$PATH\" PKG_CONFIG_PATH=" PREFIX
                                     "/lib/pkgconfig make CFLAGS='-Wall -Wextra -Werror' &&\n"
                                     "echo 'ent_fire red; sleep 1' | " PREFIX
                                     "/bin/scuff sim scrapyard --game . --allow-native --exec -");
    assert_string_equal(ran.err, "");
    assert_contains(ran.out, "\"event\": \"impact\", \"entity\": \"magnet\"");
}

/* The second build is as if a later release had added a field to each struct that can grow. */
static void the_example_with_its_own_physics_builds_outside_the_tree_and_sounds_right(void **state) {
    Scratch *scratch = *state;
    Ran ran = expect_success(
        scratch,
        "set -e; cp -r " PREFIX "/share/doc/scuff/examples/embed ..; cd ../embed\n"
        "build() { env -i PATH=\"$PATH\" PKG_CONFIG_PATH=" PREFIX "/lib/pkgconfig make -sB CFLAGS=\"$1\"; }\n"
        "build '-Wall -Wextra -Werror'; ./embed out.wav\n"
        "mkdir later; cp -r " PREFIX "/include/libscuff later\n"
        "sed -i '/^    uint32_t size;/,/^}/s/^}/uint64_t later[2]; }/' later/libscuff/*.h\n"
        "grep -q 'later.*ScuffTouch' later/libscuff/touch.h\n"
        "build -Ilater; ./embed later.wav >later.txt; cmp out.wav later.wav");
    assert_string_equal(ran.err, "");
    expect_embedded_scene(scratch, ran.out, "embed/out.wav");
}

static void the_example_of_version_1_still_builds_and_runs(void **state) {
    expect_example_to_work(*state, "\"$ROOT\"/tests/data/prober1", "scuff");
}

static void uninstalling_leaves_only_what_the_user_added(void **state) {
    Ran ran =
        expect_success(*state, "cp maps/room.bsp " PREFIX "/share/scuff/maps; cd \"$ROOT\"\n"
                               "sh make/uninstall.sh '' " PREFIX " >&2 && cd " PREFIX " && find . ! -type d");
    assert_string_equal(ran.out, "./share/scuff/maps/room.bsp\n");
}

static void a_file_that_cannot_be_installed_fails_it(void **state) {
    Ran ran = shell_run(*state, "mkdir -p ../stage/usr/share/scuff/maps/showcase.bsp/mine; cd \"$ROOT\"\n"
                                "sh make/install.sh \"$GAME/stage\" /usr \"${SCUFF%/*}\" 1.2.3");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "showcase.bsp");
    assert_string_equal(ran.out, "");
}

static void the_game_builds_without_the_test_library(void **state) {
    Ran ran = expect_success(
        *state,
        "mkdir ../pc; printf 'Name: a\\nDescription: a\\nVersion: 1\\nCflags: -I/sdl\\n' >../pc/sdl2.pc\n"
        "env -i PATH=\"$PATH\" PKG_CONFIG_LIBDIR=\"$GAME/pc\" make -n -C \"$ROOT\" BUILD=\"$GAME/b\" "
        "\"$GAME/b/obj/tools/app/main.o\"");
    assert_contains(ran.out, "-isystem /sdl");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_plays_the_maps_from_any_folder),
        cmocka_unit_test(everyone_may_read_it),
        cmocka_unit_test(a_file_that_cannot_be_installed_fails_it),
        cmocka_unit_test(the_game_builds_without_the_test_library),
        cmocka_unit_test(the_example_module_builds_outside_the_tree_and_runs),
        cmocka_unit_test(the_example_that_adds_a_class_builds_outside_the_tree_and_runs),
        cmocka_unit_test(the_example_with_its_own_physics_builds_outside_the_tree_and_sounds_right),
        cmocka_unit_test(the_example_of_version_1_still_builds_and_runs),
        cmocka_unit_test(uninstalling_leaves_only_what_the_user_added)};
    if (OS_IS_WINDOWS)
        return skip_all(tests, COUNT_OF(tests), "Windows has the zip, and no make install");
    return cmocka_run_group_tests(tests, install, remove_scratch);
}
