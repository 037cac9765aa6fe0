/* Small map sources for the tests of light, and ways to read the light that they get. */
#ifndef SCUFF_TESTS_LIGHT_SOURCES_H
#define SCUFF_TESTS_LIGHT_SOURCES_H

#include "engine/light/bake.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* A brush is written by its two corners and its texture. */
#define BOX(x0, y0, z0, x1, y1, z1, texture)                                                                 \
    "{\n"                                                                                                    \
    "( " #x0 " 0 0 ) ( " #x0 " 1 0 ) ( " #x0 " 0 1 ) " texture " 0 0 0 1 1\n"                                \
    "( " #x1 " 0 0 ) ( " #x1 " 0 1 ) ( " #x1 " 1 0 ) " texture " 0 0 0 1 1\n"                                \
    "( 0 " #y0 " 0 ) ( 0 " #y0 " 1 ) ( 1 " #y0 " 0 ) " texture " 0 0 0 1 1\n"                                \
    "( 0 " #y1 " 0 ) ( 1 " #y1 " 0 ) ( 0 " #y1 " 1 ) " texture " 0 0 0 1 1\n"                                \
    "( 0 0 " #z0 " ) ( 1 0 " #z0 " ) ( 0 1 " #z0 " ) " texture " 0 0 0 1 1\n"                                \
    "( 0 0 " #z1 " ) ( 0 1 " #z1 " ) ( 1 0 " #z1 " ) " texture " 0 0 0 1 1\n"                                \
    "}\n"

/* Its top is at z = 0. */
#define FLOOR BOX(-256, -256, -16, 256, 256, 0, "stone")
/* Light is taken a unit off a face, so this is 128 units over the middle of the floor. */
#define OVERHEAD "'origin' '0 0 129' "
#define LIGHT(keys) "{ 'classname' 'light' " keys " }\n"

typedef struct LitSource {
    Scratch *scratch;
    const Content *content;
    World *world;
    LightBake *bake;
} LitSource;

/* Runs the tests, each with a LitSource as its state. For main to return. */
int lit_source_run(const char *name, struct CMUnitTest *tests, size_t count);

/* Returns the text of a source. `world` is the worldspawn's keys and brushes, and `others` the other
 * entities. In both, ' stands for a double quote. */
const char *source_text(Scratch *scratch, const char *family, const char *world, const char *others);
World *source_world(Scratch *scratch, const Content *content, const char *text);

/* Loads a source in place of the last, as a save does, and creates its bake. */
void lit_source_load(LitSource *lit, const char *family, const char *world, const char *others);
/* Does the same, and finishes the light. */
void lit_source_bake(LitSource *lit, const char *family, const char *world, const char *others);

/* Returns the light, from 0 to 255, on a face that holds the point and faces about that way. `style` is the
 * only one that is on. */
Vec3 light_on(const LitSource *lit, uint32_t model, Vec3 point, Vec3 normal, int style);
/* Returns the green of the steady light on the floor. */
float floor_light(const LitSource *lit, float x, float y);
uint64_t light_hash(const LitSource *lit);

#endif
