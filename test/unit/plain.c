/*
 * pgint/plain.h: examples of its contracts, its memory bounds, and that kernels accept its input.
 */
#include "support/plain.h"

#include "check.h"
#include "guarded.h"
#include "kernel/list_table.h"
#include "kernel/plain_decimal.h"
#include "spies.h"

Test(plain, stops_where_postgres_would_go_on) {
    int32_t value;
    size_t used;
    cr_assert(pgint_from_chars_i32(BYTES("1_2_3"), &value, &used) == PGINT_OK && value == 1 &&
              used == 1);
    cr_assert(pgint_from_chars_i32(BYTES("0x1F"), &value, &used) == PGINT_OK && value == 0 &&
              used == 1);
    cr_assert(pgint_from_chars_i32(BYTES("+1"), &value, &used) == PGINT_ERR_SYNTAX && used == 0);
    cr_assert(pgint_from_chars_i32(NULL, 0, &value, &used) == PGINT_ERR_SYNTAX && used == 0);
}

Test(plain, a_list_says_where_it_stopped) {
    static const struct {
        const char *text, *separators;
        size_t capacity;
        pgint_status status;
        size_t count, used;
        int64_t last;
    } cases[] = {
        {"{1, 2, -3}", "{, }", 9, PGINT_OK, 3, 10, -3},
        {"1 2 3\n", " \n", 3, PGINT_OK, 3, 6, 3},
        {"1 2  x", " ", 2, PGINT_OK, 2, 5, 2},
        {"  7", " ", 0, PGINT_OK, 0, 2, 0},
        {"1 2x 3", " ", 9, PGINT_ERR_SYNTAX, 1, 2, 1},
        {"1 9223372036854775808 3", " ", 9, PGINT_ERR_RANGE, 1, 2, 1},
        {"1 9223372036854775808x", " ", 9, PGINT_ERR_SYNTAX, 1, 2, 1},
        {"2026-12-25", "-", 9, PGINT_OK, 3, 10, 25},
        {"42", "", 9, PGINT_OK, 1, 2, 42},
        {"", ",", 9, PGINT_OK, 0, 0, 0},
        {"1", NULL, 9, PGINT_ERR_USAGE, 0, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t values[10] = {0};
        size_t count = SIZE_MAX, used = SIZE_MAX;
        const pgint_status status =
            pgint_list_i64(cases[i].text, strlen(cases[i].text), cases[i].separators, values + 1,
                           cases[i].capacity, &count, &used);
        CHECK(status == cases[i].status && count == cases[i].count && used == cases[i].used &&
                  values[count] == cases[i].last,
              "\"%s\" gave status %d, %zu values and %zu bytes", cases[i].text, status, count,
              used);
    }
}

/* Writes the index-th prefix of the type's limits. Returns its length, or 0 after the last. */
static size_t write_prefix(char *s, c_integer type, size_t index, int64_t *value) {
    const bool negative = type.is_signed && index % 2;
    const size_t len = negative + 1 + (type.is_signed ? index / 2 : index);
    const uint64_t most = UINT64_MAX >> (64 - 8 * type.size + type.is_signed);
    if (len > (size_t)snprintf(s, 24, "%s%" PRIu64, negative ? "-" : "", most))
        return 0;
    s[len] = '\0';
    *value = (int64_t)strtoull(s, NULL, 10);
    return len;
}

Test(plain, kernels_take_every_length_and_read_no_further) {
    const guarded memory = guarded_new(64);
    void *out = guarded_new(8).begin;
    FOR_EACH_KERNEL (k)
        FOR_EACH_C_INTEGER(type, 1) {
            char text[64] = {0};
            int64_t value;
            for (size_t i = 0, len, used;
                 (len = write_prefix(memset(text, 0, 64), type, i, &value)); i++)
                for (size_t room = len; room <= 40; room++) {
                    reset_spies();
                    const char *s = (room % 2 ? against_begin : against_end)(memory, text, room);
                    CHECK(from_chars_to(type, s, room, out, &used) == PGINT_OK && used == len &&
                              c_integer_at(out, 0, type) == value,
                          "%s misread %s in %zu bytes", pgint_kernel(), text, room);
                    const bool may_decline = room > len && room < KERNEL_SCAN_MIN &&
                                             (len > 16 || strcmp(pgint_kernel(), "scalar") == 0);
                    CHECK(spied.general_calls == 0 || may_decline, "%s declined %s", pgint_kernel(),
                          text);
                }
        }
}

#ifdef __SIZEOF_INT128__
Test(plain, values_of_128_bits_read_no_further) {
    static const char least[] = "-170141183460469231731687303715884105728";
    const guarded memory = guarded_new(64);
    FOR_EACH_KERNEL (k) {
        __uint128_t magnitude = 0, value;
        for (size_t len = 2, used; len < sizeof least; len++) {
            magnitude = magnitude * 10 + (unsigned)(least[len - 1] - '0');
            for (int side = 0; side < 2; side++) {
                const char *s = (side ? against_end : against_begin)(memory, least, len);
                cr_assert(pgint_from_chars_i128(s, len, (__int128_t *)&value, &used) == PGINT_OK &&
                          value == -magnitude && used == len);
                s = (side ? against_end : against_begin)(memory, least + 1, len - 1);
                cr_assert(pgint_from_chars_u128(s, len - 1, &value, &used) == PGINT_OK &&
                          value == magnitude && used == len - 1);
            }
        }
    }
}
#endif

Test(plain, kernels_take_lists_and_stay_inside_them) {
    enum { MOST = 700 };
    static const char *const gaps[] = {"\n", ", ", "                              "};
    static char text[MOST * 56];
    const guarded input = guarded_new(sizeof text), output = guarded_new(MOST * 8);
    FOR_EACH_KERNEL (k)
        FOR_EACH_C_INTEGER(type, 4) {
            char field[24];
            int64_t value;
            for (size_t i = 0; write_prefix(field, type, i / 2, &value); i++) {
                const size_t fields = MOST - i;
                size_t len = 0, count, used;
                for (size_t n = 0; n < fields; n++)
                    len += (size_t)snprintf(text + len, 56, "%s%s", n ? gaps[i % 3] : "", field);
                const char *s = (i % 2 ? against_begin : against_end)(input, text, len);
                void *values = output.end - fields * type.size;
                reset_spies();
                CHECK(list_as(type, s, len, "\n, ", values, fields, &count, &used) == PGINT_OK &&
                          count == fields && used == len,
                      "%s stopped in a list of %s", pgint_kernel(), field);
                for (size_t n = 0; n < fields; n++)
                    CHECK(c_integer_at(values, n, type) == value, "%s misread %s", pgint_kernel(),
                          field);
                CHECK(pgint_list_table().find_members ? spied.single_fields < 90
                                                      : spied.single_fields == fields,
                      "%s took %zu of %s one by one", pgint_kernel(), spied.single_fields, field);
            }
        }
}
