/* Builds the game and the client of tests/host/modules against the headers of version 1, the present ones,
 * and longer and shorter ones, and runs them with each other and with the bundled modules. */
#include "engine/audio/audio.h"
#include "engine/host/event_json.h"
#include "engine/host/session.h"
#include "engine/platform/module.h"
#include "engine/platform/os.h"
#include "tests/client/recorder.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define BUNDLED "bundled"
#define LAB_SUMMARY "lab: floor at 0 and 0, contents 1, liquid 0, near 1, last "

static const char *const variants[] = {"same", "api1", "longer", "shorter"};

static int build_modules(void **state) {
    Scratch *scratch = *state = scratch_create();
    scratch_copy(scratch, "mod/maps/lab.map", "tests/data/lab.map");
    scratch_copy(scratch, "mod/maps/course.map", "tests/data/course.map");
    scratch_write(scratch, "mod/scripts/surfaceproperties/lab.txt", "plate_a { } plate_b { }");
    scratch_write(scratch, "mod/words.txt", "brillig");
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        Ran ran = scratch_run(
            scratch,
            "set -e; v=%s; sh tests/host/modules/edit-headers.sh $v \"$GAME/$v\"\n"
            "for m in game client; do mkdir \"$GAME/$v-$m\" \n" MODULE_CC
            " -std=c11 -Wall -Wextra -Werror -shared -fPIC -fvisibility=hidden -D$(echo $v | tr a-z A-Z) "
            "-I\"$GAME/$v\" -o \"$GAME/$v-$m/$m" MODULE_EXTENSION "\" tests/host/modules/$m.c -lm; done",
            variants[i]);
        require(ran.status == 0, "the %s modules do not build: %s", variants[i], ran.err);
    }
    return 0;
}

static int remove_modules(void **state) {
    scratch_destroy(*state);
    return 0;
}

/* A session with a window, and a record of all that comes out of it. */
typedef struct Run {
    Scratch *scratch;
    Options options;
    Recorder recorder;
    Session *session;
    FILE *log;
} Run;

static void log_line(void *run, const char *line) {
    fprintf(((Run *)run)->log, "%s\n", line);
}

static void log_event(void *run, const Session *session, const Event *event) {
    event_write_json(((Run *)run)->log, session, event);
}

static void add_module(Run *run, const char *variant, const char *module) {
    Scratch *scratch = run->scratch;
    if (strcmp(variant, BUNDLED) != 0)
        ARRAY_PUSH(run->options.games,
                   scratch_path(scratch, arena_format(&scratch->arena, "%s-%s", variant, module)));
}

static Run *run_open(Scratch *scratch, const char *game, const char *client) {
    Run *run = NEW(Run);
    *run = (Run){.scratch = scratch, .options = {.seed = 1, .allow_native = true}};
    run->log = os_open_to_write(scratch_path(scratch, "log"));
    ARRAY_PUSH(run->options.games, scratch_path(scratch, "mod"));
    add_module(run, game, "game");
    add_module(run, client, "client");
    recorder_init(&run->recorder);
    run->session = session_open(&(SessionDef){.options = &run->options,
                                              .all_diagnostics = diagnostic_log_sink(&scratch->log),
                                              .hooks = {run, .print = log_line, .event = log_event},
                                              .draw = &run->recorder.import});
    require(run->session && session_load_map(run->session, "lab"), "%s and %s do not start", game, client);
    return run;
}

/* Returns the log. */
static const char *run_close(Run *run) {
    Scratch *scratch = run->scratch;
    session_close(run->session);
    fclose(run->log);
    recorder_free(&run->recorder);
    ARRAY_FREE(run->options.games);
    free(run);
    if (scratch->log.errors)
        scratch_expect_clean(scratch);
    return scratch_run(scratch, "cat \"$GAME/log\"").out;
}

/* Logs the energy of each channel to its last bit. */
static void run_ticks(Run *run, int ticks) {
    double energy[2] = {0};
    for (int tick = 0; tick < ticks; tick++) {
        float frames[2 * FRAMES_PER_TICK];
        session_tick(run->session);
        audio_mix(session_audio(run->session), frames, FRAMES_PER_TICK);
        for (size_t i = 0; i < COUNT_OF(frames); i++)
            energy[i % 2] += frames[i] * frames[i];
    }
    fprintf(run->log, "%s: %a %a\n", energy[0] > 1e-3 ? "audible" : "silent", energy[0], energy[1]);
}

static const char *key_for(void *context, const char *command) {
    (void)context, (void)command;
    return "E";
}

static void log_point(Run *run, const char *what, Vec3 at) {
    fprintf(run->log, "%s at %g %g %g\n", what, at.x, at.y, at.z);
}

static const Scene *run_draw(Run *run) {
    client_module_draw(session_client(run->session), session_snapshot(run->session),
                       &(ClientFrame){.width = 1280, .height = 720, .blend = 1, .key_for = key_for});
    const Scene *scene = &run->recorder.scene;
    log_point(run, "eye", scene->eye);
    for (size_t i = 0; i < scene->snapshot->visual_count; i++)
        log_point(run, "visual", scene->snapshot->visuals[i].origin);
    for (size_t i = 0; i < scene->snapshot->contact_count; i++)
        log_point(run, "contact", scene->snapshot->contacts[i].origin);
    for (size_t i = 0; i < scene->sprite_count; i++)
        log_point(run, "sprite", scene->sprites[i].origin);
    for (size_t i = 0; i < scene->line_count; i++)
        log_point(run, "line", scene->lines[i].to);
    for (size_t i = 0; i < run->recorder.texts.count; i++)
        fprintf(run->log, "text %s\n", run->recorder.texts.items[i].text);
    return scene;
}

static const char *play(Scratch *scratch, const char *game, const char *client) {
    bool is_bundled = !strcmp(game, BUNDLED);
    Run *run = run_open(scratch, game, client);
    session_command(run->session, is_bundled ? "setpos 0 -1000 1; setang 0 0; throw wood; +attack"
                                             : "knock_gain 0.5; recite; +attack");
    run_ticks(run, TICKS_PER_SECOND);
    run_draw(run);
    session_command(run->session, is_bundled ? "reload; map course" : "reload; travel course");
    run_ticks(run, 2);
    return run_close(run);
}

static void expect_parts(const char *log, const char *const *parts, size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_contains(log, parts[i]);
}

static void expect_same(Scratch *scratch, const char *wanted, const char *game, const char *client) {
    const char *got = play(scratch, game, client);
    require(!strcmp(got, wanted), "the %s game with the %s client gave:\n%s\nand not:\n%s", game, client, got,
            wanted);
}

static void every_mix_of_the_small_modules_gives_the_same(void **state) {
    static const char *const parts[] = {("client sees " LAB_SUMMARY),
                                        ("\"text\": \"" LAB_SUMMARY),
                                        "client hears message  foot 0 brillig",
                                        "\"gain\": 0.5, \"pitch\": 1, \"foot\": \"right\"",
                                        "\"pitch\": 2.5, \"phase\": \"start\"",
                                        "client hears step Button.Press foot 2",
                                        "audible",
                                        "visual at 200 -1000 64",
                                        "contact at 50 -1000 1",
                                        "sprite at 200 -1000 64",
                                        "line at 200 -1000 64",
                                        "text health 73, 2 contacts, cork, width 1280, press E",
                                        "\"text\": \"kept\"",
                                        "\"text\": \"leaving lab\"",
                                        "client sees course"};
    const char *wanted = play(*state, "same", "same");
    expect_parts(wanted, parts, COUNT_OF(parts));
    for (size_t game = 0; game < COUNT_OF(variants); game++)
        for (size_t client = 0; client < COUNT_OF(variants); client++)
            expect_same(*state, wanted, variants[game], variants[client]);
}

static void every_game_runs_with_the_bundled_client(void **state) {
    static const char *const parts[] = {"audible", "eye at 0 -1000 64", "visual at 200 -1000 64",
                                        "text brillig"};
    const char *wanted = play(*state, "same", BUNDLED);
    expect_parts(wanted, parts, COUNT_OF(parts));
    for (size_t game = 1; game < COUNT_OF(variants); game++)
        expect_same(*state, wanted, variants[game], BUNDLED);
}

static void every_client_runs_with_the_bundled_game(void **state) {
    static const char *const parts[] = {"client hears bullet", "client hears impact", "audible", "sprite at",
                                        "text health 100"};
    const char *wanted = play(*state, BUNDLED, "same");
    expect_parts(wanted, parts, COUNT_OF(parts));
    for (size_t client = 1; client < COUNT_OF(variants); client++)
        expect_same(*state, wanted, BUNDLED, variants[client]);
}

static void sim_gives_the_same_bytes_under_version_1(void **state) {
    Ran ran = scratch_run(*state,
                          "cd \"$GAME\"; for v in same api1; do echo '+attack; sleep 1' | \"$SCUFF\" sim lab "
                          "--game mod --game $v-game --game $v-client --allow-native --exec - --wav $v.wav "
                          ">$v.json || exit; done; cmp same.json api1.json && cmp same.wav api1.wav && "
                          "cat api1.json && tail -c +100 api1.wav | tr -d '\\0' | wc -c");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "\"sound\": \"Button.Press\"");
    assert_true(strtol(strrchr(ran.out, '}') + 1, NULL, 10) > 10000); /* bytes that are not silence */
}

static size_t lines_of_the_contact_view(Scratch *scratch, const char *game) {
    Run *run = run_open(scratch, game, BUNDLED);
    session_command(run->session, "show_contacts 1");
    size_t count = run_draw(run)->line_count;
    run_close(run);
    return count;
}

/* Each of the two contacts takes three lines, and so does each of the two props if it is asleep. */
static void a_field_that_the_game_lacks_reads_as_zero(void **state) {
    assert_int_equal(lines_of_the_contact_view(*state, "same"), 12);
    assert_int_equal(lines_of_the_contact_view(*state, "longer"), 12);
    assert_int_equal(lines_of_the_contact_view(*state, "api1"), 6);
    assert_int_equal(lines_of_the_contact_view(*state, "shorter"), 6);
}

static void the_bundled_game_says_when_a_prop_sleeps(void **state) {
    Run *run = run_open(*state, BUNDLED, BUNDLED);
    session_command(run->session, "setpos 0 -1000 1; setang 45 0; drop wood");
    for (int asleep = 0; asleep <= 1; asleep++) {
        run_ticks(run, asleep ? 5 * TICKS_PER_SECOND : 1);
        const Snapshot *snapshot = session_snapshot(run->session);
        const Visual *newest = snapshot->visuals;
        for (size_t i = 0; i < snapshot->visual_count; i++)
            newest = snapshot->visuals[i].id > newest->id ? &snapshot->visuals[i] : newest;
        assert_true(newest->is_prop);
        assert_int_equal(newest->is_asleep, asleep);
    }
    run_close(run);
}

static void the_renderer_gets_fields_that_the_client_lacks_unless_it_makes_its_own_snapshot(void **state) {
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        Run *run = run_open(*state, "same", variants[i]);
        assert_true(run_draw(run)->snapshot->visuals[1].is_asleep);
        if (strcmp(variants[i], "same") !=
            0) { /* that one's own snapshot is not copied, and is gone by now */
            session_command(run->session, "own_snapshot 1");
            const Snapshot *own = run_draw(run)->snapshot;
            assert_int_equal(own->visual_count, 1);
            assert_int_equal(own->visuals[0].id, 2);
            assert_int_equal(own->visuals[0].is_asleep, !strcmp(variants[i], "longer"));
        }
        run_close(run);
    }
}

static void a_newer_games_kinds_of_event_and_shape_fall_back(void **state) {
    Run *run = run_open(*state, "longer", "api1");
    session_command(run->session, "innovate");
    assert_int_equal(run_draw(run)->snapshot->visuals[1].shape, SHAPE_BOX);
    const char *log = run_close(run), *sound = strstr(log, "\"event\": \"sound\"");
    require(sound, "the event with a sound is missing from:\n%s", log);
    assert_contains(sound, "\"pitch\": 3");
    assert_null(strstr(sound + 1, "\"event\""));
}

static void the_classes_of_every_game_reach_the_map_editor(void **state) {
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        Ran ran = scratch_run(*state, "\"$SCUFF\" fgd --game \"$GAME/%s-game\" --allow-native", variants[i]);
        assert_int_equal(ran.status, 0);
        bool has_classes = strcmp(variants[i], "shorter") != 0;
        assert_int_equal(strstr(ran.out, "func_well") != NULL, has_classes);
        assert_int_equal(strstr(ran.out, "rope(target_destination)") != NULL, has_classes);
    }
}

static void a_client_has_a_menu_only_if_its_table_reaches_that_far(void **state) {
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        Run *run = run_open(*state, "same", variants[i]);
        ClientModule *module = session_client(run->session);
        session_command(run->session, "+attack");
        bool has_menu = client_module_has_menu(module);
        assert_int_equal(has_menu, strcmp(variants[i], "shorter") != 0);
        if (has_menu)
            module->exports.menu_input(module->client, (MenuInput){MENU_UP, 5, 7});
        assert_int_equal(strstr(run_close(run), "menu has action 1 at 7") != NULL, has_menu);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mix_of_the_small_modules_gives_the_same),
        cmocka_unit_test(every_game_runs_with_the_bundled_client),
        cmocka_unit_test(every_client_runs_with_the_bundled_game),
        cmocka_unit_test(sim_gives_the_same_bytes_under_version_1),
        cmocka_unit_test(a_field_that_the_game_lacks_reads_as_zero),
        cmocka_unit_test(the_bundled_game_says_when_a_prop_sleeps),
        cmocka_unit_test(the_renderer_gets_fields_that_the_client_lacks_unless_it_makes_its_own_snapshot),
        cmocka_unit_test(a_newer_games_kinds_of_event_and_shape_fall_back),
        cmocka_unit_test(the_classes_of_every_game_reach_the_map_editor),
        cmocka_unit_test(a_client_has_a_menu_only_if_its_table_reaches_that_far)};
    return cmocka_run_group_tests(tests, build_modules, remove_modules);
}
