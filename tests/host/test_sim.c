/* The command line and `scuff sim`, from outside. The lists here are promises: they may grow,
 * but not change. */
#include "engine/api/client.h"
#include "engine/api/game.h"
#include "engine/host/session.h"
#include "lib/core/bytes.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define SIM "\"$SCUFF\" sim tests/data/course.map"

static Ran simulate(Scratch *scratch, const char *script, const char *flags) {
    scratch_write(scratch, "script.cfg", script);
    return scratch_run(scratch, SIM " --game \"$GAME\" --exec - %s < \"$GAME/script.cfg\"", flags);
}

/* The keys of the first event whose line holds `part`. */
static const char *keys_of(Scratch *scratch, const char *out, const char *part) {
    const char *found = strstr(out, part), *keys = "";
    require(found, "no event has %s", part);
    while (found > out && found[-1] != '\n')
        found--;
    Str line = {found, strcspn(found, "\n")};
    for (Str word; str_split(&line, " {", &word);)
        if (str_ends_with(word, "\":"))
            keys = arena_format(&scratch->arena, "%s%.*s ", keys, (int)word.length - 3, word.text + 1);
    return keys;
}

TEST(events_have_their_fields) {
    static const char *const fields[][2] = {{"\"state\"", "velocity angles mass asleep angularvelocity "},
                                            {"\"step\"", "sound sample gain pitch speed foot synth "},
                                            {"\"land\"", "sound sample gain pitch speed foot synth "},
                                            {"\"impact\"", "sound sample gain pitch other speed synth "},
                                            {"\"start\"", "sound sample gain pitch other speed phase synth "},
                                            {"\"stop\"", "sound sample gain pitch other phase synth "},
                                            {"\"bullet\"", "sound sample gain pitch effect synth "},
                                            {"\"event\": \"sound\"", "sound sample gain pitch synth "}};
    Scratch *scratch = scratch_create();
    Ran ran =
        simulate(scratch, "setpos 0 0 100\nsleep 1\nthrow; +forward; +attack; sleep 3; dump player", "");
    assert_int_equal(ran.status, 0);
    assert_string_equal(ran.err, "");
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        assert_string_equal(keys_of(scratch, ran.out, fields[i][0]),
                            arena_format(&scratch->arena, "t event entity origin surface %s", fields[i][1]));
    assert_contains(ran.out, "{\"t\": 4.000000, \"event\": \"state\", \"entity\": \"player\"");
    scratch_destroy(scratch);
}

TEST(the_commands_flags_and_module_versions_are_as_released) {
    static const char *const usages[] = {
        "scuff play [MAP] [--exec FILE] [--seed N] [--allow-native]",
        "scuff sim MAP [--exec FILE|-] [--seconds S] [--seed N] [--wav FILE] [--allow-native]",
        "scuff surfaces ",
        "scuff sounds ",
        "scuff textures MAP",
        "scuff check ",
        "scuff fgd ",
        "scuff audition ",
        "scuff report ",
        "scuff editor ",
        "scuff new "};
    Scratch *scratch = scratch_create();
    Ran ran = scratch_run(scratch, "\"$SCUFF\" --help");
    for (size_t i = 0; i < COUNT_OF(usages); i++)
        assert_contains(ran.out, usages[i]);
    assert_int_equal(GAME_API_VERSION, 2);
    assert_int_equal(CLIENT_API_VERSION, 2);
    assert_null(scuff_game_module(GAME_API_VERSION + 1));
    assert_null(scuff_client_module(CLIENT_API_VERSION + 1));
    scratch_destroy(scratch);
}

TEST(every_console_command_is_there_and_in_the_docs) {
    Str released = str_of("sleep exec echo help map reload screenshot quit spawn ent_set ent_remove ent_fire "
                          "dump watch unwatch setpos setang "
                          "noclip kill play throw drop +forward +back +moveleft +moveright +jump +duck "
                          "+speed +use +attack -attack "
                          "sv_gravity sv_maxspeed sv_maxvelocity sv_materials_prefix phys_restitution "
                          "phys_sleep snd_sizepitch snd_reverb volume");
    Scratch *scratch = scratch_create();
    const char *docs = scratch_run(scratch, "cat docs/*.md").out;
    Session *session = session_open(&(SessionDef){.options = &(Options){.seed = 1}});
    NameMap known = {0};
    ConsoleEntry entry;
    for (size_t i = 0; console_entry(session_console(session), i, &entry); i++) {
        name_map_set(&known, str_of(entry.name), 0);
        require(entry.name[0] == '-' || strstr(docs, arena_format(&scratch->arena, "`%s", entry.name)) ||
                    strstr(docs, arena_format(&scratch->arena, " %s`", entry.name)),
                "the docs leave out %s", entry.name);
    }
    for (Str name; str_split(&released, " ", &name);)
        require(name_map_get(&known, name) == 0, "%.*s is gone", STR_ARGS(name));
    name_map_free(&known);
    session_close(session);
    scratch_destroy(scratch);
}

TEST(wrong_usage_is_status_2_and_failure_is_1) {
    const struct {
        const char *words;
        int status;
        const char *message;
    } cases[] = {{"sim", 2, "too few"},
                 {"chek", 2, "did you mean 'check'?"},
                 {"sim a --secnds 1", 2, "did you mean '--seconds'?"},
                 {"sim a --seconds soon", 2, "'soon'"},
                 {"sim a --seed", 2, "needs a value"},
                 {"surfaces --wav x", 2, "does not take --wav"},
                 {"sim showcas", 1, "did you mean 'showcase'?"},
                 {"sim showcase --game=no/such", 1, "no/such: error"},
                 {"sim tests/data/course.map --exec no.cfg", 1, "no.cfg"}};
    Scratch *scratch = scratch_create();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = scratch_run(scratch, "\"$SCUFF\" %s", cases[i].words);
        assert_int_equal(ran.status, cases[i].status);
        assert_contains(ran.err, cases[i].message);
        assert_string_equal(ran.out, "");
    }
    scratch_destroy(scratch);
}

TEST(a_mistake_in_a_script_names_its_line_and_the_rest_runs) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "loop.cfg", "exec loop.cfg; exec loop.cfg");
    Ran ran = simulate(scratch,
                       "\n  sv_gravty 1\nsetpos 1 2\nsv_gravity 1e9\nspawn prop_physic\ndump playr\nexec "
                       "loop.cfg\nmap gone\ndump player",
                       "");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "stdin:2:3: error: unknown command 'sv_gravty'; did you mean 'sv_gravity'?");
    assert_contains(ran.err, "stdin:3:1: error: usage: setpos X Y Z");
    assert_contains(ran.err, "stdin:4:1: warning: sv_gravity runs from");
    assert_contains(ran.err, "did you mean 'prop_physics'?");
    assert_contains(ran.err, "did you mean 'player'?");
    assert_contains(ran.err, "exec is nested deeper");
    assert_contains(ran.out, "\"state\"");
    scratch_destroy(scratch);
}

static uint32_t recorded_frames(Scratch *scratch, const char *script, const char *flags) {
    assert_int_equal(
        simulate(scratch, script, arena_format(&scratch->arena, "--wav \"$GAME/out.wav\" %s", flags)).status,
        0);
    ContentFile file;
    require(files_read_path(scratch_path(scratch, "out.wav"), diagnostic_printer(stderr), &file),
            "no recording");
    uint32_t frames = read_u32(file.bytes + 40) / 4;
    files_release(&file);
    return frames;
}

TEST(a_run_ends_with_its_script_or_after_its_seconds) {
    Scratch *scratch = scratch_create();
    assert_int_equal(recorded_frames(scratch, "sleep 0.5\nmap course\nsleep 0.25", ""), 36000);
    assert_int_equal(recorded_frames(scratch, "sleep 0.5; quit; sleep 1", "--seconds 3"), 24000);
    assert_int_equal(recorded_frames(scratch, "sleep 9", "--seconds 1"), 48000);
    assert_int_equal(recorded_frames(scratch, "throw", "--seconds 1"), 48000);
    scratch_destroy(scratch);
}

TEST(the_same_seed_gives_the_same_bytes_and_another_does_not) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "a.cfg",
                  "+forward; throw; throw glass sphere; throw metal_barrel cylinder; sleep 2");
    const char *sums[3];
    for (int i = 0; i < 3; i++)
        sums[i] =
            scratch_run(
                scratch,
                SIM
                " --exec \"$GAME/a.cfg\" --seed %d --wav \"$GAME/a.wav\" | cksum; cksum < \"$GAME/a.wav\"",
                7 + i / 2)
                .out;
    assert_string_equal(sums[0], sums[1]);
    assert_string_not_equal(sums[0], sums[2]);
    scratch_destroy(scratch);
}

TEST(a_maps_own_rules_are_gone_in_the_next_map) {
    Scratch *scratch = scratch_create();
    scratch_copy(scratch, "maps/one.map", "tests/data/course.map");
    scratch_copy(scratch, "maps/two.map", "tests/data/course.map");
    scratch_write(scratch, "maps/one_materials.txt", "ice lab_floor");
    Ran ran = simulate(scratch, "map one; sleep 0.5; dump player; map two; sleep 0.5; dump player", "");
    const char *second = strchr(ran.out, '\n');
    assert_contains(ran.out, "\"ice\"");
    require(second && strstr(second, "\"default\""), "the second map has: %s", ran.out);
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_have_their_fields),
        cmocka_unit_test(the_commands_flags_and_module_versions_are_as_released),
        cmocka_unit_test(every_console_command_is_there_and_in_the_docs),
        cmocka_unit_test(wrong_usage_is_status_2_and_failure_is_1),
        cmocka_unit_test(a_mistake_in_a_script_names_its_line_and_the_rest_runs),
        cmocka_unit_test(a_run_ends_with_its_script_or_after_its_seconds),
        cmocka_unit_test(the_same_seed_gives_the_same_bytes_and_another_does_not),
        cmocka_unit_test(a_maps_own_rules_are_gone_in_the_next_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
