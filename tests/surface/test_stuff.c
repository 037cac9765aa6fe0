/* What a surface is to live sound. */
#include "tests/surface/fixture.h"

#define MOD_SCRIPT "scripts/surfaceproperties/mod.txt"

static void load_mod(SurfaceFixture *f, const char *path, const char *script) {
    f->with_bundled = true;
    scratch_write(f->scratch, path, script);
    load_surfaces(f, NULL);
}

SURFACE_TEST(what_comes_only_from_default_is_left_to_the_synth_material) {
    load_surfaces(f,
                  "default { density 2000 thickness 1 stiffness 30 lossfactor 0.02 }\n"
                  "bare { } named { base default } leaf { base brass }\n"
                  "brass { density 8500 thickness 0 stiffness 95 lossfactor 0.001 audioroughnessfactor 7 }");
    const char *const unset[] = {"bare", "named"};
    for (size_t i = 0; i < COUNT_OF(unset); i++) {
        const Surface *surface = surface_named(f, unset[i]);
        assert_true(surface->density == 2000 && surface->thickness == 1);
        Stuff stuff = surface->stuff;
        assert_true(stuff.density == 0 && stuff.stiffness == 0 && stuff.loss_factor == 0 &&
                    stuff.thickness < 0);
    }
    assert_memory_equal(&surface_named(f, "leaf")->stuff, (&(Stuff){8500, 95, 0.001F, 0, 1}), sizeof(Stuff));
    assert_memory_equal(&surface_named(f, "default")->stuff, (&(Stuff){2000, 30, 0.02F, 1, 1}),
                        sizeof(Stuff));
}

SURFACE_TEST(a_value_out_of_range_is_held_to_it_with_a_warning) {
    load_surfaces(f, "a { stiffness 2e11\nlossfactor 0 }\nb { stiffness -1 }");
    expect_told(f, "out-of-range", 1, "to 2000 GPa");
    expect_told(f, "out-of-range", 2, "lossfactor");
    expect_told(f, "out-of-range", 3, "-1 is read as");
    assert_true(surface_named(f, "a")->stuff.stiffness == 2000);
    assert_true(surface_named(f, "a")->stuff.loss_factor > 0 && surface_named(f, "b")->stuff.stiffness > 0);
}

SURFACE_TEST(a_script_without_stiffness_still_says_how_stiff_each_surface_is) {
    load_mod(f, MAIN_SCRIPT,
             "default { gamematerial C impacthard Default.ImpactHard audiohardnessfactor 1 }\n"
             "timber { impacthard wood.impacthard audiohardnessfactor 0.25 }\n"
             "iron { gamematerial M impacthard Mine.Clang }\n"
             "felt { audiohardnessfactor 0.1 } plain { } ball { stiffness 0.3 impacthard \"\" }");
    const SurfaceTable *bundled = f->table->bundled;
    assert_true(surface_named(f, "timber")->contact_stiffness ==
                surface_at(bundled, scuff_surfaces_find(bundled, "wood"))->stiffness);
    assert_near(surface_named(f, "iron")->contact_stiffness, 200, 10);
    assert_true(surface_named(f, "felt")->contact_stiffness < 0.01F);
    assert_near(surface_named(f, "plain")->contact_stiffness, 30, 1);
    assert_true(surface_named(f, "ball")->contact_stiffness == 0.3F);
}

SURFACE_TEST(steps_are_live_with_a_stiffness_and_no_named_step) {
    load_mod(
        f, MOD_SCRIPT,
        "gong { stiffness 110 } tiled { base gong } lettered { stiffness 9 gamematerial W }\n"
        "shod { stiffness 110 walkleft Wood.StepLeft } oak { base wood stiffness 12 } plain { density 9 }");
    const char *const live[] = {"gong", "tiled", "lettered"}, *const sampled[] = {"shod", "oak", "plain"};
    for (size_t i = 0; i < COUNT_OF(live); i++)
        assert_true(surface_named(f, live[i])->has_live_steps &&
                    !surface_named(f, sampled[i])->has_live_steps);
}

SURFACE_TEST(every_bundled_surface_that_sounds_has_both_keys_and_keeps_its_steps) {
    load_mod(f, MOD_SCRIPT, "");
    scratch_expect_clean(f->scratch);
    for (SurfaceId id = 0; id < surface_count(f->table); id++) {
        const Surface *surface = surface_at(f->table, id);
        require(!surface->has_live_steps, "%s has live steps", surface->name);
        if (surface->letter == 'X')
            continue;
        /* Sound goes at some 10 m/s in a jelly, and at 6,000 in the stiffest of these. */
        float speed = sqrtf(surface->stuff.stiffness * 1e9F / surface->density);
        require(speed > 5 && speed < 6000 && surface->stuff.loss_factor > 0, "%s has %g m/s", surface->name,
                speed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        surface_test(what_comes_only_from_default_is_left_to_the_synth_material),
        surface_test(a_value_out_of_range_is_held_to_it_with_a_warning),
        surface_test(a_script_without_stiffness_still_says_how_stiff_each_surface_is),
        surface_test(steps_are_live_with_a_stiffness_and_no_named_step),
        surface_test(every_bundled_surface_that_sounds_has_both_keys_and_keeps_its_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
