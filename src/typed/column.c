/* Typed columns, a block of rows at a time. */
#include "../base/strings.h"
#include "../kernel/column_table.h"
#include "general.h"

/* Where a column's results go. Each is null if it is not wanted. */
typedef struct {
    void *values;
    uint16_t *scales;
    uint8_t *valid;
    uint8_t *status;
} outputs;

/* The bytes of a value. A boolean has less than one. */
static size_t value_size(target_kind kind) {
    return kind == TO_BOOL                                                    ? 0
           : kind == TO_FLOAT4 || kind == TO_DATE                             ? 4
           : kind == TO_FLOAT8 || (kind >= TO_TIME && kind <= TO_TIMESTAMPTZ) ? 8
                                                                              : 16;
}

static size_t convert_typed_block(const pgint_strings *in, const target *to, size_t first,
                                  size_t count, const outputs *out) {
    const uint64_t present = present_rows(in, first, count);
    const size_t size = value_size(to->kind);
    uint64_t accepted = 0, true_rows = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t row = first + i;
        any_value value;
        memset(&value, 0, sizeof value);
        const char *s;
        size_t len;
        verdict v = PGINT_OK;
        if (present >> i & 1)
            v = string_at(in, row, &s, &len) ? pgint_general_typed(to, s, len, &value)
                                             : PGINT_ERR_USAGE;
        if (!out->values && v == VERDICT_NO_ROOM)
            v = PGINT_OK;
        accepted |= (uint64_t)(v == PGINT_OK) << i & present;
        true_rows |= (uint64_t)(!size && value.boolean) << i;
        if (out->values)
            memcpy((char *)out->values + row * size, &value, size);
        if (out->scales)
            out->scales[row] = value.scale;
        if (out->status)
            out->status[row] = (uint8_t)status_of(v);
    }
    if (out->values && !size)
        write_bits((uint8_t *)out->values + first / 8, true_rows, count);
    if (out->valid)
        write_bits(out->valid + first / 8, accepted, count);
    return count_bits(present & ~accepted);
}

static size_t convert_typed(const pgint_strings *in, target to, outputs out) {
    size_t failures = 0;
    for (size_t row = 0; row < in->count; row += BLOCK_ROWS)
        failures += convert_typed_block(in, &to, row, min_size(in->count - row, BLOCK_ROWS), &out);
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
