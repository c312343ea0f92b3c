#include <stdlib.h>

#include "check.h"

/* The reference takes its floats from the C library, and MinGW's misreads some. */
#ifdef __MINGW32__
enum { STRTOD_IS_RIGHT = false };
#else
enum { STRTOD_IS_RIGHT = true };
#endif

enum { UNTOUCHED = 0x55, MAX_CALLS = 12 };

static pgint_status list_floats(c_integer type, const char *s, size_t len, const char *separators,
                                void *values, size_t capacity, size_t *count, size_t *used) {
    return type.size == 4 ? pgint_list_f32(s, len, separators, values, capacity, count, used)
                          : pgint_list_f64(s, len, separators, values, capacity, count, used);
}

/* One call on every kernel. For floats, only the type's size counts. */
static list_outcome check_call(c_integer type, bool are_floats, span input, const char *separators,
                               size_t capacity) {
    char *exact = copy_exactly(input.bytes, input.len);
    int64_t *expected_values = allocate_exactly(capacity * sizeof *expected_values);
    char *values = allocate_exactly(capacity * type.size);
    const list_outcome expected =
        are_floats ? reference_float_list(type.size, input, separators, expected_values, capacity)
                   : reference_list(type, input, separators, expected_values, capacity);
    FOR_EACH_KERNEL (kernel) {
        size_t count = SIZE_MAX, used = SIZE_MAX;
        for (size_t at = 0; at < capacity * type.size; at++)
            values[at] = UNTOUCHED;
        CHECK_EQUAL((are_floats ? list_floats : list_as)(type, exact, input.len, separators, values,
                                                         capacity, &count, &used),
                    expected.status);
        CHECK_EQUAL(count, expected.count);
        CHECK_EQUAL(used, expected.used);
        for (size_t i = 0; i < count; i++)
            if (are_floats)
                CHECK_BYTES(values + i * type.size, type.size, (const char *)&expected_values[i],
                            type.size);
            else
                CHECK_EQUAL(c_integer_at(values, i, type), expected_values[i]);
        for (size_t at = count * type.size; at < capacity * type.size; at++)
            CHECK_EQUAL(values[at], UNTOUCHED);
    }
    free(exact);
    free(expected_values);
    free(values);
    return expected;
}

/* Each call resumes where the previous one stopped, or one byte further after a bad field. */
static void check_calls(uint64_t *random, c_integer type, bool are_floats, span list,
                        const char *separators) {
    for (size_t at = 0, call = 0; at <= list.len && call < MAX_CALLS; call++) {
        const span rest = {list.bytes + at, list.len - at};
        const size_t capacity = one_in(random, 2) ? rest.len / 2 + 1 : below(random, 300);
        const list_outcome result = check_call(type, are_floats, rest, separators, capacity);
        at += result.used + (result.status != PGINT_OK || result.used == rest.len);
    }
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

    const span list = {input.bytes + start, input.len - start};
    FOR_EACH_C_INTEGER(type, 4) {
        check_calls(&random, type, false, list, separators);
        if (type.is_signed && STRTOD_IS_RIGHT)
            check_calls(&random, type, true, list, separators);
    }
}
