/* Mutations that keep an input readable, and so reach the code behind the parser. Most of libFuzzer's own
 * shift a map's lumps or break a script's syntax, which is refused at once. */
#ifndef SCUFF_FUZZ_MUTATE_H
#define SCUFF_FUZZ_MUTATE_H

#include "engine/base/random.h"

#include <stddef.h>

/* Changes a field of a binary file in place. */
void mutate_field(uint8_t *data, size_t size, Random *random);
/* Puts an awkward number in the place of one in a text. Returns the new size. */
size_t mutate_number(uint8_t *data, size_t size, size_t capacity, Random *random);

#endif
