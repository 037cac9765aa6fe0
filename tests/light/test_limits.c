/* Bad keys, and maps and counts that are too large. */
#include "lib/core/random.h"
#include "tests/light/sources.h"

TEST(a_bad_number_is_reported_and_passed_over) {
    static const char *const values[] = {"nan", "inf", "1e30", "-99999999", "bright"};
    LitSource *lit = *state;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        lit_source_bake(lit, "quake", FLOOR,
                        arena_format(&lit->scratch->arena, LIGHT(OVERHEAD "'light' '%s'"), values[i]));
        const Diagnostic *warning = scratch_expect(lit->scratch, "bad-light");
        assert_contains(warning->message, values[i]);
        assert_int_equal(warning->place.line, 12);
        assert_near(floor_light(lit, 0, 0), 86, 0.5);
    }
    scratch_write(lit->scratch, "maps/test.rad", "\nstone 255 nan 255\n");
    lit_source_load(lit, "goldsrc", FLOOR, "");
    assert_int_equal(scratch_expect(lit->scratch, "bad-light")->place.line, 2);
    scratch_write(lit->scratch, "scripts/test.shader", "textures/stone\n{\nq3map_sun 1 1 1\n}\n");
    lit_source_load(lit, "quake3", FLOOR, "");
    assert_int_equal(scratch_expect(lit->scratch, "bad-light")->place.line, 3);
}

static const char *odd_keys(Arena *arena, Random *random, const char *names) {
    static const char *const values[] = {"0",
                                         "1",
                                         "2",
                                         "4",
                                         "5",
                                         "-1",
                                         "1e-30",
                                         "1e7",
                                         "-1e7",
                                         "90",
                                         "0 0 0",
                                         "1e7 1e7 1e7 1e7",
                                         "-1e7 3 1e-20",
                                         "0 0 1",
                                         "nan"};
    const char *keys = "";
    Str rest = str_of(names);
    for (Str name; str_split(&rest, " ", &name);)
        if (random_below(random, 3) == 0)
            keys = arena_format(arena, "%s '%.*s' '%s'", keys, STR_ARGS(name),
                                values[random_below(random, COUNT_OF(values))]);
    return keys;
}

/* The sanitizers watch this for numbers that do not fit where they are put. */
TEST(any_mix_of_extreme_keys_finishes) {
    static const char *const families[] = {"quake", "goldsrc", "quake3"};
    LitSource *lit = *state;
    Arena *arena = &lit->scratch->arena;
    Random random = {1};
    for (int round = 0; round < 150; round++) {
        const char *world = odd_keys(
            arena, &random,
            "_minlight _maxlight _range _gamma _dist _anglescale _dirt _dirtdepth _dirtgain _dirtscale "
            "_dirtangle _bounce _bouncescale _sunlight_mangle _sunlight_penumbra _sunlight_color "
            "_ambient _color _phong_angle _addmin");
        const char *light = odd_keys(
            arena, &random,
            "light _light origin wait delay _color mangle angle angles _softangle _deviance _samples "
            "_falloff style _sun _sunlight2 _cone _cone2 _fade pitch _sky radius scale spawnflags");
        lit_source_bake(
            lit, families[round % 3],
            arena_format(arena, "%s\n" BOX(-16, -16, -16, 32, 32, 0, "stone") BOX(0, 0, 0, 8, 8, 8, "stone"),
                         world),
            arena_format(
                arena, LIGHT(OVERHEAD "'_light' '200'") LIGHT("%s 'targetname' 'a' 'target' 'a'") LIGHT("%s"),
                light, light));
        assert_near(light_bake_progress(lit->bake), 1, 0);
    }
}

static const char *repeated(Arena *arena, const char *text, size_t count) {
    size_t length = strlen(text);
    char *all = ARENA_NEW(arena, char, length *count + 1);
    for (size_t i = 0; i < length * count; i++)
        all[i] = text[i % length];
    return all;
}

TEST(lights_past_the_limits_are_reported) {
    LitSource *lit = *state;
    Arena *arena = &lit->scratch->arena;
    lit_source_load(lit, "quake", FLOOR, repeated(arena, LIGHT(""), LAMP_LIMIT));
    assert_null(scratch_find(lit->scratch, "light-limit"));
    lit_source_load(lit, "quake", FLOOR, repeated(arena, LIGHT(""), LAMP_LIMIT + 1));
    scratch_expect(lit->scratch, "light-limit");
    lit_source_load(lit, "quake", FLOOR, repeated(arena, LIGHT("'_sunlight2' '1'"), SUN_LIMIT / 65 + 1));
    scratch_expect(lit->scratch, "light-limit");
    lit_source_load(lit, "quake", FLOOR, repeated(arena, LIGHT("'_surface' 'stone'"), PATTERN_LIMIT + 1));
    scratch_expect(lit->scratch, "light-limit");
}

TEST(the_spacing_grows_until_any_map_fits) {
    LitSource *lit = *state;
    Arena *arena = &lit->scratch->arena;
    const char *world = "'_sunlight' '200'\n";
    for (int i = 0; i < 40; i++)
        world = arena_format(arena,
                             "%s{\n( -30000 0 0 ) ( -30000 1 0 ) ( -30000 0 1 ) stone 0 0 0 1 1\n"
                             "( 30000 0 0 ) ( 30000 0 1 ) ( 30000 1 0 ) stone 0 0 0 1 1\n"
                             "( 0 -30000 0 ) ( 0 -30000 1 ) ( 1 -30000 0 ) stone 0 0 0 1 1\n"
                             "( 0 30000 0 ) ( 1 30000 0 ) ( 0 30000 1 ) stone 0 0 0 1 1\n"
                             "( 0 0 %d ) ( 1 0 %d ) ( 0 1 %d ) stone 0 0 0 1 1\n"
                             "( 0 0 %d ) ( 0 1 %d ) ( 1 0 %d ) stone 0 0 0 1 1\n}\n",
                             world, 99 * i, 99 * i, 99 * i, 99 * i + 9, 99 * i + 9, 99 * i + 9);
    lit_source_load(lit, "quake", world, "");
    const World *shown = light_bake_world(lit->bake);
    size_t samples = 0;
    for (const WorldFace *face = shown->faces; face < shown->faces + shown->face_count; face++) {
        assert_in_range(face->light_width, 2, CHART_SIDE_LIMIT);
        assert_in_range(face->light_height, 2, CHART_SIDE_LIMIT);
        samples += (size_t)face->light_width * face->light_height;
    }
    assert_in_range(samples, LIGHT_SAMPLE_LIMIT / 4, LIGHT_SAMPLE_LIMIT);
}

int main(void) {
    struct CMUnitTest tests[] = {cmocka_unit_test(a_bad_number_is_reported_and_passed_over),
                                 cmocka_unit_test(any_mix_of_extreme_keys_finishes),
                                 cmocka_unit_test(lights_past_the_limits_are_reported),
                                 cmocka_unit_test(the_spacing_grows_until_any_map_fits)};
    return lit_source_run("limits", tests, COUNT_OF(tests));
}
