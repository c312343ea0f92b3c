/* The loops for the reader, which find the rows and fields in a window of COPY data. */
#ifndef PGINT_KERNEL_ROW_TABLE_H
#define PGINT_KERNEL_ROW_TABLE_H

#include "column_table.h"

/* So that positions fit 16 bits, with one value left for "before the first byte". */
enum { WINDOW_MAX = 65536 - 64, BEFORE_WINDOW = 0xFFFF };

typedef enum { LINE_END_UNKNOWN, LINE_END_LF, LINE_END_CRLF, LINE_END_CR } line_end_style;

/* The bytes that give COPY data its structure. */
typedef struct {
    char delimiter;
    char quote;  /* CSV only. */
    char escape; /* A backslash in text. */
    bool csv;
    bool check_utf8;
} dialect;

/*
 * The separators of a window that starts with a row, as far as it is `clean`: up to its first NUL,
 * bad UTF-8, line end of the wrong style or inside quotes, or escape that might hide structure.
 */
typedef struct {
    /* BEFORE_WINDOW, then the position of each delimiter and each row's last byte. Needs room for
     * the window's length + 72. If null, only `clean`, `rows` and `rows_len` are found. */
    uint16_t *separators;
    /* Little-endian bitmaps, of the window's length / 64 + 2 words: the same, and quotes and
     * escapes. */
    uint64_t *separator_bits;
    uint64_t *marks;
    const char *next; /* Bytes that are worth prefetching. */
    size_t next_len;

    size_t separator_count;
    size_t clean;
    size_t rows;
    size_t rows_len; /* The bytes of those rows. */
    bool any_marks;
} window_index;

/* The fields of one column in consecutive rows of a window. */
typedef struct {
    const char *text;
    size_t history;         /* Readable bytes before text; the window has the rest of SPAN_REACH. */
    const uint16_t *before; /* The separator before the first field. The next one ends it. */
    size_t stride;          /* Separators in a row. */
    size_t count;
    uint32_t trim; /* 1 if a CR stands between each field and its separator. */
    char quote;    /* If not 0, a quote that ends a field is dropped, and the first byte with it. */
} field_run;

typedef struct {
    /* len is at most WINDOW_MAX, and the style is known. */
    void (*index)(const dialect *d, line_end_style style, const char *text, size_t len,
                  window_index *index);
    void (*measure_fields)(const field_run *run, uint32_t limit, span_block *spans);
} row_table;

DECLARE_TABLE(row);

#endif
