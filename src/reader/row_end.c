#include "row_end.h"

#include "../base/utf8.h"

typedef struct {
    const format *format;
    const char *row;
    size_t len;
    bool last;
    row_scan *scan;
} scanner;

/* What `look` returns in place of a byte. */
enum { NEED_MORE = -1, INPUT_END = -2, BAD_CHARACTER = -3 };

/* What `step` returns, instead of a scan_result, if the row continues. */
enum { GO_ON = -1 };

/* Records a fault, unless the row already has one. */
static void note(row_scan *scan, pgint_cause cause, size_t bad_at, size_t bad_len) {
    if (scan->cause)
        return;
    scan->cause = cause;
    scan->bad_at = bad_at;
    scan->bad_len = bad_len;
    scan->quoted_lines_at_fault = scan->quoted_lines;
}

static size_t character_len(const scanner *s, size_t at) {
    return s->format->dialect.check_utf8 ? utf8_lead_len((uint8_t)s->row[at]) : 1;
}

/*
 * Returns the byte at `at`. PostgreSQL reports an invalid character as soon as it looks at it, even
 * when only looking ahead, so the fault is recorded here too.
 */
static int look(const scanner *s, size_t at) {
    if (at >= s->len)
        return s->last ? INPUT_END : NEED_MORE;
    const uint8_t byte = (uint8_t)s->row[at];
    if (byte &&
        (byte < 0x80 || !s->format->dialect.check_utf8 || utf8_multibyte(s->row + at, s->len - at)))
        return byte;

    const size_t announced = character_len(s, at);
    if (announced > s->len - at && !s->last)
        return NEED_MORE;
    note(s->scan, PGINT_CAUSE_BAD_BYTES, at, min_size(announced, s->len - at));
    return BAD_CHARACTER;
}

static int end_row(row_scan *scan, size_t line_end_len, line_end_style style) {
    scan->content_len = scan->len;
    scan->len += line_end_len;
    if (scan->style == LINE_END_UNKNOWN)
        scan->style = style;
    return SCAN_ROW;
}

static int at_lf(row_scan *scan) {
    if (scan->style == LINE_END_CR || scan->style == LINE_END_CRLF)
        note(scan, PGINT_CAUSE_STRAY_LF, 0, 0);
    return end_row(scan, 1, LINE_END_LF);
}

static int at_cr(const scanner *s) {
    row_scan *scan = s->scan;
    if (scan->style == LINE_END_UNKNOWN || scan->style == LINE_END_CRLF) {
        const int next = look(s, scan->len + 1);
        if (next == NEED_MORE)
            return SCAN_MORE;
        if (next == '\n')
            return end_row(scan, 2, LINE_END_CRLF);
    }
    if (scan->style == LINE_END_UNKNOWN || scan->style == LINE_END_CR)
        return end_row(scan, 1, LINE_END_CR);
    note(scan, PGINT_CAUSE_STRAY_CR, 0, 0);
    scan->len++;
    return GO_ON;
}

/* What follows a `\.`. */
typedef struct {
    int last; /* The byte that must end the line, or what `look` gave in its place. */
    size_t end;
    bool ends_line, is_in_style;
} marker_tail;

static marker_tail look_past_marker(const scanner *s) {
    const line_end_style style = s->scan->style;
    size_t at = s->scan->len + 2;
    int next = look(s, at);
    bool is_in_style = style == LINE_END_UNKNOWN || next == (style == LINE_END_LF ? '\n' : '\r');
    if (style == LINE_END_CRLF && next == '\r') {
        next = look(s, ++at);
        is_in_style = next == '\n';
    }
    return (marker_tail){next, at + 1, next == '\n' || next == '\r', is_in_style};
}

static bool is_lax(const format *f) {
    return f->flags & PGINT_LAX_END_MARKER;
}

/*
 * In text format, `\.` must be followed by a line end. Without PGINT_LAX_END_MARKER it must also
 * start the line. Its line end does not set the file's style.
 */
static int at_text_marker(const scanner *s) {
    row_scan *scan = s->scan;
    const marker_tail tail = look_past_marker(s);
    if (tail.last == NEED_MORE)
        return SCAN_MORE;
    if (tail.ends_line && tail.is_in_style && !scan->cause &&
        (scan->len == 0 || is_lax(s->format))) {
        scan->content_len = scan->len;
        scan->len = tail.end;
        return scan->content_len == 0 || scan->is_header ? SCAN_END_MARKER : SCAN_ROW;
    }
    note(scan,
         tail.ends_line && !tail.is_in_style ? PGINT_CAUSE_MARKER_LINE_END
         : is_lax(s->format)                 ? PGINT_CAUSE_MARKER_CORRUPT
                                             : PGINT_CAUSE_MARKER_NOT_ALONE,
         0, 0);
    scan->len += 2;
    return GO_ON;
}

/*
 * For CSV under PGINT_LAX_END_MARKER: `\.` alone on a line ends the data, and any other row that
 * starts with `\.` is data. Advances the scan only past an end marker.
 */
static int look_for_csv_marker(const scanner *s) {
    const int first = s->len ? s->row[0] : NEED_MORE, second = first == '\\' ? look(s, 1) : 0;
    if (second != '.')
        return second == NEED_MORE ? SCAN_MORE : GO_ON;
    const marker_tail tail = look_past_marker(s);
    if (tail.last == NEED_MORE)
        return SCAN_MORE;
    /* The main scan will report a bare LF in a CRLF file as a stray line end. */
    if (!tail.ends_line || (s->scan->style == LINE_END_CRLF && s->row[2] == '\n'))
        return GO_ON;
    if (!tail.is_in_style) {
        note(s->scan, PGINT_CAUSE_MARKER_LINE_END, 0, 0);
        return GO_ON;
    }
    s->scan->len = tail.end;
    return SCAN_END_MARKER;
}

static int at_backslash(const scanner *s) {
    const int next = look(s, s->scan->len + 1);
    if (next == NEED_MORE)
        return SCAN_MORE;
    if (next == '.')
        return at_text_marker(s);
    s->scan->len += next < 0 ? 1 : 1 + character_len(s, s->scan->len + 1);
    return GO_ON;
}

/* Updates the CSV quoting state for one character. */
static void track_quotes(const dialect *d, int c, row_scan *scan) {
    if (c == (uint8_t)d->quote && !scan->after_escape)
        scan->in_quotes = !scan->in_quotes;
    scan->after_escape =
        scan->in_quotes && c == (uint8_t)d->escape && d->escape != d->quote && !scan->after_escape;
    if (scan->in_quotes && c == counted_in_quotes(scan->style))
        scan->quoted_lines++;
}

/*
 * Handles an unescaped quote under PGINT_STRICT_QUOTES. A quote in the middle of a field is a
 * fault, and does not open a quoted section.
 */
static int at_strict_quote(const scanner *s) {
    const dialect *d = &s->format->dialect;
    row_scan *scan = s->scan;
    const size_t at = scan->len;
    if (!scan->in_quotes) {
        scan->in_quotes = at == 0 || s->row[at - 1] == d->delimiter;
        if (!scan->in_quotes)
            note(scan, PGINT_CAUSE_STRAY_QUOTE, 0, 0);
        scan->len++;
        return GO_ON;
    }
    if (at + 1 == s->len && !s->last)
        return SCAN_MORE;
    const char next = (char)(at + 1 < s->len ? s->row[at + 1] : '\n');
    scan->in_quotes = at + 1 < s->len && next == d->quote && d->escape == d->quote;
    if (!scan->in_quotes && next != d->delimiter && next != '\n' && next != '\r')
        note(scan, PGINT_CAUSE_STRAY_QUOTE, 0, 0);
    scan->len += 1 + scan->in_quotes;
    return GO_ON;
}

static int step(const scanner *s) {
    const dialect *d = &s->format->dialect;
    row_scan *scan = s->scan;
    const int c = look(s, scan->len);
    if (c == NEED_MORE || (d->csv && c == '\r' && look(s, scan->len + 1) == NEED_MORE))
        return SCAN_MORE;
    if (c == INPUT_END)
        return end_row(scan, 0, LINE_END_UNKNOWN);

    if (d->strict_quotes && c == (uint8_t)d->quote && !scan->after_escape)
        return at_strict_quote(s);
    if (d->csv)
        track_quotes(d, c, scan);
    else if (c == '\\')
        return at_backslash(s);
    if (c == '\n' && !scan->in_quotes)
        return at_lf(scan);
    if (c == '\r' && !scan->in_quotes)
        return at_cr(s);
    scan->len += c == BAD_CHARACTER ? 1 : character_len(s, scan->len);
    return GO_ON;
}

/* Returns the position of the first byte in row[at..end) that is in `ends_run`, or `end`. */
ALWAYS_INLINE size_t pass_ordinary_bytes(const format *f, const char *row, size_t at, size_t end) {
    const uint64_t beyond_ascii = f->dialect.check_utf8 ? EACH_BYTE(0x80) : 0;
    while (end - at >= 8) {
        const uint64_t word = load64(row + at);
        const uint64_t suspects = first_below(word, '\r' + 1) | (word & beyond_ascii) |
                                  first_equal(word, f->dialect.quote) |
                                  first_equal(word, f->dialect.escape);
        if (!suspects) {
            at += 8;
            continue;
        }
        at += lowest_bit(suspects) / 8;
        if (f->ends_run[(uint8_t)row[at]])
            return at;
        at++;
    }
    while (at < end && !f->ends_run[(uint8_t)row[at]])
        at++;
    return at;
}

/* One of text's usual escapes, or CSV's doubled quote. */
ALWAYS_INLINE bool is_simple_escape(const format *f, const char pair[2]) {
    const dialect *d = &f->dialect;
    if (pair[0] != d->escape)
        return false;
    return d->csv ? pair[0] == d->quote && pair[1] == d->quote && f->indexable && !d->strict_quotes
                  : (int8_t)pair[1] > '.';
}

/* Skips quickly over bytes for which `step` would do nothing but advance. */
static size_t pass_simple_bytes(const format *f, const char *row, size_t at, size_t end) {
    while (at < end) {
        size_t len;
        if (!f->ends_run[(uint8_t)row[at]])
            at = pass_ordinary_bytes(f, row, at + 1, end);
        else if (f->dialect.check_utf8 && (len = utf8_multibyte(row + at, end - at)) > 0)
            at += len;
        else if (at + 1 < end && is_simple_escape(f, row + at))
            at += 2;
        else
            break;
    }
    return at;
}

scan_result pgint_scan_row(const format *f, const char *row, size_t len, bool last,
                           row_scan *scan) {
    const scanner s = {f, row, len, last, scan};
    const size_t most = min_size(len, f->max_row_bytes + 1);
    int result = f->dialect.csv && is_lax(f) && scan->len == 0 ? look_for_csv_marker(&s) : GO_ON;
    while (result == GO_ON && scan->len <= f->max_row_bytes) {
        const size_t at = pass_simple_bytes(f, row, scan->len, most);
        if (at > scan->len) {
            scan->len = at;
            scan->after_escape = false;
        } else {
            result = step(&s);
        }
    }
    return scan->len > f->max_row_bytes ? SCAN_TOO_LONG : (scan_result)result;
}

uint64_t pgint_count_lines(const char *row, size_t len, line_end_style style) {
    uint64_t lines = 0;
    if (style == LINE_END_CR)
        for (size_t i = 0; i < len; i++)
            lines += starts_new_line(row, i, style);
    else if (len)
        for (const char *end = row + len; (row = memchr(row, '\n', (size_t)(end - row))); row++)
            lines++;
    return lines;
}

size_t pgint_len_before_marker(const format *f, const char *text, size_t len) {
    enum { STEP = 256 }; /* The inner loop has no early exit, so that the compiler vectorises it. */
    for (size_t at = 0; f->dialect.csv && is_lax(f) && at + 1 < len; at += STEP) {
        uint8_t found = 0;
        for (size_t i = at, end = min_size(at + STEP, len - 1); i < end; i++)
            found |= (text[i] == '\\') & (text[i + 1] == '.');
        while (found && (text[at] != '\\' || text[at + 1] != '.'))
            at++;
        if (found)
            return at;
    }
    return len;
}

void pgint_pass_row(pgint_position *pos, const char *row, const row_scan *scan) {
    pos->offset += scan->len;
    pos->lines += pgint_count_lines(row, scan->len, scan->style);
    pos->copy_lines += 1 + scan->quoted_lines;
    pos->state = scan->style;
}
