/* The synthesiser, as a caller of libscuff sees it. tests/synth has the model, and tests/audio its threads.
 */
#include "tests/library/sound_game.h"

enum { TICK = SCUFF_SYNTH_RATE / 60 };

/* It is a steel bar, a foot long, whose lowest mode is at 567 Hz. */
static ScuffTouch bar(ScuffTouchKind kind, uint32_t body) {
    return (ScuffTouch){sizeof(ScuffTouch),
                        kind,
                        body,
                        .form = {SCUFF_FORM_BOX, {12, 0.4F, 0.4F}, .roughness = 0.5F},
                        .support.damping = 10,
                        .mass = 0.25F,
                        .place = {0.95F, 0, 1},
                        .direction = {0, 0, -1},
                        .other_mass = 0.05F,
                        .other_stiffness = 0.1F,
                        .speed = 200,
                        .load = 200};
}

static ScuffPlay play_of(Embedder *embedder, const ScuffTouch *touch) {
    SCUFF_INIT(ScuffSound, sound);
    assert_ok(scuff_sounds_get(embedder->sounds, scuff_sounds_find(embedder->sounds, "Steel.Hit"), &sound));
    return (ScuffPlay){sizeof(ScuffPlay), 7, touch, sound.material, .gain = 1};
}

typedef struct Tick {
    float sides[2][TICK];
    uint32_t used;
} Tick;

static Tick tick(ScuffSynth *synth, ScuffPlacer *place) {
    Tick heard = {0};
    assert_ok(scuff_synth_update(synth, place, NULL));
    assert_ok(scuff_synth_render(synth, (float *[]){heard.sides[0], heard.sides[1]}, TICK, &heard.used));
    return heard;
}

/* A NaN in the samples gives a NaN. */
static double rms(const float samples[TICK]) {
    double sum = 0;
    for (int i = 0; i < TICK; i++)
        sum += samples[i] * samples[i];
    return sqrt(sum / TICK);
}

static double amplitude_at(const float samples[TICK], double hertz) {
    double real = 0, imaginary = 0, turn = 2 * acos(-1) * hertz / SCUFF_SYNTH_RATE;
    for (int i = 0; i < TICK; i++) {
        real += samples[i] * cos(turn * i);
        imaginary += samples[i] * sin(turn * i);
    }
    return 2 * hypot(real, imaginary) / TICK;
}

TEST(a_blow_rings_at_its_pitch_on_time_and_ends_without_allocating) {
    Embedder *embedder = *state;
    size_t allocations = embedder->rig.allocations;
    ScuffTouch touch = bar(SCUFF_TOUCH_BLOW, 1);
    ScuffPlay play = play_of(embedder, &touch);
    ScuffLiveId live, again;
    play.delay = 0.01F;
    assert_ok(scuff_synth_play(embedder->synth, &play, &live));
    Tick heard = tick(embedder->synth, NULL);
    int first = 0;
    while (first < TICK && heard.sides[0][first] == 0)
        first++;
    assert_in_range(first, 480, 482);
    tick(embedder->synth, NULL);
    heard = tick(embedder->synth, NULL);
    double note = amplitude_at(heard.sides[0], 567), beside = amplitude_at(heard.sides[0], 750);
    require(note > 0.01 && note > 5 * beside, "the note is %g, beside %g", note, beside);
    assert_ok(scuff_synth_play(embedder->synth, &play, &again));
    assert_true(live && again == live && scuff_synth_is_sounding(embedder->synth, live));
    for (int i = 0; i < 120; i++)
        heard = tick(embedder->synth, NULL);
    assert_true(!scuff_synth_count(embedder->synth) && !scuff_synth_is_sounding(embedder->synth, live) &&
                !heard.used);
    assert_ok(scuff_synth_play(embedder->synth, &play, &again));
    assert_true(again != live && !scuff_synth_is_sounding(embedder->synth, live));
    assert_int_equal(embedder->rig.allocations, allocations);
}

static void place_right(void *context, ScuffPlacement *placement) {
    (void)context;
    assert_true(placement->body == 5 && placement->origin.y == 2 && placement->gains[1] == 0.5F &&
                placement->support.damping == 10);
    placement->gains[0] = NAN;
}

TEST(a_scrape_lasts_while_it_is_played_and_is_placed_by_the_caller) {
    Embedder *embedder = *state;
    ScuffTouch touch = bar(SCUFF_TOUCH_SCRAPE, 5);
    ScuffPlay play = play_of(embedder, &touch);
    play.origin.y = 2;
    play.reach = 0.5F;
    Tick heard;
    for (int i = 0; i < 60; i++) {
        assert_ok(scuff_synth_play(embedder->synth, &play, NULL));
        heard = tick(embedder->synth, place_right);
        assert_true(heard.used == 2 && rms(heard.sides[0]) == 0 && (i < 2 || rms(heard.sides[1]) > 0.003));
    }
    for (int i = 0; i < 90; i++)
        heard = tick(embedder->synth, place_right);
    assert_true(rms(heard.sides[1]) == 0 && !scuff_synth_count(embedder->synth));
}

TEST(a_blow_on_no_body_is_stopped_by_its_voice) {
    Embedder *embedder = *state;
    ScuffTouch touch = bar(SCUFF_TOUCH_BLOW, 0);
    ScuffPlay play = play_of(embedder, &touch);
    ScuffLiveId live;
    assert_ok(scuff_synth_play(embedder->synth, &play, &live));
    assert_ok(scuff_synth_stop(embedder->synth, play.voice + 1));
    assert_true(scuff_synth_is_sounding(embedder->synth, live));
    assert_ok(scuff_synth_stop(embedder->synth, play.voice));
    assert_false(scuff_synth_is_sounding(embedder->synth, live));
}

TEST(the_samples_are_the_same_however_the_frames_are_split) {
    Embedder *embedder = *state;
    ScuffSynth *other;
    assert_ok(scuff_synth_create(&embedder->rig.environment, 1, &other));
    ScuffTouch touch = bar(SCUFF_TOUCH_BLOW, 1);
    ScuffPlay play = play_of(embedder, &touch);
    assert_ok(scuff_synth_play(embedder->synth, &play, NULL));
    assert_ok(scuff_synth_play(other, &play, NULL));
    assert_ok(scuff_synth_update(other, NULL, NULL));
    static const size_t pieces[] = {1, 0, 200, 119, 160, 320};
    float split[TICK] = {0}, *next = split;
    for (size_t i = 0; i < sizeof pieces / sizeof *pieces; next += pieces[i++])
        assert_ok(scuff_synth_render(other, &next, pieces[i], NULL));
    Tick whole = tick(embedder->synth, NULL);
    assert_true(rms(split) > 0.01);
    assert_memory_equal(split, whole.sides[0], sizeof split);
    scuff_synth_destroy(other);
}

TEST(a_full_synthesiser_says_so_and_a_faint_touch_takes_no_room) {
    Embedder *embedder = *state;
    ScuffTouch touch = bar(SCUFF_TOUCH_BLOW, 0);
    ScuffPlay play = play_of(embedder, &touch);
    ScuffLiveId live;
    for (touch.body = 1; touch.body <= 80; touch.body++)
        assert_ok(scuff_synth_play(embedder->synth, &play, NULL));
    assert_true(scuff_synth_play(embedder->synth, &play, &live) == SCUFF_ERROR_FULL && !live);
    play.gain = 0;
    assert_true(scuff_synth_play(embedder->synth, &play, &live) == SCUFF_OK && !live);
}

TEST(a_number_that_is_not_finite_is_an_error_and_no_other_poisons_the_mix) {
    Embedder *embedder = *state;
    size_t first = offsetof(ScuffTouch, form.extents), count = (sizeof(ScuffTouch) - first) / sizeof(float);
    for (size_t round = 0; round < count * ODD_COUNT * 2; round++) {
        size_t odd = round / 2 % ODD_COUNT, field = round / 2 / ODD_COUNT;
        ScuffTouch touch = bar(round % 2 ? SCUFF_TOUCH_BLOW : SCUFF_TOUCH_SCRAPE, (uint32_t)round + 1);
        memcpy((char *)&touch + first + field * sizeof(float), &odd_numbers[odd], sizeof(float));
        ScuffPlay play = play_of(embedder, &touch);
        assert_int_equal(scuff_synth_play(embedder->synth, &play, NULL),
                         odd < NOT_FINITE_COUNT ? SCUFF_ERROR_ARGUMENT : SCUFF_OK);
        Tick heard = tick(embedder->synth, NULL);
        require(rms(heard.sides[0]) < 2, "field %zu at %g is wild", field, odd_numbers[odd]);
        assert_ok(scuff_synth_reset(embedder->synth, round));
    }
}

TEST(bad_arguments_are_errors) {
    Embedder *embedder = *state;
    ScuffSynth *synth = embedder->synth, *none = synth;
    ScuffTouch good = bar(SCUFF_TOUCH_SCRAPE, 1), bad[] = {good, good, good};
    bad[0].size = 0;
    bad[1].kind = (ScuffTouchKind)9;
    bad[2].form.kind = (ScuffFormKind)0;
    ScuffPlay plays[12];
    for (int i = 0; i < 12; i++)
        plays[i] = play_of(embedder, i < 3 ? &bad[i] : &good);
    plays[3].size = plays[4].voice = 0;
    plays[5].touch = NULL;
    plays[6].material = NULL;
    plays[7].gain = plays[8].loudness = NAN;
    plays[9].pitch = 17;
    plays[10].delay = plays[11].reach = -1;
    for (int i = 0; i < 12; i++)
        require(scuff_synth_play(synth, &plays[i], NULL) == SCUFF_ERROR_ARGUMENT, "play %d is taken", i);
    float side[1] = {0};
    ScuffResult results[] = {scuff_synth_create(&embedder->rig.environment, 0, &none),
                             scuff_synth_create(&embedder->rig.environment, SCUFF_SYNTH_CHANNELS + 1, &none),
                             scuff_synth_create(NULL, 1, &none),
                             scuff_synth_create(&embedder->rig.environment, 1, NULL),
                             scuff_synth_play(synth, NULL, NULL),
                             scuff_synth_play(NULL, plays, NULL),
                             scuff_synth_reset(NULL, 0),
                             scuff_synth_stop(NULL, 1),
                             scuff_synth_update(NULL, NULL, NULL),
                             scuff_synth_render(synth, NULL, 1, NULL),
                             scuff_synth_render(synth, (float *[]){side, NULL}, 1, NULL)};
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        require(results[i] == SCUFF_ERROR_ARGUMENT, "call %zu is taken", i);
    assert_true(!none && !scuff_synth_count(synth) && !scuff_synth_count(NULL) &&
                !scuff_synth_is_sounding(NULL, 1));
}

static ScuffResult create(Rig *rig) {
    ScuffSynth *synth;
    ScuffResult result = scuff_synth_create(&rig->environment, 2, &synth);
    assert_true((result == SCUFF_OK) == (synth != NULL));
    scuff_synth_destroy(synth);
    return result;
}

TEST(any_allocation_may_fail) {
    assert_true(fail_each_allocation(NULL, NULL, create) >= 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EMBEDDER_TEST(a_blow_rings_at_its_pitch_on_time_and_ends_without_allocating),
        EMBEDDER_TEST(a_scrape_lasts_while_it_is_played_and_is_placed_by_the_caller),
        EMBEDDER_TEST(a_blow_on_no_body_is_stopped_by_its_voice),
        EMBEDDER_TEST(the_samples_are_the_same_however_the_frames_are_split),
        EMBEDDER_TEST(a_full_synthesiser_says_so_and_a_faint_touch_takes_no_room),
        EMBEDDER_TEST(a_number_that_is_not_finite_is_an_error_and_no_other_poisons_the_mix),
        EMBEDDER_TEST(bad_arguments_are_errors),
        cmocka_unit_test(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
