/* libFuzzer's entry points. make/fuzz.sh starts the program, and names the target and a scratch folder. */
#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/mutate.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

static Fuzzer *fuzzer; /* libFuzzer passes no context */

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    (void)argc, (void)argv;
    const char *target = getenv("FUZZ_TARGET"), *scratch_folder = getenv("FUZZ_SCRATCH");
    fuzzer = target && scratch_folder ? fuzzer_open(target, scratch_folder) : NULL;
    if (fuzzer)
        return 0;
    fputs("FUZZ_SCRATCH must name a folder, and FUZZ_TARGET one of:", stderr);
    for (size_t i = 0; fuzzer_target_name(i); i++)
        fprintf(stderr, " %s", fuzzer_target_name(i));
    fputc('\n', stderr);
    exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzzer_run(fuzzer, (Str){(const char *)data, size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    Random random = {seed};
    return random_below(&random, 3) ? mutate(data, size, capacity, &random)
                                    : LLVMFuzzerMutate(data, size, capacity);
}
