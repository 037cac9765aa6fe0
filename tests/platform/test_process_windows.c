/* The child process on Windows. This program is its own child, and its first argument says what to do. */
#include "engine/platform/os.h"
#include "engine/platform/process.h"
#include "engine/platform/win32.h"
#include "lib/core/memory.h"
#include "tests/support/test.h"

enum { CHILD_MEMORY = 256 << 20, BULK_SIZE = 3 << 20, PATIENCE_SECONDS = 60 };

static Process *start(const char *task, const char *const *more, double seconds) {
    const char *arguments[16] = {os_program_path(), task};
    for (size_t i = 0; more && more[i]; i++)
        arguments[i + 2] = more[i];
    Process *child = process_start(arguments, seconds);
    free((void *)arguments[0]);
    return child;
}

static int act_as_child(Process *parent, char **arguments) {
    puts("Nothing that it prints may reach the parent.");
    fflush(stdout);
    Str task = str_of(arguments[0]);
    if (str_is(task, "echo"))
        while (*++arguments)
            process_send(parent, *arguments, strlen(*arguments) + 1);
    if (str_is(task, "bulk")) {
        char *bytes = memory_new(BULK_SIZE, 1);
        return process_receive(parent, bytes, BULK_SIZE) && process_send(parent, bytes, BULK_SIZE);
    }
    if (str_is(task, "crash"))
        RaiseException(EXCEPTION_ACCESS_VIOLATION, EXCEPTION_NONCONTINUABLE, 0, NULL);
    if (str_is(task, "abort"))
        abort();
    /* It says who it is and whether it has a console, and hangs. */
    DWORD facts[] = {GetCurrentProcessId(), GetConsoleProcessList(&(DWORD){0}, 1)};
    if (str_is(task, "hang") && process_send(parent, facts, sizeof facts))
        Sleep(PATIENCE_SECONDS * 2000);
    return 0;
}

/* It starts a child, passes on who that is, and is killed by the test. */
static int act_as_parent(void) {
    Process *child = start("hang", NULL, PATIENCE_SECONDS);
    DWORD facts[2];
    if (child && process_receive(child, facts, sizeof facts) &&
        WriteFile(GetStdHandle(STD_INPUT_HANDLE), facts, sizeof facts, &(DWORD){0}, NULL))
        ReadFile(GetStdHandle(STD_INPUT_HANDLE), facts, 1, &(DWORD){0}, NULL);
    return TerminateProcess(GetCurrentProcess(), 0);
}

TEST(arguments_arrive_as_they_were_given) {
    static const char *const words[] = {"",       "two words",    "say \"so\"",        "ends in \\", "\\\\\"",
                                        "a\\\\b", "%PATH% & ^ *", "\u5730 \U0001F9F1", NULL};
    Process *child = start("echo", words, PATIENCE_SECONDS);
    assert_non_null(child);
    for (size_t i = 0; words[i]; i++) {
        char heard[64] = "";
        assert_true(process_receive(child, heard, strlen(words[i]) + 1));
        assert_string_equal(heard, words[i]);
    }
    assert_false(process_receive(child, &(char){0}, 1));
    process_end(child);
}

TEST(bytes_pass_both_ways_unchanged) {
    uint8_t *sent = memory_new(BULK_SIZE, 1), *back = memory_new(BULK_SIZE, 1);
    for (size_t i = 0; i < BULK_SIZE; i++)
        sent[i] = (uint8_t)(i + i / 251);
    Process *child = start("bulk", NULL, PATIENCE_SECONDS);
    assert_true(process_send(child, sent, BULK_SIZE) && process_receive(child, back, BULK_SIZE));
    assert_memory_equal(sent, back, BULK_SIZE);
    process_end(child);
    free(sent), free(back);
}

/* A dialog would keep the child until its time was up. */
TEST(a_crash_ends_the_child_at_once) {
    static const char *const tasks[] = {"crash", "abort"};
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        Process *child = start(tasks[i], NULL, PATIENCE_SECONDS);
        assert_false(process_receive(child, &(char){0}, 1) || process_is_out_of_time(child));
        process_end(child);
    }
}

TEST(a_child_that_hangs_is_given_up_in_either_direction) {
    char *bytes = memory_new(BULK_SIZE, 1);
    for (int is_sending = 0; is_sending < 2; is_sending++) {
        Process *child = start("hang", NULL, 0.3);
        assert_false(is_sending ? process_send(child, bytes, BULK_SIZE) : process_receive(child, bytes, 100));
        assert_true(process_is_out_of_time(child));
        process_end(child);
    }
    free(bytes);
}

TEST(the_child_has_no_console_and_none_of_its_parents_pipes) {
    HANDLE reader, writer;
    assert_true(
        CreatePipe(&reader, &writer, &(SECURITY_ATTRIBUTES){sizeof(SECURITY_ATTRIBUTES), NULL, TRUE}, 0));
    Process *child = start("hang", NULL, PATIENCE_SECONDS);
    DWORD facts[2];
    assert_true(process_receive(child, facts, sizeof facts));
    assert_int_equal(facts[1], 0);
    CloseHandle(writer);
    assert_false(PeekNamedPipe(reader, NULL, 0, NULL, NULL, NULL)); /* Nobody has the other end. */
    CloseHandle(reader);
    process_end(child);
}

TEST(the_child_does_not_outlive_a_parent_that_is_killed) {
    Process *parent = start("parent", NULL, PATIENCE_SECONDS);
    DWORD facts[2];
    assert_true(process_receive(parent, facts, sizeof facts));
    HANDLE child = OpenProcess(SYNCHRONIZE, FALSE, facts[0]);
    assert_int_equal(WaitForSingleObject(child, 0), WAIT_TIMEOUT);
    process_send(parent, "", 1);
    assert_int_equal(WaitForSingleObject(child, PATIENCE_SECONDS * 1000), WAIT_OBJECT_0);
    CloseHandle(child);
    process_end(parent);
}

TEST(a_missing_program_is_an_error) {
    assert_null(process_start((const char *[]){"no such program.exe", NULL}, 1));
    assert_contains(os_error(), "No such file");
}

int main(int count, char **arguments) {
    if (count > 1 && strcmp(arguments[1], "parent") == 0)
        return act_as_parent();
    if (count > 1)
        return act_as_child(process_join_parent(CHILD_MEMORY, PATIENCE_SECONDS), os_arguments(arguments) + 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_arrive_as_they_were_given),
        cmocka_unit_test(bytes_pass_both_ways_unchanged),
        cmocka_unit_test(a_crash_ends_the_child_at_once),
        cmocka_unit_test(a_child_that_hangs_is_given_up_in_either_direction),
        cmocka_unit_test(the_child_has_no_console_and_none_of_its_parents_pipes),
        cmocka_unit_test(the_child_does_not_outlive_a_parent_that_is_killed),
        cmocka_unit_test(a_missing_program_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
