/* Reverb and muffling. */
#include "tests/audio/rig.h"

static void enter(Rig *rig, Acoustics acoustics) {
    rig->voices.listen(rig->audio, &(Listener){.acoustics = acoustics});
}

/* A click of one period is broad enough to stir many of the room's modes. */
static Rig *clap_in(Acoustics acoustics, const char *keys, const char *snd_reverb) {
    char script[128];
    snprintf(script, sizeof script, "clap { sample clap.wav %s }", keys);
    Rig *rig = rig_create(script);
    rig_write(rig, "mod/sound/clap.wav", wav_of(tone_of(500, 0.002)));
    rig_set(rig, "snd_reverb", snd_reverb);
    enter(rig, acoustics);
    rig_play(rig, "clap", params_at(0, 0, 0), false);
    rig_run(rig, 3 * acoustics.decay + 0.5);
    return rig;
}

static double energy(const Rig *rig, double from, double to, int side) {
    return pow(rig_rms(rig, from, to, side), 2) * (to - from);
}

TEST(the_tail_has_the_length_and_level_asked_for_and_then_is_silence) {
    static const float rooms[][2] = {{0.4F, 1}, {1, 0.5F}, {3, 1}};
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        double decay = rooms[i][0], end = 3 * decay + 0.4;
        Rig *rig = clap_in((Acoustics){rooms[i][0], rooms[i][1], 100, false}, "", "1");
        double fall = 10 * log10(energy(rig, 0.1, end, LEFT) / energy(rig, 0.1 + decay / 2, end, LEFT));
        assert_near(decay * 30 / fall, decay, 0.1 * decay);
        for (int side = LEFT; side <= RIGHT; side++) {
            double share = energy(rig, 0.01, end, side) / energy(rig, 0, 0.01, side);
            assert_near(10 * log10(share), 10 * log10(0.5 * rooms[i][1] * rooms[i][1]), 2);
        }
        assert_true(rig_peak(rig, end, end + 0.05) == 0);
        rig_destroy(rig);
    }
}

TEST(the_tail_is_wide_and_comes_later_in_a_larger_room) {
    Rig *small = clap_in((Acoustics){1, 1, 50, false}, "", "1"),
        *large = clap_in((Acoustics){1, 1, 700, false}, "", "1");
    assert_true(rig_peak(small, 0.01, 0.06) > 0.01 && rig_peak(large, 0.01, 0.06) == 0);
    double together = 0;
    for (size_t i = AUDIO_RATE / 10; i < AUDIO_RATE; i++)
        together += small->tape.items[2 * i] * small->tape.items[2 * i + 1] / AUDIO_RATE;
    assert_near(together / energy(small, 0.1, 1, LEFT), 0, 0.3);
    rig_destroy(small);
    rig_destroy(large);
}

TEST(there_is_no_tail_in_the_open_or_when_it_is_turned_off) {
    Acoustics hall = {1, 1, 100, false};
    Rig *rigs[] = {clap_in((Acoustics){1, 0, 100, false}, "", "1"), clap_in(hall, "no_reverb", "1"),
                   clap_in(hall, "", "0")};
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        assert_true(rig_peak(rigs[i], 0, 0.01) > 0.3 && rig_peak(rigs[i], 0.01, 1) == 0);
        rig_destroy(rigs[i]);
    }
}

TEST(going_from_room_to_room_does_not_click) {
    Rig *rig = rig_create("");
    rig_write(rig, "mod/sound/hum.wav", wav_of(tone_of(100, 0.5)));
    rig_play(rig, "hum.wav", params_at(0, 0, 0), true);
    for (int i = 0; i < 8; i++) {
        enter(rig, i % 2 ? (Acoustics){0.2F, 0.1F, 40, i == 5} : (Acoustics){4, 1, 800, false});
        rig_run(rig, 0.5);
    }
    assert_near(rig_roughness(rig, 0.5, 4), 0, 5e-4);
    assert_true(rig_rms(rig, 0.1, 4, LEFT) != rig_rms(rig, 0.1, 4, RIGHT));
    rig_destroy(rig);
}

TEST(walls_and_water_take_the_highs) {
    static const struct {
        const char *keys;
        float occlusion;
        bool underwater, is_muffled;
    } cases[] = {
        {"", 0, false, false}, {"", 1, false, true}, {"", 0, true, true}, {"no_occlusion", 1, true, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char script[128];
        snprintf(script, sizeof script, "low { sample low.wav %s } high { sample high.wav %s }",
                 cases[i].keys, cases[i].keys);
        Rig *rig = rig_create(script);
        rig_write(rig, "mod/sound/low.wav", wav_of(tone_of(150, 0.3)));
        rig_write(rig, "mod/sound/high.wav", wav_of(tone_of(5000, 0.3)));
        enter(rig, (Acoustics){.underwater = cases[i].underwater});
        VoiceParams params = params_at(0, 0, 0);
        params.occlusion = cases[i].occlusion;
        rig_play(rig, "low", params, false);
        rig_play(rig, "high", params, false);
        rig_run(rig, 0.3);
        double low = rig_level(rig, 150, 0.01, 0.2, LEFT), high = rig_level(rig, 5000, 0.01, 0.2, LEFT);
        assert_true(cases[i].is_muffled ? low > 0.18 && low < 0.25 && high < 0.3 * low
                                        : low > 0.35 && high > 0.34);
        rig_destroy(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tail_has_the_length_and_level_asked_for_and_then_is_silence),
        cmocka_unit_test(the_tail_is_wide_and_comes_later_in_a_larger_room),
        cmocka_unit_test(there_is_no_tail_in_the_open_or_when_it_is_turned_off),
        cmocka_unit_test(going_from_room_to_room_does_not_click),
        cmocka_unit_test(walls_and_water_take_the_highs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
