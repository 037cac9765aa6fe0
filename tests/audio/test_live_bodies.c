/* Live bodies in the mixer: their voices, their timing and their budget. */
#include "engine/audio/bodies.h"
#include "lib/synth/live_mixer.h"
#include "tests/audio/live_rig.h"

static void strike(Rig *rig, uint32_t body, float gain, float delay) {
    VoiceParams params = blow_on(body);
    params.gain = gain;
    params.delay = delay;
    rig_play(rig, "Steel.Hit", params, false);
}

static void mix_frames(Rig *rig, size_t frames) {
    ARRAY_RESERVE(rig->tape, rig->tape.count + 2 * frames);
    audio_mix(rig->audio, rig->tape.items + rig->tape.count, frames);
    rig->tape.count += 2 * frames;
}

TEST(a_body_has_one_voice_that_rings_on_through_a_tap_and_a_scrape) {
    Rig *once = live_rig_create(""), *again = live_rig_create("");
    strike(once, 1, 1, 0);
    strike(again, 1, 1, 0);
    rig_run(once, 0.5);
    rig_run(again, 0.2);
    strike(again, 1, 0.01F, 0);
    rig_run(again, 0.3);
    double ringing = bar_level(once, 200, 0.35, 0.5);
    assert_near(bar_level(again, 200, 0.35, 0.5) / ringing, 1, 0.03);
    VoiceParams scrape = scrape_on(1);
    scrape.gain = 0.01F;
    VoiceId loop = rig_play(again, "Steel.Scrape", scrape, true);
    rig_run(again, 0.1);
    assert_int_equal(audio_voice_count(again->audio), 2); /* They are the body, and the loop that waits. */
    again->voices.stop(again->audio, loop);
    rig_run(again, 0.2);
    /* The scrape damps it a little. */
    assert_true(bar_level(again, 200, 0.65, 0.8) > 0.1 * ringing);
    VoiceParams other_part = blow_on(1);
    other_part.touch.part = 1;
    rig_play(again, "Steel.Hit", other_part, false);
    strike(again, 0, 1, 0);
    strike(again, 0, 1, 0);
    assert_int_equal(audio_voice_count(again->audio), 4);
    rig_run(again, 10);
    assert_int_equal(audio_voice_count(again->audio), 0);
    rig_destroy(once);
    rig_destroy(again);
}

static double level_of(const char *def, VoiceParams params, const char *cvar, int side) {
    Rig *rig = live_rig_create(def);
    rig_set(rig, cvar ? cvar : "snd_synth", cvar ? "0.5" : "1");
    rig_play(rig, "a", params, false);
    rig_run(rig, 0.2);
    double level = side == LEFT ? bar_level(rig, 200, 0.05, 0.2) : rig_rms(rig, 0.05, 0.2, RIGHT);
    rig_destroy(rig);
    return level;
}

TEST(volume_range_and_group_count_but_no_pitch_does) {
    const char *plain = "a { synth steel }";
    VoiceParams near = blow_on(1), far = near, pitched = near, grouped = near, left = near, gone = near;
    far.origin.x = 500;
    gone.origin.x = 1001;
    left.origin = v3(0, 100, 0);
    pitched.pitch = 0.7F;
    grouped.group = VOICE_PHYSICS;
    double usual = level_of(plain, near, NULL, LEFT);
    assert_true(usual > 0.02);
    assert_near(level_of("a { synth steel  pitch 1.2,1.3 }", pitched, NULL, LEFT), usual, 1e-6);
    assert_near(level_of("a { synth steel  volume 0.5 }", near, NULL, LEFT) / usual, 0.5, 0.02);
    assert_near(level_of(plain, grouped, "volume_physics", LEFT) / usual, 0.5, 0.02);
    assert_near(level_of(plain, far, NULL, LEFT) / usual, 0.5, 0.02);
    assert_near(level_of("a { synth steel  dist_max 2000 }", far, NULL, LEFT) / usual, 0.75, 0.02);
    assert_near(level_of(plain, left, NULL, RIGHT) / level_of(plain, near, NULL, RIGHT), 0.9 * sqrt(0.1),
                0.02);
    Rig *rig = live_rig_create(plain);
    rig_play(rig, "a", gone, false);
    assert_int_equal(audio_voice_count(rig->audio), 0);
    rig_destroy(rig);
}

static Rig *ring_and_follow(Ringing ringing) {
    Rig *rig = live_rig_create("");
    strike(rig, 1, 1, 0);
    rig_run(rig, 0.1);
    rig->voices.follow(rig->audio, &ringing);
    rig_run(rig, 0.4);
    return rig;
}

TEST(a_ringing_body_is_moved_muffled_and_damped) {
    Rig *rigs[] = {ring_and_follow((Ringing){.body = 2, .origin = {0, 900, 0}}),
                   ring_and_follow((Ringing){.body = 1, .origin = {0, 100, 0}}),
                   ring_and_follow((Ringing){.body = 1, .occlusion = 1}),
                   ring_and_follow((Ringing){.body = 1, .support.damping = 5})};
    double free = bar_level(rigs[0], 200, 0.3, 0.5);
    assert_near(rig_rms(rigs[0], 0.3, 0.5, LEFT) / rig_rms(rigs[0], 0.3, 0.5, RIGHT), 1, 0.01);
    assert_true(rig_rms(rigs[1], 0.3, 0.5, LEFT) > 4 * rig_rms(rigs[1], 0.3, 0.5, RIGHT));
    assert_near(bar_level(rigs[2], 200, 0.3, 0.5) / free, 0.46, 0.05);
    assert_near(bar_level(rigs[3], 200, 0.3, 0.5) / free, exp(-5 * 0.3), 0.03);
    for (size_t i = 0; i < COUNT_OF(rigs); i++)
        rig_destroy(rigs[i]);
}

TEST(a_delay_is_exact_to_the_frame) {
    size_t first = 0;
    static const int delays[] = {0, 1, 159, 160, 799, 12345};
    for (size_t i = 0; i < COUNT_OF(delays); i++) {
        Rig *rig = live_rig_create("");
        strike(rig, 1, 1, (float)delays[i] / AUDIO_RATE);
        rig_run(rig, 0.3);
        size_t onset = 0;
        while (2 * onset < rig->tape.count && fabsf(rig->tape.items[2 * onset]) < 0.02F)
            onset++;
        first = i ? first : onset;
        assert_int_equal(onset, first + (size_t)delays[i]);
        rig_destroy(rig);
    }
    assert_in_range(first, BLOCK_FRAMES, BLOCK_FRAMES + 4);
}

/* The first rig has one plan for all of it. The second skips plans, and the third sees them again and again.
 */
TEST(no_blow_is_lost_or_doubled_however_plans_and_mixing_interleave) {
    Rig *rigs[3];
    for (int way = 0; way < 3; way++) {
        Rig *rig = rigs[way] = live_rig_create("");
        for (uint32_t i = 0; i < 20; i++) {
            strike(rig, 1 + i % 2, 0.3F, 0.011F * (float)i);
            if (way == 1)
                audio_update(rig->audio);
        }
        rig_play(rig, "Steel.Scrape", scrape_on(3), true);
        for (size_t done = 0, size = way == 2 ? 75 : 15000; done < 15000; done += size) {
            audio_update(rig->audio);
            mix_frames(rig, size);
        }
    }
    assert_true(tapes_are_equal(rigs[0], rigs[1]) && tapes_are_equal(rigs[0], rigs[2]));
    assert_true(bar_level(rigs[0], 200, 0.25, 0.3) > 0.01 && sample_level(rigs[0], 0, 0.3) < 0.01);
    for (int way = 0; way < 3; way++)
        rig_destroy(rigs[way]);
}

TEST(a_new_map_cancels_the_blows_that_wait) {
    Rig *rig = live_rig_create("");
    strike(rig, 1, 1, 0.5F);
    rig_run(rig, 0.1);
    audio_start_map(rig->audio, 2);
    rig_run(rig, 0.6);
    assert_true(rig_peak(rig, 0, 0.7) == 0 && audio_voice_count(rig->audio) == 0);
    rig_destroy(rig);
}

/* All but one of the bodies are bars of a quarter the stiffness, so that the one can be told from them. */
static Rig *fill_all_but_one(float gain) {
    Rig *rig = live_rig_create("");
    VoiceParams params = blow_on(100);
    params.touch.form.stuff = (Stuff){.stiffness = 50, .loss_factor = 1e-4F};
    for (params.gain = gain; params.touch.body < 100 + BODY_LIMIT - 1; params.touch.body++)
        rig_play(rig, "Steel.Hit", params, false);
    return rig;
}

TEST(past_the_budget_a_quiet_blow_is_a_sample_and_a_loud_one_fades_the_weakest_out) {
    Rig *rig = fill_all_but_one(0.04F);
    strike(rig, 1, 0.02F, 0);
    rig_run(rig, 0.2);
    assert_true(BODY_LIMIT >= 64 && audio_voice_count(rig->audio) == BODY_LIMIT);
    assert_true(sample_level(rig, 0.05, 0.2) < 1e-4);
    VoiceParams quiet = blow_on(2), loud = blow_on(3);
    quiet.gain = 0.01F;
    loud.gain = 0.1F;
    loud.delay = 0.5F;
    SoundId sound = rig_resolve(rig, "Steel.Hit", NULL);
    SoundPick pick = audio_pick(rig->audio, sound);
    rig->voices.start(rig->audio, sound, pick, &quiet, false);
    rig->voices.start(rig->audio, sound, pick, &loud, false);
    assert_false(audio_is_live(rig->audio, sound, pick, &quiet, false));
    assert_true(audio_is_live(rig->audio, sound, pick, &loud, false));
    rig_run(rig, 0.8);
    assert_near(sample_level(rig, 0.3, 0.6), 0.01 * 0.1 * sqrt(0.5), 1e-4);
    double before = bar_level(rig, 200, 0.05, 0.2);
    assert_true(bar_level(rig, 200, 0.3, 0.6) < 0.05 * before && bar_level(rig, 200, 0.75, 0.9) > 3 * before);
    rig_destroy(rig);
}

TEST(a_body_that_is_stopped_does_not_click_as_one_that_is_cut_does) {
    Rig *rig = live_rig_create("");
    VoiceParams params = blow_on(0);
    params.delay = 0.001F;
    VoiceId voice = rig_play(rig, "Steel.Hit", params, false);
    rig_run(rig, 0.1);
    rig->voices.stop(rig->audio, voice);
    rig_run(rig, 0.2);
    assert_true(rig_peak(rig, 0.09, 0.1) > 0.03 && rig_peak(rig, 0.25, 0.3) == 0);
    assert_int_equal(count_clicks(rig), 0);
    for (size_t i = 2 * 6 * FRAMES_PER_TICK; i < rig->tape.count; i++)
        rig->tape.items[i] = 0;
    assert_int_equal(count_clicks(rig), 1);
    rig_destroy(rig);
}

TEST(a_scrape_falls_back_to_its_sample_and_comes_back_without_a_click) {
    Rig *rig = fill_all_but_one(0.04F);
    VoiceParams scrape = scrape_on(1), blow = blow_on(0);
    scrape.gain = 0.01F;
    scrape.touch.support.damping = 20;
    rig_play(rig, "Steel.Scrape", scrape, true);
    rig_run(rig, 0.3);
    blow.delay = 1;
    VoiceId usurper = rig_play(rig, "Steel.Hit", blow, false);
    rig_run(rig, 0.3);
    rig->voices.stop(rig->audio, usurper);
    rig_run(rig, 0.3);
    double sample = 0.01 * 0.1 * sqrt(0.5);
    assert_true(sample_level(rig, 0.1, 0.3) < 0.2 * sample && sample_level(rig, 0.7, 0.9) < 0.2 * sample);
    assert_near(sample_level(rig, 0.4, 0.6), sample, 0.1 * sample);
    assert_int_equal(count_clicks(rig), 0);
    rig_destroy(rig);
}

TEST(snd_synth_changes_a_running_scrape_at_once) {
    Rig *rig = live_rig_create("");
    VoiceParams scrape = scrape_on(1);
    scrape.touch.support.damping = 30;
    rig_play(rig, "Steel.Scrape", scrape, true);
    for (int part = 0; part < 3; part++) {
        rig_set(rig, "snd_synth", part == 1 ? "0" : "1");
        rig_run(rig, 0.3);
        assert_int_equal(sample_level(rig, 0.3 * part + 0.05, 0.3 * part + 0.3) > 0.05, part == 1);
        assert_true(rig_rms(rig, 0.3 * part + 0.05, 0.3 * part + 0.3, LEFT) > 0.02);
    }
    assert_int_equal(count_clicks(rig), 0);
    rig_destroy(rig);
}

TEST(any_number_of_scrapes_on_one_panel_are_live) {
    Rig *rig = live_rig_create("");
    for (int i = 0; i < 5; i++)
        rig_play(rig, "Steel.Scrape", scrape_on(1), true);
    rig_run(rig, 0.3);
    assert_true(sample_level(rig, 0.1, 0.3) < 0.04 && rig_rms(rig, 0.1, 0.3, LEFT) > 0.02);
    rig_destroy(rig);
}

TEST(no_touch_can_poison_the_mix) {
    static const float odd[] = {NAN, INFINITY, -INFINITY, -1, 0, 1e30F, 1e-30F, 1e5F};
    Rig *rig = live_rig_create("");
    rig_set(rig, "snd_reverb", "1");
    rig->voices.listen(rig->audio, &(Listener){.acoustics = {1, 1, 100, false}});
    Random random = {1};
    for (uint32_t i = 0; i < 400; i++) {
        VoiceParams p = i % 2 ? scrape_on(i % 7) : blow_on(i % 7);
        Touch *t = &p.touch;
        float *const numbers[] = {&p.gain,
                                  &p.delay,
                                  &p.origin.x,
                                  &t->form.size.x,
                                  &t->form.size.z,
                                  &t->form.stuff.density,
                                  &t->form.stuff.stiffness,
                                  &t->form.stuff.loss_factor,
                                  &t->form.stuff.thickness,
                                  &t->form.stuff.roughness,
                                  &t->support.damping,
                                  &t->support.submerged,
                                  &t->mass,
                                  &t->place.x,
                                  &t->direction.z,
                                  &t->other_mass,
                                  &t->other_stiffness,
                                  &t->other_roughness,
                                  &t->radius,
                                  &t->speed,
                                  &t->impulse,
                                  &t->load};
        *numbers[random_below(&random, COUNT_OF(numbers))] = odd[random_below(&random, COUNT_OF(odd))];
        t->form.kind = (FormKind)random_below(&random, 9);
        VoiceId voice = rig_play(rig, i % 2 ? "Steel.Scrape" : "Steel.Hit", p, i % 2);
        rig_run(rig, TICK_SECONDS);
        rig->voices.stop(rig->audio, voice);
    }
    assert_in_range(1000 * rig_peak(rig, 0, 6.6), 100, 1000 * MIXER_CEILING + 1);
    assert_true(rig_peak(rig, 6, 6.6) > 0.01);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_has_one_voice_that_rings_on_through_a_tap_and_a_scrape),
        cmocka_unit_test(volume_range_and_group_count_but_no_pitch_does),
        cmocka_unit_test(a_ringing_body_is_moved_muffled_and_damped),
        cmocka_unit_test(a_delay_is_exact_to_the_frame),
        cmocka_unit_test(no_blow_is_lost_or_doubled_however_plans_and_mixing_interleave),
        cmocka_unit_test(a_new_map_cancels_the_blows_that_wait),
        cmocka_unit_test(past_the_budget_a_quiet_blow_is_a_sample_and_a_loud_one_fades_the_weakest_out),
        cmocka_unit_test(a_body_that_is_stopped_does_not_click_as_one_that_is_cut_does),
        cmocka_unit_test(a_scrape_falls_back_to_its_sample_and_comes_back_without_a_click),
        cmocka_unit_test(snd_synth_changes_a_running_scrape_at_once),
        cmocka_unit_test(any_number_of_scrapes_on_one_panel_are_live),
        cmocka_unit_test(no_touch_can_poison_the_mix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
