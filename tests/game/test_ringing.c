/* Bodies that ring on: what damps them, where they are heard, how they settle, and what they play. */
#include "engine/audio/audio.h"
#include "game/core/ringing.h"
#include "tests/game/lab.h"

#define SURFACES                                                                                             \
    "bronze { density 8800 stiffness 110 lossfactor 0.0005 elasticity 0.1 } floor { elasticity 0.1 } "       \
    "west { audiohardnessfactor 0.1 elasticity 0.1 } water { density 1000 } "                                \
    "mallet { density 600 stiffness 2 impacthard \"\" impactsoft \"\" }"

static Lab *open_lab(void) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES);
    lab_run(lab, "snd_reverb 0");
    lab_stand(lab, v3(0, -1060, 1), 0, 90);
    lab->listens = true;
    return lab;
}

/* It comes straight down, and makes no sound of its own. */
static void drop_mallet(Lab *lab, Vec3 from) {
    lab_prop(lab, "mallet", "mallet", from, "shape sphere size 0.6 velocity \"0 0 -250\"");
}

static void strike(Lab *lab, Vec3 from) {
    lab_forget(lab);
    drop_mallet(lab, from);
    lab_run(lab, "sleep 0.05; ent_remove mallet");
}

/* NULL if the body that was struck first is no longer followed. */
static const Ringing *ringing_of(Lab *lab, const char *name) {
    uint32_t body = lab_first(lab, EVENT_IMPACT, name)->event.voice.touch.body;
    const Snapshot *snapshot = session_snapshot(lab->session);
    for (size_t i = 0; i < snapshot->ringing_count; i++)
        if (snapshot->ringing[i].body == body)
            return &snapshot->ringing[i];
    return NULL;
}

static Support support_of(Lab *lab, const char *name) {
    const Ringing *ringing = ringing_of(lab, name);
    require(ringing, "%s is not followed", name);
    return ringing->support;
}

/* The amplitude at one frequency, under a Hann window. */
static double level_at(const float *sound, double hertz, double from, double to) {
    size_t first = (size_t)(from * AUDIO_RATE), count = (size_t)((to - from) * AUDIO_RATE);
    double turn = 2 * cos(2 * PI * hertz / AUDIO_RATE), last = 0, before = 0;
    for (size_t i = 0; i < count; i++) {
        double next = sound[first + i] * (1 - cos(2 * PI * (double)i / (double)count)) + turn * last - before;
        before = last;
        last = next;
    }
    return 2 * sqrt(fmax(last * last + before * before - turn * last * before, 0)) / (double)count;
}

static double energy_of(const float *sound, double from, double to) {
    double sum = 0;
    for (size_t i = (size_t)(from * AUDIO_RATE); i < (size_t)(to * AUDIO_RATE); i++)
        sum += sound[i] * sound[i];
    return sum;
}

static float damping_at_rest(Vec3 place, const char *keys, float top) {
    Lab *lab = open_lab();
    lab_prop(lab, "a", "bronze", place, keys);
    lab_run(lab, "sleep 1");
    strike(lab, v3(place.x, place.y, top + 3));
    float damping = support_of(lab, "a").damping;
    lab_close(lab);
    return damping;
}

TEST(a_body_is_damped_more_on_carpet_and_more_when_it_lies_flat) {
    float flat = damping_at_rest(v3(0, -1000, 1), "size \"16 12 2\"", 2);
    float on_carpet = damping_at_rest(v3(-500, 256, 1), "size \"16 12 2\"", 2);
    float on_edge = damping_at_rest(v3(0, -1000, 6), "size \"16 2 12\"", 12);
    float on_a_point = damping_at_rest(v3(0, -1000, 6), "shape sphere size 12", 12);
    assert_true(on_carpet > 2 * flat && flat > 1.5F * on_edge && on_edge > 2 * on_a_point && on_a_point > 0);
    assert_true(damping_at_rest(v3(0, -1000, 1), "size \"16 12 2\" spawnflags 8", 2) >= flat);
    assert_true(damping_at_rest(v3(0, -1000, 30), "size \"16 12 2\" spawnflags 8", 31) < flat / 4);
}

/* Returns the energy of its tail against that of its start. */
static double ring_of_tube(bool hangs) {
    Lab *lab = lab_open(ROOM_LAB, SURFACES " tube { base bronze thickness 0.1 }");
    lab_run(lab, "snd_reverb 0");
    lab_stand(lab, v3(0, -1060, 1), 0, 90);
    lab_prop(lab, "a", "tube", v3(0, -1000, hangs ? 50 : 1),
             "shape cylinder size \"2 2 30\" angles \"90 0 0\"");
    for (int end = -1; hangs && end <= 1; end += 2)
        lab_run(lab, "spawn phys_ballsocket attach1 a origin \"%d -1000 56\"", 8 * end);
    lab_run(lab, "sleep 1");
    lab->listens = true;
    strike(lab, v3(13, -1000, hangs ? 54 : 5));
    lab_run(lab, "sleep 1");
    double share = energy_of(lab->left.items, 0.8, 1) / energy_of(lab->left.items, 0, 0.2);
    lab_close(lab);
    return share;
}

TEST(a_tube_rings_on_when_it_hangs_and_not_when_it_lies) {
    assert_true(ring_of_tube(true) > 1e-3);
    assert_true(ring_of_tube(false) < 1e-6);
}

static Lab *strike_floating_bar(void) {
    Lab *lab = open_lab();
    lab_run(lab, "sv_gravity 0");
    lab_prop(lab, "a", "bronze", v3(0, -1000, session_snapshot(lab->session)->view.eye.z), "size \"20 2 1\"");
    strike(lab, v3(9, -1000, session_snapshot(lab->session)->view.eye.z + 3.5F));
    lab_run(lab, "ent_set a velocity 0 0 0; sleep 0.15");
    return lab;
}

TEST(its_sound_moves_with_it_and_fades_when_it_is_removed) {
    Lab *lab = strike_floating_bar();
    assert_true(support_of(lab, "a").damping == 0);
    lab_run(lab, "ent_set a velocity -300 -200 0; sleep 0.3; ent_set a velocity 0 0 0; sleep 0.2");
    assert_true(energy_of(lab->right.items, 0, 0.2) > energy_of(lab->left.items, 0, 0.2));
    assert_true(energy_of(lab->left.items, 0.5, 0.7) > 4 * energy_of(lab->right.items, 0.5, 0.7));
    lab_run(lab, "ent_remove a; sleep 0.4");
    assert_true(energy_of(lab->left.items, 0.9, 1.1) < 1e-6 * energy_of(lab->left.items, 0.5, 0.7));
    assert_null(ringing_of(lab, "a"));
    lab_close(lab);
}

TEST(the_hand_and_water_damp_it) {
    Lab *lab = strike_floating_bar();
    lab_run(lab, "+use; sleep 0.05; -use");
    assert_true(support_of(lab, "a").damping > 30);
    lab_close(lab);
    lab = strike_floating_bar();
    lab_run(lab,
            "spawn func_water origin \"0 -900 60\" mins \"-50 -50 -50\" maxs \"50 50 50\" surfdata water");
    assert_true(support_of(lab, "a").submerged == 0);
    lab_run(lab, "ent_set a velocity 0 400 0; sleep 0.3");
    assert_true(support_of(lab, "a").submerged > 0.9F);
    lab_close(lab);
}

TEST(a_dropped_plate_rattles_ever_faster_with_no_more_events_and_then_is_silent) {
    Lab *lab = open_lab();
    lab_prop(lab, "a", "bronze", v3(0, -1000, 20), "shape cylinder size \"10 10 0.2\" angles \"25 0 10\"");
    double times[64];
    size_t count = 0;
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
        lab_run(lab, "sleep 0.01");
        const Snapshot *snapshot = session_snapshot(lab->session);
        for (size_t i = 0; i < snapshot->tap_count && count < COUNT_OF(times); i++)
            times[count++] = snapshot->time + snapshot->taps[i].voice.delay;
    }
    assert_in_range(count, 20, 60);
    assert_true(times[count - 1] - times[count - 2] < (times[6] - times[5]) / 3);
    assert_in_range(lab_count(lab, EVENT_IMPACT, "a"), 1, 2);
    assert_true(energy_of(lab->left.items, 0.9, 1) > 1e-3 * energy_of(lab->left.items, 0.2, 0.3));
    lab_run(lab, "sleep 0.5");
    lab_forget(lab);
    lab_run(lab, "sleep 0.5");
    assert_true(lab->energy == 0 && session_snapshot(lab->session)->ringing_count == 0);
    lab_close(lab);
}

TEST(with_samples_a_plate_does_not_rattle) {
    Lab *lab = open_lab();
    lab_run(lab, "snd_synth 0");
    lab_prop(lab, "a", "bronze", v3(0, -1000, 20),
             "shape cylinder size \"10 10 0.2\" angles \"25 0 10\"; sleep 1");
    assert_true(session_snapshot(lab->session)->ringing_count > 0);
    assert_int_equal(audio_voice_count(session_audio(lab->session)), 0);
    lab_close(lab);
}

TEST(a_stack_of_plates_at_rest_is_silent_and_a_heap_is_followed_within_bounds) {
    Lab *lab = open_lab();
    lab_run(lab, "phys_sleep 0");
    for (int i = 0; i < 8; i++)
        lab_prop(lab, "a", "bronze", v3(0, -1000, 0.25F + 0.5F * (float)i),
                 "shape cylinder size \"10 10 0.5\"");
    lab_run(lab, "sleep 1");
    assert_true(lab->energy == 0 && lab_count(lab, EVENT_IMPACT, NULL) == 0);
    for (int i = 0; i < 2 * RINGING_LIMIT; i++)
        lab_prop(lab, "b", "bronze", v3((float)(12 * (i % 16)), (float)(-950 + i - i % 16), 8),
                 "size \"8 8 1\"");
    lab_run(lab, "sleep 0.15");
    assert_int_equal(session_snapshot(lab->session)->ringing_count, RINGING_LIMIT);
    lab_run(lab, "sleep 1.5");
    assert_int_equal(session_snapshot(lab->session)->ringing_count, 0);
    lab_close(lab);
}

/* Returns the energy of a box's scrape, while it is steady. */
static double scrape_on(const char *ground, const char *console) {
    Lab *lab = lab_open(ROOM_LAB, "box { friction 0.1 } floor { friction 0.1 %s }", ground);
    lab_run(lab, "snd_reverb 0; %s", console);
    lab_stand(lab, v3(0, -1060, 1), 0, 90);
    lab_prop(lab, "a", "box", v3(-80, -1000, 4), "size 8 velocity \"200 0 0\"; sleep 0.15");
    lab->listens = true;
    lab_run(lab, "sleep 0.6");
    assert_int_equal(lab_count(lab, EVENT_SCRAPE, NULL), 1);
    double energy = lab->energy;
    lab_close(lab);
    return energy;
}

TEST(a_floor_of_boards_sounds_under_a_scrape_and_one_of_stone_does_not) {
    const char *boards = "gamematerial W stiffness 11",
               *hushed = "gamematerial W stiffness 11 scraperough \"\"";
    assert_near(10 * log10(scrape_on(boards, "") / scrape_on(hushed, "")), 1.5, 1.2);
    assert_true(scrape_on(boards, "snd_synth 0") == scrape_on(hushed, "snd_synth 0"));
    assert_true(scrape_on("stiffness 30", "") == scrape_on("stiffness 30 scraperough \"\"", ""));
}

TEST(soft_ground_is_heard_under_a_scrape) {
    const char *snow = "stiffness 0.005 audiohardnessfactor 0.1",
               *hushed = "stiffness 0.005 audiohardnessfactor 0.1 scraperough \"\"";
    assert_near(10 * log10(scrape_on(snow, "") / scrape_on(hushed, "")), 1.5, 1.2);
    assert_true(scrape_on(snow, "snd_synth 0") == scrape_on(hushed, "snd_synth 0"));
}

enum { BAR_COUNT = 8 };

static double note_hertz(int bar) {
    static const int semitones[BAR_COUNT] = {0, 2, 4, 5, 7, 9, 11, 12};
    return 523.25 * pow(2, semitones[bar] / 12.0);
}

/* A bar of this bronze that is half a unit thick sounds at 71,000 / length^2 Hz. */
static float bar_length(int bar) {
    return (float)sqrt(71000 / note_hertz(bar));
}

static Lab *hang_bars(void) {
    Lab *lab = open_lab();
    for (int bar = 0; bar < BAR_COUNT; bar++) {
        const char *name = arena_format(&lab->scratch->arena, "bar%d", bar);
        lab_prop(lab, name, "bronze", v3((float)(4 * bar), -1000, 40),
                 arena_format(&lab->scratch->arena, "size \"1.5 %f 0.5\"", bar_length(bar)));
        for (int end = -1; end <= 1; end += 2)
            lab_run(lab, "spawn phys_ballsocket attach1 %s origin \"%d %d 44\"", name, 4 * bar,
                    -1000 + 3 * end);
    }
    lab_run(lab, "sleep 0.5");
    return lab;
}

static Vec3 over_bar(int bar) {
    return v3((float)(4 * bar), -1000, 43.25F);
}

/* Returns the cents from the note to the strongest partial within that many of it. */
static int cents_off(const Lab *lab, int bar, int reach) {
    int best = 0;
    double loudest = 0;
    for (int cents = -reach; cents <= reach; cents += 10) {
        double level = level_at(lab->left.items, note_hertz(bar) * pow(2, cents / 1200.0), 0.05, 0.2);
        best = level > loudest ? cents : best;
        loudest = fmax(loudest, level);
    }
    return best;
}

TEST(bronze_bars_cut_to_length_play_a_scale) {
    Lab *lab = hang_bars();
    for (int bar = 0; bar < BAR_COUNT; bar++) {
        strike(lab, over_bar(bar));
        lab_run(lab, "sleep 0.2; ent_remove bar%d; sleep 0.1", bar);
        assert_near(cents_off(lab, bar, 300), 0, 20);
    }
    lab_close(lab);
}

TEST(bars_that_are_struck_in_one_tick_all_sound) {
    Lab *lab = hang_bars();
    lab_forget(lab);
    for (int bar = 0; bar < BAR_COUNT; bar++)
        drop_mallet(lab, over_bar(bar));
    lab_run(lab, "sleep 0.05; ent_remove mallet; sleep 0.2");
    double between = level_at(lab->left.items, note_hertz(0) * pow(2, 6 / 12.0), 0.05, 0.2);
    for (int bar = 0; bar < BAR_COUNT; bar++) {
        double hertz = note_hertz(bar) * pow(2, cents_off(lab, bar, 30) / 1200.0);
        require(level_at(lab->left.items, hertz, 0.05, 0.2) > fmax(20 * between, 1e-3), "bar %d is not heard",
                bar);
    }
    lab_close(lab);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_is_damped_more_on_carpet_and_more_when_it_lies_flat),
        cmocka_unit_test(a_tube_rings_on_when_it_hangs_and_not_when_it_lies),
        cmocka_unit_test(its_sound_moves_with_it_and_fades_when_it_is_removed),
        cmocka_unit_test(the_hand_and_water_damp_it),
        cmocka_unit_test(a_dropped_plate_rattles_ever_faster_with_no_more_events_and_then_is_silent),
        cmocka_unit_test(with_samples_a_plate_does_not_rattle),
        cmocka_unit_test(a_stack_of_plates_at_rest_is_silent_and_a_heap_is_followed_within_bounds),
        cmocka_unit_test(a_floor_of_boards_sounds_under_a_scrape_and_one_of_stone_does_not),
        cmocka_unit_test(soft_ground_is_heard_under_a_scrape),
        cmocka_unit_test(bronze_bars_cut_to_length_play_a_scale),
        cmocka_unit_test(bars_that_are_struck_in_one_tick_all_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
