#include "repair.h"

#include "writer.h"

void count_bad_row(row_reader *r, finding f, const pgint_error *error) {
    harvest *h = r->harvest;
    const bool is_fatal = h->tally.end == DATA_IS_UNREADABLE;
    if (h->tally.bad_rows++ < r->findings_wanted || is_fatal)
        record_finding(&h->findings, r->plan, f, error);
    if (!r->writes)
        return;
    text_add(&h->marks, &(bad_row_mark){h->rows.len, f.row.line}, sizeof(bad_row_mark));
    if (r->plan->settings->rejects && !is_fatal)
        text_add(&h->rejects, f.row.bytes, f.row.len);
}

void weigh_fields(row_reader *r, const pgint_field *fields) {
    const plan *p = r->plan;
    for (size_t i = 0; i < p->column_count; i++)
        if (is_integer_type(p->types[i]) && fields[i].kind == PGINT_FIELD_VALUE)
            evidence_add(&r->harvest->tally.evidence[i],
                         read_number(field_span(&fields[i]), p->marks));
}

bool drops_bare_rows(const plan *p) {
    return p->settings->repairs && !p->settings->format_given && p->column_count > 1;
}

/* ---- Values ---- */

static repair_kind repair_of(number_form form) {
    return form == FORM_NULL_WORD       ? REPAIR_NULL_WORD
           : form == FORM_ZERO_FRACTION ? REPAIR_ZERO_FRACTION
           : form == FORM_GROUPED       ? REPAIR_GROUPS
                                        : REPAIR_TYPESET;
}

/* Writes the row and counts its repairs, or does neither and fills in the finding. */
static bool write_mended(row_reader *r, const pgint_field *fields, finding *why) {
    const plan *p = r->plan;
    text *out = &r->harvest->rows;
    const size_t start = out->len;
    uint64_t repairs[REPAIR_KINDS] = {0};
    for (size_t i = 0; i < p->column_count; i++) {
        if (!is_integer_type(p->types[i]) || fields[i].kind != PGINT_FIELD_VALUE) {
            write_field(out, &fields[i]);
            continue;
        }
        const number n = read_number(field_span(&fields[i]), p->marks);
        if (n.form == FORM_NULL_WORD) {
            write_field(out, &(pgint_field){.kind = PGINT_FIELD_NULL});
        } else if (has_value(n) && fits(n.value, p->types[i])) {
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
static size_t count_real_fields(const plan *p, span content, size_t found) {
    if (found == p->column_count && !p->padding)
        return found;
    const size_t empty = first_line(&p->copy, content).empty_tail;
    if (found <= p->column_count) /* Where rows end in a delimiter, 1|2| is not three values. */
        return found - (p->padding && empty);
    return found - empty <= p->column_count && (p->padding || !p->last_is_often_empty)
               ? p->column_count
               : found;
}

static bool drop_if_blank(row_reader *r, span content) {
    const plan *p = r->plan;
    /* In a CSV file of one column, a blank line is how NULL is written. */
    if ((p->column_count == 1 && (is_csv(&p->copy) || p->types[0] == PGINT_BYTES)) ||
        !first_line(&p->copy, content).is_bare)
        return false;
    const size_t delimiters = span_count(content, delimiter_of(&p->copy));
    if (delimiters + 1 >= p->column_count && delimiters && !drops_bare_rows(p))
        return false;
    r->harvest->tally.repairs[delimiters ? REPAIR_BARE_ROW : REPAIR_BLANK_ROW]++;
    return true;
}

/* Whether the row was taken. */
static bool take_fields(row_reader *r, const pgint_row *row, const pgint_field *fields,
                        size_t found) {
    const plan *p = r->plan;
    tally *t = &r->harvest->tally;
    const size_t real = count_real_fields(p, content_of(row), found);
    finding why = {.cause =
                       real > p->column_count ? PGINT_CAUSE_EXTRA_DATA : PGINT_CAUSE_MISSING_DATA,
                   .row = *row,
                   .column = -1,
                   .fields_found = real};
    if (real == p->column_count && p->infers) {
        weigh_fields(r, fields);
    } else if (real != p->column_count || !write_mended(r, fields, &why)) {
        count_bad_row(r, why, NULL);
        return false;
    }
    t->repairs[REPAIR_TRAILING_DELIMITER] += found > real;
    t->rows++;
    return true;
}

/* ---- Lines ---- */

bool take_line(row_reader *r, const pgint_row *row) {
    const span content = content_of(row);
    if (!is_csv(&r->plan->copy) && span_is(content, "\\.")) {
        r->harvest->tally.end = DATA_HAS_END_MARKER;
        r->harvest->tally.end_offset = row->offset + row->len;
        return false;
    }
    if (drop_if_blank(r, content))
        return false;
    const pgint_batch *batch;
    size_t used;
    pgint_reader_reset(r->judge, NULL);
    if (pgint_reader_read(r->judge, content.bytes, content.len, true, &used, &batch) ==
        PGINT_ERR_MEMORY)
        out_of_memory();
    const pgint_error *error = pgint_reader_error(r->judge);
    if (!error || error->fields) {
        const row_fields split = split_row(&r->splitter, content);
        return take_fields(r, row, split.fields, split.found);
    }
    finding why = finding_of(error);
    why.row = *row;
    count_bad_row(r, why, error);
    return false;
}

/* Whether a bare CR, rather than ending a line, stands inside a value of an otherwise whole row. */
static bool is_one_broken_row(const plan *p, span rest) {
    size_t lines = 0, delimiters = 0;
    while (rest.len) {
        const line next = first_line(&p->copy, rest);
        lines += span_trim(next.content).len && !span_is(next.content, "\\.");
        delimiters += next.field_count - 1;
        rest = span_after(rest, next.len);
    }
    return lines > 1 && p->column_count > 1 && delimiters == p->column_count + p->padding - 1;
}

static bool follows_cr(const piece *part, const pgint_row *row) {
    const size_t at = (size_t)(row->offset - part->start.offset);
    return (at ? part->bytes.bytes[at - 1] : part->byte_before) == '\r';
}

/* To the reader, a row ends only as the first row did. So this one may be several. */
static void take_lines(row_reader *r, const pgint_error *error) {
    const plan *p = r->plan;
    tally *t = &r->harvest->tally;
    span rest = {error->row.bytes, error->row.len};
    if (span_is(rest, "\n") && follows_cr(r->piece, &error->row)) {
        t->repairs[REPAIR_LINE_END]++;
        return;
    }
    if (is_one_broken_row(p, rest)) {
        count_bad_row(r, finding_of(error), error);
        return;
    }
    for (pgint_row row = error->row; rest.len && t->end == DATA_GOES_ON;) {
        const line next = first_line(&p->copy, rest);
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
