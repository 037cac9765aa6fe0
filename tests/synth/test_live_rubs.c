/* Live scrapes and rolls. */
#include "lib/core/bytes.h"
#include "lib/core/memory.h"
#include "lib/synth/measure.h"
#include "tests/support/test.h"
#include "tests/synth/acoustics.h"
#include "tests/synth/playing.h"

#include <fenv.h>

#define CLICK 0.004 /* as sharpest_bend measures it */

typedef struct Thing {
    const char *material;
    Form form;
    float mass;
} Thing;

static const Thing PLATE = {"metal", {FORM_BOX, {20, 14, 0.5F}, {.roughness = 0.3F}}, 18};
static const Thing CRATE = {"wood", {FORM_BOX, {24, 24, 24}, {.thickness = 0.5F, .roughness = 0.7F}}, 20};
static const Thing DRUM = {
    "metal", {FORM_CYLINDER, {24, 24, 36}, {.thickness = 0.04F, .roughness = 0.3F}}, 20};
static const Thing MARBLE = {"glass", {FORM_SPHERE, {0.6F, 0.6F, 0.6F}, {.roughness = 0}}, 0.005F};
static const Thing SPONGE = {"carpet", {FORM_BOX, {6, 4, 2}, {.roughness = 0.3F}}, 0.03F};
static const Thing RUBBER = {"rubber", {FORM_BOX, {8, 8, 8}, {.roughness = 0.6F}}, 9};
static const Thing FENCE = {"chainlink", {FORM_BOX, {48, 48, 1}, {.roughness = 1}}, 15};
static const Thing *const THINGS[] = {&PLATE, &CRATE, &DRUM, &MARBLE, &SPONGE, &RUBBER, &FENCE};

static Touch moving(const Thing *thing, TouchKind kind, float speed, float roughness) {
    bool is_box = thing->form.kind == FORM_BOX;
    return (Touch){.kind = kind,
                   .form = thing->form,
                   .support = {20, 0},
                   .mass = thing->mass,
                   .place = is_box ? v3(0.7F, 0.6F, -1) : v3(1, 0, 0.1F),
                   .direction = is_box ? v3(0, 0, 1) : v3(-1, 0, 0),
                   .other_stiffness = 30,
                   .other_roughness = roughness,
                   .radius = is_box && kind == TOUCH_SCRAPE ? 1 : thing->form.size.x / 2,
                   .speed = speed};
}

static Timbre timbre_moving(Playing *playing, const Thing *thing, TouchKind kind, float speed,
                            float roughness) {
    Touch touch = moving(thing, kind, speed, roughness);
    return timbre_of(playing_rub(playing, thing->material, &touch, 1));
}

/* Boxes do not roll. */
static TouchKind last_kind(const Thing *thing) {
    return thing->form.kind == FORM_BOX ? TOUCH_SCRAPE : TOUCH_ROLL;
}

TEST(a_faster_scrape_or_roll_is_brighter) {
    for (size_t i = 0; i < COUNT_OF(THINGS); i++) {
        for (TouchKind kind = TOUCH_SCRAPE; kind <= last_kind(THINGS[i]); kind++) {
            double before = 0;
            for (int speed = 25; speed <= 400; speed *= 4) {
                double centroid = timbre_moving(*state, THINGS[i], kind, (float)speed, 0.6F).centroid;
                require(centroid > 1.1 * before, "thing %zu: %.0f Hz at %d after %.0f", i, centroid, speed,
                        before);
                before = centroid;
            }
        }
    }
}

/* Returns the standard deviation of the RMS of each 5 ms, as a share of the whole RMS. */
static double unevenness(Signal signal) {
    enum { SPAN = LIVE_RATE / 200 };
    double whole = rms_of(signal, 0, signal.count), sum = 0;
    for (int at = 0; at + SPAN <= signal.count; at += SPAN)
        sum += pow(rms_of(signal, at, SPAN) / whole - 1, 2);
    return sqrt(sum * SPAN / signal.count);
}

TEST(rough_ground_grinds_lower_and_less_evenly_than_smooth) {
    const Thing *things[] = {&PLATE, &CRATE, &MARBLE};
    for (size_t i = 0; i < COUNT_OF(things); i++) {
        Touch on_smooth = moving(things[i], TOUCH_SCRAPE, 100, 0.05F), on_rough = on_smooth;
        on_rough.other_roughness = 1;
        Signal smooth = playing_rub(*state, things[i]->material, &on_smooth, 1.5F);
        Signal rough = playing_rub(*state, things[i]->material, &on_rough, 1.5F);
        assert_true(timbre_of(smooth).centroid > 1.15 * timbre_of(rough).centroid);
        assert_true(unevenness(rough) > 1.2 * unevenness(smooth));
    }
}

TEST(a_roll_is_lower_than_a_scrape_and_a_soft_floor_duller_than_a_hard_one) {
    const Thing *things[] = {&DRUM, &MARBLE};
    for (size_t i = 0; i < COUNT_OF(things); i++) {
        double scrape = timbre_moving(*state, things[i], TOUCH_SCRAPE, 150, 0.3F).centroid;
        assert_true(timbre_moving(*state, things[i], TOUCH_ROLL, 150, 0.3F).centroid < 0.7 * scrape);
        Touch on_carpet = moving(things[i], TOUCH_SCRAPE, 150, 0.3F);
        on_carpet.other_stiffness = 0.001F;
        assert_true(timbre_of(playing_rub(*state, things[i]->material, &on_carpet, 0.5F)).centroid <
                    0.7 * scrape);
    }
}

TEST(a_scrape_rings_the_modes_of_its_body_and_rubber_squeals) {
    double plain = timbre_moving(*state, &MARBLE, TOUCH_SCRAPE, 100, 0).tonality;
    assert_true(timbre_moving(*state, &PLATE, TOUCH_SCRAPE, 100, 0).tonality > plain + 3);
    assert_true(timbre_moving(*state, &RUBBER, TOUCH_SCRAPE, 100, 0).tonality > plain + 1);
}

TEST(gravel_crunches_under_a_drum) {
    Touch touch = moving(&DRUM, TOUCH_ROLL, 100, 1);
    double on_concrete = timbre_of(playing_rub(*state, DRUM.material, &touch, 1)).centroid;
    touch.other_stiffness = 0.15F;
    assert_true(timbre_of(playing_rub(*state, DRUM.material, &touch, 1)).centroid > 1.4 * on_concrete);
}

TEST(a_roll_swells_once_a_turn) {
    Touch touch = moving(&MARBLE, TOUCH_ROLL, 15, 0);
    Signal sound = playing_rub(*state, MARBLE.material, &touch, 4);
    double turns = touch.speed / (2 * SYNTH_PI * touch.radius), depths[2];
    for (int i = 0; i < 2; i++) {
        double real = 0, imaginary = 0, whole = 0, step = 2 * SYNTH_PI * turns * (i ? 1.4 : 1) / LIVE_RATE;
        for (int at = 0; at < sound.count; at++) {
            real += fabsf(sound.samples[at]) * cos(step * at);
            imaginary += fabsf(sound.samples[at]) * sin(step * at);
            whole += fabsf(sound.samples[at]);
        }
        depths[i] = 2 * hypot(real, imaginary) / whole;
    }
    require(depths[0] > 0.25 && depths[1] < 0.1, "it swells by %g, and off the beat by %g", depths[0],
            depths[1]);
}

/* Returns the highest correlation of the signal with itself from 0.2 to 5 s later, at any whole frame. The
 * transform of a power spectrum has the square of the autocorrelation as its power. */
static double likeness_to_itself(Signal signal) {
    enum { SIZE = 737280 }; /* over 15 s, so that those lags do not wrap */
    double *frame = NEW_ARRAY(double, (size_t)2 * SIZE), *power = frame + SIZE, *squares = power + SIZE / 2;
    for (int i = 0; i < signal.count; i++)
        frame[i] = signal.samples[i];
    add_power_spectra(frame, 1, SIZE, power);
    frame[0] = frame[SIZE / 2] = 0;
    for (int i = 1; i < SIZE / 2; i++)
        frame[i] = frame[SIZE - i] = power[i];
    add_power_spectra(frame, 1, SIZE, squares);
    double highest = 0;
    for (int lag = LIVE_RATE / 5; lag < 5 * LIVE_RATE; lag++)
        highest = fmax(highest, sqrt(squares[lag] / squares[0]));
    free(frame);
    return highest;
}

TEST(a_scrape_has_no_period_in_ten_seconds_as_a_loop_has) {
    Touch touch = moving(&CRATE, TOUCH_SCRAPE, 120, 0.7F);
    Signal sound = playing_rub(*state, CRATE.material, &touch, 10);
    assert_near(likeness_to_itself(sound), 0, 0.1);
    enum { LOOP = 62411 };
    for (int i = LOOP; i < sound.count; i++)
        sound.samples[i] = sound.samples[i - LOOP];
    assert_true(likeness_to_itself(sound) > 0.8);
}

TEST(every_rub_has_the_loudness_that_was_asked_for) {
    static const float grounds[][3] = {{30, 1, 20}, {60, 0, 500}, {0.15F, 1, 150}, {0.001F, 0.3F, 60}};
    for (size_t i = 0; i < COUNT_OF(THINGS) * COUNT_OF(grounds); i++) {
        const Thing *thing = THINGS[i / COUNT_OF(grounds)];
        const float *ground = grounds[i % COUNT_OF(grounds)];
        for (TouchKind kind = TOUCH_SCRAPE; kind <= last_kind(thing); kind++) {
            Touch touch = moving(thing, kind, ground[2], ground[1]);
            touch.other_stiffness = ground[0];
            float error =
                measure_loudness(playing_rub(*state, thing->material, &touch, 1.5F)) - PLAYING_LOUDNESS;
            require(fabsf(error) < 2.5F, "case %zu of kind %d is off by %.1f dB", i, kind, error);
        }
    }
}

/* All of such a ball's modes lie far above the force, which they follow as springs do. */
TEST(a_small_ball_rolls_with_the_loudness_that_was_asked_for) {
    for (int i = 0; i < 8; i++) {
        float width = 2 + (float)i;
        Thing ball = {
            i % 2 ? "plastic" : "metal", {FORM_SPHERE, v3_splat(width), {.thickness = i % 2 ? 0 : 0.07F}}, 0};
        Touch touch = moving(&ball, TOUCH_ROLL, 150, 0.5F);
        assert_near(measure_loudness(playing_rub(*state, ball.material, &touch, 1.5F)), PLAYING_LOUDNESS,
                    1.5);
    }
}

/* Returns the largest fourth difference, which is small in a dull sound unless it has a step or a kink. */
static double sharpest_bend(const float *samples, int count) {
    double sharpest = 0;
    for (const float *at = samples; at + 4 < samples + count; at++)
        sharpest = fmax(sharpest, fabs(at[0] - 4.0 * at[1] + 6.0 * at[2] - 4.0 * at[3] + at[4]));
    return sharpest;
}

TEST(a_start_a_seam_and_a_stop_make_no_click_and_no_bump) {
    Playing *playing = *state;
    Touch soft = moving(&DRUM, TOUCH_ROLL, 40, 0.3F), hard = soft;
    soft.other_stiffness = 0.001F;
    hard.other_roughness = 0.9F;
    const Touch *const course[] = {NULL, &soft, &soft, &hard, &hard, &soft, NULL};
    enum { PART = LIVE_RATE / 5, WHOLE = 7 * PART };
    float *samples = ARENA_NEW(&playing->scratch->arena, float, WHOLE);
    playing_begin(playing, DRUM.material, &soft, 3);
    for (size_t i = 0; i < COUNT_OF(course); i++)
        memcpy(samples + i * PART, playing_listen(playing, course[i], 0.2F).samples, PART * sizeof *samples);
    Signal whole = {samples, WHOLE, LIVE_RATE, false};
    Signal before = {samples + 2 * PART, PART, LIVE_RATE, false}, after = before;
    after.samples += PART;
    assert_true(timbre_of(after).centroid > 1.3 * timbre_of(before).centroid);
    assert_true(measure_loudness(whole) < PLAYING_LOUDNESS + 5 && rms_of(after, 0, PART / 5) > 0.02);
    assert_true(sharpest_bend(samples, WHOLE) < CLICK);
    /* The measure finds a step that is 30 dB under the sound. */
    for (int i = 3 * PART; i < WHOLE; i++)
        samples[i] += gain_from_decibels(PLAYING_LOUDNESS - 30);
    assert_true(sharpest_bend(samples, WHOLE) > CLICK);
    playing_listen(playing, NULL, 1);
    assert_true(live_sound_is_silent(&playing->sound));
}

/* The speed and the ground change at every tick, between far ends. */
static Signal rub_wildly(Playing *playing, const Thing *thing) {
    static const float speeds[] = {0, 3, 100, 110, 1e6F}, stiffnesses[] = {0, 1e-9F, 0.1F, 1e9F};
    Touch touch = moving(thing, TOUCH_SCRAPE, 100, 1);
    playing_begin(playing, thing->material, &touch, 5);
    for (int i = 0; i < 40; i++) {
        touch = moving(thing, i % 7 < 4 ? TOUCH_SCRAPE : TOUCH_ROLL, speeds[i % 5], (float)(i % 3) / 2);
        touch.other_stiffness = stiffnesses[i / 2 % 4];
        touch.load = i % 2 ? 0 : 1e9F;
        Signal sound = playing_listen(playing, i % 11 == 10 ? NULL : &touch, 1 / 60.0F);
        require(measure_peak(sound) < 1.5F && isfinite(measure_loudness(sound)), "tick %d is wild", i);
    }
    return playing_listen(playing, NULL, 0.1F);
}

TEST(any_rub_stays_bounded_and_is_the_same_on_both_kernels) {
    Playing *playing = *state;
    LiveBank *best = playing->bank, *portable = live_bank_create(&live_portable_kernels);
    for (size_t i = 0; i < COUNT_OF(THINGS); i++) {
        playing->bank = portable;
        Signal first = rub_wildly(playing, THINGS[i]);
        playing->bank = best;
        assert_true(measure_peak(first) > 0);
        assert_memory_equal(first.samples, rub_wildly(playing, THINGS[i]).samples,
                            (size_t)first.count * sizeof(float));
    }
    live_bank_destroy(portable);
}

TEST(no_number_becomes_denormal_as_a_rub_fades) {
    Playing *playing = *state;
    for (size_t i = 0; i < COUNT_OF(THINGS); i++) {
        Touch touch = moving(THINGS[i], i % 2 ? TOUCH_ROLL : TOUCH_SCRAPE, 20, 1);
        playing_begin(playing, THINGS[i]->material, &touch, 1);
        LiveRub rubs[2];
        live_rub_design(&rubs[0], &playing->object, &touch, PLAYING_LOUDNESS);
        live_rub_design(&rubs[1], &playing->object, &touch, -INFINITY);
        feclearexcept(FE_UNDERFLOW);
        for (int block = 0; block < 900; block++) {
            float out[LIVE_FRAMES];
            const LiveRub *const held[LIVE_RUBS] = {block < 600 ? &rubs[block > 30] : NULL};
            live_sound_render(&playing->sound, playing->bank, held, out);
        }
        require(!fetestexcept(FE_UNDERFLOW), "thing %zu underflows", i);
        assert_true(live_sound_is_silent(&playing->sound));
    }
}

/* Throws a prop along the lab's floor, and returns the mix of both sides for 0.4 s from a given time after.
 */
static Signal simulate(Scratch *scratch, const char *keys, int is_live, const char *event, float after) {
    scratch_write(
        scratch, "script.cfg",
        arena_format(&scratch->arena,
                     "snd_reverb 0; snd_synth %d; setpos 0 -1100 37; setang 0 90\n"
                     "spawn prop_physics targetname it origin \"-150 -1000 12.05\" size \"24 24 24\" %s\n"
                     "sleep 1; ent_set it velocity \"400 0 0\"; sleep 1.5",
                     is_live, keys));
    Ran ran = scratch_run(scratch,
                          "\"$SCUFF\" sim tests/data/lab.map --exec \"$GAME/script.cfg\" "
                          "--wav \"$GAME/out.wav\" | grep '\"event\": \"%s\"'",
                          event);
    assert_contains(ran.out, is_live ? "\"start\", \"synth\": true" : "\"start\", \"synth\": false");
    ContentFile file;
    require(files_read_path(scratch_path(scratch, "out.wav"), diagnostic_printer(stderr), &file),
            "no recording");
    enum { HEADER = 44, COUNT = 2 * LIVE_RATE / 5 };
    Signal signal = {ARENA_NEW(&scratch->arena, float, COUNT), COUNT, LIVE_RATE, true};
    const uint8_t *frame = file.bytes + HEADER + 4 * (size_t)((1 + after) * LIVE_RATE);
    assert_true(frame + 4 * COUNT <= file.bytes + file.size);
    for (int i = 0; i < COUNT; i++, frame += 4)
        signal.samples[i] = (float)((int16_t)read_u16(frame) + (int16_t)read_u16(frame + 2)) / 65536;
    files_release(&file);
    return signal;
}

TEST(in_the_game_a_crate_scrapes_and_a_ball_rolls_as_loud_as_their_samples) {
    Scratch *scratch = ((Playing *)*state)->scratch;
    const char *crate = "surfdata wood_crate", *ball = "surfdata metal_barrel shape sphere";
    Signal scrape = simulate(scratch, crate, 1, "scrape", 0.1F),
           roll = simulate(scratch, ball, 1, "roll", 0.8F);
    assert_true(measure_loudness(scrape) > -50 && measure_loudness(roll) > -50);
    assert_near(measure_loudness(scrape), measure_loudness(simulate(scratch, crate, 0, "scrape", 0.1F)), 3);
    assert_near(measure_loudness(roll), measure_loudness(simulate(scratch, ball, 0, "roll", 0.8F)), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_faster_scrape_or_roll_is_brighter),
        cmocka_unit_test(rough_ground_grinds_lower_and_less_evenly_than_smooth),
        cmocka_unit_test(a_roll_is_lower_than_a_scrape_and_a_soft_floor_duller_than_a_hard_one),
        cmocka_unit_test(a_scrape_rings_the_modes_of_its_body_and_rubber_squeals),
        cmocka_unit_test(gravel_crunches_under_a_drum),
        cmocka_unit_test(a_roll_swells_once_a_turn),
        cmocka_unit_test(a_scrape_has_no_period_in_ten_seconds_as_a_loop_has),
        cmocka_unit_test(every_rub_has_the_loudness_that_was_asked_for),
        cmocka_unit_test(a_small_ball_rolls_with_the_loudness_that_was_asked_for),
        cmocka_unit_test(a_start_a_seam_and_a_stop_make_no_click_and_no_bump),
        cmocka_unit_test(any_rub_stays_bounded_and_is_the_same_on_both_kernels),
        cmocka_unit_test(no_number_becomes_denormal_as_a_rub_fades),
        cmocka_unit_test(in_the_game_a_crate_scrapes_and_a_ball_rolls_as_loud_as_their_samples),
    };
    return cmocka_run_group_tests(tests, playing_setup, playing_teardown);
}
