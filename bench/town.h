/* Writes a map source of any size, in the Valve 220 form: a square of rooms, each with doorways, a staircase,
 * pillars that run into the floor, beams, a light, a door and a prop. */
#ifndef SCUFF_BENCH_TOWN_H
#define SCUFF_BENCH_TOWN_H

#include <stdio.h>

/* Returns how many brushes it wrote. */
int town_write(FILE *file, int rooms);

#endif
