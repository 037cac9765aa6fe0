/* Several threads load, fail and match at once, over one table. `make test-threads` runs it under TSan. */
#include "engine/platform/thread.h"
#include "tests/library/sample_game.h"

enum { THREAD_COUNT = 3, ROUNDS = 60 };

typedef struct Job {
    const ScuffSurfaces *table;
    const ScuffRules *shared_rules;
    int failures, right_answers;
    size_t blocks_left;
} Job;

/* The first allocations of every other load fail in turn. The unknown surface makes each load search for a
 * hint in the shared table. */
static void load_and_match(void *user) {
    static const RigFile files[] = {{"sound/materials.txt", .text = "oak CRATE\nwod planks\n"}, {0}};
    Job *job = user;
    for (size_t round = 0; round < ROUNDS; round++) {
        Rig rig;
        rig_begin(&rig, files, NULL);
        rig.failing = round % 2 ? round / 2 % 10 + 1 : 0;
        ScuffRules *rules;
        job->failures += scuff_rules_load(&rig.environment, job->table, NULL, &rules) == SCUFF_ERROR_MEMORY;
        SCUFF_INIT(ScuffBinding, binding);
        scuff_rules_match(rules ? rules : job->shared_rules, "crate", &binding);
        job->right_answers += binding.surface == scuff_surfaces_find(job->table, rules ? "oak" : "wood");
        scuff_rules_destroy(rules);
        job->blocks_left += rig.live_blocks;
    }
}

TEST(threads_share_a_table_and_fail_apart) {
    Rig rig;
    rig_begin(&rig, sample_game, sample_stock);
    rig.environment.allocator = NULL; /* The rig's is for one thread. */
    ScuffSurfaces *table;
    ScuffRules *rules;
    assert_ok(scuff_surfaces_load(&rig.environment, &table));
    assert_ok(scuff_rules_load(&rig.environment, table, NULL, &rules));
    Job jobs[THREAD_COUNT];
    Thread *threads[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++) {
        jobs[i] = (Job){table, .shared_rules = rules};
        threads[i] = thread_start(load_and_match, &jobs[i]);
    }
    for (int i = 0; i < THREAD_COUNT; i++)
        thread_join(threads[i]);
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(jobs[i].failures, ROUNDS / 2);
        assert_int_equal(jobs[i].right_answers, ROUNDS);
        assert_int_equal(jobs[i].blocks_left, 0);
    }
    scuff_rules_destroy(rules);
    scuff_surfaces_destroy(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_share_a_table_and_fail_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
