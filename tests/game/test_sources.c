/* The game on brushes that no compiler has joined: their seams are not felt, and their overlaps weigh once.
 */
#include "tests/game/lab.h"
#include "tests/world/sources.h"

#define SIDE "lab_floor 0 0 0 1 1"

enum { TILES = 40, SAMPLES = 40 };

static void load(Lab *lab, const char *brushes, const char *others) {
    Scratch *scratch = lab->scratch;
    const char *start = entity(scratch, "info_player_start", "\"origin\" \"0 0 200\"\n");
    scratch_write(scratch, "maps/seams.map",
                  TEXT(scratch, "%s%s%s", entity(scratch, "worldspawn", brushes), start, others));
    assert_true(session_load_map(lab->session, "seams"));
}

/* Returns a road along X with its top at z = 0, before it is turned. It is one brush, or tiles that abut and
 * overlap by turns, with a seam down the middle. */
static const char *road(Scratch *scratch, Vec3 angles, bool is_tiled) {
    if (!is_tiled)
        return turned_brush(scratch, BOX(-100, -400, -32, 1900, 400, 0), angles, SIDE);
    const char *text = "";
    for (int i = 0; i < TILES; i++) {
        float x = -100 + 50 * (float)i, over = (float)(i % 3) * 13, depth = -8 - (float)(i % 4) * 8;
        text =
            TEXT(scratch, "%s%s%s", text,
                 turned_brush(scratch, BOX(x, -400, depth, x + 50 + over, 0, 0), angles, SIDE),
                 turned_brush(scratch, BOX(x - over, -(float)(i % 2), depth, x + 50, 400, 0), angles, SIDE));
    }
    return text;
}

/* Notes the velocities of something that goes along the road. `keys` are a prop's, or NULL for the player. */
static void travel(Vec3 angles, bool is_tiled, const char *keys, Vec3 *velocities) {
    Lab *lab = lab_open(ROOM_LAB, "floor { friction 0.1 } puck { friction 0.1 }");
    Axes axes = angles_axes(angles);
    load(lab, road(lab->scratch, angles, is_tiled), "");
    if (keys) {
        lab_run(lab, "noclip; spawn prop_physics targetname a surfdata puck origin %s angles \"%g %g 0\" %s",
                lab_at(lab, 8 * axes.z.x, 8 * axes.z.y, 8 * axes.z.z), angles.x, angles.y, keys);
        lab_throw(lab, "a", v3_scale(axes.x, 550));
    } else {
        lab_run(lab, "setpos 0 0 12; setang 0 %g; sleep 0.3; +forward", angles.y);
    }
    for (int i = 0; i < SAMPLES; i++) {
        lab_run(lab, "sleep 0.05");
        velocities[i] = lab_state(lab, keys ? "a" : "player").event.velocity;
    }
    assert_true(v3_dot(lab_state(lab, keys ? "a" : "player").event.origin, axes.x) > 200);
    lab_close(lab);
}

TEST(tiles_are_as_smooth_as_one_brush) {
    static const Vec3 turns[] = {{0, 0, 0}, {0, 33, 0}, {14, 0, 0}, {-11, 57, 0}};
    static const char *const travellers[] = {NULL, "size \"24 24 16\"", "shape sphere size \"16 16 16\""};
    for (size_t turn = 0; turn < COUNT_OF(turns); turn++) {
        for (size_t who = 0; who < COUNT_OF(travellers); who++) {
            Vec3 whole[SAMPLES], tiled[SAMPLES];
            travel(turns[turn], false, travellers[who], whole);
            travel(turns[turn], true, travellers[who], tiled);
            for (int i = 0; i < SAMPLES; i++)
                require(v3_distance(whole[i], tiled[i]) < 1, "turn %zu, traveller %zu, sample %d: %g units/s",
                        turn, who, i, v3_distance(whole[i], tiled[i]));
        }
    }
}

static void expect_volume(const char *brushes, float volume, Lab *lab) {
    Scratch *scratch = lab->scratch;
    load(lab, brush(scratch, BOX(-400, -400, -400, 400, 400, -300), "lab_floor"),
         entity(scratch, "func_physbox",
                TEXT(scratch, "\"targetname\" \"a\"\n\"surfdata\" \"oak\"\n%s", brushes)));
    assert_near(lab_state(lab, "a").event.mass / (700 * CUBIC_INCH), volume, volume / 1000);
}

TEST(what_a_props_brushes_share_weighs_once) {
    Lab *lab = lab_open(ROOM_LAB, "oak { density 700 }");
    Scratch *scratch = lab->scratch;
    const char *bar = brush(scratch, BOX(-32, -4, 0, 32, 4, 8), "a"), *pegs = "";
    expect_volume(TEXT(scratch, "%s%s", bar, bar), 64 * 8 * 8, lab);
    expect_volume(
        TEXT(scratch, "%s%s", bar, turned_brush(scratch, BOX(-32, -4, 0, 32, 4, 8), v3(0, 30, 0), SIDE)),
        2 * 64 * 8 * 8 - 2 * 8 * 8 * 8, lab);
    for (int i = 0; i < 60; i++)
        pegs = TEXT(scratch, "%s%s", pegs,
                    brush(scratch, bounds_moved(BOX(-32, 0, 4, -31.5F, 4, 12), v3((float)i, 0, 0)), "a"));
    expect_volume(TEXT(scratch, "%s%s", bar, pegs), 64 * 8 * 8 + 60 * 8, lab);
    lab_close(lab);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tiles_are_as_smooth_as_one_brush),
                                       cmocka_unit_test(what_a_props_brushes_share_weighs_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
