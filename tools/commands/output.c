#include "tools/commands/output.h"

#include "lib/core/diagnostic_log.h"
#include "lib/core/report.h"
#include "lib/core/text.h"
#include "lib/formats/json.h"

#include <stdarg.h>

enum {
    MOST_COLUMNS = 12,
    WIDEST_COLUMN = 48, /* A cell of more characters pushes its own row out, instead of widening all rows. */
    /* Cells are cut to this many bytes, or one huge name, copied into every row, would fill the memory. */
    LONGEST_CELL = 2048
};

static const char *copy_cell(Arena *arena, const char *text) {
    size_t length = 0;
    while (text[length] && length < LONGEST_CELL)
        length++;
    return arena_format(arena, "%.*s%s", (int)length, text, text[length] ? "..." : "");
}

void columns_row(Columns *columns, size_t count, const char *const *cells) {
    while (count > 1 && !*cells[count - 1])
        count--;
    for (size_t i = 0; i < count && i < MOST_COLUMNS; i++)
        ARRAY_PUSH(columns->cells, copy_cell(&columns->arena, cells[i]));
    ARRAY_PUSH(columns->cells, NULL);
}

static int width_of(const char *text) {
    int width = 0;
    for (; *text && width < WIDEST_COLUMN; text++)
        width += (*text & 0xC0) != 0x80;
    return width;
}

void columns_finish(Columns *columns) {
    const char **cells = columns->cells.items;
    int widths[MOST_COLUMNS] = {0};
    for (size_t i = 0, column = 0; i < columns->cells.count; column = cells[i++] ? column + 1 : 0)
        if (cells[i] && cells[i + 1] && width_of(cells[i]) > widths[column])
            widths[column] = width_of(cells[i]);
    for (size_t i = 0, column = 0; i < columns->cells.count; column = cells[i++] ? column + 1 : 0) {
        if (!cells[i]) {
            putchar('\n');
            continue;
        }
        print_plain(stdout, str_of(cells[i]));
        if (cells[i + 1])
            printf("%*s", widths[column] - width_of(cells[i]) + 2, "");
    }
    ARRAY_FREE(columns->cells);
    arena_free(&columns->arena);
}

void print_plain(FILE *out, Str text) {
    while (text.length) {
        uint32_t code = 0;
        size_t length = utf8_read(text.text, text.length, &code);
        if (is_control_character(code) && code != '\t')
            fputc('?', out);
        else
            fwrite(text.text, 1, length, out);
        text = str_after(text, length ? length : 1);
    }
}

const char *place_text(Arena *arena, Place place) {
    return place.file ? arena_format(arena, "%s:%d", place.file, place.line) : "";
}

void json_place(FILE *out, Place place) {
    json_next_key(out, "file");
    json_text(out, place.file);
    json_next_key(out, "line");
    if (place.file)
        fprintf(out, "%d", place.line);
    else
        fputs("null", out);
}

void json_next_line(FILE *out, size_t index) {
    fputs(index ? ",\n  " : "\n  ", out);
}

int usage_error(const char *format, ...) {
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report_error(diagnostic_printer(stderr), "usage", place_in(NULL), "%s", message);
    return STATUS_USAGE;
}
