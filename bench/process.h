/* Runs a program, and says what it cost. */
#ifndef SCUFF_BENCH_PROCESS_H
#define SCUFF_BENCH_PROCESS_H

#include <stdbool.h>

typedef struct ProcessCost {
    double seconds;   /* This is wall-clock time, from before it starts until it has ended. */
    double megabytes; /* This is its peak resident memory. */
} ProcessCost;

/* The list of words ends with NULL. Its output is thrown away. Returns false if it failed. */
bool process_measure(const char *const *words, ProcessCost *cost);

#endif
