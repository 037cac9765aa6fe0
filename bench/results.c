#include "bench/results.h"

#include "lib/formats/json.h"

#include <string.h>

void results_add(Results *results, const char *row, const char *subject, const char *measure, double value) {
    bool is_new_row = !results->count || strcmp(ARRAY_LAST(*results).row, row) != 0;
    if (is_new_row)
        printf("\n%s", row);
    if (is_new_row || strcmp(ARRAY_LAST(*results).subject, subject) != 0)
        printf("\n    %-16s", subject);
    if (isnan(value))
        printf(" skipped: %s", measure);
    else
        printf(" %9.4g %s", value, measure);
    fflush(stdout);
    ARRAY_PUSH(*results, (Figure){row, subject, measure, value});
}

void results_write_json(const Results *results, FILE *out) {
    fputs("{\"figures\": [", out);
    for (size_t i = 0; i < results->count; i++) {
        const Figure *figure = &results->items[i];
        fputs(i ? ",\n{\"row\": " : "\n{\"row\": ", out);
        json_text(out, figure->row);
        json_next_key(out, "subject");
        json_text(out, figure->subject);
        json_next_key(out, isnan(figure->value) ? "skipped" : "measure");
        json_text(out, figure->measure);
        json_next_key(out, "value");
        json_number(out, (float)figure->value);
        fputc('}', out);
    }
    fputs("\n]}\n", out);
}

static int ascending(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
