#include "batch.h"

#include "../detect/noise.h"
#include "mend.h"
#include "size.h"
#include "weigh.h"
#include "writer.h"

static span content_of(const pgint_row *row) {
    return (span){row->bytes, row->content_len};
}

static bool is_error(pgint_status status) {
    return status != PGINT_OK && status != PGINT_UNDECIDED;
}

static bool null_is_empty(const plan *p) {
    return !null_marker_of(&p->copy)[0];
}

/* ---- Declining rows that the reader has accepted ---- */

static uint8_t *statuses_of(const worker *w, const pgint_batch *batch, size_t index) {
    return (uint8_t *)w->statuses.bytes + index * batch->row_count;
}

/* Returns whether any value is not plainly good. */
static bool check_values(worker *w, const pgint_batch *batch, uint8_t *declined) {
    const plan *p = w->plan;
    bool has_doubt = false;
    text_reserve(&w->statuses, p->column_count * batch->row_count);
    for (size_t i = 0; i < p->column_count; i++) {
        if (!is_checked_apart(p, i))
            continue;
        const pgint_strings strings =
            pgint_strings_from_vector(batch->columns[i], batch->row_count);
        uint8_t *statuses = statuses_of(w, batch, i);
        if (!pgint_column_check(&strings, &p->columns[i].type.sql, statuses))
            continue;
        has_doubt = true;
        for (size_t row = 0; row < batch->row_count; row++)
            declined[row] |= is_error(statuses[row]) ||
                             (statuses[row] == PGINT_UNDECIDED && p->settings->repairs &&
                              is_null_word(bytes_of(batch->columns[i], row, row + 1)));
    }
    return has_doubt;
}

static bool has_clean_padding(const plan *p, const pgint_batch *batch, size_t row) {
    for (size_t i = p->column_count; i < p->column_count + p->padding; i++)
        if (kind_at(batch->columns[i], row) !=
                (null_is_empty(p) ? PGINT_FIELD_NULL : PGINT_FIELD_VALUE) ||
            bytes_of(batch->columns[i], row, row + 1).len)
            return false;
    return true;
}

static bool has_joint(span content) {
    return content.len && (content.bytes[0] == CTRL_Z || content.bytes[content.len - 1] == CTRL_Z ||
                           starts_with(content, UTF8_BOM));
}

/* Whether repairs might drop the row, or some of it. */
static bool may_be_no_row(const plan *p, span content) {
    size_t blank = 0;
    for (char c; blank < content.len && (is_space(c = content.bytes[blank]) ||
                                         c == delimiter_of(&p->copy) || c == quote_of(&p->copy));)
        blank++;
    if (blank == content.len)
        return true;
    return drops_noise(p) && (has_joint(content) || is_noise(p, content));
}

static void decline_rows(const worker *w, const pgint_batch *batch, uint8_t *declined) {
    const plan *p = w->plan;
    const pgint_row *rows = batch->rows;
    if (p->settings->repairs)
        for (size_t i = 0; i < batch->row_count; i++)
            declined[i] |=
                may_be_no_row(p, content_of(&rows[i])) || !has_clean_padding(p, batch, i);
    else if (p->infers)
        for (size_t i = 0; i < batch->row_count; i++) {
            const span content = content_of(&rows[i]);
            declined[i] |= rows[i].offset + rows[i].len <= p->rows_offset || is_noise(p, content);
            if (rows[i].offset && has_joint(content))
                note_sign(&w->harvest->tally.signs, SIGN_NOISE, rows[i].line);
        }
    else if (w->checks_size)
        for (size_t i = 0; i < batch->row_count; i++)
            declined[i] |= stored_size(p, batch, i) > MOST_STORED_SIZE;
}

/* ---- Good rows ---- */

/* Only an empty NULL marker lets the reader accept a row of bare delimiters as NULLs. */
static bool may_have_bare_row(const plan *p, const pgint_batch *batch) {
    bool possible = p->column_count > 1 && null_is_empty(p);
    for (size_t i = 0; possible && i < p->column_count; i++)
        possible = batch->columns[i]->valid != NULL;
    return possible;
}

static bool is_bare_at(const plan *p, const pgint_batch *batch, size_t row) {
    for (size_t i = 0; i < p->column_count; i++)
        if (kind_at(batch->columns[i], row) != PGINT_FIELD_NULL)
            return false;
    return true;
}

static void write_run(worker *w, const pgint_batch *batch, size_t from, size_t to) {
    const plan *p = w->plan;
    uint64_t *repairs = w->harvest->tally.repairs;
    write_rows(&w->harvest->rows, batch, w->delivered, p->column_count, from, to);
    repairs[REPAIR_TRAILING_DELIMITER] += p->padding ? to - from : 0;
    for (size_t i = 0; counts_nulls(p) && i < p->column_count; i++) {
        const pgint_vector *values = batch->columns[i];
        if (values->valid && !is_textual(p->columns[i].type))
            repairs[is_integer_type(w->delivered[i]) ? REPAIR_NULL_INTEGER : REPAIR_NULL_OTHER] +=
                to - from - count_bits(values->valid, from, to) -
                (values->is_default ? count_bits(values->is_default, from, to) : 0);
    }
}

static void sum_run(worker *w, const pgint_batch *batch, bool has_doubt, size_t from, size_t to) {
    const plan *p = w->plan;
    for (size_t i = 0; i < p->column_count; i++) {
        summary *s = &w->harvest->tally.summaries[i];
        summary_add_column(s, batch->columns[i], w->delivered[i], from, to);
        if (has_doubt && is_checked_apart(p, i))
            s->unchecked += span_count((span){(char *)statuses_of(w, batch, i) + from, to - from},
                                       PGINT_UNDECIDED);
    }
}

static void take_run(worker *w, const pgint_batch *batch, bool has_doubt, size_t from, size_t to) {
    if (from == to)
        return;
    w->harvest->tally.rows += to - from;
    if (w->use == ROWS_ARE_WRITTEN)
        write_run(w, batch, from, to);
    else if (w->plan->infers)
        weigh_rows(w, batch, from, to);
    else
        sum_run(w, batch, has_doubt, from, to);
}

/* ---- The others ---- */

/* A survey leaves out what repairs would drop. It counts as bad, so that the file is read again. */
static void leave_out(worker *w, const pgint_row *row) {
    w->harvest->tally.bad_rows++;
    if (row->offset >= w->plan->rows_offset)
        note_sign(&w->harvest->tally.signs, SIGN_NOISE, row->line);
}

static void take_declined(worker *w, const pgint_batch *batch, size_t index) {
    const plan *p = w->plan;
    if (!batch->rows) {
        w->harvest->tally.repairs[REPAIR_BARE_ROW]++;
        return;
    }
    const pgint_row *row = &batch->rows[index];
    if (p->settings->repairs) {
        size_t at = w->lines_counted_to = offset_in_piece(w, row->offset);
        w->harvest->tally.lines = row->line - 1;
        mend_row(w, &at);
        return;
    }
    if (p->infers) {
        leave_out(w, row);
        return;
    }
    for (size_t i = 0; i < p->column_count; i++)
        if (is_checked_apart(p, i) && is_error(statuses_of(w, batch, i)[index])) {
            count_bad_row(w, bad_value(row, i, bytes_of(batch->columns[i], index, index + 1)),
                          NULL);
            return;
        }
    finding why = bad_row(0, row);
    why.stored_size = stored_size(p, batch, index);
    count_bad_row(w, why, NULL);
}

/* COPY goes from left to right, so a value that the reader does not judge may fail first. */
static void take_reject(worker *w, const pgint_error *error) {
    const plan *p = w->plan;
    const bool has_fields = error->fields && error->fields_found == p->column_count;
    if (p->infers && has_fields && is_noise(p, content_of(&error->row))) {
        leave_out(w, &error->row);
        return;
    }
    if (p->infers && has_fields && error->row.offset + error->row.len > p->rows_offset)
        weigh_row(w, error->fields, error->row.line);
    for (size_t i = 0; error->fields && (int32_t)i < error->column; i++) {
        const span value = field_span(&error->fields[i]);
        if (is_checked_apart(p, i) && error->fields[i].kind == PGINT_FIELD_VALUE &&
            is_error(value_status(value, &p->columns[i].type.sql))) {
            count_bad_row(w, bad_value(&error->row, i, value), NULL);
            return;
        }
    }
    count_bad_row(w, finding_of(error), error);
}

void take_batch(worker *w, const pgint_batch *batch) {
    const plan *p = w->plan;
    const size_t count = batch->row_count;
    uint8_t *declined = memset(text_reserve(&w->declined, count), 0, count);
    const bool has_doubt = batch->rows && count && check_values(w, batch, declined);
    if (batch->rows)
        decline_rows(w, batch, declined);
    for (size_t row = may_have_bare_row(p, batch) ? 0 : count; row < count; row++)
        if (is_bare_at(p, batch, row)) {
            w->harvest->tally.bare_rows++;
            declined[row] |= drops_bare_rows(p);
        }

    for (size_t i = 0, from = 0; i <= batch->reject_count; i++) {
        const pgint_error *reject = i < batch->reject_count ? batch->rejects[i] : NULL;
        const size_t to = reject ? reject->rows_before : count;
        for (const uint8_t *next; (next = memchr(declined + from, 1, to - from));) {
            take_run(w, batch, has_doubt, from, (size_t)(next - declined));
            take_declined(w, batch, (size_t)(next - declined));
            from = (size_t)(next - declined) + 1;
        }
        take_run(w, batch, has_doubt, from, to);
        from = to;
        if (reject)
            take_reject(w, reject);
    }
}
