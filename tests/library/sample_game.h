/* A small mod over a small stock, with each kind of file that the table and the rules read. */
#ifndef SCUFF_TESTS_LIBRARY_SAMPLE_GAME_H
#define SCUFF_TESTS_LIBRARY_SAMPLE_GAME_H

#include "libscuff/rules.h"
#include "tests/library/rig.h"

extern const RigFile sample_game[], sample_stock[];
/* It is the map `yard`, with guesses. */
extern const ScuffRulesDef sample_map;

#endif
