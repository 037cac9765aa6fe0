/* The stack of game folders, and the formats that are read across several of its files. */
#include "engine/platform/os.h"
#include "lib/core/bytes.h"
#include "lib/formats/entity_text.h"
#include "lib/formats/keyvalues.h"
#include "lib/formats/material.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <zip.h>

static const char *read_text(Scratch *scratch, const char *path) {
    Text text;
    return text_load(&scratch->arena, files_content(scratch->files), path, CONTENT_ALL, &text)
               ? text.characters
               : "(none)";
}

static void write_pak(Scratch *scratch, const char *path, const char *name, const char *text) {
    uint8_t bytes[256] = "PACK";
    write_u32(bytes + 4, 12);
    write_u32(bytes + 8, 64);
    memcpy(bytes + 12, name, strlen(name) + 1);
    write_u32(bytes + 68, 76);
    write_u32(bytes + 72, (uint32_t)strlen(text));
    memcpy(bytes + 76, text, strlen(text) + 1);
    scratch_write_bytes(scratch, path, bytes, 76 + strlen(text));
}

static void write_pk3(Scratch *scratch, const char *path, const char *name, const char *text) {
    zip_t *zip = zip_open(scratch_path(scratch, path), ZIP_CREATE, NULL);
    assert_true(zip_file_add(zip, name, zip_source_buffer(zip, text, strlen(text), 0), 0) >= 0);
    assert_int_equal(zip_close(zip), 0);
}

typedef struct Collected {
    Arena *arena;
    const char *text;
} Collected;

static void collect(void *user, const char *word) {
    Collected *collected = user;
    collected->text = arena_format(collected->arena, "%s%s ", collected->text, word);
}

TEST(loose_files_hide_archives_and_later_names_earlier_ones) {
    Scratch *scratch = scratch_create();
    write_pak(scratch, "pak0.pak", "a/one.txt", "pak0");
    write_pak(scratch, "PAK1.PAK", "A\\One.txt", "pak1");
    write_pak(scratch, "pak2.pak", "a/two.txt", "pak2");
    write_pk3(scratch, "z.pk3", "a/two.txt", "pk3");
    write_pk3(scratch, "y.pk3", "a/three.txt", "pk3");
    scratch_write(scratch, "x.pk3dir/a/four.txt", "pk3dir");
    scratch_write(scratch, "A/THREE.txt", "loose");
    scratch_write(scratch, "a/.#three.txt", "an editor's lock");
    scratch_write(scratch, "top/a/four.txt", "top");
    const Content *content = scratch_content(scratch, false);
    assert_string_equal(read_text(scratch, "a/one.txt"), "pak1");
    assert_string_equal(read_text(scratch, "A\\TWO.TXT"), "pk3");
    assert_string_equal(read_text(scratch, "a//./three.txt"), "loose");
    assert_string_equal(read_text(scratch, "b/../a/four.txt"), "pk3dir");
    assert_true(files_add_folder(scratch->files, scratch_path(scratch, "top"), false));
    assert_string_equal(read_text(scratch, "a/four.txt"), "top");
    Collected listed = {&scratch->arena, ""};
    content->list(content->context, "a/*.txt", CONTENT_ALL, collect, &listed);
    assert_string_equal(arena_lower(&scratch->arena, str_of(listed.text)),
                        "a/four.txt a/one.txt a/three.txt a/two.txt ");
    Collected deep = {&scratch->arena, ""};
    content->list(content->context, "**/*.txt", CONTENT_ALL, collect, &deep);
    assert_contains(arena_lower(&scratch->arena, str_of(deep.text)),
                    arena_lower(&scratch->arena, str_of(listed.text)));
    scratch_expect_clean(scratch);
    scratch_destroy(scratch);
}

TEST(the_bundled_file_can_be_had_although_it_is_hidden) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "sound/materials.txt", "mine");
    const Content *content = scratch_content(scratch, true);
    Text text = {0};
    assert_true(text_load(&scratch->arena, content, "sound/materials.txt", CONTENT_BUNDLED, &text));
    assert_true(text.bundled && text.length > 100);
    assert_string_equal(read_text(scratch, "sound/materials.txt"), "mine");
    scratch_destroy(scratch);
}

TEST(a_damaged_archive_is_named) {
    Scratch *scratch = scratch_create();
    scratch_write_bytes(scratch, "cut.pak", "PACK\x0C\0\0\0\x40\0\0\0", 12);
    scratch_content(scratch, false);
    assert_contains(scratch_expect(scratch, "bad-archive")->place.file, "cut.pak");
    scratch_destroy(scratch);
}

TEST(changes_to_what_was_read_or_looked_for_are_noticed) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "a/one.txt", "1");
    scratch_content(scratch, false);
    assert_string_equal(read_text(scratch, "a/two.txt"), "(none)");
    assert_string_equal(read_text(scratch, "a/one.txt"), "1");
    assert_false(files_poll_changes(scratch->files));
    scratch_run(scratch, "sleep 0.05; echo 1 >> \"$GAME/a/one.txt\"; echo 2 > \"$GAME/a/two.txt\"");
    assert_true(files_poll_changes(scratch->files));
    assert_false(files_poll_changes(scratch->files));
    assert_string_equal(read_text(scratch, "a/two.txt"), "2\n");
    scratch_destroy(scratch);
}

TEST(only_names_that_were_asked_for_count_as_changes) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "a/one.txt", "1");
    const Content *content = scratch_content(scratch, false);
    content->list(content->context, "a/*.txt", CONTENT_ALL, collect, &(Collected){&scratch->arena, ""});
    assert_string_equal(read_text(scratch, "b/two.cfg"), "(none)");
    scratch_run(scratch, "cd \"$GAME\"; touch shot.png a/one.txt~ a/.#one.txt");
    assert_false(files_poll_changes(scratch->files));
    static const char *const changes[] = {"touch a/NEW.TXT", "rm a/one.txt", "mkdir B"};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        scratch_run(scratch, "cd \"$GAME\"; %s", changes[i]);
        require(files_poll_changes(scratch->files), "'%s' was not noticed", changes[i]);
        assert_false(files_poll_changes(scratch->files));
    }
    scratch_destroy(scratch);
}

TEST(two_stars_list_the_folders_below_each_once) {
    Scratch *scratch = scratch_create();
    static const char *const paths[] = {"a/one.glb", "a/b/c/two.glb", "a/b/three.txt", "a/.git/four.glb",
                                        "ab/five.glb"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        scratch_write(scratch, paths[i], "");
    Scratch *outside = scratch_create();
    scratch_write(outside, "six.glb", "");
    scratch_run(scratch, "cd \"$GAME\"; ln -s .. a/b/up; ln -s '%s' a/out",
                system_shell_path(&outside->arena, outside->folder));
    const Content *content = scratch_content(scratch, false);
    Collected listed = {&scratch->arena, ""};
    content->list(content->context, "A/**/*.glb", CONTENT_ALL, collect, &listed);
    assert_string_equal(listed.text, "A/b/c/two.glb A/one.glb ");
    scratch_destroy(scratch);
    assert_int_equal(os_status(scratch_path(outside, "six.glb")).kind, OS_FILE);
    scratch_destroy(outside);
}

TEST(a_search_through_links_that_lead_round_ends) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "one.txt", "1");
    scratch_run(scratch, "cd \"$GAME\"; ln -s . a; ln -s . A");
    scratch_content(scratch, false);
    const char *deep = "a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a";
    assert_string_equal(read_text(scratch, arena_format(&scratch->arena, "%s/two.txt", deep)), "(none)");
    assert_string_equal(read_text(scratch, arena_format(&scratch->arena, "%s/one.txt", deep)), "1");
    scratch_destroy(scratch);
}

TEST(a_replaced_file_keeps_its_permissions) {
    skip_if(OS_IS_WINDOWS, "Windows has no modes such as 600");
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "a.cfg", "old");
    scratch_run(scratch, "chmod 600 \"$GAME/a.cfg\"");
    assert_true(os_replace_file(scratch_path(scratch, "a.cfg"), "new", 3));
    assert_string_equal(scratch_run(scratch, "cd \"$GAME\"; cat a.cfg; stat -c %%a a.cfg").out, "new600\n");
    scratch_destroy(scratch);
}

static void collect_applying(void *user, Lexer *lexer, bool is_base) {
    Collected *collected = user;
    for (Token token; (token = lexer_take(lexer)).kind != TOKEN_END;)
        if (keyvalues_applies(lexer))
            collect(user, arena_format(collected->arena, "%s%.*s@%d", is_base ? "base:" : "",
                                       STR_ARGS(token.text), token.line));
}

TEST(bases_come_first_includes_last_and_conditions_choose) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "s/main.txt",
                  "#include \"after.txt\"\na [$X360] b [!$X360] c [$OSX || $WIN32] d [$WIN32 && $PS3]\n"
                  "\"#base\" s/before.txt\n#include gone.txt [$X360]\n\"e\"");
    scratch_write(scratch, "s/before.txt", "first");
    scratch_write(scratch, "s/after.txt", "last\n#include main.txt\n#include gone.txt");
    Collected got = {&scratch->arena, ""};
    assert_true(keyvalues_read(&scratch->arena, scratch_content(scratch, false), "s/main.txt", CONTENT_ALL,
                               collect_applying, &got));
    assert_string_equal(got.text, "base:first@1 b@2 c@2 e@5 last@1 ");
    assert_int_equal(scratch_expect(scratch, "circular-include")->place.line, 2);
    assert_int_equal(scratch_expect(scratch, "missing-include")->place.line, 3);
    scratch_destroy(scratch);
}

TEST(materials_come_from_mat_files_and_shaders) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "scripts/a.shader",
                  "textures/x/open\n{\n\tsurfaceparm dust\n\ntextures/x/y{\n\t{ map a.tga }\n\tsurfaceparm "
                  "slick\n}\ntextures/z { cull none }");
    scratch_write(scratch, "textures/z.mat", "{ surfaceprop ice surfaceparm nosteps }");
    MaterialLibrary *library = material_library_open(scratch_content(scratch, false));
    assert_int_equal(scratch_expect(scratch, "missing-brace")->severity, SEVERITY_WARNING);
    const Material *shader = material_find(library, "TEXTURES/X/Y"), *mat = material_find(library, "z");
    require(shader && mat && shader->count == 2 && mat->count == 2,
            "a material is missing, or a line of one");
    assert_true(shader->lines[0].stage == 1 && shader->lines[1].stage == 0 &&
                str_is(shader->lines[1].words[1], "slick"));
    assert_int_equal(shader->lines[1].place.line, 7);
    assert_true(str_is(mat->lines[0].words[1], "ice"));
    assert_null(material_find(library, "other"));
    assert_ptr_equal(material_find(library, "textures/x/y.tga"), shader);
    assert_ptr_equal(material_find(library, "textures/Z"), mat);
    material_library_close(library);
    scratch_destroy(scratch);
}

TEST(entities_are_read_past_their_mistakes) {
    Scratch *scratch = scratch_create();
    EntityList list =
        entity_text_parse(&scratch->arena, "{\n\"a\" \"1\"\n\"A\" \"2\"\n\"lonely\"\n{\norigin 1 2 3\n}", "f",
                          SIZE_MAX, diagnostic_log_sink(&scratch->log));
    assert_int_equal(list.count, 2);
    assert_string_equal(entity_keys_text(&list.entities[0], "a"), "2");
    assert_string_equal(entity_keys_text(&list.entities[1], "origin"), "1 2 3");
    assert_int_equal(scratch_expect(scratch, "missing-value")->place.line, 4);
    assert_int_equal(scratch_expect(scratch, "missing-brace")->place.line, 1);
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loose_files_hide_archives_and_later_names_earlier_ones),
        cmocka_unit_test(the_bundled_file_can_be_had_although_it_is_hidden),
        cmocka_unit_test(a_damaged_archive_is_named),
        cmocka_unit_test(changes_to_what_was_read_or_looked_for_are_noticed),
        cmocka_unit_test(only_names_that_were_asked_for_count_as_changes),
        cmocka_unit_test(two_stars_list_the_folders_below_each_once),
        cmocka_unit_test(a_search_through_links_that_lead_round_ends),
        cmocka_unit_test(a_replaced_file_keeps_its_permissions),
        cmocka_unit_test(bases_come_first_includes_last_and_conditions_choose),
        cmocka_unit_test(materials_come_from_mat_files_and_shaders),
        cmocka_unit_test(entities_are_read_past_their_mistakes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
