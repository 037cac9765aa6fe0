/* A game's few surfaces, soundDefs and recipes, and every object of libscuff that makes them sound. */
#ifndef SCUFF_TESTS_LIBRARY_SOUND_GAME_H
#define SCUFF_TESTS_LIBRARY_SOUND_GAME_H

#include "libscuff/contacts.h"
#include "libscuff/synth.h"
#include "tests/library/rig.h"

extern const RigFile sound_game[], sound_stock[];

typedef struct Embedder {
    Rig rig;
    ScuffSurfaces *surfaces;
    ScuffSounds *sounds;
    ScuffContactAudio *audio;
    ScuffSynth *synth; /* It has two channels. */
    double time;
} Embedder;

/* These are cmocka's setup and teardown. The second fails the test if a block is left. */
int embedder_begin(void **state);
int embedder_end(void **state);
#define EMBEDDER_TEST(name) cmocka_unit_test_setup_teardown(name, embedder_begin, embedder_end)

/* These are numbers that no caller should give, and then some that are only extreme. */
enum { NOT_FINITE_COUNT = 3, ODD_COUNT = 9 };
extern const float odd_numbers[ODD_COUNT];

#endif
