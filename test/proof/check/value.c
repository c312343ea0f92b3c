#include <stdlib.h>

#include "check.h"

enum { BLOCK = 16, SCAN_ROOM = 48 };

static void check_message(arena *memory, pgint_type type, pgint_status status, span input,
                          uint64_t *random) {
    checking.activity = "pgint_value_message";
    const span expected = reference_message(memory, status, type, input);
    const size_t caps[] = {0, expected.len + 1, 1 + below(random, expected.len + 1)};
    for (size_t i = 0; i < COUNT_OF(caps); i++) {
        char *message = allocate_exactly(caps[i]);
        CHECK_EQUAL(pgint_value_message(message, caps[i], status, type, input.bytes, input.len),
                    expected.len);
        if (message) {
            CHECK_BYTES(message, caps[i] - 1, expected.bytes, caps[i] - 1);
            CHECK_EQUAL(message[caps[i] - 1], '\0');
        }
        free(message);
    }
    CHECK_TEXT(pgint_sqlstate(status), reference_sqlstate(status));
}

static void check_from_chars_128(const char *s, size_t len, bool is_signed) {
#ifdef __SIZEOF_INT128__
    __uint128_t expected_value;
    const parsed expected = reference_from_chars_128(is_signed, s, len, &expected_value);
    FOR_EACH_KERNEL (kernel) {
        __uint128_t value = 0x55;
        parsed got = {.used = SIZE_MAX};
        got.status = is_signed ? pgint_from_chars_i128(s, len, (__int128_t *)&value, &got.used)
                               : pgint_from_chars_u128(s, len, &value, &got.used);
        check_parsed("from_chars of 128 bits", got, expected);
        CHECK(value == expected_value);
    }
#else
    (void)s, (void)len, (void)is_signed;
#endif
}

static void check_from_chars(const char *s, size_t len) {
    check_from_chars_128(s, len, false);
    check_from_chars_128(s, len, true);
    FOR_EACH_C_INTEGER(type, 1) {
        const parsed expected = reference_from_chars(type, s, len);
        void *out = allocate_exactly(type.size);
        FOR_EACH_KERNEL (kernel) {
            parsed got = {.used = SIZE_MAX};
            got.status = from_chars_to(type, s, len, memset(out, 0x55, type.size), &got.used);
            got.value = c_integer_at(out, 0, type);
            check_parsed("from_chars", got, expected);
        }
        free(out);
    }
}

void check_value(span input) {
    checking.input = input;
    uint64_t random = hash_of(input);
    arena memory = {0};
    char *exact = copy_exactly(input.bytes, input.len);

    /*
     * As a C string at any alignment, after bytes that would change the result if they were parsed.
     */
    const size_t shift = below(&random, BLOCK);
    char *allocation = allocate_exactly(shift + input.len + 1), *terminated = allocation + shift;
    memset(allocation, PICK(&random, "7-"), shift);
    memcpy(terminated, input.bytes, input.len);
    terminated[input.len] = '\0';

    /* As the start of a longer buffer, which is when scanning takes its fast path. */
    const size_t padded_len = input.len + 1 + below(&random, SCAN_ROOM);
    char *padded = memset(allocate_exactly(padded_len), '9', padded_len);
    memcpy(padded, input.bytes, input.len);
    padded[input.len] = PICK(&random, ",\t\n/:_x\xB0");

    FOR_EACH_TYPE (type) {
        const parsed whole = reference_parse(type, exact, input.len);
        const parsed up_to_nul = reference_parse(type, terminated, strlen(terminated));
        const parsed start = reference_scan(type, exact, input.len);
        const parsed padded_start = reference_scan(type, padded, padded_len);
        FOR_EACH_KERNEL (kernel) {
            check_parsed("parse", parse_as(type, exact, input.len), whole);
            check_parsed("strtoint", strtoint_as(type, terminated), up_to_nul);
            check_parsed("scan", scan_as(type, exact, input.len), start);
            check_parsed("scan with room", scan_as(type, padded, padded_len), padded_start);
        }
        check_message(&memory, type, whole.status, (span){exact, input.len}, &random);
    }
    check_from_chars(exact, input.len);
    check_from_chars(padded, padded_len);
    free(exact);
    free(allocation);
    free(padded);
    arena_free(&memory);
}
