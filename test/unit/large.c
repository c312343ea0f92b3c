/* Inputs of gigabytes. One that took more than linear time would never finish. */
#include <sys/mman.h>

#include "check.h"

#define GIB ((size_t)1 << 30)

static char *reserve(size_t size) {
    char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    cr_assert(memory != MAP_FAILED, "no address space");
    return memory;
}

Test(large, a_gigabyte_of_zeros_is_only_leading_zeros) {
    char *s = memset(reserve(GIB + 1), '0', GIB);
    s[0] = '-';
    s[GIB - 1] = '7';
    check_parsed(parse_as(PGINT_I16, s, GIB), PGINT_OK, -7, "parse", PGINT_I16, s, GIB);
    check_parsed(strtoint_as(PGINT_I32, s), PGINT_OK, -7, "strtoint", PGINT_I32, s, GIB);
    const parsed scanned = scan_as(PGINT_I64, s, GIB + 1);
    cr_assert(scanned.value == -7 && scanned.used == GIB, "scan used %zu", scanned.used);
}

Test(large, wide_offsets_reach_past_four_gigabytes) {
    enum { ROWS = 64 * 12 };
    char *data = reserve(11 * GIB);
    int64_t begin[ROWS], end[ROWS], values[ROWS];
    double reals[ROWS];
    /*
     * Ten blocks that each straddle a multiple of 1 GiB, then two whose rows are gigabytes apart.
     */
    for (size_t i = 0; i < ROWS; i++) {
        const size_t region = i < 64 * 10 ? i / 64 + 1 : i * 7 % 11;
        begin[i] =
            (int64_t)(i < 64 * 10 ? region * GIB - 256 + i % 64 * 8 : region * GIB + 4096 + i * 8);
        end[i] = begin[i] + snprintf(data + begin[i], 8, "-%zu", i);
    }
    const pgint_strings in = {ROWS, data, 11 * GIB, begin, end, .wide = 1};
    FOR_EACH_KERNEL (k) {
        cr_assert(pgint_column_i64(&in, values, NULL, NULL) == 0, "%s failed rows", pgint_kernel());
        cr_assert(pgint_column_f64(&in, reals, NULL, NULL) == 0, "%s failed floats",
                  pgint_kernel());
        for (size_t i = 0; i < ROWS; i++)
            CHECK(values[i] == -(int64_t)i && reals[i] == -(double)i, "%s: row %zu is %" PRId64,
                  pgint_kernel(), i, values[i]);
    }
}

Test(large, a_negative_narrow_offset_is_not_taken_for_a_large_one) {
    char *data = reserve(5 * GIB);
    int32_t begin[64], end[64], values[64];
    uint8_t status[64];
    memset(data + 3 * GIB, '1', 64);
    for (size_t i = 0; i < 64; i++)
        end[i] = (begin[i] = (int32_t)(3 * GIB + 40)) + 3;
    const pgint_strings in = {64, data, 5 * GIB, begin, end, .wide = 0};
    FOR_EACH_KERNEL (k)
        cr_assert(
            pgint_column_i32(&in, values, NULL, status) == 64 && status[63] == PGINT_ERR_USAGE &&
                pgint_column_date(&in, values, NULL, status) == 64 && status[63] == PGINT_ERR_USAGE,
            "%s", pgint_kernel());
}
