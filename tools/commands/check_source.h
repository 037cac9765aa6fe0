/* What only a map's source can have wrong: the keys that a compiler would read. */
#ifndef SCUFF_TOOLS_CHECK_SOURCE_H
#define SCUFF_TOOLS_CHECK_SOURCE_H

#include "engine/world/world.h"
#include "tools/commands/check_ignored.h"

/* Reports the lights' bad numbers, and counts the keys that do nothing until the map is compiled. */
void check_source(const World *world, const Content *content, IgnoredKeys *ignored);

#endif
