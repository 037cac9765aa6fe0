/* The benchmarks of map sources: how long a save takes to show, and how that grows with the map. */
#ifndef SCUFF_BENCH_SOURCES_H
#define SCUFF_BENCH_SOURCES_H

#include "bench/results.h"

/* Both write a mod into `folder`. The first takes the processor time of the loader, and of a whole reload
 * with no window. The second goes by the clock, from a save to the first frame of `scuff play` under
 * xvfb-run. */
void sources_bench_load(Results *results, const char *row, int rounds, const char *folder);
void sources_bench_save(Results *results, const char *row, int rounds, const char *folder);

#endif
