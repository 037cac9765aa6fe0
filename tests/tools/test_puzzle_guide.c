/* The two puzzles of the designer's guide. Their maps and their tries are taken from its text. */
#include "tests/tools/tool_test.h"

#define GUIDE "docs/guide-designer.md"
#define WALL_BACK 208 /* the X beyond which the player is through */

typedef struct Puzzle {
    SurfaceFixture *f;
    const char *map;
    Str section;
} Puzzle;

/* Returns the text between the first `start` and the next `end`. */
static Str between(Str text, const char *start, const char *end) {
    const char *from = strstr(text.text, start), *to = from ? strstr(from + strlen(start), end) : NULL;
    require(to && to <= text.text + text.length, "the guide has no '%s' ... '%s'", start, end);
    from += strlen(start);
    return (Str){from, (size_t)(to - from)};
}

static Puzzle build(SurfaceFixture *f, const char *title, const char *next) {
    Ran ran = scratch_run(f->scratch, "sh tests/tools/run-guide.sh " GUIDE);
    require(ran.status == 0, "the guide failed:\n%s", ran.err);
    Str section = between(str_of(scratch_run(f->scratch, "cat " GUIDE).out), title, next);
    return (Puzzle){f, arena_string(&f->scratch->arena, between(section, "`map ", "`")), section};
}

/* Returns the events. The last is the player's state. */
static const char *play(const Puzzle *puzzle, const char *commands, int seed) {
    Arena *arena = &puzzle->f->scratch->arena;
    scratch_write(puzzle->f->scratch, "try.cfg",
                  arena_format(arena, "sleep 0.5\n%s\ndump player\n", commands));
    Ran ran = scuff(puzzle->f, 0,
                    arena_format(arena, "sim %s --game mymod --exec try.cfg --seed %d", puzzle->map, seed));
    assert_string_equal(ran.err, "");
    return ran.out;
}

static bool got_through(const char *events) {
    const char *state = strstr(events, "\"event\": \"state\"");
    require(state, "the player was not dumped");
    return strtod(between(str_of(state), "\"origin\": [", ",").text, NULL) > WALL_BACK;
}

/* Plays each row of the table, with the commands that the guide says come after. Returns how many fail. */
static size_t play_tries(const Puzzle *puzzle, size_t expected) {
    Arena *arena = &puzzle->f->scratch->arena;
    Str ending = between(puzzle->section, "`+forward;", "`"),
        rows = between(puzzle->section, "|---|\n", "\n\n");
    size_t count = 0, failures = 0;
    for (Str row; str_split(&rows, "\n", &row); count++) {
        const char *text = arena_string(arena, row);
        const char *commands =
            arena_format(arena, "%s; +forward;%.*s", arena_string(arena, between(str_of(text), "`", "`")),
                         STR_ARGS(ending));
        bool succeeds = strstr(text, "| Lets you through |");
        for (int seed = 1; seed <= 3; seed++) {
            const char *events = play(puzzle, commands, seed);
            require(got_through(events) == succeeds, "with seed %d, this is untrue: %s", seed, text);
            if (strstr(text, "| Stays shut") || strstr(text, "| Opens"))
                assert_int_equal(times_in(events, "\"input\": \"Open\""), strstr(text, "| Opens") != NULL);
        }
        failures += !succeeds;
    }
    assert_int_equal(count, expected);
    return failures;
}

/* Picks up the prop that lies ahead on that line, carries it to the plate there, and puts it down. */
static const char *carry(Arena *arena, int y) {
    return arena_format(
        arena,
        "setpos -250 %d 0; setang 48 0; sleep 0.2; +use; sleep 0.1; -use; setang 30 0; sleep 0.4\n"
        "+speed; +forward; sleep 0.9; -forward; -speed; sleep 0.6; +use; sleep 0.1; -use; sleep 1\n",
        y);
}

SURFACE_TEST(two_plates_hold_the_door_open) {
    Puzzle puzzle = build(f, "Two plates hold the door open\n", "\n## ");
    assert_int_equal(play_tries(&puzzle, 4), 3);

    Arena *arena = &f->scratch->arena;
    const char *both = arena_format(arena, "%s%ssleep 20\n", carry(arena, 96), carry(arena, -96)),
               *run = "setpos 0 0 0; setang 0 0; +forward; sleep 2";
    assert_true(got_through(play(&puzzle, arena_format(arena, "%s%s", both, run), 1)));
    assert_false(
        got_through(play(&puzzle, arena_format(arena, "%sent_remove log; sleep 1; %s", both, run), 1)));

    scratch_run(f->scratch, "sed -i s/Subtract/Subtarct/ \"$GAME/mymod/maps/plates.ent\"");
    assert_contains(scuff(f, 1, "check plates --game mymod --strict").err, "did you mean 'Subtract'?");
}

SURFACE_TEST(a_gate_shuts_if_it_hears_you) {
    Puzzle puzzle = build(f, "A gate that shuts if it hears you\n", "\n## ");
    assert_int_equal(play_tries(&puzzle, 5), 2);
    assert_int_equal(times_in(play(&puzzle, "sleep 10", 1), "OnHeardSound"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        surface_test(two_plates_hold_the_door_open),
        surface_test(a_gate_shuts_if_it_hears_you),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
