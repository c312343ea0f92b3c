#include "batch.h"

#include <stdlib.h>

#include "array.h"

static void check_row(const pgint_row *got, const copy_record *record) {
    const pgint_row *expected = &record->error.row;
    CHECK_EQUAL(got->offset, expected->offset);
    CHECK_EQUAL(got->line, expected->line);
    CHECK_EQUAL(got->copy_line, expected->copy_line);
    if (record->too_long) {
        CHECK(got->len > 0 && got->len <= expected->len && got->content_len <= got->len);
        CHECK_BYTES(got->bytes, got->len, expected->bytes, got->len);
    } else {
        CHECK_BYTES(got->bytes, got->len, expected->bytes, expected->len);
        CHECK_EQUAL(got->content_len, expected->content_len);
    }
}

void check_error(const pgint_error *got, const copy_record *record) {
    const pgint_error *expected = &record->error;
    CHECK_EQUAL(got->cause, expected->cause);
    CHECK_EQUAL(got->status, expected->status);
    CHECK_TEXT(got->sqlstate, expected->sqlstate);
    CHECK_EQUAL(got->hint != NULL, expected->hint != NULL);
    if (got->hint && expected->hint)
        CHECK_TEXT(got->hint, expected->hint);
    CHECK_EQUAL(got->column, expected->column);
    check_row(&got->row, record);
    CHECK_EQUAL(got->value != NULL, expected->value != NULL);
    CHECK_BYTES(got->value, got->value_len, expected->value, expected->value_len);

    CHECK_EQUAL(got->fields_found, expected->fields_found);
    CHECK_EQUAL(got->field_count, expected->field_count);
    for (size_t i = 0; i < got->field_count; i++) {
        CHECK_EQUAL(got->fields[i].kind, expected->fields[i].kind);
        CHECK_BYTES(got->fields[i].text, got->fields[i].len + 1, expected->fields[i].text,
                    expected->fields[i].len + 1);
    }

    const size_t size = strlen(record->message) + 1;
    char *message = allocate_exactly(size);
    const size_t len = pgint_error_message(message, size, got);
    CHECK_TEXT(message, record->message);
    CHECK_EQUAL(len, size - 1);
    free(message);
}

static void check_cell(const pgint_vector *vector, size_t row, pgint_sql_type type,
                       const pgint_field *field, const typed_answer *expected) {
    const size_t bits = arrow_bits(type), size = bits / 8;
    CHECK_EQUAL(!vector->valid || bit_at(vector->valid, row), field->kind == PGINT_FIELD_VALUE);
    CHECK_EQUAL(vector->is_default && bit_at(vector->is_default, row),
                field->kind == PGINT_FIELD_DEFAULT);
    if (element_size(type)) {
        const size_t fixed = fixed_dimensions(type);
        const int32_t *offsets = vector->offsets;
        check_elements(vector->values, vector->element_valid,
                       offsets ? (size_t)offsets[row] : row * fixed,
                       offsets ? (size_t)offsets[row + 1] : (row + 1) * fixed, type, expected);
    } else if (bits == 0)
        CHECK_BYTES((const char *)vector->values + vector->offsets[row],
                    (size_t)(vector->offsets[row + 1] - vector->offsets[row]), field->text,
                    expected->kept);
    else if (bits == 1)
        CHECK_EQUAL(bit_at(vector->values, row), expected->value.boolean);
    else
        CHECK_BYTES((const char *)vector->values + row * size, size, (const char *)&expected->value,
                    size);
}

static bool any_bit_is(bool wanted, const uint8_t *bitmap, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (bit_at(bitmap, i) == wanted)
            return true;
    return false;
}

static void check_layout(const pgint_batch *batch, const pgint_options *options) {
    CHECK(batch->row_count + batch->reject_count > 0);
    CHECK_EQUAL(batch->rows != NULL, (options->flags & PGINT_KEEP_ROWS) != 0);
    for (size_t i = 0; i < options->column_count; i++) {
        const pgint_vector *vector = batch->columns[i];
        CHECK_EQUAL(vector == NULL, type_of_column(options, i) == PGINT_SKIP);
        if (!vector)
            continue;
        CHECK_EQUAL(vector->offsets != NULL, arrow_bits(sql_type_of_column(options, i)) == 0);
        CHECK(!vector->valid || any_bit_is(false, vector->valid, batch->row_count));
        CHECK(!vector->element_valid ||
              (vector->offsets && any_bit_is(false, vector->element_valid,
                                             (size_t)vector->offsets[batch->row_count])));
        CHECK(!vector->is_default || any_bit_is(true, vector->is_default, batch->row_count));
    }
}

const copy_record *check_batch(const pgint_batch *batch, const pgint_options *options,
                               const copy_record *record) {
    check_layout(batch, options);
    for (size_t row = 0, reject = 0; row < batch->row_count || reject < batch->reject_count;
         record = record->next) {
        CHECK(record && !record->fatal);
        if (reject < batch->reject_count && batch->rejects[reject]->rows_before == row) {
            check_error(batch->rejects[reject++], record);
            continue;
        }
        CHECK(row < batch->row_count);
        CHECK_EQUAL(0, record->error.cause);
        for (size_t i = 0; i < options->column_count; i++)
            if (batch->columns[i])
                check_cell(batch->columns[i], row, sql_type_of_column(options, i),
                           &record->error.fields[i], &record->values[i]);
        if (batch->rows)
            check_row(&batch->rows[row], record);
        row++;
    }
    return record;
}

static pgint_vector vector_of(const struct ArrowArray *array, pgint_sql_type type) {
    CHECK_EQUAL(array->n_children, element_size(type) != 0);
    if (!element_size(type))
        return (pgint_vector){.values = array->buffers[array->n_buffers - 1],
                              .offsets = array->buffers[1],
                              .valid = array->buffers[0]};
    const struct ArrowArray *elements = array->children[0];
    const int64_t fixed = (int64_t)fixed_dimensions(type);
    const int32_t *offsets = fixed ? NULL : array->buffers[1];
    CHECK_EQUAL(array->n_buffers, fixed ? 1 : 2);
    CHECK_EQUAL(elements->length, fixed ? fixed * array->length : offsets[array->length]);
    CHECK_EQUAL(elements->null_count != 0, elements->buffers[0] != NULL);
    return (pgint_vector){.values = elements->buffers[1],
                          .offsets = offsets,
                          .valid = array->buffers[0],
                          .element_valid = elements->buffers[0]};
}

const copy_record *check_exported(const struct ArrowArray *array, const pgint_options *options,
                                  const copy_record *record) {
    for (size_t row = 0; row < (size_t)array->length; record = record->next) {
        CHECK(record && !record->fatal);
        if (record->error.cause)
            continue;
        int64_t children = 0;
        for (size_t i = 0; i < options->column_count; i++) {
            if (type_of_column(options, i) == PGINT_SKIP)
                continue;
            const struct ArrowArray *child = array->children[children++];
            const pgint_vector vector = vector_of(child, sql_type_of_column(options, i));
            CHECK_EQUAL(child->length, array->length);
            check_cell(&vector, row, sql_type_of_column(options, i), &record->error.fields[i],
                       &record->values[i]);
        }
        CHECK_EQUAL(array->n_children, children);
        row++;
    }
    return record;
}
