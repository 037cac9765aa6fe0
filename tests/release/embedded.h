/* Holds what examples/embed prints and records to the textbook's answers for its scene. */
#ifndef SCUFF_TESTS_RELEASE_EMBEDDED_H
#define SCUFF_TESTS_RELEASE_EMBEDDED_H

#include "tests/support/scratch.h"

/* `wav` is a path in the scratch folder. */
void expect_embedded_scene(Scratch *scratch, const char *printed, const char *wav);

#endif
