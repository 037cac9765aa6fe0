/* For tests that run the program on a scratch game folder. */
#ifndef SCUFF_TESTS_TOOLS_TOOL_TEST_H
#define SCUFF_TESTS_TOOLS_TOOL_TEST_H

#include "tests/surface/fixture.h"

/* Runs `scuff ARGUMENTS` within the folder, and fails unless it ends with that status. */
Ran scuff(SurfaceFixture *f, int status, const char *arguments);
/* Returns the number after `"key": `, and fails if there is none. */
double json_figure(const char *json, const char *key);
size_t times_in(const char *text, const char *part);

#endif
