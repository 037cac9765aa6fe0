/* What must hold of any table, tried on seeded random ones. */
#include "engine/platform/os.h"
#include "lib/core/random.h"
#include "tests/surface/fixture.h"
#include "tools/commands/surface_print.h"

enum { SEEDS = 40, SURFACES = 14 };

typedef struct Maker {
    Random random;
    Arena *arena;
} Maker;

static const char *name_of(Arena *arena, uint32_t index) {
    return index ? arena_format(arena, "s%u", index) : "default";
}

static const char *random_setting(Maker *maker, SurfaceKey key) {
    const SurfaceKeyInfo *info = surface_key_info(key);
    uint32_t small = random_below(&maker->random, 3); /* Small values make ties likely. */
    if (info->kind == VALUE_NUMBER)
        return arena_format(maker->arena, "%s %.9g\n", info->name,
                            info->may_be_negative ? (float)small - 1 : random_between(&maker->random, 0, 1));
    const char *const letters[] = {"W", "x", "11"}, *const sounds[] = {"\"\"", "One", "\"two // words\""};
    return arena_format(maker->arena, "%s %s\n", info->name,
                        (info->kind == VALUE_LETTER ? letters : sounds)[small]);
}

static const char *random_settings(Maker *maker, bool in_against) {
    const char *text = "";
    for (SurfaceKey key = 0; key < SURFACE_KEY_COUNT; key++)
        if ((!in_against || surface_key_info(key)->in_against) && random_below(&maker->random, 3) == 0)
            text = arena_format(maker->arena, "%s%s", text, random_setting(maker, key));
    return text;
}

static const char *random_entry(Maker *maker, uint32_t index) {
    Arena *arena = maker->arena;
    const char *text = random_settings(maker, false);
    if (index && random_below(&maker->random, 4))
        text = arena_format(arena, "%sbase %s\n", text, name_of(arena, random_below(&maker->random, index)));
    if (random_below(&maker->random, 2))
        text = arena_format(arena, "%snote %u\n", text, index);
    for (uint32_t count = random_below(&maker->random, 3); count > 0; count--) {
        const char *other = name_of(arena, random_below(&maker->random, SURFACES));
        text = arena_format(arena, "%sagainst { %s { %s} }\n", text, other, random_settings(maker, true));
    }
    return arena_format(arena, "%s\n{\n%s}\n", name_of(arena, index), text);
}

/* The same seed gives the same entries, whatever the order. */
static void load_random(SurfaceFixture *f, uint64_t seed, bool shuffled) {
    Maker maker = {{seed}, &f->scratch->arena};
    const char *entries[SURFACES], *text = "";
    for (uint32_t i = 0; i < SURFACES; i++)
        entries[i] = random_entry(&maker, i);
    for (uint32_t left = SURFACES; left > 0; left--) {
        uint32_t pick = shuffled ? random_below(&maker.random, left) : left - 1;
        text = arena_format(maker.arena, "%s%s", entries[pick], text);
        entries[pick] = entries[left - 1];
    }
    load_surfaces(f, text);
    scratch_expect_clean(f->scratch);
}

/* Describes all that the table does, by name and so without its IDs. */
static const char *behaviour(SurfaceFixture *f) {
    Arena *arena = &f->scratch->arena;
    ARRAY(char) text = {0};
    for (uint32_t i = 0; i < SURFACES; i++) {
        SurfaceId a = id_named(f, name_of(arena, i));
        const char *note = scuff_surfaces_extra(f->table, a, "note");
        const char *line =
            arena_format(arena, "\n%a %s", surface_at(f->table, a)->liquid_density, note ? note : "");
        for (SurfaceKey key = 0; key < SURFACE_KEY_COUNT; key++) {
            SurfaceValue value = surface_value(f->table, a, key);
            line = arena_format(arena, "%s %a %s", line, value.number, value.text ? value.text : "-");
        }
        for (uint32_t j = 0; j < SURFACES; j++) {
            SurfaceId b = id_named(f, name_of(arena, j));
            ScuffPair pair = surface_pair(f->table, a, b, false);
            line = arena_format(arena, "%s %a %a %s %s", line, pair.friction, pair.restitution,
                                name_of_sound(f, surface_impact_sound(f->table, a, b, 0.5F)),
                                name_of_sound(f, surface_scrape_sound(f->table, a, b)));
        }
        for (; *line; line++)
            ARRAY_PUSH(text, *line);
    }
    const char *kept = arena_string(arena, (Str){text.items, text.count});
    ARRAY_FREE(text);
    return kept;
}

SURFACE_TEST(pairs_are_symmetric) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        load_random(f, seed, true);
        for (SurfaceId a = 0; a < SURFACES; a++) {
            for (SurfaceId b = 0; b < a; b++) {
                ScuffPair there = surface_pair(f->table, a, b, seed % 2),
                          back = surface_pair(f->table, b, a, seed % 2);
                assert_memory_equal(&there, &back, sizeof there);
            }
        }
    }
}

SURFACE_TEST(the_order_of_distinct_entries_changes_no_value) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        load_random(f, seed, false);
        const char *in_order = behaviour(f);
        load_random(f, seed, true);
        assert_string_equal(behaviour(f), in_order);
    }
}

SURFACE_TEST(a_table_printed_and_read_again_is_the_same) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        load_random(f, seed, true);
        const char *before = behaviour(f);
        SurfaceId wood = surface_for_letter(f->table, str_of("W"));
        FILE *file = os_open_to_write(scratch_path(f->scratch, MAIN_SCRIPT));
        require(file, "cannot write the script");
        for (SurfaceId id = 0; id < SURFACES; id++)
            surface_print_script(file, f->table, id);
        fclose(file);
        load_surfaces(f, NULL);
        scratch_expect_clean(f->scratch);
        assert_string_equal(behaviour(f), before);
        assert_int_equal(surface_for_letter(f->table, str_of("W")), wood);
    }
}

SURFACE_TEST(any_run_of_tokens_gives_a_sound_table) {
    static const char *const tokens[] = {"{",  "}",       "{",    "}",       "\n",           "a",
                                         "b",  "default", "base", "against", "friction",     "step",
                                         "-1", "\"",      "\"\"", "[$X360]", "gamematerial", "note"};
    for (uint64_t seed = 0; seed < 20 * SEEDS; seed++) {
        Random random = {seed};
        const char *text = "";
        for (int i = 0; i < 60; i++)
            text = arena_format(&f->scratch->arena, "%s %s", text,
                                tokens[random_below(&random, COUNT_OF(tokens))]);
        load_surfaces(f, text);
        for (SurfaceId id = 0; id < surface_count(f->table); id++) {
            assert_int_equal(scuff_surfaces_find(f->table, surface_at(f->table, id)->name), id);
            assert_true(surface_pair(f->table, id, DEFAULT_SURFACE, false).friction >= 0);
            assert_null(scuff_surfaces_extra(f->table, id, "absent"));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        surface_test(pairs_are_symmetric),
        surface_test(the_order_of_distinct_entries_changes_no_value),
        surface_test(a_table_printed_and_read_again_is_the_same),
        surface_test(any_run_of_tokens_gives_a_sound_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
