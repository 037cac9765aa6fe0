/* scuff.exe as Explorer uses it: double-clicked, and with files dropped on it or on its window. */
#include "tests/platform/launch_windows.h"

#include <shlobj.h>
#include <wchar.h>

#define GAME_WINDOW L"SDL_app"
#define MESSAGE_BOX L"#32770"
#define ROOM "tools/templates/new_mod/maps/first.map"
#define MOD "m\u00F6d \u5730"

static const STARTUPINFOW from_explorer = {.dwFlags = STARTF_USESHOWWINDOW, .wShowWindow = SW_SHOWNORMAL};

static Scratch *open_scratch(void) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "scuff/config.cfg", "vid_width 320; vid_height 200; fps_max 10\n");
    scratch_copy(scratch, MOD "/maps/room.map", ROOM);
    scratch_write(scratch, MOD "/scripts/surfaceproperties/a.txt", "mine { base rubber frction 1 }");
    return scratch;
}

static bool has_title(PROCESS_INFORMATION program, const wchar_t *wanted) {
    wchar_t title[100] = L"";
    GetWindowTextW(launch_window(program, GAME_WINDOW), title, COUNT_OF(title));
    return wcscmp(title, wanted) == 0;
}

static DWORD close_window(PROCESS_INFORMATION program, const wchar_t *class_name) {
    PostMessageW(launch_window(program, class_name), WM_CLOSE, 0, 0);
    return launch_finish(program);
}

TEST(a_double_click_plays_the_showcase_and_leaves_no_console) {
    Scratch *scratch = open_scratch();
    PROCESS_INFORMATION program = launch(scratch, "", from_explorer, CREATE_NEW_CONSOLE);
    AWAIT(has_title(program, L"showcase - Scuff"));
    FreeConsole();
    assert_false(AttachConsole(program.dwProcessId));
    assert_int_equal(close_window(program, GAME_WINDOW), 0);
    scratch_destroy(scratch);
}

static bool box_says(PROCESS_INFORMATION program, const wchar_t *words) {
    HWND box = launch_window(program, MESSAGE_BOX);
    wchar_t text[300] = L"";
    for (HWND part = box ? GetWindow(box, GW_CHILD) : NULL; part; part = GetWindow(part, GW_HWNDNEXT))
        if (GetWindowTextW(part, text, COUNT_OF(text)) && wcsstr(text, words))
            return true;
    return false;
}

/* From Windows 11 24H2 on, the manifest has Explorer start it with no console at all. */
TEST(an_error_that_nobody_could_read_is_shown_in_a_box) {
    static const DWORD consoles[] = {CREATE_NEW_CONSOLE, DETACHED_PROCESS};
    Scratch *scratch = scratch_create();
    scratch_write(scratch, MOD ".txt", "");
    for (size_t i = 0; i < COUNT_OF(consoles); i++) {
        PROCESS_INFORMATION program = launch(scratch, "\"" MOD ".txt\"", from_explorer, consoles[i]);
        AWAIT(box_says(program, L"" MOD ".txt: error: this is not a map"));
        assert_int_equal(close_window(program, MESSAGE_BOX), 1);
    }
    scratch_destroy(scratch);
}

/* The message that Explorer sends has paths, each with its NUL, and then one more NUL. Wine does not carry
 * them to another process, so they are written into its memory. */
static void drop(Scratch *scratch, PROCESS_INFORMATION program, const char *path, size_t times) {
    wchar_t *wide = win32_wide(scratch_path(scratch, path));
    size_t each = (wcslen(wide) + 1) * sizeof *wide, size = sizeof(DROPFILES) + times * each + sizeof *wide;
    DROPFILES *files = arena_new(&scratch->arena, size, 1);
    *files = (DROPFILES){.pFiles = sizeof *files, .fWide = TRUE};
    for (size_t i = 0; i < times; i++)
        memcpy((char *)(files + 1) + i * each, wide, each);
    void *theirs = VirtualAllocEx(program.hProcess, NULL, size, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
    assert_true(WriteProcessMemory(program.hProcess, theirs, files, size, NULL));
    assert_true(PostMessageW(launch_window(program, GAME_WINDOW), WM_DROPFILES, (WPARAM)theirs, 0));
    free(wide);
}

static bool has_said(Scratch *scratch, const char *words) {
    char *text = (char *)os_read_file(scratch_path(scratch, "log"), 1 << 20, &(size_t){0});
    bool has_words = text && strstr(text, words);
    free(text);
    return has_words;
}

TEST(the_window_takes_a_drop_and_outlives_a_bad_one) {
    Scratch *scratch = open_scratch();
    scratch_write(scratch, "log", "");
    scratch_write(scratch, "other/maps/bad.bsp", "this is no map at all");
    HANDLE log = win32_open(scratch_path(scratch, "log"), GENERIC_WRITE, SHARE_ALL);
    SetHandleInformation(log, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    PROCESS_INFORMATION program = launch(
        scratch, "", (STARTUPINFOW){.dwFlags = STARTF_USESTDHANDLES, .hStdOutput = log, .hStdError = log},
        DETACHED_PROCESS);
    CloseHandle(log);
    AWAIT(has_title(program, L"showcase - Scuff"));
    drop(scratch, program, "log", 1);
    AWAIT(has_said(scratch, "log: error: this is not a map"));
    drop(scratch, program, MOD, 2);
    AWAIT(has_said(scratch, "one map or one folder at a time"));
    drop(scratch, program, "other/maps/bad.bsp", 1);
    AWAIT(has_said(scratch, "bad.bsp: error: "));
    assert_true(has_title(program, L"showcase - Scuff"));
    drop(scratch, program, MOD, 1);
    AWAIT(has_title(program, L"room - Scuff") && has_said(scratch, "frction"));
    assert_int_equal(close_window(program, GAME_WINDOW), 0);
    scratch_destroy(scratch);
}

int main(int count, char **arguments) {
    if (count == 1)
        return run_again_with_display(arguments[0]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_double_click_plays_the_showcase_and_leaves_no_console),
        cmocka_unit_test(an_error_that_nobody_could_read_is_shown_in_a_box),
        cmocka_unit_test(the_window_takes_a_drop_and_outlives_a_bad_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
