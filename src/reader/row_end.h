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

/* Start with scan_at. Resuming from it makes a row that arrives in pieces linear. */
typedef struct {
    line_end_style style; /* The first row's end settles it. */
    bool is_header;
    size_t len; /* Scanned so far; in the end, of the row with its line end. */
    size_t content_len;
    uint64_t quoted_lines; /* The line ends inside quotes that PostgreSQL counts. */
    bool in_quotes;
    bool after_escape;

    /* The first fault. Bad bytes may reach past the row, or even start just after its CR. */
    pgint_cause cause;
    size_t bad_at;
    size_t bad_len;
    uint64_t quoted_lines_at_fault;
} row_scan;

/*
 * Scans on in row[0..len), with `last` true if the input ends there. A faulty row still has an end,
 * where an editor would put it: at the next LF that is not quoted or shielded, or CR in a CR file.
 */
scan_result pgint_scan_row(const format *f, const char *row, size_t len, bool last, row_scan *scan);

/* As an editor does. */
uint64_t pgint_count_lines(const char *row, size_t len, line_end_style style);

/* How much of text[0..len) surely holds no end marker that the kernel's index would pass over. */
size_t pgint_len_before_marker(const format *f, const char *text, size_t len);

/* Moves *pos past the row. */
void pgint_pass_row(pgint_position *pos, const char *row, const row_scan *scan);

ALWAYS_INLINE line_end_style style_at(const pgint_position *pos) {
    return (line_end_style)(pos->state & 3);
}

/* Whether an editor breaks the line at text[at]: at an LF, and in a CR file at a CR or else an LF.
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
