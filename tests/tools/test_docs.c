/* The guides' commands, the help, the manual page and the completion. */
#include "tests/tools/tool_test.h"

static const char *run_guide(SurfaceFixture *f, const char *name) {
    Ran ran = scratch_run(f->scratch, "sh tests/tools/run-guide.sh docs/guide-%s.md", name);
    require(ran.status == 0, "the %s's guide failed:\n%s", name, ran.err);
    return ran.out;
}

SURFACE_TEST(the_players_guide) {
    assert_contains(run_guide(f, "player"), "wood_crate on gravel");
}

SURFACE_TEST(the_modders_guide) {
    const char *said = run_guide(f, "modder");
    assert_contains(said, "rule 'bouncy tile'");
    const char *bounce = strstr(said, "bounces to a height of ");
    require(bounce, "there was no audition");
    assert_near(strtod(bounce + strlen("bounces to a height of "), NULL), 52, 1.5);
    assert_contains(said, "NO RULE");
    assert_contains(said, "rule 'bouncy bouncy_seat'");
    assert_contains(said, "shot 2 breaks it");
    assert_contains(scuff(f, 0, "sounds bouncy.boing --json --game mymod").out, "\"pitch\": [2, 2]");
    assert_true(json_figure(scuff(f, 0, "surfaces bouncy --json --game mymod").out, "jumpfactor") == 2);
}

SURFACE_TEST(the_designers_guide) {
    const char *said = run_guide(f, "designer");
    assert_contains(said, "rule 'bouncy tile'");
    assert_contains(said, "compiler: qbsp");
    assert_null(strstr(strstr(said, "compiler: qbsp"), "0 errors")); /* It comes after every check. */
    assert_contains(scuff(f, 0, "textures first --game mymod").out, "\ngrass ");
    scratch_write(f->scratch, "dump.cfg", "dump block");
    assert_contains(scuff(f, 0, "sim first --exec dump.cfg --game mymod").out, "\"surface\": \"bouncy\"");
    scuff(f, 0, "check first --strict --game mymod");
}

SURFACE_TEST(every_command_has_an_example_and_is_in_the_manual) {
    const char *manual =
        scratch_run(f->scratch, "tr -d '\\\\' < docs/scuff.1 | sed 's/^\\.B[IR]* /= /; s/$/ /'").out;
    Arena *arena = &f->scratch->arena;
    int count = 0;
    for (Str lines = str_of(scuff(f, 0, "--help").out), line, word; str_split(&lines, "\n", &line);) {
        if (!str_starts_with(line, "scuff "))
            continue;
        line = str_after(line, strlen("scuff "));
        str_split(&line, " ", &word);
        const char *name = arena_string(arena, word);
        assert_contains(scuff(f, 0, arena_format(arena, "%s --help", name)).out,
                        arena_format(arena, "example:\n    scuff %s ", name));
        assert_contains(manual, arena_format(arena, "\n= %s ", name));
        while (str_split(&line, " []|", &word))
            if (str_starts_with(word, "--"))
                assert_contains(manual, arena_format(arena, "\n= %.*s ", STR_ARGS(word)));
        count++;
    }
    assert_true(count >= 11);
}

/* Returns what bash offers for the last of the words. */
static const char *completion(SurfaceFixture *f, const char *words) {
    return scratch_run(f->scratch,
                       "bash -c '. tools/app/scuff.bash; cd \"$GAME\"; COMP_WORDS=(\"$SCUFF\" %s)\n"
                       "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _scuff; printf %%s \"${COMPREPLY[*]}\"'",
                       words)
        .out;
}

SURFACE_TEST(completion_offers_commands_flags_and_names) {
    scratch_write(f->scratch, "scripts/surfaceproperties/a.txt", "moon { } \"moo$(x)\" { }");
    scratch_write(f->scratch, "maps/moor.bsp", "");
    assert_string_equal(completion(f, "su"), "surfaces");
    assert_string_equal(completion(f, "check --st"), "--strict");
    assert_string_equal(completion(f, "fgd --format d"), "def");
    assert_string_equal(completion(f, "audition --game . moo"), "moon moo\\$\\(x\\)");
    assert_string_equal(completion(f, "play --game . moo"), "moor");
    scratch_write(f->scratch, "mapsrc/moor.map", "");
    assert_string_equal(completion(f, "play --game . moo"), "moor moor.map");
    scratch_write(f->scratch, "models/moose.glb", "");
    assert_string_equal(completion(f, "models --game . models/mo"), "models/moose.glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        surface_test(the_players_guide),
        surface_test(the_modders_guide),
        surface_test(the_designers_guide),
        surface_test(every_command_has_an_example_and_is_in_the_manual),
        surface_test(completion_offers_commands_flags_and_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
