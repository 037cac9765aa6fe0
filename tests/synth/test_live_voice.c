/* The audio thread's half of live sound: the kernels, and how a voice rings, is damped and dies. */
#include "lib/core/memory.h"
#include "lib/synth/measure.h"
#include "tests/support/test.h"
#include "tests/synth/acoustics.h"
#include "tests/synth/specimen.h"

#include <fenv.h>

#define SHEET form_of(FORM_BOX, v3(30, 21, 0.08F), STEEL, 0)

static void start_one_mode(Specimen *specimen, float hertz, float decay) {
    live_voice_start(&specimen->voice, &(LiveTuning){1, {hertz}, {decay}, .water_load = 1}, 1);
}

static void tap(Specimen *specimen, float amplitude, int delay) {
    LiveBlow blow = {
        .drive.modes = {amplitude}, .hits = {{0, 1}}, .hit_count = 1, .power = amplitude * amplitude};
    live_voice_strike(&specimen->voice, &blow, delay);
}

static void fill_with_noise(float force[LIVE_FRAMES], Random *random, float rms) {
    for (int i = 0; i < LIVE_FRAMES; i++)
        force[i] = rms * sqrtf(3) * random_between(random, -1, 1);
}

static Signal rub(Specimen *specimen, int blocks, float rms, float *predicted) {
    float force[LIVE_FRAMES], spectrum[LIVE_BANDS];
    for (int i = 0; i < LIVE_BANDS; i++)
        spectrum[i] = rms * rms;
    LiveDrive drive;
    live_drive_design(&drive, &specimen->body, specimen->touch.place, specimen->touch.direction);
    *predicted = live_steady_power(&specimen->body, &drive, specimen->touch.support, spectrum);
    live_voice_support(&specimen->voice, specimen->touch.support);
    int count = blocks * LIVE_FRAMES;
    Signal signal = {ARENA_NEW(&specimen->arena, float, count), count, LIVE_RATE, true};
    Random random = {3};
    for (int at = 0; at < count; at += LIVE_FRAMES) {
        fill_with_noise(force, &random, rms);
        live_voice_render(&specimen->voice, specimen->bank, &(LiveFeed){&drive, force, spectrum}, 1,
                          signal.samples + at);
    }
    return signal;
}

/* 3,000 and 6,000 Hz are where eight frames make a half and a whole turn, which is hardest on the strides. */
TEST(a_mode_is_a_decaying_sine_from_the_frame_of_each_blow) {
    static const float CASES[][3] = {{30, 0.5F, 0},  {440, 3, 25},   {3000, 2, 0},
                                     {6000, 9, 300}, {19900, 60, 5}, {900, 4000, 1000}};
    static const int DELAYS[] = {37, 100, 1234};
    Specimen *specimen = *state;
    for (size_t c = 0; c < COUNT_OF(CASES); c++) {
        start_one_mode(specimen, CASES[c][0], CASES[c][1]);
        live_voice_support(&specimen->voice, (Support){CASES[c][2], 0});
        for (size_t i = 0; i < COUNT_OF(DELAYS); i++)
            tap(specimen, 0.1F, DELAYS[i]);
        Signal sound = specimen_listen(specimen, 0.2F, NULL);
        for (int frame = 0; frame < sound.count; frame++) {
            double wanted = 0;
            for (size_t i = 0; i < COUNT_OF(DELAYS) && DELAYS[i] <= frame; i++) {
                double time = (double)(frame - DELAYS[i]) / LIVE_RATE;
                wanted +=
                    0.1 * exp(-(CASES[c][1] + CASES[c][2]) * time) * sin(2 * SYNTH_PI * CASES[c][0] * time);
            }
            assert_near(sound.samples[frame], wanted, 5e-4);
        }
    }
}

/* A sine's next sample follows from its last two, so what does not follow is a click. */
static double worst_surprise(const Signal *parts, int count, float hertz) {
    double worst = 0, last = parts[0].samples[1], before = parts[0].samples[0];
    for (int part = 0; part < count; part++) {
        for (int i = part ? 0 : 2; i < parts[part].count; i++) {
            double now = parts[part].samples[i];
            worst = fmax(worst, fabs(now - 2 * cos(2 * SYNTH_PI * hertz / LIVE_RATE) * last + before));
            before = last;
            last = now;
        }
    }
    return worst;
}

TEST(striking_damping_sinking_and_culling_a_ring_make_no_step) {
    Specimen *specimen = *state;
    const float hertz = 213, amplitude = 0.2F, slope = amplitude * 2 * PI * hertz / LIVE_RATE;
    start_one_mode(specimen, hertz, 1);
    tap(specimen, amplitude, 0);
    Signal parts[4] = {specimen_listen(specimen, 0.05F, NULL)};
    tap(specimen, amplitude / 10, 71);
    parts[1] = specimen_listen(specimen, 0.05F, NULL);
    assert_true(rms_of(parts[1], 0, parts[1].count) > 0.5 * amplitude);
    live_voice_support(&specimen->voice, (Support){0, 0.2F});
    parts[2] = specimen_listen(specimen, 0.05F, NULL);
    live_voice_support(&specimen->voice, (Support){200, 0.2F});
    parts[3] = specimen_listen(specimen, 0.1F, NULL);
    assert_true(live_voice_is_silent(&specimen->voice));
    assert_true(worst_surprise(parts, 4, hertz) < 0.15 * slope);
}

TEST(low_noise_starts_hops_and_dies_with_no_click) {
    Specimen *specimen = *state;
    live_voice_start(&specimen->voice, &(LiveTuning){.band_decays = {[2] = 12}}, 1);
    LiveBlow blow = {.drive.bands = {[2] = 0.1F}, .hits = {{0, 1}, {333, 1}}, .hit_count = 2};
    live_voice_strike(&specimen->voice, &blow, 50);
    live_voice_strike(&specimen->voice, &blow, 9000);
    Signal sound = specimen_listen(specimen, 1.2F, NULL);
    assert_true(live_voice_is_silent(&specimen->voice));
    assert_true(measure_peak(sound) > 0.1F);
    assert_true(worst_surprise(&sound, 1, live_band_hertz(2)) < 0.02 * measure_peak(sound));
}

TEST(noise_that_rings_on_never_repeats) {
    Specimen *specimen = *state;
    live_voice_start(&specimen->voice, &(LiveTuning){0}, 1);
    live_voice_strike(&specimen->voice,
                      &(LiveBlow){.drive.bands = {[11] = 0.1F}, .hits = {{0, 1}}, .hit_count = 1}, 0);
    Signal sound = specimen_listen(specimen, 4, NULL);
    double alike = 0;
    for (int i = LIVE_NOISE_FRAMES; i < sound.count; i++)
        alike += sound.samples[i] * sound.samples[i - LIVE_NOISE_FRAMES];
    assert_near(rms_of(sound, 0, sound.count), 0.1, 0.005);
    assert_near(alike / sound.count / 0.01, 0, 0.1);
}

static Signal play_everything(Specimen *specimen) {
    float power;
    specimen_start(specimen, SHEET);
    specimen->touch.support = (Support){10, 0.1F};
    for (int i = 0; i < 4; i++)
        specimen_strike(specimen, -17, (uint64_t)i, 700 * i);
    Signal sound = rub(specimen, 12, 1e-3F, &power);
    Signal tail = specimen_listen(specimen, 0.4F, NULL);
    signal_mix(sound, tail, 1);
    memcpy(tail.samples, sound.samples, (size_t)sound.count * sizeof(float));
    return tail;
}

TEST(the_kernels_agree_to_the_bit) {
    Specimen *specimen = *state;
    skip_if(live_kernels_best() == &live_portable_kernels, "this processor has no vector kernels");
    Signal best = play_everything(specimen);
    LiveBank *kept = specimen->bank;
    specimen->bank = live_bank_create(&live_portable_kernels);
    Signal portable = play_everything(specimen);
    live_bank_destroy(specimen->bank);
    specimen->bank = kept;
    assert_true(measure_peak(best) > 0.1F);
    assert_memory_equal(best.samples, portable.samples, (size_t)best.count * sizeof(float));
}

TEST(a_voice_dies_away_and_no_number_becomes_denormal) {
    Specimen *specimen = *state;
    const Form forms[] = {SHEET, form_of(FORM_BOX, v3(20, 9, 4), RUBBER, 0),
                          form_of(FORM_BOX, v3(30, 4, 1), WOOD, 0),
                          form_of(FORM_SPHERE, v3_splat(0.3F), STONE, 0)};
    static const float LEVELS[] = {-10, -90, -170}, DAMPINGS[] = {30, 1000},
                       FORCES[] = {1e-3F, 1e-9F, 1e-15F};
    for (size_t i = 0; i < COUNT_OF(forms) * 6; i++) {
        float power;
        specimen_start(specimen, forms[i / 6]);
        specimen->touch.support.damping = DAMPINGS[i % 2];
        specimen->touch.other_stiffness = i % 2 ? 200 : 1e-4F;
        live_voice_floor(&specimen->voice, 0);
        rub(specimen, 3, FORCES[i % 3], &power);
        specimen_strike(specimen, LEVELS[i % 3], i, 0);
        assert_false(live_voice_is_silent(&specimen->voice));
        LiveDrive drive;
        live_drive_design(&drive, &specimen->body, specimen->touch.place, specimen->touch.direction);
        float force[LIVE_FRAMES] = {FORCES[i % 3]}, spectrum[LIVE_BANDS] = {FORCES[i % 3] * FORCES[i % 3]};
        feclearexcept(FE_UNDERFLOW);
        specimen_listen(specimen, 0.02F, &(LiveFeed){&drive, force, spectrum});
        specimen_listen(specimen, 0.9F, NULL);
        require(!fetestexcept(FE_UNDERFLOW), "case %zu underflows", i);
        assert_true(live_voice_is_silent(&specimen->voice));
        assert_true(live_voice_level(&specimen->voice) == 0);
    }
}

TEST(quiet_modes_are_culled_and_the_level_follows_the_sound) {
    Specimen *specimen = *state;
    specimen_start(specimen, SHEET);
    specimen_strike(specimen, -20, 1, 0);
    assert_true(live_voice_level(&specimen->voice) > 0.03F);
    specimen_listen(specimen, 0.1F, NULL);
    int early = specimen->voice.modes.ringing_count;
    specimen_listen(specimen, 1, NULL);
    assert_in_range(specimen->voice.modes.ringing_count, 1, early - 1);
    float level = live_voice_level(&specimen->voice);
    Signal after = specimen_listen(specimen, 0.1F, NULL);
    assert_near(rms_of(after, 0, after.count), level, 0.4 * level);
    live_voice_floor(&specimen->voice, 0.1F);
    specimen_listen(specimen, 0.01F, NULL);
    assert_true(live_voice_is_silent(&specimen->voice));
}

TEST(with_too_many_blows_waiting_the_weakest_is_dropped) {
    Specimen *specimen = *state;
    start_one_mode(specimen, 3000, 2000);
    for (int i = 0; i <= LIVE_STRIKES; i++)
        tap(specimen, i == 2 ? 0.05F : 0.3F, 480 * i);
    tap(specimen, 0.1F, 480 * (LIVE_STRIKES + 1));
    Signal sound = specimen_listen(specimen, 0.1F, NULL);
    for (int i = 0; i <= LIVE_STRIKES + 1; i++)
        assert_int_equal(rms_of(sound, 480 * i, 48) > 1e-3, i != 2 && i <= LIVE_STRIKES);
}

TEST(a_steady_force_is_as_loud_as_predicted) {
    Specimen *specimen = *state;
    const Form forms[] = {SHEET, form_of(FORM_BOX, v3(24, 20, 16), WOOD, 0.5F),
                          form_of(FORM_SLAB, v3(200, 160, 8), STONE, 0),
                          form_of(FORM_SPHERE, v3_splat(0.5F), STONE, 0)};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        float power;
        specimen_start(specimen, forms[i]);
        specimen->touch.support.damping = 60;
        Signal sound = rub(specimen, 450, 1e-4F, &power);
        assert_near(measure_loudness(sound), 10 * log10f(power), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mode_is_a_decaying_sine_from_the_frame_of_each_blow),
        cmocka_unit_test(striking_damping_sinking_and_culling_a_ring_make_no_step),
        cmocka_unit_test(low_noise_starts_hops_and_dies_with_no_click),
        cmocka_unit_test(noise_that_rings_on_never_repeats),
        cmocka_unit_test(the_kernels_agree_to_the_bit),
        cmocka_unit_test(a_voice_dies_away_and_no_number_becomes_denormal),
        cmocka_unit_test(quiet_modes_are_culled_and_the_level_follows_the_sound),
        cmocka_unit_test(with_too_many_blows_waiting_the_weakest_is_dropped),
        cmocka_unit_test(a_steady_force_is_as_loud_as_predicted),
    };
    return cmocka_run_group_tests(tests, specimen_setup, specimen_teardown);
}
