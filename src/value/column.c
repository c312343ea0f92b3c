/* Columns: the kernel converts a block of rows, and those it declines are parsed one by one. */
#include <pgint/column.h>

#include "../base/strings.h"
#include "../general/integer.h"
#include "../kernel/column_table.h"
#include "views.h"

static pgint_status parse_row(const pgint_strings *in, size_t row, void *out, pgint_type type) {
    const char *s;
    size_t len;
    return string_at(in, row, &s, &len) ? pgint_general_parse(s, len, out, type) : PGINT_ERR_USAGE;
}

/* One call's arguments, and its result so far. */
typedef struct {
    const column_table *loops;
    const pgint_strings *in;
    pgint_type type;
    uint8_t *valid, *status;
    size_t failures;
    size_t blocks_to_skip; /* Back-off: blocks left that skip the loops for plain decimals. */
} column_call;

/*
 * Back off: if the loops for plain decimals accept no row of a block, they will most likely accept
 * none of the next few blocks either. Trying anyway would cost a column of hex a fifth of its time.
 */
ALWAYS_INLINE void back_off_if_declined(column_call *c, uint64_t present, uint64_t accepted) {
    enum { BLOCKS_TO_SKIP = 15 };
    if (UNLIKELY(!accepted) && count_bits(present) >= BLOCK_ROWS / 2)
        c->blocks_to_skip = BLOCKS_TO_SKIP;
}

/* A NULL's span may hold digits, which a loop has then accepted. Its value must be 0. */
ALWAYS_INLINE uint64_t without_nulls(const column_call *c, char *values, uint64_t accepted,
                                     uint64_t present) {
    FOR_EACH_BIT (i, accepted & ~present)
        store_integer(values, (size_t)i, 0, c->type);
    return accepted & present;
}

/* Stores every row, and returns those that it accepts. */
static uint64_t try_general_forms(const column_call *c, size_t first, size_t count, char *values,
                                  uint64_t present) {
    const uint64_t accepted =
        c->loops->convert_general_forms(c->in, first, count, present, c->type, values);
    return without_nulls(c, values, accepted, present);
}

/* Parses the rows that the loops for plain decimals declined, and writes `status` and `valid`. */
ALWAYS_INLINE void finish_column_block(column_call *c, size_t first, size_t count, char *values,
                                       uint64_t present, uint64_t accepted) {
    if (UNLIKELY(present & ~accepted) && c->loops->convert_general_forms &&
        count_bits(present & ~accepted) >= ROWS_WORTH_A_RETRY)
        accepted = try_general_forms(c, first, count, values, present);
    if (c->status)
        memset(c->status + first, PGINT_OK, count);
    FOR_EACH_BIT (i, present & ~accepted) {
        const pgint_status result =
            parse_row(c->in, first + (size_t)i, values + i * c->type, c->type);
        accepted |= (uint64_t)(result == PGINT_OK) << i;
        c->failures += result != PGINT_OK;
        if (c->status)
            c->status[first + i] = (uint8_t)result;
    }
    if (c->valid) {
        const uint64_t bytes = little_endian64(accepted);
        memcpy(c->valid + first / 8, &bytes, (count + 7) / 8);
    }
}

/* Stores every row, and returns those that it accepts. */
ALWAYS_INLINE uint64_t convert_plain_forms(column_call *c, size_t first, size_t count, char *values,
                                           uint64_t present) {
    if (LIKELY(!c->blocks_to_skip)) {
        view_block converted;
        const pgint_strings *in = with_offsets(c->in, &first, count, present, &converted);
        if (LIKELY(in->data_len >= SPAN_REACH)) {
            span_block spans;
            c->loops->measure_strings(in, first, count, present, span_limit(c->type), &spans);
            const uint64_t accepted = c->loops->convert[type_index(c->type)](&spans, values);
            back_off_if_declined(c, present, accepted);
            return accepted;
        }
    } else {
        c->blocks_to_skip--;
    }
    memset(values, 0, count * c->type);
    return 0;
}

/* Converts rows [first, first + count) into `values`, which has room for a whole block. */
ALWAYS_INLINE void convert_block(column_call *c, size_t first, size_t count, char *values) {
    const uint64_t present = present_rows(c->in, first, count);
    const uint64_t accepted = convert_plain_forms(c, first, count, values, present);
    finish_column_block(c, first, count, values, present, accepted);
}

/*
 * Converts whole blocks from `row` on, for as long as their strings lie close together. Returns the
 * first row that it has not converted.
 */
ALWAYS_INLINE size_t convert_neighbours(column_call *c, size_t row, char *values) {
    enum { BLOCKS_AT_ONCE = 16 };
    uint64_t accepted[BLOCKS_AT_ONCE];
    for (size_t done = BLOCKS_AT_ONCE; done == BLOCKS_AT_ONCE && !c->blocks_to_skip;) {
        done = c->loops->convert_neighbours[type_index(c->type)](
            c->in, row, min_size((c->in->count - row) / BLOCK_ROWS, BLOCKS_AT_ONCE),
            values + row * c->type, accepted);
        for (size_t block = 0; block < done; block++, row += BLOCK_ROWS) {
            const uint64_t present = present_rows(c->in, row, BLOCK_ROWS);
            char *out = values + row * c->type;
            finish_column_block(c, row, BLOCK_ROWS, out, present,
                                without_nulls(c, out, accepted[block], present));
        }
        if (done) /* To decide on back-off, the run's last block is enough. */
            back_off_if_declined(c, present_rows(c->in, row - BLOCK_ROWS, BLOCK_ROWS),
                                 accepted[done - 1]);
    }
    return row;
}

static size_t convert_column(const pgint_strings *in, char *values, uint8_t *valid, uint8_t *status,
                             pgint_type type) {
    const column_table loops = pgint_column_table();
    column_call c = {&loops, in, type, valid, status, 0, 0};
    size_t row = 0;
    for (; in->count - row >= BLOCK_ROWS; row += BLOCK_ROWS) {
        if (loops.convert_neighbours[type_index(type)] && !has_views(in)) {
            row = convert_neighbours(&c, row, values);
            if (in->count - row < BLOCK_ROWS)
                break;
        }
        convert_block(&c, row, BLOCK_ROWS, values + row * type);
    }

    if (row < in->count) {
        int64_t last[BLOCK_ROWS];
        convert_block(&c, row, in->count - row, (char *)last);
        memcpy(values + row * type, last, (in->count - row) * type);
    }
    return c.failures;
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
