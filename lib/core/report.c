#include "lib/core/report.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_COMPARED = 64 }; /* Only this many characters of a name count towards its edit distance. */

PRINTF_LIKE(3, 0)
static void deliver(DiagnosticSink sink, Diagnostic diagnostic, const char *format, va_list arguments) {
    if (!sink.report)
        return;
    char message[2048];
    vsnprintf(message, sizeof message, format, arguments);
    diagnostic.message = message;
    sink.report(sink.context, &diagnostic);
}

void report_error(DiagnosticSink sink, const char *code, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    deliver(sink, (Diagnostic){.severity = SEVERITY_ERROR, .code = code, .place = place}, format, arguments);
    va_end(arguments);
}

void report_warning(DiagnosticSink sink, const char *code, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    deliver(sink, (Diagnostic){.severity = SEVERITY_WARNING, .code = code, .place = place}, format,
            arguments);
    va_end(arguments);
}

void report_ambiguous_comma(DiagnosticSink sink, Place place, Str number) {
    if (number.length < sizeof "1,000" - 1 || !memchr(number.text, ',', number.length))
        return;
    number = str_trim(number);
    Str rest = number, whole, part;
    if (str_split(&rest, "+-,", &whole) && whole.length <= 3 && whole.text[0] != '0' &&
        str_split(&rest, ",", &part) && part.length == 3 && ascii_is_digit(part.text[1]) &&
        ascii_is_digit(part.text[2]))
        report_warning(sink, "ambiguous-number", place,
                       "the comma in %.*s is read as a decimal point; write thousands without it, and "
                       "fractions with a point",
                       STR_ARGS(number));
}

static int least(int a, int b) {
    return a < b ? a : b;
}

/* Returns the optimal string alignment distance, or `limit` as soon as it cannot be less. */
static int edit_distance(Str a, Str b, int limit) {
    int rows = a.length < LONGEST_COMPARED ? (int)a.length : LONGEST_COMPARED;
    int columns = b.length < LONGEST_COMPARED ? (int)b.length : LONGEST_COMPARED;
    if (rows - columns >= limit || columns - rows >= limit)
        return limit;
    int table[3][LONGEST_COMPARED + 1] = {{0}};
    for (int j = 0; j <= columns; j++)
        table[0][j] = j;
    for (int i = 1; i <= rows; i++) {
        int *row = table[i % 3];
        const int *above = table[(i + 2) % 3], *two_above = table[(i + 1) % 3];
        int best_in_row = row[0] = i;
        char letter = ascii_lower(a.text[i - 1]);
        for (int j = 1; j <= columns; j++) {
            char other = ascii_lower(b.text[j - 1]);
            row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + (letter != other));
            if (i > 1 && j > 1 && letter == ascii_lower(b.text[j - 2]) && other == ascii_lower(a.text[i - 2]))
                row[j] = least(row[j], two_above[j - 2] + 1);
            best_in_row = least(best_in_row, row[j]);
        }
        if (best_in_row >= limit)
            return limit;
    }
    return table[rows % 3][columns];
}

Suggestion suggestion_for(Str typed) {
    return (Suggestion){.typed = typed, .distance = INT_MAX};
}

void suggestion_offer(Suggestion *suggestion, Str known) {
    int distance = edit_distance(suggestion->typed, known, suggestion->distance);
    if (distance < suggestion->distance) {
        suggestion->distance = distance;
        suggestion->best = known;
    }
}

bool suggestion_is_close(const Suggestion *suggestion) {
    return suggestion->distance <= (suggestion->typed.length < 6 ? 1 : 2);
}

const char *suggestion_hint(Suggestion *suggestion) {
    if (!suggestion->best.text)
        return "";
    snprintf(suggestion->hint, sizeof suggestion->hint,
             suggestion_is_close(suggestion) ? "; did you mean '%.*s'?" : "; the nearest is '%.*s'",
             STR_ARGS(suggestion->best));
    return suggestion->hint;
}
