/* What `scuff check` says of a map's entities. */
#include "tests/tools/tool_test.h"

/* Each line of `entities` is one entity, with ' for ". The world is line 1, so the first of them is line 2.
 */
static void write_entities(SurfaceFixture *f, const char *entities) {
    scratch_copy(f->scratch, "maps/lab.map", "tools/templates/new_mod/maps/first.map");
    scratch_write(f->scratch, "maps/lab_materials.txt", "sponge sponge\n");
    char *text = arena_format(
        &f->scratch->arena,
        "{ 'classname' 'worldspawn' } { 'classname' 'info_player_start' 'origin' '0 0 40' }\n%s", entities);
    for (char *c = text; (c = strchr(c, '\''));)
        *c = '"';
    scratch_write(f->scratch, "maps/lab.ent", text);
}

static const char *findings(SurfaceFixture *f, const char *entities) {
    write_entities(f, entities);
    return scuff(f, 0, "check lab --json --game .").out;
}

static void expect(SurfaceFixture *f, const char *json, int line, const char *code, const char *words) {
    Arena *arena = &f->scratch->arena;
    for (Str rest = str_of(json), part; str_split(&rest, "\n", &part);) {
        const char *text = arena_string(arena, part);
        if (strstr(text, arena_format(arena, "\"line\": %d,", line)) &&
            strstr(text, arena_format(arena, "\"code\": \"%s\"", code)) && strstr(text, words))
            return;
    }
    require(false, "there is no %s on line %d with \"%s\" in:\n%s", code, line, words, json);
}

SURFACE_TEST(a_name_that_nothing_has_is_found_in_any_key) {
    const char *json = findings(
        f, "{ 'classname' 'func_door' 'targetname' 'gate' 'mins' '0 0 0' 'maxs' '8 8 8' 'netname' 'gat' }\n"
           "{ 'classname' 'trigger_relay' 'target' 'gaet' 'killtarget' 'portcullis' }\n"
           "{ 'classname' 'logic_relay' 'OnTrigger' 'gale,Trigger,,0,-1' 'OnTrigger' 'door*,Kill' }\n"
           "{ 'classname' 'multi_manager' 'gate' '0' 'gata#1' '2' }\n"
           "{ 'classname' 'logic_relay' 'OnTrigger' '!activater,Kill' }\n"
           "{ 'classname' 'phys_hinge' 'attach1' 'gatte' }\n");
    expect(f, json, 2, "unknown-target", "'gat', so this netname leads nowhere; did you mean 'gate'?");
    expect(f, json, 3, "unknown-target", "'gaet', so this target leads nowhere; did you mean 'gate'?");
    expect(f, json, 3, "unknown-target", "this killtarget leads nowhere; the nearest is 'gate'");
    expect(f, json, 4, "unknown-target", "'gale', so this output leads nowhere; did you mean 'gate'?");
    expect(f, json, 4, "unknown-target", "'door*'");
    expect(f, json, 5, "unknown-target", "'gata'");
    expect(f, json, 6, "unknown-target", "did you mean '!activator'?");
    /* The game tells of this one, and it is not told twice. */
    expect(f, json, 7, "bad-joint", "nothing is named 'gatte'; did you mean 'gate'?");
    assert_true(json_figure(json, "warnings") == 8);
}

SURFACE_TEST(outputs_and_inputs_are_held_to_their_classes) {
    const char *json = findings(
        f, "{ 'classname' 'logic_relay' 'targetname' 'relay' 'OnTriger' 'relay,Kil' }\n"
           "{ 'classname' 'logic_relay' 'OnTrigger#1' 'relay\x1bTriger\x1b\x1b"
           "0\x1b-1' }\n"
           "{ 'classname' 'logic_relay' 'OnTrigger' 'relay,Trigger,,soon' }\n"
           "{ 'classname' 'logic_relay' 'OnTrigger' '!activator,Braek' }\n"
           "{ 'classname' 'prop_physics' 'targetname' 'box' 'surfdata' 'wood' 'origin' '0 -100 40' }\n"
           "{ 'classname' 'logic_relay' 'OnTrigger' 'box,SetSurface,rubbr' 'OnTrigger' 'box,SetSurface' }\n"
           "{ 'classname' 'logic_relay' 'WhenFired' 'relay,Trigger,,0,-1' }\n");
    expect(f, json, 2, "unknown-output", "logic_relay has no output 'OnTriger'; did you mean 'OnTrigger'?");
    expect(f, json, 2, "unknown-input", "did you mean 'Kill'?");
    expect(f, json, 3, "unknown-input", "logic_relay has no input 'Triger'; did you mean 'Trigger'?");
    expect(f, json, 4, "bad-output", "number of seconds");
    expect(f, json, 5, "unknown-input", "no class has the input 'Braek'; did you mean 'Break'?");
    expect(f, json, 7, "bad-parameter", "did you mean 'rubber'?");
    expect(f, json, 7, "bad-parameter", "needs its parameter, SURFACE");
    expect(f, json, 8, "unknown-output", "'WhenFired'");
    assert_int_equal(times_in(json, "bad-output"), 1);
}

SURFACE_TEST(slips_in_writing_an_output_by_hand_are_explained) {
    const char *json =
        findings(f, "{ 'classname' 'math_counter' 'targetname' 'n' 'OnHitMax' 'n,Add,one' }\n"
                    "{ 'classname' 'logic_relay' 'OnTrigger' 'n,Kill,2' 'OnTrigger' 'n,Kill,2,0,-1' }\n"
                    "{ 'classname' 'logic_relay' 'OnTrigger' 'n Kill' }\n"
                    "{ 'classname' 'math_counter' 'OutValue' 'n,SetValue' }\n");
    expect(f, json, 2, "bad-parameter", "needs a number, not 'one'");
    expect(f, json, 3, "bad-parameter", "as in 'NAME,Kill,,2'");
    expect(f, json, 4, "bad-output", "part the fields with commas");
    assert_true(json_figure(json, "warnings") == 3);
}

SURFACE_TEST(filters_and_masters_are_checked_too) {
    const char *json = findings(
        f, "{ 'classname' 'filter_activator_name' 'targetname' 'only' 'filtername' 'lokc' }\n"
           "{ 'classname' 'filter_activator_class' 'targetname' 'lock' 'filterclass' 'prop_physcs' }\n"
           "{ 'classname' 'trigger_once' 'mins' '0 0 0' 'maxs' '8 8 8' 'filtername' 'onyl' 'master' 'lok' }\n"
           "{ 'classname' 'filter_activator_class' 'filterclass' 'func_door' }\n");
    expect(f, json, 2, "unknown-target", "did you mean 'lock'?");
    expect(f, json, 3, "near-miss-class", "did you mean 'prop_physics'?");
    expect(f, json, 4, "unknown-target", "this filtername leads nowhere; did you mean 'only'?");
    expect(f, json, 4, "unknown-target", "this master leads nowhere; did you mean 'lock'?");
    assert_int_equal(times_in(json, "near-miss-class"), 1);
}

SURFACE_TEST(missing_files_come_with_their_neighbours) {
    scratch_write(f->scratch, "models/barrel.glb", "");
    scratch_write(f->scratch, "sound/doors/creak.wav", "");
    const char *json = findings(
        f,
        "{ 'classname' 'prop_physics' 'surfdata' 'wood' 'origin' '0 -100 40' 'model' 'models/barel.glb' }\n"
        "{ 'classname' 'prop_physics' 'surfdata' 'wood' 'origin' '0 100 40' 'model' 'Models\\Barrel.glb' }\n"
        "{ 'classname' 'func_door' 'mins' '0 0 0' 'maxs' '8 8 8' 'snd_open' 'doors/creek.wav' }\n"
        "{ 'classname' 'func_door' 'mins' '0 0 0' 'maxs' '8 8 8' 'locked_sound' 'Door.Stpo' }\n");
    expect(f, json, 2, "missing-model", "did you mean 'models/barrel.glb'?");
    assert_contains(json, "\"bad-model\"");
    expect(f, json, 4, "missing-sample", "did you mean 'doors/creak.wav'?");
    assert_contains(json, "'Door.Stop'");
    assert_true(json_figure(json, "warnings") == 4);
}

SURFACE_TEST(a_slip_in_a_key_or_a_class_is_named) {
    const char *json =
        findings(f, "{ 'classname' 'prop_physics' 'surfdata' 'wood' 'origin' '0 -100 40' 'masscale' '2' }\n"
                    "{ 'classname' 'trigger_relay' 'tagetname' 'a' }\n"
                    "{ 'classname' 'func_dor' }\n");
    expect(f, json, 2, "near-miss-key", "prop_physics has no key 'masscale'; did you mean 'massscale'?");
    expect(f, json, 3, "near-miss-key", "'targetname'");
    expect(f, json, 4, "near-miss-class", "did you mean 'func_door'?");
}

SURFACE_TEST(what_real_maps_do_is_no_mistake) {
    const char *json = findings(
        f, "{ 'classname' 'env_sprite' 'targetname' 'glow' 'target' 'nobody' 'model' 'sprites/gone.spr' }\n"
           "{ 'classname' 'monstermaker' 'netname' 'brood' }\n"
           "{ 'classname' 'func_rain' }\n"
           "{ 'classname' 'light_spot' 'target' 'stripped' '_light' '200' 'mangle' '0 90 0' }\n"
           "{ 'classname' 'trigger_relay' 'targetname' 'r1' 'target' 'GLOW' 'target2' 'x' 'killtarget' "
           "'brood' }\n"
           "{ 'classname' 'multi_manager' 'r1' '0' 'r1#1' '1' 'glow' '1' 'wait' '0' '_tb_id' '3' }\n"
           "{ 'classname' 'logic_relay' 'ontrigger' 'glow,ShowSprite' 'OnTrigger' 'r*,Kill' 'OnTrigger' ''\n"
           "  'OnTrigger' '!self,Kill' 'OnTrigger' '!activator,Break' 'OnTrigger' 'trigger_relay,Trigger'\n"
           "  'OnTrigger' 'glow,AddOutput,targetname later' 'OnTrigger' 'later,Kill' 'OnTrigger' "
           "'r1&0001,Kill' }\n");
    assert_contains(json, "\"code\": \"unknown-class\"");
    require(json_figure(json, "warnings") == 1, "%s", json);
}

SURFACE_TEST(a_mistake_that_repeats_is_told_once) {
    const char *entities = "";
    for (int i = 0; i < 100; i++)
        entities =
            arena_format(&f->scratch->arena, "%s{ 'classname' 'trigger_relay' 'target' 'gone' }\n", entities);
    const char *json = findings(f, entities);
    expect(f, json, 2, "unknown-target", "(also on lines 3, 4, 5, 6, 7, 8 and 93 more)");
    assert_true(json_figure(json, "warnings") == 1);
    scuff(f, 1, "check lab --strict --game .");
}

SURFACE_TEST(json_names_every_class_that_is_left_out) {
    Arena *arena = &f->scratch->arena;
    const char *entities = "{ 'classname' 'odd_0' }\n";
    for (int i = 0; i < 300; i++)
        entities = arena_format(arena, "%s{ 'classname' 'odd_%d' }\n", entities, i);
    const char *json = findings(f, entities);
    assert_contains(json, "{\"map\": \"lab\", \"class\": \"odd_0\", \"count\": 2, \"line\": 2}");
    for (int i = 0; i < 300; i++)
        assert_contains(json, arena_format(arena, "\"class\": \"odd_%d\"", i));
    expect(f, json, 0, "unknown-class", "1 odd_150,");
}

SURFACE_TEST(a_key_that_a_compiler_would_drop_is_found_in_a_source) {
    scratch_write(
        f->scratch, "maps/twice.map",
        "{ classname worldspawn\n{\n( 0 0 0 ) ( 9 0 0 ) ( 0 9 0 ) a 0 0 0 1 1 ( 0 0 0 ) ( 0 9 0 ) ( 0 0 9 ) "
        "a 0 0 0 1 1\n"
        "( 0 0 0 ) ( 0 0 9 ) ( 9 0 0 ) a 0 0 0 1 1 ( 9 0 0 ) ( 0 0 9 ) ( 0 9 0 ) a 0 0 0 1 1\n}\n}\n"
        "{ classname logic_relay targetname a OnTrigger#1 a,Kill OnTrigger a,Enable\n"
        "OnTrigger a,Disable }\n");
    expect(f, scuff(f, 0, "check twice --json --game .").out, 8, "repeated-key", "name them 'OnTrigger#1'");
}

SURFACE_TEST(a_sources_bad_lights_and_idle_compiler_keys_are_told) {
#define TETRAHEDRON                                                                                          \
    "{ ( 0 0 0 ) ( 9 0 0 ) ( 0 9 0 ) a 0 0 0 1 1 ( 0 0 0 ) ( 0 9 0 ) ( 0 0 9 ) a 0 0 0 1 1 "                 \
    "( 0 0 0 ) ( 0 0 9 ) ( 9 0 0 ) a 0 0 0 1 1 ( 9 0 0 ) ( 0 0 9 ) ( 0 9 0 ) a 0 0 0 1 1 }"
    scratch_write(f->scratch, "maps/lit.map",
                  "{ classname worldspawn _dirtscale 2 }\n"
                  "{ classname light origin \"20 20 20\" light bright _bleed 1 _suntexture 0 }\n"
                  "{ classname func_wall zhlt_noclip 1 _bleed 1 " TETRAHEDRON " }\n"
                  "{ classname func_detail zhlt_noclip 1 _shadowself 1 " TETRAHEDRON " }\n");
    const char *json = scuff(f, 0, "check lit --json --game .").out;
    expect(f, json, 2, "bad-light", "not 'bright'");
    assert_contains(json, "\"ignored_keys\": [{\"kind\": \"compiler\", \"key\": \"_bleed\", \"count\": 2}, "
                          "{\"kind\": \"compiler\", \"key\": \"zhlt_noclip\", \"count\": 1}, "
                          "{\"kind\": \"compiler\", \"key\": \"_shadowself\", \"count\": 1}]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        surface_test(a_name_that_nothing_has_is_found_in_any_key),
        surface_test(outputs_and_inputs_are_held_to_their_classes),
        surface_test(slips_in_writing_an_output_by_hand_are_explained),
        surface_test(filters_and_masters_are_checked_too),
        surface_test(missing_files_come_with_their_neighbours),
        surface_test(a_slip_in_a_key_or_a_class_is_named),
        surface_test(what_real_maps_do_is_no_mistake),
        surface_test(a_mistake_that_repeats_is_told_once),
        surface_test(a_key_that_a_compiler_would_drop_is_found_in_a_source),
        surface_test(a_sources_bad_lights_and_idle_compiler_keys_are_told),
        surface_test(json_names_every_class_that_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
