#include "lib/core/bytes.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tools/texgen/catalog.h"
#include "tools/texgen/lettering.h"
#include "tools/texgen/painters.h"
#include "tools/texgen/summer_sky.h"
#include "tools/texgen/wad_writer.h"

enum { SMALL = 48 }; /* pixels a side: enough to judge by, and quick */

static float difference(const Texel *a, const Texel *b) {
    return fabsf(a->color.r - b->color.r) + fabsf(a->color.g - b->color.g) + fabsf(a->color.b - b->color.b);
}

/* The mean change from one column, or row, to the next. */
static float step_before(const Picture *picture, int line, bool rows) {
    float sum = 0;
    for (int i = 0; i < picture->width; i++)
        sum += rows ? difference(picture_at(picture, i, line - 1), picture_at(picture, i, line))
                    : difference(picture_at(picture, line - 1, i), picture_at(picture, line, i));
    return sum / (float)picture->width;
}

/* Whether the change from one tile to the next stands out from those within a tile. */
static bool has_seam(Painter *painter, Style style) {
    Picture picture = picture_paint(painter, style, SMALL);
    bool seam = false;
    for (int rows = 0; rows < 2; rows++) {
        float largest = 0;
        for (int line = 1; line < SMALL; line++)
            largest = fmaxf(largest, step_before(&picture, line, rows));
        seam = seam || step_before(&picture, 0, rows) > 1.25F * largest + 0.01F;
    }
    picture_free(&picture);
    return seam;
}

static Texel paint_stretched_snow(float u, float v, Style style) {
    return paint_snow(0.37F * u, v, style);
}

TEST(textures_repeat_without_a_seam) {
    assert_true(has_seam(paint_stretched_snow, (Style){.base = 0xFFFFFF, .accent = 0x203040}));
    for (int i = 0; i < CATALOG_COUNT; i++) {
        Catalog catalog = catalog_at(i);
        for (const Recipe *recipe = catalog.recipes; recipe < catalog.recipes + catalog.recipe_count;
             recipe++)
            require(!has_seam(recipe->painter, recipe->style), "%s has a seam", recipe->name);
    }
}

TEST(decals_are_solid_in_the_middle_and_clear_at_the_border) {
    int decals = 0;
    for (const Recipe *recipe = texture_recipes; recipe < texture_recipes + texture_recipe_count; recipe++) {
        if (!(recipe->uses & USE_DECAL))
            continue;
        Picture picture = picture_paint(recipe->painter, recipe->style, recipe->size);
        assert_near(picture_at(&picture, recipe->size / 2, recipe->size / 2)->clear, 0, 0.01);
        for (int i = 0; i < recipe->size; i++)
            for (int border = -1; border <= 0; border++) {
                assert_near(picture_at(&picture, i, border)->clear, 1, 0.02);
                assert_near(picture_at(&picture, border, i)->clear, 1, 0.02);
            }
        picture_free(&picture);
        decals++;
    }
    assert_int_equal(decals, 7);
}

TEST(a_wad_holds_a_picture_close_to_what_was_painted) {
    Picture picture = picture_paint(paint_climbing_wall, (Style){0xB9B2A2, 0x6A655C, 2, 2}, SMALL);
    picture.texels[5].clear = 1;
    WadWriter wad = {0};
    assert_null(wad_writer_add(&wad, "{holds", &picture));
    wad_writer_finish(&wad);

    assert_memory_equal(wad.bytes.items, "WAD3\1\0\0\0", 8);
    const uint8_t *entry = wad.bytes.items + read_u32(wad.bytes.items + 8);
    const uint8_t *texture = wad.bytes.items + read_u32(entry);
    assert_string_equal((const char *)entry + 16, "{holds");
    assert_int_equal(read_u32(texture + 16), SMALL);
    const uint8_t *indices = texture + read_u32(texture + 24);
    const uint8_t *colors = texture + read_u32(texture + 36) + SMALL * SMALL / 64 + 2;
    assert_ptr_equal(colors + 3 * 256 + 2, entry);

    float error = 0;
    for (int i = 0; i < SMALL * SMALL; i++) {
        assert_int_equal(indices[i] == 255, i == 5);
        const uint8_t *rgb = colors + 3 * indices[i];
        Texel stored = {.color = color_hex((uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]))};
        error += difference(&stored, &picture.texels[i]);
    }
    assert_near(255 * error / (3 * SMALL * SMALL), 0, 1.5);
    wad_writer_free(&wad);
    picture_free(&picture);
}

TEST(a_wad_refuses_what_the_format_cannot_hold) {
    Picture square = picture_create(16, 16, (Color){0}), odd = picture_create(24, 16, (Color){0});
    WadWriter wad = {0};
    assert_null(wad_writer_add(&wad, "fifteen_letters", &square));
    assert_contains(wad_writer_add(&wad, "sixteen_letters_", &square), "15 characters");
    assert_contains(wad_writer_add(&wad, "odd", &odd), "multiples of 16");
    wad_writer_free(&wad);
    picture_free(&square);
    picture_free(&odd);
}

static Font *open_font(void) {
    Font *font = font_open(FONT_BOLD, (DiagnosticSink){0});
    require(font, "the font is not installed");
    return font;
}

static const char *problem_with(const char *title, const char *body) {
    Picture picture;
    Font *font = open_font();
    const char *problem = sign_draw(&(Sign){"test", 512, 256, 0, title, body}, font, &picture);
    font_close(font);
    picture_free(&picture);
    return problem ? problem : "none";
}

TEST(text_that_does_not_fit_a_sign_is_refused) {
    assert_string_equal(problem_with("Title", "[E] one\ntwo\nthree\nfour"), "none");
    assert_contains(problem_with("Title", "1\n2\n3\n4\n5"), "four lines");
    assert_contains(problem_with("Title", "This line runs on well past the edge of the board."), "too long");
    assert_string_equal(problem_with("Käse", "зал αίθουσα 100%"), "none");
    assert_contains(problem_with("Title", "中"), "lacks a character");
    assert_contains(problem_with("caf\xE9", "body"), "lacks a character");
}

TEST(every_sign_of_the_maps_fits) {
    Font *font = open_font();
    for (int i = 0; i < CATALOG_COUNT; i++) {
        Catalog catalog = catalog_at(i);
        for (const Sign *sign = catalog.signs; sign < catalog.signs + catalog.sign_count; sign++) {
            Picture picture;
            const char *problem = sign_draw(sign, font, &picture);
            require(!problem, "%s: %s", sign->name, problem);
            picture_free(&picture);
        }
    }
    font_close(font);
}

TEST(letters_are_as_tall_as_the_pen_says_and_stay_within_their_width) {
    Picture picture = picture_create(128, 64, (Color){0});
    Pen pen = {open_font(), 28, 24, {1, 1, 1}};
    lettering_draw(&picture, pen, 10, 50, str_of("HΠW"));
    Bounds ink = BOUNDS_EMPTY;
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            if (picture_at(&picture, x, y)->color.r > 0.5F)
                ink = bounds_with(ink, v3((float)x, (float)y, 0));
    assert_near(bounds_size(ink).y + 1, pen.size, 1);
    assert_near(ink.max.y, 49, 0);
    assert_near(ink.min.x, 12, 1.5);
    assert_near(ink.max.x, 10 + lettering_width(pen, str_of("HΠW")) - 1, 1.5);
    font_close(pen.font);
    picture_free(&picture);
}

TEST(the_sides_of_the_sky_meet) {
    enum { EAST, WEST, NORTH, SOUTH, UP };
    Picture east = summer_sky_paint(EAST, SMALL), north = summer_sky_paint(NORTH, SMALL),
            up = summer_sky_paint(UP, SMALL);
    for (int i = 0; i < SMALL; i++) {
        assert_near(difference(picture_at(&north, -1, i), picture_at(&east, 0, i)), 0, 0.01);
        assert_near(difference(picture_at(&up, i, -1), picture_at(&east, i, 0)), 0, 0.01);
    }
    picture_free(&east);
    picture_free(&north);
    picture_free(&up);
}

TEST(a_picture_that_cannot_be_written_is_not_saved) {
    Picture picture = picture_create(16, 16, (Color){0});
    Scratch *scratch = scratch_create();
    assert_true(picture_save(&picture, scratch_path(scratch, "a.png")));
    scratch_destroy(scratch);
    assert_false(picture_save(&picture, "/dev/full"));
    picture_free(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_repeat_without_a_seam),
        cmocka_unit_test(decals_are_solid_in_the_middle_and_clear_at_the_border),
        cmocka_unit_test(a_wad_holds_a_picture_close_to_what_was_painted),
        cmocka_unit_test(a_wad_refuses_what_the_format_cannot_hold),
        cmocka_unit_test(text_that_does_not_fit_a_sign_is_refused),
        cmocka_unit_test(every_sign_of_the_maps_fits),
        cmocka_unit_test(letters_are_as_tall_as_the_pen_says_and_stay_within_their_width),
        cmocka_unit_test(the_sides_of_the_sky_meet),
        cmocka_unit_test(a_picture_that_cannot_be_written_is_not_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
