/* These tests cover images, miptex, WADs and skies, none of which needs a window. */
#include "engine/render/miptex.h"
#include "engine/render/sky.h"
#include "tests/render/pictures.h"
#include "tests/support/test.h"

static int set_up(void **state) {
    *state = scratch_create();
    return 0;
}

static int tear_down(void **state) {
    scratch_destroy(*state);
    return 0;
}

static Pixel pixel_at(const Image *image, int x, int y) {
    require(image->pixels && x < image->width && y < image->height, "the image has no pixel %d, %d", x, y);
    return image->pixels[y * image->width + x];
}

/* A copy of the exact size, so that a sanitiser sees any stray read. */
static ContentFile first_bytes(const Bytes *bytes, size_t size) {
    static char name[] = "cut";
    ContentFile file = {memory_new(size, 1), size, name, false};
    memcpy(file.bytes, bytes->items, size);
    return file;
}

TEST(each_format_is_read_top_row_first) {
    static const char *const paths[] = {"a.tga", "b.jpg", "c.png"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        write_picture(*state, paths[i], RED, (Pixel){0, 0, 255, 100});
        Image image = image_load(scratch_content(*state, false), paths[i]);
        assert_pixel(pixel_at(&image, 3, 0), RED, 3);
        assert_pixel(pixel_at(&image, 3, 15), BLUE, 3);
        assert_int_equal(pixel_at(&image, 3, 15).a, i == 1 ? 255 : 100);
        scratch_expect_clean(*state);
        image_free(&image);
    }
}

TEST(an_image_is_found_under_another_extension) {
    write_picture(*state, "textures/Wall.JPG", RED, RED);
    write_picture(*state, "textures/v1.2.png", RED, RED);
    const Content *content = scratch_content(*state, false);
    ImagePath path;
    assert_true(image_find(content, "textures/wall.tga", &path));
    assert_string_equal(path.text, "textures/wall.jpg");
    assert_true(image_find(content, "textures/v1.2", &path));
    assert_false(image_find(content, "textures/floor", &path));
    char endless[2 * IMAGE_PATH_CAPACITY] = {0};
    memset(endless, 'a', sizeof endless - 1);
    assert_false(image_find(content, endless, &path));
}

TEST(resizing_interpolates_and_passes_over_no_pixel) {
    Image pair = image_new(2, 1), sparse = image_new(8, 8);
    pair.pixels[0] = BLACK;
    pair.pixels[1] = GREY(200);
    Image ramp = image_resized(&pair, 4, 3);
    static const uint8_t levels[] = {0, 50, 150, 200};
    for (int i = 0; i < 12; i++) {
        assert_pixel(ramp.pixels[i], GREY(levels[i % 4]), 0);
        assert_int_equal(ramp.pixels[i].a, 255);
    }
    sparse.pixels[0] = GREY(192);
    Image dot = image_resized(&sparse, 1, 1);
    assert_pixel(dot.pixels[0], GREY(3), 0);
    image_free(&pair);
    image_free(&sparse);
    image_free(&ramp);
    image_free(&dot);
}

TEST(mipmaps_average_down_to_one_pixel) {
    Image image = image_new(5, 1);
    image.pixels[0] = GREY(100);
    image.pixels[1] = GREY(200);
    Image half = image_halved(&image), quarter = image_halved(&half);
    assert_true(half.width == 2 && half.height == 1 && quarter.width == 1 && quarter.height == 1);
    assert_pixel(half.pixels[0], GREY(150), 0);
    assert_pixel(quarter.pixels[0], GREY(75), 0);
    image_free(&image);
    image_free(&half);
    image_free(&quarter);
}

static Image decode_miptex(Scratch *scratch, const char *name, Bytes bytes, bool has_palette) {
    const Content *content = scratch_content(scratch, false);
    Palette palette = palette_load(content);
    ContentFile file = first_bytes(&bytes, bytes.count);
    Image image = miptex_decode(&(Miptex){name, file.bytes, file.size, has_palette, "a.wad"}, &palette,
                                content->diagnostics);
    free(file.bytes);
    ARRAY_FREE(bytes);
    return image;
}

TEST(quake_has_a_palette_that_a_file_overrides) {
    Image image = decode_miptex(*state, "wall", make_miptex(INDEX_GREY_123, INDEX_BLUE, false), false);
    assert_pixel(pixel_at(&image, 0, 0), GREY(123), 0);
    assert_pixel(pixel_at(&image, 15, 0), BLUE, 0);
    assert_false(image.has_fullbrights || image_has_alpha(&image));
    image_free(&image);

    uint8_t colours[PALETTE_SIZE] = {[3 * INDEX_GREY_123 + 1] = 255};
    for (int is_cut = 0; is_cut < 2; is_cut++) {
        scratch_write_bytes(*state, PALETTE_PATH, colours, sizeof colours - is_cut);
        image = decode_miptex(*state, "wall", make_miptex(INDEX_GREY_123, 0, false), false);
        assert_pixel(pixel_at(&image, 0, 0), is_cut ? GREY(123) : GREEN, 0);
        image_free(&image);
    }
    scratch_expect(*state, "bad-palette");
}

TEST(only_quake_has_fullbrights) {
    Image image =
        decode_miptex(*state, "lamp", make_miptex(INDEX_GREY_123, INDEX_FULLBRIGHT_RED, false), false);
    assert_true(image.has_fullbrights && pixel_at(&image, 0, 0).a == 128 && pixel_at(&image, 15, 0).a == 255);
    image_free(&image);
    image = decode_miptex(*state, "lamp", make_miptex(64, INDEX_FULLBRIGHT_RED, true), true);
    assert_false(image.has_fullbrights);
    assert_pixel(pixel_at(&image, 0, 0), RGB(84, 0, 255), 0); /* 64, brightened by GoldSrc's gamma */
    image_free(&image);
}

TEST(a_cut_out_has_holes_with_no_fringe) {
    Image image = decode_miptex(*state, "{fence", make_miptex(INDEX_BLUE, INDEX_HOLE, false), false);
    assert_true(!image.has_fullbrights && pixel_at(&image, 0, 0).a == 255 && pixel_at(&image, 8, 0).a == 0);
    assert_pixel(pixel_at(&image, 8, 0), BLUE, 0);
    image_free(&image);
    image = decode_miptex(*state, "fence", make_miptex(0, INDEX_HOLE, true), true);
    assert_false(image_has_alpha(&image));
    image_free(&image);
}

TEST(a_damaged_miptex_is_refused) {
    static const size_t sizes[] = {0, 39, 200, 380, 382, 1149};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Bytes bytes = make_miptex(1, 2, true);
        bytes.count = sizes[i];
        assert_null(decode_miptex(*state, "wall", bytes, true).pixels);
        assert_contains(scratch_expect(*state, "bad-texture")->message, "'wall'");
    }
    static const size_t fields[] = {16, 20, 24, 36}; /* width, height, and the offsets that are used */
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        Bytes bytes = make_miptex(1, 2, true);
        write_u32(bytes.items + fields[i], UINT32_MAX);
        assert_null(decode_miptex(*state, "wall", bytes, true).pixels);
        scratch_expect(*state, i < 2 ? "image-limit" : "bad-texture");
    }
}

static void list_texture(void *list, const Miptex *miptex) {
    sprintf(strchr(list, '\0'), "%s:%d;", miptex->name, miptex->has_palette);
}

static const char *list_wad(Scratch *scratch, const Bytes *wad, size_t size) {
    char *list = ARENA_NEW(&scratch->arena, char, 100);
    ContentFile file = first_bytes(wad, size);
    wad_read(&file, scratch_content(scratch, false)->diagnostics, list_texture, list);
    free(file.bytes);
    return list;
}

TEST(both_kinds_of_wad_list_their_textures) {
    for (int is_goldsrc = 0; is_goldsrc < 2; is_goldsrc++) {
        Bytes wad = make_wad("sixteen_letters_", 1, is_goldsrc);
        assert_string_equal(list_wad(*state, &wad, wad.count),
                            is_goldsrc ? "sixteen_letters_:1;" : "sixteen_letters_:0;");
        scratch_expect_clean(*state);
        for (size_t size = 0; size < wad.count; size += 11) {
            assert_string_equal(list_wad(*state, &wad, size), "");
            scratch_expect(*state, "bad-wad");
        }
        write_u32(wad.items + wad.count - 32, UINT32_MAX - 8);
        assert_string_equal(list_wad(*state, &wad, wad.count), "");
        scratch_expect(*state, "bad-wad");
        ARRAY_FREE(wad);
    }
}

TEST(a_wad_key_gives_file_names_without_folders) {
    scratch_write(*state, "halflife.wad", "");
    scratch_write(*state, "maps/own.wad", "");
    const Content *content = scratch_content(*state, false);
    Str list = str_of("C:\\sierra\\valve\\HALFLIFE.WAD;; ../../own ;/etc/;/etc/passwd"), name;
    ImagePath path;
    assert_true(wad_next_path(&list, &name) && wad_find(content, name, &path));
    assert_true(wad_next_path(&list, &name) && wad_find(content, name, &path));
    assert_string_equal(path.text, "maps/own.wad");
    assert_true(wad_next_path(&list, &name) && str_is(str_file_name(name), "passwd") &&
                !wad_find(content, name, &path));
    assert_false(wad_next_path(&list, &name));
}

TEST(a_sky_box_with_sides_missing_is_made_whole) {
    write_picture(*state, "env/space_up.jpg", RED, RED);
    const Content *content = scratch_content(*state, false);
    assert_true(sky_has_box(content, "env/space") && !sky_has_box(content, "desert"));
    Image sides[SKY_SIDES];
    sky_load_box(content, "env/space", sides);
    int size = sides[0].width, red = 0;
    for (int i = 0; i < SKY_SIDES; i++) {
        assert_true(sides[i].width == size && sides[i].height == size);
        red += pixels_match(pixel_at(&sides[i], size / 2, size / 2), RED, 4);
        image_free(&sides[i]);
    }
    assert_int_equal(red, 1);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_format_is_read_top_row_first),
        CASE(an_image_is_found_under_another_extension),
        CASE(resizing_interpolates_and_passes_over_no_pixel),
        CASE(mipmaps_average_down_to_one_pixel),
        CASE(quake_has_a_palette_that_a_file_overrides),
        CASE(only_quake_has_fullbrights),
        CASE(a_cut_out_has_holes_with_no_fringe),
        CASE(a_damaged_miptex_is_refused),
        CASE(both_kinds_of_wad_list_their_textures),
        CASE(a_wad_key_gives_file_names_without_folders),
        CASE(a_sky_box_with_sides_missing_is_made_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
