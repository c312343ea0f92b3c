/* The report for people. */
#include "report.h"

#include <inttypes.h>

void describe_finding(text *out, const plan *p, const finding *f) {
    text_add_visible(out, span_of(p->file));
    text_format(out, ":%" PRIu64 ": ", f->row.line);
    if (f->column >= 0) {
        text_add_visible(out, span_of(p->table.names[f->column]));
        text_put(out, ": ");
    }
    text_add_brief(out, f->message);
    text hint = {0};
    add_hint(&hint, p, f);
    text_put(out, hint.len ? "\n  hint: " : "");
    text_add_visible(out, text_span(&hint));
    text_put(out, "\n");
    text_free(&hint);
}

enum { NAME, TYPE, COUNT, MIN, MAX, SUM, CELLS };

/* Row 0 has the headings. */
static void add_cell(text *cell, const plan *p, const tally *total, size_t row, size_t which) {
    static const char *const headings[CELLS] = {"column", "type", "non-null", "min", "max", "sum"};
    const summary *s = &total->columns[row ? row - 1 : 0].summary;
    if (row == 0)
        text_put(cell, headings[which]);
    else if (which == NAME)
        text_add_visible(cell, span_of(p->table.names[row - 1]));
    else if (which == TYPE)
        text_put(cell, p->table.columns[row - 1].type.name);
    else if (which == COUNT)
        text_format(cell, "%" PRIu64, s->non_null);
    else if (s->non_null == 0 || !is_integer(&p->table.columns[row - 1].type))
        return;
    else if (which == SUM)
        text_add_sum(cell, s->sum);
    else
        text_format(cell, "%" PRId64, which == MIN ? s->min : s->max);
}

static size_t count_characters(span s) {
    size_t count = 0;
    for (; s.len; count++)
        s = span_after(s, max_size(utf8_len(s), 1));
    return count;
}

static void add_table(text *out, const plan *p, const tally *total) {
    size_t widths[CELLS] = {0};
    text cell = {0};
    for (size_t row = 0; row <= p->table.dialect.width; row++)
        for (size_t which = 0; which < CELLS; which++, cell.len = 0) {
            add_cell(&cell, p, total, row, which);
            widths[which] = max_size(widths[which], count_characters(text_span(&cell)));
        }
    for (size_t row = 0; row <= p->table.dialect.width; row++) {
        for (size_t which = 0; which < CELLS; which++, cell.len = 0) {
            add_cell(&cell, p, total, row, which);
            const int gap = (int)(widths[which] - count_characters(text_span(&cell)));
            if (which <= TYPE)
                text_format(out, "%s%s%*s", which ? "  " : "", text_string(&cell), gap, "");
            else if (cell.len)
                text_format(out, "  %*s%s", gap, "", text_string(&cell));
        }
        text_put(out, "\n");
    }
    text_free(&cell);
}

static void add_caveats(text *out, const plan *p, const tally *total) {
    uint64_t unchecked = 0;
    for (size_t i = 0; i < p->table.dialect.width; i++)
        unchecked += total->columns[i].summary.unchecked;
    text_put(out, ", by the rules of PostgreSQL 18");
    if (unchecked)
        text_format(out, "; %" PRIu64 " value%s not checked, which only a server can judge, in",
                    unchecked, plural(unchecked));
    for (size_t i = 0, named = 0; i < p->table.dialect.width; i++)
        if (total->columns[i].summary.unchecked) {
            text_put(out, named++ ? ", " : " ");
            text_add_visible(out, span_of(p->table.names[i]));
        }
    if (p->table.encoding.difference)
        text_format(out, "; but characters were judged by iconv, whose %s differs: %s",
                    p->table.encoding.postgres_name, p->table.encoding.difference);
    text_put(out, "\n\n");
}

void add_verdict(text *out, const plan *p, const tally *total, uint64_t shown_count) {
    const span warnings = text_span(&p->warnings);
    if (total->bad_rows > shown_count)
        text_format(out, "... and %" PRIu64 " more (--max-errors shows them)\n",
                    total->bad_rows - shown_count);
    for (span rest = warnings; rest.len;) {
        text_add_visible(out, span_of(p->file));
        text_put(out, ": warning: ");
        text_add_visible(out, span_of(take_string(&rest)));
        text_put(out, "\n");
    }

    text_put(out, total->bad_rows || warnings.len ? "\n" : "");
    text_add_visible(out, span_of(p->file));
    if (total->bad_rows)
        text_format(out, " would not load: %" PRIu64 " bad row%s, %" PRIu64 " good row%s",
                    total->bad_rows, plural(total->bad_rows), total->rows, plural(total->rows));
    else
        text_format(out, " would load: %" PRIu64 " row%s", total->rows, plural(total->rows));
    add_caveats(out, p, total);
    add_table(out, p, total);
    text_put(out, total->bad_rows ? "\n-- Once the bad rows are mended:\n" : "\n");
}
