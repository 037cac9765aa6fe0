/* scuff.exe in a console, and at the end of a pipe. */
#include "lib/core/bytes.h"
#include "tests/platform/launch_windows.h"

#include <wchar.h>

enum { OLD_CODE_PAGE = 437, SCREEN_CHARACTERS = 4000, WAV_HEADER_SIZE = 44 };

static SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
static HANDLE keyboard, screen;

static STARTUPINFOW streams(HANDLE in, HANDLE out, HANDLE err) {
    return (STARTUPINFOW){
        .dwFlags = STARTF_USESTDHANDLES, .hStdInput = in, .hStdOutput = out, .hStdError = err};
}

static bool screen_shows(const wchar_t *text) {
    wchar_t shown[SCREEN_CHARACTERS + 1] = L"";
    ReadConsoleOutputCharacterW(screen, shown, SCREEN_CHARACTERS, (COORD){0, 0}, &(DWORD){0});
    return wcsstr(shown, text);
}

static void type(const wchar_t *text) {
    for (; *text; text++) {
        INPUT_RECORD key = {KEY_EVENT,
                            .Event.KeyEvent = {TRUE, 1, *text == '\r' ? VK_RETURN : 0, 0, {*text}, 0}};
        assert_true(WriteConsoleInputW(keyboard, &key, 1, &(DWORD){0}));
    }
}

static BOOL WINAPI survive(DWORD event) {
    (void)event;
    return TRUE;
}

/* The test stands for the shell: it has a console of its own, which it shares with the program. */
static int open_console(void **state) {
    (void)state;
    FreeConsole();
    AllocConsole();
    SetConsoleCtrlHandler(NULL, FALSE);
    SetConsoleCtrlHandler(survive, TRUE);
    keyboard =
        CreateFileW(L"CONIN$", GENERIC_READ | GENERIC_WRITE, SHARE_ALL, &inherited, OPEN_EXISTING, 0, NULL);
    screen =
        CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE, SHARE_ALL, &inherited, OPEN_EXISTING, 0, NULL);
    return !SetConsoleOutputCP(OLD_CODE_PAGE);
}

static Scratch *open_room(void) {
    Scratch *scratch = scratch_create();
    scratch_copy(scratch, "room.bsp", "tests/fuzz/seeds/quake/room30.bsp");
    return scratch;
}

TEST(a_console_shows_any_letters_and_keeps_its_code_page) {
    Scratch *scratch = open_room();
    scratch_write(scratch, "\u043C\u043E\u0434 1/scripts/surfaceproperties/a.txt",
                  "a { base gl\u00E4s\u0436 }");
    assert_int_equal(launch_finish(launch(scratch, "check --game \".\\\u043C\u043E\u0434 1\\\"",
                                          streams(keyboard, screen, screen), 0)),
                     1);
    assert_true(screen_shows(L"./\u043C\u043E\u0434 1/scripts/surfaceproperties/a.txt:1:"));
    assert_true(screen_shows(L"gl\u00E4s\u0436"));
    assert_int_equal(GetConsoleOutputCP(), OLD_CODE_PAGE);
    scratch_destroy(scratch);
}

TEST(typed_letters_arrive_and_ctrl_c_ends_a_wait_for_more) {
    Scratch *scratch = open_room();
    PROCESS_INFORMATION program =
        launch(scratch, "sim room.bsp --exec - --wav a.wav", streams(keyboard, screen, screen), 0);
    type(L"exec \u0436\u00E4.cfg\r");
    AWAIT(screen_shows(L"'\u0436\u00E4.cfg'"));
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    assert_int_equal(launch_finish(program), 1);
    assert_int_equal(GetConsoleOutputCP(), OLD_CODE_PAGE);
    scratch_destroy(scratch);
}

static void expect_whole_recording(Scratch *scratch) {
    size_t size = 0;
    uint8_t *bytes = os_read_file(scratch_path(scratch, "a.wav"), 1 << 28, &size);
    require(bytes && size > WAV_HEADER_SIZE, "nothing was recorded");
    assert_int_equal(read_u32(bytes + WAV_HEADER_SIZE - 4), size - WAV_HEADER_SIZE);
    free(bytes);
}

TEST(ctrl_c_ends_a_wait_for_a_pipe_and_the_recording_is_completed) {
    Scratch *scratch = open_room();
    HANDLE reader, writer,
        nothing = CreateFileW(L"NUL", GENERIC_WRITE, SHARE_ALL, &inherited, OPEN_EXISTING, 0, NULL);
    assert_true(CreatePipe(&reader, &writer, &inherited, 0));
    static const char script[] = "sleep 0.2\necho waiting_now\n";
    assert_true(WriteFile(writer, script, sizeof script - 1, &(DWORD){0}, NULL));
    PROCESS_INFORMATION program =
        launch(scratch, "sim room.bsp --exec - --wav a.wav", streams(reader, nothing, screen), 0);
    AWAIT(screen_shows(L"waiting_now"));
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    assert_int_equal(launch_finish(program), 1);
    expect_whole_recording(scratch);
    CloseHandle(reader), CloseHandle(writer), CloseHandle(nothing);
    scratch_destroy(scratch);
}

TEST(a_pipe_gets_the_same_bytes_as_on_linux_and_may_be_closed) {
    Scratch *scratch = open_room();
    HANDLE reader, writer;
    assert_true(CreatePipe(&reader, &writer, &inherited, 0) &&
                SetHandleInformation(reader, HANDLE_FLAG_INHERIT, 0));
    scratch_write(scratch, "a.cfg", "spawn prop_physics targetname \u0436; watch \u0436; sleep 100000");
    PROCESS_INFORMATION program =
        launch(scratch, "sim room.bsp --exec a.cfg", streams(keyboard, writer, screen), 0);
    CloseHandle(writer);
    char text[1 << 16] = "";
    for (DWORD size = 0, count; size < sizeof text - 1; size += count)
        assert_true(ReadFile(reader, text + size, (DWORD)sizeof text - 1 - size, &count, NULL));
    CloseHandle(reader);
    assert_int_equal(launch_finish(program), 1);
    assert_contains(text, "\"\u0436\"");
    assert_contains(text, "}\n{");
    assert_null(strchr(text, '\r'));
    assert_true(screen_shows(L"cannot write to standard output"));
    scratch_destroy(scratch);
}

int main(int count, char **arguments) {
    if (count == 1)
        return run_again_with_display(arguments[0]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_console_shows_any_letters_and_keeps_its_code_page),
        cmocka_unit_test(typed_letters_arrive_and_ctrl_c_ends_a_wait_for_more),
        cmocka_unit_test(ctrl_c_ends_a_wait_for_a_pipe_and_the_recording_is_completed),
        cmocka_unit_test(a_pipe_gets_the_same_bytes_as_on_linux_and_may_be_closed),
    };
    return cmocka_run_group_tests(tests, open_console, NULL);
}
