/* The benchmark's figures: printed as they come, and written again as JSON. */
#ifndef SCUFF_BENCH_RESULTS_H
#define SCUFF_BENCH_RESULTS_H

#include "lib/core/memory.h"

#include <stdbool.h>
#include <stdio.h>

enum { MOST_ROUNDS = 25 };

typedef struct Figure {
    const char *row, *subject, *measure; /* Examples are "pile", "Jolt" and "ms a tick". */
    double value;                        /* NAN means that it was skipped. */
} Figure;

typedef ARRAY(Figure) Results;

/* The strings must outlast the results. */
void results_add(Results *results, const char *row, const char *subject, const char *measure, double value);
void results_write_json(const Results *results, FILE *out);
/* Sorts the values. */
double median(double *values, int count);

#endif
