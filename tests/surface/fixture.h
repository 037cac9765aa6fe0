/* A scratch game folder with its surfaces loaded, for the tests of lib/surface and game/binding. */
#ifndef SCUFF_TESTS_SURFACE_FIXTURE_H
#define SCUFF_TESTS_SURFACE_FIXTURE_H

#include "game/binding/surface_set.h"
#include "lib/surface/pair.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define MAIN_SCRIPT "scripts/surfaceproperties.txt"

typedef struct SurfaceFixture {
    Scratch *scratch;
    SurfaceSet *set;
    const SurfaceTable *table;
    bool with_bundled, no_prefix_rules;
    Map map;                      /* It is named "room", and is loaded if it has textures. */
    ARRAY(SoundRequest) requests; /* SoundId n is request n - 1. */
} SurfaceFixture;

int surface_fixture_setup(void **state);
int surface_fixture_teardown(void **state);

/* Declares a test in which `f` is a fresh fixture. */
#define SURFACE_TEST(name)                                                                                   \
    static void name##_body(SurfaceFixture *f);                                                              \
    static void name(void **state) {                                                                         \
        name##_body(*state);                                                                                 \
    }                                                                                                        \
    static void name##_body(SurfaceFixture *f)
#define surface_test(name)                                                                                   \
    cmocka_unit_test_setup_teardown(name, surface_fixture_setup, surface_fixture_teardown)

/* Writes the main script, unless that is NULL, and loads everything afresh. */
void load_surfaces(SurfaceFixture *f, const char *script);
/* These fail the test if there is no such surface. */
SurfaceId id_named(const SurfaceFixture *f, const char *name);
const Surface *surface_named(const SurfaceFixture *f, const char *name);
/* Returns the name by which the sound was requested, or "" for NO_SOUND. */
const char *name_of_sound(const SurfaceFixture *f, SoundId sound);
/* Fails unless a diagnostic with that code is on that line, and has the words in it. */
void expect_told(const SurfaceFixture *f, const char *code, int line, const char *words);

#endif
