/* A kernel that declined everything would give right answers too. These show that none does. */
#include "check.h"
#include "spies.h"

/* Emulated runs set this, so that one that escapes to the real CPU fails. */
Test(kernel, is_the_expected_one) {
    const char *name = pgint_kernel(), *expected = getenv("PGINT_EXPECT_KERNEL");
    cr_assert(strstr("scalar sse41 avx2 neon", name) && strlen(name) >= 4, "unknown kernel %s",
              name);
    if (expected)
        CHECK_TEXT(name, expected);
}

/* Writes a prefix of the type's limit, and returns its length; 0 after the last. */
static size_t write_plain(char *s, pgint_type type, size_t index) {
    const char *limit = type == PGINT_I16   ? "-32768"
                        : type == PGINT_I32 ? "-2147483648"
                                            : "-9223372036854775808";
    const size_t digits = index / 2 + 1, negative = index % 2;
    if (digits >= strlen(limit))
        return 0;
    memcpy(s, limit + 1 - negative, digits + negative);
    s[digits + negative] = '\0';
    if (!negative && digits + 1 == strlen(limit))
        s[digits - 1] = '7';
    return digits + negative;
}

Test(kernel, accepts_plain_decimals_of_every_length) {
    FOR_EACH_KERNEL (k)
        FOR_EACH_TYPE (type)
            for (size_t shift = 0; shift < 16; shift++) {
                char room[64] = {0}, *s = room + shift;
                for (size_t i = 0, len; (len = write_plain(s, type, i)); i++) {
                    reset_spies();
                    const parsed results[] = {parse_as(type, s, len), strtoint_as(type, s),
                                              scan_as(type, s, 32)};
                    CHECK(spied.general_calls == 0, "%s declined %s", pgint_kernel(), s);
                    for (size_t j = 0; j < COUNT_OF(results); j++)
                        check_parsed(results[j], PGINT_OK, strtoll(s, NULL, 10), "a fast path",
                                     type, s, len);
                }
            }
}

Test(kernel, an_odd_row_costs_its_neighbours_nothing) {
    enum { ROWS = 200 };
    static const char *const odd[] = {"0x1F", "oops", "1234567890123456789012345678901234567890"};
    FOR_EACH_KERNEL (k)
        FOR_EACH_TYPE (type) {
            char data[ROWS * 48] = {0}, plain[24];
            int32_t offsets[ROWS + 1] = {32};
            uint8_t present[ROWS / 8];
            int64_t values[ROWS];
            for (size_t i = 0; write_plain(plain, type, i); i++) {
                size_t odd_rows = 0;
                memset(present, 0xEF, sizeof present);
                for (size_t row = 0; row < ROWS; row++) {
                    odd_rows += row % 8 == 6;
                    offsets[row + 1] = offsets[row] + snprintf(data + offsets[row], 48, "%s",
                                                               row % 8 == 6 ? odd[row % 3] : plain);
                }
                const pgint_strings in = {ROWS,    data,        sizeof data,
                                          offsets, offsets + 1, .valid = present};
                reset_spies();
                column_as(type, &in, values, NULL, NULL);
                CHECK(spied.general_calls == odd_rows, "%s declined %s", pgint_kernel(), plain);
            }
        }
}
