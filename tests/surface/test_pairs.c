#include "tests/surface/fixture.h"

static ScuffPair pair_of(const SurfaceFixture *f, const char *a, const char *b) {
    return surface_pair(f->table, id_named(f, a), id_named(f, b), false);
}

static const char *impact_of(const SurfaceFixture *f, const char *own, const char *other, float speed) {
    const char *name =
        name_of_sound(f, surface_impact_sound(f->table, id_named(f, own), id_named(f, other), speed));
    assert_string_equal(surface_impact_explain(f->table, id_named(f, own), id_named(f, other), speed).name,
                        name);
    return name;
}

static const char *scrape_of(const SurfaceFixture *f, const char *own, const char *other) {
    const char *name = name_of_sound(f, surface_scrape_sound(f->table, id_named(f, own), id_named(f, other)));
    assert_string_equal(surface_scrape_explain(f->table, id_named(f, own), id_named(f, other)).name, name);
    return name;
}

SURFACE_TEST(ties_take_the_mean_and_the_larger) {
    load_surfaces(f, "a { friction 0.9 elasticity 0.5 rollingfriction 0.3 } b { friction 0.1 elasticity 0.2 }"
                     "huge { friction 3e38 elasticity 3e38 }");
    ScuffPair pair = pair_of(f, "a", "b");
    assert_near(pair.friction, 0.3, 1e-7);
    assert_true(pair.restitution == 0.5F && pair.rolling_friction == 0.3F);
    assert_true(pair_of(f, "huge", "huge").friction == 3e38F);
    assert_near(surface_pair(f->table, id_named(f, "a"), id_named(f, "b"), true).restitution, 0.1, 1e-7);
    assert_true(surface_pair(f->table, id_named(f, "a"), id_named(f, "huge"), true).restitution == 1);
}

SURFACE_TEST(the_more_important_side_has_its_way) {
    load_surfaces(f, "grease { friction 0.01 elasticity 0.9\nfrictionimportance 1 }\nsponge { elasticity 0 "
                     "restitutionimportance 2 }");
    ScuffPair pair = pair_of(f, "sponge", "grease");
    assert_true(pair.friction == 0.01F && pair.restitution == 0);
    PairExplanation why = surface_pair_explain(f->table, id_named(f, "sponge"), id_named(f, "grease"), false);
    assert_contains(why.friction.words, "grease's own");
    assert_int_equal(why.friction.place.line, 2);
    assert_contains(why.restitution.words, "restitutionimportance");
}

SURFACE_TEST(against_covers_heirs_and_the_nearest_wins) {
    load_surfaces(f, "ice { frictionimportance 9 } slush { base ice } pack { base slush } stone { }\n"
                     "skate { against { ice { friction 0.01 restitution 0.75 }\nslush { friction 0.2 } } }\n"
                     "blade { base skate against { ice { friction 0.02 } } }");
    scratch_expect_clean(f->scratch);
    assert_true(pair_of(f, "ice", "skate").friction == 0.01F);
    assert_true(pair_of(f, "skate", "pack").friction == 0.2F);
    assert_true(pair_of(f, "skate", "pack").restitution == 0.75F);
    assert_true(pair_of(f, "blade", "ice").friction == 0.02F);
    assert_true(pair_of(f, "blade", "slush").friction == 0.2F);
    assert_true(pair_of(f, "skate", "stone").friction == 0.8F);
    PairReason why =
        surface_pair_explain(f->table, id_named(f, "pack"), id_named(f, "blade"), false).friction;
    assert_string_equal(why.words, "skate has it against slush");
    assert_int_equal(why.place.line, 3);
}

SURFACE_TEST(against_on_both_sides) {
    load_surfaces(
        f,
        "a { against { b { friction 0.9 } default { friction 0.5 } } } b { against { a { friction 0.1 } } }"
        "c { against { a { friction 0.25 } } } d { }");
    assert_near(pair_of(f, "a", "b").friction, 0.3, 1e-7);
    assert_true(pair_of(f, "a", "c").friction == 0.25F);
    assert_true(pair_of(f, "a", "d").friction == 0.5F);
}

SURFACE_TEST(mistakes_in_against) {
    load_surfaces(f, "ice { }\na { against {\nicy { friction 1 }\nice { density 1 } } }");
    expect_told(f, "unknown-surface", 3, "did you mean 'ice'");
    expect_told(f, "unknown-key", 4, "density");
}

SURFACE_TEST(sounds_follow_the_other_side) {
    load_surfaces(
        f, "crate { impacthard hard impactsoft soft scraperough rough scrapesmooth smooth "
           "audioHardMinVelocity 100"
           "  against { bell { impacthard ding } } }"
           "carpet { audiohardnessfactor 0.4 audioroughnessfactor 0.5 } ice { audioroughnessfactor 0.4 }"
           "bell { impacthard dong } ghost { gamematerial X impacthard boo }");
    assert_string_equal(impact_of(f, "crate", "ice", 100), "hard");
    assert_string_equal(impact_of(f, "crate", "ice", 99), "soft");
    assert_string_equal(impact_of(f, "crate", "carpet", 500), "soft");
    assert_string_equal(scrape_of(f, "crate", "carpet"), "rough");
    assert_string_equal(scrape_of(f, "crate", "ice"), "smooth");
    assert_string_equal(impact_of(f, "crate", "bell", 500), "ding");
    assert_string_equal(impact_of(f, "bell", "crate", 500), "dong");
    assert_string_equal(impact_of(f, "crate", "ghost", 500), "");
    assert_string_equal(impact_of(f, "ghost", "crate", 500), "");
    assert_string_equal(scrape_of(f, "crate", "ghost"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        surface_test(ties_take_the_mean_and_the_larger),
        surface_test(the_more_important_side_has_its_way),
        surface_test(against_covers_heirs_and_the_nearest_wins),
        surface_test(against_on_both_sides),
        surface_test(mistakes_in_against),
        surface_test(sounds_follow_the_other_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
