/* Runs each fuzz target on its seeds, on seeded changes to their numbers, and on the inputs in
 * tests/fuzz/found/TARGET, each of which once found a fault. A broken promise aborts; the last line printed
 * names the input. */
#include "engine/platform/os.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/mutate.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum { MUTANTS_OF_A_SEED = 100 };

typedef struct Replay {
    Scratch *scratch;
    Fuzzer *fuzzer;
    const char *folder;
    int mutants; /* of each file, besides the file itself */
    int count;
} Replay;

static void run_mutant(const Fuzzer *fuzzer, const ContentFile *file, Random *random) {
    size_t size = file->size, capacity = size + 100;
    uint8_t *bytes = memcpy(NEW_ARRAY(uint8_t, capacity), file->bytes, size);
    for (uint32_t changes = 1 + random_below(random, 6); changes > 0; changes--)
        size = mutate(bytes, size, capacity, random);
    fuzzer_run(fuzzer, (Str){(const char *)bytes, size});
    free(bytes);
}

static void replay_file(void *user, const char *name) {
    Replay *replay = user;
    const char *path = arena_format(&replay->scratch->arena, "%s/%s", replay->folder, name);
    ContentFile file;
    assert_true(files_read_path(path, diagnostic_printer(stderr), &file));
    print_message("%s\n", path);
    fuzzer_run(replay->fuzzer, (Str){(const char *)file.bytes, file.size});
    Random random = {1};
    for (int i = 0; i < replay->mutants; i++)
        run_mutant(replay->fuzzer, &file, &random);
    files_release(&file);
    replay->count++;
}

static int replay_folder(const char *parent, const char *target, int mutants) {
    Scratch *scratch = scratch_create();
    Replay replay = {scratch, fuzzer_open(target, scratch->folder),
                     arena_format(&scratch->arena, "%s/%s", parent, target), mutants, 0};
    require(replay.fuzzer, "there is no target for %s", replay.folder);
    os_list_folder(replay.folder, replay_file, &replay);
    fuzzer_close(replay.fuzzer);
    scratch_destroy(scratch);
    return replay.count;
}

TEST(every_target_has_seeds_and_survives_awkward_numbers_in_them) {
    for (size_t i = 0; fuzzer_target_name(i); i++)
        assert_true(replay_folder("tests/fuzz/seeds", fuzzer_target_name(i), MUTANTS_OF_A_SEED) > 0);
}

static void replay_findings(void *count, const char *name) {
    if (!strchr(name, '.'))
        *(int *)count += replay_folder("tests/fuzz/found", name, 0);
}

TEST(faults_that_were_found_stay_mended) {
    int count = 0;
    assert_true(os_list_folder("tests/fuzz/found", replay_findings, &count));
    assert_true(count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_target_has_seeds_and_survives_awkward_numbers_in_them),
        cmocka_unit_test(faults_that_were_found_stay_mended)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
