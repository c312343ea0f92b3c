#include "quotes.h"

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

static loose_field as_it_stands(const field_scan *f, size_t len, quoting how) {
    return (loose_field){len, len, how, {f->s.bytes, len}};
}

static loose_field enclosed(const field_scan *f, size_t open, size_t close, quoting how) {
    const size_t len = past_spaces(f, close + 1);
    const bool is_spaced = how == QUOTED && (open || len > close + 1);
    return (loose_field){
        len, len, is_spaced ? SPACED : how, {f->s.bytes + open + 1, close - open - 1}};
}

/*
 * The quote at `stray` neither ends the field nor is doubled. After a space it opens an inner
 * quotation, as in "say "a, b" twice", and the field ends at a quote outside of that. After a word
 * it may be an inch mark in "5" disk", or may close a quotation with which the text starts.
 */
static loose_field read_past_stray(const field_scan *f, size_t open, size_t stray) {
    enum { FURTHEST = 4096 }; /* Keeps the time linear. */
    const char *b = f->s.bytes;
    const size_t nearest_end = next_field_end(f, stray);
    const bool opens = b[stray - 1] == ' ' || b[stray - 1] == '(' || b[stray - 1] == f->quote;
    const size_t limit = opens ? min_size(f->s.len, nearest_end + FURTHEST) : nearest_end;
    size_t first_close = 0, inner = 1, last_inner = stray;
    for (size_t at = stray + 1; at < limit && !is_line_end(b[at]); at++) {
        if (b[at] != f->quote)
            continue;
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

static loose_field read_quoted(const field_scan *f, size_t open) {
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
    if (at >= f->s.len)
        return as_it_stands(f, f->s.len, how == DOUBLED ? BROKEN : NEVER_CLOSED);
    if (ends_field(f, past_spaces(f, at + 1)))
        return enclosed(f, open, at, how);

    size_t line_len = open;
    while (line_len < at && !is_line_end(b[line_len]))
        line_len++;
    if (line_len == at)
        return read_past_stray(f, open, at);
    loose_field broken = as_it_stands(f, line_len, BROKEN);
    broken.reach = past_spaces(f, at + 1) + 1;
    return broken;
}

loose_field first_loose_field(const pgint_options *d, span s) {
    const field_scan f = {s, delimiter_of(d), quote_of(d), escape_of(d)};
    const size_t first = past_spaces(&f, 0);
    if (first < s.len && s.bytes[first] == f.quote)
        return read_quoted(&f, first);
    size_t len = first, quotes = 0;
    for (; !ends_field(&f, len); len++)
        quotes += s.bytes[len] == f.quote;
    if (quotes == 2 && s.bytes[0] == '=' && s.bytes[1] == f.quote && s.bytes[len - 1] == f.quote)
        return enclosed(&f, 1, len - 1, GUARDED);
    return as_it_stands(&f, len, quotes ? MID_FIELD : UNQUOTED);
}

void add_requoted(text *out, const pgint_options *d, loose_field field) {
    const char quote = quote_of(d), escape = escape_of(d);
    const bool has_pairs = field.how == QUOTED || field.how == SPACED || field.how == DOUBLED ||
                           (field.how == UNDOUBLED && escape != quote);
    char *to = text_reserve(out, 2 * field.inner.len + 2);
    *to++ = quote;
    for (const char *at = field.inner.bytes, *end = at + field.inner.len; at < end; at++) {
        if (*at == quote || *at == escape) {
            at += has_pairs && at + 1 < end && (at[1] == quote || at[1] == *at);
            *to++ = escape;
        }
        *to++ = *at;
    }
    *to++ = quote;
    out->len = (size_t)(to - out->bytes);
}

/* ---- Many rows at once ---- */

enum { IS_QUOTE = 1, BAD_IF_ODD = 2, BAD_IF_EVEN = 4, STEP = 2048 };

/*
 * Whether no quote that opens follows text, and none that closes precedes any. Multiplying by
 * 0x0101... gives each byte the count of the quotes up to it, which is odd for one that opens:
 *
 *     bytes    1 , " a " , 5 "
 *     count    0 0 1 1 2 2 2 3     The last quote opens, and follows text.
 */
static bool are_well_placed(const uint8_t *classes, size_t len, uint64_t *odd_before) {
    const uint64_t ones = EVERY_BYTE;
    uint64_t misplaced = 0;
    for (size_t at = 0; at < len; at += sizeof ones) {
        const uint64_t word = load_first_lowest(classes + at), quotes = word & ones;
        const uint64_t counts = quotes * ones ^ *odd_before;
        misplaced |= (counts & word >> 1) | (~counts & word >> 2);
        *odd_before = 0 - (counts >> 56 & 1);
    }
    return !(misplaced & ones);
}

typedef struct {
    char quote, delimiter;
    bool allows_space, allows_line_end;
} quote_rules;

static inline bool is_text(quote_rules r, char c) {
    return (c != r.quote) & (c != r.delimiter) & !is_line_end(c);
}

/* Looks at two bytes before b, and one after. */
static inline uint8_t class_of(quote_rules r, const char *b) {
    const bool follows_gap = r.allows_space & (b[-1] == ' ') & (b[-2] == r.delimiter);
    const bool is_quote = b[0] == r.quote;
    const bool follows_text = is_text(r, b[-1]), ends_line = is_line_end(b[0]);
    const bool bad_if_odd =
        (is_quote & follows_text & !follows_gap) | (ends_line & !r.allows_line_end);
    return (uint8_t)(is_quote * IS_QUOTE + bad_if_odd * BAD_IF_ODD +
                     (is_quote & is_text(r, b[1])) * BAD_IF_EVEN);
}

bool quotes_are_tame(const pgint_options *d, span rows, tameness wanted) {
    const quote_rules r = {quote_of(d), delimiter_of(d), wanted == SAME_FIELDS,
                           wanted != WITHIN_LINES};
    if (escape_of(d) != r.quote)
        return !span_holds(rows, r.quote);
    uint64_t in_quotes = 0; /* All ones, or none. */
    for (size_t at = 0; at < rows.len; at += STEP) {
        const size_t len = min_size(STEP, rows.len - at), before = at ? 2 : 0;
        if (!span_holds((span){rows.bytes + at, len}, r.quote) && (r.allows_line_end || !in_quotes))
            continue;
        char bytes[2 + STEP + 1];
        bytes[0] = bytes[1] = bytes[2 + len] = '\n';
        memcpy(bytes + 2 - before, rows.bytes + at - before,
               before + min_size(len + 1, rows.len - at));
        uint8_t classes[STEP + sizeof(uint64_t)];
        for (size_t i = 0; i < len; i++)
            classes[i] = class_of(r, bytes + 2 + i);
        memset(classes + len, 0, sizeof(uint64_t));
        if (!are_well_placed(classes, len, &in_quotes))
            return false;
    }
    return true;
}
