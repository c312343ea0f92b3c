#include "repair.h"

#include "writer.h"

void count_bad_row(row_reader *r, const fault *f) {
    harvest *h = r->harvest;
    const bool is_fatal = h->tally.end == DATA_IS_UNREADABLE;
    if (h->tally.bad_rows++ < r->findings_wanted || is_fatal)
        record_finding(&h->findings, r->layout, f);
    if (!r->writes)
        return;
    text_add(&h->marks, &(bad_row_mark){h->rows.len, f->row.line}, sizeof(bad_row_mark));
    if (r->layout->settings->rejects && !is_fatal)
        text_add(&h->rejects, f->row.bytes, f->row.len);
}

void weigh_fields(row_reader *r, const pgint_field *fields) {
    const layout *l = r->layout;
    for (size_t i = 0; i < l->column_count; i++)
        if (is_integer_type(l->types[i]) && fields[i].kind == PGINT_FIELD_VALUE)
            evidence_add(&r->harvest->tally.evidence[i],
                         read_number(field_span(&fields[i]), l->marks));
}

bool drops_bare_rows(const layout *l) {
    return l->settings->repairs && !l->settings->format_given && l->column_count > 1;
}

/* ---- Values ---- */

static repair_kind repair_of(number_form form) {
    return form == FORM_NULL_WORD       ? REPAIR_NULL_WORD
           : form == FORM_ZERO_FRACTION ? REPAIR_ZERO_FRACTION
           : form == FORM_GROUPED       ? REPAIR_GROUPS
                                        : REPAIR_TYPESET;
}

/* Writes the row and counts its repairs, or does neither and fills in the fault. */
static bool write_mended(row_reader *r, const pgint_field *fields, fault *why) {
    const layout *l = r->layout;
    text *out = &r->harvest->rows;
    const size_t start = out->len;
    uint64_t repairs[REPAIR_KINDS] = {0};
    for (size_t i = 0; i < l->column_count; i++) {
        if (!is_integer_type(l->types[i]) || fields[i].kind != PGINT_FIELD_VALUE) {
            write_field(out, &fields[i]);
            continue;
        }
        const number n = read_number(field_span(&fields[i]), l->marks);
        if (n.form == FORM_NULL_WORD) {
            write_field(out, &(pgint_field){.kind = PGINT_FIELD_NULL});
        } else if (has_value(n) && fits(n.value, l->types[i])) {
            write_integer(out, n.value);
        } else {
            why->cause = PGINT_CAUSE_BAD_INTEGER;
            why->column = (int32_t)i;
            why->value = field_span(&fields[i]);
            out->len = start;
            return false;
        }
        repairs[repair_of(n.form)] += n.form != FORM_INTEGER;
    }
    end_row(out);
    for (size_t kind = 0; kind < REPAIR_KINDS; kind++)
        r->harvest->tally.repairs[kind] += repairs[kind];
    return true;
}

/* ---- Fields ---- */

static span content_of(const pgint_row *row) {
    return (span){row->bytes, row->content_len};
}

/* The fields that the row has, not counting any that trailing delimiters add. */
static size_t count_real_fields(const layout *l, span content, size_t found) {
    if (found == l->column_count && !l->padding)
        return found;
    const size_t empty = count_empty_tail(&l->dialect, content);
    if (found <= l->column_count) /* Where rows end in a delimiter, 1|2| is not three values. */
        return found - (l->padding && empty);
    return found - empty <= l->column_count && (l->padding || !l->last_is_often_empty)
               ? l->column_count
               : found;
}

static bool drop_if_blank(row_reader *r, span content) {
    const layout *l = r->layout;
    /* In a CSV file of one column, a blank line is how NULL is written. */
    if ((l->column_count == 1 && (l->dialect.csv || l->types[0] == PGINT_BYTES)) ||
        !is_bare(&l->dialect, content))
        return false;
    const size_t delimiters = span_count(content, delimiter_of(&l->dialect));
    if (delimiters + 1 >= l->column_count && delimiters && !drops_bare_rows(l))
        return false;
    r->harvest->tally.repairs[delimiters ? REPAIR_BARE_ROW : REPAIR_BLANK_ROW]++;
    return true;
}

/* Whether the row was taken. */
static bool take_fields(row_reader *r, const pgint_row *row, const pgint_field *fields,
                        size_t found) {
    const layout *l = r->layout;
    tally *t = &r->harvest->tally;
    const size_t real = count_real_fields(l, content_of(row), found);
    fault why = {.cause =
                     real > l->column_count ? PGINT_CAUSE_EXTRA_DATA : PGINT_CAUSE_MISSING_DATA,
                 .row = *row,
                 .column = -1,
                 .fields_found = real};
    if (real == l->column_count && l->infers) {
        weigh_fields(r, fields);
    } else if (real != l->column_count || !write_mended(r, fields, &why)) {
        count_bad_row(r, &why);
        return false;
    }
    t->repairs[REPAIR_TRAILING_DELIMITER] += found > real;
    t->rows++;
    return true;
}

/* ---- Lines ---- */

static bool take_line(row_reader *r, const pgint_row *row) {
    const span content = content_of(row);
    if (!r->layout->dialect.csv && span_is(content, "\\.")) {
        r->harvest->tally.end = DATA_HAS_END_MARKER;
        r->harvest->tally.end_offset = row->offset + row->len;
        return false;
    }
    if (drop_if_blank(r, content))
        return false;
    const row_fields split = split_row(&r->splitter, content);
    if (split.fields)
        return take_fields(r, row, split.fields, split.found);
    fault why = fault_of(split.error);
    why.row = *row;
    count_bad_row(r, &why);
    return false;
}

/* Whether a bare CR, rather than ending a line, stands inside a value of an otherwise whole row. */
static bool is_one_broken_row(const layout *l, span rest) {
    size_t lines = 0, delimiters = 0;
    while (rest.len) {
        const line next = first_line(&l->dialect, rest);
        lines += span_trim(next.content).len && !span_is(next.content, "\\.");
        delimiters += next.field_count - 1;
        rest = span_after(rest, next.len);
    }
    return lines > 1 && l->column_count > 1 && delimiters == l->column_count + l->padding - 1;
}

static bool follows_cr(const piece *p, const pgint_row *row) {
    const size_t at = (size_t)(row->offset - p->start.offset);
    return (at ? p->bytes.bytes[at - 1] : p->byte_before) == '\r';
}

/* To the reader, a row ends only as the first row did. So this one may be several. */
static void take_lines(row_reader *r, const pgint_error *error) {
    const layout *l = r->layout;
    tally *t = &r->harvest->tally;
    span rest = {error->row.bytes, error->row.len};
    if (span_is(rest, "\n") && follows_cr(r->piece, &error->row)) {
        t->repairs[REPAIR_LINE_END]++;
        return;
    }
    if (is_one_broken_row(l, rest)) {
        const fault why = fault_of(error);
        count_bad_row(r, &why);
        return;
    }
    for (pgint_row row = error->row; rest.len && t->end == DATA_GOES_ON;) {
        const line next = first_line(&l->dialect, rest);
        row.bytes = rest.bytes;
        row.len = next.len;
        row.content_len = next.content.len;
        t->repairs[REPAIR_LINE_END] += take_line(r, &row);
        row.offset += next.len;
        rest = span_after(rest, next.len);
    }
}

void repair_row(row_reader *r, const pgint_error *error) {
    if (!error->fields)
        take_lines(r, error);
    else if (!drop_if_blank(r, content_of(&error->row)))
        take_fields(r, &error->row, error->fields, error->fields_found);
}

void repair_padded_row(row_reader *r, const pgint_row *row) {
    take_line(r, row);
}
