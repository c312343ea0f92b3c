/* Typed columns: the kernel converts a block, and the rows it declines are parsed one by one. */
#include "../base/strings.h"
#include "array.h"
#include "types.h"

/* Where a column's results go. Each is null if it is not wanted. */
typedef struct {
    void *values;
    uint16_t *scales;
    uint8_t *valid;
    uint8_t *status;
} outputs;

/* The state of the block of rows that is being converted. */
typedef struct {
    size_t first, count;
    uint64_t present, accepted;
    block_output out; /* Points straight into the outputs, if they have room for a whole block. */
    uint64_t true_rows;
    uint16_t own_scales[BLOCK_ROWS];
    pgint_decimal own_values[BLOCK_ROWS];
} typed_block;

/* The rows of at most `most` bytes, which fit varchar(most) without counting characters. */
static uint64_t short_texts(const pgint_strings *in, const typed_block *b, size_t most) {
    uint64_t rows = 0;
    for (size_t i = b->count; i--;) {
        const char *s;
        size_t len;
        rows = 2 * rows + (string_at(in, b->first + i, &s, &len) && len <= most);
    }
    return rows;
}

/* Stores every row, as 0 unless it is accepted. */
ALWAYS_INLINE void run_kernel(const typed_table *loops, const pgint_strings *in, converter *c,
                              typed_block *b) {
    const target_kind kind = c->to.kind;
    b->accepted = b->true_rows = b->out.local_times = 0;
    if (kind == TO_VARCHAR) {
        b->accepted = short_texts(in, b, (size_t)c->to.precision);
    } else if ((int)kind < KINDS_WITH_TYPED_LOOPS) {
        text_block text;
        text.wanted = b->present;
        loops->measure(in, b->first, b->count, &text);
        b->accepted = pgint_convert_block(loops, c, &text, &b->out);
        const uint64_t errors = c->to.is_serverless ? b->out.local_times : 0;
        clear_rows(&b->out, kind, (b->accepted & ~b->present) | errors);
    } else {
        clear_rows(&b->out, kind, low_bits(b->count));
    }
    b->out.local_times &= b->present;
    b->accepted &= b->present & ~b->out.local_times;
}

static NEVER_INLINE void parse_declined(const pgint_strings *in, const target *to, typed_block *b,
                                        const outputs *out) {
    FOR_EACH_BIT (i, b->present & ~b->accepted & ~b->out.local_times) {
        any_value value;
        memset(&value, 0, sizeof value);
        const char *s;
        size_t len;
        verdict v = string_at(in, b->first + (size_t)i, &s, &len)
                        ? pgint_general_typed(to, s, len, &value)
                        : PGINT_ERR_USAGE;
        if (v == VERDICT_NO_ROOM && !out->values && !to->is_serverless)
            v = PGINT_OK; /* pgint_column_check stores no value, so Arrow's limits do not apply. */
        b->accepted |= (uint64_t)(v == PGINT_OK) << i;
        store_row(&b->out, to->kind, (size_t)i, &value);
        if (out->status)
            out->status[b->first + i] = (uint8_t)status_of(v, to);
    }
}

/* Sets the status of the rows in `local_times` to `if_local`, and of the others to PGINT_OK. */
ALWAYS_INLINE void write_statuses(uint8_t *status, size_t count, uint64_t local_times,
                                  pgint_status if_local) {
    if (local_times == UINT64_MAX) {
        memset(status, (int)if_local, BLOCK_ROWS);
        return;
    }
    if (count == BLOCK_ROWS)
        memset(status, PGINT_OK, BLOCK_ROWS);
    else
        memset(status, PGINT_OK, count);
    FOR_EACH_BIT (i, local_times)
        status[i] = (uint8_t)if_local;
}

static size_t convert_typed(const pgint_strings *in, target to, outputs out) {
    const typed_table loops = pgint_typed_table();
    const size_t size = value_size(to.kind);
    size_t failures = 0;
    typed_block b;
    converter c = {.to = to};
    for (b.first = 0; b.first < in->count; b.first += BLOCK_ROWS) {
        b.count = min_size(in->count - b.first, BLOCK_ROWS);
        b.present = present_rows(in, b.first, b.count);
        const bool is_whole = b.count == BLOCK_ROWS;
        b.out.values = !size                    ? (void *)&b.true_rows
                       : is_whole && out.values ? (char *)out.values + b.first * size
                                                : (void *)b.own_values;
        b.out.scales = is_whole && out.scales ? out.scales + b.first : b.own_scales;

        run_kernel(&loops, in, &c, &b);
        if (out.status)
            write_statuses(out.status + b.first, b.count, b.out.local_times,
                           status_of(PGINT_LOCAL_TIME, &to));
        if (b.present & ~b.accepted & ~b.out.local_times)
            parse_declined(in, &to, &b, &out);

        if (out.values && !size)
            write_bits((uint8_t *)out.values + b.first / 8, b.true_rows, b.count);
        else if (out.values && !is_whole)
            memcpy((char *)out.values + b.first * size, b.own_values, b.count * size);
        if (out.scales && !is_whole)
            memcpy(out.scales + b.first, b.own_scales, b.count * sizeof *out.scales);
        if (out.valid)
            write_bits(out.valid + b.first / 8, b.accepted, b.count);
        if (b.accepted != b.present)
            failures += count_bits(b.present & ~b.accepted);
    }
    return failures;
}

size_t pgint_column_decimal(const pgint_strings *in, int precision, int scale,
                            pgint_decimal *values, uint8_t *valid, uint8_t *status) {
    return convert_typed(in, decimal_target(precision, scale),
                         (outputs){values, NULL, valid, status});
}

size_t pgint_column_decimal_as_written(const pgint_strings *in, pgint_decimal *values,
                                       uint16_t *scales, uint8_t *valid, uint8_t *status) {
    return convert_typed(in, (target){.kind = TO_DECIMAL_AS_WRITTEN},
                         (outputs){values, scales, valid, status});
}

size_t pgint_column_f32(const pgint_strings *in, float *values, uint8_t *valid, uint8_t *status) {
    return convert_typed(in, (target){.kind = TO_FLOAT4}, (outputs){values, NULL, valid, status});
}

size_t pgint_column_f64(const pgint_strings *in, double *values, uint8_t *valid, uint8_t *status) {
    return convert_typed(in, (target){.kind = TO_FLOAT8}, (outputs){values, NULL, valid, status});
}

size_t pgint_column_date(const pgint_strings *in, int32_t *values, uint8_t *valid,
                         uint8_t *status) {
    return convert_typed(in, time_target(TO_DATE, SECOND_DIGITS),
                         (outputs){values, NULL, valid, status});
}

size_t pgint_column_time(const pgint_strings *in, int precision, int64_t *values, uint8_t *valid,
                         uint8_t *status) {
    return convert_typed(in, time_target(TO_TIME, precision),
                         (outputs){values, NULL, valid, status});
}

size_t pgint_column_timestamp(const pgint_strings *in, int precision, int64_t *values,
                              uint8_t *valid, uint8_t *status) {
    return convert_typed(in, time_target(TO_TIMESTAMP, precision),
                         (outputs){values, NULL, valid, status});
}

size_t pgint_column_timestamptz(const pgint_strings *in, int precision, int64_t *values,
                                uint8_t *valid, uint8_t *status) {
    return convert_typed(in, time_target(TO_TIMESTAMPTZ, precision),
                         (outputs){values, NULL, valid, status});
}

size_t pgint_column_bool(const pgint_strings *in, uint8_t *bits, uint8_t *valid, uint8_t *status) {
    return convert_typed(in, (target){.kind = TO_BOOL}, (outputs){bits, NULL, valid, status});
}

size_t pgint_column_uuid(const pgint_strings *in, uint8_t *bytes, uint8_t *valid, uint8_t *status) {
    return convert_typed(in, (target){.kind = TO_UUID}, (outputs){bytes, NULL, valid, status});
}

/* ---- For a type that is known only at run time ---- */

static size_t convert_integers(const pgint_strings *in, target_kind kind, void *values,
                               uint8_t *valid, uint8_t *status) {
    return kind == TO_INT2   ? pgint_column_i16(in, values, valid, status)
           : kind == TO_INT4 ? pgint_column_i32(in, values, valid, status)
                             : pgint_column_i64(in, values, valid, status);
}

static size_t convert_any(const pgint_strings *in, target to, void *values, uint8_t *valid,
                          uint8_t *status) {
    if (is_array_kind(to.kind))
        return pgint_convert_array_column(in, &to, NULL, NULL, valid, status);
    if (!is_integer_kind(to.kind))
        return convert_typed(in, to,
                             (outputs){to.kind < TO_VARCHAR ? values : NULL, NULL, valid, status});
    if (values)
        return convert_integers(in, to.kind, values, valid, status);

    enum { ROWS = 8 * BLOCK_ROWS };
    int64_t unused[ROWS];
    size_t failures = 0;
    for (size_t row = 0; row < in->count; row += ROWS) {
        const pgint_strings some = slice_of(in, row, min_size(in->count - row, ROWS));
        failures += convert_integers(&some, to.kind, unused, valid ? valid + row / 8 : NULL,
                                     status ? status + row : NULL);
    }
    return failures;
}

size_t pgint_column_convert(const pgint_strings *in, const pgint_sql_type *type,
                            const pgint_date_style *style, void *values, uint8_t *valid,
                            uint8_t *status) {
    return convert_any(in, pgint_target_to_convert(type, style), values, valid, status);
}

size_t pgint_column_check(const pgint_strings *in, const pgint_sql_type *type, uint8_t *status) {
    return convert_any(in, pgint_target_to_check(type), NULL, NULL, status);
}
