/* The careful way through a piece: as columns of text, which the library's column calls judge. */
#include "worker.h"

#include <stdlib.h>

pgint_reader *open_piece_reader(const worker *w, const pgint_sql_type *sql_types) {
    const table *t = w->table;
    const dialect *d = &t->dialect;
    pgint_type *types = allocate(d->width, sizeof *types);
    pgint_options options = d->copy;
    for (size_t i = 0; i < d->width; i++) {
        const column *c = &t->columns[i];
        const bool spares = d->null_spares_text && is_textual(&c->type) && !may_be_typed(c);
        types[i] = PGINT_BYTES | (spares ? PGINT_FORCE_NOT_NULL : 0);
    }
    options.types = types;
    options.sql_types = sql_types;
    options.date_style = sql_types ? date_style_for(t->date_order) : (pgint_date_style){0};
    options.names = t->names;
    options.batch_bytes = 128 << 10;
    if (w->repairs_rows) /* The limit was for the row as it stood. Requoting makes it longer. */
        options.max_row_bytes = 1 << 30;
    if (d->has_two_nulls)
        options.default_marker = "\\N";
    pgint_reader *reader =
        open_reader(options, d->width,
                    PGINT_CHECK_UTF8 | (d->has_header && !w->repairs_rows ? PGINT_HEADER : 0) |
                        (sql_types ? 0 : PGINT_REJECT_MALFORMED | PGINT_KEEP_ROWS));
    free(types);
    return reader;
}

pgint_status feed_reader(worker *w, pgint_reader *reader, bool (*take)(worker *w)) {
    pgint_reader_reset(reader, &w->piece->start);
    span rest = w->rows;
    pgint_status status;
    bool is_last = false; /* Until it is set, only an end marker can end the data. */
    do {
        size_t used;
        status = pgint_reader_read(reader, rest.bytes, rest.len, is_last, &used, &w->batch);
        rest = span_after(rest, used);
        if (w->batch && !take(w))
            return PGINT_OK;
        is_last |= status == PGINT_MORE;
    } while (status == PGINT_OK || status == PGINT_MORE);
    if (status == PGINT_ERR_MEMORY)
        out_of_memory();
    if (w->repairs_rows)
        return status;

    const pgint_position position = pgint_reader_position(reader);
    w->tally->lines = position.lines;
    w->tally->copy_lines = position.copy_lines;
    if (status == PGINT_END && !is_last) {
        w->tally->end = DATA_HAS_END_MARKER;
        w->tally->end_offset = position.offset;
    }
    return status;
}

static void count_fatal_error(worker *w, const pgint_error *error) {
    finding f = finding_of(error);
    f.row = original_row(w, &error->row);
    w->tally->end = DATA_IS_UNREADABLE;
    w->tally->end_offset = f.row.offset;
    count_bad_row(w, f, error);
}

void read_as_text(worker *w, bool (*take)(worker *w)) {
    if (!w->text_reader)
        w->text_reader = open_piece_reader(w, NULL);
    if (feed_reader(w, w->text_reader, take) != PGINT_END)
        count_fatal_error(w, pgint_reader_error(w->text_reader));
}

bool judge_column(worker *w, size_t index) {
    const column *c = &w->table->columns[index];
    const size_t count = w->batch->row_count;
    text_reserve(&w->statuses, w->table->dialect.width * count);
    const pgint_strings strings = pgint_strings_from_vector(w->columns[index], count);
    return judge_strings(&strings, &c->type, c->date_order, statuses_of(w, index), &w->scratch);
}

void count_unchecked(worker *w, size_t from, size_t to) {
    for (size_t i = 0; i < w->table->dialect.width; i++) {
        const column_type *type = &w->table->columns[i].type;
        summary *s = &w->tally->columns[i].summary;
        const span statuses = {(const char *)statuses_of(w, i) + from, to - from};
        if (type->is_unknown) {
            s->unchecked = s->non_null;
        } else if (!is_textual(type) && !is_integer(type)) {
            const size_t count = span_count(statuses, PGINT_ERR_NO_DATE_ORDER) +
                                 span_count(statuses, PGINT_UNDECIDED);
            s->unchecked += count;
            for (size_t row = from; count && has_date(type) && row < to; row++)
                s->unordered += statuses.bytes[row - from] != PGINT_OK &&
                                may_need_order(value_at(w->columns[i], row));
        }
    }
}

static void reject_row(worker *w, finding f, const pgint_error *error) {
    const bool is_placeholder =
        w->repairs_rows && error && f.row.content_len == 1 && !f.row.bytes[0];
    f.row = original_row(w, &f.row);
    const span content = {f.row.bytes, f.row.content_len};
    if (w->repairs_rows && drop_noise(w, content))
        return;
    /* COPY lists bytes of the next row too, but a piece that is cut for repair may not have it. */
    for (size_t i = 0; w->repairs_rows && f.cause == PGINT_CAUSE_BAD_BYTES && i < f.value.len; i++)
        f.value.len = is_line_end(f.value.bytes[i]) ? i + 1 : f.value.len;
    if (is_placeholder && first_line(&w->table->dialect.copy, true, content).quoting >= LEFT_OPEN)
        count_bad_row(w, bad_row(PGINT_CAUSE_OPEN_QUOTE, &f.row), NULL);
    else
        count_bad_row(w, f, error);
}

static finding bad_value(int cause, const pgint_row *row, size_t index, span value) {
    return (finding){.cause = cause, .row = *row, .column = (int32_t)index, .value = value};
}

/* The server converts every value, then tests NOT NULL, and last of all stores the row. */
static finding first_fault(const worker *w, size_t row) {
    const table *t = w->table;
    const pgint_row *where = &w->batch->rows[row];
    for (size_t i = 0; i < t->dialect.width; i++)
        if (is_error(statuses_of(w, i)[row]))
            return bad_value(PGINT_CAUSE_BAD_VALUE, where, i, value_at(w->batch->columns[i], row));
    for (size_t i = 0; i < t->dialect.width; i++)
        if (t->columns[i].type.is_not_null && is_null_at(&t->dialect, w->columns[i], row))
            return bad_value(CAUSE_NULL_VALUE, where, i, span_of(""));
    finding f = bad_row(CAUSE_TOO_BIG, where);
    f.stored_size = stored_size(t, w->columns, row);
    return f;
}

static void reject_malformed(worker *w, const pgint_error *error) {
    const span row = {error->row.bytes, error->row.content_len};
    /* As COPY reads it, an open quote makes one row of all that follows. Nobody wants that set
     * aside as one reject. */
    if (w->keeps_rejects && error->cause == PGINT_CAUSE_OPEN_QUOTE &&
        count_lines(span_trim(row), w->table->dialect.line_end)) {
        count_fatal_error(w, error);
        return;
    }
    /* COPY goes from left to right, so a value may fail before it runs out of fields. */
    for (size_t i = 0; !w->repairs_rows && error->fields && (int32_t)i < error->column; i++) {
        const column *c = &w->table->columns[i];
        const span value = field_span(&error->fields[i]);
        if (error->fields[i].kind == PGINT_FIELD_VALUE &&
            is_error(judge_value(value, &c->type, c->date_order))) {
            reject_row(w, bad_value(PGINT_CAUSE_BAD_VALUE, &error->row, i, value), NULL);
            return;
        }
    }
    reject_row(w, finding_of(error), error);
}

static const uint8_t *mark_bad_rows(worker *w) {
    const table *t = w->table;
    const size_t count = w->batch->row_count;
    uint8_t *restrict is_bad = memset(text_reserve(&w->is_bad, count), 0, count);
    for (size_t i = 0; i < t->dialect.width; i++) {
        const uint8_t *statuses = statuses_of(w, i);
        for (size_t row = 0; row < count; row++)
            is_bad[row] |= is_error(statuses[row]);
        for (size_t row = 0; t->columns[i].type.is_not_null && w->columns[i]->valid && row < count;
             row++)
            is_bad[row] |= is_null_at(&t->dialect, w->columns[i], row);
    }
    /* clean writes such a row all the same, since the columns can be split among tables. */
    for (size_t row = may_be_too_big(t) ? 0 : count; row < count; row++)
        if (!is_bad[row] && stored_size(t, w->columns, row) > MAX_STORED_SIZE) {
            w->tally->big_rows++;
            is_bad[row] = !w->keeps_marks;
        }
    return is_bad;
}

void split_batch(worker *w, void (*take)(worker *w, size_t from, size_t to)) {
    const pgint_batch *batch = w->batch;
    const uint8_t *is_bad = mark_bad_rows(w);
    for (size_t i = 0, from = 0; i <= batch->reject_count; i++) {
        const pgint_error *reject = i < batch->reject_count ? batch->rejects[i] : NULL;
        const size_t end = reject ? reject->rows_before : batch->row_count;
        for (size_t to; from < end; from = min_size(to + 1, end)) {
            const uint8_t *bad = memchr(is_bad + from, 1, end - from);
            to = bad ? (size_t)(bad - is_bad) : end;
            w->tally->rows += to - from;
            if (from < to)
                take(w, from, to);
            if (bad)
                reject_row(w, first_fault(w, to), NULL);
        }
        if (reject)
            reject_malformed(w, reject);
    }
}
