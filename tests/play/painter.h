/* The real game on the calibration room, with two game folders: base/ has the map, and mod/ is on top. */
#ifndef SCUFF_TESTS_PAINTER_H
#define SCUFF_TESTS_PAINTER_H

#include "engine/play/interface.h"
#include "tests/client/recorder.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define MAP_RULES "mod/maps/lab_materials.txt"
#define ALL_RULES "mod/sound/materials_zz_painted.txt"

typedef struct Painter {
    Scratch *scratch;
    Options options;
    Recorder recorder;
    Canvas canvas;
    Transcript transcript;
    Session *session;
    Interface interface;
    const char *said; /* This is all that has been printed since the last painter_run began. */
    const char
        *heard; /* These are the surfaces of the sounds that were played by choice, with spaces after. */
} Painter;

int painter_setup(void **state);
int painter_teardown(void **state);

#define PAINTER_TEST(name)                                                                                   \
    static void name##_body(Painter *p);                                                                     \
    static void name(void **state) {                                                                         \
        name##_body(*state);                                                                                 \
    }                                                                                                        \
    static void name##_body(Painter *p)
#define painter_test(name) cmocka_unit_test_setup_teardown(name, painter_setup, painter_teardown)

/* Opens the session, with the player on lab_floor and looking at it. */
void painter_start(Painter *p);
/* Returns what the commands print. */
const char *painter_run(Painter *p, const char *commands);
/* Returns a row of the inspector, which is turned on; or "". */
const char *painter_inspect(Painter *p, const char *label);
/* Returns the file's bytes, or "(none)". */
const char *painter_file(Painter *p, const char *path);

#endif
