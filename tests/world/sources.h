/* Map sources for tests, written brush by brush. The text lasts as long as the scratch folder. */
#ifndef SCUFF_TESTS_WORLD_SOURCES_H
#define SCUFF_TESTS_WORLD_SOURCES_H

#include "tests/support/test.h"
#include "tests/world/maps.h"

#define BOX(x0, y0, z0, x1, y1, z1) ((Bounds){{x0, y0, z0}, {x1, y1, z1}})
#define TEXT(scratch, ...) arena_format(&(scratch)->arena, __VA_ARGS__)

/* A test with a scratch folder in *state. */
#define SOURCE_TEST(name) cmocka_unit_test_setup_teardown(name, source_setup, source_teardown)
int source_setup(void **state);
int source_teardown(void **state);

/* Returns a box of eight lines, turned about the origin. `rest` follows the points of each side. */
const char *turned_brush(Scratch *scratch, Bounds box, Vec3 angles, const char *rest);
/* Returns an upright box in Quake's form. */
const char *brush(Scratch *scratch, Bounds box, const char *texture);
/* Returns six walls around the box, which meet only at their edges. */
const char *room_around(Scratch *scratch, Bounds box, const char *texture);
/* `body` is the entity's other keys and its brushes. */
const char *entity(Scratch *scratch, const char *classname, const char *body);

/* Loads it as maps/test.map of the scratch folder, whose log is cleared first. The result may be NULL. */
World *try_source(Scratch *scratch, const char *bytes, size_t size);
/* Fails the test if anything is reported. */
World *load_source(Scratch *scratch, const char *text);

void expect_box(Bounds found, Bounds wanted);
uint32_t texture_named(const World *world, const char *name);
float area_of(const World *world, const char *texture);
float floor_area_of(const World *world, const char *texture);
uint32_t contents_of(const World *world, Vec3 point);
/* Returns the name of the texture under a point, or "". */
const char *texture_under(const World *world, Vec3 point);

#endif
