#include "engine/audio/voices.h"
#include "lib/core/random.h"
#include "tests/audio/rig.h"

#define CENTRED 0.35355 /* This is tone.wav's amplitude on each side. */

static Rig *rig_with_hum(const char *script) {
    Rig *rig = rig_create(script);
    rig_write(rig, "mod/sound/hum.wav", wav_of(tone_of(100, 0.5)));
    return rig;
}

TEST(the_vector_kernels_give_the_same_bits_as_the_portable_ones) {
    const Kernels *sets[2] = {&portable_mix_kernels, kernels_best()};
    skip_if(sets[0] == sets[1], "this processor has no vector kernels");
    Random random = {1};
    static const uint32_t edges[] = {1, POSITION_ONE, 2 * POSITION_ONE, 2 * POSITION_ONE + 1, LONGEST_STEP};
    for (uint32_t round = 0; round < 1000; round++) {
        uint32_t step = round < 50 ? edges[round % 5]
                                   : random_below(&random, round % 2 ? 2 * POSITION_ONE : LONGEST_STEP);
        uint32_t position = round < 5 ? POSITION_ONE - 1 : random_below(&random, POSITION_ONE);
        /* The buffer is exactly as long as it must be, so that a sanitizer sees any read past it. */
        size_t count = (position + (BLOCK_FRAMES - 1) * step) / POSITION_ONE + CUBIC_TAPS + KERNEL_OVERREAD;
        int16_t *source = NEW_ARRAY(int16_t, count);
        for (size_t i = 0; i < count; i++)
            source[i] = (int16_t)(round % 3 ? random_next(&random) : 0x7FFF + random_below(&random, 2));
        float blocks[2][BLOCK_FRAMES], buses[2][BLOCK_FRAMES] = {{1, 2}, {1, 2}};
        float gain = random_between(&random, 0, 1), slope = random_between(&random, -0.01F, 0.01F);
        for (int set = 0; set < 2; set++) {
            sets[set]->resample(blocks[set], source, position, step);
            sets[set]->live->accumulate(buses[set], blocks[set], gain, slope);
        }
        assert_memory_equal(blocks[0], blocks[1], sizeof blocks[0]);
        assert_memory_equal(buses[0], buses[1], sizeof buses[0]);
        free(source);
    }
}

TEST(any_rate_and_pitch_give_a_clean_tone_of_the_right_length) {
    static const double cases[][2] = {{11025, 1}, {22050, 0.5}, {44100, 1.26}, {48000, 1}, {96000, 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Rig *rig = rig_create("");
        rig_write(rig, "mod/sound/a.wav", wav_of((Tone){440, 0.5, 0.5, (int)cases[i][0], 1}));
        VoiceParams params = params_at(0, 0, 0);
        double pitch = params.pitch = (float)cases[i][1], end = 0.5 / pitch;
        rig_play(rig, "a.wav", params, false);
        rig_run(rig, 1.2);
        assert_near(rig_level(rig, 440 * pitch, 0.02, end - 0.02, LEFT), CENTRED, 2e-4);
        assert_near(rig_rms(rig, end - 0.02, end, RIGHT), CENTRED / sqrt(2), 0.01);
        /* This is the tone's image about the sample's own rate, which linear interpolation would leave at -55
         * dB. */
        if (i == 0)
            assert_true(rig_level(rig, 11025 - 440, 0.02, end - 0.02, LEFT) < CENTRED * 3e-4);
        assert_true(rig_peak(rig, end + 0.005, 1.2) == 0);
        assert_int_equal(audio_voice_count(rig->audio), 0);
        rig_destroy(rig);
    }
}

TEST(distance_direction_and_flags_set_the_level_of_each_side) {
    static const struct {
        const char *keys;
        float x, y, left, right;
    } cases[] = {
        {"", 500, 0, 0.5F, 0.5F},
        {"", 1000, 0, 0, 0},
        {"", 0, 500, 0.689F, 0.158F},
        {"", 0, -500, 0.158F, 0.689F},
        {"dist_min 400 dist_max 800", 500, 0, 0.75F, 0.75F},
        {"attenuation none", 90000, 0, 1, 1},
        {"omnidirectional", 0, 500, 0.5F, 0.5F},
        {"global", 0, 5000, 1, 1},
        {"volume 6 minDistance 0 maxDistance 25.4", 250, 0, 1, 1},
        {"volume 6 minDistance 0 maxDistance 25.4", 750, 0, 0.5F, 0.5F},
        {"volume 6 minDistance 0 maxDistance 25.4 unclamped", 250, 0, 1.5F, 1.5F},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char script[128];
        snprintf(script, sizeof script, "a { sample tone.wav %s }", cases[i].keys);
        Rig *rig = rig_create(script);
        /* The listener turns a quarter to the left, and moves. */
        rig->voices.listen(rig->audio, &(Listener){.origin = v3(7, 8, 9), .angles = v3(0, 90, 0)});
        rig_play(rig, "a", params_at(7 - cases[i].y, 8 + cases[i].x, 9), false);
        rig_run(rig, 0.2);
        assert_near(rig_level(rig, 1000, 0.05, 0.2, LEFT) / CENTRED, cases[i].left, 0.003);
        assert_near(rig_level(rig, 1000, 0.05, 0.2, RIGHT) / CENTRED, cases[i].right, 0.003);
        rig_destroy(rig);
    }
}

TEST(stereo_keeps_its_sides_unless_it_is_placed) {
    Rig *rig = rig_create("");
    rig_write(rig, "mod/sound/a.wav", wav_of((Tone){500, 0.3, 0.5, 44100, 2}));
    rig_play(rig, "a.wav", (VoiceParams){.gain = 1, .pitch = 1, .at_listener = true}, false);
    rig_run(rig, 0.5);
    rig_play(rig, "a.wav", params_at(0, 100, 0), false);
    rig_run(rig, 0.5);
    assert_true(rig_level(rig, 500, 0.1, 0.2, LEFT) > 0.3 && rig_level(rig, 1000, 0.1, 0.2, LEFT) < 1e-3);
    assert_true(rig_level(rig, 1000, 0.1, 0.2, RIGHT) > 0.3 && rig_level(rig, 500, 0.1, 0.2, RIGHT) < 1e-3);
    assert_near(rig_level(rig, 1000, 0.6, 0.7, LEFT), rig_level(rig, 500, 0.6, 0.7, LEFT), 1e-3);
    rig_destroy(rig);
}

TEST(a_loop_runs_between_its_points_without_a_seam) {
    Rig *rig = rig_create("");
    /* The loop is one period of 441 frames, within a file that is no whole number of periods. */
    Bytes wav = wav_of(tone_of(100, 0.0333));
    wav_add_words(&wav, "smpl", (uint32_t[15]){[7] = 1, [11] = 300, 740}, 15);
    rig_write(rig, "mod/sound/a.wav", wav);
    rig_play(rig, "a.wav", params_at(0, 0, 0), true);
    rig_run(rig, 2);
    assert_near(rig_level(rig, 100, 1, 2, LEFT), CENTRED, 1e-3);
    assert_true(rig_roughness(rig, 0.1, 2) < 2e-4);
    rig_destroy(rig);
}

TEST(nothing_clicks_when_a_loop_starts_jumps_or_stops) {
    Rig *rig = rig_with_hum("a { sample hum.wav looping }");
    VoiceId voice = rig_play(rig, "a", params_at(0, 100, 0), true);
    for (int i = 0; i < 20; i++) {
        rig_run(rig, 0.05);
        VoiceParams params = params_at(0, i % 2 ? 100 : -600, 0);
        params.pitch = i % 3 ? 1 : 1.5F;
        params.occlusion = (float)(i / 4 % 2);
        rig->voices.update(rig->audio, voice, &params);
        rig_set(rig, "volume", i % 5 ? "1" : "0.1");
    }
    rig->voices.stop(rig->audio, voice);
    rig_run(rig, 0.5);
    assert_true(rig_peak(rig, 0, 1) > 0.3 && rig_roughness(rig, 0, 1.5) < 2e-3);
    assert_true(rig_peak(rig, 1.15, 1.5) == 0);
    assert_int_equal(audio_voice_count(rig->audio), 0);
    rig_destroy(rig);
}

TEST(a_looping_sound_played_once_fades_at_both_ends) {
    Rig *rig = rig_create("a { sample a.wav looping }");
    rig_write(rig, "mod/sound/a.wav", wav_of(tone_of(100, 0.3025))); /* It ends on a crest. */
    rig_play(rig, "a", params_at(0, 0, 0), false);
    rig_run(rig, 1);
    assert_true(rig_peak(rig, 0.1, 0.2) > 0.3 && rig_roughness(rig, 0, 1) < 3e-3);
    assert_true(rig_peak(rig, 0.31, 1) == 0);
    rig_destroy(rig);
}

TEST(a_delay_is_kept_to_the_frame) {
    Rig *rig = rig_create("");
    VoiceParams params = params_at(0, 0, 0);
    params.delay = 0.0123F;
    rig_play(rig, "tone.wav", params, false);
    rig_run(rig, 0.1);
    double begins = 0.0123 + (double)BLOCK_FRAMES / AUDIO_RATE;
    assert_true(rig_peak(rig, 0, begins - 1e-4) == 0 && rig_peak(rig, begins, begins + 3e-4) > 0.3);
    rig_destroy(rig);
}

TEST(the_limiter_turns_down_and_does_not_clip) {
    Rig *rig = rig_with_hum("");
    rig_play(rig, "tone.wav", params_at(0, 0, 0), true);
    rig_run(rig, 0.25);
    for (int i = 0; i < 100; i++)
        rig_play(rig, "hum.wav", params_at(0, 0, 0), false);
    rig_run(rig, 2.75);
    assert_near(rig_peak(rig, 0, 3), MIXER_CEILING, 1e-5);
    assert_true(rig_level(rig, 300, 0.4, 0.7, LEFT) < 0.03 * rig_level(rig, 100, 0.4, 0.7, LEFT));
    assert_near(rig_level(rig, 1000, 2.5, 3, LEFT), CENTRED, 1e-3);
    rig_destroy(rig);
}

static VoiceParams with_gain(float gain) {
    VoiceParams params = params_at(0, 0, 0);
    params.gain = gain;
    return params;
}

TEST(when_voices_run_out_the_least_audible_goes) {
    Rig *rig = rig_with_hum("");
    rig_write(rig, "mod/sound/faint.wav", wav_of((Tone){3000, 1, 0.001, 44100, 1}));
    rig_write(rig, "mod/sound/new.wav", wav_of(tone_of(2000, 0.5)));
    rig_play(rig, "tone.wav", with_gain(0.5F), false);
    rig_play(rig, "faint.wav", with_gain(1), true);
    for (int i = 2; i < SOUNDING_LIMIT; i++)
        assert_int_not_equal(rig_play(rig, "hum.wav", with_gain(0.004F), false), 0);
    rig_run(rig, 0.1);
    assert_int_equal(rig_play(rig, "new.wav", with_gain(0.001F), false), 0);
    for (int i = 0; i < 1000; i++)
        rig_play(rig, "new.wav", with_gain(0.005F + 1e-6F * (float)i), false);
    rig_run(rig, 0.9);
    assert_true(rig_level(rig, 3000, 0.02, 0.1, LEFT) > 5e-4);
    assert_near(rig_level(rig, 1000, 0.3, 0.5, LEFT), CENTRED / 2, 0.01);
    assert_true(rig_level(rig, 2000, 0.3, 0.5, LEFT) > 0.4 && rig_level(rig, 100, 0.3, 0.5, LEFT) < 1e-4);
    /* The loop only had to wait. */
    assert_true(rig_level(rig, 3000, 0.3, 0.5, LEFT) < 1e-4 && rig_level(rig, 3000, 0.8, 1, LEFT) > 5e-4);
    assert_int_equal(audio_voice_count(rig->audio), 1);
    rig_destroy(rig);
}

TEST(a_sound_that_has_died_away_counts_for_what_is_left_of_it) {
    Rig *rig = rig_with_hum("");
    Bytes wav = wav_of(tone_of(1000, 2));
    memset(wav.items + 4000, 0, wav.count - 4000);
    rig_write(rig, "mod/sound/thud.wav", wav);
    for (int i = 0; i < SOUNDING_LIMIT; i++)
        rig_play(rig, "thud.wav", with_gain(1), false);
    assert_int_equal(rig_play(rig, "hum.wav", with_gain(0.1F), false), 0);
    rig_run(rig, 0.1);
    assert_int_not_equal(rig_play(rig, "hum.wav", with_gain(0.1F), false), 0);
    rig_destroy(rig);
}

TEST(an_ended_voice_cannot_be_reached_and_a_new_map_ends_all) {
    Rig *rig = rig_create("");
    VoiceId old = rig_play(rig, "tone.wav", params_at(0, 0, 0), false);
    rig_run(rig, 0.6);
    rig_play(rig, "tone.wav", params_at(0, 0, 0), true);
    rig_play(rig, "tone.wav", params_at(9000, 0, 0), true);
    rig->voices.stop(rig->audio, old);
    rig->voices.stop(rig->audio, 0);
    rig_run(rig, 0.4);
    assert_int_equal(audio_voice_count(rig->audio), 2);
    audio_start_map(rig->audio, 1);
    rig_run(rig, 0.3);
    assert_true(rig_peak(rig, 0.9, 1) > 0.3 && rig_peak(rig, 1.15, 1.3) == 0);
    assert_int_equal(audio_voice_count(rig->audio), 0);
    rig_destroy(rig);
}

TEST(no_number_can_poison_the_mix) {
    static const float odd[] = {NAN, INFINITY, -INFINITY, -1, 0, 1e30F, 1e-30F, 1};
    Rig *rig = rig_create("");
    rig_write(rig, "mod/sound/0.wav", wav_of(tone_of(1, 0)));
    rig_write(rig, "mod/sound/1.wav", wav_of((Tone){1, 1, 1, 1, 1}));
    Random random = {1};
    for (int tick = 0; tick < 120; tick++) {
        float n[12];
        for (size_t i = 0; i < COUNT_OF(n); i++)
            n[i] = odd[random_below(&random, 2) ? random_below(&random, COUNT_OF(odd)) : COUNT_OF(odd) - 1];
        rig->voices.listen(rig->audio,
                           &(Listener){v3(n[0], 0, 0), v3(0, n[1], 0), {n[2], n[3], n[4], tick % 2}});
        VoiceParams params = {
            v3(0, n[5], 0), n[6], n[7], n[8], n[9], n[10] < 0, n[11], (VoiceGroup)(tick % 7 - 1), 0, {0}};
        rig_play(rig, tick % 4 == 0 ? "0.wav" : tick % 4 == 1 ? "1.wav" : "tone.wav", params, tick % 3 == 0);
        rig_run(rig, 1.0 / 60);
    }
    assert_in_range(1000 * rig_peak(rig, 0, 2), 100, 1000 * MIXER_CEILING + 1);
    rig_destroy(rig);
}

TEST(a_marker_that_an_editor_left_does_not_blunt_the_attack) {
    Rig *rig = rig_create("");
    Bytes wav = wav_of(tone_of(1000, 0.3));
    wav_add_words(&wav, "cue ", (uint32_t[7]){1, [6] = 5000}, 7);
    rig_write(rig, "mod/sound/a.wav", wav);
    rig_play(rig, "a.wav", params_at(0, 0, 0), false);
    rig_run(rig, 0.1);
    assert_near(rig_peak(rig, 0, (double)BLOCK_FRAMES / AUDIO_RATE + 0.001), CENTRED, 0.01);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_vector_kernels_give_the_same_bits_as_the_portable_ones),
        cmocka_unit_test(any_rate_and_pitch_give_a_clean_tone_of_the_right_length),
        cmocka_unit_test(distance_direction_and_flags_set_the_level_of_each_side),
        cmocka_unit_test(stereo_keeps_its_sides_unless_it_is_placed),
        cmocka_unit_test(a_loop_runs_between_its_points_without_a_seam),
        cmocka_unit_test(nothing_clicks_when_a_loop_starts_jumps_or_stops),
        cmocka_unit_test(a_looping_sound_played_once_fades_at_both_ends),
        cmocka_unit_test(a_delay_is_kept_to_the_frame),
        cmocka_unit_test(the_limiter_turns_down_and_does_not_clip),
        cmocka_unit_test(when_voices_run_out_the_least_audible_goes),
        cmocka_unit_test(a_sound_that_has_died_away_counts_for_what_is_left_of_it),
        cmocka_unit_test(an_ended_voice_cannot_be_reached_and_a_new_map_ends_all),
        cmocka_unit_test(no_number_can_poison_the_mix),
        cmocka_unit_test(a_marker_that_an_editor_left_does_not_blunt_the_attack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
