/* Safe places to cut the input: the index without its list of separators, and the plain scan. */
#include "state.h"

/* Passes the simple rows at the start of text[0..len), and returns their length. */
static size_t pass_window(const pgint_reader *r, const char *text, size_t len,
                          pgint_position *pos) {
    const line_end_style style = style_at(pos);
    if (!r->format.indexable || style == LINE_END_UNKNOWN)
        return 0;
    window_index index = {.separators = NULL};
    pgint_index_window(r, style, text, min_size(min_size(len, WINDOW_MAX), r->format.max_row_bytes),
                       &index);
    pass_simple_rows(pos, index.rows, index.rows_len);
    return index.rows_len;
}

pgint_status pgint_reader_split(const pgint_reader *reader, const char *buf, size_t len,
                                pgint_position *pos, size_t *used) {
    pgint_position next = *pos;
    scan_result result = SCAN_ROW;
    /* An error may list bytes beyond its row, and no cut may part it from those. */
    size_t at = 0, earliest_cut = 0;
    *used = 0;
    while (result == SCAN_ROW && at < len) {
        const size_t passed = pass_window(reader, buf + at, len - at, &next);
        at += passed;
        if (passed == 0) {
            row_scan scan = {.style = style_at(&next)};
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
