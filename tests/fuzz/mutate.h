/* Mutations that keep an input readable, and so reach the code behind the parser. Most of libFuzzer's own
 * shift a map's lumps or break a script's syntax, which is refused at once. */
#ifndef SCUFF_FUZZ_MUTATE_H
#define SCUFF_FUZZ_MUTATE_H

#include "lib/core/random.h"

#include <stddef.h>

/* Swaps a number in a text, or a field of a binary file, for an awkward one. Returns the new size. */
size_t mutate(uint8_t *data, size_t size, size_t capacity, Random *random);

#endif
