#include "signs.h"

#include "shape.h"

#include <ctype.h>

void signs_merge(signs *s, const signs *more, uint64_t lines_before) {
    for (sign kind = 0; kind < SIGN_KINDS; kind++)
        if (more->line[kind])
            note_sign(s, kind, lines_before + more->line[kind]);
}

void forget_signs_after(signs *s, uint64_t line_number) {
    for (sign kind = 0; kind < SIGN_KINDS; kind++)
        s->line[kind] = s->line[kind] > line_number ? 0 : s->line[kind];
}

bool shows_backslash(const signs *s) {
    for (sign kind = SIGN_NULL_MARKER; kind <= SIGN_STRAY_BACKSLASH; kind++)
        if (s->line[kind])
            return true;
    return false;
}

typedef struct {
    const sign_search *search;
    span rows;
    signs *found;
    pgint_options csv;
    bool quotes_count; /* They can carry a row over a line end. */
    size_t at;         /* Of the line in hand. */
} sign_scan;

static void note(const sign_scan *s, sign kind) {
    if (!s->found->line[kind])
        s->found->line[kind] = 1 + count_lines((span){s->rows.bytes, s->at}, s->search->line_end);
}

/* Moves to the next line that holds c. Its `len` is 0 if there is none. */
static line seek_line_with(sign_scan *s, char c) {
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
static bool are_whole_rows(const sign_scan *s, span content) {
    const line first = first_physical_line(&s->csv, content);
    return first.len < content.len && first.field_count == s->search->width &&
           first_physical_line(&s->csv, span_after(content, first.len)).field_count ==
               s->search->width;
}

/* Takes a field off the line, as if no quote counted. */
static shape take_shape(span *fields, char delimiter) {
    number n;
    return outline(take_until(fields, delimiter), (number_marks){0}, &n);
}

/* Of the columns in which either line has a number, a date or the like. */
typedef struct {
    size_t alike, unlike;
} likeness;

static likeness compare_lines(span a, span b, char delimiter) {
    likeness l = {0};
    while (a.len && b.len) {
        const shape x = take_shape(&a, delimiter), y = take_shape(&b, delimiter);
        if ((family_of(x) | family_of(y)) && !((ONLY(x) | ONLY(y)) & MISSING_SHAPES))
            ++*(family_of(x) == family_of(y) ? &l.alike : &l.unlike);
    }
    return l;
}

/* A stray quote and a later inch mark make a field that is well formed, and swallows rows. */
static void note_joined_lines(const sign_scan *s, span content) {
    const line first = first_physical_line(&s->csv, content);
    if (first.len >= content.len || first.field_count < s->search->width)
        return;
    size_t lines = 0, typed = 0, untyped = 0;
    for (span rest = span_after(content, first.len); rest.len;) {
        const line next = first_physical_line(&s->csv, rest);
        rest = span_after(rest, next.len);
        lines += !next.is_bare;
        if (next.is_bare || next.field_count != s->search->width)
            continue;
        const likeness l = compare_lines(first.content, next.content, delimiter_of(&s->csv));
        typed += l.alike > l.unlike;
        untyped += l.alike <= l.unlike && (l.alike || !l.unlike);
    }
    if (4 * (typed + untyped) > 3 * lines)
        note(s, typed > untyped ? SIGN_JOINED_ROWS : SIGN_JOINED_TEXT);
}

static void note_quotes(const sign_scan *s, const line *row) {
    const span content = row->content;
    const char delimiter = delimiter_of(&s->csv);
    if (row->quoting == BROKEN) /* What shows that lies beyond the row. */
        note(s, SIGN_MISQUOTED);
    else if (row->quoting != NEVER_CLOSED)
        note_joined_lines(s, content);
    if (delimiter == '\t' && are_whole_rows(s, content)) {
        note(s, SIGN_FALSE_QUOTE);
        return;
    }
    for (size_t at = 0; at < content.len;) {
        const loose_field f = first_loose_field(&s->csv, span_after(content, at));
        at += f.len + 1;
        if (f.how == UNQUOTED)
            continue;
        if (f.how >= SPACED && s->quotes_count)
            note(s, f.how == SPACED ? SIGN_SPACED : SIGN_MISQUOTED);
        if ((f.how == NEVER_CLOSED || f.how == BROKEN) && delimiter == '\t')
            note(s, s->quotes_count ? SIGN_FALSE_QUOTE : SIGN_OPEN_QUOTE);
        else
            note(s, f.how == MID_FIELD || f.how == QUOTE_LEADS ? SIGN_STRAY_QUOTE : SIGN_QUOTED);
        const bool is_well_quoted = f.how == QUOTED || f.how == SPACED;
        if (f.how == GUARDED ||
            (is_well_quoted && (span_holds(f.inner, delimiter) || span_holds(f.inner, '\n') ||
                                span_holds(f.inner, quote_of(&s->csv)))))
            note(s, SIGN_NEEDS_QUOTES);
    }
}

/* Whether no further quote can change the format. */
static bool quotes_are_settled(const sign_scan *s) {
    const signs *known = s->search->known;
    if (!is_csv(&s->search->copy) && known->line[SIGN_NULL_MARKER])
        return known->line[SIGN_STRAY_QUOTE];
    return known->line[delimiter_of(&s->csv) == '\t' ? SIGN_NEEDS_QUOTES : SIGN_QUOTED] &&
           (!s->quotes_count || quotes_are_tame(&s->csv, s->rows, WITHIN_LINES));
}

static void find_quotes(sign_scan *s) {
    const span seen = {s->rows.bytes, s->rows.len + s->search->lookahead};
    for (line l; (l = seek_line_with(s, quote_of(&s->csv))).len; s->at += l.len) {
        if (s->quotes_count)
            l = first_line(&s->csv, true, span_after(seen, s->at));
        l.len = min_size(l.len, s->rows.len - s->at);
        note_quotes(s, &l);
    }
}

/* ---- Backslashes ---- */

static void weigh_backslash_before_quote(const sign_scan *s, span content) {
    pgint_options d = s->csv;
    d.escape = NULL;
    const quoting doubled = first_line(&d, true, content).quoting;
    d.escape = "\\";
    const quoting escaped = first_line(&d, true, content).quoting;
    const bool doubled_is_clean = doubled == QUOTED || doubled == SPACED;
    const bool escaped_is_clean = escaped == QUOTED || escaped == SPACED;
    if (doubled_is_clean && !escaped_is_clean)
        note(s, SIGN_CLOSING_QUOTE);
    else if (!doubled_is_clean && (escaped_is_clean || (escaped < doubled && doubled > MID_FIELD)))
        note(s, SIGN_ESCAPED_QUOTE);
}

/* Whether the backslash at `at` follows the likes of C: or CORP, or .. or \\host. */
static bool looks_like_path(span row, size_t at, char delimiter) {
    const uint8_t *b = (const uint8_t *)row.bytes;
    if (at >= 2 && b[at - 1] == ':' && isalpha(b[at - 2]) && (at == 2 || !isalnum(b[at - 3])))
        return true;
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
static sign sign_of_escape(span row, size_t at, char delimiter) {
    const char next = row.bytes[at + 1];
    const bool is_hex = next == 'x' && at + 2 < row.len && isxdigit((uint8_t)row.bytes[at + 2]);
    if (next == '\\')
        return SIGN_DOUBLED_BACKSLASH;
    if (!is_hex && !span_holds(span_of("tnrbfv0123'"), next))
        return SIGN_STRAY_BACKSLASH;
    return looks_like_path(row, at, delimiter) ? SIGN_PATH
           : span_holds(span_of("tnr"), next)  ? SIGN_ESCAPE
                                               : SIGN_RARE_ESCAPE;
}

/* In text format it would join two lines, which is meant only if they are not both whole. */
static sign sign_of_last_backslash(const sign_scan *s, const line *l) {
    const span rest = span_after(s->rows, s->at);
    const bool is_before_lf = l->len == l->content.len + 1 && rest.bytes[l->content.len] == '\n';
    if (!is_before_lf)
        return SIGN_STRAY_BACKSLASH;
    if (is_csv(&s->search->copy))
        return SIGN_RARE_ESCAPE;
    if (l->field_count != s->search->width)
        return SIGN_ESCAPED_DELIMITER;
    return l->len == rest.len || are_whole_rows(s, rest) ? SIGN_STRAY_BACKSLASH
                                                         : SIGN_ESCAPED_DELIMITER;
}

static void note_backslashes(const sign_scan *s, const line *l) {
    const span row = l->content;
    const char delimiter = delimiter_of(&s->csv), quote = quote_of(&s->csv);
    bool in_quotes = false, precedes_quote = false, has_escape = false, has_stray = false;
    for (size_t at = 0; at < row.len; at++) {
        in_quotes ^= row.bytes[at] == quote;
        if (row.bytes[at] != '\\')
            continue;
        if (at + 1 == row.len) {
            note(s, sign_of_last_backslash(s, l));
            break;
        }
        const char next = row.bytes[at + 1];
        const bool is_field = (at == 0 || row.bytes[at - 1] == delimiter) &&
                              (at + 2 == row.len || row.bytes[at + 2] == delimiter);
        precedes_quote |= next == quote;
        sign kind;
        if (is_field && (next == 'N' || next == 'D'))
            kind = next == 'N' && !(in_quotes && s->quotes_count) ? SIGN_NULL_MARKER : SIGN_ESCAPE;
        else if (next == delimiter)
            kind = l->field_count > s->search->width && !in_quotes ? SIGN_ESCAPED_DELIMITER
                                                                   : SIGN_STRAY_BACKSLASH;
        else
            kind = sign_of_escape(row, at, delimiter);
        has_escape |= kind == SIGN_ESCAPE || kind == SIGN_DOUBLED_BACKSLASH;
        has_stray |= kind == SIGN_STRAY_BACKSLASH || kind == SIGN_PATH;
        if (kind != SIGN_ESCAPE)
            note(s, kind);
        at++;
    }
    if (has_escape && !has_stray) /* The \n of C:\data\new is none. */
        note(s, SIGN_ESCAPE);
    if (precedes_quote)
        weigh_backslash_before_quote(s, row);
}

/* Whether every backslash is that of a field \N. A dump has one in most of its rows. */
static bool has_only_null_markers(span rows, char delimiter) {
    const char *b = rows.bytes;
    if (rows.len < 4 || b[rows.len - 1] == '\\' || b[rows.len - 2] == '\\' ||
        (b[0] == '\\' && (b[1] != 'N' || b[2] != delimiter)))
        return false;
    uint8_t other = 0;
    for (size_t i = 1; i + 2 < rows.len; i++)
        other |= (uint8_t)((b[i] == '\\') &
                           ((b[i + 1] != 'N') | ((b[i - 1] != delimiter) & (b[i - 1] != '\n')) |
                            ((b[i + 2] != delimiter) & (b[i + 2] != '\n') & (b[i + 2] != '\r'))));
    return !other;
}

static void find_backslashes(sign_scan *s) {
    if (!span_holds(s->rows, '\\') || (s->search->known->line[SIGN_NULL_MARKER] &&
                                       has_only_null_markers(s->rows, delimiter_of(&s->csv))))
        return;
    for (line l; (l = seek_line_with(s, '\\')).len; s->at += l.len) {
        if (span_is(l.content, "\\."))
            note(s, SIGN_END_MARKER);
        else
            note_backslashes(s, &l);
    }
}

void find_signs(const sign_search *search, span rows, signs *found) {
    const char delimiter[] = {delimiter_of(&search->copy), '\0'};
    const bool has_no_quote = quote_of(&search->copy) == NO_QUOTE[0];
    sign_scan s = {search, rows, found, search->copy, is_csv(&search->copy) && !has_no_quote, 0};
    s.csv.quote = has_no_quote ? NULL : s.csv.quote;
    s.csv.flags = PGINT_CSV;
    s.csv.delimiter = delimiter;
    find_backslashes(&s);
    s.at = 0;
    if (!quotes_are_settled(&s))
        find_quotes(&s);
    s.at = 0;
    if (seek_line_with(&s, NO_QUOTE[0]).len)
        note(&s, SIGN_NO_QUOTE);
    s.at = 0;
    for (line l; search->width == 1 && (l = seek_line_with(&s, ',')).len; s.at += l.len)
        if (memmem(l.content.bytes, l.content.len, ", ", 2))
            note(&s, SIGN_PROSE);
}
