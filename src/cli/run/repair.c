/*
 * Rewrites a piece so that COPY finds the rows and fields that are meant: it drops blank rows and
 * noise, mends quotes and line ends, and removes trailing delimiters. It looks at no value, and
 * leaves it to the reader to say what is wrong with a row that it cannot mend.
 */
#include "worker.h"

#include "../rows/shortcuts.h"

/* Maps an offset in the repaired rows to the offset in the piece that it came from. */
typedef struct {
    size_t repaired, original;
} shift;

static uint64_t line_at(worker *w, size_t at) {
    if (at < w->counted_to)
        w->lines_counted = w->counted_to = 0;
    const span passed = {text_span(&w->piece->bytes).bytes + w->counted_to, at - w->counted_to};
    w->lines_counted += count_lines(passed, w->table->dialect.line_end);
    w->counted_to = at;
    return w->lines_counted + 1;
}

static pgint_row row_at(worker *w, size_t at, const line *row) {
    return (pgint_row){.bytes = w->piece->bytes.bytes + at,
                       .len = row->len,
                       .content_len = row->file_marks + row->content.len,
                       .offset = w->piece->start.offset + at,
                       .line = line_at(w, at)};
}

pgint_row original_row(worker *w, const pgint_row *row) {
    if (!w->repairs_rows)
        return *row;
    size_t at = (size_t)(row->offset - w->piece->start.offset);
    const shift *first = (const void *)w->shifts.bytes;
    /* A binary search for the last shift at or before `at`. */
    for (size_t count = w->shifts.len / sizeof *first; count > 1; count -= count / 2)
        first += first[count / 2].repaired <= at ? count / 2 : 0;
    at += w->shifts.len ? first->original - first->repaired : 0;
    line found;
    read_row(&w->table->dialect, span_after(text_span(&w->piece->bytes), at), &found);
    return row_at(w, at, &found);
}

/* ---- Copying. Nothing is copied until some row needs a change. ---- */

typedef struct {
    worker *worker;
    const dialect *dialect;
    uint64_t *counts;
    size_t at;        /* Of the row in hand. */
    size_t copied_to; /* The rows from here to `at` need no change. */
} repair;

static void start_shift(repair *r, size_t original) {
    text_add(&r->worker->shifts, &(shift){r->worker->repaired.len, original}, sizeof(shift));
}

/* Leaves out the next `len` bytes. Whatever is appended next stands for them. */
static text *replace(repair *r, size_t len) {
    worker *w = r->worker;
    if (r->copied_to < r->at) {
        start_shift(r, r->copied_to);
        text_add(&w->repaired, w->piece->bytes.bytes + r->copied_to, r->at - r->copied_to);
    }
    start_shift(r, r->at);
    r->copied_to = r->at + len;
    return &w->repaired;
}

static void end_row(const repair *r, span old_end) {
    const char *usual = repaired_line_end(r->dialect);
    r->counts[REPAIR_LINE_END] += old_end.len && !span_is(old_end, r->dialect->line_end);
    /* In text format a last backslash would escape it. */
    if (old_end.len || !ends_with(text_span(&r->worker->repaired), '\\'))
        text_add(&r->worker->repaired, usual, 1 + (usual[1] != '\0'));
}

/* ---- One row ---- */

bool drop_noise(worker *w, span content) {
    const noise kind = noise_of(&w->table->dialect, content);
    if (kind)
        w->tally->repairs[kind == NOISE_HEADER  ? REPAIR_HEADER
                          : kind == NOISE_RULER ? REPAIR_RULER
                                                : REPAIR_COMMENT]++;
    return kind;
}

static void note(const repair *r, clue kind) {
    if (!r->worker->tally->clues.line[kind])
        r->worker->tally->clues.line[kind] = line_at(r->worker, r->at);
}

static bool is_dropped(const repair *r, const line *row) {
    const dialect *d = r->dialect;
    if (row->file_marks && row->content.len == 0)
        return true;
    if (row->is_bare && !row->is_broken && !d->keeps_blank_rows &&
        (row->field_count == 1 || row->field_count < d->width || d->drops_bare_rows)) {
        r->counts[row->field_count > 1 ? REPAIR_BARE_ROW : REPAIR_BLANK_ROW]++;
        return true;
    }
    if (!d->drops_noise || !drop_noise(r->worker, row->content))
        return false;
    const bool may_be_row = has_width(row, d->width) && (!d->has_typed_column || d->width == 1);
    note(r, noise_of(d, row->content) == NOISE_COMMENT || (may_be_row && !d->has_ruler)
                ? CLUE_DOUBTFUL_NOISE
                : CLUE_NOISE);
    return true;
}

/* The fields that the row has, not counting any that trailing delimiters add. */
static size_t count_real_fields(const dialect *d, const line *row) {
    if (row->field_count > d->width && has_width(row, d->width) &&
        (d->padding || !d->last_is_often_empty))
        return d->width;
    /* Where rows end in a delimiter, 1|2| is not three values. */
    return row->field_count - (d->padding && row->empty_tail);
}

static void add_fields(const repair *r, text *out, span content, size_t count) {
    const dialect *d = r->dialect;
    const char delimiter = delimiter_of(&d->copy);
    bool is_trimmed = false, is_requoted = false, keeps_quotes = false;
    for (size_t i = 0, at = 0; i < count; i++) {
        const raw_field field = first_field(&d->copy, d->is_loose, span_after(content, at));
        const span raw = {content.bytes + at, field.len},
                   kept = d->trims_fields ? span_trim(raw) : raw;
        text_add(out, &delimiter, i > 0);
        if (field.how < SPACED)
            text_add(out, kept.bytes, kept.len);
        else if (field.inner.len < field.len)
            add_requoted(out, &d->copy, &field);
        else
            add_requoted(out, &d->copy, &(raw_field){.how = field.how, .inner = kept});
        if (d->trims_fields && ends_with(raw, '+'))
            note(r, CLUE_WRAPPED);
        is_trimmed |= kept.len < raw.len;
        is_requoted |= field.how >= SPACED && field.inner.len < field.len;
        keeps_quotes |= field.how >= SPACED;
        at += field.len + 1;
    }
    r->counts[REPAIR_ALIGNMENT] += is_trimmed;
    r->counts[is_requoted ? REPAIR_QUOTES : REPAIR_KEPT_QUOTES] += keeps_quotes;
}

/* Where the last row has no line end, DOS's end-of-file byte may be stuck to it. */
static void pass_file_marks(const repair *r, line *row) {
    const dialect *d = r->dialect;
    span s = row->content;
    while (d->drops_noise && row->file_marks + row->content.len == row->len &&
           ends_with(s, CTRL_Z[0]))
        s.len--;
    if (row->file_marks || s.len < row->content.len) {
        r->counts[REPAIR_FILE_MARK]++;
        note(r, CLUE_NOISE);
    }
    if (s.len < row->content.len) {
        const line whole = *row;
        *row = first_line(&d->copy, d->is_loose, s);
        row->len = whole.len;
        row->file_marks = whole.len - s.len;
    }
}

static void repair_row(repair *r, line *row) {
    const span old_end = line_end_of(row);
    pass_file_marks(r, row);
    text *out = replace(r, row->len);
    if (is_dropped(r, row))
        return;
    if (row->quoting >= LEFT_OPEN) {
        /* An open quote would swallow later rows. A NUL makes the reader reject just this one. */
        text_add(out, "", 1);
    } else if (row->is_broken) {
        /* For the reader to refuse, with COPY's message for such a line end. */
        text_put(out, span_holds(row->content, '\r') && !ends_in_cr(r->dialect) ? "x\rx" : "x\nx");
    } else {
        const size_t count = count_real_fields(r->dialect, row);
        r->counts[REPAIR_TRAILING_DELIMITER] += count < row->field_count;
        add_fields(r, out, row->content, count);
    }
    end_row(r, old_end);
}

/* ---- The piece ---- */

static bool ends_data(const repair *r, const line *row) {
    worker *w = r->worker;
    if (row->reach > r->dialect->copy.max_row_bytes) {
        w->too_long = row_at(w, r->at, &(line){0});
        if (row->quoting >= LEFT_OPEN)
            note(r, CLUE_UNCLOSED_QUOTE);
    } else if (!is_csv(&r->dialect->copy) && span_is(row->content, "\\.")) {
        w->tally->end = DATA_HAS_END_MARKER;
        w->tally->needs_exact_pass |=
            row->file_marks || !span_is(line_end_of(row), r->dialect->line_end);
        w->tally->end_offset = w->piece->start.offset + r->at + row->len;
    }
    return w->too_long.bytes || w->tally->end != DATA_GOES_ON;
}

void repair_rows(worker *w) {
    const span all = text_span(&w->piece->bytes);
    repair r = {w, &w->table->dialect, w->tally->repairs, 0, 0};
    const size_t kept_end_len = ends_in_cr(r.dialect) ? 0 : strlen(r.dialect->line_end);
    line_finder finder;
    line_finder_start(&finder, r.dialect, all, w->piece->rows_are_lines);
    w->repaired.len = w->shifts.len = 0;
    for (size_t len; r.at < w->piece->len; r.at += len) {
        span content, end;
        if (!(len = find_ordinary_row(&finder, r.at, &content, &end))) {
            line row;
            read_row(r.dialect, span_after(all, r.at), &row);
            if (ends_data(&r, &row))
                break;
            repair_row(&r, &row);
            len = row.len;
        } else if (end.len != kept_end_len || content.len + end.len < len) {
            r.counts[REPAIR_TRAILING_DELIMITER] += content.len + end.len < len;
            text_add(replace(&r, len), content.bytes, content.len);
            end_row(&r, end);
        }
    }
    w->data_len = w->tally->end == DATA_HAS_END_MARKER ? r.at + strlen("\\.") : r.at;
    w->tally->lines = line_at(w, r.at) - 1;
    w->rows = r.copied_to ? text_span(replace(&r, 0)) : (span){all.bytes, r.at};
}
