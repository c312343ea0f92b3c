/*
 * The plain way to find where a row ends, without a kernel: step 1 of reading a row. Its rules are
 * those of the server's CopyReadLineText (copyfromparse.c).
 */
#ifndef PGINT_READER_ROW_END_H
#define PGINT_READER_ROW_END_H

#include "format.h"

typedef enum {
    SCAN_MORE,       /* Call again with the same row and more bytes. */
    SCAN_ROW,        /* The row is complete, with or without a fault. */
    SCAN_END_MARKER, /* The row is the end marker, or a header that ends in one. */
    SCAN_TOO_LONG
} scan_result;

/*
 * The state of a scan. Initialise it with scan_at. A scan resumes where it stopped, so a row that
 * arrives in many chunks still takes linear time.
 */
typedef struct {
    line_end_style style; /* Set by the first row's line end. */
    bool is_header;
    size_t len; /* Bytes scanned so far. Once complete, the row's length with its line end. */
    size_t content_len;
    uint64_t quoted_lines; /* The line ends inside quotes that PostgreSQL counts. */
    bool in_quotes;
    bool after_escape;

    /*
     * The first fault. The invalid bytes at bad_at may extend past the row, or even start just
     * after its CR.
     */
    pgint_cause cause;
    size_t bad_at;
    size_t bad_len;
    uint64_t quoted_lines_at_fault;
} row_scan;

/*
 * Continues the scan of row[0..len). `last` says that the input ends there. A faulty row still gets
 * an end, where a text editor would put it: at the next LF (in a CR file, the next CR) that is not
 * quoted or escaped.
 */
scan_result pgint_scan_row(const format *f, const char *row, size_t len, bool last, row_scan *scan);

/* Counts lines as a text editor does, which differs from COPY's count. */
uint64_t pgint_count_lines(const char *row, size_t len, line_end_style style);

/*
 * In CSV under PGINT_LAX_END_MARKER, `\.` may end the data, and the kernel's index does not look
 * for it. Returns the length before the first `\.` in that mode, and otherwise `len`.
 */
size_t pgint_len_before_marker(const format *f, const char *text, size_t len);

/* Moves *pos past the row. */
void pgint_pass_row(pgint_position *pos, const char *row, const row_scan *scan);

ALWAYS_INLINE line_end_style style_at(const pgint_position *pos) {
    return (line_end_style)(pos->state & 3);
}

/*
 * Whether a text editor breaks the line at text[at]: at an LF or, in a CR file, at a CR or an LF
 * that follows no CR.
 */
ALWAYS_INLINE bool starts_new_line(const char *text, size_t at, line_end_style style) {
    if (style != LINE_END_CR)
        return text[at] == '\n';
    return text[at] == '\r' || (text[at] == '\n' && at > 0 && text[at - 1] != '\r');
}

/* The byte for which PostgreSQL counts a line inside CSV's quotes. */
ALWAYS_INLINE char counted_in_quotes(line_end_style style) {
    return style == LINE_END_LF ? '\n' : '\r';
}

ALWAYS_INLINE row_scan scan_at(const pgint_position *pos, bool is_header) {
    return (row_scan){.style = style_at(pos), .is_header = is_header};
}

#endif
