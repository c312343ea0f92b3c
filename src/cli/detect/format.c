/* Text or CSV, and CSV's quote and escape: the reading that no clue contradicts. */
#include <inttypes.h>

#include "steps.h"

/* ---- The sample's clues ---- */

/* Whether 'ash' is how the file quotes: no field is in double quotes, and some are in these. */
static bool quotes_singly(sample *s, pgint_options o) {
    if (!span_holds(s->bytes, '\''))
        return false;
    o.flags = PGINT_CSV;
    o.quote = "'";
    sample_list(s, &o, true);
    size_t quoted_lines = 0, telling_lines = 0;
    for (const line *row = s->lines; row < s->lines + s->line_count; row++) {
        bool is_quoted = false;
        for (size_t at = 0; may_be_table_row(row) && at < row->content.len;) {
            const span rest = span_after(row->content, at);
            const raw_field f = first_loose_field(&o, rest);
            if (rest.bytes[0] == '"' || f.how >= QUOTE_LEADS)
                return false;
            is_quoted |= f.how == QUOTED || f.how == SPACED;
            at += f.len + 1;
        }
        quoted_lines += is_quoted;
        telling_lines += may_be_table_row(row);
    }
    return quoted_lines > 1 && 2 * quoted_lines > telling_lines;
}

static void add_clues_of_sample(const detection *d, bool has_one_column) {
    sample *s = d->sample;
    dialect trial = *d->dialect;
    const char delimiter = delimiter_of(&trial.copy);
    trial.copy.flags = PGINT_CSV;
    sample_list(s, &trial.copy, true);
    trial.width = has_one_column           ? 1
                  : d->given->column_count ? d->given->column_count
                                           : usual_width(s, delimiter);
    size_t first = 0;
    while (first < s->line_count && (!may_be_table_row(&s->lines[first]) ||
                                     (s->lines[first].field_count == 1 && trial.width > 1)))
        first++;
    const size_t from = offset_of_line(s, first);
    const size_t len =
        offset_of_line(s, s->line_count) + (s->has_end_marker ? strlen("\\.") : 0) - from;
    trial.copy.flags =
        delimiter == '\t' && !trial.copy.quote ? 0 : PGINT_CSV; /* The likelier one. */
    clues found = {{0}};
    find_clues(&trial, (span){s->bytes.bytes + from, len}, len, false, &d->plan->clues, &found);
    clues_merge(&d->plan->clues, &found, number_of_line(s, first) - 1);
}

/* ---- The choice ---- */

/* Each number is that of the first line that shows something, or 0. */
typedef struct {
    const detection *detection;
    pgint_options *copy;
    uint64_t line[CLUE_KINDS];
    uint64_t dump;    /* \N, \. or an escaped delimiter, which only text format has. */
    uint64_t escape;  /* \t, \n and the like. */
    uint64_t literal; /* A backslash that is no escape. */
    bool has_tabs;    /* Between tabs, backslashes are often escapes, and quotes often just text. */
} format_clues;

static uint64_t first_of(uint64_t a, uint64_t b) {
    return a ? a : b;
}

static format_clues weigh_clues(const detection *d, uint64_t last_line) {
    format_clues e = {.detection = d, .copy = &d->dialect->copy};
    for (clue kind = 0; kind < CLUE_KINDS; kind++)
        e.line[kind] = d->plan->clues.line[kind] <= last_line ? d->plan->clues.line[kind] : 0;
    e.dump = first_of(first_of(e.line[CLUE_END_MARKER], e.line[CLUE_ESCAPED_DELIMITER]),
                      e.line[CLUE_NULL_MARKER]);
    e.escape = first_of(e.line[CLUE_ESCAPE], e.line[CLUE_ESCAPED_DELIMITER]);
    /* A dump would double a path's backslashes. Among its other escapes, Q:\n only looks like one.
     */
    e.literal = first_of(e.line[CLUE_STRAY_BACKSLASH], e.dump && e.escape ? 0 : e.line[CLUE_PATH]);
    e.literal = first_of(e.literal, e.dump ? 0 : e.line[CLUE_RARE_ESCAPE]);
    return e;
}

static const char *spell_delimiter(const pgint_options *o) {
    return delimiter_of(o) == '\t' ? "\\t" : o->delimiter;
}

/* --format turns detection off, so plan.c adds all else that was detected, once that is known. */
static void advise_text(const format_clues *e, const char *doubt, uint64_t line_number,
                        const char *if_so) {
    e->detection->plan->text_advice =
        formatted("%s on line %" PRIu64 " %s, give --format text --delimiter '%s'", doubt,
                  line_number, if_so, spell_delimiter(e->copy));
}

/*
 * Whether quotes are CSV's. Between tabs they are if a field needs them, unless the file is a dump.
 * Otherwise they are, with a warning, if every one of them stands at an end of a field.
 */
static bool quotes_enclose(const format_clues *e) {
    const uint64_t *has = e->line;
    const bool is_dump = e->dump && !e->literal;
    if (!e->has_tabs)
        return has[CLUE_QUOTED];
    if (has[CLUE_ESCAPED_QUOTE] || (!is_dump && has[CLUE_NEEDS_QUOTES]))
        return true;
    const uint64_t quoted = first_of(has[CLUE_QUOTED], has[CLUE_OPEN_QUOTE]);
    /* Read as text, the line that closes an open quote has a stray one. */
    const bool enclose = quoted && !is_dump && !has[CLUE_UNCLOSED_QUOTE] &&
                         (has[CLUE_OPEN_QUOTE] || !has[CLUE_STRAY_QUOTE]);
    if (enclose && e->escape && !e->literal)
        advise_text(e, "the quotes", quoted, "are taken as CSV's; to keep them and read escapes");
    else if (enclose)
        warn(e->detection->warnings,
             "the quotes around a field on line %" PRIu64
             " are taken as CSV's; to keep them, give --quote '\\x01'",
             quoted);
    else if (has[CLUE_QUOTED] && !(is_dump && (has[CLUE_STRAY_QUOTE] || e->escape)))
        warn(e->detection->warnings,
             "the quotes on line %" PRIu64
             " are taken as part of the text; to remove them, give --quote '\"'",
             quoted);
    return enclose;
}

static void choose_escape(const format_clues *e) {
    if (e->copy->escape || !e->line[CLUE_ESCAPED_QUOTE])
        return;
    if (e->line[CLUE_CLOSING_QUOTE])
        refuse(e->detection, EXIT_USAGE, e->line[CLUE_ESCAPED_QUOTE],
               "a backslash escapes a quote here, but not on line %" PRIu64
               ". Give --escape '\\' or --escape '%c'",
               e->line[CLUE_CLOSING_QUOTE], quote_of(e->copy));
    e->copy->escape = "\\";
}

/* Tabs and \N together make a dump, and then \n is surely an escape. Many CSV writers use \N too.
 */
static void choose_text(const format_clues *e) {
    const bool is_dump = e->dump && (e->has_tabs || e->line[CLUE_ESCAPED_DELIMITER]);
    const uint64_t doubted = is_dump && e->escape
                                 ? 0
                                 : first_of(first_of(e->line[CLUE_PATH], e->line[CLUE_RARE_ESCAPE]),
                                            e->line[CLUE_ESCAPE]);
    e->copy->flags = 0;
    if (doubted)
        warn(e->detection->warnings,
             "a backslash on line %" PRIu64
             " is taken as an escape; to keep backslashes, give --quote '\\x01'",
             doubted);
}

/* MySQL escapes with backslashes inside quotes too, but COPY's CSV knows only \" and \\. */
static void doubt_backslashes(const format_clues *e) {
    const uint64_t doubled = e->line[CLUE_DOUBLED_BACKSLASH];
    const uint64_t other = first_of(doubled ? 0 : e->escape, e->line[CLUE_RARE_ESCAPE]);
    if (e->line[CLUE_PATH] || (e->literal && !doubled) || e->detection->given->copy.quote)
        return;
    if (doubled && !e->copy->escape && !e->line[CLUE_QUOTED])
        advise_text(e, "\\\\", doubled, "is kept as two backslashes; if it is one");
    else if (doubled && !e->copy->escape)
        warn(e->detection->warnings,
             "\\\\ on line %" PRIu64
             " is kept as two backslashes; if it is one, give --escape '\\'",
             doubled);
    else if (other && e->dump)
        warn(e->detection->warnings,
             "a backslash on line %" PRIu64 " may be an escape, but CSV keeps it", other);
}

static void keep_backslashes(const format_clues *e, bool has_one_column) {
    /* In a CSV file of one column, \. would be a value. */
    const uint64_t escape = first_of(e->escape, has_one_column ? e->line[CLUE_END_MARKER] : 0);
    if (e->dump && escape)
        refuse(
            e->detection, EXIT_USAGE, e->literal,
            "the format is ambiguous: a backslash is plain text here, but an escape on line %" PRIu64
            ". Give --format text, or --format csv --delimiter '%s'",
            escape, spell_delimiter(e->copy));
    if (!e->line[CLUE_STRAY_BACKSLASH] || escape)
        advise_text(e, "a backslash", e->literal, "is taken as plain text; to read escapes");
}

/* For quotes that are plain text. Repairs can keep those in CSV, unless one starts a field. */
static void keep_quotes(const format_clues *e) {
    const detection *d = e->detection;
    const uint64_t quote = first_of(first_of(e->line[CLUE_QUOTED], e->line[CLUE_STRAY_QUOTE]),
                                    e->line[CLUE_OPEN_QUOTE]);
    if (!quote || (!e->has_tabs && d->given->repairs))
        return;
    if (!shows_backslash(&d->plan->clues)) {
        e->copy->flags = 0;
        e->copy->null_marker = e->copy->null_marker ? e->copy->null_marker : "";
        return;
    }
    if (e->line[CLUE_HAS_BYTE_01])
        refuse(
            d, EXIT_USAGE, quote,
            "the format is ambiguous: csv would drop a quote here, and text the backslashes. Give --quote with a character that the file does not hold");
    e->copy->quote = NO_QUOTE;
}

static void doubt_joined_lines(const format_clues *e) {
    if (!is_csv(e->copy) || quote_of(e->copy) == NO_QUOTE[0] || e->detection->given->copy.quote)
        return;
    if (e->line[CLUE_JOINED_ROWS])
        refuse(e->detection, EXIT_USAGE, e->line[CLUE_JOINED_ROWS],
               "the quote is ambiguous: it joins lines that look like rows. Give "
               "--quote '\\x01' if quotes are plain text, or --quote %s if the lines are one value",
               e->copy->quote ? "\"'\"" : "'\"'");
    if (e->line[CLUE_JOINED_TEXT])
        warn(e->detection->warnings,
             "a quote on line %" PRIu64
             " joins lines that could be rows; if they are, give --quote '\\x01'",
             e->line[CLUE_JOINED_TEXT]);
}

void detect_format(const detection *d, bool has_one_column) {
    pgint_options *o = &d->dialect->copy;
    if (!o->quote && quotes_singly(d->sample, *o)) {
        o->quote = "'";
        warn(d->warnings,
             "single quotes are taken to enclose fields; to keep them, give --quote '\"'");
    }
    add_clues_of_sample(d, has_one_column);
    /* What follows an end marker does not count, unless the format turns out not to be text. */
    format_clues e = weigh_clues(d, first_of(d->plan->clues.line[CLUE_END_MARKER], UINT64_MAX));
    if (e.literal)
        e = weigh_clues(d, UINT64_MAX);
    e.has_tabs = has_one_column ? shows_backslash(&d->plan->clues) : delimiter_of(o) == '\t';

    o->flags = PGINT_CSV;
    if (o->quote || o->escape || !strchr(USUAL_DELIMITERS " :^~", delimiter_of(o)) ||
        quotes_enclose(&e)) {
        choose_escape(&e);
        doubt_backslashes(&e);
    } else if (!e.literal && (e.has_tabs || e.dump)) {
        choose_text(&e);
    } else {
        if (e.literal && (e.has_tabs || e.dump))
            keep_backslashes(&e, has_one_column);
        doubt_backslashes(&e);
        keep_quotes(&e);
    }
    doubt_joined_lines(&e);
    if (has_one_column && (d->plan->clues.line[CLUE_PROSE] || (!is_csv(o) && !o->null_marker)))
        o->delimiter = "\t";
}
