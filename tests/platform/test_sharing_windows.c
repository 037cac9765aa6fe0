/* Files that Scuff and an editor use at once. The test's own handles stand for the editor's. */
#include "engine/platform/os.h"
#include "engine/platform/thread.h"
#include "engine/platform/win32.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <zip.h>

static HANDLE hold(Scratch *scratch, const char *path, DWORD access, DWORD sharing) {
    HANDLE file = win32_open(scratch_path(scratch, path), access, sharing);
    require(file != INVALID_HANDLE_VALUE, "the editor cannot open %s: %s", path, os_error());
    return file;
}

static void let_go_soon(void *file) {
    os_sleep(0.03);
    CloseHandle(file);
}

/* Returns NULL if it cannot be read. */
static const char *text_of(Scratch *scratch, const Content *content, const char *path) {
    ContentFile file;
    if (!content->read(content->context, path, CONTENT_ALL, &file))
        return NULL;
    const char *text = arena_string(&scratch->arena, (Str){(const char *)file.bytes, file.size});
    content->release(&file);
    return text;
}

static void count_name(void *count, const char *name) {
    (void)name;
    ++*(int *)count;
}

TEST(a_file_that_stays_held_is_not_replaced_and_nothing_is_left_behind) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "a.txt", "old");
    HANDLE editor = hold(scratch, "a.txt", GENERIC_READ, FILE_SHARE_READ);
    assert_false(os_replace_file(scratch_path(scratch, "a.txt"), "new", 3));
    assert_contains(os_error(), "Another program has it open");
    CloseHandle(editor);
    assert_string_equal(text_of(scratch, scratch_content(scratch, false), "a.txt"), "old");
    int count = 0;
    os_list_folder(scratch->folder, count_name, &count);
    assert_int_equal(count, 1);
    scratch_destroy(scratch);
}

TEST(a_scanner_is_waited_for) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "a.txt", "old");
    Thread *scanner = thread_start(let_go_soon, hold(scratch, "a.txt", GENERIC_READ, 0));
    assert_true(os_replace_file(scratch_path(scratch, "a.txt"), "new", 3));
    thread_join(scanner);
    const Content *content = scratch_content(scratch, false);
    scanner = thread_start(let_go_soon, hold(scratch, "a.txt", GENERIC_READ, 0));
    assert_string_equal(text_of(scratch, content, "a.txt"), "new");
    thread_join(scanner);
    scratch_destroy(scratch);
}

TEST(a_read_only_file_is_not_replaced) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "a.txt", "old");
    wchar_t *wide = win32_path(scratch_path(scratch, "a.txt"));
    assert_true(SetFileAttributesW(wide, FILE_ATTRIBUTE_READONLY));
    free(wide);
    assert_false(os_is_writable(scratch_path(scratch, "a.txt")));
    assert_false(os_replace_file(scratch_path(scratch, "a.txt"), "new", 3));
    assert_contains(os_error(), "Permission denied");
    scratch_destroy(scratch);
}

TEST(a_file_is_read_while_an_editor_has_it_open_to_write) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "a.txt", "text");
    const char *path = scratch_path(scratch, "a.txt");
    HANDLE viewer = hold(scratch, "a.txt", GENERIC_READ, SHARE_ALL);
    assert_false(os_is_being_written(path));
    HANDLE editor = hold(scratch, "a.txt", GENERIC_READ | GENERIC_WRITE | DELETE, FILE_SHARE_READ);
    assert_true(os_is_being_written(path));
    assert_false(os_is_locked(path));
    assert_string_equal(text_of(scratch, scratch_content(scratch, false), "a.txt"), "text");
    CloseHandle(editor);
    assert_false(os_is_being_written(path));
    CloseHandle(viewer);
    scratch_destroy(scratch);
}

TEST(an_editor_may_write_and_remove_what_scuff_is_reading) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "a.txt", "text");
    FILE *stream = os_open_to_read(scratch_path(scratch, "a.txt"));
    assert_non_null(stream);
    CloseHandle(hold(scratch, "a.txt", GENERIC_WRITE | DELETE, FILE_SHARE_READ));
    fclose(stream);
    scratch_destroy(scratch);
}

TEST(a_locked_file_counts_as_changed_once_it_is_released) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "a.txt", "old");
    scratch_write(scratch, "b.txt", "b");
    const Content *content = scratch_content(scratch, false);
    assert_string_equal(text_of(scratch, content, "a.txt"), "old");
    files_poll_changes(scratch->files);
    HANDLE editor = hold(scratch, "a.txt", GENERIC_WRITE, 0);
    assert_true(WriteFile(editor, "newer", 5, &(DWORD){0}, NULL));
    assert_false(files_poll_changes(scratch->files));
    CloseHandle(editor);
    assert_true(files_poll_changes(scratch->files));
    assert_string_equal(text_of(scratch, content, "a.txt"), "newer");

    editor = hold(scratch, "b.txt", GENERIC_READ, 0);
    assert_null(text_of(scratch, content, "b.txt"));
    assert_contains(scratch_expect(scratch, "unreadable-file")->message, "Another program has it open");
    assert_false(files_poll_changes(scratch->files));
    CloseHandle(editor);
    assert_true(files_poll_changes(scratch->files));
    assert_false(files_poll_changes(scratch->files));
    scratch_destroy(scratch);
}

/* Explorer's copies keep their date, so a file may be swapped for one of the same size and date. */
TEST(a_swap_that_keeps_size_and_date_changes_the_stamp) {
    Scratch *scratch = scratch_create();
    static const char *const names[] = {"a.txt", "b.txt"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        scratch_write(scratch, names[i], names[i]);
        HANDLE file = hold(scratch, names[i], GENERIC_WRITE, SHARE_ALL);
        assert_true(SetFileTime(file, NULL, NULL, &(FILETIME){0, 30000000}));
        CloseHandle(file);
    }
    while (os_status(scratch_path(scratch, "a.txt")).is_fresh)
        os_sleep(0.01);
    OsStatus before = os_status(scratch_path(scratch, "a.txt"));
    assert_true(system_move(scratch_path(scratch, "b.txt"), scratch_path(scratch, "a.txt")));
    OsStatus after = os_status(scratch_path(scratch, "a.txt"));
    assert_true(after.written == before.written && after.size == before.size && after.stamp != before.stamp);
    scratch_destroy(scratch);
}

TEST(glances_come_round_to_every_file_in_turn) {
    enum { COUNT = 3 * OS_STATUSES_IN_A_FRAME / 2 };
    Scratch *scratch = scratch_create();
    const char *names[COUNT];
    for (int i = 0; i < COUNT; i++)
        scratch_write(scratch, names[i] = arena_format(&scratch->arena, "%d.txt", i), "");
    const Content *content = scratch_content(scratch, false);
    for (int i = 0; i < COUNT; i++)
        assert_non_null(text_of(scratch, content, names[i]));
    files_poll_changes(scratch->files);
    scratch_write(scratch, names[COUNT - 2], "new");
    for (int glance = 0; glance < 6; glance++)
        assert_int_equal(files_glance_for_changes(scratch->files), glance == 2);
    scratch_destroy(scratch);
}

static void write_pk3(Scratch *scratch, const char *path, const char *text) {
    zip_t *zip = zip_open(scratch_path(scratch, path), ZIP_CREATE, NULL);
    assert_true(zip_file_add(zip, "a.txt", zip_source_buffer(zip, text, strlen(text), 0), 0) >= 0);
    assert_int_equal(zip_close(zip), 0);
}

TEST(an_archive_may_be_replaced_while_it_is_in_use_and_is_then_not_misread) {
    Scratch *scratch = scratch_create();
    write_pk3(scratch, "mod.pk3", "old");
    write_pk3(scratch, "mod.new", "much newer");
    const Content *content = scratch_content(scratch, false);
    assert_string_equal(text_of(scratch, content, "a.txt"), "old");
    CloseHandle(hold(scratch, "mod.pk3", GENERIC_WRITE, 0));
    assert_string_equal(text_of(scratch, content, "a.txt"), "old");
    assert_true(system_move(scratch_path(scratch, "mod.new"), scratch_path(scratch, "mod.pk3")));
    assert_null(text_of(scratch, content, "a.txt"));
    assert_contains(scratch_expect(scratch, "unreadable-file")->message, "the archive has changed");
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_stays_held_is_not_replaced_and_nothing_is_left_behind),
        cmocka_unit_test(a_scanner_is_waited_for),
        cmocka_unit_test(a_read_only_file_is_not_replaced),
        cmocka_unit_test(a_file_is_read_while_an_editor_has_it_open_to_write),
        cmocka_unit_test(an_editor_may_write_and_remove_what_scuff_is_reading),
        cmocka_unit_test(a_locked_file_counts_as_changed_once_it_is_released),
        cmocka_unit_test(a_swap_that_keeps_size_and_date_changes_the_stamp),
        cmocka_unit_test(glances_come_round_to_every_file_in_turn),
        cmocka_unit_test(an_archive_may_be_replaced_while_it_is_in_use_and_is_then_not_misread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
