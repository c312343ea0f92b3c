#include "clues.h"

#include "shortcuts.h"

#include <ctype.h>

void clues_merge(clues *s, const clues *more, uint64_t lines_before) {
    for (clue kind = 0; kind < CLUE_KINDS; kind++)
        if (more->line[kind] && (!s->line[kind] || lines_before + more->line[kind] < s->line[kind]))
            s->line[kind] = lines_before + more->line[kind];
}

bool shows_backslash(const clues *s) {
    for (clue kind = CLUE_NULL_MARKER; kind <= CLUE_STRAY_BACKSLASH; kind++)
        if (s->line[kind])
            return true;
    return false;
}

typedef struct {
    const dialect *dialect;
    size_t width; /* With any padding. */
    span rows;
    clues *found;
    pgint_options csv; /* The dialect as CSV, whatever its format. */
    bool quotes_count; /* They can carry a row over a line end. */
    size_t at;         /* Of the line in hand. */
} clue_scan;

static void note(const clue_scan *s, clue kind) {
    if (!s->found->line[kind])
        s->found->line[kind] = 1 + count_lines((span){s->rows.bytes, s->at}, s->dialect->line_end);
}

/* Moves to the next line that holds c. Its `len` is 0 if there is none. */
static line seek_line_with(clue_scan *s, char c) {
    const char *from = s->rows.bytes + s->at, *found = memchr(from, c, s->rows.len - s->at);
    if (!found)
        return (line){0};
    while (found > from && !is_line_end(found[-1]))
        found--;
    s->at = (size_t)(found - s->rows.bytes);
    return first_physical_line(&s->csv, span_after(s->rows, s->at));
}

/* ---- Quotes ---- */

/* Whether the lines are rows in their own right, which a quote would only join by accident. */
static bool are_whole_rows(const clue_scan *s, span content) {
    const line first = first_physical_line(&s->csv, content);
    return first.len < content.len && first.field_count == s->width &&
           first_physical_line(&s->csv, span_after(content, first.len)).field_count == s->width;
}

/* 1 if the lines mostly have numbers, dates and the like in the same places, -1 if only in other
 * places, and otherwise 0. Quotes are ignored. */
static int compare_lines(span a, span b, char delimiter) {
    int alike = 0, unlike = 0;
    for (number n; a.len && b.len;) {
        const value_kind x = family_of(kind_of_value(take_until(&a, delimiter), 0, &n));
        const value_kind y = family_of(kind_of_value(take_until(&b, delimiter), 0, &n));
        if (x != KIND_MISSING && y != KIND_MISSING && (x != KIND_WORD || y != KIND_WORD))
            ++*(x == y ? &alike : &unlike);
    }
    return alike > unlike ? 1 : unlike && !alike ? -1 : 0;
}

/* A stray quote and a later inch mark make a field that is well formed, and swallows rows. */
static void note_joined_lines(const clue_scan *s, span content) {
    const line first = first_physical_line(&s->csv, content);
    if (first.len >= content.len || first.field_count < s->width)
        return;
    size_t lines = 0, typed = 0, untyped = 0;
    for (span rest = span_after(content, first.len); rest.len;) {
        const line next = first_physical_line(&s->csv, rest);
        rest = span_after(rest, next.len);
        lines += !next.is_bare;
        if (next.is_bare || next.field_count != s->width)
            continue;
        const int likeness = compare_lines(first.content, next.content, delimiter_of(&s->csv));
        typed += likeness > 0;
        untyped += likeness == 0;
    }
    if (4 * (typed + untyped) > 3 * lines)
        note(s, typed >= untyped ? CLUE_JOINED_ROWS : CLUE_JOINED_TEXT);
}

static void note_quotes(const clue_scan *s, const line *row) {
    const span content = row->content;
    const char delimiter = delimiter_of(&s->csv);
    if (row->quoting == LEFT_OPEN)
        note(s, CLUE_MISQUOTED);
    else if (row->quoting != NEVER_CLOSED)
        note_joined_lines(s, content);
    if (delimiter == '\t' && are_whole_rows(s, content)) {
        note(s, CLUE_UNCLOSED_QUOTE);
        return;
    }
    for (size_t at = 0; at < content.len;) {
        const raw_field f = first_loose_field(&s->csv, span_after(content, at));
        at += f.len + 1;
        if (f.how == UNQUOTED)
            continue;
        if (f.how >= SPACED && f.how < LEFT_OPEN && s->quotes_count)
            note(s, f.how == SPACED ? CLUE_SPACED : CLUE_MISQUOTED);
        if (f.how >= LEFT_OPEN && delimiter == '\t')
            note(s, s->quotes_count ? CLUE_UNCLOSED_QUOTE : CLUE_OPEN_QUOTE);
        else
            note(s, f.how == MID_FIELD || f.how == QUOTE_LEADS ? CLUE_STRAY_QUOTE : CLUE_QUOTED);
        const bool is_well_quoted = f.how == QUOTED || f.how == SPACED;
        if (f.how == EXCEL_FORMULA ||
            (is_well_quoted && (span_holds(f.inner, delimiter) || span_holds(f.inner, '\n') ||
                                span_holds(f.inner, quote_of(&s->csv)))))
            note(s, CLUE_NEEDS_QUOTES);
    }
}

/* Whether no further quote can change the format. */
static bool quotes_are_settled(const clue_scan *s, const clues *known, bool rows_are_lines) {
    if (!is_csv(&s->dialect->copy) && known->line[CLUE_NULL_MARKER])
        return known->line[CLUE_STRAY_QUOTE];
    return known->line[delimiter_of(&s->csv) == '\t' ? CLUE_NEEDS_QUOTES : CLUE_QUOTED] &&
           (!s->quotes_count || rows_are_lines);
}

static void find_quotes(clue_scan *s, span seen) {
    for (line l; (l = seek_line_with(s, quote_of(&s->csv))).len; s->at += l.len) {
        if (s->quotes_count)
            l = first_line(&s->csv, true, span_after(seen, s->at));
        l.len = min_size(l.len, s->rows.len - s->at);
        note_quotes(s, &l);
    }
}

/* ---- Backslashes ---- */

static bool is_well_quoted_with(const clue_scan *s, span content, const char *escape) {
    pgint_options o = s->csv;
    o.escape = escape;
    const quoting how = first_line(&o, true, content).quoting;
    return how == QUOTED || how == SPACED;
}

/* Whether the backslash at `at` follows the likes of C: or CORP, or .. or \\host. In the midst of
 * text, as in "plan A:\nnext", a colon and a line end are likelier than a path. */
static bool looks_like_path(span row, size_t at, char delimiter) {
    const uint8_t *b = (const uint8_t *)row.bytes;
    if (at >= 2 && b[at - 1] == ':' && isalpha(b[at - 2]) && (at == 2 || !isalnum(b[at - 3])))
        return at == 2 || b[at - 3] != ' ' || b[at + 1] != 'n';
    enum { LONGEST_ROOT = 32 };
    size_t from = at, capitals = 0;
    for (; from && row.bytes[from - 1] != delimiter; from--) {
        if (at - from == LONGEST_ROOT || b[from - 1] == ' ')
            return false;
        capitals += isupper(b[from - 1]) != 0;
    }
    span root = {row.bytes + from, at - from};
    if (capitals >= 2 && capitals == root.len)
        return at + 2 < row.len && islower(b[at + 2]);
    return span_is(root, ".") || span_is(root, "..") ||
           (take_prefix(&root, "\\\\") && root.len && !span_holds(root, '\\'));
}

/* Programs write \t, \n, \r and \\ all the time, and the other escapes hardly ever. */
static clue clue_of_escape(span row, size_t at, char delimiter) {
    const char next = row.bytes[at + 1];
    const bool is_hex = next == 'x' && at + 2 < row.len && isxdigit((uint8_t)row.bytes[at + 2]);
    if (next == '\\')
        return CLUE_DOUBLED_BACKSLASH;
    if (!is_hex && !span_holds(span_of("tnrbfv0123'"), next))
        return CLUE_STRAY_BACKSLASH;
    return looks_like_path(row, at, delimiter) ? CLUE_PATH
           : span_holds(span_of("tnr"), next)  ? CLUE_ESCAPE
                                               : CLUE_RARE_ESCAPE;
}

/* In text format it joins two lines. That is surely not meant if each of them is a whole row. */
static clue clue_of_last_backslash(const clue_scan *s, const line *l) {
    const span rest = span_after(s->rows, s->at);
    const bool is_before_lf = l->len == l->content.len + 1 && rest.bytes[l->content.len] == '\n';
    if (!is_before_lf)
        return CLUE_STRAY_BACKSLASH;
    if (is_csv(&s->dialect->copy))
        return CLUE_RARE_ESCAPE;
    if (l->field_count != s->width)
        return CLUE_ESCAPED_DELIMITER;
    return l->len == rest.len || are_whole_rows(s, rest) ? CLUE_STRAY_BACKSLASH
                                                         : CLUE_ESCAPED_DELIMITER;
}

static void note_backslashes(const clue_scan *s, const line *l) {
    const span row = l->content;
    const char delimiter = delimiter_of(&s->csv), quote = quote_of(&s->csv);
    bool in_quotes = false, precedes_quote = false, has_escape = false, has_stray = false;
    for (size_t at = 0; at < row.len; at++) {
        in_quotes ^= row.bytes[at] == quote;
        if (row.bytes[at] != '\\')
            continue;
        if (at + 1 == row.len) {
            note(s, clue_of_last_backslash(s, l));
            break;
        }
        const char next = row.bytes[at + 1];
        const bool is_field = (at == 0 || row.bytes[at - 1] == delimiter) &&
                              (at + 2 == row.len || row.bytes[at + 2] == delimiter);
        precedes_quote |= next == quote;
        clue kind;
        if (is_field && (next == 'N' || next == 'D'))
            kind = next == 'N' && !(in_quotes && s->quotes_count) ? CLUE_NULL_MARKER : CLUE_ESCAPE;
        else if (next == delimiter)
            kind = l->field_count > s->width && !in_quotes ? CLUE_ESCAPED_DELIMITER
                                                           : CLUE_STRAY_BACKSLASH;
        else
            kind = clue_of_escape(row, at, delimiter);
        has_escape |= kind == CLUE_ESCAPE || kind == CLUE_DOUBLED_BACKSLASH;
        has_stray |= kind == CLUE_STRAY_BACKSLASH || kind == CLUE_PATH;
        if (kind != CLUE_ESCAPE)
            note(s, kind);
        at++;
    }
    if (has_escape && !has_stray) /* The \n of C:\data\new is none. */
        note(s, CLUE_ESCAPE);
    if (precedes_quote && is_well_quoted_with(s, row, NULL) != is_well_quoted_with(s, row, "\\"))
        note(s, is_well_quoted_with(s, row, NULL) ? CLUE_CLOSING_QUOTE : CLUE_ESCAPED_QUOTE);
}

static void find_backslashes(clue_scan *s, const clues *known) {
    if (!span_holds(s->rows, '\\') ||
        (known->line[CLUE_NULL_MARKER] && has_only_null_markers(s->rows, delimiter_of(&s->csv))))
        return;
    for (line l; (l = seek_line_with(s, '\\')).len; s->at += l.len) {
        if (span_is(l.content, "\\."))
            note(s, CLUE_END_MARKER);
        else
            note_backslashes(s, &l);
    }
}

void find_clues(const dialect *d, span bytes, size_t len, bool rows_are_lines, const clues *known,
                clues *found) {
    const char delimiter[] = {delimiter_of(&d->copy), '\0'};
    const bool has_no_quote = quote_of(&d->copy) == NO_QUOTE[0];
    clue_scan s = {d, d->width + d->padding, {bytes.bytes, len}, found, .csv = d->copy};
    s.quotes_count = is_csv(&d->copy) && !has_no_quote;
    s.csv.quote = has_no_quote ? NULL : s.csv.quote;
    s.csv.flags = PGINT_CSV;
    s.csv.delimiter = delimiter;
    find_backslashes(&s, known);
    s.at = 0;
    if (!quotes_are_settled(&s, known, rows_are_lines))
        find_quotes(&s, bytes);
    s.at = 0;
    if (seek_line_with(&s, NO_QUOTE[0]).len)
        note(&s, CLUE_HAS_BYTE_01);
    s.at = 0;
    for (line l; s.width == 1 && (l = seek_line_with(&s, ',')).len; s.at += l.len)
        if (memmem(l.content.bytes, l.content.len, ", ", 2))
            note(&s, CLUE_PROSE);
}
