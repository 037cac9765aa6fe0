#include "engine/play/line_edit.h"
#include "lib/core/memory.h"
#include "tests/support/test.h"

/* Presses keys that are listed with spaces between. A ^ before one holds Ctrl. */
static void press(LineEdit *edit, const char *keys) {
    for (Str rest = str_of(keys), key; str_split(&rest, " ", &key);) {
        bool ctrl = key.text[0] == '^';
        char name[32] = "";
        memcpy(name, key.text + ctrl, key.length - ctrl);
        line_edit_press(edit, &(InputEvent){.key = name, .letter = name[1] ? 0 : name[0], .ctrl = ctrl});
    }
}

TEST(keys_edit_by_characters_and_words) {
    static const char *const cases[][2] = {
        {"backspace", "map caf\xC3\xA9 n|"},
        {"leftarrow leftarrow leftarrow backspace", "map caf| no"},
        {"home rightarrow del", "m|p caf\xC3\xA9 no"},
        {"^leftarrow ^leftarrow ^k", "map |"},
        {"^a ^rightarrow ^rightarrow ^u", "| no"},
        {"^w ^backspace", "map |"},
        {"home backspace leftarrow end del rightarrow", "map caf\xC3\xA9 no|"},
        {"leftarrow ^c", "|"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        LineEdit edit = {0};
        line_edit_insert(&edit, str_of("map caf\xC3\xA9 no"));
        press(&edit, cases[i][0]);
        line_edit_insert(&edit, str_of("|"));
        assert_string_equal(edit.text, cases[i][1]);
    }
}

static void enter(LineEdit *edit, const char *text) {
    char line[LINE_SIZE];
    line_edit_insert(edit, str_of(text));
    line_edit_take(edit, line);
    assert_string_equal(line, text);
}

TEST(history_skips_repeats_and_keeps_the_draft) {
    LineEdit edit = {0};
    const char *lines[] = {"one", "two", "two", " "};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        enter(&edit, lines[i]);
    line_edit_insert(&edit, str_of("draft"));
    press(&edit, "uparrow uparrow");
    assert_string_equal(edit.text, "one");
    press(&edit, "uparrow downarrow");
    assert_string_equal(edit.text, "two");
    press(&edit, "downarrow downarrow");
    assert_string_equal(edit.text, "draft");
}

TEST(a_full_history_drops_its_oldest) {
    LineEdit edit = {0};
    for (int i = 0; i <= HISTORY_LIMIT; i++)
        enter(&edit, (char[]){(char)('0' + i), 0});
    for (int i = 0; i < 2 * HISTORY_LIMIT; i++)
        press(&edit, "uparrow");
    assert_string_equal(edit.text, "1");
}

TEST(a_paste_becomes_one_valid_line_that_fits) {
    LineEdit edit = {0};
    line_edit_insert(&edit, str_of("a\r\nb\tc\x1B\xFF\n"));
    assert_string_equal(edit.text, "a; b c");
    for (int i = 0; i < LINE_SIZE; i++)
        line_edit_insert(&edit, str_of("\xC3\xA9"));
    assert_int_equal(strlen(edit.text), LINE_SIZE - 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_edit_by_characters_and_words),
        cmocka_unit_test(history_skips_repeats_and_keeps_the_draft),
        cmocka_unit_test(a_full_history_drops_its_oldest),
        cmocka_unit_test(a_paste_becomes_one_valid_line_that_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
