/* What the whole program records: the game, the client and the mixer together. */
#include "engine/api/snapshot.h"
#include "engine/audio/mixer.h"
#include "tests/audio/live_rig.h"

/* Runs the script in the calibration room, all of which is of one surface, and puts the recording on tape. */
static Rig *record(const char *surface, const char *script) {
    Rig *rig = rig_create("clap { sample clap.wav }\ntone { sample tone.wav }");
    Scratch *scratch = rig->scratch;
    rig_write(rig, "mod/sound/clap.wav", wav_of(tone_of(500, 0.002)));
    Bytes cued = wav_of(tone_of(2000, 0.1)), ogg = {0};
    wav_add_words(&cued, "cue ", (uint32_t[7]){1}, 7);
    rig_write(rig, "mod/sound/cued.wav", cued);
    rig_write(rig, "mod/sound/ambience/fire1.wav", wav_of(tone_of(700, 0.1)));
    rig_write(rig, "mod/sound/ambience/fl_hum1.wav", wav_of(tone_of(300, 0.1)));
    ogg_add_stream(&ogg, tone_of(3000, 0.1), NULL);
    rig_write(rig, "mod/sound/plain.ogg", ogg);
    scratch_write(scratch, "mod/sound/materials.txt", arena_format(&scratch->arena, "%s lab_*\n", surface));
    scratch_write(scratch, "script.cfg", script);
    Ran ran = scratch_run(scratch, "$SCUFF sim tests/data/lab.map --game $GAME/mod --exec $GAME/script.cfg "
                                   "--wav $GAME/out.wav >/dev/null");
    require(ran.status == 0, "%s", ran.err);
    ContentFile file;
    assert_true(files_read_path(scratch_path(scratch, "out.wav"), diagnostic_printer(stderr), &file));
    Pcm *pcm = pcm_decode(file.bytes, file.size, &(PcmFault){0});
    for (uint32_t frame = 0; frame < pcm->format.frames; frame++)
        for (int side = LEFT; side <= RIGHT; side++)
            ARRAY_PUSH(rig->tape, (float)pcm->channels[side][frame] / 32768);
    pcm_free(pcm);
    files_release(&file);
    return rig;
}

/* Returns the seconds from the clap until the room is 60 dB below full scale for good. */
static double ringing_of(const char *surface, const char *setting) {
    char script[256];
    snprintf(script, sizeof script, "%s\nsetpos 0 -1000 0\nsleep 1\nplay clap\nsleep 10\n", setting);
    Rig *rig = record(surface, script);
    size_t last = rig->tape.count - 1;
    while (last > 0 && fabsf(rig->tape.items[last]) < 1e-3F)
        last--;
    rig_destroy(rig);
    return (double)last / (2 * AUDIO_RATE) - 1;
}

TEST(a_tiled_room_rings_longer_than_the_same_room_in_carpet) {
    double tile = ringing_of("tile", ""), carpet = ringing_of("carpet", ""),
           dry = ringing_of("tile", "snd_reverb 0");
    require(tile > 3 * carpet && carpet > dry, "tile %g s, carpet %g s, no reverb %g s", tile, carpet, dry);
    assert_near(dry, 0.02, 0.02);
}

/* Returns how much more strongly the loudness beats at the tick rate than at the rates around it. */
static double buzz(const Rig *rig, double from, double to) {
    Rig envelope = {0};
    for (size_t i = 0; i + 2 < rig->tape.count; i++)
        ARRAY_PUSH(envelope.tape, fabsf(rig->tape.items[i + 2] - rig->tape.items[i]));
    double at_tick_rate = rig_level(&envelope, TICKS_PER_SECOND, from, to, LEFT), around = 0;
    for (int hertz = TICKS_PER_SECOND - 30; hertz <= TICKS_PER_SECOND + 30; hertz += 4)
        around += pow(rig_level(&envelope, hertz, from, to, LEFT), 2) / 16;
    ARRAY_FREE(envelope.tape);
    return at_tick_rate / sqrt(around);
}

/* Each tenth of a second, a tone at the level of one impact swells and is cut off. */
static void add_cut_voices(Rig *rig) {
    enum { LENGTH = AUDIO_RATE / 10 };
    for (size_t frame = 0; 2 * frame < rig->tape.count; frame++) {
        float share = (float)(frame % LENGTH) / LENGTH;
        rig->tape.items[2 * frame] += 0.1F * share * cosf(2 * PI * 40 * share);
    }
}

TEST(five_hundred_falling_props_neither_clip_click_nor_buzz_and_a_seed_fixes_the_bytes) {
    Bytes script = {0};
    char line[256] = "snd_reverb 0\nsetpos 0 -1000 0\n";
    for (int i = 0; i <= 500; i++) {
        bytes_add(&script, line, strlen(line));
        snprintf(line, sizeof line,
                 "spawn prop_physics surfdata %s shape box size \"12 12 12\" origin \"%d %d %d\"\n",
                 (const char *[]){"wood_crate", "metal_box", "brick", "plastic"}[i % 4], i % 25 * 20 - 250,
                 i / 25 * 20 - 950, 20 + i * 7919 % 900);
    }
    bytes_add(&script, "sleep 1.6\n", sizeof "sleep 1.6\n");
    Rig *first = record("concrete", (char *)script.items), *second = record("concrete", (char *)script.items);
    assert_in_range(1000 * rig_peak(first, 0, 1.5), 200, 1000 * MIXER_CEILING + 1);
    assert_true(rig_peak(first, 0.5, 1.5) > 3 * rig_rms(first, 0.5, 1.5, LEFT));
    assert_near(buzz(first, 0.3, 1.5), 0, 3);
    assert_int_equal(first->tape.count, second->tape.count);
    assert_memory_equal(first->tape.items, second->tape.items, first->tape.count * sizeof(float));
    assert_int_equal(count_clicks(first), 0);
    add_cut_voices(second);
    assert_true(count_clicks(second) >= 3);
    rig_destroy(first);
    rig_destroy(second);
    ARRAY_FREE(script);
}

#define AMBIENT "snd_reverb 0\nspawn ambient_generic targetname a "

TEST(the_file_decides_whether_an_ambience_loops) {
    static const struct {
        const char *script;
        double hertz;
        bool loops;
    } cases[] = {{AMBIENT "spawnflags 1 message tone.wav\nsleep 1", 1000, false},
                 {AMBIENT "spawnflags 1 message tone.wav looped 1\nsleep 1", 1000, true},
                 {AMBIENT "spawnflags 1 message cued.wav\nsleep 1", 2000, true},
                 {AMBIENT "spawnflags 1 message plain.wav\nsleep 1", 3000, true},
                 {AMBIENT "spawnflags 1 message tone\nsleep 1", 1000, true},
                 {AMBIENT "spawnflags 33 message cued.wav looped 1\nent_fire a\nsleep 1", 2000, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Rig *rig = record("tile", cases[i].script);
        assert_true(rig_level(rig, cases[i].hertz, 0.04, 0.06, LEFT) > 0.1);
        assert_near(rig_level(rig, cases[i].hertz, 0.8, 0.9, LEFT), cases[i].loops * 0.354, 0.02);
        rig_destroy(rig);
    }
}

TEST(an_ambience_that_plays_once_can_be_changed_cut_off_and_played_again) {
    Rig *rig = record("tile", AMBIENT "spawnflags 1 message tone.wav\nsleep 0.1\nent_fire a\nsleep 0.4\n"
                                      "ent_fire a\nsleep 0.1\nent_fire a Volume 5\nsleep 0.2\n"
                                      "ent_fire a PlaySound\nsleep 1");
    assert_near(rig_level(rig, 1000, 0.3, 0.4, LEFT), 0, 0.001);
    assert_near(rig_level(rig, 1000, 0.7, 0.8, LEFT), 0.177, 0.005);
    assert_near(rig_level(rig, 1000, 0.9, 1.25, LEFT), 0.354, 0.005);
    assert_near(rig_level(rig, 1000, 1.4, 1.8, LEFT), 0, 0.001);
    rig_destroy(rig);
}

TEST(quakes_flames_and_hums_are_heard) {
    Rig *rig = record("tile", "setpos 0 -1000 0\nspawn light_flame_small_white origin \"50 -1000 64\"\n"
                              "spawn ambient_light_buzz origin \"50 -1000 64\"\nsleep 1");
    assert_true(rig_level(rig, 700, 0.8, 1, LEFT) > 0.05 && rig_level(rig, 300, 0.8, 1, LEFT) > 0.05);
    rig_destroy(rig);
}

TEST(steps_physics_and_ambience_each_have_a_volume) {
    static const char *const groups[][2] = {
        {"volume_steps", "+forward"},
        {"volume_physics",
         "spawn prop_physics surfdata wood size \"16 16 16\" origin \"99 -1000 30\" velocity \"0 300 0\""},
        {"volume_ambience", "spawn ambient_generic message tone spawnflags 1"}};
    for (size_t made = 0; made < COUNT_OF(groups); made++) {
        char script[512];
        double levels[2];
        for (int is_halved = 0; is_halved < 2; is_halved++) {
            snprintf(script, sizeof script, "%s %g\n%s %d\n%s %d\nsetpos 0 -1000 0\n%s\nsleep 1",
                     groups[made][0], is_halved ? 0.25 : 0.5, groups[(made + 1) % 3][0], is_halved,
                     groups[(made + 2) % 3][0], is_halved, groups[made][1]);
            Rig *rig = record("tile", script);
            levels[is_halved] = rig_rms(rig, 0, 1, LEFT);
            rig_destroy(rig);
        }
        require(levels[0] > 1e-3, "nothing was heard for %s", groups[made][0]);
        assert_near(levels[1] / levels[0], 0.5, 0.01);
    }
}

TEST(check_names_each_file_that_plays_once_for_want_of_loop_points) {
    Rig *rig = record("tile", "");
    scratch_write(
        rig->scratch, "mod/maps/lab.ent",
        "{ classname worldspawn } { classname info_player_start }\n"
        "{ classname ambient_generic message tone.wav } { classname ambient_generic message tone.wav }\n"
        "{ classname ambient_generic message cued.wav } { classname ambient_generic message plain.ogg }\n"
        "{ classname ambient_generic message clap } { classname ambient_generic message clap.wav looped 0 }\n"
        "{ classname ambient_generic message clap.wav spawnflags 32 }\n");
    Ran ran = scratch_run(rig->scratch, "cp tests/data/lab.map $GAME/mod/maps && "
                                        "$SCUFF check lab --game $GAME/mod 2>&1 | grep -c 'loop points';"
                                        "$SCUFF check lab --game $GAME/mod 2>&1");
    assert_memory_equal(ran.out, "1\n", 2);
    assert_contains(ran.out, "lab.ent:2:");
    assert_contains(ran.out,
                    "'tone.wav' has no loop points, so it plays once, in this ambient_generic and 1 more");
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tiled_room_rings_longer_than_the_same_room_in_carpet),
        cmocka_unit_test(five_hundred_falling_props_neither_clip_click_nor_buzz_and_a_seed_fixes_the_bytes),
        cmocka_unit_test(the_file_decides_whether_an_ambience_loops),
        cmocka_unit_test(an_ambience_that_plays_once_can_be_changed_cut_off_and_played_again),
        cmocka_unit_test(quakes_flames_and_hums_are_heard),
        cmocka_unit_test(steps_physics_and_ambience_each_have_a_volume),
        cmocka_unit_test(check_names_each_file_that_plays_once_for_want_of_loop_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
