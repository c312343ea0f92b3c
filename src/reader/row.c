/* The plain path: one row at a time, in PostgreSQL's steps and order. Every error comes from here.
 */
#include "../general/integer.h"
#include "typed.h"

/* The error for an overlong row keeps this many of its bytes. */
enum { LONG_ROW_SAMPLE = 1024 };

/* ---- Recording faults ---- */

static progress fail(pgint_reader *r, const fault *why, const pgint_row *row) {
    if (!buffer_reserve(&r->error_memory, pgint_error_size(&r->format, why, row)))
        return fail_for_memory(r);
    r->error = pgint_error_write(r->error_memory.data, &r->format, why, row);
    r->outcome = r->error->status;
    return HALT;
}

static bool only_rejects(const format *f, pgint_cause cause) {
    const bool is_in_value = cause == PGINT_CAUSE_BAD_INTEGER || cause == PGINT_CAUSE_BAD_VALUE;
    return f->flags & (is_in_value ? PGINT_ON_ERROR_IGNORE : PGINT_REJECT_MALFORMED);
}

/* A missing option is always fatal: rejecting these rows would drop good data, likely all. */
static bool lacks_option(pgint_status status) {
    return status == PGINT_ERR_NO_DATE_ORDER || status == PGINT_ERR_NO_UTC_OFFSET;
}

static progress reject_or_fail(pgint_reader *r, fault *why, const pgint_row *row,
                               size_t rows_before) {
    if (why->status == PGINT_ERR_MEMORY)
        return fail_for_memory(r);
    if (!only_rejects(&r->format, why->cause) || lacks_option(why->status))
        return fail(r, why, row);
    if (r->format.reject_limit && r->rejected == r->format.reject_limit) {
        why->cause = PGINT_CAUSE_REJECT_LIMIT;
        return fail(r, why, row);
    }
    const reject_result result =
        r->only_infers ? REJECT_ADDED : pgint_batch_reject(&r->batch, why, row, rows_before);
    if (result == REJECT_NO_MEMORY)
        return fail_for_memory(r);
    r->rejected += result == REJECT_ADDED;
    return result == REJECT_ADDED ? PROCEED : HALT;
}

static bool blame_column(fault *why, pgint_cause cause, size_t column, const pgint_field *field) {
    why->cause = cause;
    why->has_column = true;
    why->column = column;
    if (field) {
        why->value = field->text;
        why->value_len = field->len;
    }
    return false;
}

/* ---- Checking fields. Each function returns false, and fills *why, at the first fault. ---- */

/* Decodes every field, surplus ones too, into r->fields. r->decoded has room for the row. */
static bool split_fields(pgint_reader *r, const pgint_row *row, fault *why) {
    const format *f = &r->format;
    char *to = r->decoded.data;
    size_t count = 0;
    for (size_t at = 0, len; at <= row->content_len; at += len + 1, count++) {
        const bool has_column = count < f->column_count;
        pgint_field surplus = {0}, *field = has_column ? &r->fields[count] : &surplus;
        len = pgint_raw_len(&f->dialect, row->bytes + at, row->content_len - at);
        const pgint_type flags = !has_column ? SURPLUS_FIELD
                                 : r->expects_header
                                     ? (f->types[count] & PGINT_NO_DEFAULT) | HEADER_FIELD
                                     : f->types[count];
        if (!pgint_decode_raw(f, flags, row->bytes + at, len, to, field, why)) {
            why->has_column = why->cause == PGINT_CAUSE_NO_DEFAULT;
            why->column = count;
            return false;
        }
        to += field->len;
    }
    why->fields = r->fields;
    why->fields_found = count;
    return true;
}

static bool judge_header(pgint_reader *r, const pgint_row *row, fault *why) {
    const format *f = &r->format;
    if (!split_fields(r, row, why))
        return false;
    if (why->fields_found != f->column_count) {
        why->cause = PGINT_CAUSE_HEADER_COUNT;
        return false;
    }
    for (size_t i = 0; i < f->column_count; i++) {
        const pgint_field *field = &r->fields[i];
        if (field->kind == PGINT_FIELD_NULL)
            return blame_column(why, PGINT_CAUSE_HEADER_NAME, i, NULL);
        if (!is_marker((marker){f->names[i], strlen(f->names[i])}, field->text, field->len))
            return blame_column(why, PGINT_CAUSE_HEADER_NAME, i, field);
    }
    return true;
}

/*
 * Decodes a row into r->fields and checks it. If `staging`, also stores the values of declared
 * types as the first staged row.
 */
static bool judge_row(pgint_reader *r, const pgint_row *row, bool staging, fault *why) {
    const format *f = &r->format;
    if (!split_fields(r, row, why))
        return false;
    if (why->fields_found > f->column_count) {
        why->cause = PGINT_CAUSE_EXTRA_DATA;
        return false;
    }
    for (size_t i = 0; i < f->column_count; i++) {
        const pgint_type type = column_type(f, i);
        const pgint_field *field = &r->fields[i];
        if (i == why->fields_found)
            return blame_column(why, PGINT_CAUSE_MISSING_DATA, i, NULL);
        if (f->types[i] & IS_INFERRED)
            continue;
        if (f->types[i] & NEEDS_TYPED_STEPS && !f->typed_steps->judge_field(r, i, staging, why))
            return blame_column(why, PGINT_CAUSE_BAD_VALUE, i, field);
        if (!is_integer(type))
            continue;

        any_integer unused;
        void *value =
            staging ? staged_values(&r->batch, &r->batch.columns[i], type) : (void *)&unused;
        store_integer(value, 0, 0, type);
        if (field->kind == PGINT_FIELD_VALUE &&
            (why->status = pgint_general_parse(field->text, field->len, value, type)) != PGINT_OK)
            return blame_column(why, PGINT_CAUSE_BAD_INTEGER, i, field);
    }
    return true;
}

/* ---- Rows ---- */

/* Completes the row that judge_row has staged. */
static progress accept_row(pgint_reader *r, const pgint_row *row) {
    const format *f = &r->format;
    batch_store *b = &r->batch;
    if (f->typed_steps)
        f->typed_steps->complete_row(r);
    if (r->only_infers)
        return PROCEED;
    for (size_t i = 0; i < f->column_count; i++) {
        column_store *c = &b->columns[i];
        const pgint_field *field = &r->fields[i];
        start_staging(c);
        stage_kind(c, 0, field->kind);
        if (column_type(f, i) == PGINT_BYTES) {
            int32_t *offsets = staged_offsets(b, c);
            if (!buffer_reserve(&c->values, (size_t)offsets[0] + field->len))
                return fail_for_memory(r);
            memcpy((char *)c->values.data + offsets[0], field->text, field->len);
            offsets[1] = offsets[0] + (int32_t)field->len;
        }
    }
    if (f->flags & PGINT_KEEP_ROWS) {
        if (!pgint_batch_reserve_raw(b, row->len))
            return fail_for_memory(r);
        *staged_rows(b) = *row;
        batch_keep_bytes(b, row->bytes, row->len);
    }
    pgint_batch_commit(b, 1, 0);
    return PROCEED;
}

progress pgint_refuse_row(pgint_reader *r, const pgint_row *row, size_t rows_before) {
    fault why = {0};
    judge_row(r, row, false, &why);
    return reject_or_fail(r, &why, row, rows_before);
}

static fault fault_of_scan(const pgint_reader *r, const row_scan *scan, pgint_row *row) {
    row->copy_line =
        r->position.copy_lines + 1 + scan->quoted_lines_at_fault - r->charged_to_previous_line;
    return (fault){
        .cause = scan->cause,
        .value = scan->bad_len ? row->bytes + scan->bad_at : NULL,
        .value_len = scan->bad_len,
    };
}

static progress take_long_row(pgint_reader *r, const row_scan *scan, pgint_row *row) {
    row->len = row->content_len = min_size(r->format.max_row_bytes, LONG_ROW_SAMPLE);
    row->copy_line = r->position.copy_lines + 1;
    const bool failed_sooner = scan->cause && !only_rejects(&r->format, scan->cause);
    const fault why =
        failed_sooner ? fault_of_scan(r, scan, row) : (fault){.cause = PGINT_CAUSE_ROW_TOO_LONG};
    return fail(r, &why, row);
}

/*
 * PostgreSQL looks one character past a CR, and blames an invalid one on the row that the CR ends.
 * If such errors are only rejects, keep that row if it is otherwise good, and reject the next row,
 * which holds the character. charged_to_previous_line gives that reject the line number that
 * PostgreSQL would report.
 */
static progress take_whole_row(pgint_reader *r, const row_scan *scan, pgint_row *row) {
    const format *f = &r->format;
    const bool fault_is_in_next_row =
        scan->bad_len && scan->bad_at >= scan->len && only_rejects(f, scan->cause);
    const bool must_match = r->expects_header && f->flags & PGINT_HEADER_MATCH;
    if (!buffer_reserve(&r->decoded, row->len + 1))
        return fail_for_memory(r);

    fault why = {0};
    if ((!scan->cause || fault_is_in_next_row) &&
        (r->expects_header ? !must_match || judge_header(r, row, &why)
                           : judge_row(r, row, true, &why))) {
        r->charged_to_previous_line = fault_is_in_next_row;
        return r->expects_header ? PROCEED : accept_row(r, row);
    }

    if (scan->cause)
        why = fault_of_scan(r, scan, row);
    if ((must_match ? fail(r, &why, row) : reject_or_fail(r, &why, row, r->batch.view.row_count)) ==
        HALT)
        return HALT;
    r->charged_to_previous_line = false;
    return PROCEED;
}

progress pgint_take_row(pgint_reader *r, const char *bytes, const row_scan *scan,
                        scan_result result) {
    pgint_row row = {
        .bytes = bytes,
        .len = scan->len,
        .content_len = scan->content_len,
        .offset = r->position.offset,
        .line = r->position.lines + 1,
        .copy_line = r->position.copy_lines + 1 + scan->quoted_lines,
    };
    if (result == SCAN_TOO_LONG)
        return take_long_row(r, scan, &row);

    /* The end of the data is not a row, but HEADER match still checks it, as an empty header. */
    const bool data_ends = result == SCAN_END_MARKER || scan->len == 0;
    if ((!data_ends || r->expects_header) && take_whole_row(r, scan, &row) == HALT)
        return HALT;
    r->expects_header = false;
    if (scan->len)
        pgint_pass_row(&r->position, bytes, scan);
    if (data_ends)
        r->outcome = PGINT_END;
    return data_ends ? HALT : PROCEED;
}
