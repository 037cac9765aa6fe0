/* Runs a program, and says what it cost. */
#ifndef SCUFF_BENCH_PROCESS_H
#define SCUFF_BENCH_PROCESS_H

#include <stdbool.h>

typedef struct ProcessCost {
    double seconds;   /* by the wall clock, from before it starts until it has ended */
    double megabytes; /* the most that it had resident */
} ProcessCost;

/* The list of words ends with NULL. Its output is thrown away. False if it failed. */
bool process_measure(const char *const *words, ProcessCost *cost);

#endif
