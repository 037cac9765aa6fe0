/* Holds the showcase to what its signs and its page promise. The tour runs once, for all the tests. */
#include "lib/core/memory.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <stdio.h>

enum { WORD_SIZE = 40 };

/* What the tests need of one line of `scuff sim`. */
typedef struct Happening {
    char kind[WORD_SIZE], entity[WORD_SIZE], surface[WORD_SIZE];
    double time, x, y, z;
} Happening;

typedef struct Tour {
    Scratch *scratch;
    ARRAY(Happening) events;
    Ran ran;
} Tour;

static char *value_of(char *line, const char *key) {
    char quoted[WORD_SIZE];
    snprintf(quoted, sizeof quoted, "\"%s\": ", key);
    char *found = strstr(line, quoted);
    require(found, "no %s in: %s", key, line);
    return found + strlen(quoted);
}

static void read_word(char *line, const char *key, char word[WORD_SIZE]) {
    const char *value = value_of(line, key);
    snprintf(word, WORD_SIZE, "%.*s", *value == '"' ? (int)strcspn(value + 1, "\"") : 0, value + 1);
}

static Happening read_line(char *line) {
    Happening event = {.time = strtod(value_of(line, "t"), NULL)};
    read_word(line, "event", event.kind);
    read_word(line, "entity", event.entity);
    read_word(line, "surface", event.surface);
    char *number = value_of(line, "origin");
    event.x = strtod(number + 1, &number);
    event.y = strtod(number + 1, &number);
    event.z = strtod(number + 1, &number);
    return event;
}

static int run_tour(void **state) {
    Tour *tour = NEW(Tour);
    tour->scratch = scratch_create();
    scratch_write(tour->scratch, "run.cfg",
                  "exec scripts/tour.cfg\ndump pile_*\ndump barrels_*\ndump cafe_bell\n");
    tour->ran = scratch_run(tour->scratch, "$SCUFF sim showcase --exec \"$GAME/run.cfg\"");
    char *text = memory_copy_string(tour->ran.out);
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"))
        ARRAY_PUSH(tour->events, read_line(line));
    free(text);
    *state = tour;
    return 0;
}

static int end_tour(void **state) {
    Tour *tour = *state;
    ARRAY_FREE(tour->events);
    scratch_destroy(tour->scratch);
    free(tour);
    return 0;
}

/* NULL matches anything, and an entity matches by how its name starts. */
static bool matches(const Happening *event, const char *kind, const char *entity, const char *surface) {
    return strcmp(event->kind, kind) == 0 &&
           (!entity || strncmp(event->entity, entity, strlen(entity)) == 0) &&
           (!surface || strcmp(event->surface, surface) == 0);
}

static int count(const Tour *tour, const char *kind, const char *entity, const char *surface) {
    int found = 0;
    for (size_t i = 0; i < tour->events.count; i++)
        found += matches(&tour->events.items[i], kind, entity, surface);
    return found;
}

static const Happening *first(const Tour *tour, const char *kind, const char *entity, const char *surface) {
    for (size_t i = 0; i < tour->events.count; i++)
        if (matches(&tour->events.items[i], kind, entity, surface))
            return &tour->events.items[i];
    require(false, "no %s of %s on %s", kind, entity ? entity : "anything",
            surface ? surface : "any surface");
}

/* Where the tour's `dump` found it. */
static const Happening *dumped(void **state, const char *entity) {
    return first(*state, "state", entity, NULL);
}

TEST(it_runs_without_complaint) {
    const Tour *tour = *state;
    require(tour->ran.status == 0 && !strstr(tour->ran.err, "warning") && !strstr(tour->ran.err, "error"),
            "%s", tour->ran.err);
    Ran check = scratch_run(tour->scratch, "$SCUFF check showcase --strict");
    require(check.status == 0, "%s", check.err);
    for (int i = 0; i < 2; i++) {
        Ran listing = scratch_run(tour->scratch, "$SCUFF %s", i ? "sounds" : "surfaces");
        assert_int_equal(listing.status, 0);
        assert_string_equal(listing.err, "");
    }
}

TEST(it_brings_every_kind_of_event) {
    static const char *const kinds[] = {"step",   "land",  "impact", "scrape", "roll",
                                        "bullet", "break", "shake",  "strain", "splash"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        require(count(*state, kinds[i], NULL, NULL) > 0, "no %s", kinds[i]);
}

TEST(holding_forward_from_the_start_crosses_24_floors_while_all_else_is_quiet) {
    const Tour *tour = *state;
    const Happening *ice = first(tour, "step", NULL, "ice");
    int surfaces = 0;
    for (const Happening *event = tour->events.items; event <= ice; event++) {
        assert_string_equal(event->entity, "player");
        assert_near(event->x, 0, 1);
        surfaces += event->y > 0 && event == first(tour, "step", NULL, event->surface);
    }
    assert_int_equal(surfaces, 24);
}

TEST(the_race_is_won_on_ice_and_never_starts_on_rubber) {
    /* The slopes run down toward -Y. */
    assert_true(dumped(state, "race_ice")->y < dumped(state, "race_metal")->y - 50);
    assert_true(first(*state, "scrape", "race_metal", NULL)->time <=
                first(*state, "scrape", "race_wood", NULL)->time);
    assert_true(dumped(state, "race_metal")->z < 60 && dumped(state, "race_wood")->z < 60);
    assert_near(dumped(state, "race_rubber")->z, 140.8, 1); /* where it starts */
}

TEST(livelier_balls_bounce_more_often) {
    int rubber = count(*state, "impact", "bounce_rubber_ball", NULL),
        plastic = count(*state, "impact", "bounce_plastic", NULL);
    assert_true(rubber > plastic && plastic > 1);
    assert_int_equal(count(*state, "impact", "bounce_sponge", NULL), 1);
}

TEST(sponge_and_grease_overrule_rubber) {
    assert_true(count(*state, "impact", "pair_ball_on_concrete", NULL) > 3);
    assert_int_equal(count(*state, "impact", "pair_ball_on_sponge", NULL), 1);
    assert_true(dumped(state, "pair_block_on_wood")->z > dumped(state, "pair_block_on_grease")->z + 40);
}

TEST(the_pool_sorts_by_density) {
    assert_true(dumped(state, "pool_cork")->z > dumped(state, "pool_ice")->z);
    assert_true(dumped(state, "pool_wood_plank")->z > -20 && dumped(state, "pool_ice")->z > -50);
    assert_true(dumped(state, "pool_brick")->z < -80 && dumped(state, "pool_solidmetal")->z < -80);
    assert_true(count(*state, "step", "player", "wade") > 0);
}

TEST(both_ways_lead_up_the_tower) {
    const Tour *tour = *state;
    int arrivals = 0;
    for (size_t i = 0; i < tour->events.count; i++)
        arrivals += matches(&tour->events.items[i], "state", "player", NULL) && tour->events.items[i].z > 140;
    assert_int_equal(arrivals, 2);
    assert_true(count(tour, "step", "player", "climbwall") > 0 && count(tour, "step", "player", "mud") > 0);
}

TEST(the_range_has_glass_clay_and_wood_to_break) {
    static const char *const surfaces[] = {"glassbottle", "glass", "pottery", "wood", "wood_crate"};
    for (size_t i = 0; i < COUNT_OF(surfaces); i++)
        require(count(*state, "break", "range_", surfaces[i]) > 0, "no %s broke", surfaces[i]);
}

TEST(the_load_creaks_well_before_it_snaps) {
    double creak = first(*state, "strain", "load_link1", NULL)->time;
    assert_true(first(*state, "sound", "load_hook", NULL)->time > creak + 2);
    assert_true(count(*state, "break", "load_pot", NULL) > 0);
}

TEST(the_barrels_roll_and_the_pile_falls) {
    const Tour *tour = *state;
    assert_true(count(tour, "roll", "barrels_", "metal_barrel") >= 3);
    assert_true(dumped(state, "barrels_2")->z < 20);
    int low = 0;
    for (size_t i = 0; i < tour->events.count; i++)
        low += matches(&tour->events.items[i], "state", "pile_beam", NULL) && tour->events.items[i].z < 60;
    assert_true(low > 0.75 * count(tour, "state", "pile_beam", NULL)); /* a third are when it stands */
}

TEST(a_shot_is_fired_in_each_room) {
    enum { HOUSE_FRONT = 3232 };
    assert_true(first(*state, "bullet", NULL, "tile")->y > HOUSE_FRONT);
    assert_true(first(*state, "bullet", NULL, "carpet")->y > HOUSE_FRONT);
}

TEST(the_cafe_breaks_glass_rings_its_bell_and_lands_a_chair_on_steel) {
    assert_true(count(*state, "break", "cafe_bottle3", "glassbottle") > 0);
    assert_true(count(*state, "bullet", "cafe_bell", "bronze") > 0);
    assert_near(dumped(state, "cafe_bell")->z, 57, 2);
    assert_true(count(*state, "impact", "cafe_chair5", "metal_tube") > 0);
}

TEST(the_yard_has_a_barrel_to_roll_and_a_drum_that_blows_up_the_crates) {
    assert_true(count(*state, "roll", "yard_barrel2", "wood_barrel") > 0);
    double blast = first(*state, "break", "yard_explosive", NULL)->time;
    assert_near(first(*state, "break", "yard_crate", "wood_crate")->time, blast, 0.5);
}

/* The tour looks twice, each time as the far end is at its highest. */
TEST(the_cradle_passes_one_ball_for_one_and_two_for_two) {
    const Tour *tour = *state;
    int looks[5] = {0};
    for (const Happening *event = tour->events.items; event < tour->events.items + tour->events.count;
         event++) {
        if (!matches(event, "state", "cradle_ball", NULL))
            continue;
        int ball = event->entity[strlen("cradle_ball")] - '1', swung = ++looks[ball];
        double out = event->x - (-540 + 7.9 * (ball - 2));
        require(ball >= 5 - swung ? out > 25 : fabs(out) < 2, "with %d swung, %s is %g units out", swung,
                event->entity, out);
    }
    for (int ball = 0; ball < 5; ball++)
        assert_int_equal(looks[ball], 2);
}

TEST(the_mallet_strikes_bars_of_each_material_and_is_set_down_quietly) {
    static const char *const bars[] = {"chimes_bronze1", "chimes_bronze4", "chimes_steel1", "chimes_steel4",
                                       "chimes_glass1",  "chimes_glass4",  "chimes_wood1",  "chimes_wood4"};
    for (size_t i = 0; i < COUNT_OF(bars); i++)
        require(count(*state, "impact", bars[i], NULL) > 0, "%s was not struck", bars[i]);
    const Tour *tour = *state;
    const Happening *rest = dumped(state, "chimes_mallet");
    assert_near(rest->z, 0, 0.1);
    for (const Happening *event = tour->events.items; event < rest; event++)
        assert_false(matches(event, "impact", "chimes_mallet", NULL) && event->z < 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_runs_without_complaint),
        cmocka_unit_test(it_brings_every_kind_of_event),
        cmocka_unit_test(holding_forward_from_the_start_crosses_24_floors_while_all_else_is_quiet),
        cmocka_unit_test(the_race_is_won_on_ice_and_never_starts_on_rubber),
        cmocka_unit_test(livelier_balls_bounce_more_often),
        cmocka_unit_test(sponge_and_grease_overrule_rubber),
        cmocka_unit_test(the_pool_sorts_by_density),
        cmocka_unit_test(both_ways_lead_up_the_tower),
        cmocka_unit_test(the_range_has_glass_clay_and_wood_to_break),
        cmocka_unit_test(the_load_creaks_well_before_it_snaps),
        cmocka_unit_test(the_barrels_roll_and_the_pile_falls),
        cmocka_unit_test(a_shot_is_fired_in_each_room),
        cmocka_unit_test(the_cafe_breaks_glass_rings_its_bell_and_lands_a_chair_on_steel),
        cmocka_unit_test(the_yard_has_a_barrel_to_roll_and_a_drum_that_blows_up_the_crates),
        cmocka_unit_test(the_cradle_passes_one_ball_for_one_and_two_for_two),
        cmocka_unit_test(the_mallet_strikes_bars_of_each_material_and_is_set_down_quietly),
    };
    return cmocka_run_group_tests(tests, run_tour, end_tour);
}
