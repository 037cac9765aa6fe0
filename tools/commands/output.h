/* These write output for people and for other programs. Text from users' files is always escaped. */
#ifndef SCUFF_COMMANDS_OUTPUT_H
#define SCUFF_COMMANDS_OUTPUT_H

#include "engine/host/options.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"
#include "lib/core/printf_like.h"

#include <stdio.h>

/* Rows of cells, printed in aligned columns. It starts as {0}. */
typedef struct Columns {
    ARRAY(const char *) cells; /* NULL ends a row. */
    Arena arena;
} Columns;

/* Adds a row, and copies its cells. A cell of thousands of bytes is cut short. */
void columns_row(Columns *columns, size_t count, const char *const *cells);
#define COLUMNS_ROW(columns, ...)                                                                            \
    columns_row(columns, COUNT_OF(((const char *[]){__VA_ARGS__})), (const char *[]){__VA_ARGS__})
/* Prints the rows to standard output, and frees them. */
void columns_finish(Columns *columns);

/* Prints ? for each control character and each byte that is not UTF-8, so that a stranger's file cannot steer
 * the terminal. */
void print_plain(FILE *out, Str text);
/* Returns "file:line", or "" if there is no file. */
const char *place_text(Arena *arena, Place place);
/* Writes `, "file": ..., "line": ...`. Both are null if there is no file. */
void json_place(FILE *out, Place place);
/* Writes what goes before item `index` of a JSON list that has one item a line. */
void json_next_line(FILE *out, size_t index);

/* Reports a mistake on the command line, and returns STATUS_USAGE. */
PRINTF_LIKE(1, 2) int usage_error(const char *format, ...);

#endif
