/* Typed columns: the kernel converts a block, and the rows it declines are parsed one by one. */
#include "../base/strings.h"
#include "../general/typed.h"
#include "../kernel/typed_table.h"

/* Where a column's results go. Each is null if it is not wanted. */
typedef struct {
    void *values;
    uint16_t *scales;
    uint8_t *valid;
    uint8_t *status;
} outputs;

/* A block of rows, on its way to the outputs. */
typedef struct {
    size_t first, count;
    uint64_t present, accepted;
    block_output out; /* In the outputs themselves, if they have room for a whole block. */
    bool had_spaces;  /* The last block had rows to trim. */
    uint64_t true_rows;
    uint16_t own_scales[BLOCK_ROWS];
    pgint_decimal own_values[BLOCK_ROWS];
} typed_block;

ALWAYS_INLINE void store_row(typed_block *b, target_kind kind, size_t row, const any_value *value) {
    const size_t size = value_size(kind);
    if (kind == TO_BOOL)
        b->true_rows = (b->true_rows & ~(UINT64_C(1) << row)) | (uint64_t)value->boolean << row;
    else if (size == 4)
        memcpy((char *)b->out.values + row * 4, value, 4);
    else if (size == 8)
        memcpy((char *)b->out.values + row * 8, value, 8);
    else
        memcpy((char *)b->out.values + row * 16, value, 16);
    b->out.scales[row] = value->scale;
}

/* Text with no more bytes than the type has characters needs no look. */
static uint64_t short_texts(const pgint_strings *in, const typed_block *b, size_t most) {
    uint64_t rows = 0;
    for (size_t i = b->count; i--;) {
        const char *s;
        size_t len;
        rows = 2 * rows + (string_at(in, b->first + i, &s, &len) && len <= most);
    }
    return rows;
}

/* Spaces are looked for only when many rows are declined, and then for as long as there are any. */
ALWAYS_INLINE uint64_t convert_text(const typed_table *loops, text_block *text, const target *to,
                                    typed_block *b) {
    const bool is_number = to->kind >= TO_FLOAT4 && to->kind <= TO_DECIMAL_AS_WRITTEN;
    if (LIKELY(!b->had_spaces)) {
        const uint64_t accepted = loops->convert[to->kind](text, to, &b->out);
        const uint64_t declined = b->present & ~accepted;
        if (LIKELY(!declined) || count_bits(declined) < ROWS_WORTH_A_RETRY || to->kind == TO_UUID ||
            !loops->trim(text, is_number))
            return accepted;
        b->had_spaces = true;
    } else {
        b->had_spaces = loops->trim(text, is_number);
    }
    return loops->convert[to->kind](text, to, &b->out);
}

/* Stores every row, as 0 unless it is accepted. */
ALWAYS_INLINE void run_kernel(const typed_table *loops, const pgint_strings *in, const target *to,
                              typed_block *b) {
    static const any_value nothing = {.scale = 0};
    text_block text;
    text.wanted = b->present;
    b->accepted = b->true_rows = b->out.local_times = 0;
    if (to->kind == TO_VARCHAR) {
        b->accepted = short_texts(in, b, (size_t)to->precision);
    } else if ((int)to->kind < KINDS_WITH_VALUES) {
        loops->measure(in, b->first, b->count, &text);
        b->accepted = convert_text(loops, &text, to, b);
    } else {
        FOR_EACH_BIT (i, low_bits(b->count))
            store_row(b, to->kind, (size_t)i, &nothing);
    }

    FOR_EACH_BIT (i, to->kind == TO_VARCHAR ? 0 : b->accepted & ~b->present)
        store_row(b, to->kind, (size_t)i, &nothing); /* A NULL's span may hold a value. */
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
        if (!out->values && v == VERDICT_NO_ROOM)
            v = PGINT_OK;
        b->accepted |= (uint64_t)(v == PGINT_OK) << i;
        store_row(b, to->kind, (size_t)i, &value);
        if (out->status)
            out->status[b->first + i] = (uint8_t)status_of(v);
    }
}

/* Each row is PGINT_OK, or where its bit is set, PGINT_LOCAL_TIME. */
ALWAYS_INLINE void write_statuses(uint8_t *status, size_t count, uint64_t local_times) {
    if (local_times == UINT64_MAX) {
        memset(status, PGINT_LOCAL_TIME, BLOCK_ROWS);
        return;
    }
    if (count == BLOCK_ROWS)
        memset(status, PGINT_OK, BLOCK_ROWS);
    else
        memset(status, PGINT_OK, count);
    FOR_EACH_BIT (i, local_times)
        status[i] = PGINT_LOCAL_TIME;
}

static size_t convert_typed(const pgint_strings *in, target to, outputs out) {
    const typed_table loops = pgint_typed_table();
    const size_t size = value_size(to.kind);
    size_t failures = 0;
    typed_block b;
    b.had_spaces = false;
    for (b.first = 0; b.first < in->count; b.first += BLOCK_ROWS) {
        b.count = min_size(in->count - b.first, BLOCK_ROWS);
        b.present = present_rows(in, b.first, b.count);
        const bool is_whole = b.count == BLOCK_ROWS;
        b.out.values = !size                    ? (void *)&b.true_rows
                       : is_whole && out.values ? (char *)out.values + b.first * size
                                                : (void *)b.own_values;
        b.out.scales = is_whole && out.scales ? out.scales + b.first : b.own_scales;

        run_kernel(&loops, in, &to, &b);
        if (out.status)
            write_statuses(out.status + b.first, b.count, b.out.local_times);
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

static size_t check_integers(const pgint_strings *in, pgint_type type, uint8_t *status) {
    enum { ROWS = 8 * BLOCK_ROWS };
    int64_t room[ROWS];
    void *unused = room;
    size_t failures = 0;
    for (size_t row = 0; row < in->count; row += ROWS) {
        const pgint_strings some = slice_of(in, row, min_size(in->count - row, ROWS));
        uint8_t *theirs = status ? status + row : NULL;
        failures += type == PGINT_I16   ? pgint_column_i16(&some, unused, NULL, theirs)
                    : type == PGINT_I32 ? pgint_column_i32(&some, unused, NULL, theirs)
                                        : pgint_column_i64(&some, unused, NULL, theirs);
    }
    return failures;
}

size_t pgint_column_check(const pgint_strings *in, const pgint_sql_type *type, uint8_t *status) {
    const pgint_type integer = integer_type_of(type);
    return integer ? check_integers(in, integer, status)
                   : convert_typed(in, pgint_target_of(type), (outputs){.status = status});
}
