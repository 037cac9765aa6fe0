#include "engine/play/line_edit.h"

#include "lib/core/text.h"

static void replace(LineEdit *edit, size_t from, size_t to, Str with) {
    memmove(edit->text + from + with.length, edit->text + to, strlen(edit->text + to) + 1);
    memcpy(edit->text + from, with.text, with.length);
    edit->cursor = from + with.length;
}

void line_edit_insert(LineEdit *edit, Str text) {
    while (text.length) {
        uint32_t code_point = 0;
        size_t size = utf8_read(text.text, text.length, &code_point);
        Str character = {text.text, size};
        text = str_after(text, size ? size : 1);
        if (code_point < ' ')
            character = str_of(code_point == '\t' ? " " : code_point == '\n' && text.length ? "; " : "");
        if (strlen(edit->text) + character.length >= LINE_SIZE)
            return;
        replace(edit, edit->cursor, edit->cursor, character);
    }
}

void line_edit_erase(LineEdit *edit, size_t bytes) {
    replace(edit, edit->cursor - bytes, edit->cursor, str_of(""));
}

static bool is_inside_character(const LineEdit *edit, size_t at) {
    return (edit->text[at] & 0xC0) == 0x80;
}

static size_t step_back(const LineEdit *edit, bool by_word) {
    size_t at = edit->cursor;
    while (at > 0) {
        at--;
        bool starts_word = edit->text[at] != ' ' && at > 0 && edit->text[at - 1] == ' ';
        if (by_word ? starts_word : !is_inside_character(edit, at))
            break;
    }
    return at;
}

static size_t step_on(const LineEdit *edit, bool by_word) {
    size_t at = edit->cursor;
    while (edit->text[at]) {
        at++;
        bool ends_word = edit->text[at] == ' ' && edit->text[at - 1] != ' ';
        if (by_word ? ends_word : !is_inside_character(edit, at))
            break;
    }
    return at;
}

static void recall(LineEdit *edit, size_t age) {
    if (age > edit->history_count)
        return;
    if (edit->recalled == 0)
        memcpy(edit->draft, edit->text, LINE_SIZE);
    edit->recalled = age;
    replace(edit, 0, strlen(edit->text), str_of(age ? edit->history[age - 1] : edit->draft));
}

void line_edit_press(LineEdit *edit, const InputEvent *press) {
    Str key = str_of(press->key), nothing = str_of("");
    /* AltGr can arrive as Ctrl and Alt together. */
    char shortcut = press->ctrl && !press->alt ? press->letter : 0;
    size_t length = strlen(edit->text);
    if (str_is(key, "leftarrow"))
        edit->cursor = step_back(edit, press->ctrl);
    else if (str_is(key, "rightarrow"))
        edit->cursor = step_on(edit, press->ctrl);
    else if (str_is(key, "home") || shortcut == 'a')
        edit->cursor = 0;
    else if (str_is(key, "end") || shortcut == 'e')
        edit->cursor = length;
    else if (str_is(key, "backspace") || shortcut == 'w')
        replace(edit, step_back(edit, press->ctrl), edit->cursor, nothing);
    else if (str_is(key, "del"))
        replace(edit, edit->cursor, step_on(edit, press->ctrl), nothing);
    else if (shortcut == 'u' || shortcut == 'k' || shortcut == 'c')
        replace(edit, shortcut == 'k' ? edit->cursor : 0, shortcut == 'u' ? edit->cursor : length, nothing);
    else if (str_is(key, "uparrow"))
        recall(edit, edit->recalled + 1);
    else if (str_is(key, "downarrow") && edit->recalled)
        recall(edit, edit->recalled - 1);
}

void line_edit_take(LineEdit *edit, char line[LINE_SIZE]) {
    memcpy(line, edit->text, LINE_SIZE);
    if (str_trim(str_of(line)).length && strcmp(line, edit->history[0]) != 0) {
        memmove(edit->history[1], edit->history[0], sizeof edit->history - LINE_SIZE);
        memcpy(edit->history[0], line, LINE_SIZE);
        edit->history_count += edit->history_count < HISTORY_LIMIT;
    }
    edit->text[0] = 0;
    edit->cursor = edit->recalled = 0;
}
