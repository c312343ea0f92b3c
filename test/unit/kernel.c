/*
 * A kernel that declined everything would still give right answers, through the general parser.
 * These tests check that the kernels do accept the usual inputs.
 */
#include "check.h"
#include "guarded.h"
#include "kernel/row_table.h"
#include "spies.h"
#include "transcript.h"

/*
 * Emulated runs set PGINT_EXPECT_KERNEL, so that a test that runs on the real CPU by mistake fails.
 */
Test(kernel, is_the_expected_one) {
    const char *name = pgint_kernel(), *expected = getenv("PGINT_EXPECT_KERNEL");
    cr_assert(strstr("scalar sse41 avx2 avx512 neon", name) && strlen(name) >= 4,
              "unknown kernel %s", name);
    if (expected)
        CHECK_TEXT(name, expected);
}

/* Writes the index-th prefix of the type's limits. Returns its length, or 0 after the last. */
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
                /*
                 * x86 kernels decline the first C string that they see, and any at the end of a
                 * page. So align the buffer, and make one call before counting.
                 */
                _Alignas(64) char room[64] = {0};
                char *s = room + shift;
                strtoint_as(type, s);
                for (size_t i = 0, len; (len = write_plain(s, type, i)); i++) {
                    reset_spies();
                    const parsed results[] = {parse_as(type, s, len), strtoint_as(type, s),
                                              scan_as(type, s, 32), scan_as(type, s, len)};
                    CHECK(spied.general_calls == 0, "%s declined %s", pgint_kernel(), s);
                    for (size_t j = 0; j < COUNT_OF(results); j++)
                        check_parsed(results[j], PGINT_OK, strtoll(s, NULL, 10), "a fast path",
                                     type, s, len);
                }
            }
}

Test(kernel, takes_columns_in_the_general_forms_between_guard_pages) {
    enum { ROWS = 20 * BLOCK_ROWS + 30 };
    static const char *const forms[] = {
        " 4660",  "4660 ",   "+4660",     "          -4660         ",
        "0x1234", "-0X1234", " +0x1234 ", "0x001234"};
    const guarded memory = guarded_new(ROWS * 32);
    FOR_EACH_KERNEL (k)
        FOR_EACH_TYPE (type)
            for (size_t i = 0;
                 pgint_column_table().convert_general_forms && i < 2 * COUNT_OF(forms); i++) {
                const char *form = forms[i / 2];
                const size_t len = strlen(form);
                char *data = i % 2 ? memory.begin : memory.end - ROWS * len;
                int32_t offsets[ROWS + 1] = {0};
                int64_t values[ROWS];
                for (size_t row = 0; row < ROWS; row++) {
                    // NOLINTNEXTLINE(bugprone-not-null-terminated-result)
                    memcpy(data + row * len, form, len);
                    offsets[row + 1] = (int32_t)((row + 1) * len);
                }
                const pgint_strings in = {ROWS, data, ROWS * len, offsets, offsets + 1, .wide = 0};
                reset_spies();
                CHECK(column_as(type, &in, values, NULL, NULL) == 0 && spied.general_calls == 0,
                      "%s declined \"%s\"", pgint_kernel(), form);
                for (size_t row = 0; row < ROWS; row++)
                    CHECK(integer_at(values, row, type) == (strchr(form, '-') ? -4660 : 4660),
                          "%s misread \"%s\"", pgint_kernel(), form);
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

/*
 * The data ends at a guard page. 32-bit and 64-bit offsets have separate loops, so both are tried.
 */
Test(kernel, takes_neighbours_together_where_it_can) {
    enum { BLOCKS = 5, ROWS = BLOCKS * BLOCK_ROWS };
    const guarded memory = guarded_new(ROWS * 24);
    FOR_EACH_KERNEL (k)
        FOR_EACH_TYPE (type) {
            const column_table loops = pgint_column_table();
            char plain[24];
            for (size_t i = 0, len;
                 loops.convert_neighbours[0] && (len = write_plain(plain, type, i / 2)); i++) {
                int32_t narrow[ROWS + 1];
                int64_t wide[ROWS + 1], values[ROWS];
                uint64_t accepted[BLOCKS];
                char *data = memory.end - ROWS * len;
                for (size_t row = 0; row <= ROWS; row++)
                    wide[row] = narrow[row] = (int32_t)(row * len);
                for (size_t row = 0; row < ROWS; row++)
                    memcpy(data + row * len, plain, len);
                const pgint_strings in =
                    i % 2 ? (pgint_strings){ROWS, data, ROWS * len, wide, wide + 1, .wide = 1}
                          : (pgint_strings){ROWS, data, ROWS * len, narrow, narrow + 1, .wide = 0};
                const size_t done =
                    loops.convert_neighbours[type_index(type)](&in, 0, BLOCKS, values, accepted);
                CHECK(done >= 2, "%s took %zu blocks of %s", pgint_kernel(), done, plain);
                for (size_t row = 0; row < done * BLOCK_ROWS; row++)
                    CHECK(accepted[row / BLOCK_ROWS] == UINT64_MAX &&
                              integer_at(values, row, type) == strtoll(plain, NULL, 10),
                          "%s declined or misread %s", pgint_kernel(), plain);
            }
        }
}

static void check_rows_of(const char *plain, const pgint_options *options, bool in_file_order) {
    enum { FIELDS = 3000 };
    const bool csv = options->flags & PGINT_CSV;
    const size_t columns = options->column_count, rows = FIELDS / columns + 4;
    text input = {0}, expected = {0};
    for (size_t i = 0; i < rows * columns; i++) {
        const bool ends_row = i % columns == columns - 1, is_quoted = csv && i % 5 == 0;
        const long long value = options->types[i % columns] == options->types[0]
                                    ? strtoll(plain, NULL, 10)
                                    : (long long)(i % 100);
        text_add(&input, is_quoted ? "\"%lld\"%s" : "%lld%s", value,
                 ends_row ? (csv ? "\r\n" : "\n")
                 : csv    ? ","
                          : "\t");
        text_add(&expected, "[%lld] %s", value, ends_row ? "\n" : "");
    }
    reset_spies();
    transcript t = read_whole(options, input.bytes, input.len);
    CHECK_TEXT(t.brief.bytes, expected.bytes);
    /* Allow for the first and last rows, which are too near the input's ends for vector loads. */
    CHECK(spied.general_calls <= 3 * columns + 16 &&
              (!in_file_order || columns > 9 || spied.fields_by_column < FIELDS / 2),
          "%s, %zu columns of %s: %zu declined, %zu by column", pgint_kernel(), columns, plain,
          spied.general_calls, spied.fields_by_column);
    transcript_free(&t);
    free(input.bytes);
    free(expected.bytes);
}

Test(kernel, reads_rows_of_any_width_and_in_file_order_where_it_can) {
    static const size_t widths[] = {1, 2, 3, 5, 8, 67, 1600};
    static pgint_type types[1600];
    FOR_EACH_KERNEL (k)
        FOR_EACH_TYPE (type) {
            const row_table loops = pgint_row_table();
            char plain[24];
            for (size_t i = 0, len; (len = write_plain(plain, type, i)); i++) {
                const pgint_options options = {sizeof options, widths[i % COUNT_OF(widths)], types,
                                               .flags = i % 3 ? 0 : PGINT_CSV};
                for (size_t column = 0; column < options.column_count; column++)
                    types[column] = column % 4 == 2 ? PGINT_I16 : type;
                const pgint_type converted = type == PGINT_I64 && len > 9 ? PGINT_I64 : PGINT_I32;
                check_rows_of(plain, &options,
                              loops.convert_in_file_order[type_index(converted)] && i % 3);
            }
        }
}
