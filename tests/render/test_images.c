/* Which image files are read, and the hostile ones that must never reach stb. */
#include "engine/platform/os.h"
#include "engine/render/image_check.h"
#include "tests/render/pictures.h"
#include "tests/support/test.h"

#define SEEDS "tests/fuzz/seeds/image"

static int set_up(void **state) {
    *state = scratch_create();
    return 0;
}

static int tear_down(void **state) {
    scratch_destroy(*state);
    return 0;
}

static Bytes read_seed(Scratch *scratch, const char *name) {
    ContentFile file;
    assert_true(
        files_read_path(arena_format(&scratch->arena, SEEDS "/%s", name), (DiagnosticSink){0}, &file));
    Bytes bytes = {0};
    bytes_add(&bytes, file.bytes, file.size);
    files_release(&file);
    return bytes;
}

/* Frees the bytes. Returns the image's width, which is 0 if it was refused. */
static int decode(Scratch *scratch, Bytes bytes) {
    write_bytes(scratch, "image.tga", bytes);
    Image image = image_load(scratch_content(scratch, false), "image.tga");
    int width = image.width;
    image_free(&image);
    return width;
}

static void expect_refusal(Scratch *scratch, Bytes bytes, const char *code, const char *words) {
    assert_int_equal(decode(scratch, bytes), 0);
    assert_contains(scratch_expect(scratch, code)->message, words);
}

static size_t find_marker(const Bytes *jpeg, uint8_t marker) {
    size_t at = 0;
    while (at + 2 < jpeg->count && (jpeg->items[at] != 0xFF || jpeg->items[at + 1] != marker))
        at++;
    assert_true(at + 2 < jpeg->count);
    return at;
}

static void decode_seed(void *scratch, const char *name) {
    require(decode(scratch, read_seed(scratch, name)) == 17, "%s was not read", name);
    scratch_expect_clean(scratch);
}

TEST(progressive_interlaced_grey_and_paletted_images_are_read) {
    assert_true(os_list_folder(SEEDS, decode_seed, *state));
}

TEST(no_other_format_that_stb_knows_is_read) {
    static const char *const starts[] = {"BM",           "GIF89a",
                                         "8BPS",         "\x53\x80\xF6\x34",
                                         "P6 1 1 255\n", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        Bytes bytes = {0};
        bytes_add(&bytes, starts[i], strlen(starts[i]));
        bytes_add_zeros(&bytes, 100);
        expect_refusal(*state, bytes, "bad-image", "not a TGA, JPEG or PNG");
    }
}

TEST(a_huffman_table_must_be_small_and_present) {
    Bytes jpeg = read_seed(*state, "baseline.jpg");
    memset(jpeg.items + find_marker(&jpeg, 0xC4) + 5, 255, 16);
    expect_refusal(*state, jpeg, "bad-image", "Huffman tables is damaged");
    static const char *const names[] = {"baseline.jpg", "progressive.jpg"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        jpeg = read_seed(*state, names[i]);
        jpeg.items[find_marker(&jpeg, 0xDA) + 6] = 0x33;
        expect_refusal(*state, jpeg, "bad-image", "Huffman table that it does not have");
    }
}

TEST(a_jpeg_of_endless_scans_is_refused_by_name) {
    Bytes seed = read_seed(*state, "grey.jpg");
    size_t scan = find_marker(&seed, 0xDA), end = seed.count - 2;
    for (int scans = JPEG_SCAN_LIMIT; scans <= JPEG_SCAN_LIMIT + 1; scans++) {
        Bytes jpeg = {0};
        bytes_add(&jpeg, seed.items, scan);
        for (int i = 0; i < scans; i++)
            bytes_add(&jpeg, seed.items + scan, end - scan);
        bytes_add(&jpeg, seed.items + end, 2);
        assert_int_equal(decode(*state, jpeg), scans == JPEG_SCAN_LIMIT ? 17 : 0);
    }
    assert_contains(scratch_expect(*state, "image-limit")->message, "32 scans");
    ARRAY_FREE(seed);
}

TEST(a_small_file_cannot_claim_a_large_image) {
    Bytes jpeg = read_seed(*state, "baseline.jpg"), png = read_seed(*state, "interlaced.png");
    memcpy(jpeg.items + find_marker(&jpeg, 0xC0) + 5, (uint8_t[]){0x20, 0, 0x20, 0}, 4);
    expect_refusal(*state, jpeg, "bad-image", "ends before");
    png.items[18] = png.items[22] = 0x1F;
    expect_refusal(*state, png, "bad-image", "ends before");
}

TEST(a_png_cannot_unpack_to_more_than_its_size) {
    Image blank = image_new(512, 512);
    const char *path = scratch_path(*state, "blank.png");
    ContentFile file;
    assert_true(image_save(&blank, path, (DiagnosticSink){0}));
    assert_true(files_read_path(path, (DiagnosticSink){0}, &file));
    Bytes png = {0};
    bytes_add(&png, file.bytes, file.size);
    memcpy(png.items + 16, (uint8_t[]){0, 0, 0, 1, 0, 0, 0, 1}, 8);
    expect_refusal(*state, png, "bad-image", "unpack to more");
    files_release(&file);
    image_free(&blank);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(progressive_interlaced_grey_and_paletted_images_are_read),
        CASE(no_other_format_that_stb_knows_is_read),
        CASE(a_huffman_table_must_be_small_and_present),
        CASE(a_jpeg_of_endless_scans_is_refused_by_name),
        CASE(a_small_file_cannot_claim_a_large_image),
        CASE(a_png_cannot_unpack_to_more_than_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
