/* Feeds one input to one parser, and uses what comes out. It serves libFuzzer, and the tests that replay what
 * libFuzzer found. A broken promise aborts the program. The working folder must be the project's root. */
#ifndef SCUFF_FUZZ_FUZZER_H
#define SCUFF_FUZZ_FUZZER_H

#include "lib/core/str.h"

typedef struct Fuzzer Fuzzer;

/* The targets' names; NULL after the last. */
const char *fuzzer_target_name(size_t index);

/* NULL if there is no such target. It writes only in `scratch_folder`, and keeps the pointer. */
Fuzzer *fuzzer_open(const char *target, const char *scratch_folder);
void fuzzer_close(Fuzzer *fuzzer);
void fuzzer_run(const Fuzzer *fuzzer, Str input);

#endif
