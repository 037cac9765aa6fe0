/* Loading modules that add classes: those of other releases, several at once, and those with mistakes. */
#include "engine/api/layout.h"
#include "engine/host/class_modules.h"
#include "engine/platform/module.h"
#include "tests/host/modded.h"
#include "tests/support/test.h"

#define FEW "tests/host/modules/few_classes.c"

static int build(void **state) {
    modded_make_scratch(state);
    modded_build(*state, "same", FEW, "");
    modded_build(*state, "usurper", FEW, "-DNAME='\"prop_physics\"'");
    modded_build(*state, "whole", "examples/prober/game.c", "");
    return 0;
}

static void modules_of_shorter_and_longer_headers_do_the_same(void **state) {
    Scratch *scratch = *state;
    scratch_run(scratch,
                "for v in longer shorter; do sh tests/host/modules/edit-headers.sh $v \"$GAME/h$v\"; done");
    modded_build(scratch, "longer", FEW, "-DLONGER -I\"$GAME/hlonger\"");
    modded_build(scratch, "shorter", FEW, "-I\"$GAME/hshorter\"");
    static const char *const stacks[] = {"lab same", "lab longer", "lab shorter"};
    for (size_t i = 0; i < COUNT_OF(stacks); i++) {
        Modded *lab = modded_open(scratch, stacks[i], "lab", 1);
        assert_string_equal(
            modded_run(lab,
                       "spawn prop_physics targetname c model models/props/chair.glb origin \"0 -1000 0\"\n"
                       "spawn info_second targetname s OnSecond c,Kill; ent_fire s Second c"),
            "wood has 2 parts, metal_tube and wood; world lies at 0; b is 2|");
        assert_int_equal(modded_count(lab, EVENT_OUTPUT), 1);
        LinkNode node = modded_node(lab, "s");
        assert_string_equal(node.status, "shown");
        assert_near(node.range, 12, 0);
        assert_int_equal(scratch->log.errors, 0);
        modded_close(lab);
    }
}

static size_t count_classes(Modded *modded, const char *name) {
    size_t count = 0;
    const ClassInfo *info;
    for (size_t i = 0; (info = game_module_class(session_game(modded->session), i)); i++)
        count += !strcmp(info->name, name);
    return count;
}

static void every_folder_adds_its_classes_and_the_highest_wins_a_name(void **state) {
    Modded *lab = modded_open(*state, "lab same usurper usurper", "lab", 1);
    assert_contains(scratch_expect(*state, "hidden-class")->place.file, "/same/");
    const char *log = modded_take_log(*state);
    assert_contains(log, "this module's info_first is hidden by the one in ");
    assert_contains(log, "this module's prop_physics hides the bundled class");
    assert_null(strstr(log, "prop_physics is hidden"));
    static const char *const names[] = {"info_first", "info_second", "prop_physics", "func_door"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_int_equal(count_classes(lab, names[i]), 1);
    modded_run(lab, "spawn prop_physics targetname mine");
    assert_string_equal(modded_node(lab, "mine").status, "shown");
    modded_run(lab, "setpos 0 -1000 1; throw; sleep 1");
    assert_true(modded_count(lab, EVENT_IMPACT) > 0);
    modded_close(lab);
}

static void a_whole_game_runs_alone_and_only_from_the_highest_folder(void **state) {
    Modded *modded = modded_open(*state, "same whole", NULL, 1);
    assert_int_equal(count_classes(modded, "info_first") + count_classes(modded, "func_door"), 0);
    modded_close(modded);
    modded = modded_open(*state, "whole same", NULL, 1);
    assert_int_equal(count_classes(modded, "info_first") + count_classes(modded, "func_door"), 2);
    assert_contains(modded_take_log(*state), "this whole game does not run");
    modded_close(modded);
}

static void nothing_is_added_without_the_flag(void **state) {
    Ran ran = scratch_run(*state, "\"$SCUFF\" fgd --game \"$GAME/same\"");
    assert_contains(ran.err, "--allow-native");
    assert_contains(ran.out, "func_door");
    assert_null(strstr(ran.out, "info_first"));
}

static void a_module_with_no_entry_or_for_another_system_is_named(void **state) {
    modded_build(*state, "mute", FEW, "-Dscuff_game_classes=misspelt");
    Modded *modded = modded_open(*state, "mute", NULL, 1);
    assert_null(modded->session);
    assert_contains(modded_take_log(*state), "does not export scuff_game_module or scuff_game_classes");
    modded_close(modded);
    scratch_write(*state, "foreign/game" FOREIGN_MODULE_EXTENSION, "");
    scratch_write(*state, "same/game" FOREIGN_MODULE_EXTENSION, "");
    modded = modded_open(*state, "foreign same", NULL, 1);
    assert_string_equal(modded_take_log(*state),
                        "this module is built for another system, so it does not run; "
                        "the mod needs a game" MODULE_EXTENSION "\n");
    modded_close(modded);
}

/* An entry point takes no context, so this is static. */
static ModExport stated;

static const ModExport *stated_entry(uint32_t version) {
    (void)version;
    return &stated;
}

static void expect_refusal(Scratch *scratch, ModExport table, const char *cause) {
    modded_take_log(scratch);
    stated = table;
    ClassModules modules = {0};
    DiagnosticSink sink = diagnostic_log_sink(&scratch->log);
    assert_false(class_modules_add(&modules, stated_entry, "game.so", sink) &&
                 scuff_class_host()->open(modules.classes.items, modules.classes.count, sink));
    assert_string_equal(scratch_expect(scratch, "bad-module")->place.file, "game.so");
    assert_contains(modded_take_log(scratch), cause);
    class_modules_free(&modules);
}

static void ignore(ModSelf *self, const ModMessage *message) {
    (void)self, (void)message;
}

static void ignore_touch(ModSelf *self, ModEntity other) {
    (void)self, (void)other;
}

#define KEY(...)                                                                                             \
    .keys = (const KeyInfo[]) {                                                                              \
        __VA_ARGS__, {                                                                                       \
            0                                                                                                \
        }                                                                                                    \
    }
#define INPUT(...)                                                                                           \
    .inputs = (const ModInput[]) {                                                                           \
        {__VA_ARGS__}, {                                                                                     \
            0                                                                                                \
        }                                                                                                    \
    }

static void a_mistake_in_a_class_stops_the_module_with_its_cause(void **state) {
    const struct {
        ModClass classes[3];
        const char *cause;
    } cases[] = {
        {{{.name = "a"}, {.name = "A"}}, "class 2 is the second that is named 'A'"},
        {{{.name = "a"}, {.trigger = ignore}}, "class 2 has no name"},
        {{{.name = "a\"b"}}, "class 1 is named 'a\"b'; a name is 1 to 63 letters"},
        {{{.name = ""}}, "class 1 is named ''"},
        {{{.name = "worldspawn"}}, "worldspawn is the game's own"},
        {{{.name = "a", .base = "func_door"}}, "a has the base 'func_door', and this Scuff offers only"},
        {{{.name = "a", .state_size = SIZE_MAX}}, "bytes of state"},
        {{{.name = "a", .touch = ignore_touch}}, "a is a point"},
        {{{.name = "a", KEY({.name = "k"}, {.help = "Nameless"})}}, "a's key 2 has no name"},
        {{{.name = "a", KEY({.name = "k", .type = KEY_NUMBER, .initial = "ten"})}}, "the default 'ten'"},
        {{{.name = "a", KEY({.name = "k", .type = KEY_CHOICE})}}, "gives k no choices"},
        {{{.name = "a", KEY({.name = "spawnflags"})}}, "is of KEY_FLAGS"},
        {{{.name = "a", INPUT(.name = "Go")}}, "a's input Go does not set `run`"},
        {{{.name = "a", INPUT(.name = "kill", .run = ignore)}}, "the input kill, which every class has"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(*state, (ModExport){GAME_API_VERSION, &api_layout, cases[i].classes}, cases[i].cause);
}

static void a_mistake_in_the_table_stops_it_too(void **state) {
    Scratch *scratch = *state;
    ModClass *many = ARENA_NEW(&scratch->arena, ModClass, MOD_LIST_LIMIT + 2);
    for (int i = 0; i <= MOD_LIST_LIMIT; i++)
        many[i].name = arena_format(&scratch->arena, "c%d", i);
    expect_refusal(scratch, (ModExport){GAME_API_VERSION, &api_layout, many}, "past the limit of 256");
    expect_refusal(scratch, (ModExport){GAME_API_VERSION, &api_layout, NULL}, "does not set `classes`");
    expect_refusal(scratch, (ModExport){GAME_API_VERSION, NULL, many}, "no whole layout");
    expect_refusal(scratch, (ModExport){99, &api_layout, many}, "version 99");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(modules_of_shorter_and_longer_headers_do_the_same),
        cmocka_unit_test(every_folder_adds_its_classes_and_the_highest_wins_a_name),
        cmocka_unit_test(a_whole_game_runs_alone_and_only_from_the_highest_folder),
        cmocka_unit_test(nothing_is_added_without_the_flag),
        cmocka_unit_test(a_module_with_no_entry_or_for_another_system_is_named),
        cmocka_unit_test(a_mistake_in_a_class_stops_the_module_with_its_cause),
        cmocka_unit_test(a_mistake_in_the_table_stops_it_too)};
    return cmocka_run_group_tests(tests, build, modded_remove_scratch);
}
