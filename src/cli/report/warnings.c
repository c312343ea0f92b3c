/* What a load would lose, or may get wrong, without a word. */
#include "report.h"

#include "../detect/splitter.h"
#include "../io/console.h"

#include <inttypes.h>

static void warn_of_ending(const plan *p, source *in, const tally *total, text *warnings) {
    if (total->end == DATA_IS_UNREADABLE) {
        warn(warnings, "nothing after the row that is too long was read");
    } else if (total->end == DATA_HAS_END_MARKER) {
        source_skip(in, UINT64_MAX);
        const uint64_t lost = in->offset - total->end_offset;
        if (in->content_end > total->end_offset)
            warn(warnings,
                 "the data ends at the end marker \\. and the %" PRIu64
                 " byte%s after it %s ignored",
                 lost, plural(lost), lost == 1 ? "is" : "are");
    } else if (in->offset && in->last_byte != '\n' && in->last_byte != '\r' &&
               !p->unread_encoding && total->rows + total->bad_rows) {
        warn(warnings, "there is no final newline, so the last row may have been cut short");
    }
    if (total->rows + total->bad_rows == 0)
        warn(warnings, in->offset ? "there are no rows" : "the file is empty");
}

static bool says_total(span value) {
    static const char *const words[] = {"total",  "totals", "sum",    "subtotal", "overall",
                                        "gesamt", "summe",  "totale", "totaal"};
    value = span_trim(value);
    if (value.len > 6 && span_is_any_case((span){value.bytes, 6}, "grand "))
        value = span_after(value, 6);
    span first = {value.bytes, 0};
    while (first.len < value.len && !span_holds(span_of(" :("), value.bytes[first.len]))
        first.len++;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (span_is_any_case(first, words[i]))
            return true;
    return false;
}

/* By its label, or because it has one, or a blank, beside integers that are their columns' sums. */
static bool is_totals_row(const plan *p, const tally *total, row_fields row) {
    enum { FEWEST_ROWS = 4 };
    size_t sums = 0, others = 0, labels = 0;
    for (size_t i = 0; row.fields && i < min_size(row.found, p->column_count); i++) {
        const span value = field_span(&row.fields[i]);
        if (says_total(value))
            return true;
        const number n = read_number(value, p->marks);
        const bool is_sum = has_value(n) && n.value && is_twice(total->summaries[i].sum, n.value);
        sums += is_sum;
        others += has_value(n) && !is_sum;
        labels += n.form == FORM_OTHER || n.form == FORM_NULL_WORD;
    }
    return total->rows >= FEWEST_ROWS && sums && labels && !others;
}

static void warn_of_totals(const plan *p, const tally *total, text *warnings) {
    const span last = {total->last_row.bytes, total->last_row.len};
    splitter fields = splitter_open(&p->copy, true, p->column_count, NULL);
    if (p->column_count > 1 && total->rows > 1 &&
        is_totals_row(p, total, split_row(&fields, last))) {
        text shown = {0};
        text_add_brief(&shown, last);
        warn(warnings, "the last row looks like totals, and is read as data: %s",
             text_string(&shown));
        text_free(&shown);
    }
    splitter_close(&fields);
}

void add_warnings(text *warnings, const plan *p, source *in, const tally *survey,
                  const tally *total) {
    const uint64_t *line_of = survey->signs.line;
    if (line_of[SIGN_MISQUOTED] && !p->settings->repairs)
        warn(warnings,
             "COPY misreads a quote on line %" PRIu64 "; pgint clean reads it as it is meant",
             line_of[SIGN_MISQUOTED]);
    if (line_of[SIGN_SPACED] && !p->settings->repairs)
        warn(warnings,
             "COPY keeps the spaces around a quoted field, as on line %" PRIu64
             "; pgint clean drops them",
             line_of[SIGN_SPACED]);
    if (line_of[SIGN_NOISE] && total->bad_rows == 0)
        warn(
            warnings,
            "line %" PRIu64
            " has a ruler, a count of rows, the header again, a BOM or a Ctrl-Z, which COPY loads; pgint clean drops it",
            line_of[SIGN_NOISE]);
    if (total->bare_rows && !p->settings->cleans)
        warn(warnings, "%" PRIu64 " row%s of bare delimiters would load as all NULLs",
             total->bare_rows, plural(total->bare_rows));
    if (total->big_rows)
        warn(warnings,
             "COPY will refuse %" PRIu64 " row%s as too big for a page of a table; split the "
             "columns among tables",
             total->big_rows, plural(total->big_rows));
    if (p->encoding.difference && (p->settings->cleans || p->settings->json))
        warn(warnings, "iconv's %s is not quite PostgreSQL's: %s", p->encoding.postgres_name,
             p->encoding.difference);
    /* Only a pass that sums can tell totals by their values. */
    warn_of_totals(p, p->settings->cleans && p->settings->column_count == 0 ? survey : total,
                   warnings);
    warn_of_ending(p, in, total, warnings);
}

void refuse_to_garble(const plan *p, const tally *survey) {
    if (survey->signs.line[SIGN_MISQUOTED] && !p->settings->repairs)
        fail(EXIT_USAGE,
             "%s:%" PRIu64
             ": COPY would misread a quote here, whatever its options. %s reads it as "
             "it is meant, and --format csv as COPY does",
             p->file, survey->signs.line[SIGN_MISQUOTED],
             p->settings->cleans ? "Without --strict, clean" : "pgint clean");
}
