/* The classes of tests/host/modules/classes.c, in the bundled game. The lab's floor is bare about 0 -1000. */
#include "tests/host/modded.h"
#include "tests/support/test.h"

#define HERE "origin \"0 -1000 0\""
#define CUBE(name, surface, x, z)                                                                            \
    "spawn prop_physics targetname " name " surfdata " surface " size \"16 16 16\" origin \"" #x             \
    " -1000 " #z "\"\n"
#define SLAB "mins \"-32 -1032 0\" maxs \"32 -968 8\""

static int build(void **state) {
    modded_make_scratch(state);
    modded_build(*state, "lab", "tests/host/modules/classes.c", "");
    scratch_write(*state, "lab/scripts/surfaceproperties/wind.txt",
                  "sleek { base wood\nwindage 0.1 }\nsleeker { base sleek }");
    return 0;
}

static Modded *open_lab(void **state, uint64_t seed) {
    Modded *lab = modded_open(*state, "lab", "lab", seed);
    modded_run(lab, "setpos -300 -1000 1; setang 0 0");
    modded_take_log(*state);
    return lab;
}

static void close_lab(Modded *lab) {
    assert_string_equal(modded_take_log(lab->scratch), "");
    modded_close(lab);
}

static void a_fan_blows_what_it_sees_by_its_surfaces_own_key(void **state) {
    Modded *lab = open_lab(state, 1);
    modded_run(lab, CUBE("sleek", "sleeker", -40, 8) CUBE("behind", "wood", -80, 8)
                        CUBE("plain", "wood", 40, 8) "sleep 1");
    assert_true(modded_state(lab, "plain").asleep);
    modded_run(lab, "spawn env_fan origin \"0 -1000 8\"; sleep 3");
    assert_true(modded_state(lab, "plain").origin.x > 108);
    assert_near(modded_state(lab, "behind").origin.x, -80, 0.1);
    Event sleek = modded_state(lab, "sleek");
    assert_near(sleek.origin.x, -40, 0.1);
    assert_true(sleek.asleep);
    close_lab(lab);
}

/* The fan gives 1200 units/s^2, against 800 of gravity. */
static void a_force_speeds_up_props_and_the_player_as_newton_says(void **state) {
    Modded *lab = open_lab(state, 1);
    modded_run(lab, CUBE("cube", "wood", 0,
                         8) "sleep 1\nspawn env_fan angles \"-90 0 0\" origin \"0 -1030 8\"\n"
                            "spawn env_fan angles \"-90 0 0\" origin \"-300 -1030 8\"; sleep 0.5");
    assert_near(modded_state(lab, "cube").velocity.z, 200, 1);
    assert_near(modded_state(lab, "player").velocity.z, 200, 10);
    close_lab(lab);
}

static void a_scale_weighs_shows_and_fires_when_used(void **state) {
    Modded *lab = open_lab(state, 1);
    modded_run(lab, "spawn func_scale targetname scale " SLAB " OnRead counter,SetValue\n"
                    "spawn math_counter targetname counter\n" CUBE("cube", "wood", 16, 16) "sleep 1");
    assert_string_equal(modded_node(lab, "scale").status, "44 kg");
    modded_run(lab, "setpos -16 -1000 9; setang 89 0; sleep 1; +use; sleep 0.1");
    size_t i = 0;
    while (i + 1 < lab->events.count && lab->events.items[i].kind != EVENT_OUTPUT)
        i++;
    assert_near(lab->events.items[i].value, 44 + 85, 0);
    assert_int_equal(modded_count(lab, EVENT_SOUND), 1);
    close_lab(lab);
}

static float dispensed_mass(void **state, uint64_t seed) {
    Modded *lab = open_lab(state, seed);
    modded_run(lab, "spawn env_dispenser targetname d origin \"0 -1000 20\"; ent_fire d Dispense 3\n"
                    "ent_fire d TakeBack; sleep 1; dump made");
    assert_int_equal(modded_count(lab, EVENT_STATE), 2);
    Event last = modded_state(lab, "made");
    assert_near(last.origin.x, 20, 1);
    close_lab(lab);
    return last.mass;
}

static void a_dispenser_makes_props_by_the_seed(void **state) {
    assert_true(dispensed_mass(state, 5) == dispensed_mass(state, 5));
    assert_true(dispensed_mass(state, 5) != dispensed_mass(state, 6));
}

static void a_prop_has_its_own_defaults_flags_and_inputs_and_feels_impacts(void **state) {
    Modded *lab = open_lab(state, 1);
    modded_run(lab, CUBE("anvil", "metal", 50, 8) "spawn prop_egg targetname egg origin \"50 -1000 119\"");
    assert_near(modded_state(lab, "egg").mass, 1150 * 4.18879 * 8 * 1.6387e-5, 0.001);
    assert_string_equal(modded_run(lab, "ent_fire egg Sleep; sleep 1"),
                        "not for player|hit anvil of metal at 400, facing 1|gone from 50|");
    /* To the base, this flag would be "Motion disabled". */
    const char *said =
        modded_run(lab, "spawn prop_egg targetname egg spawnflags 8 origin \"0 -1000 27\"; sleep 1");
    assert_contains(said, "hit world of ");
    assert_null(strstr(said, "gone"));
    assert_string_equal(modded_run(lab, "ent_fire egg Kill; sleep 0.1"), "gone from 0|");
    close_lab(lab);
}

static void triggers_and_walls_are_touched_by_props_and_the_player(void **state) {
    static const char *const spawns[] = {"spawn trigger_gild targetname g " SLAB,
                                         "spawn func_gild targetname g " SLAB};
    for (size_t i = 0; i < COUNT_OF(spawns); i++) {
        Modded *lab = open_lab(state, 1);
        modded_run(lab, spawns[i]);
        assert_string_equal(modded_run(lab, CUBE("cube", "wood", 20, 17) "sleep 0.4"), "gilds cube|");
        Event cube = modded_state(lab, "cube");
        require(cube.mass > 500 && cube.origin.z > 18, "%g kg at %g", cube.mass, cube.origin.z);
        assert_string_equal(modded_run(lab, "ent_fire g Disable; setpos -16 -1000 9; sleep 0.5"), "");
        assert_contains(modded_run(lab, "setpos -16 -1000 9; ent_fire g Enable; sleep 0.5"), "gilds player|");
        close_lab(lab);
    }
}

static void the_parts_of_a_model_and_of_a_joined_prop_are_listed(void **state) {
    Modded *lab = open_lab(state, 1);
    modded_run(lab, "spawn info_probe targetname p\n"
                    "spawn prop_physics targetname chair model models/props/chair.glb " HERE
                    "\n" CUBE("a1", "wood", 100, 8) CUBE("a2", "metal", 100, 24) "ent_set a2 parentname a1");
    const char *said = modded_run(lab, "ent_fire p Describe chair");
    assert_contains(said, "chair is 4.72 kg");
    assert_contains(said, "part: 3.03 kg of metal_tube");
    assert_contains(said, "part: 1.68 kg of wood");
    assert_string_equal(modded_run(lab, "ent_fire p Describe *2"),
                        "a2 is 571 kg of metal, letter M, at 100 going 0|"
                        "part: 43.6 kg of wood at 8|part: 527 kg of metal at 24|");
    close_lab(lab);
}

static void a_point_rides_on_a_mover_and_a_loop_goes_on(void **state) {
    Modded *lab = open_lab(state, 1);
    modded_run(lab, "spawn func_door targetname door speed 20 wait -1 " SLAB "\n"
                    "spawn info_probe targetname p parentname door " HERE "\n"
                    "spawn prop_radio model models/props/can.glb parentname door origin \"0 -1000 9\"\n"
                    "spawn func_radio mins \"200 -1008 100\" maxs \"216 -992 116\"; ent_fire door; sleep 1");
    assert_contains(modded_run(lab, "ent_fire p Describe p"), "at 20 going 20|");
    modded_run(lab, "sleep 3");
    const Snapshot *snapshot = session_snapshot(lab->session);
    assert_int_equal(snapshot->loop_count, 2);
    assert_true(snapshot->loops[0].voice.origin.x > 50);
    assert_near(snapshot->loops[1].voice.origin.z, 8, 0.1);
    close_lab(lab);
}

static void keys_triggers_and_the_common_inputs_work(void **state) {
    Modded *lab = open_lab(state, 1);
    assert_string_equal(
        modded_run(lab, "spawn info_probe targetname p; ent_set p size_of_hat 8; reload; sleep 1"),
        "spawns at 0.0 s|notices size_of_hat|notices a reload|");
    assert_string_equal(
        modded_run(lab, "spawn trigger_relay targetname r target p triggerstate 1; ent_fire r"),
        "asked by r for 1 0|");
    assert_string_equal(modded_run(lab, "ent_fire p AddOutput \"OnUser1 !self:Use\"; ent_fire p FireUser1"),
                        "asked by p for 0 0|");
    /* This one has no `changed`, so only its own key spawns it afresh. */
    assert_string_equal(modded_run(lab, "spawn prop_probe targetname q surfdata wood origin \"0 -1000 16\"\n"
                                        "ent_fire q SetSurface ice; ent_set q massscale 2"),
                        "spawns at 1.0 s|");
    assert_string_equal(modded_run(lab, "ent_set q size_of_hat -1; ent_fire p Describe q"),
                        "spawns at 1.0 s|");
    close_lab(lab);
}

/* The template goes through all of that name, which must no longer include the one that is going. */
static void a_class_may_make_entities_as_it_goes_and_weigh_on_a_model(void **state) {
    Modded *lab = open_lab(state, 1);
    modded_run(lab,
               "spawn prop_phoenix targetname bird model models/props/crate.glb " HERE
               "\n" CUBE("cube", "wood", 0, 60) "spawn prop_physics surfdata wood origin \"40 -1000 16\" "
                                                "velocity \"-200 0 0\"; sleep 2");
    assert_string_equal(modded_node(lab, "bird").status, "44 kg");
    modded_run(lab, "ent_fire bird Kill; sleep 0.1");
    assert_near(modded_state(lab, "ashes").origin.y, -1000, 1);
    close_lab(lab);
}

static void bad_values_are_reported_and_do_not_arrive(void **state) {
    Modded *lab = open_lab(state, 1);
    modded_run(lab, "spawn env_dispenser targetname d step up; ent_fire d Dispense lots; spawn env_fna");
    const char *log = modded_take_log(*state);
    assert_contains(log, "step needs three numbers, not 'up'");
    assert_contains(log, "Dispense needs a number, not 'lots'");
    assert_contains(log, "did you mean 'env_fan'");
    close_lab(lab);
}

static void mistakes_in_calls_are_reported_and_do_nothing(void **state) {
    static const char *const told[] = {"info_probe called `force` with a number that is NaN or infinite",
                                       "`trace` with a number",
                                       "`number` for the key 'size_of_hta', which the class does not list",
                                       "`text` with NULL",
                                       "`find` with NULL for the count",
                                       "`fire` for the output 'OnNothing'",
                                       "`send` for a prop_physics, which has no input 'Dance'",
                                       "`create` for the unknown class 'prop_fisics'",
                                       "`create` with a key that has no value",
                                       "did you mean 'metal'",
                                       "info_probe: 100%s",
                                       "`create` with callbacks nested 16 deep",
                                       "`remove` from `status`"};
    Modded *lab = open_lab(state, 1);
    modded_run(lab, CUBE("victim", "wood", 100, 8) "spawn info_probe targetname p; spawn info_breeder\n"
                                                   "spawn func_meddler targetname m " SLAB
                                                   "; sleep 1; ent_fire p Blunder all; sleep 0.1");
    assert_near(modded_node(lab, "m").range, 0, 0);
    assert_int_equal(strlen(modded_node(lab, "m").status), 63);
    assert_true(modded_state(lab, "victim").asleep);
    const char *log = modded_take_log(*state);
    for (size_t i = 0; i < COUNT_OF(told); i++)
        assert_contains(log, told[i]);
    modded_run(lab, "ent_fire p Blunder huge; sleep 0.1");
    assert_true(v3_is_finite(modded_state(lab, "victim").origin));
    assert_true(v3_is_finite(modded_state(lab, "player").origin));
    close_lab(lab);
}

/* After the map is started again, another entity has the same slot and generation. */
static void a_kept_handle_names_nothing_once_its_entity_or_its_map_is_gone(void **state) {
    static const char *const setup = CUBE("victim", "wood", 100, 8) "spawn info_probe targetname p\n"
                                                                    "spawn prop_egg origin \"0 -1000 2\"";
    static const char *const endings[] = {"ent_remove victim; ent_remove p", "map lab"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        Modded *lab = open_lab(state, 1);
        modded_run(lab, setup);
        modded_run(lab, "ent_fire p Blunder keep");
        modded_run(lab, endings[i]);
        modded_run(lab, setup);
        assert_string_equal(modded_run(lab, "ent_fire p Blunder stale"), "the kept one is gone|");
        assert_contains(modded_take_log(*state), "called `remove` for an entity that is gone");
        assert_near(modded_state(lab, "victim").origin.x, 100, 0.1);
        close_lab(lab);
    }
}

static void the_editors_files_have_the_classes_with_their_bases(void **state) {
    Ran ran = scratch_run(*state, "\"$SCUFF\" fgd --format source --game \"$GAME/lab\" --allow-native | "
                                  "sed -n '/= prop_egg/,/^]/p; /= func_scale/,/^]/p'");
    assert_string_equal(ran.err, "");
    assert_contains(ran.out, "size(-2 -2 -2, 2 2 2)");
    assert_contains(ran.out, "8 : \"Hard-boiled\"");
    assert_contains(ran.out, "1 : \"Start asleep\"");
    assert_contains(ran.out, "input Sleep(void) : \"\"");
    assert_null(strstr(strstr(ran.out, "input Sleep") + 1, "input Sleep"));
    assert_contains(ran.out, "output OnBreak");
    assert_contains(ran.out, "output OnRead(float)");
    assert_contains(ran.out, "@SolidClass");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fan_blows_what_it_sees_by_its_surfaces_own_key),
        cmocka_unit_test(a_force_speeds_up_props_and_the_player_as_newton_says),
        cmocka_unit_test(a_scale_weighs_shows_and_fires_when_used),
        cmocka_unit_test(a_dispenser_makes_props_by_the_seed),
        cmocka_unit_test(a_prop_has_its_own_defaults_flags_and_inputs_and_feels_impacts),
        cmocka_unit_test(triggers_and_walls_are_touched_by_props_and_the_player),
        cmocka_unit_test(the_parts_of_a_model_and_of_a_joined_prop_are_listed),
        cmocka_unit_test(a_point_rides_on_a_mover_and_a_loop_goes_on),
        cmocka_unit_test(keys_triggers_and_the_common_inputs_work),
        cmocka_unit_test(a_class_may_make_entities_as_it_goes_and_weigh_on_a_model),
        cmocka_unit_test(bad_values_are_reported_and_do_not_arrive),
        cmocka_unit_test(mistakes_in_calls_are_reported_and_do_nothing),
        cmocka_unit_test(a_kept_handle_names_nothing_once_its_entity_or_its_map_is_gone),
        cmocka_unit_test(the_editors_files_have_the_classes_with_their_bases)};
    return cmocka_run_group_tests(tests, build, modded_remove_scratch);
}
