/* The classes and keys that a map compiler reads, and that Scuff reads in its place when it plays a source.
 */
#ifndef SCUFF_COMMANDS_COMPILER_CLASSES_H
#define SCUFF_COMMANDS_COMPILER_CLASSES_H

#include "engine/api/game.h"

/* Returns NULL after the last. If the game has a class of the same name, that takes these keys too. */
const ClassInfo *compiler_class_at(size_t index);
/* Returns NULL if there is none of that name. */
const ClassInfo *compiler_class_named(const char *name);

#endif
