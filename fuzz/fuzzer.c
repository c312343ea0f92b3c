/* Runs one of test/proof's checks under libFuzzer. Usage: fuzzer --CHECK [LIBFUZZER_ARGUMENT...] */
#include <stdio.h>
#include <stdlib.h>

#include "check/named.h"

static const check *chosen;

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/* libFuzzer leaves arguments that start with two dashes alone. */
int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    const char *first = *argc > 1 ? (*argv)[1] : "";
    chosen = strncmp(first, "--", 2) == 0 ? check_named(first + 2) : NULL;
    if (!chosen) {
        (void)fputs("The first argument must be --value, --column, --list, --typed or --reader.\n",
                    stderr);
        exit(EXIT_FAILURE);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    chosen->run((span){(const char *)data, size});
    return 0;
}

/* Sometimes generates a new input instead, since mutation seldom yields a well-formed table. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    uint64_t random = seed;
    if (!one_in(&random, 16))
        return LLVMFuzzerMutate(data, size, max_size);
    draft input = {.room = max_size};
    input.bytes = (char *)data;
    chosen->generate(&random, &input);
    return input.len;
}
