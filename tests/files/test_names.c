/* Names that mean something else to Windows never lead out of the game folders, or to a device. */
#include "engine/files/rule_files.h"
#include "engine/platform/os.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <zip.h>

#define ROOM "tools/templates/new_mod/maps/first.map"

static const Content *open_mod(Scratch *scratch) {
    scratch_write(scratch, "secret.txt", "zz_secret { }");
    scratch_write(scratch, "mod/scripts/long file name.txt", "a");
    scratch->files = files_create(diagnostic_log_sink(&scratch->log));
    assert_true(files_add_folder(scratch->files, scratch_path(scratch, "mod"), false));
    return files_content(scratch->files);
}

static void refuse_match(void *pattern, const char *path) {
    fail_msg("%s matches %s", (const char *)pattern, path);
}

TEST(content_finds_only_what_a_folder_lists) {
    Scratch *scratch = scratch_create();
    const Content *content = open_mod(scratch);
    const char *secret = scratch_path(scratch, "secret.txt");
    const char *names[] = {"CON",
                           "NUL.txt",
                           "scripts/COM1",
                           "scripts\\aux.txt",
                           "CONIN$",
                           "\\\\.\\NUL",
                           "C:x",
                           "Z:..\\secret.txt",
                           secret,
                           arena_format(&scratch->arena, "\\\\?\\%s", secret),
                           "..\\secret.txt",
                           "scripts\\..\\..\\secret.txt",
                           ".. \\secret.txt",
                           "...\\secret.txt",
                           "scripts/long file name.txt::$DATA",
                           "scripts/long file name.txt:stream",
                           "scripts/long file name.txt.",
                           "scripts/long file name.txt ",
                           "scripts./long file name.txt",
                           "scripts/LONGFI~1.TXT"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ContentFile file;
        require(!content->exists(content->context, names[i], CONTENT_ALL) &&
                    !content->read(content->context, names[i], CONTENT_ALL, &file),
                "%s was found", names[i]);
        content->list(content->context, names[i], CONTENT_ALL, refuse_match, (void *)names[i]);
    }
    /* What looks like a server and its share is a folder and a file within the mod. */
    assert_true(content->exists(content->context, "\\\\scripts\\long file name.txt", CONTENT_ALL));
    scratch_destroy(scratch);
}

/* An archive is never unpacked, so a mod from Linux may have such names in one. */
TEST(in_an_archive_a_devices_name_is_only_a_name) {
    static const char *const names[] = {"sound/aux.txt", "CON", "C:/a.txt", "..\\b.txt"};
    Scratch *scratch = scratch_create();
    assert_true(os_make_folders(scratch_path(scratch, "mod")));
    zip_t *zip = zip_open(scratch_path(scratch, "mod/a.pk3"), ZIP_CREATE, NULL);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_true(zip_file_add(zip, names[i], zip_source_buffer(zip, "packed", 6, 0), 0) >= 0);
    assert_int_equal(zip_close(zip), 0);
    const Content *content = open_mod(scratch);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ContentFile file;
        assert_int_equal(content->read(content->context, names[i], CONTENT_ALL, &file), i < 2);
        assert_int_equal(file.size, i < 2 ? 6 : 0);
        content->release(&file);
    }
    scratch_destroy(scratch);
}

/* A file of painted rules is named after the map, whose name may be a stranger's. */
TEST(rules_are_not_saved_to_a_device_a_stream_or_another_folder) {
    static const char *const paths[] = {"maps/C:x_materials.txt", "maps/a:b_materials.txt",
                                        "maps/..\\..\\a_materials.txt"};
    Scratch *scratch = scratch_create();
    open_mod(scratch);
    RuleFiles rules = {.files = scratch->files};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        require(rule_files_save(&rules, paths[i], str_of("a"), ""), "%s was saved", paths[i]);
    const char *fault = rule_files_save(&rules, "maps/nul.v2_materials.txt", str_of("a"), "");
    assert_int_equal(fault && strstr(fault, "for a device"), OS_IS_WINDOWS);
    assert_int_equal(os_status(scratch_path(scratch, "mod/maps")).kind,
                     OS_IS_WINDOWS ? OS_MISSING : OS_FOLDER);
    rule_files_free(&rules);
    scratch_destroy(scratch);
}

TEST(a_map_and_a_model_get_nothing_by_such_names) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "secret.mtl", "newmtl wood\nmap_Kd zz_secret.png\n");
    scratch_write(scratch, "mod/models/a.obj",
                  "mtllib CON\nmtllib C:x\nmtllib ..\\..\\secret.mtl\nmtllib ../../secret.mtl.\nusemtl wood\n"
                  "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
    scratch_copy(scratch, "mod/maps/room.map", ROOM);
    scratch_write(scratch, "mod/maps/room.ent",
                  "{ classname worldspawn wad \"CON;C:x;COM1.wad\" materials_file CON }"
                  "{ classname prop_physics model models/a.obj } { classname prop_physics model NUL.obj }");
    Ran ran =
        scratch_run(scratch, "echo zz_secret | \"$SCUFF\" check room models/a.obj --game \"$GAME/mod\" 2>&1");
    assert_contains(ran.out, "'CON'");
    assert_contains(ran.out, "NUL.obj");
    assert_null(strstr(ran.out, "zz_secret"));
    scratch_destroy(scratch);
}

TEST(no_command_opens_a_device) {
    skip_if(!OS_IS_WINDOWS, "these are ordinary names here");
    Scratch *scratch = scratch_create();
    scratch_copy(scratch, "maps/room.map", ROOM);
    scratch_write(scratch, "a.cfg",
                  "exec CON; exec C:x; map COM1.bsp; screenshot nul.png; screenshot a.cfg:b; quit");
    Ran ran = scratch_run(scratch, "cd \"$GAME\" && SDL_AUDIODRIVER=dummy " WITH_DISPLAY
                                   "\"$SCUFF\" play room --game . --exec a.cfg");
    assert_contains(ran.err, "CON: error: cannot read this file: Windows keeps that name for a device");
    assert_contains(ran.err, "cannot find the script 'C:x'");
    assert_contains(ran.err, "COM1.bsp: error: there is no such map");
    assert_contains(ran.err,
                    "nul.png: error: the image cannot be written: Windows keeps that name for a device");
    assert_contains(ran.err, "a.cfg:b: error: the image cannot be written: Windows does not allow that name");

    ran = scratch_run(scratch, "cd \"$GAME\" && \"$SCUFF\" new aux");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "for a device");
    scratch_write(scratch, "sound/recipes/a.txt", "material con { base wood sounddef Con make hard }");
    ran = scratch_run(scratch, "\"$SCUFF\" synth \"$GAME\"");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "for a device");
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(content_finds_only_what_a_folder_lists),
        cmocka_unit_test(in_an_archive_a_devices_name_is_only_a_name),
        cmocka_unit_test(rules_are_not_saved_to_a_device_a_stream_or_another_folder),
        cmocka_unit_test(a_map_and_a_model_get_nothing_by_such_names),
        cmocka_unit_test(no_command_opens_a_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
