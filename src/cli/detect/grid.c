#include "steps.h"

#include <stdlib.h>

/* A field that cannot be decoded ends the row's cells. */
static void decode_row(grid *g, grid_row *row) {
    const dialect *d = &g->table->dialect;
    const span content = row->line->content;
    const size_t count = min_size(row->line->field_count, d->width);
    row->cells = allocate(count, sizeof(cell));
    text requoted = {0};
    for (size_t at = 0; row->count < count && at <= content.len; requoted.len = 0) {
        const raw_field found = first_field(&d->copy, d->is_loose, span_after(content, at));
        if (found.how >= SPACED)
            add_requoted(&requoted, &d->copy, &found);
        const span raw =
            requoted.len ? text_span(&requoted) : (span){content.bytes + at, found.len};
        pgint_field field;
        if (pgint_decode_field(&d->copy, 0, raw.bytes, raw.len, g->decoded.bytes + g->decoded.len,
                               &field) != PGINT_OK)
            break;
        g->decoded.len += field.len;
        at += found.len + 1;
        number n;
        const value_kind kind = kind_of_value(field_span(&field), g->table->thousands, &n);
        row->cells[row->count++] = (cell){field_span(&field), field.kind, kind};
        row->filled += span_trim(field_span(&field)).len > 0;
    }
    text_free(&requoted);
}

/* The count starts at the column's first value that is no word, so titles and names do not count.
 */
static value_kind expect(const grid *g, size_t index) {
    size_t counts[KIND_COUNT] = {0}, typed = 0;
    bool is_in_table = false;
    for (const grid_row *row = g->rows; row < g->rows + g->row_count; row++) {
        const bool fits = has_width(row->line, g->table->dialect.width);
        is_in_table |= fits;
        if (index >= row->count || !(fits || (is_in_table && row->count > 1)))
            continue;
        const cell *c = &row->cells[index];
        /* A name such as n or y is no boolean. */
        const value_kind kind =
            c->kind == KIND_BOOL && c->value.len == 1 && !typed ? KIND_WORD : family_of(c->kind);
        typed += kind != KIND_WORD && kind != KIND_MISSING;
        counts[kind] += typed > 0;
    }
    value_kind best = KIND_DECIMAL;
    for (value_kind kind = best; kind < KIND_COUNT; kind++)
        best = counts[kind] > counts[best] ? kind : best;
    return typed >= max_size(counts[KIND_WORD], 1) ? best : KIND_WORD;
}

/* Whether 2007 - 08 count or 1st_half is a name, rather than a mistyped number. */
static bool is_wordy(span value) {
    size_t letters = 0;
    for (size_t i = 0; i < value.len; i++)
        letters += (uint8_t)(to_lower(value.bytes[i]) - 'a') < 26;
    return letters >= 3;
}

static bool is_expected(const grid *g, size_t index, const cell *c) {
    const column *declared = &g->table->columns[index];
    const value_kind expected = g->expected[index], kind = family_of(c->kind);
    if (kind == expected || (expected == KIND_DIGITS && kind != KIND_WORD && kind != KIND_BOOL))
        return true;
    return !declared->is_guessed && ((expected != KIND_DECIMAL && kind != KIND_WORD) ||
                                     judge_value(c->value, &declared->type, 0) == PGINT_OK);
}

static line_kind kind_of_misfit(const grid *g, const grid_row *row) {
    const dialect *d = &g->table->dialect;
    for (size_t i = 0; i < row->count; i++) {
        const value_kind kind = family_of(row->cells[i].kind);
        if (kind == KIND_DECIMAL || (kind != KIND_WORD && kind == g->expected[i]))
            return LINE_BAD_ROW;
    }
    const bool would_fit = span_count(row->line->content, delimiter_of(&d->copy)) + 1 >= d->width;
    return row->line->quoting >= LEFT_OPEN && would_fit ? LINE_BAD_ROW : LINE_MISFIT;
}

static line_kind classify(const grid *g, grid_row *row) {
    const dialect *d = &g->table->dialect;
    const bool infers = !d->has_given_width;
    if (row->line->is_bare ||
        (d->width > 1 && is_ruler(row->line->content, delimiter_of(&d->copy))))
        return LINE_BARE;
    if (!has_width(row->line, d->width) || row->line->quoting >= LEFT_OPEN)
        return kind_of_misfit(g, row);
    size_t values = 0, near_numbers = 0, missing = 0;
    for (size_t i = 0; i < row->count; i++) {
        const cell *c = &row->cells[i];
        if (g->expected[i] == KIND_WORD)
            continue;
        if (is_missing(c->kind))
            missing += span_trim(c->value).len ||
                       (c->field_kind != PGINT_FIELD_VALUE && !is_csv(&d->copy));
        else if (is_expected(g, i, c))
            values++;
        else if (c->kind != KIND_WORD && c->kind != KIND_BOOL && !(infers && is_wordy(c->value)))
            near_numbers++;
        else
            row->words++;
    }
    /* id,2019,2020 is a header, for all its numbers. */
    if (values && !(infers && row->words && values > 1 && is_numbered(g, (size_t)(row - g->rows))))
        return LINE_DATA;
    if (row->words || (infers && near_numbers > 1))
        return LINE_WORDS;
    return near_numbers || missing ? LINE_DATA : LINE_UNKNOWN;
}

grid grid_open(const table *t, const sample *s) {
    grid g = {t,
              allocate(s->line_count, sizeof(grid_row)),
              s->line_count,
              allocate(t->dialect.width, sizeof(value_kind)),
              false,
              {0}};
    text_reserve(&g.decoded, 2 * s->bytes.len + 3); /* Once, since the cells point into it. */
    for (size_t i = 0; i < g.row_count; i++) {
        g.rows[i].line = &s->lines[i];
        decode_row(&g, &g.rows[i]);
    }
    for (size_t i = 0; i < t->dialect.width; i++) {
        const column *c = &t->columns[i];
        g.expected[i] = c->is_guessed ? expect(&g, i) : family_of(kind_of_type(c->type.sql.oid));
        g.has_typed_column |= g.expected[i] != KIND_WORD;
    }
    for (size_t i = 0; i < g.row_count; i++)
        g.rows[i].kind = classify(&g, &g.rows[i]);
    return g;
}

void grid_close(grid *g) {
    for (size_t i = 0; i < g->row_count; i++)
        free(g->rows[i].cells);
    free(g->rows);
    free(g->expected);
    text_free(&g->decoded);
}
