/* Columns: the kernel converts a block of rows, and those it declines are parsed one by one. */
#include <pgint/column.h>

#include "../base/strings.h"
#include "../kernel/column_table.h"
#include "general.h"

static pgint_status parse_row(const pgint_strings *in, size_t row, void *out, pgint_type type) {
    const char *s;
    size_t len;
    return string_at(in, row, &s, &len) ? pgint_general_parse(s, len, out, type) : PGINT_ERR_USAGE;
}

/* Converts rows [first, first + count) into `values`, which has room for a whole block. */
ALWAYS_INLINE size_t convert_block(const column_table *k, const pgint_strings *in, size_t first,
                                   size_t count, char *values, uint8_t *valid, uint8_t *status,
                                   pgint_type type) {
    const uint64_t present = present_rows(in, first, count);
    uint64_t accepted = 0;
    if (LIKELY(in->data_len >= SPAN_REACH)) {
        span_block spans;
        k->measure_strings(in, first, count, present, span_limit(type), &spans);
        accepted = k->convert[type_index(type)](&spans, values);
    } else {
        memset(values, 0, count * type);
    }

    if (status)
        memset(status + first, PGINT_OK, count);
    size_t failures = 0;
    FOR_EACH_BIT (i, present & ~accepted) {
        const pgint_status result = parse_row(in, first + (size_t)i, values + i * type, type);
        accepted |= (uint64_t)(result == PGINT_OK) << i;
        failures += result != PGINT_OK;
        if (status)
            status[first + i] = (uint8_t)result;
    }

    if (valid)
        write_bits(valid + first / 8, accepted, count);
    return failures;
}

static size_t convert_column(const pgint_strings *in, char *values, uint8_t *valid, uint8_t *status,
                             pgint_type type) {
    const column_table table = pgint_column_table(), *k = &table;
    size_t failures = 0, row = 0;
    for (; in->count - row >= BLOCK_ROWS; row += BLOCK_ROWS)
        failures += convert_block(k, in, row, BLOCK_ROWS, values + row * type, valid, status, type);

    if (row < in->count) {
        int64_t last[BLOCK_ROWS];
        failures += convert_block(k, in, row, in->count - row, (char *)last, valid, status, type);
        memcpy(values + row * type, last, (in->count - row) * type);
    }
    return failures;
}

size_t pgint_column_i16(const pgint_strings *in, int16_t *values, uint8_t *valid, uint8_t *status) {
    return convert_column(in, (char *)values, valid, status, PGINT_I16);
}

size_t pgint_column_i32(const pgint_strings *in, int32_t *values, uint8_t *valid, uint8_t *status) {
    return convert_column(in, (char *)values, valid, status, PGINT_I32);
}

size_t pgint_column_i64(const pgint_strings *in, int64_t *values, uint8_t *valid, uint8_t *status) {
    return convert_column(in, (char *)values, valid, status, PGINT_I64);
}
