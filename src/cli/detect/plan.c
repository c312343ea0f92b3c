#include <inttypes.h>

#include "steps.h"

void refuse(const detection *d, int status, uint64_t line_number, const char *format, ...) {
    if (d->plan->refusal.status)
        return;
    text message = {0};
    text_format(&message, line_number ? "%s:%" PRIu64 ": " : "%s: ", d->plan->file, line_number);
    TEXT_ADD_ARGUMENTS(&message, format);
    d->plan->refusal.status = status;
    d->plan->refusal.message = keep_text(&message).bytes;
}

/* The commonest among the rows. If the sample has none, that of its next line. */
static const char *usual_line_end(const sample *s, size_t first_row) {
    static const char *const ends[] = {"\n", "\r\n", "\r"};
    const line next = first_physical_line(&(pgint_options){0},
                                          span_after(s->bytes, offset_of_line(s, first_row)));
    size_t counts[COUNT_OF(ends)] = {0}, best = 0;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        counts[i] = span_is(line_end_of(&next), ends[i]); /* It also settles a tie. */
        for (const line *row = s->lines + first_row; row < s->lines + s->line_count; row++)
            counts[i] += span_is(line_end_of(row), ends[i]) ? 2 : 0;
        best = counts[i] > counts[best] ? i : best;
    }
    return ends[best];
}

static void detect_dialect(const detection *d) {
    pgint_options *o = &d->dialect->copy;
    if (!d->given->format_given) {
        bool has_one_column = false;
        if (!o->delimiter) {
            const char delimiter = (char)(d->sample->sep ? d->sample->sep : detect_delimiter(d));
            has_one_column = !delimiter;
            o->delimiter = delimiter ? keep_string((span){&delimiter, 1}) : ",";
        }
        detect_format(d, has_one_column);
    }
    sample_list(d->sample, o, d->given->is_loose);
    detect_width(d);
}

static void choose_repairs(const detection *d, size_t first_row) {
    const sample *s = d->sample;
    dialect *rows = d->dialect;
    const column *first = &d->plan->table.columns[0];
    rows->line_end = usual_line_end(s, first_row);
    rows->drops_noise = d->given->is_loose || !d->given->column_count;
    rows->drops_bare_rows = d->given->repairs && d->given->is_loose;
    rows->keeps_blank_rows =
        rows->width == 1 &&
        (is_csv(&rows->copy) || (is_textual(&first->type) && !may_be_typed(first)));
    for (const line *row = s->lines + first_row; row < s->lines + s->line_count; row++)
        rows->last_is_often_empty |=
            row->field_count == rows->width && row->empty_tail && !row->is_bare;
}

static void warn_of_preamble(const detection *d) {
    const plan *p = d->plan;
    const column *first = &p->table.columns[0];
    if (p->above.has_sep_line || p->above.title_count)
        warn(d->warnings, "COPY does not skip %s above the table; pgint clean does",
             p->above.has_sep_line ? "the sep= line" : "title or comment lines");
    else if (p->above.has_bom && !d->dialect->has_header && !p->unread_encoding &&
             !may_be_typed(first) && is_textual(&first->type))
        warn(d->warnings,
             "the file starts with a BOM, which COPY loads as part of the first value; "
             "pgint clean removes it");
}

plan plan_guess(const settings *given, sample *s, const clues *known) {
    s->line_count = 0;
    plan p = {.table = {.encoding = s->encoding,
                        .dialect = {.copy = given->copy,
                                    .line_end = usual_line_end(s, 0),
                                    .has_given_width = given->column_count,
                                    .null_spares_text = given->null_spares_text,
                                    .is_loose = given->is_loose},
                        .thousands = given->thousands,
                        .date_order = given->date_order},
              .above = {.has_bom = s->has_bom,
                        .has_sep_line = s->sep,
                        .unused_header_offset = UINT64_MAX},
              .file = s->file,
              .unread_encoding = s->unread_encoding,
              .cleans = given->cleans,
              .repairs = given->repairs,
              .clues = *known};
    const detection d = {given, s, &p, &p.table.dialect, &p.warnings};
    detect_dialect(&d);
    if (p.refusal.status)
        return p;

    const column_type as_text = type_of(PGINT_SQL_TEXT);
    p.table.columns = allocate_for_good(d.dialect->width, sizeof(column));
    for (size_t i = 0; i < d.dialect->width; i++) {
        p.table.columns[i].is_guessed = !given->column_count;
        p.table.columns[i].type = given->column_count ? given->types[i] : as_text;
    }
    grid g = grid_open(&p.table, s);
    const table_start start = detect_preamble(&d, &g);
    name_columns(&d, &g, start);
    profile_sample(&d, &g, start.first_row);
    grid_close(&g);
    choose_repairs(&d, start.first_row);
    detect_null(&d, given->column_count ? p.sampled : NULL);

    if (p.text_advice)
        warn(d.warnings, "%s%s%s", p.text_advice, d.dialect->has_header ? " --header" : "",
             given->repairs ? " --loose" : "");
    if (!given->repairs)
        warn_of_preamble(&d);
    return p;
}

bool read_alike(const plan *a, const plan *b) {
    const dialect *x = &a->table.dialect, *y = &b->table.dialect;
    bool are_alike =
        x->copy.flags == y->copy.flags && delimiter_of(&x->copy) == delimiter_of(&y->copy) &&
        quote_of(&x->copy) == quote_of(&y->copy) && escape_of(&x->copy) == escape_of(&y->copy) &&
        strcmp(null_marker_of(&x->copy), null_marker_of(&y->copy)) == 0 &&
        x->null_spares_text == y->null_spares_text && x->width == y->width &&
        x->rows_offset == y->rows_offset;
    for (size_t i = 0; are_alike && i < x->width; i++)
        are_alike = a->table.columns[i].usual == b->table.columns[i].usual;
    return are_alike;
}
