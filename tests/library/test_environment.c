/* The caller's memory and files, and what happens when they fail. */
#include "lib/core/heap.h"
#include "lib/core/text.h"
#include "tests/library/sample_game.h"

#include <stdio.h>

#define SCRIPT "scripts/surfaceproperties.txt"

static ScuffResult load_table_and_rules(Rig *rig) {
    ScuffSurfaces *table;
    ScuffRules *rules = NULL;
    ScuffResult result = scuff_surfaces_load(&rig->environment, &table);
    assert_true(!table == (result != SCUFF_OK));
    if (table) {
        result = scuff_rules_load(&rig->environment, table, &sample_map, &rules);
        assert_true(!rules == (result != SCUFF_OK));
        assert_int_equal(scuff_surfaces_find(table, "oak"), 4);
    }
    scuff_rules_destroy(rules);
    scuff_surfaces_destroy(table);
    return result;
}

TEST(any_allocation_of_a_load_may_fail) {
    assert_true(fail_each_allocation(sample_game, sample_stock, load_table_and_rules) > 100);
}

static ScuffSoundId name_length(void *context, const ScuffSoundRequest *request) {
    (void)context;
    assert_null(heap_current());
    return (ScuffSoundId)strlen(request->name);
}

static void count_extra(void *count, const char *key, const char *value) {
    assert_true(key && value && !heap_current());
    ++*(int *)count;
}

/* A call that fails is made again, and must then give what it would have given. */
#define TWICE_IF_NEED_BE(result, call)                                                                       \
    ((call) == SCUFF_OK ? (void)0 : ((result) = SCUFF_ERROR_MEMORY, (void)(call)))

static ScuffResult use_table_and_rules(Rig *rig) {
    size_t failing = rig->failing;
    rig->failing = 0;
    ScuffSurfaces *table;
    ScuffRules *rules;
    assert_ok(scuff_surfaces_load(&rig->environment, &table));
    assert_ok(scuff_rules_load(&rig->environment, table, NULL, &rules));
    rig->allocations = 0;
    rig->failing = failing;

    ScuffResult result = SCUFF_OK;
    ScuffSurfaceId felt = scuff_surfaces_find(table, "felt"), oak = scuff_surfaces_find(table, "oak");
    for (uint32_t i = 0; i < 2 * 40; i++) {
        char letter[16];
        snprintf(letter, sizeof letter, "%u", i % 40);
        ScuffSurfaceId id;
        SCUFF_INIT(ScuffSurface, surface);
        TWICE_IF_NEED_BE(result, scuff_surfaces_variant(table, felt, letter, false, &id));
        assert_int_equal(id, scuff_surfaces_count(table) + i % 40);
        assert_ok(scuff_surfaces_get(table, id, &surface));
        assert_string_equal(surface.gamematerial, letter);
    }
    TWICE_IF_NEED_BE(result, scuff_surfaces_resolve_sounds(table, name_length, NULL));
    assert_int_equal(scuff_surfaces_sound(table, oak, SCUFF_SLOT_BREAK), strlen("Stock.Splinter"));
    int count = 0;
    TWICE_IF_NEED_BE(result, scuff_surfaces_visit_extras(table, oak, count_extra, &count));
    assert_int_equal(count, 2);
    SCUFF_INIT(ScuffBinding, binding);
    TWICE_IF_NEED_BE(result, scuff_rules_match(rules, "crate\xE9", &binding));
    assert_int_equal(binding.surface, scuff_surfaces_find(table, "wood"));
    scuff_rules_destroy(rules);
    scuff_surfaces_destroy(table);
    return result;
}

TEST(objects_stay_whole_when_a_later_call_runs_out) {
    assert_true(fail_each_allocation(sample_game, sample_stock, use_table_and_rules) > 40);
}

typedef struct Pool {
    char bytes[1 << 16];
    size_t used, size;
} Pool;

static void *take_from_pool(void *context, size_t bytes) {
    Pool *pool = context;
    if (bytes > pool->size - pool->used)
        return NULL;
    pool->used += bytes;
    return pool->bytes + pool->used - bytes;
}

TEST(a_pool_needs_no_release_and_a_table_no_files) {
    static Pool pool = {.size = 2000};
    ScuffEnvironment environment = {
        .size = sizeof environment,
        .allocator = &(ScuffAllocator){sizeof(ScuffAllocator), &pool, .allocate = take_from_pool}};
    ScuffSurfaces *table;
    assert_int_equal(scuff_surfaces_load(&environment, &table), SCUFF_ERROR_MEMORY);
    pool.size = sizeof pool.bytes;
    assert_ok(scuff_surfaces_load(&environment, &table));
    assert_int_equal(scuff_surfaces_count(table), 1);
    scuff_surfaces_destroy(table);
}

/* Returns the count of surfaces, or the result's negative. */
static int load_with(Rig *rig) {
    ScuffSurfaces *table;
    ScuffResult result = scuff_surfaces_load(&rig->environment, &table);
    int count = (int)scuff_surfaces_count(table);
    scuff_surfaces_destroy(table);
    rig_end(rig);
    return result == SCUFF_OK ? count : -(int)result;
}

static ScuffResult fail_to_list(void *context, const char *folder, const char *pattern, ScuffReply *reply) {
    (void)context, (void)folder, (void)pattern;
    scuff_reply_name(reply, "b.txt");
    return SCUFF_ERROR_FILE;
}

static ScuffResult reply_wrongly(void *context, const char *path, ScuffReply *reply) {
    (void)context;
    scuff_reply_name(reply, path);
    return SCUFF_OK;
}

TEST(a_callbacks_failure_ends_the_call) {
    Rig rig;
    rig_begin(&rig, sample_game, NULL);
    rig.game.files.list = fail_to_list;
    assert_int_equal(load_with(&rig), -SCUFF_ERROR_FILE);
    rig.game.files.list = NULL;
    assert_int_equal(load_with(&rig), 6);
    rig.game.files.read = reply_wrongly;
    assert_int_equal(load_with(&rig), -SCUFF_ERROR_ARGUMENT);
}

TEST(a_script_cannot_ask_for_a_path_outside_the_game_folder) {
    const RigFile files[] = {{SCRIPT, .text =
                                          "#include ../../up.txt\n#include C:\\x.txt\n#include /root.txt\n"
                                          "#include .\\sub\\..\\near.txt\n"},
                             {"scripts/near.txt", .text = "near { }"},
                             {0}};
    Rig rig;
    rig_begin(&rig, files, NULL);
    assert_int_equal(load_with(&rig), 2);
    assert_false(strstr(rig.asked, "..") || strpbrk(rig.asked, ":\\") || strstr(rig.asked, "\n/"));
    assert_contains(rig.log, SCRIPT ":1:1: error missing-include");
}

TEST(a_file_above_the_limit_is_reported_and_not_copied) {
    const RigFile files[] = {{SCRIPT, "", TEXT_SIZE_LIMIT + 1}, {0}};
    Rig rig;
    rig_begin(&rig, files, NULL);
    assert_int_equal(load_with(&rig), 1);
    assert_contains(rig.log, SCRIPT ":0:0: error limit");
}

static void run_out_in_another_load(void *count, const ScuffDiagnostic *told) {
    (void)told;
    Rig inner;
    rig_begin(&inner, sample_game, NULL);
    inner.failing = 30;
    *(int *)count += load_with(&inner) == -SCUFF_ERROR_MEMORY;
}

TEST(a_callback_may_call_the_library_and_fail_there) {
    Rig rig;
    int count = 0;
    rig_begin(&rig, sample_game, NULL);
    rig.environment.report = run_out_in_another_load;
    rig.environment.report_context = &count;
    assert_int_equal(load_with(&rig), 7);
    assert_int_equal(count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_of_a_load_may_fail),
        cmocka_unit_test(objects_stay_whole_when_a_later_call_runs_out),
        cmocka_unit_test(a_pool_needs_no_release_and_a_table_no_files),
        cmocka_unit_test(a_callbacks_failure_ends_the_call),
        cmocka_unit_test(a_script_cannot_ask_for_a_path_outside_the_game_folder),
        cmocka_unit_test(a_file_above_the_limit_is_reported_and_not_copied),
        cmocka_unit_test(a_callback_may_call_the_library_and_fail_there)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
