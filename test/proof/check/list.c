#include <stdlib.h>

#include "check.h"

enum { UNTOUCHED = 0x55, MAX_CALLS = 12 };

/* One call on every kernel. */
static list_outcome check_call(c_integer type, span input, const char *separators,
                               size_t capacity) {
    char *exact = copy_exactly(input.bytes, input.len);
    int64_t *expected_values = allocate_exactly(capacity * sizeof *expected_values);
    char *values = allocate_exactly(capacity * type.size);
    const list_outcome expected =
        reference_list(type, input, separators, expected_values, capacity);
    FOR_EACH_KERNEL (kernel) {
        size_t count = SIZE_MAX, used = SIZE_MAX;
        for (size_t at = 0; at < capacity * type.size; at++)
            values[at] = UNTOUCHED;
        CHECK_EQUAL(list_as(type, exact, input.len, separators, values, capacity, &count, &used),
                    expected.status);
        CHECK_EQUAL(count, expected.count);
        CHECK_EQUAL(used, expected.used);
        for (size_t i = 0; i < count; i++)
            CHECK_EQUAL(c_integer_at(values, i, type), expected_values[i]);
        for (size_t at = count * type.size; at < capacity * type.size; at++)
            CHECK_EQUAL(values[at], UNTOUCHED);
    }
    free(exact);
    free(expected_values);
    free(values);
    return expected;
}

void check_list(span input) {
    checking.input = input;
    checking.activity = "list";
    uint64_t random = hash_of(input);
    char separators[32] = "\n";
    size_t start = 0;
    for (; start < input.len && input.bytes[start] != '\n'; start++)
        if (start + 2 < sizeof separators)
            separators[start + 1] = input.bytes[start];

    /* Each call resumes where the previous one stopped, or one byte further after a bad field. */
    FOR_EACH_C_INTEGER(type, 4)
    for (size_t at = start, call = 0; at <= input.len && call < MAX_CALLS; call++) {
        const span rest = {input.bytes + at, input.len - at};
        const size_t capacity = one_in(&random, 2) ? rest.len / 2 + 1 : below(&random, 300);
        const list_outcome result = check_call(type, rest, separators, capacity);
        at += result.used + (result.status != PGINT_OK || result.used == rest.len);
    }
}
