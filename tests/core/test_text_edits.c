/* Changing one place in a text file, however it was saved. */
#include "lib/core/memory.h"
#include "lib/core/text.h"
#include "tests/support/test.h"

#include <iconv.h>

#define BOM "\xEF\xBB\xBF"
#define E_ACUTE "\xC3\xA9"
#define G_CLEF "\xF0\x9D\x84\x9E" /* It takes two units of UTF-16. */

typedef struct Form {
    const char *encoding, *start;
} Form;

static const Form forms[] = {{"UTF-8", ""},    {"UTF-8", BOM},    {"UTF-16LE", BOM}, {"UTF-16BE", BOM},
                             {"UTF-16LE", ""}, {"UTF-32LE", BOM}, {"UTF-32BE", BOM}, {"WINDOWS-1252", ""}};
static const char *const line_ends[] = {"\n", "\r\n", "\r"};

/* A | in the text stands for the line end. */
static Str saved(Arena *arena, const Form *form, const char *line_end, const char *text) {
    const char *whole = form->start;
    for (; *text; text++)
        whole = *text == '|' ? arena_format(arena, "%s%s", whole, line_end)
                             : arena_format(arena, "%s%c", whole, *text);
    size_t size = strlen(whole), room = 4 * size;
    char *in = (char *)whole, *start = arena_new(arena, room + 1, 1), *out = start;
    iconv_t converter = iconv_open(form->encoding, "UTF-8");
    assert_int_equal(iconv(converter, &in, &size, &out, &room), 0);
    iconv_close(converter);
    return (Str){start, (size_t)(out - start)};
}

static void expect_bytes(Str got, Str want) {
    assert_int_equal(got.length, want.length);
    assert_memory_equal(got.text, want.text, want.length);
}

TEST(a_file_keeps_its_encoding_and_line_ends) {
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(forms) * COUNT_OF(line_ends); i++) {
        const Form *form = &forms[i / COUNT_OF(line_ends)];
        const char *end = line_ends[i % COUNT_OF(line_ends)];
        Str file = saved(&arena, form, end, "W a||/*" E_ACUTE "*/\tM b // c|");
        expect_bytes(text_replace(&arena, file, 1, 1, 1, "oak"),
                     saved(&arena, form, end, "oak a||/*" E_ACUTE "*/\tM b // c|"));
        expect_bytes(text_replace(&arena, file, 3, 7, 1, E_ACUTE),
                     saved(&arena, form, end, "W a||/*" E_ACUTE "*/\t" E_ACUTE " b // c|"));
        expect_bytes(text_add_line(&arena, file, E_ACUTE " d"),
                     saved(&arena, form, end, "W a||/*" E_ACUTE "*/\tM b // c|" E_ACUTE " d|"));
        expect_bytes(text_add_line(&arena, saved(&arena, form, end, "W a|// end"), "M b"),
                     saved(&arena, form, end, "W a|// end|M b"));
    }
    arena_free(&arena);
}

TEST(columns_count_as_in_the_decoded_text) {
    Arena arena = {0};
    for (const Form *form = forms; strcmp(form->encoding, "WINDOWS-1252") != 0; form++)
        expect_bytes(
            text_replace(&arena,
                         saved(&arena, form, "", "ab\xE2\x80\xA8" G_CLEF "\xE2\x80\x8B x\xE2\x80\x8By z"), 2,
                         3, 2, "W"),
            saved(&arena, form, "", "ab\xE2\x80\xA8" G_CLEF "\xE2\x80\x8B W z"));
    arena_free(&arena);
}

TEST(odd_files_take_a_line_too) {
    Arena arena = {0};
    expect_bytes(text_add_line(&arena, str_of(""), "W a"), str_of("W a\n"));
    expect_bytes(text_add_line(&arena, str_of(BOM), "W a"), str_of(BOM "W a\n"));
    expect_bytes(text_add_line(&arena, str_of("// \xE9\n"), G_CLEF), str_of("// \xE9\n" G_CLEF "\n"));
    expect_bytes(text_add_line(&arena, (Str){"\xFF\xFE\n\0x", 5}, "W"), (Str){"\xFF\xFE\n\0W\0\n\0x", 9});
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_file_keeps_its_encoding_and_line_ends),
                                       cmocka_unit_test(columns_count_as_in_the_decoded_text),
                                       cmocka_unit_test(odd_files_take_a_line_too)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
