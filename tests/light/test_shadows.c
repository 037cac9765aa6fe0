/* What casts a shadow, where samples are taken, and which styles they have. */
#include "tests/light/sources.h"

#define UP v3(0, 0, 1)
#define SUN "'_sunlight' '200'\n"
#define ROOF(texture) BOX(-64, -64, 64, 64, 64, 80, texture)
#define ENTITY(class, keys, brushes) "{ 'classname' '" class "' " keys "\n" brushes "}\n"

TEST(only_opaque_solids_cast_shadows) {
    static const struct {
        const char *brush, *others;
        bool casts;
    } cases[] = {{ROOF("stone"), "", true},
                 {ROOF("skip"), "", true},
                 {ROOF("clip"), "", false},
                 {ROOF("*water"), "", false},
                 {ROOF("{grate"), "", false},
                 {"", ENTITY("func_detail", "", ROOF("stone")), true},
                 {"", ENTITY("func_detail", "'_shadow' '-1'", ROOF("stone")), false},
                 {"", ENTITY("func_detail_illusionary", "'_shadow' '1'", ROOF("stone")), true},
                 {"", ENTITY("func_door", "", ROOF("stone")), false},
                 {"", ENTITY("func_wall", "'_shadow' '1'", ROOF("stone")), true},
                 {"", ENTITY("trigger_once", "", ROOF("trigger")), false}};
    LitSource *lit = *state;
    Arena *arena = &lit->scratch->arena;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lit_source_bake(lit, "quake", arena_format(arena, SUN FLOOR "%s", cases[i].brush),
                        arena_format(arena, LIGHT(OVERHEAD) "%s", cases[i].others));
        float got = floor_light(lit, 0, 0);
        require(fabsf(got - (cases[i].casts ? 0.0F : 186)) <= 1, "case %zu gives %g", i, got);
        assert_true(floor_light(lit, 240, 240) >= 99);
    }
}

TEST(a_shadow_ends_where_the_geometry_says) {
    LitSource *lit = *state;
    /* The roof's edges are 63 and 79 units over the light's level, so its shadow runs from -1 to 143. */
    lit_source_bake(lit, "quake",
                    "'_sunlight' '200' '_sunlight_mangle' '0 -45 0' '_anglescale' '0'\n" FLOOR ROOF("stone"),
                    "");
    static const float expected[][2] = {{-16, 100}, {0, 50}, {16, 0}, {128, 0}, {144, 50}, {160, 100}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_near(floor_light(lit, expected[i][0], 0), expected[i][1], 0.5);
}

TEST(the_sun_comes_from_the_first_sky) {
    LitSource *lit = *state;
    lit_source_bake(
        lit, "quake",
        SUN FLOOR BOX(-256, -256, 32, 0, 256, 48, "sky1") BOX(-256, -256, 64, 256, 256, 80, "stone"), "");
    assert_near(floor_light(lit, -128, 0), 100, 0.1);
    assert_near(floor_light(lit, 128, 0), 0, 0);
}

TEST(quake3_glass_casts_no_shadow) {
    LitSource *lit = *state;
    scratch_write(lit->scratch, "scripts/test.shader", "textures/glass\n{\nsurfaceparm trans\n}\n");
    lit_source_bake(lit, "quake3", FLOOR ROOF("glass"), LIGHT(OVERHEAD));
    assert_near(floor_light(lit, 0, 0), 137, 1);
    lit_source_bake(lit, "quake3", FLOOR ROOF("common/caulk"), LIGHT(OVERHEAD));
    assert_near(floor_light(lit, 0, 0), 0, 0);
}

/* The lamp gives the same to all that it sees, so any other value is a seam or a leak. */
TEST(a_thin_wall_has_no_seam_and_no_leak) {
    static const char *const walls[] = {BOX(0, -256, -16, 2, 256, 256, "stone"),
                                        BOX(5, -256, 0, 7, 256, 256, "stone"),
                                        BOX(11, -256, 0, 13, 256, 256, "stone")};
    static const float starts[] = {0, 5, 11};
    LitSource *lit = *state;
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        lit_source_bake(lit, "quake", arena_format(&lit->scratch->arena, FLOOR "%s", walls[i]),
                        LIGHT("'origin' '-100 0 100' 'delay' '3' '_anglescale' '0'"));
        for (int away = 0; away < 24; away++) {
            assert_near(floor_light(lit, starts[i] - 0.1F - (float)away, 37), 150, 0.1);
            assert_near(floor_light(lit, starts[i] + 2.1F + (float)away, 37), 0, 0);
            assert_near(light_on(lit, 0, v3(starts[i], 37, 0.1F + (float)away), v3(-1, 0, 0), 0).y, 150, 0.1);
            assert_near(light_on(lit, 0, v3(starts[i] + 2, 37, 0.1F + (float)away), v3(1, 0, 0), 0).y, 0, 0);
        }
    }
}

TEST(faces_in_one_plane_meet_without_a_seam) {
    LitSource *lit = *state;
    lit_source_bake(lit, "quake",
                    BOX(-256, -256, -16, 21, 256, 0, "stone") BOX(21, -256, -16, 256, 256, 0, "wood"),
                    LIGHT("'origin' '-20 0 40' 'delay' '2' 'light' '60'"));
    assert_in_range(floor_light(lit, 21, 0), 50, 250);
    assert_near(floor_light(lit, 20.7F, 0), floor_light(lit, 21.3F, 0), 3);
}

TEST(a_brush_entity_is_lit_where_it_starts) {
    LitSource *lit = *state;
    lit_source_bake(lit, "quake", FLOOR,
                    LIGHT("'origin' '128 0 161'")
                        ENTITY("func_door_rotating", "'_minlight' '40'",
                               BOX(96, -32, -8, 160, 32, 32, "stone") BOX(120, -8, 8, 136, 8, 24, "origin")));
    assert_near(light_on(lit, 1, v3(0, 0, 16), UP, 0).y, 86, 1);
    assert_near(light_on(lit, 1, v3(0, 0, -24), v3(0, 0, -1), 0).y, 20, 0.1); /* This side is in the floor. */
}

/* It is a parabola over x = -128..128, whose top is at z = 64. */
#define ARCH                                                                                                 \
    "{\npatchDef2\n{\nstone\n( 3 3 0 0 0 )\n(\n"                                                             \
    "( ( -128 -64 0 0 0 ) ( -128 0 0 0 1 ) ( -128 64 0 0 2 ) )\n"                                            \
    "( ( 0 -64 128 1 0 ) ( 0 0 128 1 1 ) ( 0 64 128 1 2 ) )\n"                                               \
    "( ( 128 -64 0 2 0 ) ( 128 0 0 2 1 ) ( 128 64 0 2 2 ) )\n)\n}\n}\n"

TEST(a_patch_is_lit_by_its_curve_and_casts_a_shadow) {
    LitSource *lit = *state;
    lit_source_bake(lit, "quake3", FLOOR ARCH,
                    LIGHT("'origin' '0 0 500' 'target' 'aim' '_sun' '1' 'light' '200'")
                        ENTITY("info_null", "'targetname' 'aim' 'origin' '0 0 0'", ""));
    for (int step = -3; step <= 3; step++) {
        float x = 32 * (float)step;
        Vec3 normal = v3_unit(v3(x / 128, 0, 1));
        assert_near(light_on(lit, 0, v3(x, 10, 64 - x * x / 256), normal, 0).y, 200 * normal.z, 3);
    }
    assert_near(floor_light(lit, 0, 0), 0, 0);
    assert_near(floor_light(lit, 0, 128), 200, 0.1);
}

TEST(phong_rounds_an_edge) {
    LitSource *lit = *state;
    const char *sun = "'_sunlight' '400' '_anglescale' '1'\n" BOX(500, 0, 0, 516, 16, 16, "stone");
    lit_source_bake(lit, "quake", sun, ENTITY("func_detail", "'_phong' '1'", ROOF("stone")));
    assert_near(light_on(lit, 0, v3(63, 63, 80), UP, 0).y, 200, 0.1); /* A right angle stays sharp. */
    lit_source_bake(lit, "quake", sun, ENTITY("func_detail", "'_phong_angle' '100'", ROOF("stone")));
    assert_near(light_on(lit, 0, v3(64, 64, 80), UP, 0).y, 200 / sqrt(3), 5);
    assert_near(light_on(lit, 0, v3(0, 0, 80), UP, 0).y, 200, 3);
}

TEST(named_lights_get_the_styles_that_the_game_reads) {
    LitSource *lit = *state;
    lit_source_bake(lit, "quake", FLOOR,
                    LIGHT(OVERHEAD "'light' '148'") LIGHT(OVERHEAD "'light' '168' 'style' '5'")
                        LIGHT(OVERHEAD "'light' '188' 'targetname' 'a' 'style' '2'")
                            LIGHT(OVERHEAD "'light' '208' 'targetname' 'b'")
                                LIGHT(OVERHEAD "'light' '148' 'targetname' 'a'")
                                    LIGHT(OVERHEAD "'light' '138' 'style' '7'"));
    static const int expected[][2] = {{0, 10},  {5, 20}, {32, 40},
                                      {33, 40}, {2, 0},  {7, 0}}; /* The dimmest goes. */
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_near(light_on(lit, 0, v3(0, 0, 0), UP, expected[i][0]).y, expected[i][1], 0.5);
    assert_contains(lit->world->map.entity_text, "\"33\"");

    float styles[LIGHT_STYLES] = {[0] = 1, [33] = 1};
    WorldLight light = world_light_at(light_bake_world(lit->bake), v3(0, 0, 40), styles);
    assert_near(255 * (light.ambient.y + light.directed.y), 50, 1);
}

int main(void) {
    struct CMUnitTest tests[] = {cmocka_unit_test(only_opaque_solids_cast_shadows),
                                 cmocka_unit_test(a_shadow_ends_where_the_geometry_says),
                                 cmocka_unit_test(the_sun_comes_from_the_first_sky),
                                 cmocka_unit_test(quake3_glass_casts_no_shadow),
                                 cmocka_unit_test(a_thin_wall_has_no_seam_and_no_leak),
                                 cmocka_unit_test(faces_in_one_plane_meet_without_a_seam),
                                 cmocka_unit_test(a_brush_entity_is_lit_where_it_starts),
                                 cmocka_unit_test(a_patch_is_lit_by_its_curve_and_casts_a_shadow),
                                 cmocka_unit_test(phong_rounds_an_edge),
                                 cmocka_unit_test(named_lights_get_the_styles_that_the_game_reads)};
    return lit_source_run("shadows", tests, COUNT_OF(tests));
}
