/* Finds a CSV field as its writer meant it, even where its quotes break the rules. */
#include "line.h"

typedef struct {
    span s;
    char delimiter, quote, escape;
} field_scan;

static bool ends_field(const field_scan *f, size_t at) {
    return at == f->s.len || f->s.bytes[at] == f->delimiter || is_line_end(f->s.bytes[at]);
}

static size_t next_field_end(const field_scan *f, size_t at) {
    while (!ends_field(f, at))
        at++;
    return at;
}

static size_t past_spaces(const field_scan *f, size_t at) {
    while (!ends_field(f, at) && f->s.bytes[at] == ' ')
        at++;
    return at;
}

static raw_field as_it_stands(const field_scan *f, size_t len, quoting how) {
    return (raw_field){len, len, how, {f->s.bytes, len}};
}

ALWAYS_INLINE raw_field enclosed(const field_scan *f, size_t open, size_t close, quoting how) {
    const size_t len = past_spaces(f, close + 1);
    const bool is_spaced = how == QUOTED && (open || len > close + 1);
    return (raw_field){
        len, len, is_spaced ? SPACED : how, {f->s.bytes + open + 1, close - open - 1}};
}

/*
 * The field starts with a quote, and the one at `stray` neither ends it nor is doubled.
 *
 *     "say "a, b" twice"    After a space it opens an inner quotation. Look on, past delimiters.
 *     "5" disk"             After a word it is an inch mark, if a later quote ends the field.
 *     "Big" Al              If none does, the quotes are part of the text.
 */
NEVER_INLINE raw_field read_past_stray(const field_scan *f, size_t open, size_t stray) {
    enum { MAX_LOOKAHEAD = 4096, MAX_INNER_QUOTES = 16 }; /* These keep the time linear. */
    const char *b = f->s.bytes;
    const size_t nearest_end = next_field_end(f, stray);
    const bool opens = b[stray - 1] == ' ' || b[stray - 1] == '(' || b[stray - 1] == f->quote;
    const size_t limit = opens ? min_size(f->s.len, nearest_end + MAX_LOOKAHEAD) : nearest_end;
    size_t first_close = 0, inner = 1, last_inner = stray;
    for (size_t at = stray + 1;
         at < limit && !is_line_end(b[at]) && (at < nearest_end || inner < MAX_INNER_QUOTES);
         at++) {
        if (b[at] != f->quote)
            continue;
        /* It can close the field only if the quotes inside make pairs. */
        const bool may_close = ends_field(f, past_spaces(f, at + 1));
        if (may_close && inner % 2 == 0 && !opens && b[last_inner - 1] == ' ')
            return as_it_stands(f, nearest_end, QUOTE_LEADS); /* "a" or "b" */
        if (may_close && inner % 2 == 0)
            return enclosed(f, open, at, UNDOUBLED);
        if (may_close && !first_close)
            first_close = at;
        if (first_close && (b[at - 1] == f->delimiter))
            break;
        inner++;
        last_inner = at;
    }
    return first_close ? enclosed(f, open, first_close, UNDOUBLED)
                       : as_it_stands(f, nearest_end, QUOTE_LEADS);
}

static size_t next_quote_or_escape(const field_scan *f, size_t at) {
    if (f->escape == f->quote) {
        const char *found = memchr(f->s.bytes + at, f->quote, f->s.len - at);
        return found ? (size_t)(found - f->s.bytes) : f->s.len;
    }
    while (at < f->s.len && f->s.bytes[at] != f->quote && f->s.bytes[at] != f->escape)
        at++;
    return at;
}

static raw_field read_quoted(const field_scan *f, size_t open) {
    const char *b = f->s.bytes;
    quoting how = QUOTED;
    size_t at = open + 1;
    for (; (at = next_quote_or_escape(f, at)) < f->s.len; at++) {
        const bool is_pair = at + 1 < f->s.len && (b[at + 1] == f->quote || b[at + 1] == b[at]);
        if (is_pair && b[at] != f->escape)
            how = DOUBLED;
        if (is_pair)
            at++;
        else if (b[at] == f->quote)
            break;
    }
    const bool has_quote = at < f->s.len;
    if (has_quote && ends_field(f, past_spaces(f, at + 1)))
        return enclosed(f, open, at, how);

    size_t line_len = open;
    while (line_len < at && !is_line_end(b[line_len]))
        line_len++;
    if (has_quote && line_len == at)
        return read_past_stray(f, open, at);
    raw_field field = as_it_stands(f, line_len, has_quote ? LEFT_OPEN : NEVER_CLOSED);
    field.reach = has_quote ? past_spaces(f, at + 1) + 1 : f->s.len;
    return field;
}

raw_field first_loose_field(const pgint_options *o, span s) {
    const field_scan f = {s, delimiter_of(o), quote_of(o), escape_of(o)};
    const size_t first = past_spaces(&f, 0);
    if (first < s.len && s.bytes[first] == f.quote)
        return read_quoted(&f, first);
    size_t len = first, quotes = 0;
    for (; !ends_field(&f, len); len++)
        quotes += s.bytes[len] == f.quote;
    if (quotes == 2 && s.bytes[0] == '=' && s.bytes[1] == f.quote && s.bytes[len - 1] == f.quote)
        return enclosed(&f, 1, len - 1, EXCEL_FORMULA);
    return as_it_stands(&f, len, quotes ? MID_FIELD : UNQUOTED);
}

void add_requoted(text *out, const pgint_options *o, const raw_field *field) {
    const char quote = quote_of(o), escape = escape_of(o);
    const bool has_pairs = field->how == QUOTED || field->how == SPACED || field->how == DOUBLED ||
                           (field->how == UNDOUBLED && escape != quote);
    char *to = text_reserve(out, 2 * field->inner.len + 2);
    *to++ = quote;
    for (const char *at = field->inner.bytes, *end = at + field->inner.len; at < end; at++) {
        if (*at == quote || *at == escape) {
            at += has_pairs && at + 1 < end && (at[1] == quote || at[1] == *at);
            *to++ = escape;
        }
        *to++ = *at;
    }
    *to++ = quote;
    out->len = (size_t)(to - out->bytes);
}
