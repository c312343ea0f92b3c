/* Runs a kernel's typed loops on one block of rows, for the column calls and the reader alike. */
#ifndef PGINT_TYPED_BLOCK_H
#define PGINT_TYPED_BLOCK_H

#include "../general/typed.h"
#include "../kernel/typed_table.h"

/* For code that converts both integers and other types. */
typedef struct {
    typed_table typed;
    column_table integers;
} all_loops;

/*
 * A column's target type, and whether its last block needed spaces trimmed or dates rewritten as
 * ISO ("respelled"). The next block will most likely need the same.
 */
typedef struct {
    target to;
    bool needs_trimming, needs_respelling;
} converter;

/*
 * Converts a block, and returns a bit for each accepted row. Declined rows are stored as 0. The
 * result may include rows outside text->wanted, and timestamps that lack a UTC offset (see
 * out->local_times). May trim `text`.
 */
uint64_t pgint_convert_block(const typed_table *loops, converter *c, text_block *text,
                             block_output *out);

/*
 * Converts the first `count` of a whole block of floats, and returns those accepted. Those with
 * spaces or "+" are declined.
 */
static inline uint64_t convert_plain_floats(const typed_table *loops, const pgint_strings *block,
                                            size_t count, target_kind kind, void *values) {
    text_block text;
    uint16_t unused[BLOCK_ROWS];
    loops->measure(block, 0, BLOCK_ROWS, &text);
    text.count = count;
    text.wanted = low_bits(count);
    return loops->convert[kind](&text, &(target){.kind = kind},
                                &(block_output){.values = values, .scales = unused});
}

/* Scratch space for results that the caller does not want. */
typedef struct {
    pgint_decimal values[BLOCK_ROWS];
    uint16_t scales[BLOCK_ROWS];
} unused_output;

/* Stores the value that a general parser has found. */
ALWAYS_INLINE void store_row(const block_output *out, target_kind kind, size_t row,
                             const any_value *value) {
    const size_t size = value_size(kind);
    if (kind == TO_BOOL) {
        uint64_t *true_rows = out->values;
        *true_rows = (*true_rows & ~(UINT64_C(1) << row)) | (uint64_t)value->boolean << row;
    } else if (size) {
        copy_value((char *)out->values + row * size, value, size);
    }
    out->scales[row] = value->scale;
}

/* Zeroes `rows`. A NULL's text may look like a value, which the kernel will then have stored. */
ALWAYS_INLINE void clear_rows(const block_output *out, target_kind kind, uint64_t rows) {
    static const any_value nothing = {.scale = 0};
    FOR_EACH_BIT (row, rows)
        store_row(out, kind, (size_t)row, &nothing);
}

#endif
