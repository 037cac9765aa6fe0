/* What the engine makes of the layout that a module states, and of one that cannot be true. */
#include "engine/api/layout.h"
#include "engine/host/client_module.h"
#include "engine/host/game_module.h"
#include "engine/platform/module.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* The bundled modules' tables, for a test to spoil. An entry point takes no context, so they are static. */
static struct {
    GameExport game;
    ClientExport client;
    ApiLayout layout;
    RecordLayout records[RECORD_COUNT];
} stated;

static void state_the_truth(void) {
    memcpy(stated.records, api_records, sizeof stated.records);
    stated.layout = api_layout;
    stated.layout.records = stated.records;
    stated.game = *scuff_game_module(GAME_API_VERSION);
    stated.client = *scuff_client_module(CLIENT_API_VERSION);
    stated.game.layout = stated.client.layout = &stated.layout;
}

static const GameExport *stated_game(uint32_t version) {
    (void)version;
    return &stated.game;
}

static const ClientExport *stated_client(uint32_t version) {
    (void)version;
    return &stated.client;
}

static void expect_error(Scratch *scratch, const char *file, const char *part) {
    const Diagnostic *error = scratch_expect(scratch, "bad-module");
    assert_string_equal(error->place.file, file);
    assert_contains(error->message, part);
    scratch_destroy(scratch);
}

static void expect_refusals(const char *of_game, const char *of_client) {
    GameModule game;
    ClientModule client;
    Scratch *scratch = scratch_create();
    assert_false(game_module_open(&game, stated_game, "game.so", diagnostic_log_sink(&scratch->log)));
    expect_error(scratch, "game.so", of_game);
    scratch = scratch_create();
    assert_false(client_module_open(&client, stated_client, "client.so", diagnostic_log_sink(&scratch->log)));
    expect_error(scratch, "client.so", of_client);
    game_module_close(&game);
    client_module_close(&client);
    state_the_truth();
}

static void expect_refusal(const char *part) {
    expect_refusals(part, part);
}

TEST(an_unknown_version_is_refused) {
    state_the_truth();
    stated.game.version = stated.client.version = 3;
    expect_refusal("for version 3 of the module API, and this Scuff has versions 1 to 2");
    stated.game.version = stated.client.version = 0;
    expect_refusal("for version 0");
}

TEST(a_module_that_refuses_every_version_ends_the_program_with_a_message) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "game.c", "void *scuff_game_module(unsigned version) { return 0; }\n");
    Ran ran = scratch_run(scratch,
                          "cd \"$GAME\" && " MODULE_CC " -shared -fPIC -o game" MODULE_EXTENSION " game.c && "
                          "\"$SCUFF\" sim showcase --game . --allow-native");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "game" MODULE_EXTENSION ": error: this module refuses versions 1 to 2");
    scratch_destroy(scratch);
}

TEST(a_missing_layout_is_refused) {
    state_the_truth();
    stated.game.layout = stated.client.layout = NULL;
    expect_refusal(".layout = &api_layout");
    stated.layout.size = 4;
    expect_refusal(".layout = &api_layout");
    stated.layout.record_count = RECORD_EVENT;
    expect_refusal(".layout = &api_layout");
    stated.layout.records = NULL;
    expect_refusal(".layout = &api_layout");
}

TEST(absurd_sizes_are_refused) {
    state_the_truth();
    stated.records[RECORD_EVENT] = (RecordLayout){0};
    expect_refusal("gives Event a size of 0 bytes");
    stated.records[RECORD_VISUAL].size = UINT32_MAX;
    expect_refusal("gives Visual a size of 4294967295 bytes");
    stated.records[RECORD_LINE].size -= 4;
    expect_refusal("puts fields of Line beyond");
    stated.records[RECORD_SNAPSHOT].runs[1] = (FieldRun){8, UINT32_MAX};
    expect_refusal("puts fields of Snapshot beyond");
    stated.records[RECORD_MAP].runs[RECORD_MAX_RUNS - 1] = (FieldRun){UINT32_MAX, 2};
    expect_refusal("puts fields of Map beyond");
}

TEST(a_missing_function_is_named) {
    state_the_truth();
    stated.game.tick = NULL;
    stated.client.menu_input = NULL;
    expect_refusals("does not set `tick`", "does not set `menu_input`");
    stated.records[RECORD_GAME_EXPORT].runs[0].size = sizeof stated.game.create;
    stated.records[RECORD_CLIENT_EXPORT].runs[0].size = 0;
    expect_refusals("does not set `destroy`", "does not set `create`");
}

static Adapter stated_adapter(ModuleLayout *layout) {
    assert_true(module_layout_read(layout, &stated.layout, "", (DiagnosticSink){0}));
    return (Adapter){.layout = layout};
}

TEST(nothing_is_copied_where_the_layouts_agree) {
    state_the_truth();
    ModuleLayout layout;
    Adapter adapter = stated_adapter(&layout);
    const Event events[2] = {0};
    const Visual visuals[2] = {0};
    size_t count = COUNT_OF(events);
    assert_ptr_equal(adapter_send_events(&adapter, events, &count), events);
    assert_ptr_equal(adapter_receive_events(&adapter, events, &count), events);
    Snapshot snapshot = {.visuals = visuals, .visual_count = COUNT_OF(visuals)};
    adapter_receive_snapshot_arrays(&adapter, &snapshot);
    assert_ptr_equal(adapter_send_snapshot(&adapter, &snapshot)->visuals, visuals);
    const Map map = {0};
    MapAdapter *made;
    assert_ptr_equal(map_adapt(&map, &layout, &made), &map);
    const VoiceImport voices = {0};
    ClientImport import = {.voices = &voices};
    ClientRelay relay;
    client_relay_insert(&relay, &layout, &import);
    assert_ptr_equal(import.voices, &voices);
}

TEST(an_older_client_is_given_only_kinds_and_shapes_that_it_knows) {
    state_the_truth();
    stated.layout.event_kind_count = EVENT_STATE;
    stated.layout.shape_count = SHAPE_BRUSH;
    ModuleLayout layout;
    Adapter adapter = stated_adapter(&layout);
    const Event events[] = {
        {.kind = EVENT_STATE}, {.kind = EVENT_STATE, .sound = 7}, {.kind = EVENT_MESSAGE}};
    size_t count = COUNT_OF(events);
    const Event *sent = adapter_send_events(&adapter, events, &count);
    assert_int_equal(count, 2);
    assert_true(sent[0].kind == EVENT_SOUND && sent[0].sound == 7 && sent[1].kind == EVENT_MESSAGE);
    const Visual visuals[] = {{.shape = SHAPE_CYLINDER}, {.shape = SHAPE_BRUSH}};
    const Snapshot *snapshot =
        adapter_send_snapshot(&adapter, &(Snapshot){.visuals = visuals, .visual_count = COUNT_OF(visuals)});
    assert_true(snapshot->visuals[0].shape == SHAPE_CYLINDER && snapshot->visuals[1].shape == SHAPE_BOX);
    adapter_free(&adapter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unknown_version_is_refused),
        cmocka_unit_test(a_module_that_refuses_every_version_ends_the_program_with_a_message),
        cmocka_unit_test(a_missing_layout_is_refused),
        cmocka_unit_test(absurd_sizes_are_refused),
        cmocka_unit_test(a_missing_function_is_named),
        cmocka_unit_test(nothing_is_copied_where_the_layouts_agree),
        cmocka_unit_test(an_older_client_is_given_only_kinds_and_shapes_that_it_knows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
