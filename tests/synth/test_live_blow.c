/* The sound of a blow: its decay, its brightness and its loudness. */
#include "lib/core/memory.h"
#include "lib/synth/measure.h"
#include "tests/support/test.h"
#include "tests/synth/acoustics.h"
#include "tests/synth/specimen.h"

#define BAR(stuff) form_of(FORM_BOX, v3(15, 0.5F, 0.5F), stuff, 0)
#define PLATE form_of(FORM_BOX, v3(20, 14, 0.25F), STEEL, 0)

static double decay_at(Signal sound, float hertz) {
    return log(amplitude_at(sound, hertz, 0.1, 0.1) / amplitude_at(sound, hertz, 0.15, 0.1)) / 0.05;
}

static double brightness(Specimen *specimen) {
    double octaves = 0;
    for (uint64_t seed = 0; seed < 4; seed++)
        octaves += log2(timbre_of(specimen_take(specimen, -25, seed, 0.15F)).centroid) / 4;
    return exp2(octaves);
}

TEST(a_free_bar_decays_by_its_loss_factor) {
    Specimen *specimen = *state;
    static const float LOSSES[] = {0.0005F, 0.002F, 0.008F};
    for (size_t i = 0; i < COUNT_OF(LOSSES); i++) {
        specimen_start(specimen, BAR(((Stuff){8800, 110, LOSSES[i], 0, 0})));
        float hertz = specimen->body.tuning.hertz[0], wanted = PI * hertz * LOSSES[i];
        assert_near(decay_at(specimen_take(specimen, -20, 1, 0.3F), hertz), wanted, 0.05 * wanted);
    }
}

TEST(a_tube_rings_for_less_on_a_support) {
    Specimen *specimen = *state;
    specimen_start(specimen, form_of(FORM_CYLINDER, v3(1.2F, 1.2F, 30), STEEL, 0.08F));
    specimen->touch.other_stiffness = 1;
    float hertz = specimen->body.tuning.hertz[0];
    Signal hung = specimen_take(specimen, -20, 1, 1);
    specimen->touch.support.damping = 20;
    Signal lying = specimen_take(specimen, -20, 1, 1);
    assert_near(decay_at(lying, hertz) - decay_at(hung, hertz), 20, 1);
    assert_true(timbre_of(hung).decay > 3 * timbre_of(lying).decay);
}

TEST(water_lowers_and_damps_a_ring) {
    Specimen *specimen = *state;
    specimen_start(specimen, BAR(STEEL));
    float dry = specimen->body.tuning.hertz[0],
          wet = live_tuning_submerged(&specimen->body.tuning, 1).hertz[0];
    assert_near(wet / dry, 1 / sqrt(1 + 1000 / 7850.0), 0.02);
    double in_air = timbre_of(specimen_take(specimen, -20, 1, 1)).decay;
    specimen->touch.support.submerged = 1;
    Signal sound = specimen_take(specimen, -20, 1, 1);
    assert_true(timbre_of(sound).decay < in_air / 5);
    assert_true(amplitude_at(sound, wet, 0.02, 0.1) > 2 * amplitude_at(sound, dry, 0.02, 0.1));
}

/* The same number comes from integrating m x'' = -(4/3) E* sqrt(R) x^1.5, step by step. */
TEST(a_contact_lasts_as_hertz_says) {
    Specimen *specimen = *state;
    specimen_start(specimen, form_of(FORM_SLAB, v3(200, 200, 8), STONE, 0));
    double stiffness = 4.0 / 3 * 1e9 / (0.91 / 30 + 0.91 / 200) * sqrt(0.75 * 0.0254), step = 1e-8;
    double speed = 300 * 0.0254, depth = 0;
    int steps = 0;
    for (; depth >= 0; steps++) {
        speed -= step * stiffness * pow(depth, 1.5) / 0.03;
        depth += step * speed;
    }
    assert_near(live_contact_time(&specimen->body, &specimen->touch) / (steps * step), 1, 0.01);
}

TEST(faster_harder_and_lighter_blows_are_brighter) {
    Specimen *specimen = *state;
    specimen_start(specimen, PLATE);
    double hard = brightness(specimen);
    specimen->touch.other_stiffness = 0.3F;
    double middling = brightness(specimen);
    assert_true(hard > 1.3 * middling);
    specimen->touch.speed = 1400;
    double fast = brightness(specimen);
    specimen->touch.speed = 90;
    double slow = brightness(specimen);
    assert_true(fast > 1.2 * slow);
    specimen->touch.other_mass = 5;
    assert_true(slow > 1.5 * brightness(specimen));
    specimen->touch.kind = TOUCH_SHOT;
    assert_true(brightness(specimen) > fast);
}

TEST(a_blow_at_a_node_leaves_that_mode_out) {
    Specimen *specimen = *state;
    specimen_start(specimen, BAR(STEEL));
    float second = 2.756F * specimen->body.tuning.hertz[0];
    double at_end = amplitude_at(specimen_take(specimen, -20, 1, 0.1F), second, 0, 0.03);
    specimen->touch.place.x = 0;
    assert_true(amplitude_at(specimen_take(specimen, -20, 1, 0.1F), second, 0, 0.03) < at_end / 4);
}

TEST(a_lossy_body_is_noisy_and_a_pebble_only_clicks) {
    Specimen *specimen = *state;
    specimen_start(specimen, BAR(STEEL));
    double steel = timbre_of(specimen_take(specimen, -20, 1, 0.3F)).tonality;
    specimen_start(specimen, BAR(WOOD));
    assert_true(timbre_of(specimen_take(specimen, -20, 1, 0.3F)).tonality < steel - 6);
    specimen_start(specimen, form_of(FORM_SPHERE, v3_splat(0.5F), STEEL, 0));
    assert_int_equal(specimen->body.tuning.count, 0);
    Timbre small = timbre_of(specimen_take(specimen, -20, 1, 0.3F));
    assert_true(small.decay < 0.06);
    specimen_start(specimen, form_of(FORM_SPHERE, v3_splat(3), STEEL, 0));
    assert_true(timbre_of(specimen_take(specimen, -20, 1, 0.3F)).centroid < small.centroid / 1.5);
}

static double noise_to_ring(const Form *form, const LiveMaterial *material) {
    LiveBody body;
    live_body_design(&body, form, material, 1, 1);
    double ring = 0, noise = 0;
    for (int i = 0; i < LIVE_MODES; i++)
        ring += body.gains[i] * body.gains[i];
    for (int i = 0; i < LIVE_BANDS; i++)
        noise += body.band_gains[i] * body.band_gains[i];
    return 10 * log10(noise / ring);
}

TEST(bronze_takes_no_noise_from_the_concrete_whose_sounds_it_borrows) {
    LiveMaterial plain = live_material_default(), concrete = plain;
    concrete.noise = 12;
    Form bronze = BAR(((Stuff){8800, 110, 0.0005F, 0, 0})), inherited = BAR((Stuff){0});
    assert_near(noise_to_ring(&bronze, &concrete), noise_to_ring(&bronze, &plain), 0.5);
    assert_near(noise_to_ring(&inherited, &concrete), noise_to_ring(&inherited, &plain) + 12, 1);
    assert_true(noise_to_ring(&bronze, &plain) < noise_to_ring(&inherited, &plain) - 10);
}

TEST(only_a_heavy_blow_flexes_a_whole_body) {
    Specimen *specimen = *state;
    specimen_start(specimen, form_of(FORM_BOX, v3(24, 20, 16), WOOD, 0.5F));
    assert_true(live_flexing(&specimen->body, &specimen->touch) < 0.01F);
    specimen->touch.other_mass = 0;
    assert_near(live_flexing(&specimen->body, &specimen->touch), 1, 1e-5);
    specimen_start(specimen, form_of(FORM_BOX, v3(1, 0.5F, 0.2F), WOOD, 0));
    specimen->touch.other_mass = 0;
    assert_true(live_flexing(&specimen->body, &specimen->touch) < 0.05F);
}

static void start_at_random(Specimen *specimen, Random *random) {
    const Stuff stuffs[] = {STEEL, GLASS, PLASTIC, WOOD, STONE, RUBBER};
    FormKind kind = FORM_BOX + random_below(random, FORM_SLAB);
    float scale = kind == FORM_SLAB ? 200 : exp2f(random_between(random, -1, 7));
    Vec3 size =
        v3(scale, scale * random_between(random, 0.1F, 1), scale * exp2f(random_between(random, -6, 0)));
    size = kind == FORM_SPHERE     ? v3_splat(scale)
           : kind == FORM_CYLINDER ? v3(size.y, size.y, 4 * size.z)
                                   : size;
    float thickness =
        kind != FORM_SLAB && random_below(random, 2) ? scale * random_between(random, 0.002F, 0.03F) : 0;
    specimen_start(specimen, form_of(kind, size, stuffs[random_below(random, COUNT_OF(stuffs))], thickness));
    Touch *touch = &specimen->touch;
    touch->kind = random_below(random, 8) ? TOUCH_BLOW : TOUCH_SHOT;
    touch->speed = exp2f(random_between(random, 5, 10));
    touch->other_mass = exp2f(random_between(random, -6, 8));
    touch->other_stiffness = exp2f(random_between(random, -10, 8));
    touch->support = (Support){30 * (float)random_below(random, 3), random_below(random, 8) ? 0 : 1};
}

TEST(any_blow_has_the_loudness_that_was_asked_for_and_no_high_peak) {
    Specimen *specimen = *state;
    Random random = {1};
    enum { TAKES = 400 };
    for (int i = 0; i < TAKES; i++) {
        start_at_random(specimen, &random);
        float wanted = -19 + 20 * log10f(minf(specimen->touch.speed / 500, 1));
        Signal sound = specimen_take(specimen, wanted, (uint64_t)i, 0.15F);
        double error = measure_loudness(sound) - wanted;
        assert_near(error, 0, 1.5);
        assert_true(measure_peak(sound) < 1);
    }
}

TEST(a_thin_wall_or_a_corner_is_stopped_sooner_than_a_whole_body) {
    Specimen *specimen = *state;
    Touch landing = {.kind = TOUCH_BLOW, .mass = 20, .other_stiffness = 30, .radius = 2, .speed = 200};
    specimen_start(specimen, form_of(FORM_BOX, v3(32, 32, 32), STEEL, 0.04F));
    float thin = live_contact_time(&specimen->body, &landing);
    specimen_start(specimen, form_of(FORM_BOX, v3(5.4F, 5.4F, 5.4F), STEEL, 0));
    float solid = live_contact_time(&specimen->body, &landing);
    assert_true(thin < solid / 4);
    landing.impulse = landing.mass * landing.speed / 4;
    assert_near(live_contact_time(&specimen->body, &landing) / solid, pow(0.25, 0.4), 1e-3);
}

TEST(a_blow_keeps_its_loudness_when_the_body_lands_or_takes_off_just_after) {
    Specimen *specimen = *state;
    for (int lands = 0; lands < 2; lands++) {
        specimen_start(specimen, BAR(STEEL));
        specimen->touch.support.damping = lands ? 0 : 25;
        specimen->touch.other_stiffness = 0.1F;
        specimen_strike(specimen, -20, 1, 0);
        live_voice_support(&specimen->voice, (Support){lands ? 25 : 0, 0});
        Signal sound = specimen_listen(specimen, 0.3F, NULL);
        assert_near(measure_loudness(sound), -20, 2);
        float hertz = specimen->body.tuning.hertz[0];
        assert_near(decay_at(sound, hertz), PI * hertz * STEEL.loss_factor + (lands ? 25 : 0), 1);
    }
}

TEST(takes_differ_and_a_seed_repeats) {
    Specimen *specimen = *state;
    specimen_start(specimen, form_of(FORM_BOX, v3(24, 20, 16), WOOD, 0.5F));
    Signal first = specimen_take(specimen, -20, 1, 0.2F), other = specimen_take(specimen, -20, 2, 0.2F);
    assert_memory_equal(first.samples, specimen_take(specimen, -20, 1, 0.2F).samples,
                        (size_t)first.count * sizeof(float));
    Timbre a = timbre_of(first), b = timbre_of(other);
    assert_true(timbre_distance(&a, &b) > 1.5);
}

TEST(absurd_bodies_and_touches_make_a_finite_sound) {
    Specimen *specimen = *state;
    static const float VALUES[] = {0, -1, 1e-30F, 1e-3F, 1, 40, 1e6F, 1e30F, INFINITY, NAN};
    Random random = {2};
    for (int i = 0; i < 600; i++) {
        float v[16];
        for (size_t j = 0; j < COUNT_OF(v); j++)
            v[j] = VALUES[random_below(&random, COUNT_OF(VALUES))];
        Form form = {(FormKind)(i % (FORM_SLAB + 1)), {v[0], v[1], v[2]}, {v[3], v[4], v[5], v[6], v[7]}};
        specimen_start(specimen, form);
        specimen->touch = (Touch){TOUCH_BLOW,    .support = {v[8], v[9]},
                                  v[10],         {v[11], 0, 1},
                                  {0, v[12], 0}, v[13],
                                  v[14],         v[7],
                                  v[15],         v[0]};
        Signal sound = specimen_take(specimen, -20, (uint64_t)i, 0.02F);
        double rms = rms_of(sound, 0, sound.count);
        require(rms < 1 && live_voice_level(&specimen->voice) < 1e3F, "case %d has an RMS of %g", i, rms);
    }
}

TEST(a_tiled_floor_dies_away_long_before_a_loose_tile) {
    LiveMaterial material = live_material_default();
    Form form = {FORM_BOX, {96, 64, 8}, {.density = 2300, .stiffness = 72, .loss_factor = 0.0016F}};
    LiveBody loose, bedded;
    live_body_design(&loose, &form, &material, 1, 1);
    form.kind = FORM_SLAB;
    live_body_design(&bedded, &form, &material, 1, 1);
    assert_near(loose.tuning.decays[0] / (PI * loose.tuning.hertz[0]), 0.0016, 1e-5);
    assert_true(bedded.tuning.decays[0] / (PI * bedded.tuning.hertz[0]) > 4 * 0.0016F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tiled_floor_dies_away_long_before_a_loose_tile),
        cmocka_unit_test(a_free_bar_decays_by_its_loss_factor),
        cmocka_unit_test(a_tube_rings_for_less_on_a_support),
        cmocka_unit_test(water_lowers_and_damps_a_ring),
        cmocka_unit_test(a_contact_lasts_as_hertz_says),
        cmocka_unit_test(faster_harder_and_lighter_blows_are_brighter),
        cmocka_unit_test(a_blow_at_a_node_leaves_that_mode_out),
        cmocka_unit_test(a_lossy_body_is_noisy_and_a_pebble_only_clicks),
        cmocka_unit_test(bronze_takes_no_noise_from_the_concrete_whose_sounds_it_borrows),
        cmocka_unit_test(only_a_heavy_blow_flexes_a_whole_body),
        cmocka_unit_test(any_blow_has_the_loudness_that_was_asked_for_and_no_high_peak),
        cmocka_unit_test(a_thin_wall_or_a_corner_is_stopped_sooner_than_a_whole_body),
        cmocka_unit_test(a_blow_keeps_its_loudness_when_the_body_lands_or_takes_off_just_after),
        cmocka_unit_test(takes_differ_and_a_seed_repeats),
        cmocka_unit_test(absurd_bodies_and_touches_make_a_finite_sound),
    };
    return cmocka_run_group_tests(tests, specimen_setup, specimen_teardown);
}
