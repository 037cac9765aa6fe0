/* Each compiler's lights give the values that its formulas do. */
#include "tests/light/sources.h"

#define UP v3(0, 0, 1)
#define ROOT_HALF 0.70710678

typedef struct Case {
    const char *world, *others;
    float x; /* The light is read on the floor, this far from its middle. */
    double expected;
} Case;

static void check_cases(LitSource *lit, const char *family, const Case *cases, size_t count) {
    for (const Case *one = cases; one < cases + count; one++) {
        lit_source_bake(lit, family, arena_format(&lit->scratch->arena, "%s\n" FLOOR, one->world),
                        one->others);
        float got = floor_light(lit, one->x, 0);
        require(fabs(got - one->expected) <= 1 + 0.01 * one->expected, "%s %s gives %g at %g, not %g",
                one->world, one->others, got, one->x, one->expected);
        require(!scratch_find(lit->scratch, "bad-light"), "%s %s is reported", one->world, one->others);
    }
}

TEST(quake_lamps) {
    const double far = 128 / ROOT_HALF, slant = 0.5 + 0.5 * ROOT_HALF;
    const Case cases[] = {
        {"", LIGHT(OVERHEAD), 0, (300 - 128) / 2.0},
        {"", LIGHT(OVERHEAD), 128, (300 - far) * slant / 2},
        {"", "{ 'classname' 'light_torch_small_walltorch' 'light' '400' 'wait' '2' " OVERHEAD "}", 0, 72},
        {"", LIGHT(OVERHEAD "'_falloff' '256'"), 0, 75},
        {"", LIGHT(OVERHEAD "'delay' '1'"), 128, 150 * ROOT_HALF * slant},
        {"", LIGHT(OVERHEAD "'delay' '2' 'wait' '2'"), 0, 150 / 4.0},
        {"", LIGHT(OVERHEAD "'delay' 'inverse2'"), 128, 75 * slant},
        {"", LIGHT(OVERHEAD "'delay' '3'"), 128, 150 * slant},
        {"", LIGHT(OVERHEAD "'delay' '4' 'light' '200'") LIGHT(OVERHEAD), 128, 100},
        {"", LIGHT(OVERHEAD "'delay' '5'"), 0, 150 / 4.0},
        {"", LIGHT(OVERHEAD "'_color' '255 51 0'"), 0, 86 * 0.2},
        {"", LIGHT(OVERHEAD "'_color' '1 0.5 0'"), 0, 43},
        {"", LIGHT(OVERHEAD "'delay' '3' '_anglescale' '1'"), 128, 150 * ROOT_HALF},
        {"'_anglescale' '0'", LIGHT(OVERHEAD "'delay' '3'"), 128, 150},
        {"'_range' '1' '_dist' '2'", LIGHT(OVERHEAD), 0, 44},
        {"'_gamma' '2'", LIGHT(OVERHEAD), 0, 255 * sqrt(86 / 255.0)},
        {"'_maxlight' '50'", LIGHT(OVERHEAD), 0, 50},
        {"'_minlight' '60'", LIGHT(OVERHEAD), 0, 86},
        {"'light' '200'", LIGHT(OVERHEAD), 0, 100},
        {"'_minlight' '60' '_addmin' '1'", LIGHT(OVERHEAD), 0, 116},
        {"'_minlight' '200'", LIGHT(OVERHEAD "'light' '-228'"), 0, 50},
        {"", LIGHT("'origin' '0 0 -1' 'delay' '4'"), 64, 150}, /* It is moved out of the floor. */
    };
    check_cases(*state, "quake", cases, COUNT_OF(cases));
}

#define TARGET "{ 'classname' 'info_null' 'targetname' 'aim' 'origin' '128 0 1' }\n"

TEST(quake_spotlights_and_suns) {
    const double slant = 0.5 + 0.5 * ROOT_HALF, degree = RADIANS_PER_DEGREE;
    const double sky =
        (1 + 16 * (sin(9 * degree) + sin(27 * degree) + sin(45 * degree) + sin(63 * degree))) / 65;
    const Case cases[] = {
        {"", LIGHT(OVERHEAD "'mangle' '0 -90 0'"), 0, 86},
        {"", LIGHT(OVERHEAD "'mangle' '0 -90 0'"), 64, 0},
        {"", LIGHT(OVERHEAD "'mangle' '0 -90 0' 'angle' '120' 'delay' '3'"), 128, 150 * slant},
        {"", LIGHT(OVERHEAD "'mangle' '0 -90 0' 'angle' '180' '_softangle' '0.1' 'delay' '3'"), 128,
         150 * slant * ROOT_HALF},
        {"", LIGHT(OVERHEAD "'target' 'aim' 'delay' '3'") TARGET, 128, 150 * slant},
        {"", LIGHT(OVERHEAD "'target' 'aim' 'delay' '3'") TARGET, 0, 0},
        {"", LIGHT(OVERHEAD "'target' 'aim' '_sun' '1' 'light' '200'") TARGET, -200, 100 * slant},
        {"'_sunlight' '200'", "", 0, 100},
        {"'_sunlight' '200' '_sunlight_mangle' '70 -30 0'", "", 0, 75},
        {"'_sunlight' '200' '_sunlight_penumbra' '4'", "", 0, 100},
        {"'_sunlight' '200' '_sun2' '100' '_sun2_color' '255 128 0'", "", 0, 125},
        {"'_sunlight2' '200'", "", 0, 50 + 50 * sky},
        {"'_sunlight3' '200'", "", 0, 0},
    };
    check_cases(*state, "quake", cases, COUNT_OF(cases));
}

static double hlrad_sample(double light) {
    return 255 * pow(2 * light / 255, 0.55);
}

TEST(goldsrc_lights) {
    const double below = 50.0 * 50 * 50 / 10 / (128 * 128), bright = 8 * below * 8;
    const Case cases[] = {
        {"", LIGHT(OVERHEAD "'_light' '50'"), 0, hlrad_sample(below)},
        {"", LIGHT(OVERHEAD "'_light' '255 255 255 200' 'light' '7'"), 0, hlrad_sample(bright)},
        {"", LIGHT(OVERHEAD "'_light' '200 100 0' '_fade' '2'"), 128, hlrad_sample(bright * ROOT_HALF / 8)},
        {"", "{ 'classname' 'light_spot' '_light' '200' 'pitch' '-90' '_cone' '50' " OVERHEAD "}", 128,
         hlrad_sample(bright / 4)},
        {"", "{ 'classname' 'light_spot' '_light' '200' 'angles' '-90 0 0' '_cone2' '30' " OVERHEAD "}", 128,
         0},
        {"", "{ 'classname' 'light_environment' '_light' '80' 'pitch' '-30' }", 0, hlrad_sample(40 + 10)},
        {"", "{ 'classname' 'light_environment' '_light' '80' 'pitch' '-30' '_diffuse_light' '0' }", 0,
         hlrad_sample(40)},
        {"", LIGHT(OVERHEAD), 0, 86}, /* This one is written for ericw-tools. */
    };
    check_cases(*state, "goldsrc", cases, COUNT_OF(cases));
}

/* Its underside is 64 units square, and 128 over the floor's light. Light leaves it from a unit below. */
#define PANEL(texture) BOX(-32, -32, 130, 32, 32, 131, texture)
/* That much of all that the middle of the floor sees is the panel. */
#define PANEL_SHARE 0.0735

TEST(goldsrc_texlights) {
    LitSource *lit = *state;
    scratch_write(lit->scratch, "lights.rad", "// Ours\r\n~LAMP 255 255 255 400\r\n{other 1 2 3\r\n");
    lit_source_bake(lit, "goldsrc", FLOOR PANEL("~lamp"), "");
    assert_near(floor_light(lit, 0, 0), hlrad_sample(400 * PANEL_SHARE), 3);
    assert_near(light_on(lit, 0, v3(0, 0, 130), v3(0, 0, -1), 0).y, 255, 0.1);
    lit_source_bake(lit, "goldsrc", FLOOR PANEL("~lamp"), "{ 'classname' 'info_texlights' '~lamp' '100' }");
    assert_near(floor_light(lit, 0, 0), hlrad_sample(100 * PANEL_SHARE), 3);
}

TEST(quake_surface_lights) {
    LitSource *lit = *state;
    lit_source_bake(
        lit, "quake", FLOOR PANEL("lamp"),
        LIGHT("'_surface' 'lamp' '_surface_offset' '1' '_surface_spotlight' '1' 'origin' '200 0 20'"));
    assert_near(floor_light(lit, 0, 0), 86, 1);
    assert_near(floor_light(lit, 200, 0), 0, 0);
}

TEST(quake3_lights) {
    const double below = 300.0 * 7500 / (128 * 128);
    const Case cases[] = {
        {"", LIGHT(OVERHEAD), 0, below},
        {"", LIGHT(OVERHEAD "'light' '100' 'scale' '2' '_color' '0.5 0.25 0'"), 0, below / 3},
        {"", LIGHT(OVERHEAD), 128, below / 2 * ROOT_HALF},
        {"", LIGHT(OVERHEAD "'spawnflags' '2'"), 128, below / 2},
        {"", LIGHT(OVERHEAD "'spawnflags' '1'"), 0, 300 * 7500 / 8000.0 - 128},
        {"", LIGHT(OVERHEAD "'target' 'aim'") TARGET, 128, below / 2 * ROOT_HALF},
        {"", LIGHT(OVERHEAD "'target' 'aim'") TARGET, 0, 0},
        {"", LIGHT(OVERHEAD "'target' 'aim' '_sun' '1' 'light' '100'") TARGET, 0, 100 * ROOT_HALF},
        {"'ambient' '40' '_color' '1 0.5 1'", LIGHT(OVERHEAD), 0, below + 20},
        {"'_minlight' '60'", LIGHT(OVERHEAD), 128, 60},
    };
    check_cases(*state, "quake3", cases, COUNT_OF(cases));
}

TEST(quake3_shaders) {
    LitSource *lit = *state;
    scratch_write(
        lit->scratch, "scripts/test.shader",
        "textures/lamp\n{\nq3map_surfacelight 1000\nq3map_backsplash 0 0\nq3map_lightRGB 0 1 0.5\n}\n"
        "textures/sun\n{\nsurfaceparm sky\nq3map_sun 0 2 0 100 45 30\n}\n"
        "textures/haze\n{\nsurfaceparm sky\nq3map_skylight 100 5\n}\n");
    lit_source_bake(lit, "quake3", FLOOR PANEL("lamp"), "");
    Vec3 light = light_on(lit, 0, v3(0, 0, 0), UP, 0);
    assert_near(light.y, 750 * PANEL_SHARE, 2);
    assert_near(light.z, light.y / 2, 1);
    assert_near(light.x, 0, 0);
    lit_source_bake(lit, "quake3", FLOOR BOX(-999, -999, 200, 999, 999, 216, "sun"), "");
    assert_near(floor_light(lit, 0, 0), 50, 1);
    lit_source_bake(lit, "quake3", FLOOR BOX(-999, -999, 200, 999, 999, 216, "haze"), "");
    assert_near(floor_light(lit, 0, 0), 56, 1);
}

/* The foot of a long wall sees it over half of its directions. */
TEST(dirt_darkens_corners) {
    LitSource *lit = *state;
    const char *wall = BOX(16, -256, 0, 32, 256, 256, "stone");
    Arena *arena = &lit->scratch->arena;
    lit_source_bake(lit, "quake", arena_format(arena, "'_minlight' '200' '_dirt' '1'\n" FLOOR "%s", wall),
                    "");
    assert_near(floor_light(lit, -160, 0), 100, 0);
    assert_in_range(floor_light(lit, 15, 0), 55, 70);
    lit_source_bake(
        lit, "quake",
        arena_format(arena, "'_minlight' '200' '_dirt' '1' '_minlight_dirt' '-1'\n" FLOOR "%s", wall), "");
    assert_near(floor_light(lit, 15, 0), 100, 0);
}

/* The floor is in full sun, but for the slab's own small shadow, and fills nearly all that the slab sees. */
TEST(light_bounces_if_the_map_asks) {
    LitSource *lit = *state;
#define SLAB BOX(-1024, -1024, -16, 1024, 1024, 0, "stone") BOX(-8, -8, 96, 8, 8, 100, "stone")
    lit_source_bake(lit, "quake", "'_sunlight' '200'\n" SLAB, "");
    assert_near(light_on(lit, 0, v3(0, 0, 96), v3(0, 0, -1), 0).y, 0, 0);
    lit_source_bake(lit, "quake", "'_sunlight' '200' '_bounce' '1'\n" SLAB, "");
    assert_near(light_on(lit, 0, v3(0, 0, 96), v3(0, 0, -1), 0).y, 100 * 0.5 * 1.2, 4);
}

TEST(a_brush_may_have_a_least_light_of_its_own) {
    LitSource *lit = *state;
    lit_source_bake(lit, "quake", "'_minlight' '20' '_minlight_color' '1 0.5 1'\n" FLOOR,
                    "{ 'classname' 'func_detail' '_minlight' '200'\n" BOX(0, 0, 0, 32, 32, 32, "stone") "}");
    assert_near(floor_light(lit, -64, 0), 5, 0.1);
    assert_near(light_on(lit, 0, v3(16, 16, 32), UP, 0).y, 50, 0.1);
}

int main(void) {
    struct CMUnitTest tests[] = {cmocka_unit_test(quake_lamps),
                                 cmocka_unit_test(a_brush_may_have_a_least_light_of_its_own),
                                 cmocka_unit_test(quake_spotlights_and_suns),
                                 cmocka_unit_test(quake_surface_lights),
                                 cmocka_unit_test(goldsrc_lights),
                                 cmocka_unit_test(goldsrc_texlights),
                                 cmocka_unit_test(quake3_lights),
                                 cmocka_unit_test(quake3_shaders),
                                 cmocka_unit_test(dirt_darkens_corners),
                                 cmocka_unit_test(light_bounces_if_the_map_asks)};
    return lit_source_run("formulas", tests, COUNT_OF(tests));
}
