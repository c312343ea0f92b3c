/* What a load would lose, or may get wrong, with no error from COPY. */
#include "report.h"

#include "../io/console.h"

#include <inttypes.h>

static void warn_of_ending(plan *p, source *in, const tally *total) {
    text *warnings = &p->warnings;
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
    if (value.len > 6 && is_one_of((span){value.bytes, 5}, "grand"))
        value = span_after(value, 6);
    span first = {value.bytes, 0};
    while (first.len < value.len && !span_holds(span_of(" :("), value.bytes[first.len]))
        first.len++;
    return is_one_of(first, "total totals sum subtotal overall gesamt summe totale totaal");
}

/* A totals row says "Total", or its integers equal the sums of the rows above. */
static bool is_totals_row(const table *t, const tally *total, const column_tally *summed,
                          span row) {
    enum { MIN_ROWS = 4 };
    size_t sums = 0, others = 0, labels = 0;
    for (size_t i = 0, at = 0; i < t->dialect.width && at <= row.len; i++) {
        const raw_field field = first_field(&t->dialect.copy, true, span_after(row, at));
        at += field.len + 1;
        if (says_total(span_trim(field.inner)))
            return true;
        const number n = read_number(field.inner, t->thousands);
        int64_t value;
        if (is_whole(&n) && value_of_whole(&n, &value))
            ++*(value && is_twice(summed[i].summary.sum, value) ? &sums : &others);
        labels += !n.is_valid;
    }
    return total->rows >= MIN_ROWS && sums && labels && !others;
}

static void warn_of_last_row(plan *p, const tally *total, const column_tally *summed) {
    const dialect *d = &p->table.dialect;
    const span last = {total->last_row, total->last_row_len};
    const line row = first_line(&d->copy, true, last);
    const bool is_totals = is_totals_row(&p->table, total, summed, last);
    const bool is_note = d->has_typed_column && row.field_count >= d->width &&
                         row.empty_tail + 1 == row.field_count && span_holds(last, ' ');
    if (d->width == 1 || total->rows < 2 || !(is_totals || is_note))
        return;
    text shown = {0};
    text_add_brief(&shown, last);
    warn(&p->warnings, "the last row looks like %s, and is read as data: %s",
         is_totals ? "totals" : "a note under the table", keep_text(&shown).bytes);
}

static void warn_of_clues(plan *p, const uint64_t *line_of, const tally *total) {
    const char *marker = null_marker_of(&p->table.dialect.copy);
    if (p->clues.line[CLUE_NULL_MARKER] && strcmp(marker, "\\N") != 0 &&
        !p->table.dialect.has_two_nulls)
        warn(&p->warnings, "\\N on line %" PRIu64 " is read as text, since the NULL marker is '%s'",
             p->clues.line[CLUE_NULL_MARKER], marker);
    if (total->clues.line[CLUE_DOUBTFUL_NOISE] && p->repairs)
        warn(
            &p->warnings,
            "line %" PRIu64
            " is dropped as a comment, a ruler or a repeated header; if it is a row, give --format and --columns",
            total->clues.line[CLUE_DOUBTFUL_NOISE]);
    if (total->clues.line[CLUE_WRAPPED])
        warn(&p->warnings,
             "the + on line %" PRIu64 " may continue a value, but each line is read as a row",
             total->clues.line[CLUE_WRAPPED]);
    if (p->repairs)
        return;
    if (line_of[CLUE_MISQUOTED])
        warn(&p->warnings,
             "COPY misreads a quote on line %" PRIu64 "; pgint clean reads it as it is meant",
             line_of[CLUE_MISQUOTED]);
    if (line_of[CLUE_SPACED])
        warn(&p->warnings,
             "COPY keeps the spaces around a quoted field, as on line %" PRIu64
             "; pgint clean drops them",
             line_of[CLUE_SPACED]);
    const uint64_t noisy = line_of[CLUE_NOISE] ? line_of[CLUE_NOISE] : line_of[CLUE_DOUBTFUL_NOISE];
    if (noisy && total->bad_rows == 0)
        warn(&p->warnings,
             "line %" PRIu64
             " has a ruler, a comment, a count of rows, the header again, a BOM or a Ctrl-Z, "
             "which COPY loads; pgint clean drops it",
             noisy);
}

static void warn_of_dates(plan *p, size_t index, const column_tally *seen) {
    const bool has_order = p->table.columns[index].date_order;
    if (seen->summary.unordered && (p->cleans || !has_order))
        warn(&p->warnings,
             "column \"%s\" has dates that the server will read by its own DateStyle; %s",
             p->table.names[index],
             has_order ? "set that before you load them"
                       : "to be sure of them, give --date-order dmy, mdy or ymd");
    if (seen->profile.traits & HAS_SHORT_YEAR)
        warn(
            &p->warnings,
            "in column \"%s\", years of two digits are read as 1970 to 2069; to keep them, give %s",
            p->table.names[index], type_flag(p->table.names[index], "text"));
}

void add_warnings(plan *p, source *in, const tally *survey, const tally *total) {
    warn_of_clues(p, survey->clues.line, total);
    if (total->bare_rows)
        warn(&p->warnings,
             "%" PRIu64 " row%s of bare delimiters would load as all NULLs or empty strings",
             total->bare_rows, plural(total->bare_rows));
    if (total->big_rows && p->cleans)
        warn(&p->warnings,
             "COPY will refuse %" PRIu64
             " row%s as too big for a page of a table; split the columns among tables",
             total->big_rows, plural(total->big_rows));
    for (size_t i = 0; i < p->table.dialect.width; i++)
        warn_of_dates(p, i, &total->columns[i]);
    /* clean sums nothing, but its survey may have. */
    warn_of_last_row(p, total, p->cleans && survey->columns ? survey->columns : total->columns);
    warn_of_ending(p, in, total);
}

void warn_of_encoding(plan *p) {
    const encoding *e = &p->table.encoding;
    if (e->difference)
        warn(&p->warnings, "iconv's %s is not quite PostgreSQL's: %s", e->postgres_name,
             e->difference);
}

void check_joined_groups(plan *p, const tally *total) {
    for (size_t i = 0; i < p->table.dialect.width; i++) {
        const column *c = &p->table.columns[i];
        const uint32_t traits = total->columns[i].profile.traits;
        if (p->table.thousands && traits & HAS_LONE_POINT && traits & HAS_DECIMAL_POINT)
            fail(
                EXIT_USAGE,
                "%s: column \"%s\" has values like 1.5, so its points are not all --thousands. Give %s",
                p->file, p->table.names[i], type_flag(p->table.names[i], "text"));
        if (p->table.thousands)
            continue;
        const bool may_be_fractions =
            traits & HAS_LONE_COMMA && !(traits & HAS_COMMA_GROUPS) && c->joins_commas;
        const bool may_be_codes =
            traits & HAS_DOUBTFUL_GROUPS && !(traits & HAS_SURE_GROUPS) && c->is_guessed;
        if (may_be_fractions && total->clues.line[CLUE_DECIMAL_COMMA])
            fail(
                EXIT_USAGE,
                "%s:%" PRIu64
                ": a comma is the decimal mark here, so numbers like 1,234 are ambiguous. Give --thousands",
                p->file, total->clues.line[CLUE_DECIMAL_COMMA]);
        if (may_be_fractions || may_be_codes)
            warn(&p->warnings,
                 "in column \"%s\", groups of digits are joined as thousands, which --thousands "
                 "would confirm; if they are fractions or codes, give %s",
                 p->table.names[i], type_flag(p->table.names[i], "text"));
    }
}

void refuse_to_garble(const plan *p, const tally *survey) {
    if (survey->clues.line[CLUE_MISQUOTED] && !p->repairs)
        fail(EXIT_USAGE,
             "%s:%" PRIu64
             ": COPY would misread a quote here, whatever its options. %s reads it as "
             "it is meant, and --format csv as COPY does",
             p->file, survey->clues.line[CLUE_MISQUOTED],
             p->cleans ? "Without --strict, clean" : "pgint clean");
}
