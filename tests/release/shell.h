/* Runs the program as a user does, in a scratch game folder that holds the small map `room`. */
#ifndef SCUFF_TESTS_RELEASE_SHELL_H
#define SCUFF_TESTS_RELEASE_SHELL_H

#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* The mod is the folder `mod` in it. */
Scratch *shell_open(void);

/* Runs shell commands inside the mod's folder, with 1 GiB of memory unless ASan needs more. They have:
 *   scuff ARGUMENT...   the program, with the mod as its game folder
 *   sim COMMAND...      runs console commands in the room
 *   lines N TEXT        N lines, in which each @ is the line's number
 *   $ROOT               the project's folder */
Ran shell_run(Scratch *scratch, const char *commands);

#endif
