/* Many bodies at once: sleepers that give way and weigh, stacks that stand, and blows that pass on. */
#include "lib/core/random.h"
#include "tests/game/lab.h"

#define Y (-1000.0F) /* an open stretch of the room */
#define POUND 0.45359237

static const char *numbered(Lab *lab, const char *stem, int number) {
    return arena_format(&lab->scratch->arena, "%s%d", stem, number);
}

static Event state_of(Lab *lab, const char *name) {
    return lab_state(lab, name).event;
}

static void assert_silent(const Lab *lab) {
    assert_int_equal(lab_count(lab, EVENT_IMPACT, NULL) + lab_count(lab, EVENT_SCRAPE, NULL), 0);
}

TEST(a_ram_ploughs_through_sleeping_crates) {
    Lab *lab = lab_open(
        ROOM_LAB,
        "crate { density 90 friction 0 elasticity 0 } steel { density 7850 friction 0 elasticity 0 }");
    for (int i = 0; i < 5; i++)
        lab_prop(lab, numbered(lab, "c", i), "crate", v3(16 * (float)i, Y, 8), "size 16");
    lab_run(lab, "sleep 1");
    assert_true(state_of(lab, "c0").asleep);
    lab_prop(lab, "ram", "steel", v3(-40, Y, 8), "size 16 velocity \"300 0 0\"; sleep 0.5");
    assert_near(state_of(lab, "ram").velocity.x, 300.0 * 7850 / (7850 + 5 * 90), 1);
    assert_near(state_of(lab, "c4").velocity.x, state_of(lab, "ram").velocity.x, 3);
    lab_close(lab);
}

TEST(a_shelf_snaps_under_the_box_that_is_one_too_many) {
    Lab *lab = lab_open(ROOM_LAB, "wood { density 650 elasticity 0 }");
    double shelf = 96 * 96 * 0.5 * 650 * CUBIC_INCH, box = 12 * 12 * 12 * 650 * CUBIC_INCH;
    lab_prop(lab, "shelf", "wood", v3(0, Y, 100), "size \"96 96 0.5\"");
    lab_run(lab, "spawn phys_constraint attach1 shelf origin %s forcelimit %g", lab_at(lab, 0, Y, 100),
            (shelf + 7.5 * box) / POUND);
    for (int i = 0; i < 8; i++) {
        lab_run(lab, "sleep 1.5");
        assert_true(state_of(lab, "shelf").asleep);
        assert_near(state_of(lab, "shelf").origin.z, 100, 0.1);
        lab_prop(lab, "box", "wood", v3(-30 + 20 * (float)(i % 4), Y + (i < 4 ? -10.0F : 10.0F), 106.25F),
                 "size 12");
    }
    lab_run(lab, "sleep 1");
    assert_true(state_of(lab, "shelf").origin.z < 20);
    lab_close(lab);
}

TEST(a_joint_that_snaps_does_not_stop_the_blow) {
    static const char *const joints[] = {"phys_constraint", "phys_ballsocket"};
    for (size_t i = 0; i < COUNT_OF(joints) * 3; i++) {
        Lab *lab = lab_open(
            ROOM_LAB,
            "crate { density 900 friction 0 elasticity 0 } steel { density 7850 friction 0 elasticity 0 }");
        lab_run(lab, "sv_gravity 0");
        lab_prop(lab, "crate", "crate", v3(0, Y, 200), "size 16");
        lab_run(lab, "spawn %s attach1 crate origin %s forcelimit 100", joints[i / 3],
                lab_at(lab, 0, Y, 200));
        lab_prop(lab, "ram", "steel", v3(-40 - 1.7F * (float)(i % 3), Y, 200),
                 "size 16 velocity \"300 0 0\"; sleep 0.5");
        assert_near(state_of(lab, "ram").velocity.x, 300.0 * 7850 / (7850 + 900), 3);
        lab_close(lab);
    }
}

TEST(of_two_joints_in_a_row_only_the_weaker_snaps) {
    Lab *lab = lab_open(ROOM_LAB, "stuff { density 100 }");
    lab_prop(lab, "upper", "stuff", v3(0, Y, 300), "size 8");
    lab_prop(lab, "lower", "stuff", v3(0, Y, 280), "size 8 massscale 10");
    lab_run(lab, "spawn phys_ballsocket attach1 upper origin %s forcelimit 120", lab_at(lab, 0, Y, 304));
    lab_run(lab, "spawn phys_ballsocket attach1 lower attach2 upper origin %s forcelimit 100",
            lab_at(lab, 0, Y, 290));
    lab_throw(lab, "lower", v3(0, 0, -1000));
    lab_run(lab, "sleep 1");
    assert_near(state_of(lab, "upper").origin.z, 300, 0.1);
    assert_true(state_of(lab, "lower").origin.z < 100);
    lab_close(lab);
}

TEST(a_small_load_tips_a_sleeping_see_saw) {
    Lab *lab = lab_open(ROOM_LAB, "wood { density 650 }");
    lab_prop(lab, "plank", "wood", v3(0, Y, 40), "size \"200 24 4\"");
    lab_run(lab, "spawn phys_hinge attach1 plank origin \"0 %g 40\" hingeaxis \"0 0 40\"; sleep 2", Y);
    assert_true(state_of(lab, "plank").asleep);
    lab_prop(lab, "load", "wood", v3(80, Y, 48), "size 12 massscale 0.1; sleep 10");
    assert_near(state_of(lab, "plank").angles.x, (asin(40 / hypot(100, 2)) - atan(0.02)) / RADIANS_PER_DEGREE,
                0.2);
    lab_close(lab);
}

TEST(steel_stands_on_cardboard_that_is_kept_awake) {
    for (Room room = ROOM_LAB; room <= ROOM_TURNED; room++) {
        Lab *lab = lab_open(room, "card { density 8 } steel { density 8000 }");
        lab_run(lab, "phys_sleep 0");
        lab_prop(lab, "under", "card", v3(0, Y, 12), "size 24");
        lab_prop(lab, "over", "steel", v3(3, Y - 2, 36), "size 24; sleep 10");
        assert_near(v3_distance(state_of(lab, "over").origin, v3(3, Y - 2, 36)), 0, 0.2);
        assert_silent(lab);
        lab_close(lab);
    }
}

TEST(a_jenga_tower_stands_awake) {
    Lab *lab = lab_open(ROOM_TURNED, "wood { density 650 }");
    lab_run(lab, "phys_sleep 0");
    for (int layer = 0; layer < 18; layer++) {
        for (int i = -1; i <= 1; i++) {
            float across = 8.1F * (float)i;
            lab_prop(lab, layer == 17 && i == 0 ? "top" : "block", "wood",
                     v3(layer % 2 ? across : 0, Y + (layer % 2 ? 0 : across), 2.5F + 5 * (float)layer),
                     layer % 2 ? "size \"8 24 5\"" : "size \"24 8 5\"");
        }
    }
    lab_run(lab, "sleep 3");
    assert_near(v3_distance(state_of(lab, "top").origin, v3(0, Y, 87.5F)), 0, 0.3);
    assert_silent(lab);
    lab_close(lab);
}

/* Two cards, each 32 by 0.5 and 20 degrees from upright, lean on each other. */
static void lean_cards(Lab *lab, const char *name, float x, float ground) {
    float sine = sinf(20 * RADIANS_PER_DEGREE), cosine = cosf(20 * RADIANS_PER_DEGREE);
    for (int side = -1; side <= 1; side += 2)
        lab_prop(lab, side > 0 ? name : "card", "card",
                 v3(x - (float)side * (16 * sine + 0.25F * cosine), Y, ground + 16 * cosine + 0.25F * sine),
                 side > 0 ? "size \"0.5 22 32\" angles \"20 0 0\"" : "size \"0.5 22 32\" angles \"-20 0 0\"");
}

TEST(a_house_of_cards_stands_awake) {
    Lab *lab = lab_open(ROOM_LAB, "card { density 650 }");
    float storey = 32 * cosf(20 * RADIANS_PER_DEGREE) + 0.5F * sinf(20 * RADIANS_PER_DEGREE);
    lab_run(lab, "phys_sleep 0");
    lean_cards(lab, "card", -13, 0);
    lean_cards(lab, "card", 13, 0);
    lab_prop(lab, "card", "card", v3(0, Y, storey + 0.25F), "size \"32 22 0.5\"");
    lean_cards(lab, "top", 0, storey + 0.5F);
    Vec3 start = state_of(lab, "top").origin;
    lab_run(lab, "sleep 20");
    assert_near(v3_distance(state_of(lab, "top").origin, start), 0, 0.3);
    assert_silent(lab);
    lab_close(lab);
}

TEST(a_ball_on_a_ball_stops_bouncing) {
    Lab *lab = lab_open(ROOM_LAB, "ball { density 1100 elasticity 0.9 }");
    Random random = {1};
    for (int i = 0; i < 400; i++) {
        int column = i / 2 % 40, row = i / 80;
        float height = random_between(&random, 20, 40) * (i % 2 ? 3 : 1);
        lab_prop(lab, "ball", "ball", v3(-1000 + 50 * (float)column, Y - 50 * (float)row, height),
                 arena_format(&lab->scratch->arena, "shape sphere size %g", random_between(&random, 10, 14)));
    }
    lab_run(lab, "sleep 15");
    lab_forget(lab);
    lab_run(lab, "sleep 2");
    assert_silent(lab);
    lab_close(lab);
}

TEST(a_blow_passes_through_a_row_of_balls_to_the_last) {
    for (int strikers = 1; strikers <= 2; strikers++) {
        Lab *lab = lab_open(ROOM_LAB, "ball { elasticity 1 friction 0 rollingfriction 0 }");
        for (int i = strikers; i < 6; i++)
            lab_prop(lab, numbered(lab, "b", i), "ball", v3(16 * (float)i, Y, 8), "shape sphere size 16");
        lab_run(lab, "sleep 1");
        for (int i = 0; i < strikers; i++)
            lab_prop(lab, numbered(lab, "b", i), "ball", v3(16 * (float)i - 31, Y, 8),
                     "shape sphere size 16 velocity \"200 0 0\"");
        lab_run(lab, "sleep 0.5");
        for (int i = 0; i < 6; i++)
            assert_near(state_of(lab, numbered(lab, "b", i)).velocity.x, i >= 6 - strikers ? 200 : 0, 1);
        lab_close(lab);
    }
}

TEST(a_plate_that_is_knocked_on_does_not_pass_through_the_next) {
    Random random = {1};
    for (int round = 0; round < 24; round++) {
        Lab *lab = lab_open(
            ROOM_LAB, round % 2
                          ? "light { density 100 elasticity 0 } steel { density 7850 elasticity 0 }"
                          : "light { density 100 elasticity 0.6 } steel { density 7850 elasticity 0.6 }");
        lab_run(lab, "sv_gravity 0");
        float spacing = random_between(&random, 4, 25);
        for (int i = 0; i < 4; i++)
            lab_prop(lab, numbered(lab, "p", i), "light", v3(spacing * (float)i, Y, 400), "size \"1 32 32\"");
        lab_run(lab, "sleep 1");
        lab_prop(lab, "ram", "steel", v3(random_between(&random, -70, -10), Y, 400),
                 "size 16 velocity \"2000 0 0\"");
        for (int tick = 0; tick < 8; tick++) {
            lab_run(lab, "sleep %g", TICK_SECONDS);
            float behind = state_of(lab, "ram").origin.x;
            for (int i = 0; i < 4; i++) {
                float x = state_of(lab, numbered(lab, "p", i)).origin.x;
                require(x > behind, "in round %d, plate %d is behind what hit it", round, i);
                behind = x;
            }
        }
        lab_close(lab);
    }
}

enum { SHELVES = 3, MOST_ON_A_SHELF = 5 };

typedef struct Outcome {
    Vec3 momentum;
    float momentum_given;
    bool broke[SHELVES];
    int sleepers;
} Outcome;

/* Rows and stacks of boxes on a floor without friction are rammed, and loaded shelves get one more box. */
static Outcome disturb_a_resting_scene(uint64_t seed, bool may_sleep) {
    Lab *lab =
        lab_open(ROOM_LAB, "stuff { density 400 elasticity 0.2 } floor { friction 0 frictionimportance 9 }");
    Arena *arena = &lab->scratch->arena;
    Random random = {seed};
    lab_run(lab, "phys_sleep %d", may_sleep);
    for (int column = 0, columns = 2 + (int)random_below(&random, 5); column < columns; column++)
        for (int level = 0, levels = 1 + (int)random_below(&random, 3); level < levels; level++)
            lab_prop(lab, "box", "stuff", v3(16.05F * (float)column, Y, 8 + 16 * (float)level),
                     arena_format(arena, "size 16 massscale %g", random_between(&random, 0.2F, 5)));
    double cube = 12 * 12 * 12 * 400 * CUBIC_INCH;
    for (int i = 0; i < SHELVES; i++) {
        int count = 1 + (int)random_below(&random, MOST_ON_A_SHELF);
        float x = -600 + 150 * (float)i;
        lab_prop(lab, numbered(lab, "shelf", i), "stuff", v3(x, Y - 400, 100), "size \"96 18 1\"");
        lab_run(lab, "spawn phys_constraint attach1 shelf%d origin %s forcelimit %g", i,
                lab_at(lab, x, Y - 400, 100),
                (count + (random_below(&random, 2) ? 1.5 : 2.5)) * cube / POUND);
        for (int j = 0; j < count; j++)
            lab_prop(lab, "load", "stuff", v3(x - 26 + 14 * (float)j, Y - 400, 106.5F), "size 12");
    }
    lab_run(lab, "sleep 2; dump box; dump load");
    Outcome outcome = {0};
    FOR_EACH_HEARD (prop, lab, EVENT_STATE, NULL)
        outcome.sleepers += prop->event.asleep;

    for (int i = 0; i < SHELVES; i++)
        lab_prop(lab, "load", "stuff", v3(-640 + 150 * (float)i, Y - 400, 106.5F), "size 12");
    float speed = random_between(&random, 100, 500);
    lab_prop(lab, "ram", "stuff", v3(-30, Y, 8),
             arena_format(arena, "size 16 massscale %g velocity \"%g 0 0\"", random_between(&random, 1, 20),
                          speed));
    outcome.momentum_given = state_of(lab, "ram").mass * speed;
    lab_run(lab, "sleep 0.8");
    for (int i = 0; i < SHELVES; i++)
        outcome.broke[i] = state_of(lab, numbered(lab, "shelf", i)).origin.z < 90;
    lab_forget(lab);
    lab_run(lab, "dump box; dump ram");
    FOR_EACH_HEARD (prop, lab, EVENT_STATE, NULL)
        outcome.momentum = v3_along(outcome.momentum, prop->event.velocity, prop->event.mass);
    lab_close(lab);
    return outcome;
}

TEST(sleep_changes_neither_momentum_nor_what_breaks) {
    int broken = 0, runs = 20;
    for (int seed = 1; seed <= runs; seed++) {
        Outcome asleep = disturb_a_resting_scene(seed, true), awake = disturb_a_resting_scene(seed, false);
        assert_true(asleep.sleepers >= 5 && awake.sleepers == 0);
        assert_near(asleep.momentum.x / asleep.momentum_given, 1, 0.002);
        assert_near(awake.momentum.x / asleep.momentum_given, 1, 0.002);
        for (int i = 0; i < SHELVES; i++) {
            require(asleep.broke[i] == awake.broke[i], "with seed %d, shelf %d breaks only one way", seed, i);
            broken += asleep.broke[i];
        }
    }
    assert_in_range(broken, runs * SHELVES / 4, runs * SHELVES * 3 / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ram_ploughs_through_sleeping_crates),
        cmocka_unit_test(a_shelf_snaps_under_the_box_that_is_one_too_many),
        cmocka_unit_test(a_joint_that_snaps_does_not_stop_the_blow),
        cmocka_unit_test(of_two_joints_in_a_row_only_the_weaker_snaps),
        cmocka_unit_test(a_small_load_tips_a_sleeping_see_saw),
        cmocka_unit_test(steel_stands_on_cardboard_that_is_kept_awake),
        cmocka_unit_test(a_jenga_tower_stands_awake),
        cmocka_unit_test(a_house_of_cards_stands_awake),
        cmocka_unit_test(a_ball_on_a_ball_stops_bouncing),
        cmocka_unit_test(a_blow_passes_through_a_row_of_balls_to_the_last),
        cmocka_unit_test(a_plate_that_is_knocked_on_does_not_pass_through_the_next),
        cmocka_unit_test(sleep_changes_neither_momentum_nor_what_breaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
