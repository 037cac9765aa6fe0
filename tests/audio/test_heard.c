/* What the whole program records: the game, the client and the mixer together. */
#include "engine/api/snapshot.h"
#include "engine/audio/mixer.h"
#include "tests/audio/rig.h"

/* Runs the script in the calibration room, all of which is of one surface, and puts the recording on tape. */
static Rig *record(const char *surface, const char *script) {
    Rig *rig = rig_create("clap { sample clap.wav }");
    Scratch *scratch = rig->scratch;
    rig_write(rig, "mod/sound/clap.wav", wav_of(tone_of(500, 0.002)));
    scratch_write(scratch, "mod/sound/materials.txt", arena_format(&scratch->arena, "%s lab_*\n", surface));
    scratch_write(scratch, "script.cfg", script);
    Ran ran = scratch_run(scratch, "$SCUFF sim tests/data/lab30.bsp --game $GAME/mod --exec $GAME/script.cfg "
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

TEST(five_hundred_falling_props_neither_clip_nor_buzz_and_a_seed_fixes_the_bytes) {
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
    rig_destroy(first);
    rig_destroy(second);
    ARRAY_FREE(script);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tiled_room_rings_longer_than_the_same_room_in_carpet),
        cmocka_unit_test(five_hundred_falling_props_neither_clip_nor_buzz_and_a_seed_fixes_the_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
