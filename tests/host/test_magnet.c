/* examples/magnet, in its own map. The magnet's face is 96 units up, over a bench of 32. */
#include "tests/host/modded.h"
#include "tests/support/test.h"

static const char *const metal[] = {"scrap_can", "scrap_toolbox", "scrap_pan", "scrap_bucket"};
static const char *const others[] = {"scrap_mallet", "scrap_bottle", "scrap_brick", "scrap_carton",
                                     "scrap_mug"};

static int build(void **state) {
    *state = scratch_create();
    scratch_run(*state,
                "mkdir \"$GAME/mod\"; cp -r examples/magnet/maps examples/magnet/sound \"$GAME/mod\"");
    modded_build(*state, "mod", "examples/magnet/game.c", "");
    return 0;
}

static void expect_asleep(Modded *yard, const char *const *names, size_t count, Bounds place) {
    for (size_t i = 0; i < count; i++) {
        Event state = modded_state(yard, names[i]);
        require(state.asleep && bounds_contain(place, (Bounds){state.origin, state.origin}),
                "%s is %s at %g %g %g", names[i], state.asleep ? "asleep" : "awake", state.origin.x,
                state.origin.y, state.origin.z);
    }
}

static const Bounds bench = {{-144, -48, 31}, {-16, 48, 40}}, face = {{-128, -40, 72}, {-32, 40, 97}},
                    bin = {{52, -52, -1}, {172, 52, 16}};

static void close_yard(Modded *yard) {
    assert_string_equal(modded_take_log(yard->scratch), "");
    modded_close(yard);
}

static void it_lifts_only_the_metal_holds_it_quietly_and_drops_it_in_the_bin(void **state) {
    Modded *yard = modded_open(*state, "mod", "scrapyard", 1);
    modded_run(yard, "sleep 2");
    expect_asleep(yard, metal, COUNT_OF(metal), bench);
    modded_run(yard, "ent_fire red; sleep 4");
    expect_asleep(yard, metal, COUNT_OF(metal), face);
    expect_asleep(yard, others, COUNT_OF(others), bench);
    assert_string_equal(modded_node(yard, "magnet").status, "holds 9 kg");
    modded_run(yard, "ent_fire green; sleep 5");
    assert_int_equal(modded_count(yard, EVENT_IMPACT) + modded_count(yard, EVENT_SCRAPE), 0);
    modded_run(yard, "ent_fire red; sleep 4");
    expect_asleep(yard, metal, COUNT_OF(metal), bin);
    close_yard(yard);
}

/* Hardened steel gives back 98% of its speed at each bounce. */
static void a_bouncy_ball_and_a_heap_come_to_rest_on_it(void **state) {
    Modded *yard = modded_open(*state, "mod", "scrapyard", 1);
    modded_run(yard, "ent_remove scrap_*; ent_fire magnet TurnOn\n"
                     "spawn prop_physics targetname m shape sphere size \"6 6 6\" surfdata hardened_steel "
                     "origin \"-120 -30 36\"");
    for (int i = 0; i < 12; i++)
        modded_run(yard,
                   arena_format(&yard->scratch->arena,
                                "spawn prop_physics targetname m size \"10 10 6\" surfdata metal angles "
                                "\"0 %d 0\" origin \"%d %d 36\"; sleep 0.3",
                                i * 25, -70 + i % 3 * 7, i % 2 * 8));
    modded_run(yard, "sleep 12; dump m");
    for (size_t i = yard->events.count - 13; i < yard->events.count; i++)
        assert_true(yard->events.items[i].asleep && yard->events.items[i].origin.z > 50);
    close_yard(yard);
}

static void it_fires_once_for_a_ball_that_bounces_and_once_as_it_drops_it(void **state) {
    Modded *yard = modded_open(*state, "mod", "scrapyard", 1);
    modded_run(yard,
               "ent_remove scrap_*; ent_set magnet OnAttach red,FireUser1; ent_fire magnet\n"
               "spawn prop_physics shape sphere size \"8 8 8\" surfdata solidmetal origin \"-80 0 36\"\n"
               "sleep 2");
    assert_int_equal(modded_count(yard, EVENT_OUTPUT), 1);
    modded_run(yard, "ent_set magnet OnDetach red,FireUser2; ent_fire magnet; sleep 0.1");
    assert_int_equal(modded_count(yard, EVENT_OUTPUT), 1);
    close_yard(yard);
}

static void it_follows_a_reload_that_renumbers_and_rebases_surfaces(void **state) {
    Modded *yard = modded_open(*state, "mod", "scrapyard", 1);
    modded_run(yard, "ent_fire magnet TurnOn; sleep 4");
    scratch_write(*state, "mod/scripts/surfaceproperties/new.txt",
                  "aaa { } bbb { } popcan { base plastic }\nbrick { base metal }");
    modded_run(yard, "reload; sleep 5");
    expect_asleep(yard, metal + 1, COUNT_OF(metal) - 1, face);
    expect_asleep(yard, metal, 1, bench);
    expect_asleep(yard, others + 2, 1, face);
    scratch_write(*state, "mod/scripts/surfaceproperties/new.txt", "");
    modded_run(yard, "map scrapyard; ent_set magnet attracts wood; ent_fire magnet; sleep 5");
    assert_true(modded_state(yard, "scrap_mallet").origin.z > 72);
    assert_true(modded_state(yard, "scrap_toolbox").origin.z < 40);
    close_yard(yard);
}

static void check_passes_the_map_and_finds_mistakes_in_the_classs_keys(void **state) {
    Ran ran = scratch_run(*state, "\"$SCUFF\" check --strict --game \"$GAME/mod\" --allow-native");
    require(ran.status == 0, "%s%s", ran.out, ran.err);
    ran =
        scratch_run(*state, "mkdir -p \"$GAME/bad/maps\"; sed 's/magnet,Toggle/magnet,Togle/; s/\"noise\".*/"
                            "\"strenght\" \"1\"\\n\"attracts\" \"meatl\"\\n\"range\" \"far\"/' "
                            "examples/magnet/maps/scrapyard.map >\"$GAME/bad/maps/scrapyard.map\"\n"
                            "\"$SCUFF\" check scrapyard --game \"$GAME/mod\" --game \"$GAME/bad\" "
                            "--allow-native 2>&1");
    assert_contains(ran.out, "did you mean 'Toggle'");
    assert_contains(ran.out, "did you mean 'strength'");
    assert_contains(ran.out, "did you mean 'metal'");
    assert_contains(ran.out, "range needs a number");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lifts_only_the_metal_holds_it_quietly_and_drops_it_in_the_bin),
        cmocka_unit_test(a_bouncy_ball_and_a_heap_come_to_rest_on_it),
        cmocka_unit_test(it_fires_once_for_a_ball_that_bounces_and_once_as_it_drops_it),
        cmocka_unit_test(it_follows_a_reload_that_renumbers_and_rebases_surfaces),
        cmocka_unit_test(check_passes_the_map_and_finds_mistakes_in_the_classs_keys)};
    return cmocka_run_group_tests(tests, build, modded_remove_scratch);
}
