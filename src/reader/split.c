/*
 * Finds row boundaries at which the input can be split. It uses the kernel's index, without listing
 * separators, and the plain scan for rows that the index cannot handle.
 */
#include <pgint/loader.h>

#include "state.h"

pgint_status pgint_reader_split(const pgint_reader *reader, const char *buf, size_t len,
                                pgint_position *pos, size_t *used) {
    pgint_position next = *pos;
    scan_result result = SCAN_ROW;
    /* An encoding error may quote bytes past its row's end. Never cut before the last of those. */
    size_t at = 0, earliest_cut = 0;
    *used = 0;
    while (result == SCAN_ROW && at < len) {
        const size_t passed = pgint_pass_window(reader, buf + at, len - at, &next);
        at += passed;
        if (passed == 0) {
            row_scan scan = scan_at(&next, reader->format.flags & PGINT_HEADER && next.offset == 0);
            result = pgint_scan_row(&reader->format, buf + at, len - at, false, &scan);
            if (result == SCAN_MORE || result == SCAN_TOO_LONG)
                break;
            earliest_cut = max_size(earliest_cut, at + scan.bad_at + scan.bad_len);
            pgint_pass_row(&next, buf + at, &scan);
            at += scan.len;
        }
        if (at >= earliest_cut) {
            *pos = next;
            *used = at;
        }
    }

    if (result == SCAN_END_MARKER)
        return PGINT_END;
    return *used ? PGINT_OK : result == SCAN_TOO_LONG ? PGINT_ERR_LIMIT : PGINT_MORE;
}

/* ---- Without counting lines ---- */

static bool has_odd_count(const char *text, size_t len, char c) {
    uint8_t odd = 0;
    for (size_t i = 0; i < len; i++)
        odd ^= text[i] == c;
    return odd;
}

/*
 * Whether a lead byte just before text[at] announces a character that extends past it. The encoding
 * error would then quote bytes from after the cut.
 */
static bool may_be_inside_character(const char *text, size_t at) {
    return (uint8_t)text[at - 1] >= 0xE0 || (uint8_t)text[at - 2] >= 0xF0;
}

/*
 * Searches backwards for an LF that is certain to end a row, even a faulty one. Returns the length
 * through that LF, or 0. An LF is inside quotes if an odd number of quotes precede it. That holds
 * only if quotes are escaped by doubling and every quote opens or closes a quoted section, so give
 * up otherwise.
 */
static size_t find_sure_cut(const dialect *d, const char *text, size_t len) {
    const char *first_quote = d->csv && len ? memchr(text, d->quote, len) : NULL;
    if (first_quote && (d->strict_quotes || d->quote == '\n' || d->quote == '\r' ||
                        (d->escape != d->quote && memchr(text, d->escape, len))))
        return 0;
    bool in_quotes = first_quote && has_odd_count(text, len, d->quote);
    /* Limit the search: after an unclosed quote no LF qualifies, and the full scan runs anyway. */
    enum { FURTHEST = 64 << 10 };
    for (size_t at = len; at-- > 2 && len - at <= FURTHEST;) {
        if (text[at] == '\n' && !in_quotes && text[at - 1] != '\\' &&
            !may_be_inside_character(text, at))
            return at + 1;
        in_quotes ^= first_quote && text[at] == d->quote;
    }
    return 0;
}

pgint_status pgint_reader_cut(const pgint_reader *reader, const char *buf, size_t len,
                              pgint_position *pos, size_t *used) {
    /*
     * The shortcut needs LF or CRLF line ends. The style is unknown until a row has been scanned.
     */
    const line_end_style style = style_at(pos);
    const bool ends_in_lf = style == LINE_END_LF || style == LINE_END_CRLF;
    *used = ends_in_lf ? find_sure_cut(&reader->format.dialect, buf, len) : 0;

    pgint_position next = *pos;
    const pgint_status status =
        *used ? PGINT_OK : pgint_reader_split(reader, buf, len, &next, used);
    pos->offset += *used;
    pos->state = next.state;
    return status;
}
