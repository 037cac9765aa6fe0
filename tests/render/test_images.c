/* These tests cover which image files are read, and what is said of the others. */
#include "engine/platform/os.h"
#include "tests/render/pictures.h"
#include "tests/support/test.h"

#define SEEDS "tests/fuzz/seeds/image"

enum { PNG_HEADER_SIZE = 33 };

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

/* The file is named as a TGA whatever it holds. This frees the bytes. */
static Image load(Scratch *scratch, Bytes bytes) {
    write_bytes(scratch, "image.tga", bytes);
    return image_load(scratch_content(scratch, false), "image.tga");
}

/* Returns the image's width, which is 0 if it was refused. */
static int decode(Scratch *scratch, Bytes bytes) {
    Image image = load(scratch, bytes);
    int width = image.width;
    image_free(&image);
    return width;
}

static void expect_refusal(Scratch *scratch, Bytes bytes, const char *code, const char *words) {
    assert_int_equal(decode(scratch, bytes), 0);
    assert_contains(scratch_expect(scratch, code)->message, words);
    assert_contains(scratch_expect(scratch, code)->place.file, "image.tga");
}

static size_t find_marker(const Bytes *jpeg, uint8_t marker) {
    size_t at = 0;
    while (at + 2 < jpeg->count && (jpeg->items[at] != 0xFF || jpeg->items[at + 1] != marker))
        at++;
    assert_true(at + 2 < jpeg->count);
    return at;
}

static void insert(Bytes *bytes, size_t at, const void *more, size_t size) {
    bytes_add_zeros(bytes, size);
    memmove(bytes->items + at + size, bytes->items + at, bytes->count - size - at);
    memcpy(bytes->items + at, more, size);
}

/* The colours are those that Pillow reads at 2, 1. */
TEST(every_kind_of_image_gives_its_colours) {
    static const struct {
        const char *name;
        Pixel pixel;
    } seeds[] = {{"1_bit.png", {255, 255, 255, 255}},    {"grey_16_bit.png", {237, 237, 237, 255}},
                 {"interlaced.png", {255, 255, 0, 255}}, {"palette.png", {255, 255, 0, 0}},
                 {"baseline.jpg", {255, 235, 18, 255}},  {"cmyk.jpg", {250, 217, 18, 255}},
                 {"grey.jpg", {234, 234, 234, 255}},     {"progressive.jpg", {254, 248, 2, 255}},
                 {"restarts.jpg", {255, 250, 43, 255}},  {"cmyk_subsampled.jpg", {246, 224, 46, 255}},
                 {"grey.tga", {23, 23, 23, 255}},        {"palette.tga", {31, 0, 223, 255}},
                 {"plain.tga", {31, 0, 223, 255}},       {"run_length.tga", {31, 0, 223, 255}}};
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        Image image = load(*state, read_seed(*state, seeds[i].name));
        require(image.width == 17 && image.height == 9, "%s was not read", seeds[i].name);
        assert_pixel(image.pixels[17 + 2], seeds[i].pixel, 2);
        assert_int_equal(image.pixels[17 + 2].a, seeds[i].pixel.a);
        scratch_expect_clean(*state);
        image_free(&image);
    }
}

/* A PNG's pixels are whole before the 22 bytes that end their stream, their chunk and the file. */
static void cut_seed(void *scratch, const char *name) {
    Bytes seed = read_seed(scratch, name);
    size_t spare = strstr(name, ".png") ? 22 : 0;
    for (size_t size = 0; size + spare < seed.count; size++) {
        ContentFile file = {memcpy(memory_new(size, 1), seed.items, size), size, (char[]){"cut"}, false};
        DiagnosticLog log = {0};
        require(!image_decode(&file, diagnostic_log_sink(&log)).pixels && log.warnings == 1,
                "%s was not refused when cut to %zu bytes", name, size);
        if (size + spare + 1 == seed.count)
            assert_contains(log.entries.items[0].message, "ends before");
        diagnostic_log_free(&log);
        free(file.bytes);
    }
    ARRAY_FREE(seed);
}

TEST(an_image_that_is_cut_anywhere_is_refused) {
    assert_true(os_list_folder(SEEDS, cut_seed, *state));
}

TEST(an_image_past_the_limit_is_refused_by_name) {
    Bytes tga = read_seed(*state, "plain.tga"), png = read_seed(*state, "palette.png");
    Bytes jpeg = read_seed(*state, "baseline.jpg");
    write_u16(tga.items + 12, IMAGE_SIDE_LIMIT + 1);
    memcpy(png.items + 18, (uint8_t[]){0x20, 1}, 2);
    memcpy(jpeg.items + find_marker(&jpeg, 0xC0) + 7, (uint8_t[]){0x20, 1}, 2);
    const Bytes files[] = {tga, png, jpeg};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_refusal(*state, files[i], "image-limit", "8193 x 9; the limit is 8192");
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

TEST(a_jpeg_with_stray_bytes_is_read_unless_worse_follows) {
    static const struct {
        const char *ending, *message;
    } cases[] = {{"\xFF\xD9", "drawn all the same"}, {"\xFF\xD8\xFF\xD9", "two SOI"}, {"", "ends before"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bytes jpeg = read_seed(*state, "progressive.jpg");
        insert(&jpeg, find_marker(&jpeg, 0xDB), "abc", 3);
        jpeg.count -= 2;
        bytes_add_zeros(&jpeg, 30);
        bytes_add(&jpeg, cases[i].ending, strlen(cases[i].ending));
        assert_int_equal(decode(*state, jpeg), i == 0 ? 17 : 0);
        assert_contains(scratch_expect(*state, "bad-image")->message, cases[i].message);
    }
}

TEST(a_huffman_table_must_be_small_and_present) {
    Bytes jpeg = read_seed(*state, "baseline.jpg");
    memset(jpeg.items + find_marker(&jpeg, 0xC4) + 5, 255, 16);
    expect_refusal(*state, jpeg, "bad-image", "Huffman table");
    static const char *const names[] = {"baseline.jpg", "progressive.jpg"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        jpeg = read_seed(*state, names[i]);
        jpeg.items[find_marker(&jpeg, 0xDA) + 6] = 0x33;
        expect_refusal(*state, jpeg, "bad-image", "Huffman table");
    }
}

TEST(a_jpeg_of_endless_scans_is_refused_by_name) {
    Bytes jpeg = read_seed(*state, "progressive.jpg");
    uint8_t scan[14]; /* This is the header of a scan of three channels. */
    memcpy(scan, jpeg.items + find_marker(&jpeg, 0xDA), sizeof scan);
    for (int i = 0; i < 500; i++)
        insert(&jpeg, jpeg.count - 2, scan, sizeof scan);
    expect_refusal(*state, jpeg, "bad-image", "more than 500 scans");
}

TEST(a_png_is_read_whatever_its_checksums) {
    Bytes png = read_seed(*state, "interlaced.png");
    png.items[PNG_HEADER_SIZE - 1] ^= 1;
    memset(png.items + png.count - 20, 0, 8); /* These are the checksums of the pixels and of their chunk. */
    assert_int_equal(decode(*state, png), 17);
    scratch_expect_clean(*state);
}

TEST(a_png_may_hold_only_so_much_text) {
    static const char chunk[] = "\0\0\0\3tEXta\0b\0\0\0";
    Bytes many = read_seed(*state, "interlaced.png"), large = read_seed(*state, "interlaced.png");
    for (int i = 0; i <= 1000; i++)
        insert(&many, PNG_HEADER_SIZE, chunk, sizeof chunk);
    expect_refusal(*state, many, "image-limit", "1000 chunks");
    insert(&large, PNG_HEADER_SIZE, chunk, sizeof chunk);
    large.items[PNG_HEADER_SIZE] = 4; /* The chunk now claims 64 MiB more. */
    bytes_add_zeros(&large, 64 << 20);
    expect_refusal(*state, large, "image-limit", "64 MiB");
}

TEST(a_png_with_too_few_pixels_is_refused) {
    Bytes png = read_seed(*state, "palette.png");
    png.items[22] = 1;
    expect_refusal(*state, png, "bad-image", "too short");
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_kind_of_image_gives_its_colours),
        CASE(an_image_that_is_cut_anywhere_is_refused),
        CASE(an_image_past_the_limit_is_refused_by_name),
        CASE(no_other_format_that_stb_knows_is_read),
        CASE(a_jpeg_with_stray_bytes_is_read_unless_worse_follows),
        CASE(a_huffman_table_must_be_small_and_present),
        CASE(a_jpeg_of_endless_scans_is_refused_by_name),
        CASE(a_png_is_read_whatever_its_checksums),
        CASE(a_png_may_hold_only_so_much_text),
        CASE(a_png_with_too_few_pixels_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
