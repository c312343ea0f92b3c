/* Inputs and outputs against inaccessible pages, at every length and alignment. */
#include "check.h"
#include "guarded.h"

enum { LONGEST = 70 };

/* Writes 42 or -42, padded with zeros or cut to `len` bytes, and returns the value written. */
static int64_t write_number(char *s, size_t len, bool negative) {
    memset(s, '0', len);
    s[len] = '\0';
    if (len > 0)
        s[len - 1] = '2';
    if (len > 1)
        s[len - 2] = '4';
    if (len > 2 && negative)
        s[0] = '-';
    return len == 0 ? 0 : len == 1 ? 2 : len > 2 && negative ? -42 : 42;
}

Test(bounds, values_read_only_their_input) {
    const guarded memory = guarded_new(LONGEST + 32);
    FOR_EACH_KERNEL (k)
        FOR_EACH_TYPE (type)
            for (size_t len = 0; len <= LONGEST; len++)
                for (size_t gap = 0; gap < 32; gap++) {
                    char number[LONGEST + 1];
                    const int64_t value = write_number(number, len, gap % 3 == 1 || len % 2);
                    const pgint_status status = len ? PGINT_OK : PGINT_ERR_SYNTAX;
                    const guarded inner = {memory.begin + gap, memory.end - gap};
                    memset(memory.begin, '1', (size_t)(memory.end - memory.begin));
                    for (int side = 0; side < 2; side++) {
                        void *(*place)(guarded, const void *, size_t) =
                            side ? against_end : against_begin;
                        const char *s = place(inner, number, len);
                        check_parsed(parse_as(type, s, len), status, value, "parse", type, s, len);
                        check_parsed(scan_as(type, s, len), status, value, "scan", type, s, len);
                        s = place(inner, number, len + 1);
                        check_parsed(strtoint_as(type, s), status, value, "strtoint", type, s, len);
                    }
                }
}

/*
 * Converts `count` strings of `len` bytes each, followed by `spare` unused bytes. Every array
 * touches a guard page: after it if `at_end`, and otherwise before it.
 */
static void check_column(const guarded *memory, pgint_type type, size_t count, size_t len,
                         size_t spare, bool wide, bool at_end) {
    static char data[200 * (LONGEST + 1)], zeros[200 * 8];
    void *(*place)(guarded, const void *, size_t) = at_end ? against_end : against_begin;
    int32_t narrow_offsets[201];
    int64_t wide_offsets[201], value = 0;
    uint8_t all_valid[26];
    memset(all_valid, 0xFF, sizeof all_valid);
    for (size_t i = 0; i <= count; i++)
        wide_offsets[i] = narrow_offsets[i] = (int32_t)(i * len);
    for (size_t i = 0; i < count; i++)
        value = write_number(data + i * len, len, true);

    const size_t width = wide ? 8 : 4;
    const char *offsets =
        place(memory[0], wide ? (void *)wide_offsets : (void *)narrow_offsets, (count + 1) * width);
    const pgint_strings in = {count,
                              place(memory[1], data, count * len + spare),
                              count * len + spare,
                              offsets,
                              offsets + width,
                              wide,
                              place(memory[2], all_valid, (len % 8 + count + 7) / 8),
                              len % 8};
    void *values = place(memory[3], zeros, count * type);
    const size_t failures = column_as(type, &in, values, place(memory[4], zeros, (count + 7) / 8),
                                      place(memory[5], zeros, count));

    CHECK(failures == (len ? 0 : count), "%zu of %zu failed", failures, count);
    for (size_t i = 0; i < count; i++)
        CHECK(integer_at(values, i, type) == value, "%s: row %zu of %zu, length %zu",
              pgint_kernel(), i, count, len);
}

Test(bounds, columns_touch_only_their_arrays) {
    static const size_t counts[] = {0,  1,  2,  3,  4,  5,  7,  8,   9,  16,
                                    31, 32, 33, 57, 63, 64, 65, 128, 200};
    guarded memory[6];
    for (size_t i = 0; i < COUNT_OF(memory); i++)
        memory[i] = guarded_new(200 * LONGEST);
    FOR_EACH_KERNEL (k)
        FOR_EACH_TYPE (type)
            for (size_t i = 0; i < COUNT_OF(counts); i++)
                for (size_t len = 0; len <= 34; len++)
                    for (unsigned variant = 0; variant < 4; variant++)
                        check_column(memory, type, counts[i], len, 0, variant & 1, variant & 2);
}

/* A kernel may read past a block's last strings, but only if enough of the data follows them. */
Test(bounds, columns_stop_at_any_distance_from_the_end) {
    guarded memory[6];
    for (size_t i = 0; i < COUNT_OF(memory); i++)
        memory[i] = guarded_new(200 * LONGEST);
    FOR_EACH_KERNEL (k)
        FOR_EACH_TYPE (type)
            for (size_t len = 3; len <= 19; len += 4)
                for (size_t spare = 0; spare <= 200; spare++)
                    check_column(memory, type, 64, len, spare, false, true);
}
