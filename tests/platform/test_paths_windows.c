/* Paths on Windows: any letters, any length, and no device or stream. */
#include "engine/platform/os.h"
#include "engine/platform/win32.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <errno.h>

/* No one code page has all these, and the last takes two units of UTF-16. */
#define WORDS "na\u00EFve \u043C\u043E\u0434 \u5730\u56F3 \U0001F9F1"

static void expect_text(const char *path, const char *text) {
    size_t size;
    char *bytes = (char *)os_read_file(path, 100, &size);
    require(bytes, "cannot read %s: %s", path, os_error());
    assert_string_equal(bytes, text);
    free(bytes);
}

static void expect_real(const char *path, const char *real) {
    char *found = os_real_path(path);
    require(found, "%s has no real path", path);
    assert_string_equal(found, real);
    free(found);
}

static void add_name(void *names, const char *name) {
    char *text = names;
    snprintf(text + strlen(text), 200 - strlen(text), "%s;", name);
}

static void expect_listing(const char *folder, const char *listing) {
    char names[200] = "";
    assert_true(os_list_folder(folder, add_name, names));
    assert_string_equal(names, listing);
}

TEST(names_may_have_any_letters) {
    Scratch *scratch = scratch_create();
    const char *folder = scratch_path(scratch, WORDS), *file = scratch_path(scratch, WORDS "/" WORDS ".txt");
    assert_true(os_make_folders(folder) && os_write_new_file(file, "a\r\n\x1A\n", 5));
    expect_text(file, "a\r\n\x1A\n");
    assert_true(os_replace_file(file, "b", 1));
    expect_text(file, "b");
    expect_listing(folder, WORDS ".txt;");
    expect_real(file, file);
    assert_true(os_remove_tree(folder));
    expect_listing(scratch->folder, "");
    scratch_destroy(scratch);
}

TEST(a_path_may_be_longer_than_260_characters) {
    Scratch *scratch = scratch_create();
    const char *folder = scratch->folder;
    while (strlen(folder) < 3 * MAX_PATH)
        folder = arena_format(&scratch->arena, "%s/a folder with quite a long name", folder);
    const char *file = arena_format(&scratch->arena, "%s/a.txt", folder);
    assert_true(os_make_folders(folder) && os_replace_file(file, "a", 1) && os_replace_file(file, "b", 1));
    expect_text(file, "b");
    expect_real(file, file);
    expect_listing(folder, "a.txt;");
    assert_true(os_remove_tree(scratch_path(scratch, "a folder with quite a long name")));
    scratch_destroy(scratch);
}

TEST(every_spelling_of_a_path_has_one_real_path) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "My Mod/Long File Name.txt", "a");
    const char *real = scratch_path(scratch, "My Mod/Long File Name.txt");
    expect_real(scratch_path(scratch, "My Mod\\maps\\..\\.\\Long File Name.txt"), real);
    expect_real(arena_format(&scratch->arena, "\\\\?\\%s", real), real);
    expect_real(real + strlen("C:"), real); /* The tests run on the drive that has their files. */
    assert_true(os_make_folders(scratch_path(scratch, "a\\b\\")));
    assert_int_equal(os_status(scratch_path(scratch, "a/b")).kind, OS_FOLDER);
    scratch_destroy(scratch);
}

/* These are only turned into text: nothing is opened. */
TEST(drives_and_shares_keep_their_meaning) {
    static const char *const cases[][3] = {
        {"c:/a/../b c\\d", "\\\\?\\c:\\b c\\d", "c:/b c/d"},
        {"D:", "\\\\?\\D:\\", "D:/"},
        {"//host/share/a/../b", "\\\\?\\UNC\\host\\share\\b", "//host/share/b"},
        {"\\\\?\\UNC\\host\\share\\b", "\\\\?\\UNC\\host\\share\\b", "//host/share/b"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wchar_t *wide = win32_path(cases[i][0]);
        require(wide, "%s was refused", cases[i][0]);
        char *literal = win32_utf8(wide), *plain = win32_plain_path(wide);
        assert_string_equal(literal, cases[i][1]);
        assert_string_equal(plain, cases[i][2]);
        free(wide), free(literal), free(plain);
    }
    static const char *const refused[] = {"C:x",
                                          "ab:stream",
                                          "C:/a.txt::$DATA",
                                          "\\\\.\\pipe\\a",
                                          "NUL",
                                          "\\\\?\\GLOBALROOT\\Device\\Null",
                                          "\\??\\C:\\a",
                                          ""};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        require(!win32_path(refused[i]), "%s was taken for a file", refused[i]);
}

TEST(nothing_is_made_under_a_name_that_windows_takes_for_another) {
    static const char *const names[] = {"CON",     "nul.txt",     "Com1.a.png", "aux .txt", "LPT\u00B2",
                                        "CONOUT$", "file:stream", "dot.",       "space "};
    Scratch *scratch = scratch_create();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = scratch_path(scratch, names[i]);
        require(!os_write_new_file(path, "a", 1) && !os_replace_file(path, "a", 1) &&
                    !os_make_folders(arena_format(&scratch->arena, "%s/below", path)),
                "%s was made", names[i]);
        assert_contains(os_error(), "Windows");
    }
    expect_listing(scratch->folder, "");
    assert_true(os_replace_file(scratch_path(scratch, "console.txt"), "", 0) &&
                os_replace_file(scratch_path(scratch, "com10.txt"), "", 0));
    scratch_destroy(scratch);
}

TEST(a_device_is_not_read_but_may_be_named_for_output) {
    assert_int_equal(os_status("CON").kind, OS_OTHER);
    assert_null(os_open_to_read("NUL"));
    FILE *stream = os_open_to_write("NUL");
    assert_true(stream && fputs("a", stream) >= 0 && fclose(stream) == 0);
}

TEST(settings_roam_and_the_cache_does_not) {
    SetEnvironmentVariableW(L"APPDATA", L"C:\\Users\\Zo\u00EB \u5730\\Roaming");
    SetEnvironmentVariableW(L"LOCALAPPDATA", L"D:\\Local");
    char *config = os_config_folder(), *cache = os_cache_folder();
    assert_string_equal(config, "C:/Users/Zo\u00EB \u5730/Roaming/scuff");
    assert_string_equal(cache, "D:/Local/scuff");
    free(config), free(cache);
    SetEnvironmentVariableW(L"APPDATA", NULL);
    assert_null(os_config_folder());
}

TEST(removing_a_tree_leaves_what_a_link_leads_to) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "kept/a.txt", "a");
    scratch_write(scratch, "gone/b.txt", "b");
    assert_int_equal(scratch_run(scratch, "ln -s ../kept \"$GAME/gone/link\"").status, 0);
    os_remove_tree(scratch_path(scratch, "gone"));
    expect_text(scratch_path(scratch, "kept/a.txt"), "a");
    assert_int_equal(os_status(scratch_path(scratch, "gone/b.txt")).kind, OS_MISSING);
    scratch_run(scratch, "rm -f \"$GAME/gone/link\"");
    scratch_destroy(scratch);
}

/* The DLL lies both beside the module and in the working folder. */
TEST(a_module_gets_no_dll_from_its_own_folder_or_the_working_one) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "helper.c", "int help(void) { return 1; }");
    scratch_write(scratch, "game.c", "int help(void); int scuff_game_module(void) { return help(); }");
    Ran ran =
        scratch_run(scratch, "cd \"$GAME\" && " MODULE_CC " -shared -o helper.dll helper.c && " MODULE_CC
                             " -shared -o game.dll game.c helper.dll && \"$SCUFF\" sim showcase --seconds 0 "
                             "--game . --allow-native");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "it needs a DLL that is neither Windows' own nor beside Scuff");
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_may_have_any_letters),
        cmocka_unit_test(a_path_may_be_longer_than_260_characters),
        cmocka_unit_test(every_spelling_of_a_path_has_one_real_path),
        cmocka_unit_test(drives_and_shares_keep_their_meaning),
        cmocka_unit_test(nothing_is_made_under_a_name_that_windows_takes_for_another),
        cmocka_unit_test(a_device_is_not_read_but_may_be_named_for_output),
        cmocka_unit_test(removing_a_tree_leaves_what_a_link_leads_to),
        cmocka_unit_test(a_module_gets_no_dll_from_its_own_folder_or_the_working_one),
        cmocka_unit_test(settings_roam_and_the_cache_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
