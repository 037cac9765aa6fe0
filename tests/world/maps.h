/* Map files for tests: the calibration room to tamper with, and small Quake 3 maps made here. */
#ifndef SCUFF_TESTS_WORLD_MAPS_H
#define SCUFF_TESTS_WORLD_MAPS_H

#include "engine/world/world.h"
#include "lib/core/bytes.h"
#include "tests/support/byte_array.h"
#include "tests/support/scratch.h"

/* Adds little-endian words, as in add_words(&bytes, 2, 7, -1). */
void add_words(Bytes *bytes, int count, ...);
void add_floats(Bytes *bytes, int count, ...);

/* Reads tests/data/NAME.bsp. */
Bytes read_test_map(const char *name);
/* Loads it as maps/test.bsp of the scratch folder, whose log is cleared first. */
World *load_map_bytes(Scratch *scratch, const Bytes *bytes);

enum {
    ARENA_STONE,
    ARENA_METAL,
    ARENA_CAULK,
    ARENA_WATER,
    ARENA_CLIP,
    ARENA_SKY,
    ARENA_CURVE,
    ARENA_TRIGGER
};

/* A Quake 3 map. Its ground is at z = 0, 512 units each way from the origin, and is void below.
 *   stone: x < 0; metal: x > 0, with a caulk brush sunk flush into it at (200..300, 200..300)
 *   a ramp of two brushes side by side, from x = -100 up to z = 100 at x = -300, for y = 100..300
 *   a patch that arches to z = 50 over x = 100..300, y = -300..-100
 *   water at (-400..-200, -400..-200) up to z = 64, which is a fog too;
 *   clip at (400..500, 400..500); sky above z = 512
 *   model 1: a trigger, 64 units each way from the origin; model 2: a metal slab of 128 x 128 x 16
 * The light grid's red ambient light rises with x. */
Bytes make_arena(bool is_fbsp, const char *entities);

#endif
