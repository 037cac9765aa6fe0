/* Maps of the three families, drawn and read back. */
#include "tests/render/studio.h"

enum { NEUTRAL_LIGHT = 124 }; /* the sample at which a Quake texture keeps its colours */

/* Over a plain stretch of the lab's floor, painted with those indices. */
static uint8_t *quake_floor(Studio *studio, uint8_t light, const char *keys, const char *name, uint8_t left,
                            uint8_t right) {
    studio_use_lab(studio, "lab29", light, keys);
    studio_look_down(studio, 0, -1000);
    return studio_retexture(studio, "lab_floor", name, left, right);
}

static Pixel load_and_shoot(Studio *studio) {
    studio_load(studio);
    return studio_shoot(studio);
}

TEST(quake_light_follows_its_styles_and_spares_fullbrights) {
    Studio *studio = *state;
    quake_floor(studio, NEUTRAL_LIGHT, "", "floor", INDEX_GREY_123, INDEX_FULLBRIGHT_RED);
    studio->scene.eye.z = 32;
    studio_load(studio);
    scratch_expect_clean(studio->scratch);
    for (int halves = 0; halves <= 4; halves++) {
        studio->styles[0] = (float)halves / 2;
        studio_shoot(studio);
        assert_in_range(studio_count(studio, GREY((uint8_t)(123 * halves / 2)), 2), 1800, 2048);
        assert_in_range(studio_count(studio, RED, 2), 1800, 2048);
    }
}

TEST(textures_come_from_the_first_wad_that_has_them) {
    Studio *studio = *state;
    uint8_t *header =
        quake_floor(studio, NEUTRAL_LIGHT, "\"wad\" \"gone.wad;c:/q/one.wad;two.wad\"", "floor", 0, 0);
    memset(header + 24, 0, 16);
    write_bytes(studio->scratch, "maps/one.wad", make_wad("FLOOR", INDEX_BLUE, false));
    write_bytes(studio->scratch, "two.wad", make_wad("floor", INDEX_GREY_123, false));
    assert_pixel(load_and_shoot(studio), BLUE, 2);
    scratch_expect_clean(studio->scratch);
    write_bytes(studio->scratch, "maps/one.wad", make_wad("floor", 255, true));
    renderer_reload(studio->renderer);
    assert_pixel(studio_shoot(studio), RGB(255, 0, 255), 2);
}

TEST(all_that_is_missing_gets_one_warning_and_a_grey_stand_in) {
    Studio *studio = *state;
    studio_use_lab(studio, "lab30", 186, "\"wad\" \"\\half-life\\valve\\halflife.wad\"");
    memset(studio_retexture(studio, "lab_floor", "floor", 0, 0) + 24, 0, 16);
    memset(studio_retexture(studio, "lab_wall", "wall", 0, 0) + 24, 0, 16);
    studio_look_down(studio, 16, -1008);
    assert_pixel(load_and_shoot(studio), GREY(140), 10);
    assert_int_equal(studio->scratch->log.entries.count, 1);
    const char *message = scratch_expect(studio->scratch, "missing-texture")->message;
    assert_contains(message, "floor, wall");
    assert_contains(message, "halflife.wad");
}

TEST(saved_images_and_materials_show_after_a_reload) {
    Studio *studio = *state;
    quake_floor(studio, NEUTRAL_LIGHT, "", "floor", INDEX_BLUE, INDEX_BLUE);
    assert_pixel(load_and_shoot(studio), BLUE, 2);
    const Pixel colours[] = {RED, GREEN};
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        write_picture(studio->scratch, "textures/floor.png", colours[i], colours[i]);
        files_poll_changes(studio->scratch->files);
        renderer_reload(studio->renderer);
        assert_pixel(studio_shoot(studio), colours[i], 2);
    }
    scratch_write(studio->scratch, "textures/floor.png", "half saved");
    renderer_reload(studio->renderer);
    assert_pixel(studio_shoot(studio), GREEN, 2);
    write_picture(studio->scratch, "textures/other.tga", WHITE, WHITE);
    scratch_write(studio->scratch, "textures/floor.mat", "{\ndiffusemap other.tga\n}");
    files_poll_changes(studio->scratch->files);
    renderer_reload(studio->renderer);
    assert_pixel(studio_shoot(studio), WHITE, 2);
}

TEST(animated_textures_show_five_frames_a_second) {
    Studio *studio = *state;
    quake_floor(studio, NEUTRAL_LIGHT, "", "+1x", INDEX_BLUE, INDEX_BLUE);
    studio_retexture(studio, "lab_thin", "+0X", INDEX_GREY_123, INDEX_GREY_123);
    studio_load(studio);
    for (int frame = 0; frame < 4; frame++) {
        studio->scene.time = 0.1 + 0.2 * frame;
        assert_pixel(studio_shoot(studio), frame % 2 ? BLUE : GREY(123), 2);
    }
}

TEST(tool_textures_are_hidden_and_cut_outs_have_holes) {
    Studio *studio = *state;
    quake_floor(studio, NEUTRAL_LIGHT, "", "trigger", INDEX_BLUE, INDEX_BLUE);
    assert_pixel(load_and_shoot(studio), BLACK, 0);
    quake_floor(studio, NEUTRAL_LIGHT, "", "{grate", INDEX_BLUE, INDEX_HOLE);
    studio->scene.eye.z = 32;
    load_and_shoot(studio);
    assert_in_range(studio_count(studio, BLUE, 2), 1950, 2150);
    assert_int_equal(studio_count(studio, BLUE, 2) + studio_count(studio, BLACK, 0),
                     STUDIO_SIDE * STUDIO_SIDE);
}

TEST(water_is_translucent_and_colours_the_view_from_within) {
    Studio *studio = *state;
    quake_floor(studio, NEUTRAL_LIGHT, "\"wateralpha\" \"0.5\"", "floor", INDEX_FULLBRIGHT_RED,
                INDEX_FULLBRIGHT_RED);
    studio_retexture(studio, "*water", "*water", INDEX_BLUE, INDEX_BLUE);
    studio_look_down(studio, 1536, 1536);
    assert_pixel(load_and_shoot(studio), RGB(128, 0, 128), 2);
    studio->scene.eye.z = -200;
    studio->snapshot.view.liquid = CONTENTS_WATER;
    Pixel floor = studio_shoot(studio);
    assert_true(floor.r > 120 && floor.r < 200 && floor.b > 30 && floor.g == 0);
}

TEST(water_ripples) {
    Studio *studio = *state;
    studio_use_lab(studio, "lab29", NEUTRAL_LIGHT, "\"wateralpha\" \"1\"");
    studio_retexture(studio, "*water", "*water", INDEX_BLUE, INDEX_GREY_123);
    studio_look_down(studio, 1536, 1536);
    studio_load(studio);
    int blue = 0;
    for (int second = 0; second < 6; second++) {
        studio->scene.time = second;
        blue += studio_shoot(studio).b > 190;
    }
    assert_in_range(blue, 1, 5);
}

TEST(fog_thickens_with_distance) {
    Studio *studio = *state;
    quake_floor(studio, NEUTRAL_LIGHT, "\"fog\" \"0.64 0 1 0\"", "floor", INDEX_BLUE, INDEX_BLUE);
    assert_pixel(load_and_shoot(studio), RGB(0, 161, 94), 2); /* 1/e is left at 100 units */
}

TEST(a_quake_sky_shows_its_far_layer_through_its_near_one) {
    Studio *studio = *state;
    quake_floor(studio, 0, "", "sky1", 0, INDEX_BLUE);
    assert_pixel(load_and_shoot(studio), BLUE, 0);
    quake_floor(studio, 0, "", "sky1", INDEX_GREY_123, INDEX_BLUE);
    assert_pixel(load_and_shoot(studio), GREY(123), 0);
}

TEST(a_goldsrc_sky_has_each_side_in_its_place_and_upright) {
    Studio *studio = *state;
    static const struct {
        const char *path;
        Vec3 angles;
    } sides[] = {{"gfx/env/dayrt.tga", {0, 0, 0}},   {"gfx/env/daybk.png", {0, 90, 0}},
                 {"gfx/env/daylf.tga", {0, 180, 0}}, {"gfx/env/dayft.tga", {0, 270, 0}},
                 {"gfx/env/dayup.tga", {-90, 0, 0}}, {"gfx/env/daydn.tga", {90, 0, 0}}};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        write_picture(studio->scratch, sides[i].path, GREY((uint8_t)(40 * i)), RED);
    studio_use_lab(studio, "lab30", 0, "\"skyname\" \"day\"");
    studio_retexture(studio, "lab_wall", "sky", 0, 0);
    studio_retexture(studio, "lab_floor", "sky", 0, 0);
    studio->scene.eye = v3(0, -1000, 600);
    studio_load(studio);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        studio->scene.angles = sides[i].angles;
        studio_shoot(studio);
        assert_pixel(studio_pixel(studio, STUDIO_CENTRE, STUDIO_CENTRE - 4), GREY((uint8_t)(40 * i)), 1);
        assert_pixel(studio_pixel(studio, STUDIO_CENTRE, STUDIO_CENTRE + 4), RED, 1);
    }
}

TEST(the_surface_view_tints_each_texture) {
    Studio *studio = *state;
    quake_floor(studio, NEUTRAL_LIGHT, "", "floor", INDEX_GREY_123, INDEX_GREY_123);
    const uint32_t surfaces[] = {0, 1};
    const Colour tints[] = {{1, 0, 0, 1}, {0, 1, 0, 1}};
    studio->snapshot.texture_surfaces = surfaces;
    studio->snapshot.texture_count = studio->snapshot.surface_count = 2;
    studio->scene.surface_tints = tints;
    assert_pixel(load_and_shoot(studio), RGB(0, 200, 0), 2); /* shaded, so that shapes still show */
}

/* The arena's stone floor, lit by a page whose samples are all 32: half of full light. */
static Pixel quake3_floor(Studio *studio, bool is_fbsp, const char *shader) {
    enum { PAGE_LUMP = 8 + 8 * 14 };
    ARRAY_FREE(studio->map);
    studio->map = make_arena(is_fbsp, "{ \"classname\" \"worldspawn\" }");
    memset(studio->map.items + read_u32(studio->map.items + PAGE_LUMP), 32,
           read_u32(studio->map.items + PAGE_LUMP + 4));
    write_picture(studio->scratch, "textures/test/stone.jpg", GREY(200), GREY(200));
    write_picture(studio->scratch, "textures/red.tga", (Pixel){255, 0, 0, 64}, (Pixel){255, 0, 0, 64});
    scratch_write(studio->scratch, "scripts/a.shader",
                  arena_format(&studio->scratch->arena, "textures/test/stone\n{\n%s\n}", shader));
    studio_look_down(studio, -256, 0);
    return load_and_shoot(studio);
}

TEST(quake3_stages_blend_over_each_other) {
    const struct {
        const char *shader;
        Pixel seen;
    } cases[] = {{"", GREY(100)},
                 {"surfaceparm nolightmap", GREY(200)},
                 {"cull back", BLACK},
                 {"{ map $lightmap }\n{ map textures/test/stone.tga\nblendFunc filter }\n{ map "
                  "textures/red\nblendFunc add }",
                  RGB(255, 100, 100)},
                 {"{ map textures/test/stone }\n{ map textures/red\nblendFunc blend }\n{ map "
                  "$lightmap\nblendFunc filter }",
                  RGB(107, 75, 75)},
                 {"{ map textures/red\nalphaFunc GE128 }", BLACK},
                 {"{ map textures/red\nalphaFunc LT128\ntcGen environment\ntcMod turb 0 1 0 1 }", RED},
                 {"{ map $whiteimage\nrgbGen vertex }", RGB(40, 80, 120)},
                 {"deformVertexes move 0 0 200 sin 1 0 0 0", BLACK},
                 {"deformVertexes wave 100 sin 200 0 0 0", BLACK},
                 {"deformVertexes autosprite\n{ map textures/red }", RED},
                 {"deformVertexes autosprite2\n{ map textures/red }", RED},
                 {"skyParms - 512 -\n{ map textures/red }", RED},
                 {"{ map textures/red }\n{ map gone\nblendFunc add }", RED}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Pixel seen = quake3_floor(*state, i % 2, cases[i].shader);
        require(pixels_match(seen, cases[i].seen, 3), "%d %d %d is wrong for:\n%s", seen.r, seen.g, seen.b,
                cases[i].shader);
    }
}

TEST(a_fog_volume_hides_what_is_in_it) {
    Studio *studio = *state;
    scratch_write(studio->scratch, "textures/test/water.mat", "{\nfogParms ( 0 1 0 ) 256\n}");
    assert_pixel(quake3_floor(studio, false, ""), GREY(100), 3);
    studio_look_down(studio, -300, -300);
    assert_pixel(studio_shoot(studio), RGB(50, 177, 50), 3); /* a quarter of its depth hides half */
}

TEST(what_the_visibility_data_hides_is_not_drawn) {
    Studio *studio = *state;
    quake3_floor(studio, false, "");
    for (int side = -1; side <= 1; side += 2) { /* the arena's floor at x < 0 cannot be seen from x > 0 */
        studio_look_down(studio, (float)side, 0);
        studio_shoot(studio);
        assert_pixel(studio_pixel(studio, STUDIO_CENTRE, STUDIO_SIDE - 8), side < 0 ? GREY(100) : BLACK, 3);
    }
}

int main(int count, char **words) {
    (void)count;
    struct CMUnitTest tests[] = {
        cmocka_unit_test(quake_light_follows_its_styles_and_spares_fullbrights),
        cmocka_unit_test(textures_come_from_the_first_wad_that_has_them),
        cmocka_unit_test(all_that_is_missing_gets_one_warning_and_a_grey_stand_in),
        cmocka_unit_test(saved_images_and_materials_show_after_a_reload),
        cmocka_unit_test(animated_textures_show_five_frames_a_second),
        cmocka_unit_test(tool_textures_are_hidden_and_cut_outs_have_holes),
        cmocka_unit_test(water_is_translucent_and_colours_the_view_from_within),
        cmocka_unit_test(water_ripples),
        cmocka_unit_test(fog_thickens_with_distance),
        cmocka_unit_test(a_quake_sky_shows_its_far_layer_through_its_near_one),
        cmocka_unit_test(a_goldsrc_sky_has_each_side_in_its_place_and_upright),
        cmocka_unit_test(the_surface_view_tints_each_texture),
        cmocka_unit_test(quake3_stages_blend_over_each_other),
        cmocka_unit_test(a_fog_volume_hides_what_is_in_it),
        cmocka_unit_test(what_the_visibility_data_hides_is_not_drawn),
    };
    return studio_run(words[0], tests, COUNT_OF(tests));
}
