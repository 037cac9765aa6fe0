/* Encodings, the lexer, numbers, names and JSON. */
#include "engine/platform/os.h"
#include "lib/core/diagnostic_log.h"
#include "lib/core/lexer.h"
#include "lib/core/report.h"
#include "lib/formats/json.h"
#include "tests/support/test.h"

/* Checks the tokens of a text, written with | between them, and the code of what is reported. */
static void expect_tokens(const char *bytes, size_t size, unsigned flags, const char *wanted,
                          const char *code) {
    Arena arena = {0};
    DiagnosticLog log = {0};
    Lexer lexer = lexer_begin(text_decode(&arena, bytes, size, "f"), flags, diagnostic_log_sink(&log));
    const char *got = "";
    for (Token token; (token = lexer_take(&lexer)).kind != TOKEN_END;)
        got = arena_format(&arena, "%s%s%.*s", got, *got ? token.starts_line ? "\n" : "|" : "",
                           STR_ARGS(token.text));
    assert_string_equal(got, wanted);
    assert_string_equal(log.entries.count ? log.entries.items[0].code : "", code);
    diagnostic_log_free(&log);
    arena_free(&arena);
}
#define TOKENS(literal, flags, wanted, code) expect_tokens(literal, sizeof(literal) - 1, flags, wanted, code)

TEST(every_encoding_and_line_end_reads_the_same) {
    const char *wanted = "\xC3\xA9|1\nb";
    TOKENS("\xC3\xA9 1\nb", 0, wanted, "");
    TOKENS("\xEF\xBB\xBF\xC3\xA9\xC2\xA0"
           "1\r\nb",
           0, wanted, "");
    TOKENS("\xE9\xA0 \x93"
           "1\x94\rb\x1A",
           0, wanted, "");
    TOKENS("\xFF\xFE\xE9\0 \0"
           "1\0\r\0\n\0b\0",
           0, wanted, "");
    TOKENS("\xFE\xFF\0\xE9\0 \0"
           "1\0\n\0b",
           0, wanted, "");
    TOKENS("\xE9\0 \0"
           "1\0\n\0b\0",
           0, wanted, "");
    TOKENS("\xFF\xFE\x3D\xD8\x00\xDE", 0, "\xF0\x9F\x98\x80", "");
}

static void expect_text(const char *bytes, size_t size, const char *wanted) {
    Arena arena = {0};
    Text text = text_decode(&arena, bytes, size, "f");
    assert_string_equal(text.characters, wanted);
    assert_int_equal(text.length, strlen(wanted));
    arena_free(&arena);
}
#define TEXT(literal, wanted) expect_text(literal, sizeof(literal) - 1, wanted)

TEST(utf_8_and_windows_1252_may_share_a_file) {
    TEXT("k\xE4s \xD0\xB7 \x80\x99 \xC3", "käs з €™ Ã");
    TEXT("\x80\x81\x80", "€\xC2\x81€");
    TEXT("\xED\xBF\xBF \xF4\xBB\xBB\xBB", "í¿¿ ô»»»");
}

TEST(a_broken_unit_of_wide_text_costs_one_character) {
    TEXT("\xFF\xFE\x3D\xD8x\0\x00\xDEy\0\x3D\xD8", "\uFFFDx\uFFFDy\uFFFD");
    TEXT("\xFE\xFF\0x\0", "x");
    TEXT("\xFF\xFE\0\0x\0\0\0\0\0\x11\0\x37\x04\0\0", "x\uFFFDз");
    TEXT("\0\0\xFE\xFF\0\0\0x", "x");
}

TEST(comments_quotes_and_braces_end_words) {
    TOKENS("a{b\"c d\"}e//f\ng/*h\n*/i", 0, "a|{|b|c d|}|e\ng\ni", "");
    TOKENS("\"a // b\" \xE2\x80\x9C"
           "c\xE2\x80\x9D \"d\xE2\x80\x9D \"say \xE2\x80\x9C"
           "e\xE2\x80\x9D\"",
           0,
           "a // b|c|d|say \xE2\x80\x9C"
           "e\xE2\x80\x9D",
           "");
    TOKENS("G {grate textures/*wood* // c", LEX_BRACES_ARE_LETTERS, "G|{grate|textures/*wood*", "");
    TOKENS("textures/{a//b textures/c{ d}", LEX_PATH_WORDS, "textures/{a//b|textures/c|{|d|}", "");
    TOKENS("a;b \"c;d\"", LEX_SEMICOLONS, "a|;|b|c;d", "");
    TOKENS("\"a\nb \\\" c\" \"d:\\\"\n", LEX_LONG_STRINGS, "a\nb \\\" c|d:\\", "");
}

TEST(what_is_left_open_is_reported_and_costs_little) {
    TOKENS("a \"b\nc", 0, "a|b\nc", "unclosed-string");
    TOKENS("a /* b", 0, "a", "unclosed-comment");
}

TEST(columns_count_characters) {
    Arena arena = {0};
    const char *text = "\r\n/* \xC3\xA9 */ \xE2\x80\x9C\xC3\xBC\xE2\x80\x9D x";
    Lexer lexer = lexer_begin(text_decode(&arena, text, strlen(text), "f"), 0, (DiagnosticSink){0});
    assert_int_equal(lexer_take(&lexer).column, 9);
    assert_int_equal(lexer_peek(&lexer)->column, 13);
    assert_int_equal(lexer_peek(&lexer)->line, 2);
    arena_free(&arena);
}

TEST(numbers_are_whole_tokens_and_finite) {
    const struct {
        const char *text;
        double value;
    } good[] = {{"0.25", 0.25}, {"0,25", 0.25},  {" -.5 ", -0.5}, {"+3.", 3},
                {"1E3", 1000},  {"25e-2", 0.25}, {"0.5f", 0.5},   {"100000000000000000000000", 1e23}};
    static const char *const bad[] = {"",    "-",    ".",   "1e",  "1.2.3", "1,000.5",
                                      "3 4", "0x10", "nan", "inf", "1e999", "5kg"};
    double value = 0;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(str_to_double(str_of(good[i].text), &value));
        assert_near(value / good[i].value, 1, 1e-15);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        require(!str_to_double(str_of(bad[i]), &value), "'%s' was read as %g", bad[i], value);
    assert_false(str_to_float(str_of("1e39"), &(float){0}));
}

TEST(a_comma_that_may_part_thousands_gets_a_warning) {
    /* Only the first two are ambiguous. */
    static const char *const numbers[] = {"2,700", " -125,000 ", "0,125", "2,7",
                                          "2.700", "1234,567",   "1,5e3", "1,2500"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        DiagnosticLog log = {0};
        report_ambiguous_comma(diagnostic_log_sink(&log), place_in("f"), str_of(numbers[i]));
        require(log.warnings == (i < 2), "%s got %zu warnings", numbers[i], log.warnings);
        diagnostic_log_free(&log);
    }
}

TEST(vectors_have_three_numbers) {
    static const char *const good[] = {"1 2 3", " 1,0\t2 3 ", "1,2,3", "1, 2, 3"}, *const bad[] = {"", "1 2",
                                                                                                   "1 2 3 4",
                                                                                                   "1 2 x"};
    Vec3 vector = {0};
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(str_to_vec3(str_of(good[i]), &vector) && v3_distance(vector, v3(1, 2, 3)) == 0);
        assert_false(str_to_vec3(str_of(bad[i]), &vector));
    }
}

TEST(patterns_match_whole_names_in_any_case) {
    assert_true(str_matches(str_of("Oak_WOOD2"), str_of("*wood?")));
    assert_true(str_matches(str_of("abab"), str_of("*ab*")));
    assert_false(str_matches(str_of("wood"), str_of("*wood?")));
    assert_false(str_matches(str_of("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"),
                             str_of("*a*a*a*a*a*a*a*a*a*a*a*a*b")));
}

TEST(a_name_map_ignores_case_unless_told) {
    for (int exact = 0; exact < 2; exact++) {
        Arena arena = {0};
        NameMap map = {.exact = exact};
        for (uint32_t i = 0; i < 5000; i++)
            name_map_set(&map, str_of(arena_format(&arena, "A_Long_Name_%u", i)), i);
        assert_int_equal(name_map_get(&map, str_of("A_Long_Name_4321")), 4321);
        assert_int_equal(name_map_get(&map, str_of("a_long_NAME_17")), exact ? NOT_FOUND : 17);
        assert_int_equal(name_map_get(&map, str_of("A_Long_Name_5000")), NOT_FOUND);
        name_map_free(&map);
        arena_free(&arena);
    }
}

TEST(the_nearest_name_is_suggested) {
    static const char *const cases[][2] = {{"FRICTOIN", "; did you mean 'friction'?"},
                                           {"oka", "; did you mean 'oak'?"},
                                           {"fraught", "; the nearest is 'friction'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Suggestion suggestion = suggestion_for(str_of(cases[i][0]));
        suggestion_offer(&suggestion, str_of("friction"));
        suggestion_offer(&suggestion, str_of("oak"));
        assert_string_equal(suggestion_hint(&suggestion), cases[i][1]);
    }
}

TEST(floods_are_cut_short_and_control_characters_are_not_printed) {
    DiagnosticLog log = {0}, shown = {0};
    for (int i = 0; i < 200; i++)
        report_warning(diagnostic_log_sink(&log), "kind", (Place){"f", 1 + i / 2, 3},
                       "bäd \x1B[2J \xC2\x9B \x9B");
    assert_int_equal(log.warnings, 100);
    diagnostic_log_show(&log, diagnostic_log_sink(&shown));
    require(shown.entries.count == 6, "%zu were shown", shown.entries.count);
    assert_contains(shown.entries.items[5].message, "95 more");
    char line[64];
    diagnostic_format(&shown.entries.items[0], line, sizeof line);
    assert_string_equal(line, "f:1:3: warning: bäd ?[2J ?? ?");
    diagnostic_log_free(&log);
    diagnostic_log_free(&shown);
}

TEST(json_is_valid_whatever_the_text) {
    FILE *file = os_open_temporary();
    require(file, "no temporary file");
    json_text(file, "a\"\\\n\xE9\xC3\xA9");
    json_text(file, NULL);
    json_vector(file, v3(0.1F, -0.0F, INFINITY));
    json_number(file, 16777215);
    char text[128] = "";
    rewind(file);
    assert_non_null(fgets(text, sizeof text, file));
    assert_string_equal(text, "\"a\\\"\\\\\\u000a\\u00e9\xC3\xA9\"null[0.1, 0, null]16777215");
    fclose(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_and_line_end_reads_the_same),
        cmocka_unit_test(utf_8_and_windows_1252_may_share_a_file),
        cmocka_unit_test(a_broken_unit_of_wide_text_costs_one_character),
        cmocka_unit_test(comments_quotes_and_braces_end_words),
        cmocka_unit_test(what_is_left_open_is_reported_and_costs_little),
        cmocka_unit_test(columns_count_characters),
        cmocka_unit_test(numbers_are_whole_tokens_and_finite),
        cmocka_unit_test(a_comma_that_may_part_thousands_gets_a_warning),
        cmocka_unit_test(vectors_have_three_numbers),
        cmocka_unit_test(patterns_match_whole_names_in_any_case),
        cmocka_unit_test(a_name_map_ignores_case_unless_told),
        cmocka_unit_test(the_nearest_name_is_suggested),
        cmocka_unit_test(floods_are_cut_short_and_control_characters_are_not_printed),
        cmocka_unit_test(json_is_valid_whatever_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
