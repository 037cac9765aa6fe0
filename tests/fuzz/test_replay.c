/* Runs each fuzz target on its seeds, and on the inputs in tests/fuzz/TARGET, each of which once found a
 * fault. A broken promise aborts; the last line printed names the input. */
#include "engine/base/os.h"
#include "fuzz/fuzzer.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

typedef struct Replay {
    Scratch *scratch;
    Fuzzer *fuzzer;
    const char *folder;
    int count;
} Replay;

static void replay_file(void *user, const char *name) {
    Replay *replay = user;
    const char *path = arena_format(&replay->scratch->arena, "%s/%s", replay->folder, name);
    ContentFile file;
    assert_true(files_read_path(path, diagnostic_printer(stderr), &file));
    print_message("%s\n", path);
    fuzzer_run(replay->fuzzer, (Str){(const char *)file.bytes, file.size});
    files_release(&file);
    replay->count++;
}

static int replay_folder(const char *parent, const char *target) {
    Scratch *scratch = scratch_create();
    Replay replay = {scratch, fuzzer_open(target, scratch->folder),
                     arena_format(&scratch->arena, "%s/%s", parent, target), 0};
    require(replay.fuzzer, "there is no target for %s", replay.folder);
    os_list_folder(replay.folder, replay_file, &replay);
    fuzzer_close(replay.fuzzer);
    scratch_destroy(scratch);
    return replay.count;
}

TEST(every_target_has_seeds_and_survives_them) {
    for (size_t i = 0; fuzzer_target_name(i); i++)
        assert_true(replay_folder("fuzz/seeds", fuzzer_target_name(i)) > 0);
}

static void replay_findings(void *count, const char *name) {
    if (!strchr(name, '.'))
        *(int *)count += replay_folder("tests/fuzz", name);
}

TEST(faults_that_were_found_stay_mended) {
    int count = 0;
    assert_true(os_list_folder("tests/fuzz", replay_findings, &count));
    assert_true(count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_target_has_seeds_and_survives_them),
                                       cmocka_unit_test(faults_that_were_found_stay_mended)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
