/* One libFuzzer target for each check. The build names the check and its generator. */
#include "check/generate.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FUZZ_CHECK((span){(const char *)data, size});
    return 0;
}

/* Now and then starts afresh: mutation alone seldom arrives at a well-formed table. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    uint64_t random = seed;
    if (!one_in(&random, 16))
        return LLVMFuzzerMutate(data, size, max_size);
    draft input = {.room = max_size};
    input.bytes = (char *)data;
    FUZZ_GENERATE(&random, &input);
    return input.len;
}
