/* Text or CSV, and CSV's quote and escape: the reading that the signs leave. */
#include "steps.h"

#include "../io/console.h"

#include <inttypes.h>

/* ---- The sample's signs ---- */

/* Whether 'ash' is how the file quotes: no field is in double quotes, and some are in these. */
static bool quotes_singly(sample *s, pgint_options d) {
    if (!span_holds(s->bytes, '\''))
        return false;
    d.flags = PGINT_CSV;
    d.quote = "'";
    sample_list(s, &d, true);
    size_t quoted_lines = 0, telling_lines = 0;
    for (const line *row = s->lines; row < s->lines + s->line_count; row++) {
        bool is_quoted = false;
        for (size_t at = 0; is_telling(row) && at < row->content.len;) {
            const span rest = span_after(row->content, at);
            const loose_field f = first_loose_field(&d, rest);
            if (rest.bytes[0] == '"' || f.how == NEVER_CLOSED || f.how >= QUOTE_LEADS)
                return false;
            is_quoted |= f.how == QUOTED || f.how == SPACED;
            at += f.len + 1;
        }
        quoted_lines += is_quoted;
        telling_lines += is_telling(row);
    }
    return quoted_lines > 1 && 2 * quoted_lines > telling_lines;
}

static void add_signs_of_sample(plan *p, sample *s, bool has_one_column) {
    plan trial = *p;
    trial.copy.flags = PGINT_CSV;
    sample_list(s, &trial.copy, true);
    const size_t given = p->settings->column_count;
    trial.column_count = has_one_column ? 1
                         : given        ? given
                                        : usual_width(s, delimiter_of(&p->copy));
    size_t first = 0;
    while (first < s->line_count && (!is_telling(&s->lines[first]) ||
                                     (s->lines[first].field_count == 1 && trial.column_count > 1)))
        first++;
    const size_t from = offset_of_line(s, first);
    const size_t to = offset_of_line(s, s->line_count) + (s->has_end_marker ? strlen("\\.") : 0);
    /* As the rows will most likely be read. */
    trial.copy.flags = delimiter_of(&p->copy) == '\t' && !p->copy.quote ? 0 : PGINT_CSV;
    const sign_search search = sign_search_for(&trial);
    signs found = {{0}};
    find_signs(&search, (span){s->bytes.bytes + from, to - from}, &found);
    signs_merge(&p->signs, &found, number_of_line(s, first) - 1);
}

/* ---- The choice ---- */

typedef struct {
    const uint64_t *line; /* For each sign. */
    uint64_t dump_line;   /* It shows what only text format has. */
    uint64_t escape_line;
    uint64_t literal_line; /* It has a backslash that is no escape. */
    uint64_t any_quote_line;
} clues;

static uint64_t either_line(uint64_t a, uint64_t b) {
    return a ? a : b;
}

static clues weigh_signs(const signs *s) {
    clues v = {.line = s->line};
    v.dump_line = either_line(either_line(v.line[SIGN_END_MARKER], v.line[SIGN_ESCAPED_DELIMITER]),
                              v.line[SIGN_NULL_MARKER]);
    v.escape_line = either_line(v.line[SIGN_ESCAPE], v.line[SIGN_ESCAPED_DELIMITER]);
    /* A dump would double a path's backslashes, but it can hold Q:\n among its other escapes. */
    v.literal_line = either_line(v.line[SIGN_STRAY_BACKSLASH],
                                 v.dump_line && v.escape_line ? 0 : v.line[SIGN_PATH]);
    v.literal_line = either_line(v.literal_line, v.dump_line ? 0 : v.line[SIGN_RARE_ESCAPE]);
    v.any_quote_line = either_line(either_line(v.line[SIGN_QUOTED], v.line[SIGN_STRAY_QUOTE]),
                                   v.line[SIGN_OPEN_QUOTE]);
    return v;
}

static void choose_escape(plan *p, clues v) {
    if (p->copy.escape || !v.line[SIGN_ESCAPED_QUOTE])
        return;
    if (v.line[SIGN_CLOSING_QUOTE])
        fail(EXIT_USAGE,
             "%s:%" PRIu64 ": a backslash escapes a quote here, but not on line %" PRIu64
             ". Give --escape '\\' or --escape '%c'",
             p->file, v.line[SIGN_ESCAPED_QUOTE], v.line[SIGN_CLOSING_QUOTE], quote_of(&p->copy));
    p->copy.escape = "\\";
}

/* Between tabs a quote is often just text, as in a dump. Between commas it seldom is. */
static bool quotes_enclose(clues v, bool as_tabs, text *warnings) {
    if (!as_tabs)
        return v.line[SIGN_QUOTED];
    if (v.line[SIGN_ESCAPED_QUOTE])
        return true;
    const bool is_dump = v.dump_line && !v.literal_line;
    if (!is_dump && v.line[SIGN_NEEDS_QUOTES])
        return true;
    const uint64_t quoted = either_line(v.line[SIGN_QUOTED], v.line[SIGN_OPEN_QUOTE]);
    /* Read as text, the line that closes an open quote has a stray one. */
    const bool enclose = quoted && !is_dump && !v.line[SIGN_FALSE_QUOTE] &&
                         (v.line[SIGN_OPEN_QUOTE] || !v.line[SIGN_STRAY_QUOTE]);
    if (enclose)
        warn(warnings, "the quotes around a field on line %" PRIu64 " are taken as CSV's; %s",
             quoted, v.literal_line ? "--quote '\\x01' keeps them" : "--format text keeps them");
    else if (v.line[SIGN_QUOTED] && !(is_dump && v.line[SIGN_STRAY_QUOTE]))
        warn(warnings,
             "the quotes on line %" PRIu64
             " are taken as part of the text; --quote '\"' removes them",
             quoted);
    return enclose;
}

/* For a message, inside single quotes. */
static const char *spell_delimiter(const plan *p) {
    return delimiter_of(&p->copy) == '\t' ? "\\t" : p->copy.delimiter;
}

/* A \N vouches for the usual escapes only between tabs, as many programs write one in CSV. */
static void read_escapes(plan *p, clues v, bool as_tabs, text *warnings) {
    const bool is_dump = v.dump_line && (as_tabs || v.line[SIGN_ESCAPED_DELIMITER]);
    const uint64_t doubted = either_line(either_line(v.line[SIGN_PATH], v.line[SIGN_RARE_ESCAPE]),
                                         is_dump ? 0 : v.line[SIGN_ESCAPE]);
    p->copy.flags = 0;
    if (doubted)
        warn(warnings,
             "a backslash on line %" PRIu64
             " is taken as an escape; --format csv --delimiter '%s'%s keeps it",
             doubted, as_tabs ? "\\t" : spell_delimiter(p),
             v.line[SIGN_NULL_MARKER] ? " --null '\\N'" : "");
}

/* MySQL escapes with backslashes inside quotes too, and COPY's CSV knows only \" and \\. */
static void doubt_backslashes(const plan *p, clues v, text *warnings) {
    const uint64_t doubled = v.line[SIGN_DOUBLED_BACKSLASH];
    const uint64_t other = either_line(doubled ? 0 : v.escape_line, v.line[SIGN_RARE_ESCAPE]);
    if (doubled && !p->copy.escape && !v.literal_line)
        warn(warnings,
             "\\\\ on line %" PRIu64 " is kept as two backslashes; if it is one, give %s%s'",
             doubled, v.line[SIGN_QUOTED] ? "--escape '" : "--format text --delimiter '",
             v.line[SIGN_QUOTED] ? "\\" : spell_delimiter(p));
    else if (other && v.dump_line && !v.literal_line)
        warn(warnings, "a backslash on line %" PRIu64 " may be an escape, but CSV keeps it", other);
}

static void doubt_joined_lines(const plan *p, clues v, text *warnings) {
    if (!is_csv(&p->copy) || quote_of(&p->copy) == NO_QUOTE[0] || p->settings->copy.quote)
        return;
    if (v.line[SIGN_JOINED_ROWS])
        fail(EXIT_USAGE,
             "%s:%" PRIu64 ": the quote is ambiguous: it joins lines that look like rows. Give "
             "--quote '\\x01' if quotes are plain text, or --quote %s if the lines are one value",
             p->file, v.line[SIGN_JOINED_ROWS], p->copy.quote ? "\"'\"" : "'\"'");
    if (v.line[SIGN_JOINED_TEXT])
        warn(warnings,
             "a quote on line %" PRIu64
             " joins lines that could be rows; if they are, give --quote '\\x01'",
             v.line[SIGN_JOINED_TEXT]);
}

static void keep_backslashes(const plan *p, clues v, bool has_one_column, text *warnings) {
    /* In a CSV file of one column, \. would be a value. */
    const uint64_t escape_line =
        either_line(v.escape_line, has_one_column ? v.line[SIGN_END_MARKER] : 0);
    if (v.dump_line && escape_line)
        fail(EXIT_USAGE,
             "%s:%" PRIu64 ": the format is ambiguous: a backslash is plain text here, but an "
             "escape on line %" PRIu64 ". Give --format text, or --format csv --delimiter '%s'",
             p->file, v.literal_line, escape_line, spell_delimiter(p));
    if (!v.line[SIGN_STRAY_BACKSLASH] || escape_line)
        warn(warnings,
             "backslashes are taken as plain text, going by line %" PRIu64
             "; --format text reads them as escapes",
             v.literal_line);
}

static void keep_quotes(plan *p, clues v, bool as_tabs) {
    if (!as_tabs && reads_loosely(p))
        return;
    if (!shows_backslash(&p->signs)) {
        p->copy.flags = 0;
        p->copy.null_marker = p->copy.null_marker ? p->copy.null_marker : "";
        return;
    }
    if (v.line[SIGN_NO_QUOTE])
        fail(EXIT_USAGE,
             "%s:%" PRIu64 ": the format is ambiguous: csv would drop a quote here, and text the "
             "backslashes. Give --quote with a character that the file does not hold",
             p->file, v.any_quote_line);
    p->copy.quote = NO_QUOTE;
}

static void choose_format(plan *p, bool has_one_column, text *warnings) {
    pgint_options *d = &p->copy;
    signs before_marker = p->signs;
    if (p->signs.line[SIGN_END_MARKER])
        forget_signs_after(&before_marker, p->signs.line[SIGN_END_MARKER]);
    clues v = weigh_signs(&before_marker);
    if (v.literal_line) /* Only text format ends at the marker. */
        v = weigh_signs(&p->signs);
    const bool as_tabs = has_one_column ? shows_backslash(&p->signs) : delimiter_of(d) == '\t';
    d->flags = PGINT_CSV;
    if (d->quote || d->escape || !strchr(USUAL_DELIMITERS " :^~", delimiter_of(d)) ||
        quotes_enclose(v, as_tabs, warnings)) {
        choose_escape(p, v);
        doubt_backslashes(p, v, warnings);
    } else if (!v.literal_line && (as_tabs || v.dump_line)) {
        read_escapes(p, v, as_tabs, warnings);
    } else {
        if (v.literal_line && (as_tabs || v.dump_line))
            keep_backslashes(p, v, has_one_column, warnings);
        doubt_backslashes(p, v, warnings);
        if (v.any_quote_line)
            keep_quotes(p, v, as_tabs);
    }
    doubt_joined_lines(p, v, warnings);
}

void detect_format(plan *p, sample *s, bool has_one_column, text *warnings) {
    pgint_options *d = &p->copy;
    if (!d->quote && quotes_singly(s, *d)) {
        d->quote = "'";
        warn(warnings, "single quotes are taken to enclose fields; --quote '\"' keeps them");
    }
    add_signs_of_sample(p, s, has_one_column);
    choose_format(p, has_one_column, warnings);
    if (has_one_column && (p->signs.line[SIGN_PROSE] || (!is_csv(d) && !d->null_marker)))
        d->delimiter = "\t";
}
