/* The benchmark's physics scenes. Each is the same on every run. */
#ifndef SCUFF_BENCH_SCENES_H
#define SCUFF_BENCH_SCENES_H

#include "bench/simulator.h"
#include "engine/api/map.h"
#include "lib/core/arena.h"

#define BENCH_CONTENT "bench/content"
#define BENCH_ROOM "tests/data/lab30.bsp"

/* These are for BENCH_ROOM. The props of a scatter are as dense whatever their number. */
BenchScene scene_scatter(Arena *arena, const Map *room, size_t count);
BenchScene scene_pile(Arena *arena, const Map *room, int ticks, bool may_sleep);
/* A pile of another size, kept awake. It is as deep as the first, and has ten layers of so many props. */
BenchScene scene_heap(Arena *arena, const Map *room, int columns, int rows);
BenchScene scene_pyramid(Arena *arena, const Map *room, int rows);
BenchScene scene_chains(Arena *arena, const Map *room, size_t count);
BenchScene scene_collapse(Arena *arena, const Map *room);
BenchScene scene_sleepers(Arena *arena, const Map *room, size_t count);
/* Throws props over the floors of any map. A fifth are its own small brush models, if it has any. */
BenchScene scene_on_map(Arena *arena, const Map *map, size_t count);

/* Writes the console commands that set the scene up in Scuff. The props are named p0, p1... */
void scene_write_commands(const BenchScene *scene, void (*write)(void *context, const char *line),
                          void *context);

#endif
