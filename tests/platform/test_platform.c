/* These tests hold SDL's threads and module loading to what thread.h and module.h promise. */
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)

#include "engine/api/game.h"
#include "engine/platform/module.h"
#include "engine/platform/thread.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <signal.h>

#ifdef _WIN32
TEST(interrupts_go_only_to_the_main_thread) {
    skip_if(true, "Windows gives Ctrl-C a thread of its own");
}
#else
static void read_signal_mask(void *mask) {
    pthread_sigmask(SIG_BLOCK, NULL, mask);
}

TEST(interrupts_go_only_to_the_main_thread) {
    sigset_t mask;
    sigemptyset(&mask);
    thread_join(thread_start(read_signal_mask, &mask));
    assert_true(sigismember(&mask, SIGINT) && sigismember(&mask, SIGTERM));
    read_signal_mask(&mask);
    assert_false(sigismember(&mask, SIGINT) || sigismember(&mask, SIGTERM));
}
#endif

TEST(a_file_that_is_no_module_is_named_once_with_the_cause) {
    Scratch *scratch = scratch_create();
    const char *path = scratch_path(scratch, "absent" MODULE_EXTENSION);
    ModuleFunction *entry = NULL;
    assert_null(module_open(path, GAME_ENTRY_NAME, &entry, diagnostic_log_sink(&scratch->log)));
    const Diagnostic *error = scratch_expect(scratch, "bad-module");
    assert_string_equal(error->place.file, path);
    assert_contains(error->message, "No such file");
    assert_null(strstr(error->message, path));
    scratch_destroy(scratch);
}

TEST(a_module_must_export_its_entry_point) {
    Scratch *scratch = scratch_create();
    DiagnosticSink sink = diagnostic_log_sink(&scratch->log);
    const char *program = scratch_program(scratch);
    const char *path = arena_format(&scratch->arena, "%.*s/game" MODULE_EXTENSION,
                                    (int)(strrchr(program, '/') - program), program);
    ModuleFunction *entry = NULL;
    Module *module = module_open(path, GAME_ENTRY_NAME, &entry, sink);
    assert_true(module && entry);
    assert_null(module_open(path, "no_such_entry", &entry, sink));
    assert_contains(scratch_expect(scratch, "bad-module")->message, "does not export no_such_entry");
    module_close(module);
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(interrupts_go_only_to_the_main_thread),
        cmocka_unit_test(a_file_that_is_no_module_is_named_once_with_the_cause),
        cmocka_unit_test(a_module_must_export_its_entry_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
